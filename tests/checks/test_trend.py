"""`trend`, and the preparation that every kind over time shares."""

import numpy as np
import pytest
from cases import ROOT, case, example, finding, flag_codes, forks, refusal, results, table, value
from pytest import approx

WOBBLE = np.tile([3, -2, 0, 4, -4, -1, 2, -3, 1, 0], 6)


def series(values, periods=None, claim="Complaints are rising.", people=None, **keys):
    periods = range(2000, 2000 + len(values)) if periods is None else periods
    rows = zip(periods, values, [1] * len(values) if people is None else people, strict=True)
    check = {"kind": "trend", "time": "when", "value": "complaints"} | keys
    return case(check, claim=claim, data=table("when,complaints,people", rows))


def warming(claim, **keys):
    data = {"csv": (ROOT / "casefiles/global-warming/temperature.csv").read_text("utf-8")}
    check = {"kind": "trend", "time": "year", "value": "anomaly"} | keys
    return results(case(check, claim=claim, data=data))


def rules(found):
    return [reason["rule"] for reason in found["verdict"]["reasons"]]


# R's lm on NASA's unrounded figures.
@pytest.mark.parametrize(
    ("first", "last", "decade", "p", "rating"),
    [
        (1880, 2023, 0.0796615, 1.0067e-46, "holds"),
        (1998, 2012, 0.1326393, 0.016594, "unproven"),
        (2002, 2011, 0.0484121, 0.479847, "unproven"),
    ],
)
def test_slopes_of_global_temperature(first, last, decade, p, rating):
    found = warming("Temperatures are rising.", **{"from": first, "to": last})
    trend = found["findings"][0]
    assert value(trend, "slope") == approx(decade / 10, abs=3e-5)
    assert np.log(forks(trend)["least_squares"]["p"]) == approx(np.log(p), abs=0.05)
    assert (found["verdict"]["rating"], trend["rows"]["used"]) == (rating, last - first + 1)


@pytest.mark.parametrize(
    ("pace", "number"),
    [
        ("0.19°C per decade", "right"),
        ("0.5°C per decade", "wrong"),
        ("0.2 degrees a year", "wrong"),
    ],
)
def test_a_pace_is_checked_in_the_claims_own_unit_of_time(pace, number):
    found = warming(f"The world has warmed by {pace} since 1970.", **{"from": 1970})
    assert found["verdict"]["number"] == number


def test_warming_did_not_stop_in_1998():
    found = example("global-warming").to_dict()
    pause = found["findings"][0]
    assert (pause["outcome"], found["verdict"]["rating"]) == ("unclear", "unproven")
    assert [weakness["code"] for weakness in pause["weaknesses"]] == ["unusual_baseline"]
    # R's lm: 33 of the 135 ten-year windows have a slope of zero or less.
    assert pause["breakdowns"][0]["rows"][-1][1:] == ["135", "33 with no rise"]


@pytest.mark.parametrize(
    ("claim", "since", "rating"),
    [
        ("Complaints stopped rising in 2020.", 0, "holds"),
        ("Complaints stopped rising in 2020.", 5, "contradicted"),
        ("The rise in complaints slowed after 2020.", 5, "holds"),
        ("The rise in complaints has not stopped.", 10, "holds"),
        ("The rise in complaints has accelerated.", 5, "contradicted"),
    ],
)
def test_a_pause_is_judged_on_what_the_claim_says(claim, since, rating):
    t = np.arange(35)
    y = 100 + 10 * np.minimum(t, 20) + since * np.maximum(t - 20, 0) + WOBBLE[:35]
    found = results(series(y, claim=claim, paused_since=2020))
    assert found["verdict"]["rating"] == rating
    assert value(found["findings"][0], "slowdown") == approx(10 - since, abs=0.2)


