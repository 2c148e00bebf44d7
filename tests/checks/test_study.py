from math import log

import pytest
from cases import case, example, finding, flag_codes, forks, limits, refusal, results, value
from pytest import approx
from scipy import stats

from claimcheck.checks.study import printed


def study(claim="The study found this.", design="records", **keys):
    return case({"kind": "study"} | keys, claim=claim, design=design)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1.03 to 1.98", (1.03, 1.98, None)),
        ("(95% CI, 1.03–1.98)", (1.03, 1.98, 0.95)),
        ("90% confidence interval: −0.53, −0.16", (-0.53, -0.16, 0.9)),
        ("[-.53,.16]", (-0.53, 0.16, None)),
        ("-5--2", (-5, -2, None)),
        ("0·47-0·81", (0.47, 0.81, None)),
        ("1,200 to 3,400 kg", (1200, 3400, None)),
    ],
)
def test_intervals_as_printed(typed, expected):
    low, high, level, _ = printed.interval(typed)
    assert (low.value, high.value, level) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("t(28) = 2.20", ("t", 2.2, (28,))),
        ("t = −2.2, df = 27.4, p < .05", ("t", -2.2, (27.4,))),
        ("t(1,204)=3", ("t", 3, (1204,))),
        ("F(1,128) = 4.8", ("f", 4.8, (1, 128))),
        ("χ²(2, N = 90) = 7.3", ("chi_squared", 7.3, (2,))),
        ("chi-square(1) = 4.1", ("chi_squared", 4.1, (1,))),
        ("r(62) = -.86", ("r", -0.86, (62,))),
        ("Z=2.1", ("z", 2.1, ())),
    ],
)
def test_statistics_as_printed(typed, expected):
    found = printed.statistic(typed)
    assert (found.name, found.number.value, found.df) == expected


@pytest.mark.parametrize(
    ("typed", "allows"),
    [
        (".03", (0.025, 0.035)),
        ("P ≤ 0.05", (0, 0.05)),
        ("n.s.", (0.05, 1)),
        ("0.000", (0, 0.0005)),
        ("3 × 10^-5", (2.5e-5, 3.5e-5)),
    ],
)
def test_p_values_as_printed(typed, allows):
    assert printed.p_value(typed).allows == approx(allows)


# Kypri and others (2011). The p-values are by Altman and Bland's formula, with scipy's normal.
@pytest.mark.parametrize(
    ("ratio", "interval", "outcome"),
    [
        (0.66, (0.55, 0.80), "present"),
        (1.02, (0.79, 1.31), "unclear"),
        (0.63, (0.47, 0.81), "present"),
    ],
)
def test_newcastles_published_ratios(ratio, interval, outcome):
    found = finding(study(measure="rate ratio", estimate=ratio, interval=list(interval)))
    z = log(ratio) * 2 * 1.959964 / log(interval[1] / interval[0])
    assert (value(found, "ratio"), limits(found, "ratio")) == (ratio, interval)
    assert (found["outcome"], found["p"]) == (outcome, approx(2 * stats.norm.sf(abs(z)), rel=1e-4))


def test_the_chocolate_hoax_is_one_result_in_eighteen():
    memo = example("chocolate-hoax").to_dict()
    facts = [fact["value"] for fact in memo["findings"][0]["facts"]]
    assert memo["verdict"]["rating"] == "unproven"
    assert facts == approx([15, 0.6027857, 0.00277778], rel=1e-6)  # 1 - 0.95^18 and 0.05 / 18


def test_the_direction_is_never_taken_from_the_data():
    found = results(study(statistic="t(18) = -1.8608", expect="higher"))
    assert forks(found["findings"][0])["one_sided"]["p"] == approx(0.960, abs=5e-4)  # R's pt
    assert found["verdict"]["rating"] == "unproven"


@pytest.mark.parametrize(("expect", "factor"), [("higher", 0.457), ("lower", 0.225), (None, 0.341)])
def test_one_sided_bayes_factors_are_not_doubled(expect, factor):
    found = finding(study(statistic="t(38) = 0.5", n=[20, 20], expect=expect))
    assert 10 ** found["log10_bayes_factor"] == approx(factor, abs=5e-4)  # R's BayesFactor


def test_a_negative_d_keeps_its_sign_and_limits():
    found = finding(study(measure="Cohen's d", estimate="-0.19", interval="-0.53 to 0.16"))
    written = found["quantities"]["cohens_d"]
    assert (written["value"], written["low"], written["high"]) == (-0.19, -0.53, 0.16)
    assert (written["text"], written["range_text"]) == ("−0.19", "−0.53 to 0.16")


@pytest.mark.parametrize(("mean", "p"), [("108.3", 0.00121981), ("104.2", 0.0625612)])
def test_simoncellis_iq_scores(mean, p):
    found = finding(study(means=mean, sds=15, n=30, benchmark=100))
    assert forks(found)["z"]["p"] == approx(2 * p, rel=1e-5)  # R's pnorm


def test_two_means_get_welchs_test():
    found = finding(study(means=["5.1", "4.0"], sds=["2.9", "1.2"], n=[15, 60]))
    assert found["p"] == approx(stats.ttest_ind_from_stats(5.1, 2.9, 15, 4, 1.2, 60, False).pvalue)


