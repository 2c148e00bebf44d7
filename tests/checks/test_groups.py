"""What the kinds that compare two groups must do."""

import re

import pytest
from cases import finding, limits, made, value
from pytest import approx

import claimcheck

EVERY = pytest.mark.parametrize("seed", range(14))
KINDS = pytest.mark.parametrize("kind", ["compare", "rates"])


def answer(found):
    return found["p"], found["log10_bayes_factor"], value(found), *limits(found)


@KINDS
@EVERY
def test_label_spelling_changes_nothing(kind, seed):
    a_case = made(kind, seed)
    header, *rows = a_case["data"]["csv"].splitlines()
    cells = (row.split(",", 1) for row in rows)
    rows = [f"{f' {g.upper()}' if i % 2 else g},{rest}" for i, (g, rest) in enumerate(cells)]
    untidy = a_case | {"data": {"csv": "\n".join([header, *rows])}}
    assert answer(finding(untidy)) == answer(finding(a_case))


@KINDS
@EVERY
def test_swapping_the_groups_mirrors_the_answer(kind, seed):
    one = finding(made(kind, seed))
    other = finding(made(kind, seed, groups=made(kind, seed)["checks"][0]["groups"][::-1]))
    assert one["outcome"] == other["outcome"]
    mirrored = [limit and -limit for limit in limits(other)[::-1]]
    expected = (*answer(other)[:2], -value(other), *mirrored)
    assert answer(one) == tuple(x and approx(x, rel=1e-5, abs=1e-7) for x in expected)


@EVERY
def test_units_change_nothing_but_the_units(seed):
    one, other = finding(made("compare", seed)), finding(made("compare", seed, scale=1000))
    assert (other["p"], value(other)) == approx((one["p"], 1000 * value(one)), abs=1e-9)


@KINDS
@EVERY
def test_the_sentence_agrees_with_the_gap_in_sign(kind, seed):
    results = claimcheck.evaluate(made(kind, seed)).results
    said = re.search(r"\b(higher|more|lower|less)\b", results.wording.sentence)
    assert not said or (said[1] in ("higher", "more")) == (results.findings[0].direction >= 0)
