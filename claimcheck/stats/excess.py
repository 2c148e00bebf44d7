"""Were there more events than expected? A count against a yardstick that is taken as exact.

`side` is 1 to look for an excess, -1 for a shortfall and 0 for either.
"""

import math
from dataclasses import dataclass
from typing import SupportsFloat

import numpy as np
from scipy import special

from claimcheck.stats.estimate import LEVEL, Floats, Mask, Tested, Z, boundary, valid_p

FEWEST_PERIODS = 3
"""Fewer rows than this cannot show how much the counts ordinarily swing."""
ASSUMED_SWING = 0.1
_SIGN_OF_SWINGS = 0.35  # lenient, since missing real swings costs more than allowing for none
_SPIKE = 0.001


@dataclass(frozen=True)
class Swings:
    """The counts' variance over the Poisson variance, and the degrees of freedom behind that."""

    factor: float = 1.0
    df: float = math.inf


def _sided(above: SupportsFloat, below: SupportsFloat, side: int) -> float:
    return valid_p({1: above, -1: below, 0: 2 * min(float(above), float(below))}[side])


def poisson(observed: float, expected: float, side: int) -> Tested:
    """The exact test of the gap, with Garwood's (1936) limits."""
    above = special.gammainc(observed, expected) if observed else 1.0
    low = float(special.gammaincinv(observed, LEVEL / 2)) if observed else 0.0
    high = float(special.gammaincinv(observed + 1, 1 - LEVEL / 2))
    p = _sided(above, special.gammaincc(observed + 1, expected), side)
    return Tested(observed - expected, p, low - expected, high - expected, math.sqrt(expected))


def normal(observed: float, expected: float, side: int) -> Tested:
    """The textbook approximation, with the limits of the count itself."""
    gap, se, reach = observed - expected, math.sqrt(expected), Z * math.sqrt(max(observed, 1))
    p = _sided(special.ndtr(-gap / se), special.ndtr(gap / se), side)
    return Tested(gap, p, max(gap - reach, -expected), gap + reach, se)


def with_swings(observed: float, expected: float, swings: Swings, side: int) -> Tested:
    """The quasi-Poisson score test, and the means that it does not reject.

    It is never allowed to be surer than the exact test.
    """
    exact, gap = poisson(observed, expected, side), observed - expected
    se = math.sqrt(swings.factor * expected)
    df = min(swings.df, 1e9)
    p = _sided(special.stdtr(df, -gap / se), special.stdtr(df, gap / se), side)
    reach = special.stdtrit(df, 1 - LEVEL / 2) ** 2 * swings.factor / 2
    root = math.sqrt(reach * (reach + 2 * observed))
    low, high = min(gap + reach - root, exact.low or 0), max(gap + reach + root, exact.high or 0)
    return Tested(gap, max(p, exact.p), float(low), float(high), se)


def assumed_swings(expected: Floats, swing: float) -> Swings:
    """Each period's true mean is off its expected figure by about this share."""
    return Swings(1 + swing**2 * float(expected @ expected / expected.sum()))


def measured_swings(observed: Floats, expected: Floats) -> Swings:
    """How far the rows stray from their shared ratio, leaving out any spike.

    A heatwave's month is the excess itself, and must not pass for ordinary variation.
    """
    usable = expected > 0
    observed, expected = observed[usable], expected[usable]
    if len(observed) < FEWEST_PERIODS:
        return assumed_swings(expected, ASSUMED_SWING)
    ordinary = _without_spikes(observed, expected)
    observed, expected = observed[ordinary], expected[ordinary]
    shares, total, df = expected / expected.sum(), max(observed.sum(), 1), len(observed) - 1
    squares = (observed - shares * observed.sum()) ** 2 / total
    pearson = float(squares @ (1 / shares))
    if special.chdtrc(df, pearson) >= _SIGN_OF_SWINGS:
        return Swings()
    # Where large rows swing by the same percentage as small ones, they alone set the variance.
    jackknife = float(squares @ (1 / np.maximum(1 - shares, 1e-9)))
    return Swings(max(pearson / df, jackknife), max(1 / float(shares @ shares) - 1, 1))


def _without_spikes(observed: Floats, expected: Floats) -> Mask:
    """A spike stands out both as a count and as a percentage."""
    usual = expected * max(float(np.median(observed / expected)), 1.0)
    # On this scale a Poisson count has a variance of 1, and skew is mostly gone.
    gaps = 3 * usual ** (1 / 6) * (np.cbrt(observed + 1 / 3) - np.cbrt(usual + 1 / 3))
    return ~(_far_above(gaps) & _far_above(gaps * np.sqrt(usual.mean() / usual)))


def _far_above(gaps: Floats) -> Mask:
    """A one-sided form of Rosner's (1983) test, for up to three in ten being outliers."""
    ordered = np.sort(gaps)
    kept = np.arange(max(FEWEST_PERIODS, math.ceil(0.7 * len(gaps))), len(gaps))
    mean = np.cumsum(ordered)[kept - 1] / kept
    variance = (np.cumsum(ordered**2)[kept - 1] - kept * mean**2) / (kept - 1)
    t = (ordered[kept] - mean) / np.sqrt(np.maximum(variance, 1) * (1 + 1 / kept))
    spikes = ordered[kept[special.stdtr(kept - 1, -t) < _SPIKE / len(gaps)]]
    return np.asarray(gaps >= spikes.min(initial=np.inf))


def yardstick_that_ends_it(
    observed: float, expected: float, swings: Swings, side: int, level: float
) -> float:
    """The expected total, nearest the given one, at which the gap could be chance."""

    def clear(yardstick: float) -> bool:
        if swings.factor > 1:
            return with_swings(observed, yardstick, swings, side).p <= level
        return poisson(observed, yardstick, side).p <= level

    return boundary(clear, expected, max(observed, 1e-9), 50)


def monitor(observed: Floats, expected: Floats, risk: float = 2.0) -> Floats:
    """Wald's running log likelihood ratio for `risk` times the expected rate, against that rate.

    Used for deaths by Spiegelhalter, Grigg, Kinsman and Treasure (2003).
    """
    return np.cumsum(math.log(risk) * observed - (risk - 1) * expected)


def restarted(running: Floats) -> Floats:
    """The same evidence, started afresh whenever it falls below zero (Page's 1954 CUSUM)."""
    return np.asarray(running - np.minimum(np.minimum.accumulate(running), 0))


def threshold(false_alarm: float) -> float:
    """The level at which to ring, with the chance of a miss set equal to that of a false alarm."""
    return math.log((1 - false_alarm) / false_alarm)


def first_alarm(running: Floats, false_alarm: float) -> int | None:
    over = np.flatnonzero(running > threshold(false_alarm))
    return int(over[0]) if len(over) else None
