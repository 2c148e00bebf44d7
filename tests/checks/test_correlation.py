import numpy as np
import pytest
from cases import case, example, finding, flag_codes, forks, limits, made, refusal, results, value
from cases import table as typed
from pytest import approx
from scipy import stats

from claimcheck.stats import correlation

RNG = np.random.default_rng(7)
X, NOISE, OTHER = RNG.normal(size=(3, 60))
YEARS = 1960 + np.arange(60)


def link(x, y, columns=(), claim="The two are linked.", **keys):
    columns = {"x": x, "y": y, **dict(columns)}
    data = typed(",".join(columns), zip(*columns.values(), strict=True))
    return case({"kind": "correlation", "x": "x", "y": "y"} | keys, data=data, claim=claim)


def rating(a_case):
    verdict = results(a_case)["verdict"]
    return verdict["rating"], verdict["rule"]


def test_galton():
    """Spiegelhalter, The Art of Statistics, gives a slope of 0.44775 with an error of 0.04894."""
    memo = example("galton").to_dict()
    found = memo["findings"][0]
    assert (value(found, "slope"), value(found, "r")) == approx((0.44775, 0.39132), abs=1e-5)
    low, high = limits(found, "slope")
    assert 1.1 < (high - low) / (2 * 1.965 * 0.04894) < 1.3  # brothers count for less
    assert memo["verdict"]["action"] == "publish"
    assert "regression to the mean" in found["breakdowns"][0]["note"]


def test_evidence_for_the_wrong_direction_is_evidence_against():
    """BayesFactor::correlationBF gives 0.0186 for r = −0.856, n = 64, positive and uniform."""
    assert 10 ** correlation.factor(-0.856, 64, 1, 1) == approx(0.0186, abs=5e-5)
    x, rest = np.linalg.qr(np.column_stack([np.ones(64), RNG.normal(size=(64, 2))]))[0].T[1:]
    found = finding(link(x, -0.856 * x + np.sqrt(1 - 0.856**2) * rest, expect="higher"))
    assert found["outcome"] == "reversed"
    assert 10 ** found["log10_bayes_factor"] == approx(0.0186, abs=5e-5)


def test_r_and_the_ranks_agree_with_scipy():
    y = np.round(X + NOISE)
    found = finding(link(X, y))
    assert value(found, "r") == approx(stats.pearsonr(X, y).statistic)
    assert forks(found)["ranks"]["value"] == approx(stats.spearmanr(X, y).statistic)
    assert forks(found)["pearson"]["p"] == approx(stats.pearsonr(X, y).pvalue)


@pytest.mark.parametrize("seed", range(5))
def test_units_change_only_the_slope(seed):
    one, other = (finding(made("correlation", seed, scale=scale)) for scale in (1, 1000))
    assert (other["p"], value(other, "slope")) == approx((one["p"], 1000 * value(one, "slope")))
    low, high = limits(one, "r")
    assert (low * high > 0) == (one["p"] <= 0.05)


def test_a_shared_trend_is_unproven_though_its_number_is_right():
    memo = example("shared-trend").results
    assert (memo.verdict.rating, memo.verdict.number) == ("unproven", "right")
    assert "unrelated" not in memo.wording.sentence + memo.wording.headline


def test_steady_growth_is_a_shared_trend_too():
    x, y = (np.exp(np.arange(15) / 7 + noise[:15] / 30) for noise in (X, NOISE))
    assert finding(link(x, y, {"year": YEARS[:15]}, time="year"))["outcome"] == "unclear"


def test_a_series_is_noticed_without_time():
    a_case = link(X + YEARS / 5, NOISE + YEARS / 5, {"year": YEARS})
    assert rating(a_case) == ("fragile", "forks_disagree")
    assert rating(link(X + YEARS / 5, 2 * X + NOISE, {"year": YEARS}, time="year"))[0] == "holds"


def test_a_third_factor_is_held_equal():
    x, y = X + 2 * OTHER, NOISE + 2 * OTHER
    found = finding(link(x, y, {"z": OTHER}, adjust_for="z"))
    (_, xy, xz), (_, _, yz), _ = np.corrcoef([x, y, OTHER])
    assert value(found, "r") == approx((xy - xz * yz) / np.sqrt((1 - xz**2) * (1 - yz**2)))
    assert (value(found, "raw_r"), found["outcome"]) == (approx(xy), "unclear")


