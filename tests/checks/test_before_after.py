"""`before_after`."""

import numpy as np
import pytest
from cases import case, example, finding, forks, limits, refusal, results, table, value
from pytest import approx

FALL = [84, 91, 79, 88, 95, 83, 90, 52, 47, 55, 49, 53]


def crashes(values, at, control=None, claim="Crashes fell after the change.", **keys):
    rows = zip(range(2000, 2000 + len(values)), values, control or values, strict=True)
    check = {"kind": "before_after", "time": "year", "value": "crashes", "at": 2000 + at}
    check |= {"counts": True} | keys | ({"control": "elsewhere"} if control else {})
    return case(check, claim=claim, data=table("year,crashes,elsewhere", rows))


def rating(a_case):
    return results(a_case)["verdict"]["rating"]


def test_five_counts_cannot_settle_the_stoplight():
    memo = example("stoplight").to_dict()
    found = memo["findings"][0]
    assert (found["outcome"], memo["verdict"]["rating"]) == ("unclear", "unproven")
    # R: poisson.test(c(8, 15), c(3, 2)), and dbinom(8, 23, 3/7) / dbinom(8, 23, 3/5).
    assert value(found, "ratio") == approx(0.355556, abs=1e-6)
    assert forks(found)["poisson"]["p"] == approx(0.0179764, abs=1e-7)
    assert 10 ** found["log10_bayes_factor"] == approx(14.2727, abs=1e-4)
    assert not forks(found)["poisson"]["votes"]


def test_two_counts_assume_ordinary_variation():
    found = finding(crashes([497, 557], 1))
    # R: poisson.test(c(557, 497)), for homicides in England and Wales.
    assert forks(found)["poisson"]["p"] == approx(0.0691173, abs=1e-7)
    assert value(found, "ratio") == approx(1.12072, abs=1e-5) and found["p"] > 0.5


@pytest.mark.parametrize(
    ("claim", "keys", "expected"),
    [
        ("Crashes fell by 41% after the change.", {"claimed": "-41%"}, "holds"),
        ("Crashes fell by 70% after the change.", {"claimed": "-70%"}, "contradicted"),
        ("The change cut crashes.", {"expect": "lower"}, "overstated"),
        ("Crashes rose after the change.", {}, "contradicted"),
    ],
)
def test_a_plain_fall(claim, keys, expected):
    assert rating(crashes(FALL, 7, claim=claim, **keys)) == expected


def test_an_earlier_trend_is_not_a_step():
    falling = (400 * 0.93 ** np.arange(14) + np.tile([4, -3], 7)).round()
    found = finding(crashes(falling, 8))
    assert found["outcome"] == "unclear" and value(found, "raw_ratio") < 0.65
    assert value(found, "ratio") == approx(1, abs=0.03)


def test_a_control_gives_the_ratio_of_ratios():
    steady = [170, 181, 166, 175, 169, 180, 177, 182, 171, 168, 179, 175]
    ratios = [np.mean(y[7:]) / np.mean(y[:7]) for y in (FALL, steady)]
    assert value(finding(crashes(FALL, 7, steady)), "ratio") == approx(ratios[0] / ratios[1])
    assert rating(crashes(FALL, 7, steady)) == "holds"
    assert rating(crashes(FALL, 7, [2 * y + i % 3 for i, y in enumerate(FALL)])) == "unproven"


def test_a_bad_spell_that_ends_is_not_an_effect():
    y = [20, 22, 40, 41, 19, 21, 20, 22, 18, 20]
    assert value(finding(crashes(y, 4, picked_for_being_bad=True)), "ratio") == approx(20 / 21)
    assert forks(finding(crashes(y, 4)))["no_trigger"]["votes"] and rating(crashes(y, 4)) != "holds"
    assert finding(crashes(y[2:], 2, picked_for_being_bad=True))["p"] == 1


def test_zeros():
    from_nothing = finding(crashes([0, 0, 0, 0, 9, 12, 8, 10], 4))
    assert "ratio" not in from_nothing["quantities"] and value(from_nothing) == 9.75
    assert limits(finding(crashes([9, 12, 8, 10, 0, 0, 0, 0], 4)), "ratio")[0] == approx(0)
    assert finding(crashes([0] * 8, 4))["p"] == 1


def test_counts_that_are_alike_by_luck_prove_nothing():
    assert finding(crashes([3, 3, 3, 1, 1, 1], 3))["p"] > 0.1


def test_no_real_change_needs_matters():
    level = [840, 845, 838, 842, 839, 841, 843, 840]
    keys = {"claim": "It made no difference.", "expect": "same"}
    assert rating(crashes(level, 4, **keys)) == "unproven"
    assert rating(crashes(level, 4, matters="10%", **keys)) == "holds"


@pytest.mark.parametrize(
    ("a_case", "cause"),
    [
        (crashes(FALL, 0), "no figures before"),
        (crashes(FALL, 12), "no figures after"),
        (crashes(FALL, 7, effect="-120%"), "short of 100%"),
        (crashes(FALL, 7, effect="30%"), "which way"),
        (crashes(FALL, 7, [0] * 12), "all zero"),
        (crashes(FALL, 7, counts=False, method="poisson"), "is for counts"),
    ],
)
def test_bad_input_is_explained(a_case, cause):
    assert cause in refusal(a_case)
