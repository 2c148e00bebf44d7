"""The subset search, against trying every subset."""

from itertools import combinations, product

import numpy as np
import pytest

from claimcheck.stats import subsets


def miss(amounts, target):
    return np.abs(np.array(list(product((0, 1), repeat=len(amounts)))) @ amounts - target).min()


@pytest.mark.parametrize(("size", "top"), [(1, 50), (2, 50), (7, 1000), (8, 10**12)])
def test_nearest_is_the_best_of_every_subset(size, top):
    rng = np.random.default_rng(size)
    pools, targets = rng.integers(-top // 5, top, (30, size)), rng.integers(1, 3 * top, 30)
    assert subsets.nearest(pools, targets).tolist() == list(map(miss, pools, targets))


def test_drawn_pools_agree_with_all_pools():
    amounts, rng = np.arange(1, 21) ** 3, np.random.default_rng(0)
    expected = np.mean([miss(np.array(pool), 5000) <= 100 for pool in combinations(amounts, 4)])
    (every, exact), (drawn, sampled) = (
        subsets.misses(amounts, 4, 5000, draws, rng) for draws in (5000, 4000)
    )
    assert (exact, sampled) == (True, False)
    assert np.mean(every <= 100) == expected
    assert np.mean(drawn <= 100) == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize("count", [12, 60])
def test_multiples_of_ten_reach_only_multiples_of_ten(count):
    amounts = np.r_[np.arange(1, count) * 30, -10]
    reaches = [subsets.can_reach(amounts, *aim) for aim in [(290, 0), (295, 4), (295, 5), (280, 0)]]
    assert reaches == [True, False, True, False]
    assert subsets.can_reach(amounts, 10**12, 100) is False
