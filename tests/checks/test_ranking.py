"""League tables. Hospital figures are from Spiegelhalter, The Art of Statistics, figure 2.5."""

import numpy as np
import pytest
from cases import ROOT, case, example, finding, flag_codes, forks, refusal, results, table, value
from pytest import approx
from scipy import stats

KEYS = {"kind": "ranking", "who": "hospital", "events": "deaths", "total": "operations"}
HEART = {"csv": (ROOT / "casefiles/child-heart/hospitals.csv").read_text("utf-8")}
ORDINARY = [
    (f"Town {at}", 1000, deaths) for at, deaths in enumerate([48, 55, 51, 44, 58, 50, 47, 53])
]


def league(*rows, claim="The figures were ranked.", **keys):
    data = table("hospital,operations,deaths", [*rows, *ORDINARY])
    return case(KEYS | keys, data=data, claim=claim)


def verdict(a_case):
    found = results(a_case)["verdict"]
    return found["rating"], found["rule"]


def test_bristol_alone_stands_out():
    found = example("child-heart").to_dict()["findings"][0]
    assert (found["flagged"], found["outcome"]) == (["Bristol"], "present")
    assert (value(found, "rank"), value(found, "rate")) == (1, 41 / 143)
    assert value(found, "ratio") == approx((41 / 143) / (356 / 3176))
    assert 356 / 3176 < value(found, "shrunken_rate") < 41 / 143


def test_without_a_subject_it_gives_the_spread_and_shrinks_it():
    found = finding(case(KEYS, data=HEART))
    assert value(found, "spread") == approx((41 / 143) / (24 / 323))
    assert 1 < value(found, "shrunken_spread") < value(found, "spread")


@pytest.mark.parametrize(
    ("claim", "subject", "expected"),
    [
        ("Northgate has the highest death rate.", "Northgate", ("holds", "holds")),
        ("Northgate is the worst hospital.", "Northgate", ("holds", "holds")),
        ("Northgate is the safest hospital.", "Northgate", ("contradicted", "opposite_outcome")),
        ("Town 4 has the highest death rate.", "Town 4", ("contradicted", "opposite_outcome")),
        ("Town 4 has one of the highest death rates.", "Town 4", ("unproven", "not_shown")),
        ("Town 3 has the lowest death rate.", "Town 3", ("unproven", "not_shown")),
        ("Northgate has the most deaths.", "Northgate", ("overstated", "says_more")),
        ("Town 4 is an outlier.", None, ("fragile", "another_name")),
    ],
)
def test_the_verdict_follows_the_sentence(claim, subject, expected):
    assert verdict(league(("Northgate", 1000, 160), claim=claim, subject=subject)) == expected


def test_a_small_place_that_comes_first_by_luck_is_not_flagged():
    found = finding(league(("Hamlet", 12, 2), subject="Hamlet"))
    assert (value(found, "rank"), found["flagged"], found["outcome"]) == (1, [], "unclear")
    assert found["quantities"]["rank"]["high"] > 4


def test_a_spread_that_is_mostly_chance_is_fragile():
    a_case = league(("Northgate", 1000, 160), ("Hamlet", 120, 1), claimed="19x")
    assert verdict(a_case) == ("fragile", "spread_shrinks")


@pytest.mark.parametrize(("size", "rule"), [(40, "hidden_leader"), (4000, "holds")])
def test_a_suppressed_unit_matters_only_if_it_could_lead(size, rule):
    rows = ("Northgate", 1000, 160), ("Islet", size, "Suppressed")
    a_case = league(*rows, claim="Northgate has the highest death rate.", subject="Northgate")
    assert verdict(a_case)[1] == rule
    assert finding(a_case)["rows"]["used"] == 9


def test_a_partly_suppressed_unit_is_neither_flagged_low_nor_ranked_on_its_high_years():
    rows = [("Islet", 200, 12), *[("Islet", 200, "Suppressed")] * 9]
    found = finding(league(*rows, subject="Islet", combine="sum"))
    assert (value(found, "rate"), found["flagged"]) == (12 / 2000, [])
    assert "partly_withheld" in flag_codes(found)


def test_two_outliers_that_are_close_leave_the_lead_open():
    rows = ("Northgate", 1000, 160), ("Southgate", 1000, 158)
    a_case = league(*rows, claim="Northgate has the highest death rate.", subject="Northgate")
    assert finding(a_case)["flagged"] == ["Northgate", "Southgate"]
    assert verdict(a_case) == ("fragile", "unsure_leader")


