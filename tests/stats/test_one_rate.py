"""Shares from one sample, against SciPy, R and direct integration."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats

from claimcheck.stats import one_rate


def test_the_exact_test_agrees_with_scipy():
    rng = np.random.default_rng(1)
    for _ in range(150):
        total, share = int(rng.integers(1, 60)), float(rng.choice([0.5, 0.25, rng.random()]))
        events = int(rng.integers(total + 1))
        expected = stats.binomtest(events, total, share).pvalue
        assert one_rate.binomial_test(events, total, share) == approx(expected, rel=1e-6)


def test_a_tiny_tail_is_not_lost_to_subtraction():
    assert one_rate.at_least(90, 100, 0.3) == approx(stats.binom.sf(89, 100, 0.3), rel=1e-9, abs=0)
    assert one_rate.binomial_test(90, 100, 0.3) == approx(4.5e-36, rel=0.02, abs=0)


def test_a_ratio_of_counts_agrees_with_r():
    # R: poisson.test(c(557, 497))
    ratio = one_rate.count_ratio(557, 497)
    assert (ratio.value, ratio.low, ratio.high) == approx((1.12072, 0.99127, 1.26736), abs=1e-5)
    assert one_rate.binomial_test(557, 1054, 0.5) == approx(0.0691173, abs=1e-7)


@pytest.mark.parametrize(("a", "b", "n"), [(480, 450, 1000), (12, 3, 20), (5, 0, 9)])
def test_a_leads_limits_are_where_the_score_test_rejects(a, b, n):
    def z(lead):  # with the restricted maximum found by search, not by formula
        def misfit(second):
            return -stats.multinomial.logpmf(
                [a, b, n - a - b], n, [second + lead, second, 1 - 2 * second - lead]
            )

        bounds = max(0, -lead), (1 - lead) / 2
        second = optimize.minimize_scalar(misfit, bounds=bounds, options={"xatol": 1e-8}).x
        return ((a - b) / n - lead) / np.sqrt((2 * second + lead * (1 - lead)) / n)

    found = one_rate.lead_tested(a / n, b / n, n)
    assert (z(found.low), z(found.high)) == approx((1.96, -1.96), abs=1e-3)
    assert found.p == approx(stats.chisquare([a, b]).pvalue)
