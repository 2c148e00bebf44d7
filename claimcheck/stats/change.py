"""Is the change between two periods more than the ordinary movement of the series?

The effect is always the change as stated, from one figure to the other. Only the yardstick is
estimated: the noise that is left once a real change, of whatever shape, is taken out.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from claimcheck.stats import series
from claimcheck.stats.estimate import TIE, Floats, Tested, normal_tested, valid_p

ASSUMED_VARIATION = 0.2
"""How much a yearly count is taken to vary, beyond the luck of counting, with no history."""
FEWEST_PERIODS = 4
"""With fewer, the series cannot show how much it ordinarily moves."""
_STEADY_RUN, _DIRECT = 6, 0.98
_ROOM_FOR_TWO_TERMS = 15
_ENOUGH_TO_SPOT_SHOCKS, _SHOCK = 10, 3
_PRIORS = {6: (0, -0.5), 15: (0.25, -0.5), 20: (0.2, -0.4), 30: (0.45, -0.1), 40: (0.5, 0)}
_MEMORY = np.clip(series.PHI, -0.85, 0.85)
"""A movement that fades more slowly than this is a change of level, not noise."""


@dataclass(frozen=True)
class Movement:
    """The noise in one step of a series, for each shape of change and each autocorrelation."""

    best: series.Fit
    weights: Floats
    steps: Floats

    def of(self, gap: float, span: float, least: float = 0) -> series.Fit:
        """A gap across `span` periods. `least` is an error that is known to be there."""
        built_up = (1 - _MEMORY ** max(round(span), 1)) / (1 - _MEMORY)
        errors = np.maximum(self.steps * np.sqrt(built_up), least).ravel()
        weights = self.weights.ravel()
        return replace(
            self.best,
            weights=weights,
            centres=np.full(len(errors), gap),
            errors=errors,
            unit=float(weights @ errors),
        )


def movement(
    y: Floats, at: Floats, start: int, end: int, seasons: Sequence[Floats] = ()
) -> Movement | None:
    """How much the series ordinarily moves. None if it is too short to tell.

    The series engine is run for each shape that a real change could take, and the shapes are
    weighted by how well they fit.
    """
    travelled = float(np.abs(np.diff(y[start : end + 1])).sum())
    if end - start >= _STEADY_RUN and abs(y[end] - y[start]) > _DIRECT * travelled:
        # It hardly turned back, so a slump or boom at some other time is no yardstick.
        y, at, seasons, start, end = y[start : end + 1], at[start : end + 1], (), 0, end - start
    y = _without_shocks(y) if len(y) >= _ENOUGH_TO_SPOT_SHOCKS else y
    shapes = _shapes(y, at, start, end) if len(y) >= FEWEST_PERIODS else []
    fits, logs, prior = [], [], series.Prior.suiting(len(y), _PRIORS)
    for terms, odds in shapes:
        fit = series.fit(y, terms[0], [*terms[1:], *seasons], at, prior=prior)
        if fit and fit.df > 1:
            fits.append(fit)
            logs.append(_evidence(fit, y) + math.log(odds))
    if not fits:
        return None
    shares = special.softmax(logs)
    return Movement(
        best=fits[int(shares.argmax())],
        weights=np.array([fit.weights for fit in fits]) * shares[:, None],
        steps=np.array([fit.noise for fit in fits]) * np.sqrt(2 * (1 - series.PHI)),
    )


def _without_shocks(y: Floats) -> Floats:
    """A lockdown or a misprint is not ordinary movement: such leaps are cut to a large step."""
    steps = np.diff(y)
    usual = np.median(steps)
    reach = _SHOCK * np.quantile(np.abs(steps - usual), 0.7)
    cut = np.clip(steps, usual - reach, usual + reach)
    return np.append(0, np.cumsum(cut)) if reach > TIE * np.ptp(y) else y


def _evidence(fit: series.Fit, y: Floats) -> float:
    """The log marginal likelihood, if each term could account for all of the series' spread."""
    reach = math.sqrt(2 * math.pi * len(y)) * max(float(y.std()), fit.spread)
    noise = math.lgamma(fit.df / 2) - fit.df / 2 * math.log(math.pi)
    return fit.evidence + noise + fit.df * math.log(reach)


def _shapes(y: Floats, at: Floats, start: int, end: int) -> list[tuple[list[Floats], float]]:
    """A steady trend, a ramp between the two periods or one step, and each of the last two on top
    of a trend; each with its prior odds.
    """
    before = np.arange(start + 1, end + 1)
    explained = np.cumsum(y - y.mean())[start:end] ** 2 / (before * (len(y) - before))
    jumps = np.abs(np.diff(y[start : end + 1]))
    steps = {int(before[explained.argmax()]), int(before[jumps.argmax()])}
    changes = [(np.clip(at, at[start], at[end]), 1.0)]
    changes += [(1.0 * (at >= at[step]), 1 / len(before)) for step in sorted(steps)]
    alone = [([term], odds) for term, odds in changes]
    on_a_trend = [([term, at], odds) for term, odds in changes if len(y) >= _ROOM_FOR_TWO_TERMS]
    return [([at], 1), *alone, *on_a_trend]


def seasonal_part(y: Floats, at: Floats, seasons: Sequence[Floats], start: int, end: int) -> float:
    """How much of the gap between two periods the time of year accounts for."""
    terms = np.column_stack([np.ones(len(y)), at - at.mean(), *seasons])
    return float((terms[end] - terms[start])[2:] @ np.linalg.lstsq(terms, y)[0][2:])


def steady_growth_p(changes: Floats, error: float) -> float:
    """Could sampling error alone make equal changes look as uneven as these? Chi-squared."""
    misfit = float(((changes - changes.mean()) ** 2).sum()) / error**2
    return valid_p(special.chdtrc(len(changes) - 1, misfit))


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