def test_a_place_counted_from_the_bottom_is_understood():
    a_case = league(subject="Town 6", claimed="2nd", expect="lower")
    assert results(a_case)["verdict"]["number"] == "right"


def test_observed_over_expected_has_the_exact_poisson_interval():
    rows = [(name, 50, deaths) for name, _, deaths in [("Northgate", 0, 120), *ORDINARY]]
    keys = {"who": "unit", "events": "seen", "expected": "due", "subject": "Northgate"}
    found = finding(case({"kind": "ranking"} | keys, data=table("unit,due,seen", rows)))
    rate = found["quantities"]["rate"]
    assert (rate["low"], rate["high"]) == approx(stats.chi2.ppf([0.025, 0.975], [240, 242]) / 100)
    assert found["flagged"] == ["Northgate"]


def test_averages_do_not_depend_on_their_units():
    rng = np.random.default_rng(1)
    rows = [
        (f"School {at}", round(rng.normal(60 + 25 * (at == 0), 2), 1), 30 + at) for at in range(15)
    ]
    keys = {"kind": "ranking", "who": "school", "value": "score", "size": "pupils"}
    one, other = (
        finding(case(keys | {"scale": s}, data=table("school,score,pupils", rows))) for s in (1, 50)
    )
    assert one["flagged"] == other["flagged"] == ["School 0"]
    assert one["p"] == approx(other["p"], rel=1e-3)


def test_the_textbook_funnel_cries_wolf_and_has_no_vote():
    rows = [(f"Big {at}", 10**5, deaths) for at, deaths in enumerate(range(4000, 6001, 250))]
    found = finding(league(*rows, subject="Big 8"))
    assert found["outcome"] == "unclear"
    assert (forks(found)["funnel"]["outcome"], forks(found)["funnel"]["votes"]) == (
        "present",
        False,
    )


@pytest.mark.parametrize(
    ("rows", "keys", "words"),
    [
        ([("Northgate", 10, 12)], {}, "row 2 of"),
        ([("Northgate", -10, 0)], {}, "below zero"),
        ([("Town 1", 10, 2)], {}, "combine: sum"),
        ([("Islet", 40, "Suppressed")], {"subject": "Islet"}, "no published figure"),
        ([], {"where": {"hospital": ["Town 1", "Town 2"]}}, "at least three"),
        ([], {"expected": "operations"}, "what to rank by"),
    ],
)
def test_bad_input_is_refused(rows, keys, words):
    assert words in refusal(league(*rows, **keys))


COUNTIES = table(
    "county,year,people,deaths",
    [
        (f'"{name} County, MA"', 2017, 9000, n)
        for name, n in zip("KLMNOPQ", (250, 50, 47, 55, 52, 44, 58), strict=True)
    ],
)


@pytest.mark.parametrize(
    ("claim", "subject", "expected"),
    [
        ("K County had the highest death rate in 2017.", "K County", ("holds", "holds")),
        ("K County had the lowest survival rate.", "K County", ("holds", "holds")),
        ("K County had the highest death rate in 2021.", "K County", ("fragile", "another_year")),
        ("K County had the second highest rate.", "K County", ("contradicted", "number_wrong")),
        (
            "K County had the highest death rate, at 9%.",
            "K County",
            ("contradicted", "number_wrong"),
        ),
        ("M County had the second-lowest rate.", "M County", ("unproven", "not_shown")),
        ("K County had the most overdose deaths.", "K County", ("overstated", "says_more")),
        ("L County had the highest death rate.", "K County", ("overstated", "says_more")),
        ("This county had the highest death rate.", None, ("overstated", "says_more")),
    ],
)
def test_the_sentence_must_be_about_what_was_ranked(claim, subject, expected):
    keys = {"who": "county", "total": "people", "where": {"year": 2017}, "subject": subject}
    assert verdict(case(KEYS | keys, data=COUNTIES, claim=claim)) == expected


def test_the_number_ranked_is_neither_the_claims_figure_nor_an_omission():
    found = example("child-heart").to_dict()
    assert found["verdict"]["number"] == "none"
    assert found["questions"][5]["answer"] == "sound"
