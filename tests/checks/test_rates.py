import pytest
from cases import (
    case,
    example,
    finding,
    flag_codes,
    forks,
    limits,
    rates_case,
    refusal,
    results,
    table,
    value,
)  # fmt: skip
from pytest import approx
from scipy import stats

# Charig and others, BMJ 1986;292:879.
STONES = [
    ("small", "Open", 81, 87),
    ("small", "Keyhole", 234, 270),
    ("large", "Open", 192, 263),
    ("large", "Keyhole", 55, 80),
]
BY_TABLE = {"kind": "rates", "group": "arm", "groups": ["Open", "Keyhole"]}


def stones(rows=STONES, claim="The two were compared.", **keys):
    check = BY_TABLE | {"events": "cured", "total": "patients"} | keys
    return case(check, claim=claim, data=table("stones,arm,cured,patients", rows))


@pytest.fixture
def stent():
    return example("stent").to_dict()["findings"][0]


def test_only_the_wald_test_passes_the_stent(stent):
    expected = {
        "wald": 0.0487395,  # statsmodels test_proportions_2indep; the paper prints 0.0487
        "agresti_caffo": 0.0502061,  # the same
        "farrington_manning": 0.0515112,  # R Exact::exact.test's z
        "miettinen_nurminen": 0.0515588,  # R PropCIs::diffscoreci, inverted
        "hauck_anderson": 0.0537922,  # Hauck and Anderson's (1986) formula
        "unconditional": 0.054698,  # R exact2x2::uncondExact2x2
    }
    assert {name: forks(stent)[name]["p"] for name in expected} == approx(expected, abs=1e-6)
    assert [fork["id"] for fork in stent["forks"] if fork["outcome"] == "present"] == ["wald"]
    assert (stent["outcome"], stent["p"]) == ("unclear", approx(0.0515588, abs=1e-6))


def test_the_stents_false_alarm_rate_and_chance_of_inferiority(stent):
    # Winstein (2016) gives 94.8% coverage and 5.1%; the digits are from scipy.integrate.quad.
    assert forks(stent)["wald"]["false_alarm_rate"] == approx(0.052, abs=0.0005)
    found = [posterior["probability"] for posterior in stent["posteriors"]]
    assert found == approx([0.0507380, 0.0500157], abs=1e-6)


def test_the_stents_neighbouring_outcomes(stent):
    ours, theirs = (figure for figure in stent["figures"] if figure["type"] == "grid")
    assert (ours["down"][1:4], ours["across"][1:4]) == (["67", "68", "69"], ["66", "67", "68"])
    # The Wald and score formulas, evaluated with scipy.stats.norm.
    assert [row[1:4] for row in theirs["shaded"][1:4]] == [[1, 1, 1], [0, 1, 1], [0, 0, 0]]
    assert [row[1:4] for row in ours["shaded"][1:4]] == [[1, 1, 1], [0, 0, 1], [0, 0, 0]]
    assert stent["flip"]["rows"] == 1


def test_good_events_mirror_bad_ones():
    good = finding(rates_case("787/855", "889/956", no_worse_than="3 points", better="higher"))
    assert good["p"] == approx(0.0515588, abs=1e-6)


@pytest.mark.parametrize(("first", "outcome"), [("60/1000", "present"), ("150/1000", "reversed")])
def test_a_gap_inside_or_beyond_the_margin(first, outcome):
    assert finding(rates_case(first, "60/1000", no_worse_than="3 points"))["outcome"] == outcome


def test_four_people_with_no_events_do_not_pass_a_margin_within_subgroups():
    rows = [(size, "Open", 0, 2) for size in "ab"] + [(size, "Keyhole", 40, 2000) for size in "ab"]
    found = finding(
        stones(rows, within="stones", adjusted=True, no_worse_than="3 points", better="lower")
    )
    assert found["outcome"] == "unclear"


def test_berkeleys_gap_reverses_within_departments():
    berkeley = example("berkeley").to_dict()["findings"][0]
    adjusted = forks(berkeley)["adjusted"]
    # R: chisq.test and mantelhaen.test(UCBAdmissions, correct=FALSE), men over women.
    assert 1 / value(berkeley, "odds_ratio") == approx(1.84108, abs=1e-5)
    assert forks(berkeley)["chi_squared"]["p"] == approx(7.8136e-22, rel=1e-4, abs=0)
    assert 1 / adjusted["quantities"]["odds_ratio"] == approx(0.904697, abs=1e-6)
    assert adjusted["p"] == approx(0.216924, abs=1e-6)
    assert "p = 0.0021" in berkeley["breakdowns"][0]["note"]  # R metafor::rma.mh, Breslow-Day


