"""How near do some of a pool's amounts come to a target, by luck? All sums are in whole cents."""

import math
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Cents = NDArray[np.int64]
LARGEST_POOL = 30
_AT_ONCE = 2**18
_LARGEST_SEARCH = 40
_MOST_BITS, _MOST_WORK = 10**9, 2 * 10**10


def nearest(pools: Cents, targets: Cents) -> Cents:
    """For each row, the least distance between its target and the sum of any subset.

    Meets in the middle (Horowitz and Sahni 1974): the sums of one half are sorted in among what
    the other half's sums leave to find, so the best pair are neighbours. The last bit tells which
    half a number came from.
    """
    fits = np.abs(pools).sum(axis=1).max() + np.abs(targets).max() < 2**29
    twice, half = np.asarray(2 * pools, "i4" if fits else "i8"), pools.shape[1] // 2
    first = _sums(0 * targets, twice[:, :half])
    wanted = _sums(2 * targets + 1, -twice[:, half:])
    merged = np.concatenate([first, wanted], axis=1)
    merged.sort(axis=1)
    from_both = (merged[:, 1:] ^ merged[:, :-1]) & 1
    gaps = np.where(from_both, np.diff(merged >> 1), np.iinfo(merged.dtype).max)
    return np.asarray(gaps.min(axis=1), dtype=np.int64)


def _sums(start: Cents, amounts: Cents) -> Cents:
    sums = np.empty((len(start), 2 ** amounts.shape[1]), amounts.dtype)
    sums[:, 0] = start
    for index, column in enumerate(amounts.T):
        np.add(sums[:, : 2**index], column[:, None], out=sums[:, 2**index : 2 ** (index + 1)])
    return sums


def cost(pool: int) -> int:
    """How many sums one search of a pool takes."""
    return int(2 ** (pool // 2) + 2 ** (pool - pool // 2))


def misses(
    amounts: Cents,
    pool: int,
    target: int,
    draws: int,
    rng: np.random.Generator,
    stray: bool = False,
) -> tuple[Cents, bool]:
    """How far each of many pools falls from the target, and whether they are all the pools.

    With `stray`, each pool has its own target, within a tenth of the real one.
    """
    amounts = np.sort(amounts)
    every = not stray and math.comb(len(amounts), pool) <= draws
    if every:
        picks = np.array(list(combinations(range(len(amounts)), pool)))
    else:
        picks = _picks(len(amounts), pool, draws, rng)
    step = _roundness(amounts, target)
    reach = target // step // 10 if stray else 0
    targets = target + step * rng.integers(-reach, reach + 1, len(picks))
    rows = max(1, _AT_ONCE // cost(pool))
    batches = (slice(at, at + rows) for at in range(0, len(picks), rows))
    return np.concatenate([nearest(amounts[picks[b]], targets[b]) for b in batches]), every


def _roundness(amounts: Cents, target: int) -> int:
    """Round amounts reach round targets more often than others, so other targets stay as round."""
    step = 1
    while (
        not target % (10 * step)
        and 1000 * step <= target
        and (amounts % (10 * step) == 0).sum() > 1
    ):
        step *= 10
    return step


def _picks(count: int, pool: int, draws: int, rng: np.random.Generator) -> Cents:
    """Rows of indices without repeats, by Floyd's method (Bentley and Floyd 1987)."""
    picks = np.empty((pool, draws), np.int64)
    for index, top in enumerate(range(count - pool, count)):
        drawn = rng.integers(0, top + 1, draws)
        picks[index] = np.where((picks[:index] == drawn).any(axis=0), top, drawn)
    return picks.T


def can_reach(amounts: Cents, target: int, tolerance: int) -> bool | None:
    """Does any subset of all the amounts come near enough? None if that is too much to search."""
    if len(amounts) <= _LARGEST_SEARCH:
        return bool(nearest(amounts[None], np.array([target]))[0] <= tolerance)
    # Taking a refund is the same as starting with it and leaving out its opposite.
    top = target + tolerance - sum(amounts[amounts < 0].tolist())
    usable = np.abs(amounts[np.abs(amounts) <= top])
    if usable.sum(dtype=float) < top - 2 * tolerance:
        return False
    if top > _MOST_BITS:
        return None
    reached, below = 1, (1 << top + 1) - 1  # Bit n of `reached` is set if some subset sums to n.
    for amount in np.sort(usable)[::-1][: _MOST_WORK // top].tolist():
        reached |= (reached << amount) & below
        if reached >> max(top - 2 * tolerance, 0):
            return True
    return False if len(usable) <= _MOST_WORK // top else None
