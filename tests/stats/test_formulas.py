"""Each closed-form test against SciPy, R or a published figure, named beside it."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from claimcheck.stats import bayes, means, multiplicity, rate_tests, resample, shapes, two_rates
from claimcheck.stats.two_rates import Counts

RNG = np.random.default_rng(3)
FIRST, SECOND = np.sort(RNG.lognormal(0.3, 0.6, 140)), np.sort(RNG.lognormal(0, 0.9, 90))


def test_tests_of_means_agree_with_scipy():
    welch = stats.ttest_ind(FIRST, SECOND, equal_var=False)
    found = means.welch(FIRST, SECOND)
    assert (found.p, found.low, found.high) == approx((welch.pvalue, *welch.confidence_interval()))
    assert means.student(FIRST, SECOND).p == approx(stats.ttest_ind(FIRST, SECOND).pvalue)
    yuen = stats.ttest_ind(FIRST, SECOND, equal_var=False, trim=0.2)
    assert means.trimmed(FIRST, SECOND).p == approx(yuen.pvalue)


def test_welch_anova_agrees_with_r():
    groups = [[1, 2, 3, 4, 9], [4, 5, 6, 8], [7, 9, 12, 13, 20, 8]]
    # R: oneway.test(x ~ g)$p.value
    assert means.welch_anova([np.array(g, float) for g in groups]) == approx(0.04242734, rel=1e-5)


def test_gap_within_strata_is_the_regression_coefficient():
    strata, in_first = RNG.integers(3, size=60), RNG.random(60) < 0.4
    values = strata + in_first + RNG.normal(size=60)
    design = np.column_stack([in_first, np.eye(3)[strata]])
    inverse = np.linalg.pinv(design)
    residuals, leverage = values - design @ inverse @ values, np.diag(design @ inverse)
    hc2 = np.sqrt(inverse[0] ** 2 @ (residuals**2 / (1 - leverage)))  # MacKinnon and White 1985
    found = means.adjusted_gap(values, in_first, strata, None)
    assert (found.value, found.se) == approx((inverse[0] @ values, hc2))


def test_tests_of_order_agree_with_scipy():
    gaps = (FIRST[:90] - RNG.permutation(SECOND)).round(1)
    assert shapes.ranks(FIRST, SECOND).p == approx(stats.brunnermunzel(FIRST, SECOND).pvalue)
    assert shapes.signed_ranks(gaps).p == approx(stats.wilcoxon(gaps, method="asymptotic").pvalue)
    sign_test = stats.binomtest(int((gaps > 0).sum()), int((gaps != 0).sum()))
    assert shapes.signs(gaps).p == approx(sign_test.pvalue)


@pytest.mark.parametrize("step", [1, 4])
def test_kolmogorov_smirnov_agrees_with_scipys_exact_p(step):
    first, second = FIRST[::step], SECOND[::step]
    found, exact = (
        shapes.kolmogorov_smirnov(first, second, draws=20_000, rng=RNG),
        stats.ks_2samp(first, second),
    )
    assert abs(found.value) == approx(exact.statistic)
    assert found.p == approx(exact.pvalue, abs=0.01)


def test_normality_tells_a_bell_curve_from_a_skewed_one():
    assert shapes.normality(stats.norm.ppf(np.linspace(0.01, 0.99, 60))) > 0.9
    assert shapes.normality(SECOND) < 0.001


def test_bootstrap_by_fourier_transform_agrees_with_scipys_resampling():
    plain = stats.bootstrap(
        (FIRST, SECOND), lambda a, b, axis: a.mean(axis) - b.mean(axis), method="percentile", rng=1
    )
    found = resample.bootstrap_means(FIRST, SECOND)
    assert (found.low, found.high) == approx(plain.confidence_interval, abs=0.1 * found.se)


def test_a_medians_limits_lie_at_the_sign_tests_order_statistics():
    found = resample.compare_medians(np.arange(1.0, 101))
    # Campbell and Gardner (BMJ 1988;296:1454): ranks 40 and 61 for 100 values.
    assert (found.low, found.high) == approx((40, 61), abs=0.51)


def test_rows_to_lose_is_the_fewest_by_trying_each_number():
    first, second = np.sort(RNG.normal(1, 1, 40)), np.sort(RNG.normal(0, 1, 40))

    def lost(a, b):
        return stats.ttest_ind(a, b, equal_var=False).pvalue > 0.05

    fewest = next(k for k in range(1, 38) if lost(first[:-k], second) or lost(first, second[k:]))
    assert means.rows_to_lose(first, second)[0] == fewest


@pytest.mark.parametrize(("d", "overlap"), [(0.2, 0.852), (0.5, 0.670), (0.8, 0.526)])
def test_overlap_is_one_less_cohens_u1(d, overlap):
    assert means.overlap(d) == approx(overlap, abs=0.001)  # Cohen (1988), table 2.2.1


def test_a_blank_does_not_wipe_out_a_correction():
    p = np.array([0.001, 0.02, np.nan, 0.5])
    # R: p.adjust(c(.001, .02, NA, .5), "BH"), and "holm"
    assert multiplicity.benjamini_hochberg(p) == approx([0.003, 0.03, np.nan, 0.5], nan_ok=True)
    assert multiplicity.holm(p) == approx([0.003, 0.04, np.nan, 0.5], nan_ok=True)


def test_one_sided_bayes_factors_are_not_made_by_doubling():
    found = [10 ** bayes.t_test_factor(0.5, 10, 38, 0.707, direction) for direction in (1, -1, 0)]
    assert found == approx([0.457, 0.225, 0.341], abs=0.001)  # R BayesFactor::ttest.tstat


@pytest.mark.parametrize("t", [-3, -30, -3000])
def test_a_gap_the_wrong_way_is_never_evidence_for_the_claim(t):
    assert -12 < bayes.t_test_factor(t, 5e4, 2e5, 0.707, 1) < -1


@pytest.mark.parametrize("size", [100, 10**4, 10**8])
def test_nor_is_it_for_rates(size):
    assert -12 < bayes.rates_factor((size // 10, size // 2), (size, size), (1, 1), 1) < -1


def test_the_prior_for_a_rare_outcome_does_not_drown_a_doubling():
    events, totals = (40, 20), (10_000, 10_000)  # Fisher's p is 0.013
    assert bayes.rates_factor(events, totals, (1, 1)) < -1
    assert bayes.rates_factor(events, totals, bayes.prior_for_rates(0.003)) > 0


@pytest.mark.parametrize("seed", range(25))
def test_tests_of_two_rates_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    n, m = map(int, rng.integers(5, 400, 2))
    a, c = int(rng.integers(1, n)), int(rng.integers(1, m))
    cells = [[a, n - a], [c, m - c]]
    expected = {
        "fisher": stats.fisher_exact(cells),
        "chi_squared": stats.chi2_contingency(cells, correction=False),
        "yates": stats.chi2_contingency(cells),
        "likelihood_ratio": stats.chi2_contingency(cells, False, "log-likelihood"),
    }
    for name, test in expected.items():
        found = rate_tests.p_value(rate_tests.DIFFERENCE_TESTS[name], Counts(a, n, c, m))
        assert found == approx(test.pvalue, rel=1e-6, abs=0)


def test_barnards_test_agrees_with_scipy():
    expected = stats.barnard_exact([[7, 12], [8, 3]]).pvalue
    assert rate_tests.unconditional(Counts(7, 15, 12, 15)) == approx(expected, rel=0.002)


def test_a_far_tail_is_summed_not_subtracted():
    found = rate_tests.p_value(rate_tests.DIFFERENCE_TESTS["fisher"], Counts(90, 100, 300, 1000))
    assert found == approx(stats.fisher_exact([[90, 10], [300, 700]]).pvalue, rel=1e-6, abs=0)
    assert 0 < found < 1e-30


def test_score_limits_agree_with_newcombes_table():
    # Newcombe (Statistics in Medicine 1998;17:873), table II, Miettinen-Nurminen.
    for counts, expected in (
        ((56, 70, 48, 80), (0.0528, 0.3382)),
        ((0, 10, 0, 20), (-0.1658, 0.2844)),
    ):
        found = two_rates.gap_range(Counts(*counts))
        assert (found.low, found.high) == approx(expected, abs=1e-4)


def test_no_events_in_twenty_still_has_a_width():
    assert two_rates.rate_range(0, 20).high == approx(stats.binomtest(0, 20).proportion_ci().high)


@pytest.mark.parametrize(
    ("rate", "wald", "score"), [(0.01, 0.061440, 0.047710), (0.07, 0.052254, 0.050259)]
)
def test_false_alarm_rates_agree_with_full_enumeration(rate, wald, score):
    # Every table for groups of 855 and 956, weighted with scipy.stats.binom.pmf.
    counts = Counts(68, 855, rate * 956, 956)
    for name, expected in (("wald", wald), ("farrington_manning", score)):
        found = rate_tests.false_alarm_rate(rate_tests.MARGIN_TESTS[name], counts, 0.03, 0.05)
        assert found == approx(expected, abs=1e-6)