def test_a_claim_of_cause_leads_with_the_adjusted_figure():
    pattern = finding(stones(within="stones"))
    cause = finding(stones(within="stones", claim={"text": "Compared.", "asserts": "cause"}))
    # R: mantelhaen.test(correct=FALSE)
    assert value(pattern, "odds_ratio") == approx(0.748349, abs=1e-6)
    assert "simpsons_paradox" in flag_codes(pattern)
    assert value(cause, "odds_ratio") == approx(1.446847, abs=1e-6)
    assert limits(cause, "odds_ratio") == approx((0.915793, 2.285849), abs=1e-6)
    assert cause["p"] == approx(0.118741, abs=1e-6)


def test_so_does_one_whose_cause_is_only_in_its_words():
    found = finding(stones(within="stones", claim="The kind of surgery causes the gap in cures."))
    assert found["method"] == "mantel_haenszel"


def test_a_row_a_person_gives_the_same_as_counts():
    # Arm crossing, from Spiegelhalter's The Art of Statistics, figure 10.2.
    rows = [("F", "R")] * 9 + [("F", "L")] * 5 + [("M", "R")] * 23 + [("M", "L")] * 17
    check = BY_TABLE | {"groups": ["F", "M"], "outcome": "top", "event": "r"}
    for found in (
        finding(case(check, data=table("arm,top", rows))),
        finding(rates_case("9/14", "23 of 40")),
    ):
        assert found["p"] == approx(0.7581782, abs=1e-7)  # R fisher.test
        assert 10 ** found["log10_bayes_factor"] == approx(0.392935, abs=1e-6)  # R BayesFactor


def test_zeros_do_not_become_halves():
    found = results(rates_case("0/10", "0/1000"))
    assert found["findings"][0]["p"] == 1
    assert set(found["findings"][0]["quantities"]) == {"difference"}
    assert limits(found["findings"][0])[1] > 0.25
    assert "times" not in found["wording"]["sentence"]


def test_a_range_that_the_test_disagrees_with_is_kept_from_readers():
    found = results(rates_case("21/150", "10/150"))
    assert "borderline" in flag_codes(found["findings"][0])
    assert "anywhere from" not in found["wording"]["caveat"]


def test_the_flip_is_the_fewest_changes_by_scipy():
    def clear(a, c):
        return stats.fisher_exact([[a, 100 - a], [c, 100 - c]]).pvalue <= 0.05

    fewest = next(k for k in range(1, 30) if not clear(30 - k, 10) or not clear(30, 10 + k))
    assert finding(rates_case("30/100", "10/100"))["flip"]["rows"] == fewest


def test_a_method_that_cries_wolf_on_these_counts_has_no_vote():
    wald = forks(finding(rates_case("1/8", "60/200")))["wald"]
    assert wald["false_alarm_rate"] > 0.07
    assert not wald["votes"]


def test_rare_events_are_shown_per_100000_and_scale_multiplies_counts():
    sentence = results(rates_case("0.03/200", "0.12/200", scale=1000))["wording"]["sentence"]
    assert "15 per 100,000 (30 of 200,000)" in sentence


@pytest.mark.parametrize(
    ("a_case", "message"),
    [
        (rates_case("33/20"), '"Night shift" has 33 events in a total of 20'),
        (rates_case("0/0"), "a total of 0"),
        (rates_case("7.5/100"), "Give whole counts"),
        (rates_case("12%"), "Write it like 68/855"),
        (rates_case(no_worse_than="3%"), 'Write the margin like "3 points"'),
        (rates_case(no_worse_than="3 points", expect="lower"), 'replaces "expect"'),
        (rates_case(method="newcombe"), 'cannot be used without "no_worse_than"'),
        (rates_case(no_worse_than="3 points", label="survival"), 'Add "better: higher"'),
        (rates_case(matters="0.5"), '"matters" has no unit'),
        (rates_case(called={"Nite shift": "nights"}), 'Did you mean "Night shift"?'),
        (
            case(
                BY_TABLE | {"outcome": "cured", "event": "Yes"},
                data=table("arm,cured", [("Open", "Yes"), ("Keyhole", "Y"), ("Open", "No")]),
            ),
            "event: [Yes, Y]",
        ),
        (rates_case(method="wold"), 'Did you mean "wald"?'),
        (rates_case(within="site"), "refers to a table"),
        (stones([("small", "Open", 33, 20), *STONES[1:]]), "row 2: there are 33 events"),
        (stones(within="arm"), "no subgroup holds both groups"),
        (stones(groups=["Open", "Laser"]), "Laser"),
    ],
)
def test_bad_input(a_case, message):
    assert message in refusal(a_case)
