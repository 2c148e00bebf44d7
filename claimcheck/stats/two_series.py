"""Do two series move together, beyond each one's own trend?

The series engine assumes AR(1) noise of one size. Growing series are noisier late than early, and
smooth ones have a longer memory; either makes unrelated series look linked. So its interval is
widened by what the whitened series still show of each.
"""

import math

import numpy as np

from claimcheck.stats import series
from claimcheck.stats.estimate import Floats, Tested, t_tested
from claimcheck.stats.regression import Line

_BENDS = 0.1
_ENOUGH_FOR_A_CURVE = 7
_ENOUGH_FOR_A_CUBIC = 14


def trend_terms(x: Floats, y: Floats, steps: Floats) -> list[Floats]:
    """A straight line or, if both series bend, a curve: steady growth is not a straight line."""
    time = (steps - steps.mean()) / steps.std()
    bends = (series.fit(values, time**2, [time], steps) for values in (x, y))
    if len(steps) < _ENOUGH_FOR_A_CURVE or not all(fit and fit.p < _BENDS for fit in bends):
        return [time]
    return [time, time**2, *([time**3] if len(steps) >= _ENOUGH_FOR_A_CUBIC else [])]


def _autocorrelations(values: Floats) -> Floats:
    """Up to a fifth of the length."""
    sums = np.fft.irfft(np.abs(np.fft.rfft(values, 2 * len(values))) ** 2)
    return np.asarray(sums[1 : max(2, len(values) // 5)] / sums[0])


def _widening(line: Line, fit: series.Fit) -> float:
    """The factor on the standard error, after White (1980) and Bartlett (1935)."""
    both = np.array([line.x, line.y - fit.value * line.x])
    both = both[:, 1:] - fit.phi * both[:, :-1]
    x, misses = both - both.mean(axis=1, keepdims=True)
    if not (scale := (x @ x) * (misses @ misses) / len(x)):
        return 1.0
    # A point with much leverage pulls the fit to itself, which hides the size of its miss.
    kept = np.maximum(1 - x**2 / (x @ x), 1e-3)
    uneven = x**2 @ (misses / kept) ** 2 / scale
    memory = 1 + 2 * _autocorrelations(x) @ _autocorrelations(misses)
    return math.sqrt(max(1, float(uneven)) * max(1, float(memory)))


def slope(line: Line, steps: Floats) -> tuple[Tested, float] | None:
    """The slope of y on x, and the slope at which r² would be a half."""
    if (fit := series.fit(line.y, line.x, list(line.basis[:, :-1].T), steps)) is None:
        return None
    # One t distribution with the mixture's spread stands in for it, so that it can be widened.
    error = math.sqrt(fit.weights @ (fit.errors**2 + (fit.centres - fit.value) ** 2))
    wider = error * _widening(line, fit)
    return t_tested(fit.value, wider, fit.df), error * math.sqrt(fit.df)
