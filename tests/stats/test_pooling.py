"""Pooling, on Nissen and Wolski's 42 trials. Ratios are compared as ratios, not logs."""

from pathlib import Path

import numpy as np
import pytest
from scipy import integrate, stats

from claimcheck.stats import pooling, trial_beliefs, trials

TABLE = Path(__file__).parents[2] / "casefiles/avandia/trials.csv"
A, A_DIED, N, C, C_DIED, M = np.loadtxt(TABLE, delimiter=",", skiprows=1, usecols=range(1, 7)).T
ALL = trials.Trials(A, N, C, M)
TELLING = ALL.only(ALL.telling)


def peto(of):
    return pooling.fixed_effect(*trials.peto(of))


def random_effects(of, scale="odds_ratio"):
    return pooling.dersimonian_laird(*trials.each_trial(of, scale))


def halves(of):
    return trials.mantel_haenszel(of.with_halves(), "odds_ratio")


# R's metafor 3.8.1 (rma.peto, rma.mh, rma), mantelhaen.test(exact=TRUE) and fisher.test.
@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (peto(ALL), (1.42831, 1.03094, 1.97884, 0.032102)),
        (peto(trials.Trials(A_DIED, N, C_DIED, M)), (1.64001, 0.98009, 2.74429, 0.059647)),
        (trials.mantel_haenszel(ALL, "odds_ratio"), (1.42692, 1.02937, 1.97800, 0.032868)),
        (trials.mantel_haenszel(ALL, "ratio"), (1.42145, 1.02893, 1.96370, 0.032928)),
        (halves(TELLING), (1.27756, 0.94628, 1.72483, 0.10973)),
        (halves(ALL), (1.25558, 0.93330, 1.68914, 0.13262)),
        (random_effects(TELLING), (1.28559, 0.93976, 1.75868, 0.1161)),
        (random_effects(ALL), (1.26075, 0.92522, 1.71796, 0.1422)),
        (trials.conditional(ALL).tested(), (1.42594, 1.01621, 2.00507, 0.037303)),
        (trials.conditional(ALL.summed()).tested(), (0.94238, 0.68037, 1.30851, 0.74810)),
    ],
)
def test_pooled_ratios(found, expected):
    ratios = np.exp([found.value, found.low, found.high])
    assert (*ratios, found.p) == pytest.approx(expected, abs=6e-5)


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (trials.mantel_haenszel(ALL, "difference"), (0.00204422, 0.00017867, 0.00390977, 0.031739)),
        (random_effects(ALL, "difference"), (0.00089570, -0.00071575, 0.00250716, 0.27597)),
    ],
)
def test_pooled_differences(found, expected):
    assert (found.value, found.low, found.high, found.p) == pytest.approx(expected, rel=3e-5)


def test_cochrans_q():
    assert pooling.disagreement(*trials.peto(ALL)).q == pytest.approx(29.3607, abs=1e-4)  # metafor


def test_leaving_each_trial_out():
    p = 2 * stats.norm.sf(pooling.without_each(*trials.peto(ALL)))
    assert sorted(p[p > 0.05]) == pytest.approx(
        [0.053704, 0.060817, 0.071865], abs=1e-6
    )  # leave1out


# Adaptive quadrature; JAGS for the backgrounds drawn from one normal; beta draws for the sum.
@pytest.mark.parametrize(
    ("belief", "expected", "within"),
    [
        (lambda: trial_beliefs.risk_ratio(ALL), (0.796, 0.595, 1.062, 0.061), 0.002),
        (lambda: trial_beliefs.risk_ratio(ALL, -0.5), (1.042, 0.769, 1.411, 0.606), 0.002),
        (lambda: trial_beliefs.risk_ratio(ALL.swapped()).mirrored(), (1.9, 1.418, 2.565, 1), 0.002),
        (lambda: trial_beliefs.risk_ratio(ALL.summed(), 1), (0.941, 0.690, 1.287, 0.351), 0.002),
        (
            lambda: trial_beliefs.given_totals(trials.conditional(ALL)),
            (1.427, 1.030, 1.981, 0.984),
            0.002,
        ),
        (lambda: trial_beliefs.alike_backgrounds(ALL), (1.35, 0.98, 1.86, 0.966), 0.01),
    ],
)
def test_posteriors_of_the_ratio(belief, expected, within):
    found = belief()
    ratios = np.exp([found.effect.value, found.effect.low, found.effect.high])
    assert (*ratios, found.higher) == pytest.approx(expected, abs=within)