@pytest.mark.parametrize(
    ("keys", "agree"),
    [
        ({"statistic": "t(28) = 2.20", "p": "0.036"}, True),
        ({"statistic": "t(28) = 2.2", "p": "0.040"}, True),
        ({"statistic": "t(28) = 2.20", "p": "0.040"}, False),
        ({"statistic": "F(1, 28) = 4.8, p < .01"}, False),
        ({"measure": "OR", "estimate": "1.43", "interval": "1.03 to 1.98", "p": "0.03"}, True),
        ({"measure": "OR", "estimate": "1.43", "interval": "1.03 to 1.98", "p": "0.001"}, False),
    ],
)
def test_figures_must_agree_to_the_digits_printed(keys, agree):
    assert ("inconsistent" not in flag_codes(finding(study(**keys)))) == agree


def test_a_p_that_the_statistic_does_not_give_earns_nothing():
    found = finding(study(statistic="t(28) = 1.80", p="0.04"))
    assert (found["outcome"], found["p"]) == ("unclear", approx(2 * stats.t.sf(1.8, 28)))
    assert "may be one-sided" in found["flags"][0]["text"]


@pytest.mark.parametrize("interval", ["0.98 to 1.60", "1.00 to 2.2"])
def test_an_interval_that_reaches_no_effect_is_never_clear(interval):
    assert finding(study(measure="RR", estimate="1.45", interval=interval))["outcome"] == "unclear"


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        ({"means": "5.19", "n": 28}, {"impossible_mean"}),  # Brown and Heathers's own example
        ({"means": "5.18", "n": 28}, set()),
        ({"means": "5.19", "n": 28, "unit": "kg"}, set()),
        ({"estimate": "62%", "n": 15}, {"impossible_percentage"}),
    ],
)
def test_figures_that_no_whole_numbers_give(keys, codes):
    assert flag_codes(finding(study(**keys))) == codes


@pytest.mark.parametrize(("measure", "risk"), [("RR", 0.8), ("OR", 4 / 7), ("HR", 1 - 0.6**2)])
def test_each_ratio_gives_its_own_absolute_risk(measure, risk):
    found = finding(study(measure=measure, estimate=2, p="0.001", baseline_risk="40%"))
    assert value(found, "absolute_risk") == approx(risk)


def test_peeking_and_long_shots():
    assert finding(study(p="0.05", looks=5))["p"] == approx(0.142, abs=5e-4)  # Armitage (1969)
    long_shot = finding(study(p="0.05", prior="1 in 100"))
    assert value(long_shot, "false_positive_risk") == approx(99 / (99 + 2.456023))


@pytest.mark.parametrize(
    "keys",
    [
        {"estimate": "37%", "interval": "19% to 53%", "expect": "lower"},
        {"estimate": "37% lower", "interval": "0.47 to 0.81"},
        {"estimate": "37%", "interval": "19 to 53", "measure": "vaccine efficacy"},
        {"estimate": "0.63", "interval": "0.47 to 0.81", "claimed": "-37%"},
    ],
)
def test_a_reduction_however_it_is_put(keys):
    found = finding(study(**keys))
    assert (value(found, "ratio"), *limits(found, "ratio")) == approx((0.63, 0.47, 0.81))


@pytest.mark.parametrize(
    ("claim", "design", "measure", "rating"),
    [
        ("The drug cuts the risk of stroke by a third.", "randomized", "HR", "holds"),
        ("The drug cuts the risk of stroke by a third.", "records", "HR", "overstated"),
        ("Coffee drinkers had a 33% lower risk of stroke.", "records", "HR", "holds"),
        ("Coffee drinkers had a 33% lower risk of stroke.", "records", "OR", "overstated"),
        ("Patients on the drug lived longer.", "randomized", "HR", "holds"),
        ("The drug causes strokes.", "randomized", "HR", "contradicted"),
        ("The drug is safe.", "randomized", "HR", "unproven"),
        ("Coffee is linked to more strokes.", "records", "HR", "contradicted"),
    ],
)
def test_natural_claims(claim, design, measure, rating):
    a_case = study(claim, design, measure=measure, estimate="0.67", interval="0.55 to 0.81")
    assert results(a_case)["verdict"]["rating"] == rating


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"measure": "RR", "estimate": 2.5, "interval": [1.1, 2]}, "outside its own interval"),
        ({"estimate": "0.63", "interval": "0.47 to 0.81"}, "whether no effect would be 1 or 0"),
        ({"measure": "OR", "estimate": -0.2}, "must be above zero"),
        ({"measure": "odd ratio", "estimate": 2}, 'Did you mean "odds_ratio"?'),
        ({"statistic": "t = 2.2"}, "degrees of freedom"),
        ({"p": "1.2"}, "is not a p-value"),
        ({"n": 30}, "no result to look at"),
    ],
)
def test_bad_input_is_explained(keys, said):
    assert said in refusal(study(**keys))


@pytest.mark.parametrize(("prior", "rule"), [("1%", "long_shot"), ("50%", "holds")])
def test_a_long_shot_needs_more_than_one_clear_result(prior, rule):
    """p = 0.005 is a Bayes factor of 14 at best, which leaves odds of 99 to 1 at 7 to 1."""
    assert results(study(p="0.005", prior=prior))["verdict"]["rule"] == rule


def test_an_unreadable_p_after_a_statistic_is_refused():
    assert "never 0" in refusal(study(statistic="t(28) = 2.20, p = 0"))
