"""What do several studies say together? Each has an estimate and that estimate's variance."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from claimcheck.stats.estimate import (
    LEVEL,
    Floats,
    Tested,
    boundary,
    normal_tested,
    t_tested,
    valid_p,
)

FEW_STUDIES = 5
_TWO_DIFFER = 0.2
"""The p at which two studies count as differing. Simulated false alarms then stay under 10%."""


@dataclass(frozen=True)
class Mixture:
    """Normal distributions, one for each point of a grid. The weights add up to 1."""

    means: Floats
    sds: Floats
    weights: Floats

    @classmethod
    def weighted_by(cls, logs: Floats, means: Floats, variances: Floats) -> "Mixture":
        return cls(means, np.sqrt(variances), special.softmax(logs))

    def beyond(self, value: float, side: int) -> float:
        """The probability above `value` if `side` is 1, and below it if -1."""
        return min(1.0, float(self.weights @ special.ndtr(side * (self.means - value) / self.sds)))

    def limit(self, tail: float, side: int) -> float:
        """The value that has `tail` of the probability beyond it."""
        centre, step = float(self.weights @ self.means), float(self.sds.min())
        inside, outside = centre - side * step, centre + side * step
        while self.beyond(inside, side) < tail or self.beyond(outside, side) > tail:
            step *= 4
            inside, outside = centre - side * step, centre + side * step
        return boundary(lambda value: self.beyond(value, side) > tail, inside, outside)

    def tested(self) -> Tested:
        """The median and 95% limits, with twice the probability on the far side of zero as p."""
        low, high = self.limit(LEVEL / 2, -1), self.limit(LEVEL / 2, 1)
        p = valid_p(2 * min(self.beyond(0, 1), self.beyond(0, -1)))
        se = (self.limit(special.ndtr(-1), 1) - self.limit(special.ndtr(-1), -1)) / 2
        return Tested(0.0 if p > 1 - 1e-9 else self.limit(0.5, 1), p, low, high, se)


@dataclass(frozen=True)
class Disagreement:
    """How far studies differ: Cochran's Q, its p, and the share of it beyond chance (I²)."""

    q: float
    p: float
    share: float
    between: float
    """DerSimonian and Laird's (1986) variance between the studies' true effects."""


def fixed_effect(estimates: Floats, variances: Floats) -> Tested:
    """Weights each study by its precision. Assumes that all measure the very same effect."""
    precision = float((1 / variances).sum())
    return normal_tested(float((estimates / variances).sum()) / precision, precision**-0.5)


def disagreement(estimates: Floats, variances: Floats) -> Disagreement:
    weights, df = 1 / variances, len(estimates) - 1
    q = float(weights @ (estimates - np.average(estimates, weights=weights)) ** 2)
    if q <= df or not df:
        return Disagreement(q, valid_p(special.chdtrc(df, q)) if df else 1.0, 0.0, 0.0)
    # The sum of all products of two weights, which one huge study cannot round to nothing.
    pairs = 2 * float(weights[1:] @ np.cumsum(weights)[:-1])
    between = (q - df) * float(weights.sum()) / pairs
    return Disagreement(q, valid_p(special.chdtrc(df, q)), (q - df) / q, between)


def dersimonian_laird(estimates: Floats, variances: Floats) -> Tested:
    """The usual random-effects answer, which treats the spread between studies as known."""
    return fixed_effect(estimates, variances + disagreement(estimates, variances).between)


def random_effects(estimates: Floats, variances: Floats) -> Mixture:
    """The average effect, allowing for every spread τ between studies that the data leave open.

    The prior is flat on the effect, and half-Cauchy on the root of τ over the median standard
    error, so units do not matter. Its peak at zero keeps power when studies agree, and its long
    tail holds false alarms down when a few of them differ widely.
    """
    scale = math.sqrt(np.median(variances))
    widest = 300 * max(scale, float(np.ptp(estimates)))
    step = min(0.2, 1 / math.sqrt(len(estimates)))
    log_spread = np.arange(math.log(variances.min()) / 2 - 12, math.log(widest), step)
    spread = np.exp(log_spread)
    weights = 1 / (variances + spread[:, None] ** 2)
    precision = weights.sum(1)
    means = weights @ estimates / precision
    misfit = (weights * (estimates - means[:, None]) ** 2).sum(1)
    logs = (np.log(weights).sum(1) - np.log(precision) - misfit) / 2
    prior = log_spread / 2 - np.log1p(spread / scale)
    return Mixture.weighted_by(logs + prior, means, 1 / precision)


def average_effect(estimates: Floats, variances: Floats) -> Tested:
    """Random effects or, if a few studies differ, Hartung and Knapp's t where it is wider.

    With so few, the prior would otherwise be most of what is known of their spread.
    """
    ours, spread = random_effects(estimates, variances).tested(), disagreement(estimates, variances)
    if len(estimates) >= FEW_STUDIES or spread.p > (_TWO_DIFFER if len(estimates) == 2 else LEVEL):
        return ours
    weights, df = 1 / (variances + spread.between), len(estimates) - 1
    mean = float(np.average(estimates, weights=weights))
    se = math.sqrt(np.average((estimates - mean) ** 2, weights=weights) / df)
    return max(ours, t_tested(mean, se, df), key=lambda test: test.p)


def without_each(estimates: Floats, variances: Floats) -> Floats:
    """The fixed-effect z with each study left out in turn."""
    weights = 1 / variances
    left = np.maximum(weights.sum() - weights, weights.min())
    return np.asarray((weights @ estimates - weights * estimates) / np.sqrt(left))


def small_study_p(estimates: Floats, variances: Floats) -> float:
    """Do small studies find more than large ones, as when dull results go unpublished?

    Egger's regression of the estimate on its standard error, with weights that allow for the
    spread between studies (Thompson and Sharp 1999).
    """
    errors = np.sqrt(variances)
    weights = 1 / (variances + disagreement(estimates, variances).between)
    centred = errors - np.average(errors, weights=weights)
    if np.ptp(errors) <= 1e-6 * errors.max():
        return 1.0
    information = float(weights @ centred**2)
    slope = float(weights @ (centred * estimates)) / information
    return t_tested(slope, information**-0.5, len(estimates) - 2).p
