"""The series engine, against the same model worked out with full covariance matrices."""

import numpy as np
import pytest
from scipy import integrate, stats

from claimcheck.stats import baseline, series, slopes


def by_matrices(y, x, at):
    """Weights and t distributions of the last coefficient, by generalised least squares."""
    df, rows = len(y) - x.shape[1], []
    for phi in np.linspace(-1, 1, 801)[1::2]:
        inverse = np.linalg.inv(phi ** np.abs(at[:, None] - at).astype(int))
        variance = np.linalg.inv(x.T @ inverse @ x)
        beta = variance @ x.T @ inverse @ y
        rss = (y - x @ beta) @ inverse @ (y - x @ beta)
        log = np.linalg.slogdet(inverse)[1] + np.linalg.slogdet(variance)[1] - df * np.log(rss)
        rows.append((np.exp(log / 2), beta[-1], np.sqrt(variance[-1, -1] * rss / df)))
    weights, centres, errors = np.array(rows).T
    return weights / weights.sum(), stats.t(df, centres, errors)


@pytest.fixture(scope="module")
def gappy():
    at = np.delete(np.arange(30.0), [3, 4, 11, 20, 21, 22])
    after = (at >= 15) * 1.0
    y = 0.1 * at + 1.5 * after + np.random.default_rng(1).normal(size=len(at))
    x = np.column_stack([np.ones(len(at)), at, after])
    return series.fit(y, after, [at], at), *by_matrices(y, x, at)


def test_p_and_limits_match_generalised_least_squares(gappy):
    fit, weights, each = gappy
    found = fit.tested()
    assert found.p == pytest.approx(2 * weights @ each.cdf(0), rel=0.01)
    assert weights @ each.cdf(found.low) == pytest.approx(0.025, abs=2e-4)
    assert weights @ each.cdf(found.high) == pytest.approx(0.975, abs=2e-4)


def test_bayes_factor_matches_quadrature(gappy):
    fit, weights, each = gappy
    effects = np.linspace(0, 15, 1501)
    density = each.pdf(effects[:, None]) @ weights
    area = integrate.simpson(density * stats.halfcauchy.pdf(effects, scale=0.7), x=effects)
    assert 10 ** fit.factor(0.7, 1, unit=1) == pytest.approx(area / density[0], rel=0.01)
    up, down, either = (10 ** fit.factor(0.7, side) for side in (1, -1, 0))
    assert (up + down) / 2 == pytest.approx(either)


def test_plain_is_least_squares():
    t, y = np.arange(1990.0, 2010), np.random.default_rng(2).normal(size=20)
    plain, line = series.fit(y, t).plain, stats.linregress(t, y)
    assert (plain.value, plain.se, plain.p) == pytest.approx((line.slope, line.stderr, line.pvalue))


@pytest.mark.parametrize(("times", "plus"), [(1e-9, 0), (1e12, 0), (1, 1e8), (-1, 0)])
def test_units_do_not_matter(times, plus):
    t = np.arange(25.0)
    y = 0.1 * t + np.random.default_rng(3).normal(size=25)
    usual, other = series.fit(y, t), series.fit(y * times + plus, t + 2000)
    assert (other.p, other.value / times) == pytest.approx((usual.p, usual.value), rel=1e-5)
    assert other.factor(0.7) == pytest.approx(usual.factor(0.7), abs=1e-4)


def test_a_random_walk_can_be_fitted_however_badly_it_fits():
    y = np.random.default_rng(6).normal(size=10_000)
    walk = series.fit(y, np.arange(10_000.0), prior=series.WALK)
    assert walk.p == pytest.approx(stats.ttest_1samp(np.diff(y), 0).pvalue, abs=0.01)


def test_degenerate_series():
    t = np.arange(8.0)
    flat, line = series.fit(np.full(8, 0.3), t), series.fit(0.1 * t, t)
    assert (flat.value, flat.p) == (0, pytest.approx(1, abs=1e-3))
    assert line.value == pytest.approx(0.1) and line.p < 1e-9
    assert np.isfinite([flat.factor(0.7), line.factor(0.7, -1)]).all()
    assert series.fit(0.1 * t, t, least_spread=1).p > 0.5
    assert series.fit(t[:2], t[:2]) is None
    assert series.fit(t**2, 2 * t + 1, [t]) is None
    assert series.fit(t**2, t, [np.zeros(8), np.ones(8)]).df == 6


def test_rolling_slopes_are_least_squares():
    rng = np.random.default_rng(4)
    t, y = 1900 + np.cumsum(rng.integers(1, 4, 30)) / 12, rng.normal(size=30)
    expected = [stats.linregress(t[i : i + 7], y[i : i + 7]).slope for i in range(24)]
    assert slopes.rolling(y, t, 7) == pytest.approx(expected)


def test_a_random_walk_is_told_from_a_trend():
    rng, t = np.random.default_rng(5), np.arange(200.0)
    walks = [slopes.may_be_walk(rng.normal(size=200).cumsum(), t, [], t) for _ in range(40)]
    trends = [slopes.may_be_walk(rng.normal(size=200) + t / 50, t, [], t) for _ in range(20)]
    assert sum(walks) >= 25 and not any(trends)


@pytest.mark.parametrize(
    ("start", "end", "expected"), [(4, 9, -1), (3, 9, 0), (4, 5, 0), (0, 9, 0)]
)
def test_an_unusual_baseline_stands_out_from_its_neighbours(start, end, expected):
    values = np.array([9.0, 26, 25, 27, 14, 26, 28, 27, 28, 29])
    assert baseline.unusual(values, np.arange(10.0), start, end) == expected
    assert baseline.unusual(-values, np.arange(10.0), start, end) == -expected