def test_posterior_of_the_added_risk():
    found = trial_beliefs.added_risk(ALL)
    limits = found.effect.value, found.effect.low, found.effect.high
    assert limits == pytest.approx((0.00041, -0.00049, 0.00150), abs=1e-5)  # quadrature
    assert found.higher == pytest.approx(0.82, abs=0.005)


def test_posteriors_of_huge_trials_meet_the_usual_interval():
    huge = trials.Trials(*np.array([[6e4, 1e6, 5e4, 1e6], [2.4e5, 2e6, 2e5, 2e6]]).T)
    for belief, scale in (
        (trial_beliefs.risk_ratio, "ratio"),
        (trial_beliefs.added_risk, "difference"),
    ):
        usual = pooling.fixed_effect(*trials.each_trial(huge, scale))
        found = belief(huge).effect
        assert (found.low, found.high) == pytest.approx((usual.low, usual.high), abs=usual.se / 4)


def test_random_effects_against_adaptive_quadrature():
    y, v = np.array([0.9, 0.1, 0.55, 1.4]), np.array([0.04, 0.09, 0.01, 0.25])

    def density(root, below_zero):
        w = 1 / (v + np.median(v) * root**4)
        mean = np.average(y, weights=w)
        likelihood = np.sqrt(w.prod() / w.sum()) * np.exp(-w @ (y - mean) ** 2 / 2)
        return likelihood / (1 + root**2) * (stats.norm.cdf(-mean * w.sum() ** 0.5) ** below_zero)

    whole, tail = (integrate.quad(density, 0, np.inf, (power,))[0] for power in (0, 1))
    found = pooling.random_effects(y, v).tested()
    assert found.p == pytest.approx(2 * tail / whole, rel=0.005)
    scaled = pooling.random_effects(-1000 * y, 1e6 * v).tested()
    assert (scaled.p, scaled.low) == pytest.approx((found.p, -1000 * found.high), rel=1e-6)


def test_jackknife_by_brute_force():
    rng = np.random.default_rng(3)
    size = np.full(12, 400.0)
    mixed = trials.Trials(
        rng.poisson(np.exp(rng.normal(1.5, 1, 12))), size, rng.poisson(4, 12), size
    )
    logs = [
        trials.mantel_haenszel(mixed.only(np.arange(12) != out), "odds_ratio").value
        for out in range(12)
    ]
    assert trials.mantel_haenszel(mixed, "odds_ratio", cautious=True).se == pytest.approx(
        np.sqrt(11 * np.var(logs))
    )


def test_many_small_lopsided_trials_do_not_add_up_to_an_effect():
    rng, size = np.random.default_rng(2), np.full(3000, 300.0)
    null = trials.Trials(
        rng.binomial(900, 0.02, 3000), 3 * size, rng.binomial(300, 0.02, 3000), size
    )
    assert pooling.fixed_effect(*trials.each_trial(null, "odds_ratio")).p < 1e-6
    assert pooling.fixed_effect(*trials.evenly_weighted(null)).p > 0.05


def test_two_studies_far_apart_are_only_two_values():
    """With equal errors, Hartung and Knapp's test is the one-sample t-test."""
    estimates = np.array([1.0, 1.3])
    found = pooling.average_effect(estimates, np.full(2, 0.01**2))
    assert found.p == pytest.approx(stats.ttest_1samp(estimates, 0).pvalue)
