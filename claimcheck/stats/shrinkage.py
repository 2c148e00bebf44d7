"""How much do units really differ, and what is each one's figure once luck is taken out?

Each estimate is its unit's true figure plus noise, and the true figures are normal about a common
centre. The answer is averaged over their spread on a grid, with a flat prior (Gelman and others,
Bayesian Data Analysis, section 5.4).
"""

import math
from dataclasses import dataclass

import numpy as np

from claimcheck.stats.estimate import Floats

_POINTS = 40
_NEGLIGIBLE = 1e-14


@dataclass(frozen=True)
class Spread:
    """The possible variances `between` units, with a weight for each.

    Each has its `centre`, the `doubt` (a variance) in that centre, and the factor by which the
    units' own `noise` variances are multiplied. `df` is finite if the scale was estimated.
    """

    weights: Floats
    between: Floats
    centre: Floats
    doubt: Floats
    noise: Floats
    df: float = math.inf

    def likeliest(self) -> "Spread":
        at = [int(self.weights.argmax())]
        columns = (self.between, self.centre, self.doubt, self.noise)
        between, centre, doubt, noise = (column[at] for column in columns)
        return Spread(np.ones(1), between, centre, doubt, noise, self.df)


def _on_grid(values: Floats, variances: Floats, taus: Floats, known: bool, step: float) -> Spread:
    precision = 1 / (variances + taus[:, None] ** 2)
    total = precision.sum(1)
    centre = precision @ values / total
    misfit = (precision * ((values - centre[:, None]) ** 2 + step**2 / 12)).sum(1)
    df = max(len(values) - 1, 1)
    noise = np.ones(len(taus)) if known else np.maximum(misfit / df, 1e-200)
    logs = (
        np.log(precision).sum(1) - np.log(total) - (misfit if known else df * np.log(noise))
    ) / 2
    # With the scale unknown the spread is a ratio, on which a flat prior would favour no noise.
    edges = np.concatenate([[0], (taus[1:] + taus[:-1]) / 2, taus[-1:]])
    prior = np.diff(edges if known else np.arctan(edges / np.sqrt(np.median(variances))))
    weights = np.exp(logs - logs.max()) * prior
    weights /= weights.sum()
    return Spread(weights, taus**2 * noise, centre, noise / total, noise, math.inf if known else df)


def spread_of(values: Floats, variances: Floats, widest: float | None, step: float = 0) -> Spread:
    """`widest` is the largest standard deviation between units that the prior allows. Without it
    the variances are known only up to a common factor, which is estimated too. `step` is what the
    values were rounded to, so that a few equal ones do not pass for perfect agreement.
    """
    top = widest or 30 * math.sqrt(variances.max())
    bottom = min(math.sqrt(variances.min()), top) / 30
    taus = np.geomspace(bottom, top, _POINTS)
    coarse = _on_grid(values, variances, taus, bool(widest), step)
    held = np.flatnonzero(coarse.weights > _NEGLIGIBLE)
    if len(held) > _POINTS / 2:
        return coarse
    # Many units pin the spread down more finely than the first grid can show.
    taus = np.linspace(taus[max(held[0] - 1, 0)], taus[min(held[-1] + 1, _POINTS - 1)], _POINTS)
    return _on_grid(values, variances, taus, bool(widest), step)


def _given_spread(values: Floats, variances: Floats, spread: Spread) -> tuple[Floats, Floats]:
    """Each unit's mean and variance, in a row for each possible spread, with its centre known."""
    own = variances * spread.noise[:, None]
    pull = own / (own + spread.between[:, None])
    return values + pull * (spread.centre[:, None] - values), own * (1 - pull)


def shrunken(values: Floats, variances: Floats, spread: Spread) -> tuple[Floats, Floats]:
    """Each unit's likely true figure, and its standard deviation."""
    means, within = _given_spread(values, variances, spread)
    mean = spread.weights @ means
    from_centre = spread.doubt[:, None] * (within / spread.between[:, None]) ** 2
    return mean, np.sqrt(spread.weights @ (within + from_centre + (means - mean) ** 2))


def true_figures(
    values: Floats, variances: Floats, spread: Spread, draws: int, rng: np.random.Generator
) -> Floats:
    """Draws of every unit's true figure, a row for each draw."""
    means, within = _given_spread(values, variances, spread)
    at = rng.choice(len(spread.weights), draws, p=spread.weights)
    shift = np.sqrt(spread.doubt[at]) * rng.standard_normal(draws) / spread.between[at]
    noise = np.sqrt(within)[at] * rng.standard_normal((draws, len(values)))
    return np.asarray(means[at] + within[at] * shift[:, None] + noise)
