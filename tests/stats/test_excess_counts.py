import numpy as np
import pytest
from scipy import stats

from claimcheck.stats import excess


@pytest.mark.parametrize(
    ("observed", "expected"), [(0, 3.2), (1, 0.01), (41, 16.03), (9e5, 8.99e5)]
)
def test_the_exact_tails_and_limits_match_scipy(observed, expected):
    higher, lower = (excess.poisson(observed, expected, side) for side in (1, -1))
    assert higher.p == pytest.approx(stats.poisson.sf(observed - 1, expected))
    assert lower.p == pytest.approx(stats.poisson.cdf(observed, expected))
    assert higher.high + expected == pytest.approx(stats.chi2.ppf(0.975, 2 * observed + 2) / 2)


def test_swings_on_equal_rows_give_the_one_sample_t_test_scaled_to_the_null():
    observed, expected = np.array([80.0, 150, 95, 170, 120, 105]), np.full(6, 100.0)
    swings = excess.measured_swings(observed, expected)
    t = stats.ttest_1samp(observed, 100).statistic * np.sqrt(observed.mean() / 100)
    assert excess.with_swings(720, 600, swings, 1).p == pytest.approx(stats.t.sf(t, 5))


def test_one_spike_does_not_pass_for_ordinary_variation():
    observed = np.array([98.0, 104, 91, 100, 107, 102, 240, 95, 99, 103, 96, 108])
    assert excess.measured_swings(observed, np.full(12, 100.0)) == excess.Swings()


def test_allowing_for_swings_never_makes_a_result_surer():
    rng = np.random.default_rng(1)
    for _ in range(50):
        expected = rng.gamma(1, 10, rng.integers(1, 12))
        observed = rng.poisson(expected * rng.gamma(2, 1, len(expected))).astype(float)
        totals, swings = (
            (observed.sum(), expected.sum()),
            excess.measured_swings(observed, expected),
        )
        exact, wide = excess.poisson(*totals, 1), excess.with_swings(*totals, swings, 1)
        assert exact.p <= wide.p <= 1
        assert wide.low <= exact.low <= exact.value <= exact.high <= wide.high
