"""Totals, averages and shares. Every table is invented unless a test names its source."""

import numpy as np
import pytest
from cases import case, example, finding, flag_codes, forks, limits, refusal, results, table, value
from pytest import approx
from scipy import stats

COSTS = table("item,cost", [("a", 5.1e9), ("b", 4e9), ("c", 2.93e9)])
PAY = table("pay", [(x,) for x in (20, 22, 25, 27, 31, 400)])
ANSWERS = table(
    "id,arm,ill",
    [(i, "ab"[i >= 20], "yes" if i >= 20 and i % 8 == 0 else "no") for i in range(420)],
)


def figure(data, claim="A figure was given.", design="records", **keys):
    return case({"kind": "figure"} | keys, data=data, claim=claim, design=design, draws=2000)


def verdict(*given, **keys):
    found = results(figure(*given, **keys))["verdict"]
    return found["rating"], found["action"]


@pytest.mark.parametrize("statistic", ["sum", "mean", "median", "min", "max"])
def test_weights_count_as_repeated_rows(statistic):
    rng = np.random.default_rng(2)
    values, weights = rng.normal(50, 20, 12).round(1), rng.integers(0, 5, 12)
    data = table("x,w", zip(values, weights, strict=True))
    found = finding(figure(data, statistic=statistic, value="x", weight="w", scale=10))
    assert value(found, "value") == approx(10 * getattr(np, statistic)(np.repeat(values, weights)))
    assert found["p"] is None


@pytest.mark.parametrize(
    ("claim", "keys", "expected"),
    [
        ("It cost $12 billion.", {"claimed": "$12 billion"}, ("holds", "publish")),
        ("It cost $12 billion.", {}, ("holds", "publish")),
        ("It cost over $10 billion.", {"claimed": "over $10 billion"}, ("holds", "publish")),
        ("It cost $13 billion.", {"claimed": "$13 billion"}, ("overstated", "reword")),
        ("It cost $21 billion.", {"claimed": "$21 billion"}, ("contradicted", "do_not_publish")),
        ("It cost a fortune.", {}, ("holds", "report_further")),
    ],
)
def test_a_total_is_judged_by_its_number(claim, keys, expected):
    assert verdict(COSTS, claim, statistic="sum", value="cost", **keys) == expected


def test_the_example_is_published_as_written():
    assert example("seattle-rain").results.verdict.action == "publish"


def test_a_mean_far_from_the_median_is_not_typical():
    keys = {"statistic": "mean", "value": "pay", "claimed": "87.5"}
    found = results(figure(PAY, "Average pay is 87.5.", **keys))
    assert found["verdict"]["rating"] == "holds" and "26" in found["wording"]["caveat"]
    assert forks(found["findings"][0])["median"]["value"] == 26
    assert verdict(PAY, "Typical pay is 87.5.", **keys)[0] == "overstated"
    slip = results(figure(PAY, **keys | {"statistic": "median"}))["numbers"][0]
    assert slip["status"] == "wrong" and "the mean for the median" in slip["text"]


def test_a_share_of_one_column_in_another_has_the_exact_range():
    # Arbuthnot's baptisms, 1629-1710. R: binom.test(484382, 938223)
    data = table("boys,all", [(484382, 938223)])
    found = finding(figure(data, design="sample", statistic="share", value="boys", per="all"))
    assert limits(found, "value") == approx((0.515264, 0.517288), abs=1e-6)


def test_none_in_twenty_is_not_none_at_all():
    keys = {"statistic": "share", "among": {"ill": "yes"}, "where": {"arm": "a"}, "claimed": "0%"}
    found = results(figure(ANSWERS, design="sample", **keys))
    assert limits(found["findings"][0], "value") == approx((0, 1 - 0.025 ** (1 / 20)))
    assert found["verdict"]["rule"] == "imprecise"


@pytest.mark.parametrize("design", ["records", "sample"])
def test_one_in_eight_holds(design):
    keys = {"statistic": "share", "among": {"ill": "yes"}, "where": {"arm": "b"}}
    assert verdict(ANSWERS, "One in eight fell ill.", design, **keys) == ("holds", "publish")
    assert verdict(ANSWERS, "Most fell ill.", design, **keys)[0] == "contradicted"


