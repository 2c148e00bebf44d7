"""Polls. Every poll is invented unless a test names its source."""

import math

import pytest
from cases import case, finding, forks, limits, refusal, results, value
from pytest import approx
from scipy import stats

CLOSE, CLEAR = {"Rivera": "48%", "Chen": "45%"}, {"Rivera": "54%", "Chen": "38%"}
EARLIER = {"n": 1200, "shares": {"rivera": "42%", "chen": "50%"}}


def poll(shares, claim="A poll was taken.", n=1000, **keys):
    return case({"kind": "poll", "n": n, "shares": shares} | keys, claim=claim)


def test_the_margin_on_a_lead_is_about_twice_that_on_a_share():
    found = finding(poll(CLOSE))
    margin = 1.96 * math.sqrt((0.48 + 0.45 - 0.03**2) / 1000)  # the multinomial's variance
    assert limits(found, "lead") == approx((0.03 - margin, 0.03 + margin), abs=5e-4)
    assert found["p"] == approx(stats.chisquare([480, 450]).pvalue)
    assert forks(found)["exact"]["p"] == approx(stats.binomtest(480, 930).pvalue)
    assert found["posteriors"][0]["probability"] == approx(stats.beta.sf(0.5, 481, 451), abs=0.002)
    assert not forks(found)["one_margin"]["votes"]


def test_swapping_the_answers_mirrors_the_lead():
    one, other = finding(poll(CLEAR)), finding(poll(dict(reversed(CLEAR.items()))))
    assert (other["p"], -limits(other, "lead")[1]) == approx((one["p"], limits(one, "lead")[0]))


def test_a_design_effect_shrinks_the_sample():
    weighted, smaller = finding(poll(CLEAR, design_effect=2)), finding(poll(CLEAR, n=500))
    assert limits(weighted, "lead") == approx(limits(smaller, "lead"))


@pytest.mark.parametrize(
    ("shares", "claim", "keys", "rating"),
    [
        (CLOSE, "Rivera leads Chen 48 to 45.", {}, "unproven"),
        (CLOSE, "Rivera has a 3% lead.", {"claimed": "3%"}, "unproven"),
        (CLOSE, "The race is too close to call.", {}, "holds"),
        (CLOSE, "48% of voters back Rivera.", {"claimed": "48%"}, "holds"),
        (CLOSE, "Most voters back Rivera.", {}, "unproven"),
        (CLEAR, "Rivera leads Chen by 54% to 38%.", {}, "holds"),
        (CLEAR, "Chen trails Rivera.", {}, "holds"),
        (CLEAR, "Chen is ahead.", {}, "contradicted"),
        (CLEAR, "Rivera leads 64 to 28.", {}, "contradicted"),
        (CLEAR, "Rivera and Chen are neck and neck.", {}, "contradicted"),
        (CLEAR, "Most voters back Chen.", {}, "contradicted"),
        (CLEAR, "Support for Chen has grown.", {"earlier": EARLIER}, "contradicted"),
        (CLEAR, "Rivera will win.", {"expect": "higher"}, "overstated"),
        (CLEAR, "Support for Rivera has grown.", {"earlier": EARLIER}, "holds"),
        (CLEAR, "Support is up 12%.", {"earlier": EARLIER, "claimed": "+12%"}, "contradicted"),
    ],
)
def test_verdicts(shares, claim, keys, rating):
    assert results(poll(shares, claim, **keys))["verdict"]["rating"] == rating


def test_a_lead_is_over_the_strongest_rival_unless_the_claim_names_another():
    shares = {"Rivera": "35%", "Chen": "20%", "Okafor": "40%"}
    assert value(finding(poll(shares, "Rivera leads.")), "lead") == approx(-0.05)
    assert value(finding(poll(shares, "Rivera leads Chen.")), "lead") == approx(0.15)


def test_a_change_allows_for_both_samples():
    found = finding(poll(CLEAR, earlier=EARLIER))
    assert found["p"] == approx(stats.fisher_exact([[540, 460], [504, 696]]).pvalue)
    assert value(finding(poll(CLEAR, "The lead has widened.", earlier=EARLIER))) == approx(0.24)


def test_a_share_against_a_benchmark_is_exact():
    # Arbuthnot's baptisms, 1629-1710. R: binom.test(484382, 938223)
    boys = finding(poll({"boys": "484382/938223"}, n=938223, benchmark="50%"))
    assert limits(boys, "share") == approx((0.515264, 0.517288), abs=1e-6)
    tail = finding(poll({"yes": "90%"}, n=100, benchmark="30%"))["p"]
    assert tail == approx(stats.binom.sf(89, 100, 0.3), rel=1e-6, abs=0)
    assert limits(finding(poll({"yes": "0/20"}, n=20)), "share") == approx((0, 0.168433), abs=1e-6)


@pytest.mark.parametrize(
    ("shares", "keys", "message"),
    [
        ({"A": "60%", "B": "55%"}, {}, "add up to 115%"),
        ({"A": "148%"}, {}, "not between 0% and 100%"),
        ({"A": "480"}, {}, "Write it like 30%"),
        (CLOSE, {"n": 0}, '"n"'),
        (CLOSE, {"earlier": {"n": 9, "shares": {"Other": "4%"}}}, 'no share for "Rivera"'),
        (CLOSE, {"earlier": EARLIER, "claimed": "6 points"}, "which way"),
        (CLOSE, {"where": {"a": "b"}}, '"where" does not apply'),
        (CLOSE, {"about": "change"}, 'no "change" to check'),
        ({"A": "48%"}, {"expect": "higher"}, "nothing to compare"),
    ],
)
def test_bad_input_is_refused(shares, keys, message):
    assert message in refusal(poll(shares, **keys))


def test_bare_shares_are_percentages_unless_they_could_be_heads():
    assert value(finding(poll({"Rivera": 48, "Chen": 45})), "lead") == approx(0.03)
    assert "not between" in refusal(poll({"Rivera": 35, "Chen": 25}, n=60))


def test_a_majority_is_above_the_benchmark_and_gaining_is_a_rise():
    minority = poll({"Support": "42%"}, "A majority back the plan.", benchmark="50%")
    falling = poll(CLEAR, "Chen has gained support.", earlier=EARLIER)
    assert {results(c)["verdict"]["rating"] for c in (minority, falling)} == {"contradicted"}
