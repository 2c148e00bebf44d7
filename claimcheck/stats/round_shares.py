"""Are too many percentages round? Each count is redrawn as a binomial at its own share.

Small totals favour round shares (1 in 2, 3 in 5), so an even spread is the wrong yardstick
(Kobak, Shpilkin and Pshenichnikov 2016). The chances are added up, not simulated.
"""

import math

import numpy as np

from claimcheck.stats.digits import Wholes
from claimcheck.stats.estimate import Floats, Mask, valid_p
from claimcheck.stats.one_rate import at_least

_PARTS = 10_000  # shares are compared in hundredths of a point, as whole numbers


def nearest_percent(events: Wholes, totals: Wholes, multiple: int) -> Wholes:
    return np.rint(100 * events / totals / multiple).astype(np.int64) * multiple


def is_round(events: Wholes, totals: Wholes, multiple: int, within: int) -> Mask:
    """`within` is in hundredths of a percentage point."""
    percent = nearest_percent(events, totals, multiple)
    return np.asarray(np.abs(_PARTS * events - 100 * percent * totals) <= within * totals)


def chances(events: Wholes, totals: Wholes, multiple: int, within: int) -> tuple[Floats, Floats]:
    """Each row's chance of a round share, and the rows expected at each multiple from 0 to 100."""
    shares = events / totals
    reach = 6 * np.sqrt(events * (1 - shares)) + 6
    first, last = events - reach, events + reach
    by_row, by_percent = np.zeros(len(events)), []
    for percent in range(0, 101, multiple):
        low = np.maximum(-((within - 100 * percent) * totals // _PARTS), 0)
        high = np.minimum((100 * percent + within) * totals // _PARTS, totals)
        near = np.flatnonzero((low <= high) & (low <= last) & (high >= first))
        n, share = totals[near], shares[near]
        chance = at_least(low[near], n, share) - at_least(high[near] + 1, n, share)
        by_row[near] += chance
        by_percent.append(chance.sum())
    return np.clip(by_row, 0, 1), np.array(by_percent)


def upper_tail(seen: int, chances: Floats) -> float:
    """The chance of at least `seen` successes, from a binomial with the same mean and variance.

    Rows that are certain either way are counted first.
    """
    certain = chances > 1 - 1e-12
    rest, seen = chances[~certain], seen - int(certain.sum())
    mean = float(rest.sum())
    if seen <= 0 or mean <= 0:
        return 1.0
    trials = max(mean**2 / max(float(rest @ rest), 1e-300), seen)
    return valid_p(at_least(seen, trials, mean / trials))


def spread(chances: Floats) -> float:
    """The standard deviation of the number of round shares."""
    return math.sqrt(float(chances @ (1 - chances)))
