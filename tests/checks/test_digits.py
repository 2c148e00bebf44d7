import numpy as np
import pytest
from cases import case, example, finding, flag_codes, forks, refusal, results, table, value
from pytest import approx
from scipy import stats


def digits(values, test="last", claim="The digits were checked.", **keys):
    check = {"kind": "digits", "test": test, "value": "x"} | keys
    return case(check, data=table("x", zip(values)), claim=claim, draws=999)


def percents(rows, **keys):
    check = {"kind": "digits", "test": "round_percent", "events": "won", "total": "cast"} | keys
    return case(check, data=table("won,cast", rows))


def left_out(found):
    return {rows["code"]: rows["count"] for rows in found["rows"]["left_out"]}


def wide(count=400):
    return np.random.default_rng(1).integers(1000, 9000, count)


def test_last_digits_match_scipy_whatever_the_sign_or_decimal_point():
    theirs = stats.chisquare(np.bincount(wide() % 10)).pvalue
    for values in (wide(), -wide(), wide() / 100):
        assert finding(digits(values))["p"] == approx(theirs)


def test_a_claim_about_round_figures_tests_those_alone():
    values = np.where(np.arange(400) % 5, wide(), wide() // 10 * 10 + 7)
    assert finding(digits(values))["flagged"] == ["7"]
    found = finding(digits(values, claim="Too many of the figures are round."))
    assert found["p"] == approx(stats.binom.sf((values % 5 == 0).sum() - 1, 400, 0.2))


def test_figures_rounded_to_three_digits_are_not_odd():
    values = [int(float(f"{x:.3g}")) for x in 10 ** np.random.default_rng(1).uniform(2, 6, 600)]
    found = finding(digits(values))
    assert (found["outcome"], "rounded" in flag_codes(found)) == ("unclear", True)


def test_ages_that_stop_short_of_a_full_ten_expect_only_the_digits_they_have():
    assert value(finding(digits(np.tile(np.arange(18, 66), 50))), "excess") == approx(0, abs=0.01)


def test_benford_passes_steady_growth_and_the_textbook_test_matches_scipy():
    values = [round(100 * 1.1**n) for n in range(135)]
    first = np.bincount([int(str(x)[0]) for x in values], minlength=10)[1:]
    theirs = stats.chisquare(first, 135 * np.log10(1 + 1 / np.arange(1, 10))).pvalue
    found = finding(digits(values, "benford"))
    assert (found["outcome"], forks(found)["chi_squared"]["p"]) == ("unclear", approx(theirs))


def test_benford_catches_first_digits_that_were_picked_evenly():
    rng = np.random.default_rng(1)
    values = rng.integers(100, 1000, 300) * 10 ** rng.integers(4, size=300)
    assert finding(digits(values, "benford"))["outcome"] == "present"


def test_shares_that_must_be_round_are_no_excess():
    found = finding(percents([(n % 19, 20) for n in range(60)], multiple=5))
    assert (value(found, "excess"), found["p"]) == (approx(0, abs=1e-3), approx(1, abs=1e-3))
    assert forks(found)["even_spread"]["outcome"] == "present"


def test_every_row_set_aside_is_counted_with_its_reason():
    rows = [(300 + n, 701) for n in range(40)] + [(0, 0), (500, 500), (20, 40), (9, 8)]
    found = finding(percents(rows))
    assert left_out(found) == {"no_total": 1, "over_total": 1, "near_all": 1, "small_total": 1}
    assert (found["rows"]["used"], "under 100" in found["method_notes"][-1]) == (40, True)
    assert "small_total" not in left_out(finding(percents(rows, smallest_total=1)))


def test_the_example_rules_out_chance_and_will_not_say_rigged():
    memo = example("round-results").results
    assert memo.findings[0].p < 1e-6
    assert (memo.verdict.rule, memo.wording.avoid[0].words) == ("wrongdoing", "rigged")


@pytest.mark.parametrize(
    ("a_case", "words"),
    [
        (digits(wide(50), "benford"), "too narrow a range for Benford's law"),
        (digits([50 + n % 4 for n in range(40)]), "too close together"),
        (digits(wide(50) / 7), "too many digits"),
        (digits([0] * 30), "has 0 usable figures"),
        (digits(wide(50), "round_percent"), "needs the counts"),
        (digits(wide(50), multiple=3), "Choose from 2, 5, 10"),
        (percents([(700 + n, 300) for n in range(20)]), "right way round"),
    ],
)
def test_bad_input(a_case, words):
    assert words in refusal(a_case)


def test_departing_from_benfords_law_is_no_accusation():
    values = np.tile([5.5, 55, 550, 5500], 20)
    memo = results(digits(values, "benford", "The invoices violate Benford's law."))
    assert (memo["verdict"]["asserts"], memo["verdict"]["rating"]) == ("pattern", "holds")
