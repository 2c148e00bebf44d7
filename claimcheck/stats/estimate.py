"""The result that every test returns, and the search that turns a test into an interval."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray
from scipy import special

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Codes = NDArray[np.integer]

LEVEL = 0.05
"""Intervals are 95% whatever threshold a desk sets for chance."""
Z = float(special.ndtri(1 - LEVEL / 2))
LN10 = math.log(10)
SMALLEST_P = 1e-300
TIE = 1e-9
"""Statistics this close, in relative terms, differ only by floating-point error."""


@dataclass(frozen=True)
class Range:
    """A figure and its 95% limits."""

    value: float
    low: float | None = None
    high: float | None = None

    def through(self, change: Callable[[float], float]) -> "Range":
        """The same range on another scale, which may run the other way."""
        low, high = (None if end is None else float(change(end)) for end in (self.low, self.high))
        if low is not None and high is not None and low > high:
            low, high = high, low
        return Range(float(change(self.value)), low, high)


@dataclass(frozen=True)
class Tested:
    """An effect with its two-sided p. A limit is None where the data set no bound."""

    value: float
    p: float
    low: float | None = None
    high: float | None = None
    se: float | None = None

    @property
    def span(self) -> Range:
        return Range(self.value, self.low, self.high)

    def mirrored(self) -> "Tested":
        """The same gap, taken the other way round."""
        low, high = (None if limit is None else -limit for limit in (self.high, self.low))
        return replace(self, value=-self.value or 0.0, low=low, high=high)


def excludes_zero(span: Range | Tested) -> bool:
    return (span.low or 0) * (span.high or 0) > 0


def valid_p(p: SupportsFloat) -> float:
    """Keeps a p-value above zero when it is too small for a float."""
    return min(1.0, max(SMALLEST_P, float(p)))


def normal_p(z: float) -> float:
    """The two-sided p-value of a standard score."""
    return valid_p(2 * special.ndtr(-abs(z)))


def normal_tested(value: float, se: float) -> Tested:
    """The z-test of an estimate whose standard error is known."""
    return Tested(value, normal_p(value / se), value - Z * se, value + Z * se, se)


def t_tested(value: float, se: float, df: float) -> Tested:
    """The t-test of an estimate. Data with no variation give it nothing to go on."""
    if not se > 0 or not df > 0:
        return Tested(float(value), 1.0)
    margin = float(special.stdtrit(df, 1 - LEVEL / 2) * se)
    p = valid_p(2 * special.stdtr(df, -abs(value) / se))
    return Tested(float(value), p, float(value - margin), float(value + margin), float(se))


def boundary(
    accepts: Callable[[float], bool], inside: float, outside: float, steps: int = 36
) -> float:
    """The last value that `accepts`, going from `inside` towards `outside`."""
    for _ in range(steps):
        middle = (inside + outside) / 2
        if accepts(middle):
            inside = middle
        else:
            outside = middle
    return inside


def boundaries(
    accepts: Callable[[Floats], Mask], inside: Floats, outside: Floats
) -> tuple[Floats, Floats]:
    """Many such searches at once: the last values accepted, and the first that are not."""
    for _ in range(24):
        middle = (inside + outside) / 2
        accepted = accepts(middle)
        inside, outside = np.where(accepted, middle, inside), np.where(accepted, outside, middle)
    return inside, outside


def invert(
    p_at: Callable[[float], float], value: float, step: float
) -> tuple[float | None, float | None]:
    """The effects that a test does not reject, searched outwards from the estimate.

    Zero is always tried, so the interval holds zero exactly when p is above 0.05.
    """

    def accepts(effect: float) -> bool:
        return p_at(effect) > LEVEL

    def limit(sign: int) -> float | None:
        inside = value
        if sign * value < 0:
            if not accepts(0.0):
                return boundary(accepts, value, 0.0)
            inside = 0.0
        for doubling in range(1, 13):
            outside = inside + sign * step * 2**doubling
            if not accepts(outside):
                return boundary(accepts, inside, outside, 24)
        return None

    return (limit(-1), limit(1)) if step > 0 else (None, None)