def test_a_row_with_no_answer_is_in_neither_part_nor_whole():
    data = table("id,late", [(1, "yes"), (2, "no"), (3, ""), (4, "no"), (5, "no")])
    found = finding(figure(data, statistic="share", among={"late": "yes"}))
    assert (value(found, "value"), found["rows"]["used"]) == (0.25, 4)
    assert "blank" in flag_codes(found)


def test_a_majority_in_a_sample_has_to_clear_half():
    keys = {"statistic": "share", "among": {"said": "yes"}, "weight": "n"}
    for (yes, no), rating in {(52, 48): "unproven", (5200, 4800): "holds"}.items():
        data = table("said,n", [("yes", yes), ("no", no)])
        assert verdict(data, "A majority agree.", "sample", **keys)[0] == rating


def test_a_samples_ranges_agree_with_scipy():
    values = np.sort(np.random.default_rng(5).normal(100, 9, 9).round(2))
    data = table("x", [(x,) for x in values])
    mean, median = (
        limits(finding(figure(data, design="sample", statistic=name, value="x")), "value")
        for name in ("mean", "median")
    )
    assert mean == approx(tuple(stats.ttest_1samp(values, 0).confidence_interval()))
    assert median == approx(tuple(stats.quantile_test(values).confidence_interval()))


def test_one_population_on_every_row_is_not_added_up():
    data = table("item,cost,people", [("a", 310, 50), ("b", 190, 50)])
    keys = {"statistic": "sum", "value": "cost", "per": "people"}
    assert value(finding(figure(data, **keys)), "value") == 10
    assert value(finding(figure(data, claimed="500", **keys)), "value") == 500


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"statistic": "mean"}, "no column to take the mean of"),
        ({"statistic": "share"}, "which rows count"),
        ({"statistic": "share", "value": "a"}, "column of 1 and 0"),
        ({"statistic": "share", "value": "a", "per": "b"}, "more than 100%"),
        ({"statistic": "mean", "value": "a", "per": "zero"}, "above zero"),
        ({"statistic": "sum", "value": "a", "weight": "minus"}, "a weight cannot be negative"),
        ({"statistic": "sum", "value": "a", "among": {"b": "1"}}, 'use "where"'),
        ({"statistic": "sum", "value": "a", "tried": 3}, '"tried" does not apply'),
        ({"statistic": "sum", "value": "a", "expect": "higher"}, "more than 500"),
    ],
)
def test_bad_input_is_refused(keys, message):
    data = table("a,b,zero,minus", [(5, 1, 0, 1), (7, 2, 0, -1)])
    assert message in refusal(figure(data, **keys))


def test_a_total_with_suppressed_counts_is_only_a_floor():
    data = table("town,deaths", [*((f"T{n}", 20) for n in range(30)), ("U", "Suppressed")])
    exact = results(figure(data, statistic="sum", value="deaths", claimed="600"))
    assert exact["verdict"]["rule"] == "only_a_floor"
    assert "at least 600" in exact["wording"]["sentence"]
    assert verdict(data, statistic="sum", value="deaths", claimed="at least 600")[0] == "holds"


def test_it_says_which_rows_it_is_of_and_how_far_the_line_is():
    data = table("port,year,cars", [("Alcan", 2019, 200), ("Alcan", 2020, 9), ("Eureka", 2019, 7)])
    keys = {"statistic": "sum", "value": "cars", "where": {"port": "Alcan", "year": 2019}}
    found = results(figure(data, claimed="more than 150", **keys))
    assert found["wording"]["sentence"].startswith("For Alcan, the figure for cars was 200 in 2019")
    assert found["wording"]["caveat"]
    assert "25% lower" in found["findings"][0]["flip"]["text"]
    assert verdict(data, "Alcan saw 200 cars in 2020.", **keys)[0] == "fragile"


@pytest.mark.parametrize(
    ("claim", "unit", "rating"),
    [
        ("The average is 69 inches.", "inches", "holds"),
        ("The average is 69 centimetres.", "inches", "overstated"),
        ("The average is $69.", "$", "holds"),
        ("The average is £69.", "$", "overstated"),
    ],
)
def test_the_right_digits_in_another_unit_are_not_published(claim, unit, rating):
    check = {"kind": "figure", "statistic": "mean", "value": "x", "claimed": 69, "unit": unit}
    a_case = case(check, data=table("x", [(68,), (69,), (70,)]), claim=claim)
    assert results(a_case)["verdict"]["rating"] == rating