def test_a_raw_figure_overstates_a_link_that_adjusting_shrinks():
    x, y = X + 3 * OTHER, X + NOISE + 3 * OTHER
    claimed = f"{np.corrcoef(x, y)[0, 1]:.2f}"
    verdict = results(link(x, y, {"z": OTHER}, adjust_for="z", claimed=claimed))["verdict"]
    assert (verdict["number"], verdict["rating"]) == ("right", "overstated")


def test_a_reversal_within_groups():
    level = np.arange(60) // 4
    x, y, groups = level + X, level - X + NOISE / 3, {"g": [f"g{n}" for n in level]}
    assert rating(link(x, y, groups, cluster="g")) == ("fragile", "reverses_within_subgroups")
    found = finding(link(x, y, groups, adjust_for="g", expect="higher"))
    assert found["outcome"] == "reversed" and "simpsons_paradox" in flag_codes(found)


def test_one_far_point_makes_no_link():
    assert finding(link([*X[:20], 15], [*NOISE[:20], 15]))["outcome"] == "unclear"


def test_a_curve_is_never_too_weak_to_matter():
    x = np.linspace(-2, 2, 60)
    a_case = link(x, x**2 + NOISE / 9, expect="same", matters="0.45")
    assert rating(a_case) == ("fragile", "turns_back")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The two are strongly correlated.", "overstated"),
        ("The correlation between x and y is 0.9.", "contradicted"),
        ("The higher the x, the lower the y.", "contradicted"),
        ("The higher the x, the higher the y.", "holds"),
    ],
)
def test_the_claims_own_words(claim, expected):
    x, noise = np.random.default_rng(1).normal(size=(2, 300))
    assert rating(link(x, x / 2.5 + noise, claim=claim))[0] == expected


def test_a_number_for_each_extra_unit_is_the_slope():
    a_case = link(X, X / 2 + NOISE / 99, claim="Each extra x goes with 0.5 more y.", claimed="0.5")
    assert results(a_case)["verdict"]["number"] == "right"


def test_alternatives_that_go_either_way_do_not_hold():
    a_case = link(X, X + NOISE, {"w": -X}, expect="higher", alternatives={"x": ["w"]})
    assert rating(a_case) == ("fragile", "forks_disagree")


def test_an_exact_line():
    found = finding(link(range(12), range(5, 41, 3), lineup=True))
    assert (value(found, "r"), value(found, "slope")) == approx((1, 3))
    assert found["outcome"] == "present" and "perfect" in flag_codes(found)


def test_a_large_scatter_is_thinned():
    x, y = RNG.normal(size=(2, 5000)).round(3)
    assert len(finding(link(x, y))["figures"][0]["traces"][0]["x"]) < 2500


@pytest.mark.parametrize(
    ("a_case", "words"),
    [
        (link([1, 2, 3], [0.1] * 3), '"y" is the same in every row'),
        (link([1, 2], [3, 4]), "at least 3 pairs"),
        (link(X, NOISE, {"z": 2 * X}, adjust_for="z"), "no longer varies"),
        (link(X[:3], NOISE[:3], {"z": OTHER[:3]}, adjust_for="z"), "too few to hold"),
        (link(X, NOISE, {"t": YEARS // 2}, time="t"), "combine"),
        (link(X, NOISE, {"c": ["a"] * 60}, cluster="c"), "only one piece of evidence"),
        (link(X, NOISE, matters="5"), "between 0 and 1"),
        (link(X, NOISE, method="changes"), "cannot be run"),
    ],
)
def test_refusals(a_case, words):
    assert words in refusal(a_case)


@pytest.mark.parametrize(
    ("claim", "x_label", "label", "expected"),
    [
        ("Taller fathers have shorter sons.", "fathers’ heights", "sons’ heights", "contradicted"),
        ("Poorer areas have more crime.", "income", "crime", "contradicted"),
        ("Richer areas have more crime.", "income", "crime", "holds"),
        ("Poorer areas have more crime.", "poverty", "crime", "holds"),
    ],
)
def test_a_graded_word_counts_only_on_its_own_scale(claim, x_label, label, expected):
    assert rating(link(X, X + NOISE, claim=claim, x_label=x_label, label=label))[0] == expected
