import numpy as np
import pytest
from cases import (
    case,
    compare_case,
    example,
    finding,
    flag_codes,
    forks,
    limits,
    refusal,
    results,
    table,
    value,
)  # fmt: skip
from pytest import approx
from scipy import stats

BY_GROUP = {"kind": "compare", "value": "x", "group": "g", "groups": ["A", "B"]}
# Student's (1908) sleep data, as in R's `sleep`.
SLEEP = list(
    zip(
        [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
        [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0],
        strict=True,
    )
)


def normal(mean, size, seed=0, sd=1):
    return np.random.default_rng(seed).normal(mean, sd, size).round(3)


def test_two_classes():
    found = example("two-classes").to_dict()["findings"][0]
    classroom, welch = forks(found)["classroom"], forks(found)["welch"]
    assert classroom["p"] == approx(307 / 2002)  # R coin::oneway_test, exact
    assert "307 of 2,002 splits" in classroom["label"]
    assert not classroom["votes"]
    assert welch["p"] == approx(2 * 0.149505, abs=1e-6)  # R t.test
    assert 10 ** found["bayes_factors"][-1]["log10"] == approx(0.637725, abs=1e-6)  # R ttestBF
    assert (found["outcome"], value(found)) == ("unclear", approx(1.107778 - 0.976, abs=1e-6))


def test_p_is_never_zero():
    found = finding(compare_case(range(1, 21), range(101, 121), {"draws": 999}))
    assert found["p"] == 0.001
    assert "in none of 999 shuffles" in found["chance"]["text"]


@pytest.mark.parametrize("tried", [60, 10**6])
def test_the_smallest_reachable_p_never_decides_the_rating(tried):
    found = results(compare_case(range(1, 21), range(101, 121), {"draws": 999}, tried=tried))
    assert found["findings"][0]["p"] < 0.01
    assert found["verdict"]["rating"] == "holds"


def test_the_direction_is_never_taken_from_the_data():
    # R's sleep data unpaired: t(18) = -1.8608, so one-sided p is 0.960 for "higher".
    second, first = zip(*SLEEP, strict=True)
    found = results(compare_case(first, second, expect="higher"))
    assert forks(found["findings"][0])["classroom"]["p"] == approx(0.96, abs=0.01)
    assert found["findings"][0]["log10_bayes_factor"] < 0
    assert found["verdict"]["rating"] == "unproven"


def test_a_blank_is_left_out_and_the_memo_says_so():
    found = finding(compare_case([1, 2, 3, ""], [1, 2, 3, 4]))
    assert (found["rows"]["read"], found["rows"]["used"]) == (8, 7)
    assert found["rows"]["left_out"][0]["lost"]
    assert found["p"] > 0.5


def test_untidy_labels_are_one_group_and_the_memo_says_so():
    rows = [("Men", 5), ("Men ", 6), ("men", 7), ("Men", 8), *(("Women", x) for x in (1, 2, 3, 4))]
    found = finding(case(BY_GROUP | {"groups": ["Men", "Women"]}, data=table("g,x", rows)))
    assert (found["rows"]["used"], found["p"]) == (8, approx(2 / 70))
    assert any("men" in flag["text"] for flag in found["flags"])


def test_the_sentence_has_the_sign_and_size_of_the_gap():
    found = results(compare_case(range(1, 11), range(7, 21)))
    assert value(found["findings"][0]) == -8
    assert "5.5 for group A, 8.0 less than the 13.5 for group B" in found["wording"]["sentence"]
    assert found["wording"]["caveat"].count("lower than for group B") == 1


def test_a_columns_currency_sign_is_its_unit():
    sentence = results(compare_case(["£10", "£12"], ["£30", "£36"]))["wording"]["sentence"]
    assert "£11 for group A, against £33" in sentence


def test_pairs_flip_signs():
    check = {"kind": "compare", "pairs": ["after", "before"]}
    found = finding(case(check, data=table("after,before", SLEEP)))
    # Nine differences are positive and one is zero, so 4 of the 1,024 sign patterns match them.
    assert (value(found), found["p"]) == approx((1.58, 4 / 1024))
    assert forks(found)["welch"]["p"] == approx(0.002833, abs=1e-6)  # R t.test(paired=TRUE)


def test_a_benchmark():
    values = normal(10.5, 200)
    check = {"kind": "compare", "value": "x", "benchmark": 10.3, "scale": 1000}
    found = finding(case(check, data=table("x", zip(values))))
    expected = stats.ttest_1samp((values - 10.3) * 1000, 0).confidence_interval()
    assert limits(found) == approx(expected, abs=5)


def test_skewed_values_against_a_benchmark_are_not_sign_flipped():
    values = np.random.default_rng(1).lognormal(size=40).round(2)
    check = {"kind": "compare", "value": "x", "benchmark": 2}
    assert finding(case(check, data=table("x", zip(values))))["method"] == "bootstrap_t"


def test_an_average_that_is_not_typical_gets_a_caveat_but_ranks_do_not_vote():
    first = np.concatenate([normal(-0.4, 160), normal(15, 40)])
    found = results(compare_case(first, normal(0, 200, 1), expect="higher"))
    assert found["verdict"]["rating"] == "holds"
    assert "not been shown for the typical case" in found["wording"]["caveat"]
    typical = {"claim": "The typical value is higher in A than in B."}
    found = results(compare_case(first, normal(0, 200, 1), typical, expect="higher"))
    assert found["verdict"]["rule"] == "average_only"


def test_medians_spreads_and_distributions():
    wide, tight = normal(10, 150, sd=4), normal(10, 150, 1)
    by = {
        s: finding(compare_case(wide, tight, statistic=s))
        for s in ("median", "spread", "distribution")
    }
    assert value(by["median"]) == approx(np.median(wide) - np.median(tight))
    distances = [np.abs(x - np.median(x)).mean() for x in (wide, tight)]
    assert value(by["spread"], "ratio") == approx(distances[0] / distances[1])
    assert value(by["distribution"], "distance") == approx(stats.ks_2samp(wide, tight).statistic)
    assert [found["outcome"] for found in by.values()] == ["unclear", "present", "present"]


def test_a_reversal_within_subgroups():
    cells = [
        ("A", "low", 11, 40),
        ("B", "low", 10, 10),
        ("A", "high", 21, 10),
        ("B", "high", 20, 40),
    ]
    rows = [(g, s, x) for i, (g, s, mean, n) in enumerate(cells) for x in normal(mean, n, i, 0.3)]
    found = results(case(BY_GROUP | {"within": "grade"}, data=table("g,grade,x", rows)))
    assert found["verdict"]["rule"] == "reverses_within_subgroups"
    assert value(found["findings"][0]) == approx(-5, abs=0.3)
    assert forks(found["findings"][0])["adjusted"]["value"] == approx(1, abs=0.3)


def test_clusters_count_once():
    centres = {"A": (3, 5, 0), "B": (4, 0, 1)}
    rows = [(g, f"{g}{c}", c + d / 8) for g in centres for c in centres[g] for d in range(-20, 21)]
    found = finding(case(BY_GROUP | {"cluster": "school"}, data=table("g,school,x", rows)))
    assert found["p"] == approx(16 / 20)  # the twenty splits of six schools, by hand
    assert forks(found)["rows"]["p"] < 0.01
    assert not forks(found)["rows"]["votes"]


def test_uneven_clusters_leave_the_average_as_the_reader_knows_it():
    schools = [
        ("A", 70, 200),
        ("A", 40, 10),
        ("A", 35, 10),
        ("B", 55, 30),
        ("B", 50, 30),
        ("B", 60, 30),
    ]
    rows = [(g, i, x) for i, (g, mean, n) in enumerate(schools) for x in normal(mean, n, i)]
    by_school = BY_GROUP | {"cluster": "school"}
    found = finding(case(by_school, data=table("g,school,x", rows)))
    means = [np.mean([x for g, _, x in rows if g == name]) for name in "AB"]
    assert (value(found), found["outcome"]) == (approx(means[0] - means[1]), "unclear")
    combined = results(case(by_school | {"combine": "mean"}, data=table("g,school,x", rows)))
    assert "Each school counts once" in combined["wording"]["sentence"]


def test_the_best_outcome_cannot_stand_for_a_family_that_goes_the_other_way():
    first = np.arange(40) < 20
    columns = normal(0, 40) + 2 * first, normal(0, 40, 1) - 3 * first
    data = table("g,speed,comfort", zip(np.where(first, "A", "B"), *columns, strict=True))
    found = results(case(BY_GROUP | {"value": ["speed", "comfort"], "expect": "higher"}, data=data))
    assert found["verdict"]["rule"] == "other_outcomes_reversed"
    assert "the other way for comfort" in found["wording"]["sentence"]


def test_a_sum_of_money_is_read_in_full_whatever_the_columns_scale():
    check = {"kind": "compare", "value": "x", "scale": 1000}
    for benchmark in ("$50,000", "50"):
        found = finding(case(check | {"benchmark": benchmark}, data=table("x", zip([54, 55, 56]))))
        assert value(found) == approx(5000)


def test_forks_that_cannot_agree_have_no_vote():
    same = compare_case(
        normal(9, 300), normal(9, 300, 1), statistic="median", expect="same", matters=1
    )
    for a_case in (same, compare_case([5] * 12, [1] * 12)):
        assert results(a_case)["verdict"]["rating"] == "holds"


def test_tied_medians_do_not_get_an_interval_of_no_width():
    scores = [1, 2, *[3] * 200, 4, 5]
    assert limits(finding(compare_case(scores, scores, statistic="median"))) == (-0.5, 0.5)


def test_many_outcomes_are_one_family():
    columns = [normal(0, 40, seed) + 3 * (seed == 2) * (np.arange(40) < 20) for seed in range(6)]
    names = ["weight", "sleep", "mood", "pulse", "sodium", "protein"]
    data = table(f"g,{','.join(names)}", zip(["A"] * 20 + ["B"] * 20, *columns, strict=True))
    found = finding(case(BY_GROUP | {"value": names}, data=data))
    assert (found["flagged"], found["chance"]["tried"]) == (["mood"], 6)
    assert found["p"] == approx(6 * found["chance"]["p"])


def test_highest_of_several_groups_must_beat_the_closest():
    means = {"A": 5, "B": 0, "C": 4.9}
    rows = [(g, x) for seed, g in enumerate(means) for x in normal(means[g], 20, seed)]
    check = BY_GROUP | {"groups": list(means)}
    any_gap = finding(case(check, data=table("g,x", rows)))
    highest = finding(case(check | {"expect": "higher"}, data=table("g,x", rows)))
    assert (any_gap["outcome"], any_gap["chance"]["tried"]) == ("present", 3)
    assert [side["name"] for side in highest["sides"]] == ["A", "C"]
    assert highest["outcome"] == "unclear"


def test_small_and_skewed_groups_are_warned_of():
    skewed = [1, 1.1, 1.2, 1.3, 1.5, 2, 3, 40]
    assert {"small_group", "skewed"} <= flag_codes(finding(compare_case(skewed, normal(2, 30))))


def test_a_lineup_hides_the_real_chart():
    lineup = finding(compare_case([1, 2, 3], [7, 8, 9], lineup=True))["figures"][-1]
    real = lineup["panels"][lineup["answer"] - 1]
    assert (len(lineup["panels"]), [row["points"] for row in real]) == (9, [[1, 2, 3], [7, 8, 9]])


@pytest.mark.parametrize(
    ("a_case", "message"),
    [
        (compare_case([1, 2], []), '"B"'),
        (compare_case([1, 2], [3, 4], names=("Men", "F"), groups=["Women", "F"]), "Choose from"),
        (compare_case([1, 2], [3]), '"B" has only one value'),
        (compare_case([1, 2], [3, 4], value="y"), 'no column "y"'),
        (compare_case([1, 2], [3, 4], benchmark=3), "not clear what to compare"),
        (compare_case([1, 2], [3, 4], groups=None, expect="higher"), "which group comes first"),
        (compare_case([1, 2], [3, 4], claimed="14%"), "does not say which way"),
        (compare_case([1, 2], [3, 4], claimed="-14%", expect="higher"), "points the other way"),
        (compare_case([-1, 2], [3, 4], method="logs"), "cannot be run on this data"),
    ],
)
def test_bad_input(a_case, message):
    assert message in refusal(a_case)


def test_a_small_skewed_group_that_missed_its_tail_is_not_called_clear():
    # Both groups are drawn with a mean of zero, so any clear result is a false alarm.
    rng, alarms = np.random.default_rng(5), {"ours": 0, "welch": 0}
    for _ in range(200):
        first, second = 3 * (rng.lognormal(size=15) - np.e**0.5), rng.lognormal(size=60) - np.e**0.5
        if stats.ttest_ind(first, second, equal_var=False).pvalue <= 0.05:
            found = finding(compare_case(first.round(3), second.round(3), {"draws": 999}))
            alarms["welch"] += 1
            alarms["ours"] += found["outcome"] == "present"
    assert alarms["ours"] < alarms["welch"] * 2 / 3


def test_a_claim_in_full_units_is_right_when_the_scale_is_below_one():
    # The columns are in thousandths, and their means are 5,000 of those apart.
    first, second = [9000, 10000, 11000], [4000, 5000, 6000]
    found = results(compare_case(first, second, scale=0.001, claimed="+5"))
    assert found["verdict"]["number"] == "right"
