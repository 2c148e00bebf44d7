"""The shuffling engine against enumeration by hand and SciPy's plain shuffling."""

import numpy as np
import pytest
from scipy import stats

from claimcheck.stats.shuffle import flip_signs, shuffle_groups


def shuffled(first, second, draws=20_000):
    first, second = (np.sort(np.array(x, float)) for x in (first, second))
    return shuffle_groups(first, second, draws=draws, rng=np.random.default_rng(1))


def welch_size(first, second, axis):
    variance = sum(x.var(axis, ddof=1) / x.shape[axis] for x in (first, second))
    return np.abs(first.mean(axis) - second.mean(axis)) / np.sqrt(variance)


def scipy_p(first, second, draws):
    options = {"n_resamples": draws, "alternative": "greater", "batch": 2000, "rng": 1}
    return stats.permutation_test((first, second), welch_size, **options).pvalue


def test_three_against_three_counts_all_twenty_splits_with_their_ties():
    found = shuffled([3, 5, 0], [4, 0, 1])
    assert (found.exact, found.hits, len(found.gaps)) == (True, 16, 20)  # by hand


def test_when_all_seventy_splits_tie_p_is_one():
    assert shuffled([9, 1, 1, 1], [1, 1, 1, 1]).tested.p == 1


@pytest.mark.parametrize("unit", [1, 10, 1e-7, 1e9])
def test_floating_point_does_not_hide_ties(unit):
    assert (
        shuffled(np.array([0.1, 0.2, 0.3]) * unit, np.array([0.3, 0.2, 0.1]) * unit).tested.p == 1
    )
    assert shuffled(np.array([0.3, 0.5, 0]) * unit, np.array([0.4, 0, 0.1]) * unit).hits == 16


def test_groups_far_apart_still_count_the_mirror_split():
    assert shuffled([1, 2, 3, 4], np.array([1, 2, 3, 4]) + 1e8).tested.p == 2 / 70


def test_too_many_splits_to_count_are_sampled():
    found = shuffled(np.arange(397), np.arange(398), draws=999)
    assert (found.exact, len(found.gaps)) == (False, 999)


@pytest.mark.parametrize("seed", range(5))
def test_enumeration_agrees_with_scipy(seed):
    rng = np.random.default_rng(seed)
    first, second = rng.normal(1, 3, 5).round(1), rng.normal(0, 1, 8).round(1)
    assert shuffled(first, second).tested.p == pytest.approx(scipy_p(first, second, np.inf))


@pytest.mark.parametrize(
    ("shape", "sizes"),
    [("normal", (150, 250)), ("lognormal", (6, 400)), ("standard_cauchy", (100, 200))],
)
def test_binned_draws_agree_with_plain_shuffling(shape, sizes):
    rng = np.random.default_rng(4)
    first, second = (getattr(rng, shape)(size=size) for size in sizes)
    first += 1.5 * second.std() / np.sqrt(len(first))
    assert shuffled(first, second).tested.p == pytest.approx(
        scipy_p(first, second, 20_000), abs=0.015
    )


def test_the_interval_is_the_shifts_that_scipy_does_not_reject():
    first, second = np.array([4.1, 7.7, 5.2, 9.9, 6.3]), np.array([1.2, 3.4, 2.9, 5.1, 0.4, 2.2])
    found = shuffled(first, second).tested
    for limit, outwards in ((found.low, -1e-4), (found.high, 1e-4)):
        assert scipy_p(first - limit + outwards, second, np.inf) > 0.05
        assert scipy_p(first - limit - outwards, second, np.inf) <= 0.05


@pytest.mark.parametrize("seed", range(40))
def test_the_interval_never_contradicts_p(seed):
    rng = np.random.default_rng(seed)
    n, m = rng.integers(4, 90, 2)
    found = shuffled(
        rng.lognormal(0.4, size=n).round(1), rng.lognormal(size=m).round(1), 999
    ).tested
    assert (found.low <= 0 <= found.high) == (found.p > 0.05)
    assert found.low <= found.value <= found.high


@pytest.mark.parametrize(("size", "tolerance"), [(10, 1e-12), (300, 0.015)])
def test_flipping_signs_agrees_with_scipy(size, tolerance):
    differences = np.sort(np.random.default_rng(2).normal(1.2 / np.sqrt(size), 1, size).round(2))
    found = flip_signs(differences, draws=20_000, rng=np.random.default_rng(1))
    plain = stats.permutation_test(
        (differences,),
        lambda x, axis: np.abs(x.mean(axis)),
        permutation_type="samples",
        alternative="greater",
        n_resamples=20_000,
        rng=1,
    )
    assert found.tested.p == pytest.approx(plain.pvalue, abs=tolerance)