@pytest.mark.parametrize(
    ("claim", "rating", "used"),
    [
        ("Complaints have been rising since 2005.", "holds", 15),
        ("Complaints have been rising since 1990.", "overstated", 20),
        ("Complaints have risen every year.", "contradicted", 20),
        ("Complaints have risen for 12 years in a row.", "contradicted", 20),
        ("Complaints rose from 103 to 395.", "contradicted", 20),
        ("Complaints are not rising.", "contradicted", 20),
        ("Complaints will keep rising.", "overstated", 20),
        ("Complaints are growing exponentially.", "overstated", 20),
    ],
)
def test_a_sentence_may_say_more_than_a_slope_shows(claim, rating, used):
    found = results(series(100 + 5 * np.arange(20) + WOBBLE[:20], claim=claim))
    assert (found["verdict"]["rating"], found["findings"][0]["rows"]["used"]) == (rating, used)


def test_a_short_flat_spell_does_not_show_a_stop():
    y = [*(100 + np.arange(26) + 2 * WOBBLE[:26]), 124, 126, 125]
    assert results(series(y, paused_since=2025))["verdict"]["rating"] == "unproven"


def test_a_random_walk_is_fragile():
    walk = np.random.default_rng(15).normal(size=150).cumsum().round(2)
    found = results(series(walk, range(1850, 2000), claim="There is a trend."))
    assert found["findings"][0]["outcome"] == "present" and "may_be_wandering" in rules(found)


def test_a_rise_that_population_explains_is_fragile_unless_the_claim_is_per_head():
    people = 10_000 * 1.05 ** np.arange(30)
    y = (people * 0.99 ** np.arange(30) / 10 + WOBBLE[:30]).round()
    raw = results(series(y, people=people, per="people"))
    rate = results(series(y, people=people, per="people", claim="Complaints per head are rising."))
    assert (rules(raw)[0], rate["verdict"]["rating"]) == ("forks_disagree", "contradicted")


def test_seasons_are_not_a_trend_and_a_year_runs_to_december():
    months = np.arange(54)
    y = 100 + 3 * (months % 12) + WOBBLE[:54] / 10
    found = finding(series(y, np.datetime64("2019-01-01", "M") + months, to=2022))
    assert found["rows"]["used"] == 48 and value(found, "slope") == approx(0, abs=0.1)


@pytest.mark.parametrize(
    ("periods", "slope"),
    [
        ([f"{y}/{(y + 1) % 100:02}" for y in range(2012, 2020)], 2),
        ([f"{2020 + q // 4} Q{q % 4 + 1}" for q in range(5)], 8),
        (np.datetime64("2024-01-01") + 7 * np.arange(8), 2 * 365.25 / 7),
        (range(1, 9), 2),
    ],
)
def test_the_slope_is_per_year_or_per_unit(periods, slope):
    assert value(finding(series(5 + 2 * np.arange(len(periods)), periods)), "slope") == approx(
        slope
    )


def test_gaps_keep_their_length_and_repeats_can_be_combined():
    years = [2000, 2001, 2002, 2010, 2011, 2011]
    found = finding(series([0, 1, 2, 10, 5, 6], years, combine="sum"))
    assert value(found, "slope") == approx(1) and {"gaps", "combined"} <= flag_codes(found)


def test_units_and_sign_change_nothing_else():
    y = np.arange(20) + WOBBLE[:20]
    one, other = finding(series(y)), finding(series(-y, scale=1000))
    assert (other["p"], value(other, "slope")) == approx((one["p"], -1000 * value(one, "slope")))


@pytest.mark.parametrize(
    ("a_case", "cause"),
    [
        (series([1, 2]), "at least 3 periods"),
        (series([1, 2, 3, 4], [2000, 2001, 2001, 2002]), "2001 has 2 rows"),
        (series([1, -2, 3], counts=True), "-2"),
        (series([1, 2, 3], people=[1, 0, 1], per="people"), "above zero"),
        (series([1, 2, 3], to=1990), "run from 2000 to 2002"),
        (series([1, 2, 3, 4], **{"from": 2003, "to": 2000}), "later than"),
        (series([1, 2, 3, 4, 5], paused_since=2004), "two periods before it and two after"),
    ],
)
def test_bad_input_is_explained(a_case, cause):
    assert cause in refusal(a_case)
