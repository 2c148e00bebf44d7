import numpy as np
import pytest
from scipy import integrate, stats

from claimcheck.stats import bayes, rate_tests, reported, two_rates, updating
from claimcheck.stats.reported import Rounded


@pytest.mark.parametrize(
    ("statistic", "value", "df", "expected"),
    [
        ("z", -1.533623, (), 2 * 0.0625612),  # R's pnorm
        ("t", 2.2, (28,), 2 * stats.t.sf(2.2, 28)),
        ("f", 4.84, (1, 28), 2 * stats.t.sf(2.2, 28)),
        ("chi_squared", 7.3, (2,), np.exp(-7.3 / 2)),
        ("r", -0.86, (62,), 2 * stats.beta.cdf(0.07, 31, 31)),
    ],
)
def test_p_of_a_statistic(statistic, value, df, expected):
    assert reported.p_of(statistic, value, df) == pytest.approx(expected, rel=1e-5)


def test_possible_averages_by_enumeration():
    possible = {round(total / 28, 2) for total in range(28 * 7)}
    for cents in range(100, 690):
        assert reported.can_be_average(Rounded(cents / 100, 0.01), 28) == (cents / 100 in possible)
    assert all(reported.can_be_average(Rounded(half, 0.01), 8) for half in (0.12, 0.13))


def test_largest_factor():
    assert 10 ** reported.largest_factor(0.05) == pytest.approx(2.456023)  # -1/(e p ln p)
    assert reported.largest_factor(0.5) == 0


@pytest.mark.parametrize("direction", [-1, 0, 1])
def test_normal_factor_against_quadrature(direction):
    def density(effect):
        return stats.norm.pdf(0.36, effect, 0.17) * stats.norm.pdf(effect, 0, 0.5)

    ends = (0 if direction > 0 else -5), (0 if direction < 0 else 5)
    area = integrate.quad(density, *ends)[0] * (2 if direction else 1)
    expected = area / stats.norm.pdf(0.36, 0, 0.17)
    assert 10 ** reported.normal_factor(0.36, 0.17, 0.5, direction) == pytest.approx(expected)


def test_exaggeration_against_evenly_spaced_results():
    seen = stats.norm.ppf((np.arange(100_000) + 0.5) / 100_000, 0.8)
    passed = np.abs(seen[np.abs(seen) > 1.96])
    expected = len(passed) / len(seen), passed.mean() / 0.8
    assert reported.power_and_exaggeration(0.8, 1.96) == pytest.approx(expected, rel=0.001)


@pytest.mark.parametrize(("p", "looks"), [(0.05, 2), (0.05, 5), (0.01, 3)])
def test_peeking_against_the_multivariate_normal(p, looks):
    at, line = np.arange(1, looks + 1), np.full(looks, stats.norm.isf(p / 2))
    together = np.sqrt(np.minimum.outer(at, at) / np.maximum.outer(at, at))
    inside = stats.multivariate_normal(cov=together, seed=1).cdf(line, lower_limit=-line)
    assert reported.p_after_peeking(p, looks) == pytest.approx(1 - inside, abs=2e-4)


def test_cookie_jars():
    """Every figure is from Keith Winstein's published table, at the 70% level."""
    jars = [[1, 1, 70, 28, 0], [12, 19, 24, 20, 25], [13, 20, 0, 0, 67], [27, 70, 1, 1, 1]]
    table, priors = np.array(jars) / 100, np.full(4, 0.25)
    confidence = updating.confidence_sets(table, 0.7)
    credible = updating.credible_sets(priors, table, 0.7)

    def named(kept):
        return ["".join(np.array(list("ABCD"))[column]) for column in kept.T]

    assert named(confidence) == ["", "BCD", "AB", "B", "BC"]
    assert named(credible) == ["CD", "CD", "A", "AB", "C"]
    assert 100 * updating.coverage(table, confidence) == pytest.approx([70, 88, 87, 70])
    assert 100 * updating.coverage(table, credible) == pytest.approx([98, 20, 100, 97])
    assert (100 * updating.posteriors(priors, table).T).round(1).tolist() == [
        [1.9, 22.6, 24.5, 50.9],
        [0.9, 17.3, 18.2, 63.6],
        [73.7, 25.3, 0, 1.1],
        [57.1, 40.8, 0, 2.0],
        [0, 26.9, 72.0, 1.1],
    ]


def test_skienas_two_drugs():
    """From R's fisher.test and chisq.test, and quadrature."""
    drugs = two_rates.Counts(19, 34, 14, 21)
    tests = (rate_tests.DIFFERENCE_TESTS[name] for name in ("fisher", "chi_squared", "yates"))
    found = [rate_tests.p_value(test, drugs) for test in tests]
    assert found == pytest.approx([0.572577, 0.427691, 0.610135], abs=1e-6)
    assert bayes.chance_higher((15, 8), (20, 16)) == pytest.approx(0.776696)
