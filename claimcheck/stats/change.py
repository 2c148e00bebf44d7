"""Is the change between two periods more than the ordinary movement of the series?

The effect is always the change as stated, from one figure to the other. Only the yardstick is
estimated: the noise that is left once a real change, of whatever shape, is taken out.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from claimcheck.stats import series
from claimcheck.stats.estimate import Floats, Tested
from claimcheck.stats.one_rate import normal_tested

ASSUMED_VARIATION = 0.2
"""How much a yearly count is taken to vary, beyond the luck of counting, with no history."""
FEWEST_PERIODS = 4
"""With fewer, the series cannot show how much it ordinarily moves."""
_MOST_MEMORY = 0.85
"""A movement that fades more slowly than this autocorrelation is a change of level, not noise."""


def against_movement(
    y: Floats, at: Floats, start: int, end: int, seasons: Sequence[Floats] = ()
) -> series.Fit | None:
    """The gap `y[end] - y[start]`, with the uncertainty that the series' noise gives it.

    The series engine is run for each shape that a real change could take, and the shapes are
    weighted by how well they fit. None if the series is too short.
    """
    shapes = _shapes(y, at, start, end) if len(y) >= FEWEST_PERIODS else []
    fits = [(fit, odds) for shape, odds in shapes if (fit := series.fit(y, shape, seasons, at))]
    if not fits:
        return None
    logs = np.array([fit.evidence + math.log(odds) for fit, odds in fits])
    shares = np.exp(logs - logs.max()) / np.exp(logs - logs.max()).sum()
    # Noise that is remembered builds up over the span, to a limit.
    memory, span = (
        np.clip(series.PHI, -_MOST_MEMORY, _MOST_MEMORY),
        max(round(at[end] - at[start]), 1),
    )
    widening = np.sqrt(2 * (1 - series.PHI) * (1 - memory**span) / (1 - memory))
    errors = np.concatenate([fit.noise * widening for fit, _ in fits])
    weights = np.concatenate(
        [f.weights * share for (f, _), share in zip(fits, shares, strict=True)]
    )
    return replace(
        fits[int(shares.argmax())][0],
        weights=weights,
        centres=np.full(len(errors), y[end] - y[start]),
        errors=errors,
        unit=float(weights @ errors),
    )


def _shapes(y: Floats, at: Floats, start: int, end: int) -> list[tuple[Floats, float]]:
    """A steady trend, a ramp between the two periods, or one step; each with its prior odds."""
    before = np.arange(start + 1, end + 1)
    explained = np.cumsum(y - y.mean())[start:end] ** 2 / (before * (len(y) - before))
    jumps = np.abs(np.diff(y[start : end + 1]))
    steps = {int(before[explained.argmax()]), int(before[jumps.argmax()])}
    return [
        (at, 1),
        (np.clip(at, at[start], at[end]), 1),
        *((1.0 * (at >= at[step]), 1 / len(before)) for step in sorted(steps)),
    ]


def two_counts(later: float, earlier: float, variation: float, exposure: float = 1) -> Tested:
    """The log ratio of two counts, if each varies by `variation` as well as by chance."""
    value = math.log((later + 0.5) / (earlier + 0.5) / exposure)
    return normal_tested(value, math.sqrt(_counting(later, earlier) + 2 * variation**2))


def variation_that_hides(later: float, earlier: float, z: float, exposure: float = 1) -> float:
    """The ordinary variation at which the two counts stop being `z` standard errors apart."""
    gap = two_counts(later, earlier, 0, exposure).value
    return math.sqrt(max((gap / z) ** 2 - _counting(later, earlier), 0) / 2)


def _counting(later: float, earlier: float) -> float:
    return 1 / (later + 0.5) + 1 / (earlier + 0.5)
