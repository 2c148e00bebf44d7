"""Changes between two periods. Every series is invented unless a test names its source."""

import numpy as np
import pytest
from cases import case, example, finding, flag_codes, forks, limits, refusal, results, table, value
from pytest import approx
from scipy import stats

STEADY = [96, 98, 97, 100, 104, 109, 113, 120]
NOISY = [108, 93, 117, 100, 121, 96, 104, 120]


def change(values, claim="Two years were compared.", start=2019, first=2016, **keys):
    data = table("year,x", enumerate(values, first))
    check = {"kind": "change", "time": "year", "value": "x", "from": start}
    return case(check | {"to": first + len(values) - 1} | keys, data=data, claim=claim)


def monthly(values, start, end, **keys):
    rows = [(f"{2020 + at // 12}-{at % 12 + 1:02}-01", x) for at, x in enumerate(values)]
    check = {"kind": "change", "time": "month", "value": "x", "from": start, "to": end}
    return case(check | keys, data=table("month,x", rows), claim="It has gone up.")


def rule(a_case):
    return results(a_case)["verdict"]["rule"]


def as_a_number(text):
    return {"text": text, "asserts": "number"}


@pytest.mark.parametrize(
    ("values", "claim", "keys", "expected"),
    [
        (STEADY, "Visits rose 20% since 2019.", {"claimed": "+20%"}, "holds"),
        (STEADY, "Visits rose 20% since 2019.", {}, "holds"),
        (STEADY, "Visits rose to 120.", {"claimed": "120", "expect": "higher"}, "holds"),
        (STEADY, "Visits rose 120%.", {"claimed": "+120%"}, "number_wrong"),
        (STEADY, "Visits have fallen since 2019.", {}, "opposite_outcome"),
        (STEADY, "Visits are up by a third since 2019.", {}, "number_wrong"),
        (STEADY, "Visits rose from 100 to 150.", {}, "number_wrong"),
        (STEADY, "Visits rose 4.7% a year.", {}, "holds"),
        (STEADY, "Visits rose 20% a year.", {"claimed": "+20%"}, "number_wrong"),
        (STEADY, "Visits rose 20% since 2016.", {}, "another_start"),
        (STEADY, "Visits have risen every year.", {}, "holds"),
        (STEADY, "Visits have risen every year.", {"from": 2016}, "opposite_outcome"),
        (STEADY, "Visits have barely changed.", {}, "opposite_outcome"),
        (NOISY, "Visits rose 20% since 2019.", {"claimed": "+20%"}, "not_shown"),
        (NOISY, as_a_number("Visits rose 20% since 2019."), {"claimed": "+20%"}, "holds"),
    ],
)
def test_verdicts(values, claim, keys, expected):
    assert rule(change(values, claim, **keys)) == expected


def test_two_counts_are_given_a_fifth_of_ordinary_variation():
    z = np.log(29.5 / 14.5) / np.sqrt(1 / 29.5 + 1 / 14.5 + 2 * 0.2**2)
    for keys in ({"counts": True}, {}):
        assert finding(change([14, 29], first=2019, **keys))["p"] == approx(2 * stats.norm.sf(z))


def test_two_sums_of_money_are_compared_as_they_stand():
    found = results(change([5e6, 6e6], "It rose 20%.", first=2019, claimed="+20%"))
    assert (found["verdict"]["action"], found["findings"][0]["p"]) == ("publish", None)


def test_the_poisson_fork_agrees_with_r():
    # Homicides in England and Wales, from the ONS. R: poisson.test(c(557, 497))
    found = finding(change([497, 557], first=2019, counts=True, method="poisson"))
    assert forks(found)["poisson"]["p"] == approx(0.0691173, abs=1e-7)
    assert value(found, "ratio") == approx(1.12072, abs=1e-5)


def test_a_margin_at_90_percent_gives_the_standard_error():
    found = example("jobs-report").to_dict()["findings"][0]
    error = 105_000 / stats.norm.ppf(0.95)
    assert limits(found) == approx(stats.norm.interval(0.95, 78_000, error))
    assert found["outcome"] == "unclear"
    assert [chart["type"] for chart in found["figures"][:2]] == ["plot", "panels"]


