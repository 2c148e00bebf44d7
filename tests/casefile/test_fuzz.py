"""Whatever is typed into the small languages that we parse ends in an answer or a clear error.

FUZZ=20 runs twenty times as many cases.
"""

import json
import math
import os
from contextlib import suppress
from datetime import date

import pytest
from cases import case, finding, rates_case, table, value
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import claimcheck
from claimcheck.model.amounts import Amount

SEEDED = settings(
    max_examples=40 * int(os.environ.get("FUZZ", "1")), derandomize=True, deadline=None
)
ROWS = [("AB"[n % 2], n, 3 * n % 7, f"20{10 + n}-0{1 + n % 9}-1{n % 9}") for n in range(12)]
COMPARE = {"kind": "compare", "value": "x", "group": "g", "groups": ["A", "B"]}


def typed(pieces):
    return st.lists(st.sampled_from(pieces.split("|")), min_size=1, max_size=6).map("".join)


def answers_or_refuses(a_case):
    try:
        memo = claimcheck.evaluate(a_case | {"draws": 99})
    except claimcheck.InputError as error:
        assert all(problem.cause and problem.place for problem in error.problems)
    else:
        assert json.dumps(memo.to_dict(), allow_nan=False)


def comparing(data=(), **keys):
    return case(COMPARE | keys, data=table("g,x,y,day", ROWS) | dict(data))


AMOUNTS = typed(
    "0|1|2|99|0.5|.|,|000|1e9|e99|e999|^30|-|+|%|x| in | to 1| per |/|$| |points|billion|st"
    "|about |more than |nearly |up to |twice|half|−"
)


@SEEDED
@given(AMOUNTS, st.sampled_from(["claimed", "matters", "no_worse_than"]))
def test_claimed_numbers(text, key):
    with suppress(ValueError):
        assert math.isfinite(Amount.model_validate(text).fraction)
    expect = {} if key == "no_worse_than" else {"expect": "higher"}
    answers_or_refuses(rates_case(**{key: text}, **expect))


@SEEDED
@given(st.integers(1, 10**9), st.integers(0, 3), st.sampled_from(["", "%", "x", " points"]))
def test_a_number_is_a_true_way_to_state_itself(digits, decimals, unit):
    number = digits / 10**decimals
    assert Amount.model_validate(f"{number:,.{decimals}f}{unit}").fits(number)


PRINTED = typed(
    "0|1|2.20|.03|-.86|−|1e-400|9e14|28|,| |%|x|=|<|>|(|)|[|]|p|N = |ns| to |-|95% CI "
    "| lower|× 10^-5"
)
NUMBERS = st.sampled_from(["0", "1", "-1", ".5", "2.20", "28", "1e-300", "1e15"])
STATISTICS = st.builds(
    "{}({}) = {}{}".format,
    st.sampled_from(["t", "F", "r", "z", "χ²"]),
    st.lists(NUMBERS, max_size=2).map(", ".join),
    NUMBERS,
    st.just("") | PRINTED.map(", p {}".format),
)
PUBLISHED = {
    "statistic": STATISTICS | PRINTED,
    "interval": st.lists(NUMBERS, min_size=2, max_size=2) | PRINTED,
    "estimate": NUMBERS | PRINTED,
    "p": NUMBERS | PRINTED,
}


@pytest.mark.parametrize("key", PUBLISHED)
@SEEDED
@given(st.data(), st.sampled_from([{}, {"n": 30}, {"measure": "OR"}, {"measure": "r", "n": 4}]))
def test_figures_printed_in_a_study(key, data, besides):
    answers_or_refuses(case({"kind": "study", key: data.draw(PUBLISHED[key])} | besides))


CELLS = typed("2012|20|1|-|/|.|Q1|Jan |A|B| |0|e9|nan|W53|13|T00:00|FY|*|(|\\")
CONDITIONS = st.one_of(
    CELLS,
    st.lists(CELLS, max_size=2),
    st.dictionaries(st.sampled_from(["from", "to", "not", "contains"]), CELLS, max_size=2),
)


@SEEDED
@given(st.dictionaries(st.sampled_from(["g", "x", "day"]), CONDITIONS, min_size=1))
def test_where(where):
    answers_or_refuses(comparing(where=where))


@SEEDED
@given(typed("x|y|g|day|0|1|9e99|2.5| + | - | * | / |**|^|(|)|-|log(|abs(|,|`|__import__|.| "))
def test_derive(formula):
    answers_or_refuses(comparing({"derive": {"z": formula}}, value="z"))


@pytest.mark.parametrize("formula", ["x - y - 1", "x / 2 * y", "-x + 2 * (y - 3)", "x - -y"])
def test_derive_does_arithmetic_as_python_does(formula):
    sums = [sum(eval(formula, {"x": x, "y": y}) for _, x, y, _ in ROWS[s::2]) for s in (0, 1)]
    found = finding(comparing({"derive": {"z": formula}}, value="z"))
    assert value(found) == approx((sums[0] - sums[1]) / 6)


@SEEDED
@given(CELLS, st.integers(0, 11))
def test_dates_in_cells(text, at):
    rows = [(*row[:3], text if n == at else row[3]) for n, row in enumerate(ROWS)]
    check = COMPARE | {"where": {"day": {"from": "2011-01-01"}}}
    answers_or_refuses(case(check, data=table("g,x,y,day", rows)))


@SEEDED
@given(
    st.dates(date(2010, 1, 1), date(2016, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y"]),
)
def test_a_typed_date_keeps_the_rows_that_python_would(start, form):
    found = finding(comparing(where={"day": {"from": start.strftime(form)}}))
    assert found["rows"]["used"] == sum(row[3] >= start.isoformat() for row in ROWS)
