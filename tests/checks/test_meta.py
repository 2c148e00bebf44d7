"""Avandia's expected values are from R's metafor 3.8.1, unless another source is named."""

import numpy as np
import pytest
from cases import (
    ROOT,
    case,
    example,
    finding,
    flag_codes,
    forks,
    limits,
    refusal,
    results,
    table,
    value,
)
from pytest import approx

import claimcheck

COUNTS = {"kind": "meta", "study": "trial", "events": ["a", "c"], "total": ["n", "m"]}
STRONG = [(60, 400, 95, 400), (30, 210, 50, 200), (88, 620, 130, 610), (19, 150, 33, 155)] * 2


def counts(rows, case_keys=(), **keys):
    named = [(f"Trial {number}", *row) for number, row in enumerate(rows)]
    return case(COUNTS | keys, data=table("trial,a,n,c,m", named), **dict(case_keys))


def estimates(rows, header="y,se", **keys):
    named = [(f"Study {number}", *row) for number, row in enumerate(rows)]
    check = {"kind": "meta", "study": "study", "estimate": "y"}
    check |= {"se": "se"} if "se" in header else {"interval": ["low", "high"]}
    return case(check | keys, data=table(f"study,{header}", named))


@pytest.fixture(scope="module")
def avandia():
    return example("avandia").to_dict()


def test_avandia_is_right_but_fragile(avandia):
    found, verdict = avandia["findings"][0], avandia["verdict"]
    assert (verdict["rating"], verdict["number"]) == ("fragile", "right")
    assert value(found, "odds_ratio") == approx(1.42692, abs=1e-5)
    # Robins's standard error, 0.16662, on t with 37 degrees of freedom.
    assert limits(found, "odds_ratio") == approx((1.018, 2.000), abs=1e-3)
    assert value(found, "difference") == approx(0.00204422, abs=1e-8)
    assert {"sum_reverses", "no_events"} <= flag_codes(found)
    assert "6.9 per 1,000 against 4.9 per 1,000" in avandia["wording"]["sentence"]


@pytest.mark.parametrize(
    ("name", "ratio", "p"),
    [
        ("peto", 1.42831, 0.032102),
        ("mantel_haenszel", 1.42692, 0.032868),
        ("continuity_correction", 1.27756, 0.10973),
        ("all_corrected", 1.25558, 0.13262),
        ("random_effects", 1.28559, 0.1161),
        ("all_random", 1.26075, 0.1422),
        ("exact", 1.42594, 0.037303),
        ("summed", 0.94238, 0.74810),
    ],
)
def test_avandia_by_other_methods(avandia, name, ratio, p):
    fork = forks(avandia["findings"][0])[name]
    assert (fork["value"], fork["p"]) == approx((ratio, p), abs=6e-5)
    assert fork["outcome"] == ("present" if p < 0.05 else "unclear")


def test_three_trials_each_decide_avandia(avandia):
    left_out = [f for f in avandia["findings"][0]["forks"] if f["choice"] == "leave_one_out"]
    assert {f["label"]: f["value"] for f in left_out if f["outcome"] == "unclear"} == approx(
        {"Without DREAM": 1.38779, "Without ADOPT": 1.50209, "Without 49653/211": 1.38922}, abs=1e-5
    )


def test_an_innocent_looking_prior_reverses_avandia(avandia):
    found = avandia["findings"][0]
    harm = {row[0]: row[-1] for row in found["breakdowns"][0]["rows"]}
    assert harm["Ratio, with any control risk equally likely"] == "6.1%"
    assert harm["Added risk, with any control risk equally likely"] == "82%"
    assert "reverses the answer" in found["figures"][-1]["title"]


def test_an_odds_ratio_stands_for_the_risk_of_a_rare_event():
    check = {"kind": "meta", "study": "Trial", "method": "peto", "claimed": "43%"}
    check["events"] = ["Avandia heart attacks", "Control heart attacks"]
    check |= {"total": ["Avandia patients", "Control patients"], "expect": "higher"}
    data = {"csv": (ROOT / "casefiles/avandia/trials.csv").read_text()}
    claim = "Pooled trials show 43% more heart attacks."
    assert (
        results({"claim": claim, "data": data, "checks": [check]})["verdict"]["number"] == "right"
    )


@pytest.mark.parametrize(
    ("claim", "rating"),
    [
        ("The drug cuts the risk of stroke.", "holds"),
        ("The drug raises the risk of stroke.", "contradicted"),
        ("The drug cuts the risk of stroke by 80%.", "contradicted"),
    ],
)
def test_strong_trials_settle_a_claim(claim, rating):
    a_case = counts(STRONG, {"claim": claim, "design": "randomized"}, label="stroke")
    verdict = results(a_case)["verdict"]
    assert (verdict["rating"], verdict["action"] == "publish") == (rating, rating == "holds")