def test_a_rise_that_inflation_and_population_erase_is_fragile():
    found = example("council-spending").to_dict()
    real = (15_740 / 222.9 / 130.7) / (12_100 / 202.6 / 100) - 1
    assert forks(found["findings"][0])["both"]["value"] == approx(real)
    assert found["verdict"]["rule"] == "erased" and "9.5%" in found["wording"]["sentence"]


def test_the_claims_words_choose_the_adjusted_figure():
    data = table("year,x,cpi", [(2019, 1000, 100), (2020, 1300, 125)])
    for claim, percent in {"It rose.": 0.3, "It rose in real terms.": 0.04}.items():
        a_case = change([0, 0], claim, first=2019, price_index="cpi") | {"data": data}
        assert value(finding(a_case), "percent") == approx(percent)
    assert rule(a_case | {"checks": [a_case["checks"][0] | {"claimed": "+30%"}]}) == "number_wrong"


def test_an_unusual_baseline_is_fragile_even_as_a_number():
    dip = [101, 99, 102, 60, 100, 103, 101, 104]
    assert rule(change(dip, as_a_number("It has risen 73%."), claimed="+73%")) == "unusual_baseline"


def test_percent_and_points_are_kept_apart():
    rates = [3.9, 4.0, 3.9, 4.0, 4.3, 4.5, 4.8, 5.0]
    for values in (rates, [round(rate / 100, 3) for rate in rates]):
        assert rule(change(values, claimed="+1 point")) == "holds"
    assert (
        "points were written as percent"
        in results(change(rates, claimed="+1%"))["numbers"][0]["text"]
    )


@pytest.mark.parametrize("earlier", [0, -5])
def test_there_is_no_percentage_from_zero_or_below(earlier):
    found = results(change([1, 0, 1, earlier, 3, 6, 9, 12], claimed="3x"))
    assert list(found["findings"][0]["quantities"]) == ["difference"]
    assert "no_percent" in flag_codes(found["findings"][0])
    assert found["verdict"]["action"] != "publish"


def test_a_seasonal_rise_does_not_survive_the_same_season():
    noise = np.random.default_rng(1).normal(0, 2, 48)
    values = (100 - 30 * np.cos(np.arange(48) * np.pi / 6) + noise).round(1)
    found = results(monthly(values, "2023-01", "2023-07", expect="higher"))
    assert found["verdict"]["rating"] == "fragile" and "time of year" in found["wording"]["caveat"]


def test_months_make_whole_years_only():
    values = list(range(100, 130))
    assert value(finding(monthly(values, 2020, 2021, combine="sum"))) == 144
    assert 'only part of "2022"' in refusal(monthly(values, 2020, 2022, combine="sum"))
    assert "covers 12 figures" in refusal(monthly(values, 2020, 2021))


@pytest.mark.parametrize("seed", range(4))
def test_units_change_nothing_and_the_range_agrees_with_p(seed):
    rng = np.random.default_rng(seed)
    values = (50 + seed * np.arange(12) + rng.normal(0, 3, 12)).round(2)
    one, other = finding(change(values)), finding(change(values, scale=1000))
    assert (other["p"], *limits(other, "percent")) == approx((one["p"], *limits(one, "percent")))
    assert (np.prod(limits(one)) > 0) == (one["p"] < 0.05)


@pytest.mark.parametrize(
    ("values", "keys", "message"),
    [
        (STEADY, {"to": 2030}, "run from 2016 to 2023"),
        (STEADY, {"to": 2017}, "is not before"),
        (STEADY, {"claimed": "20%"}, "which way"),
        (STEADY, {"margin": "0"}, "not a margin"),
        (STEADY, {"method": "poisson"}, "for counts"),
        ([1, 2, 3, -4, 5], {"counts": True}, "not a count"),
    ],
)
def test_bad_input_is_refused(values, keys, message):
    assert message in refusal(change(values, **keys))


def test_what_has_halved_is_not_said_to_have_doubled():
    check = {"kind": "change", "time": "year", "value": "rate", "from": 1990, "to": 2015}
    a_case = case(check, data=table("year,rate", [(1990, 64.5), (2015, 32.2)]))
    assert results(a_case | {"claim": "The rate has doubled."})["verdict"]["number"] == "wrong"
    assert results(a_case | {"claim": "The rate has halved."})["verdict"]["number"] == "right"
