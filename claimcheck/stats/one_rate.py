"""Shares from one sample: against a fixed figure, and against each other.

Counts need not be whole, since a weighted sample is worth a fractional number of interviews.
"""

import math
from bisect import bisect_right

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from claimcheck.stats.estimate import LEVEL, Floats, Range, Tested, Z, boundary, normal_p, valid_p

_TIE = 1e-7


def at_least(events: ArrayLike, total: ArrayLike, share: ArrayLike) -> Floats:
    """The binomial's upper tail, found directly: one minus the rest loses a small tail."""
    rest = np.subtract(total, events)
    tail = special.betainc(np.maximum(events, 1e-300), np.maximum(rest, 0) + 1, np.asarray(share))
    return np.where(np.less_equal(events, 0), 1.0, np.where(rest < 0, 0.0, tail))


def binomial_test(events: int, total: int, share: float) -> float:
    """The exact two-sided p: the chance of a count no likelier than this one, as in R."""
    if events < total * share:
        events, share = total - events, 1 - share

    def log_chance(count: int) -> float:
        ways = -special.betaln(count + 1, total - count + 1)
        return float(ways + special.xlogy(count, share) + special.xlog1py(total - count, -share))

    # The chances rise up to the mean, so the other tail's edge is found by halving.
    seen, below = log_chance(events) + _TIE, range(min(math.floor(total * share) + 1, events))
    edge = bisect_right(below, seen, key=log_chance) - 1
    return valid_p(at_least(events, total, share) + at_least(total - edge, total, 1 - share))


def lead_score(first: float, second: float, size: float, lead: float) -> float:
    """The score statistic for one answer's share exceeding another's by `lead` (Tango 1998)."""
    b = -first - second + (2 - first + second) * lead
    behind = (math.sqrt(max(b * b + 8 * second * lead * (1 - lead), 0)) - b) / 4
    variance = (2 * behind + lead * (1 - lead)) / size
    return (first - second - lead) / math.sqrt(max(variance, 1e-300))


def lead_error(first: float, second: float, size: float) -> float:
    """The standard error of a lead. One share's gain is the other's loss, which widens it."""
    return math.sqrt(max(first + second - (first - second) ** 2, 0) / size)


def lead_tested(first: float, second: float, size: float) -> Tested:
    """Is one answer ahead of another in the same sample? The score test, with its limits."""
    lead = first - second
    low, high = (
        boundary(lambda gap: abs(lead_score(first, second, size, gap)) < Z, lead, end)
        for end in (-1.0, 1.0)
    )
    p = normal_p(lead_score(first, second, size, 0))
    return Tested(lead, p, low, high, (high - low) / (2 * Z))


def count_ratio(later: int, earlier: int, exposure: float = 1.0) -> Range | None:
    """The exact limits of a ratio of Poisson counts, each over its exposure; None over zero."""
    if not earlier:
        return None
    low = special.betaincinv(later, earlier + 1, LEVEL / 2) if later else 0.0
    high = special.betaincinv(later + 1, earlier, 1 - LEVEL / 2)
    ends = (float(share / (1 - share)) / exposure for share in (low, high))
    return Range(later / earlier / exposure, *ends)