def test_one_huge_trial_that_finds_nothing_makes_small_ones_fragile():
    small = [(-0.9 + step / 20, 0.25) for step in range(12)]
    verdict = results(estimates([*small, (0.05, 0.03)], planned=True))["verdict"]
    assert {"largest_study", "forks_disagree"} <= {reason["rule"] for reason in verdict["reasons"]}


@pytest.mark.parametrize("rows", [STRONG, [(2, 300, 0, 150), (5, 400, 1, 410), (0, 90, 1, 80)]])
def test_swapping_the_arms_mirrors_the_answer(rows):
    one, other = finding(counts(rows)), finding(counts(rows, events=["c", "a"], total=["m", "n"]))
    assert one["p"] == approx(other["p"])
    assert value(one, "odds_ratio") == approx(1 / value(other, "odds_ratio"))


def test_ratios_may_come_with_limits_or_as_logs():
    logs = [(-0.3, 0.1), (-0.1, 0.2), (-0.25, 0.15)]
    printed = [np.exp([y, y - 1.959964 * se, y + 1.959964 * se]) for y, se in logs]
    one = finding(estimates(logs, measure="log HR"))
    other = finding(estimates(printed, "y,low,high", measure="hazard ratio"))
    assert limits(one, "hazard_ratio") == approx(limits(other, "hazard_ratio"), rel=1e-5)
    by_hand = np.average([-0.3, -0.1, -0.25], weights=[100, 25, 400 / 9])
    assert forks(one)["fixed_effect"]["value"] == approx(np.exp(by_hand))


def test_no_ratio_is_invented_when_one_arm_has_no_events():
    found = finding(counts([(4, 200, 0, 200), (3, 100, 0, 90), (6, 300, 0, 310)]))
    assert list(found["quantities"]) == ["difference"]
    assert "no_ratio" in flag_codes(found)


def test_the_forest_of_many_trials_stays_bounded():
    rng = np.random.default_rng(1)
    rows = [(rng.binomial(300, 0.1), 300, rng.binomial(300, 0.1), 300) for _ in range(600)]
    found = claimcheck.evaluate(counts(rows)).results.findings[0]
    assert [len(figure.rows) for figure in found.figures] == [8, 26]
    assert found.figures[1].rows[-2].label == "576 smaller trials"
    assert len(found.forks) < 25


@pytest.mark.parametrize(
    ("a_case", "said"),
    [
        (counts(STRONG[:1]), 'one study cannot be pooled. Check it with "kind: rates"'),
        (counts([(0, 50, 0, 50)] * 3), "everyone had the same outcome"),
        (counts([*STRONG, (9, 5, 1, 5)]), 'has 9 in "a", which is more than "n"'),
        (counts(STRONG, events="a"), "it needs two columns"),
        (counts(STRONG, lineup=True), '"lineup" does not apply'),
        (estimates([(1, 0.2), (2, 0)]), "its standard error is not above zero"),
        (estimates([(-1, 0.2), (2, 1)], measure="OR"), "must be above zero"),
        (estimates([(1, 0, 2), (3, 0, 2)], "y,low,high"), "outside its own interval"),
        (estimates([(1, 0.2), (2, 1)], method="peto"), "needs counts of events"),
    ],
)
def test_bad_input_is_explained(a_case, said):
    assert said in refusal(a_case)


def test_a_repeated_name_is_added_up_only_when_asked():
    data = table("trial,a,n,c,m", [("A", 5, 50, 9, 50), ("A", 4, 50, 8, 50), ("B", 7, 90, 9, 90)])
    assert '"A" has more than one row' in refusal(case(COUNTS, data=data))
    summed = finding(case(COUNTS | {"combine": "sum"}, data=data))
    assert summed["p"] == approx(finding(counts([(9, 100, 17, 100), (7, 90, 9, 90)]))["p"])


def test_a_trial_with_half_the_events_is_not_taken_for_a_total():
    rows = [(2, 400, 0, 400), (1, 25, 0, 22), (1, 310, 1, 300), *[(0, 70, 0, 75)] * 12]
    assert finding(counts(rows))["rows"]["used"] == 15


def test_ratios_near_one_never_pass_for_a_large_difference():
    rows = [(ratio, 0.1) for ratio in (1, 1.1, 0.9, 1.05, 0.95)]
    named = finding(estimates(rows, "OR,se", estimate="OR"))
    assert named["outcome"] == "unclear" and value(named, "odds_ratio") == approx(1, abs=0.01)
    assert "1 or 0" in refusal(estimates(rows) | {"claim": "The risk is higher."})
