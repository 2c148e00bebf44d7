"""Is a series going somewhere, or only wandering? And how often does it pause by chance?"""

import math
from collections.abc import Sequence

import numpy as np

from claimcheck.stats import series
from claimcheck.stats.estimate import LEVEL, TIE, Floats

PRIORS = {6: (0, -0.2), 10: (0.15, -0.2), 15: (0.5, -0.2), 20: (0.15, -0.2), 40: (0.5, 0.2)}
_ENOUGH_TO_BEND = 30
_WALK_FAVOURED, _CLEAR = math.log(3), LEVEL / 5
_SPAN, _ONE_IN_100 = 4, -2.33


def bend(y: Floats, t: Floats, others: Sequence[Floats], at: Floats) -> list[Floats]:
    """A term for a plain bend, which would otherwise pass for noise. It leaves the slope alone."""
    if len(y) < _ENOUGH_TO_BEND:
        return []
    centred = t - t.mean()
    curve = centred**2 - centred * (centred**3).sum() / (centred**2).sum()
    fit = series.fit(y, curve, [t, *others], at)
    return [curve] if fit and fit.p < _CLEAR else []


def may_be_walk(y: Floats, term: Floats, others: Sequence[Floats], at: Floats) -> bool:
    """Do the data favour a random walk, in which this term's effect could be chance?

    They must favour it by three to one, and changes must not tend to undo each other, by the
    variance-ratio test (Lo and MacKinlay 1988). They do in global temperature, but not in prices.
    """
    usual, walk = (series.fit(y, term, others, at, prior=p) for p in (series.FLAT, series.WALK))
    if not (usual and walk) or walk.p <= _CLEAR or walk.evidence - usual.evidence < _WALK_FAVOURED:
        return False
    left = y - usual.fitted
    changes, longer = np.diff(left), left[_SPAN:] - left[:-_SPAN]
    if len(changes) < 4 * _SPAN:
        return True
    ratio = longer.var() / changes.var() / _SPAN * len(changes) / len(longer)
    error = math.sqrt(2 * (2 * _SPAN - 1) * (_SPAN - 1) / (3 * _SPAN * len(changes)))
    return bool((ratio - 1) / error > _ONE_IN_100)


def rolling(y: Floats, t: Floats, length: int) -> Floats:
    """The least-squares slope of every run of `length` periods."""

    def sums(values: Floats) -> Floats:
        total = np.concatenate([[0], np.cumsum(values)])
        return np.asarray(total[length:] - total[:-length], dtype=float)

    x, z = t - t.mean(), y - y.mean()
    spread = sums(x * x) - sums(x) ** 2 / length
    slopes = (sums(x * z) - sums(x) * sums(z) / length) / spread
    return np.where(np.abs(slopes) > TIE * np.ptp(y) / np.ptp(t), slopes, 0.0)
