"""How closely do two measures go together? Pearson's r, its interval and its Bayes factor."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy import special

from claimcheck.stats.estimate import LEVEL, LN10, Floats, Range, Tested, t_tested, valid_p
from claimcheck.stats.regression import Line, fit
from claimcheck.stats.scores import ranked

PRIORS = {"default": 1.0, "medium": 1 / 3, "small": 1 / 27}
"""Widths of the stretched beta prior on a correlation. At 1, every value is equally likely."""
_MOST_BLOCKS = 400


def slope(line: Line) -> Tested:
    """The robust test, unless it has doubts about a textbook result that the ranks bear out.

    One outlier can blind the robust test to a link that is plain in every other row. The ranks'
    p counts tenfold, so they add at most one false alarm in 200.
    """
    robust, plain = line.robust(), line.plain()
    if robust.p <= LEVEL / 5 or plain.p > LEVEL:
        return robust
    ranks = fit(replace(line.points, x=ranked(line.x), y=ranked(line.y)))
    if ranks is None or ranks.slope * line.slope <= 0:
        return robust
    p = max(plain.p, 10 * ranks.robust().p)
    if p >= min(robust.p, LEVEL):
        return robust
    return t_tested(line.slope, abs(line.slope / float(special.stdtrit(line.df, p / 2))), line.df)


def as_r(slope: Tested, unit: float) -> Range:
    """The correlation that goes with a slope. `unit` is the slope at which r² is a half.

    The limits use Kraemer's (1973) t approximation, so they exclude zero when the slope's do.
    """

    def limit(end: float | None, widest: float) -> float:
        if end is None:
            return widest
        return math.tanh(math.asinh(slope.value / unit) + math.asinh((end - slope.value) / unit))

    return Range(limit(slope.value, 0), limit(slope.low, -1), limit(slope.high, 1))


def factor(r: float, n: float, width: float = 1.0, direction: int = 0) -> float:
    """log10 of the Bayes factor for a correlation against none (Ly, Verhagen and Wagenmakers 2016).

    It integrates the exact likelihood over Fisher's z. `direction` keeps one side of the prior.
    """
    r = min(max(r, -1 + 1e-12), 1 - 1e-12)
    stretch = np.sinh(np.linspace(-12, 12, 801))
    z = np.r_[stretch / n, math.atanh(r) + stretch / math.sqrt(n) / 10]
    z = np.unique(z[(direction * z >= 0) & (np.abs(z) < 40)])

    def log_cosh(values: Floats) -> Floats:
        return np.asarray(np.logaddexp(values, -values) - math.log(2))

    def log_likelihood(at: Floats) -> Floats:
        series = _hypergeometric(n - 0.5, (1 + r * np.tanh(at)) / 2)
        return log_cosh(at) / -2 - (n - 1.5) * log_cosh(at - math.atanh(r)) + np.log(series)

    logs = log_likelihood(z) - 2 / width * log_cosh(z) - special.betaln(0.5, 1 / width)
    area = np.trapezoid(np.exp(logs - logs.max()), z) * (2 if direction else 1)
    return float(logs.max() + math.log(area) - log_likelihood(np.zeros(1))[0]) / LN10


def _hypergeometric(c: float, x: Floats) -> Floats:
    """₂F₁(½, ½; c; x). For a large c scipy's overflows, and two terms are enough."""
    return np.asarray(special.hyp2f1(0.5, 0.5, c, x)) if c < 80 else 1 + x / (4 * c)


def bootstrap(line: Line, *, draws: int, rng: Generator) -> Tested:
    """The percentile bootstrap of r, resampling rows or whole clusters.

    Many units are first dealt at random into blocks, whose sums vary as the units' sums do.
    """
    x, y, units = line.x / line.x.std(), line.y / line.y.std(), line.points.clusters
    if units is None:
        units = np.lexsort((y.round(9), x.round(9))).argsort()  # whatever order the rows came in
    blocks = rng.permutation(int(units.max()) + 1)[units] % _MOST_BLOCKS
    sums = np.array([np.bincount(blocks, part) for part in (None, x, y, x * x, y * y, x * y)])
    picks = rng.integers(sums.shape[1], size=(draws, sums.shape[1]))
    n, sx, sy, xx, yy, xy = (column[picks].sum(axis=1) for column in sums)
    spreads = np.maximum((xx - sx**2 / n) * (yy - sy**2 / n), 1e-12)
    found = np.clip((xy - sx * sy / n) / np.sqrt(spreads), -1, 1)
    low, high = np.quantile(found, [LEVEL / 2, 1 - LEVEL / 2])
    p = valid_p((1 + 2 * min((found <= 0).sum(), (found >= 0).sum())) / (1 + draws))
    return Tested(line.r, p, float(low), float(high))


def total_least_squares(line: Line) -> float | None:
    """The slope that minimises distances at right angles to the line, in standard units.

    Scaling both columns first (the reduced major axis) keeps it from depending on their units.
    """
    return math.copysign(float(line.y.std() / line.x.std()), line.slope) if line.slope else None
