import numpy as np
import pytest
from cases import case, finding, forks, refusal, results, table, value
from pytest import approx
from scipy import stats

DIE = list(zip(range(1, 7), [84, 87, 80, 103, 98, 148], strict=True))


def frequencies(rows, claim="The counts were checked.", header="face,throws", **keys):
    check = {"kind": "frequencies", "category": "face", "count": "throws"} | keys
    return case(check, data=table(header, rows), claim=claim, draws=4000)


def test_a_die_matches_scipy_and_only_its_six_stands_out():
    found, theirs = finding(frequencies(DIE)), stats.chisquare([n for _, n in DIE])
    assert (found["p"], value(found, "effect")) == approx(
        (theirs.pvalue, (theirs.statistic / 600) ** 0.5)
    )
    assert found["flagged"] == ["6"]


def test_daily_homicides_fit_a_poisson_law():
    # Spiegelhalter, The Art of Statistics, figure 8.5. R's chisq.test gives 0.9652 on 6 degrees of
    # freedom and 0.9231 on 5, with the book's mean, which divides by one more day.
    days = zip([*range(7), "7 or more"], [259, 387, 261, 131, 40, 13, 3, 0], strict=True)
    memo = results(frequencies(days, "Daily homicides follow a Poisson law.", expected="poisson"))
    others = forks(memo["findings"][0])
    assert (others["known_mean"]["p"], others["chi_squared"]["p"]) == approx(
        (0.9652, 0.9231), abs=0.001
    )
    assert memo["verdict"]["action"] == "publish"


def test_arm_crossing_from_a_row_a_person():
    # The same book, figure 10.2: R's fisher.test, and chisq.test without Yates's correction.
    people = [("F", "R")] * 9 + [("F", "L")] * 5 + [("M", "R")] * 23 + [("M", "L")] * 17
    found = finding(frequencies(people, header="face,arm", count=[], by="arm"))
    assert (found["p"], forks(found)["chi_squared"]["p"]) == approx((0.7581782, 0.6565121))


def test_columns_of_counts_are_the_same_as_a_second_category():
    wide = [("Ash", 102, 41), ("Elm", 162, 25), ("Oak", 299, 24), ("Yew", 0, 0)]
    long = [
        (name, fate, n) for name, *ns in wide for fate, n in zip(("lived", "died"), ns, strict=True)
    ]
    one = finding(frequencies(wide, header="face,lived,died", count=["lived", "died"]))
    other = finding(frequencies(long, header="face,fate,throws", by="fate"))
    theirs = stats.chi2_contingency([row[1:] for row in wide[:3]]).pvalue
    assert (one["p"], other["p"]) == approx((theirs, theirs), abs=0, rel=1e-9)
    assert one["flagged"] == other["flagged"] == ["Ash, died", "Oak, died"]
    assert one["rows"]["left_out"][0]["code"] == "no_cases"


def test_shares_may_be_percentages_odds_or_a_column_and_may_name_what_never_occurred():
    rows = [("Red", 30, 2), ("Blue", 10, 1), ("Pink", 0, 1)]
    ways = [
        frequencies(rows, header="face,throws,odds", expected="odds"),
        frequencies(
            rows[:2],
            header="face,throws,odds",
            expected={"red": "50%", "blue": "1/4", "pink": "0.25"},
        ),
        frequencies(rows, header="face,throws,odds", expected={"Red": 2, "Blue": 1, "Pink": 1}),
    ]
    assert [finding(way)["p"] for way in ways] == approx(
        [stats.chisquare([30, 10, 0], [20, 10, 10]).pvalue] * 3
    )


def test_one_phrase_stands_out_among_thousands_of_rare_ones():
    counts = np.random.default_rng(1).poisson([1, 4], (1000, 2))
    rows = [("new phrase", 60, 3), *((f"phrase {n}", *pair) for n, pair in enumerate(counts))]
    found = finding(
        frequencies(rows, header="face,ours,usual", count=["ours", "usual"]) | {"draws": 199}
    )
    assert found["flagged"] == ["new phrase, ours"]


@pytest.mark.parametrize(
    ("claim", "rating"),
    [
        ("The die is loaded.", "holds"),
        ("The die is not fair.", "holds"),
        ("The die favours sixes.", "holds"),
        ("The die favours threes.", "fragile"),
        ("Sixes come up less often than they should.", "fragile"),
        ("The die is fair.", "contradicted"),
        ("The throws are consistent with chance.", "contradicted"),
        ("The casino cheated.", "overstated"),
    ],
)
def test_the_verdict_is_on_the_sentence(claim, rating):
    assert results(frequencies(DIE, claim))["verdict"]["rating"] == rating


@pytest.mark.parametrize(
    ("rows", "keys", "words"),
    [
        ([("a", 5)], {}, "too few categories"),
        ([("a", 0), ("b", 0)], {}, "add up to 0"),
        (DIE, {"expected": {"1": "50%", "2": "50%"}}, '"3" has no expected share'),
        (DIE, {"expected": {"1": "50%", "2": "20%"}}, "add up to 70.0%"),
        ([("a", 5), ("b", 9)], {"expected": "poisson"}, '"a" is not a number of events'),
        (DIE, {"expect": "lower"}, "more than luck would give"),
        (DIE, {"matters": "10%"}, "Write it like 0.1"),
    ],
)
def test_bad_input(rows, keys, words):
    assert words in refusal(frequencies(rows, **keys))


def test_a_table_of_billions_still_gets_its_lineup():
    rows = [("a", "x", 4 * 10**9), ("a", "y", 10**9), ("b", "x", 10**9), ("b", "y", 10**9)]
    check = {"kind": "frequencies", "category": "c", "by": "g", "count": "n", "lineup": True}
    found = finding(case(check, data=table("c,g,n", rows)))
    assert [len(figure["panels"]) for figure in found["figures"] if "panels" in figure] == [9]
