"""One figure from a column, and how far it could be off if the rows are a sample.

Weights are survey weights: they say how many a row stands for, not how many were asked. Limits
come from linearisation (Kish 1965), and for a median from Woodruff's (1952) method.
"""

import math

import numpy as np
from scipy import special

from claimcheck.stats.estimate import LEVEL, TIE, Floats, Range, t_tested


def effective_size(weights: Floats) -> float:
    """How many rows of equal weight would tell as much (Kish 1965)."""
    scaled = weights / weights.max()
    return float(scaled.sum() ** 2 / (scaled @ scaled))


def quantile(values: Floats, weights: Floats, share: float) -> float:
    """Of sorted values. Where the share falls between two, it is midway, as a median is."""
    running = np.cumsum(weights)
    target, dust = share * running[-1], TIE * float(weights.min())
    places = np.searchsorted(running, [target - dust, target + dust])
    return float(values[np.minimum(places, len(values) - 1)].mean())


def median_range(values: Floats, weights: Floats, size: float) -> Range:
    """Of sorted values. The number below the true median is binomial, whatever their shape."""
    middle, n = quantile(values, weights, 0.5), math.floor(size + TIE)
    if 0.5**n > LEVEL / 2:
        return Range(middle)
    rank = math.floor(special.bdtrik(LEVEL / 2, n, 0.5)) + 1
    edge = (rank - 0.5) / n
    return Range(middle, quantile(values, weights, edge), quantile(values, weights, 1 - edge))


def ratio_range(tops: Floats, bottoms: Floats, repeats: Floats) -> Range:
    """One sum over another, which a weighted mean is too. Each row occurs `repeats` times."""
    n, bottom = float(repeats.sum()), float(repeats @ bottoms)
    ratio = float(repeats @ tops) / bottom
    misses = (tops - ratio * bottoms) / bottom
    if n < 2 or np.abs(misses).max() <= TIE * abs(ratio) / n:
        return Range(ratio)
    return t_tested(ratio, math.sqrt(repeats @ misses**2 * n / (n - 1)), n - 1).span


def largest_parts(amounts: Floats, most: int) -> Floats:
    """The share of the sum that the largest amount makes up, the largest two, and so on."""
    most = min(most, len(amounts))
    return np.cumsum(np.sort(np.partition(amounts, -most)[-most:])[::-1]) / float(amounts.sum())


def resolution(values: Floats) -> float:
    """The last decimal place that the figures were written to: 0.1 for 31.4. At most 1."""
    steps = (10.0**-decimals for decimals in range(13))
    exact = (s for s in steps if np.allclose(values / s, np.round(values / s), rtol=1e-13, atol=0))
    return next(exact, 0.0)
