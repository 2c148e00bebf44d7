"""The engines behind correlation, prediction and reweight. Expected values are from R 4.2."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from claimcheck.stats import correlation, learning, multilevel, regression, scores
from claimcheck.stats.regression import Points

X = np.array([1.0, 2, 3, 4, 5, 6, 7, 8, 9, 20])
Y = np.array([2.0, 1, 4, 3, 7, 5, 9, 6, 12, 11])
Z = np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3])
TEN_FOLDS = [(frozenset(range(10)) - {block}, block) for block in range(10)]


def test_a_line_with_things_held_equal():
    """R: m = lm(y ~ x + z + g); cor of the residuals; sandwich::vcovHC(m, "HC3"); dfbeta(m)."""
    points = Points(X, Y, Z[:, None], np.arange(10) % 2)
    line = regression.fit(points)
    assert line.r == approx(0.91607507)
    assert line.robust().se == approx(0.52591647)
    assert line.pull()[-2:] == approx([0.05307829, -0.51985801])
    each_alone = regression.fit(replace(points, clusters=np.arange(10)))
    assert each_alone.robust().se == approx(0.52591647)


def test_the_textbook_test_and_the_interval_for_r():
    line = regression.fit(Points.of(X, Y))
    plain, expected = line.plain(), stats.linregress(X, Y)
    assert (plain.value, plain.se, plain.p) == approx(
        (expected.slope, expected.stderr, expected.pvalue)
    )
    r = correlation.as_r(plain, plain.se * line.df**0.5)
    assert r.value == approx(0.78079751)
    assert (r.low, r.high) == approx((0.29735, 0.94557), abs=0.005)  # cor.test, by Fisher's z


def test_copying_rows_within_a_cluster_adds_no_evidence():
    once = regression.fit(Points.of(X, Y)).robust()
    copies = Points.of(X.repeat(30), Y.repeat(30), np.arange(10).repeat(30))
    assert regression.fit(copies).robust().se == approx(once.se)


def test_a_column_that_the_others_account_for_has_no_line():
    assert regression.fit(Points.of(X, Y).holding(3 * X + 1)) is None
    assert regression.fit(Points.of(np.full(10, 0.1), Y)) is None


def test_bayes_factors():
    """R: BayesFactor::correlationBF(x, y, rscale = 1, 1/3 and 1/27)."""
    found = [10 ** correlation.factor(0.78079751, 10, w) for w in correlation.PRIORS.values()]
    assert found == approx([8.5846117, 5.5297744, 1.4152467], rel=2e-3)
    sides = [10 ** correlation.factor(0.78079751, 10, 1, side) for side in (1, -1)]
    assert np.mean(sides) == approx(found[0], rel=1e-3)


def test_ranks_share_ties():
    assert scores.ranked(Z) == approx(stats.rankdata(Z))


@pytest.mark.parametrize("n", [300, 5000])
def test_the_bootstrap_agrees_with_fishers_interval_on_normal_data(n):
    rng = np.random.default_rng(1)
    x = rng.normal(size=n)
    y = x + rng.normal(size=n)
    found = correlation.bootstrap(regression.fit(Points.of(x, y)), draws=2000, rng=rng)
    low, high = stats.pearsonr(x, y).confidence_interval()
    assert (found.low, found.high) == approx((low, high), abs=0.15 * (high - low))


def test_cross_validated_least_squares_is_a_refit_without_each_block():
    rng = np.random.default_rng(2)
    x, blocks = rng.normal(size=(50, 3)), np.arange(50) % 10
    y = 100 + x @ [1, 2, 0] + rng.normal(size=50)
    found = learning.learn(x, y, blocks, TEN_FOLDS).by_family["least_squares"]
    design = np.column_stack([np.ones(50), x])
    weights = np.linalg.lstsq(design[blocks != 4], y[blocks != 4])[0]
    assert found.predicted[blocks == 4] == approx(design[blocks == 4] @ weights)
    assert found.freedom == approx(3)


@pytest.mark.parametrize(
    ("columns", "shape", "family"), [(60, lambda x: 3 * x, "lasso"), (1, np.square, "polynomial")]
)
def test_the_family_that_made_the_data_is_chosen(columns, shape, family):
    rng = np.random.default_rng(3)
    x = rng.normal(size=(40, columns))
    y = shape(x[:, 0]) + rng.normal(size=40) / 4
    lessons = learning.learn(x, y, np.arange(40) % 10, TEN_FOLDS)
    assert lessons.favourite == family
    assert np.mean((lessons.by_family["best"].predicted - y) ** 2) < y.var() / 4


def test_partial_pooling():
    """R: lme4::glmer(cbind(yes, asked - yes) ~ (1 | area), family = binomial), and fitted()."""
    asked = np.array([200.0, 150, 100, 80, 40, 20, 10, 5])
    yes = np.array([60.0, 75, 55, 24, 26, 5, 8, 0])
    model = multilevel.fit([multilevel.Term(np.arange(8), 8, pooled=True)], yes, asked)
    shares = [share.value for share in model.shares(np.ones(8), np.arange(8), 8)]
    assert shares == approx([0.306, 0.496, 0.540, 0.313, 0.611, 0.307, 0.627, 0.281], abs=0.015)
    assert model.spreads[1] == approx(0.6815, abs=0.06)
