"""Faults that leave every cell readable but change the answer, and their innocent twins."""

import numpy as np
import pytest
from tables.shelving import (
    count,
    flags,
    label,
    left_out,
    lines,
    number,
    refusal,
    said,
    saved,
    select,
)

from claimcheck.checks.rates import Rates
from claimcheck.model.rows import Need
from claimcheck.model.table_spec import TableSpec
from claimcheck.tables.profile import profile

_PAY = np.random.default_rng(3).integers(30_000, 70_000, 40).tolist()
STAFF = [("ab"[n % 2], pay) for n, pay in enumerate(_PAY)]
PEOPLE = Need("total", "people", "count", weighs=True)
ARMS = label("g", "a", "b", splits=True)


def duplicates(rows, header="g,x"):
    return flags(select(lines(header, rows), number("x"))).get("duplicates")


@pytest.mark.parametrize(
    "rows",
    [STAFF * 2, STAFF * 3, sorted(STAFF * 2), sorted([*STAFF * 2, ("a", 1)]), STAFF + STAFF[5:20]],
    ids=["twice", "thrice", "sorted", "with one more", "in part"],
)
def test_measurements_pasted_again_are_serious(rows):
    assert duplicates(rows) == "serious"
    assert duplicates([row[1:] for row in rows], "x") == "serious"
    assert duplicates([(*row, 2020) for row in rows], "g,x,year") == "serious"


def test_inspect_sees_a_long_table_pasted_twice(tmp_path):
    pay = np.random.default_rng(4).lognormal(10, 0.5, 60_000).round(2).tolist()
    file = saved(tmp_path, lines("g,x", [("a", x) for x in pay] * 2))
    found = profile(TableSpec(file=file.name), tmp_path).flags
    assert ("duplicates", "serious") in [(flag.code, flag.severity) for flag in found]


def test_rows_that_repeat_by_nature_are_clear():
    rng = np.random.default_rng(6)
    for scale in ([0, 1], range(1, 6), [*range(11), 77, 88], range(18, 66)):
        for times in (2, 3, 20):
            rows = [(g, x) for g in "ab" for x in scale] * times
            assert duplicates(rows) is duplicates(sorted(rows)) is None
    for size in (20, 40, 80, 400) * 10:
        assert duplicates([("a", pay) for pay in rng.choice(_PAY[:20], size)]) is None


SITES = [
    *[("Mill", "early", 7, 90), ("Yard", "early", 11, 60), ("Dock", "early", 2, 50)],
    *[("Mill", "late", 4, 130), ("Yard", "late", 1, 50), ("Dock", "late", 5, 20)],
    *[("Firm", "late", 10, 200), ("Firm", "early", 20, 200)],
]


def test_short_sums_that_agree_in_every_column_and_group():
    rows = select(lines("site,g,x,people", SITES), count("x"), PEOPLE)
    assert left_out(rows) == {"total": 2}
    assert '"Firm"' in said(rows, "total_rows")
    no_late_dock = [*SITES[:5], ("Firm", "late", 5, 180), SITES[-1]]
    assert left_out(select(lines("site,g,x,people", no_late_dock), count("x"))) == {"total": 2}
    one_shift = lines("site,g,x,people", [*SITES[:3], SITES[-1]])
    assert '"Firm" may be a total' in refusal(one_shift, count("x"))


def test_the_same_proportions_again_are_no_further_evidence():
    body = [(k, g, n * g, n * 10) for g in (1, 2) for k, n in [("p", 1), ("q", 2), ("r", 3)]]
    assert left_out(select(lines("k,g,x,people", body), count("x"))) == {}


def similar(named, other, rows=8, **keys):
    table = lines("g,x", [(named, 1)] * 20 + [(other, 1)] * rows + [("Rest", 1)] * 20)
    return flags(select(table, label("g", named, "Rest"), **keys)).get("similar_labels")


@pytest.mark.parametrize(
    ("named", "other"),
    [
        *[("Women", "Woman"), ("Men", "Man"), ("Male", "Males"), ("Control", "Contorl")],
        *[("Treated", "Treted"), ("Part time", "Part-time")],
    ],
)
def test_another_spelling_of_a_named_group(named, other):
    assert similar(named, other) == similar(named, other, 60) == "serious"
    assert similar(named, other, 1) == similar(named, other, confirmed="similar_labels")
    assert similar(named, other, 1) == "concern"
    assert similar(named, other, merge={named: [other]}) is None


@pytest.mark.parametrize(
    ("named", "other"),
    [
        *[("Men", "Women"), ("Male", "Female"), ("Group 1", "Group 2"), ("Arm A", "Arm B")],
        *[("Typical", "Atypical"), ("Stage III", "Stage IIIa"), ("Mar", "May"), ("B", "B+")],
    ],
)
def test_different_groups_are_not_spellings(named, other):
    assert similar(named, other) is similar(other, named) is None


def test_a_spelling_is_weighed_among_the_rows_picked():
    table = lines("g,year", [("Women", 2020)] * 9 + [("Woman", 2021), ("Women", 2021)] * 3)
    for year, severity in [("2020", "concern"), ("2021", "serious")]:
        for rows in (
            select(table, label("g", "Women"), where={"year": year}),
            select(table, number("year"), where={"g": "Women", "year": year}),
        ):
            assert flags(rows)["similar_labels"] == severity
    assert similar("Iran", "Iraq", 20) == "concern"


def lost(*rows):
    body = [("a", 30, 200), ("b", 20, 210), ("b", 25, 190), ("a", 22, 170), ("b", 9, 95), *rows]
    return select(lines("g,x,people", body), ARMS, count("x"), PEOPLE)


def test_loss_is_weighed_in_people():
    rows = lost(("a", "<5", 900))
    assert flags(rows) == {"suppressed": "serious", "uneven_missing": "serious"}
    assert '900 of 1,765 in "people"' in said(rows, "suppressed")
    assert '900 of 1,270 for "a", against 0 of 495' in said(rows, "uneven_missing")
    assert flags(lost(("a", "", 900)))["uneven_missing"] == "serious"
    assert flags(lost(*[("ab"[n % 2], "<5", 5 + n) for n in range(6)])) == {"suppressed": "concern"}


def test_rows_with_no_total_are_weighed_as_rows():
    assert flags(lost(*[("a", "*", "*")] * 4))["suppressed"] == "serious"


def test_rates_weighs_by_its_total():
    keys = Rates.model_construct(group="g", groups=("a", "b"), events="x", total="people")
    assert [need.column for need in keys.needs() if need.weighs] == ["people"]


def unknowns(word, *gone):
    body = [
        (g, word if n < some else "yes" if n % 3 else "no")
        for g, some in zip("ab", gone, strict=True)
        for n in range(50)
    ]
    rows = select(lines("g,x", body), ARMS, Need("outcome", "x", "label", must_hold=("yes",)))
    return flags(rows).get("uneven_missing")


def test_unknown_outcomes_are_graded_as_loss_is():
    assert unknowns("Unknown", 20, 1) == unknowns("not recorded", 20, 1) == "serious"
    assert unknowns("Unknown", 8, 1) == "concern"
    assert unknowns("Unknown", 20, 19) is unknowns("-", 20, 1) is None
