"""Pools trials that count events in two arms. Ratios are handled as their logs."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special

from claimcheck.stats import strata
from claimcheck.stats.estimate import (
    LEVEL,
    Floats,
    Mask,
    Tested,
    boundary,
    normal_tested,
    t_tested,
    valid_p,
)
from claimcheck.stats.two_rates import expected_events

Scale = Literal["odds_ratio", "ratio", "difference"]
MOST_EXACT_EVENTS = 1000
_FURTHEST_LOG = 25.0


@dataclass(frozen=True)
class Trials:
    """In each trial, `a` events among `n` treated against `c` among `m` controls."""

    a: Floats
    n: Floats
    c: Floats
    m: Floats

    @property
    def columns(self) -> tuple[Floats, Floats, Floats, Floats]:
        return self.a, self.n, self.c, self.m

    def only(self, kept: Mask) -> "Trials":
        return Trials(*(column[kept] for column in self.columns))

    def summed(self) -> "Trials":
        return Trials(*(column.sum(keepdims=True) for column in self.columns))

    def swapped(self) -> "Trials":
        return Trials(self.c, self.m, self.a, self.n)

    @property
    def telling(self) -> Mask:
        """A trial in which everyone fared alike says nothing about a ratio."""
        return (self.a + self.c > 0) & (self.a + self.c < self.n + self.m)

    @property
    def has_zero(self) -> Mask:
        return np.asarray(np.min([self.a, self.c, self.n - self.a, self.m - self.c], axis=0) == 0)

    @property
    def sparse(self) -> bool:
        return bool(self.has_zero.mean() >= 0.25)

    def with_halves(self) -> "Trials":
        """Half a case added to each cell of the trials that have an empty one."""
        half = self.has_zero / 2
        return Trials(self.a + half, self.n + 2 * half, self.c + half, self.m + 2 * half)


def each_trial(trials: Trials, scale: Scale) -> tuple[Floats, Floats]:
    """Every trial's own estimate and variance, with halves added where a cell is empty."""
    a, n, c, m = trials.with_halves().columns
    if scale == "difference":
        return a / n - c / m, a * (n - a) / n**3 + c * (m - c) / m**3
    if scale == "ratio":
        return np.log(a * m / (c * n)), (n - a) / (a * n) + (m - c) / (c * m)
    return np.log(a * (m - c) / (c * (n - a))), 1 / a + 1 / (n - a) + 1 / c + 1 / (m - c)


def evenly_weighted(trials: Trials) -> tuple[Floats, Floats]:
    """Each telling trial's log odds ratio and variance, in a form that can be pooled without bias.

    A trial's own variance moves with its result, and many small trials add that up to a false
    effect. So it is taken at the pooled odds ratio, and each estimate has Haldane's halves.
    """
    a, n, c, m = trials.only(trials.telling).columns
    top, bottom, _ = strata.odds_terms(a, n, c, m)
    fitted = expected_events(a + c, n, m, top.sum() / bottom.sum())
    cells = np.array([fitted, n - fitted, a + c - fitted, m - a - c + fitted])
    estimates = np.log((a + 0.5) * (m - c + 0.5) / ((c + 0.5) * (n - a + 0.5)))
    return estimates, (1 / np.maximum(cells, 0.25)).sum(0)


def peto(trials: Trials) -> tuple[Floats, Floats]:
    """Each telling trial's log odds ratio and variance, from observed less expected events."""
    a, n, c, m = trials.only(trials.telling).columns
    variances = strata.shuffled_variance(a, n, c, m)
    return (a * m - c * n) / (n + m) / variances, 1 / variances


def _terms(trials: Trials, scale: Scale) -> strata.Terms:
    if scale != "difference":
        return (strata.ratio_terms if scale == "ratio" else strata.odds_terms)(*trials.columns)
    # The gap's variance is Sato, Greenland and Robins's (1989).
    a, n, c, m = trials.columns
    size = n + m
    top, bottom = (a * m - c * n) / size, n * m / size
    tilt = (n**2 * c - m**2 * a + n * m * (m - n) / 2) / size**2
    spread = (a * (m - c) + c * (n - a)) / (2 * size)
    gap = top.sum() / bottom.sum()
    return strata.Terms(top, bottom, (gap * tilt.sum() + spread.sum()) / bottom.sum() ** 2)


def mantel_haenszel(trials: Trials, scale: Scale, cautious: bool = False) -> Tested | None:
    """One effect shared by all the trials. None if it is an infinite ratio, or has no variance.

    `cautious` allows for trials that differ: it takes the jackknife's variance where that is the
    larger, and the t distribution in place of the normal.
    """
    top, bottom, variance = _terms(trials, scale)
    in_logs = scale != "difference"
    if in_logs and not (top.any() and bottom.any()):
        return None
    pooled = top.sum() / bottom.sum()
    value = math.log(pooled) if in_logs else pooled
    value = 0.0 if abs(value) < 1e-14 else value
    if not cautious:
        return normal_tested(value, math.sqrt(variance)) if variance > 0 else None
    counted = (top != 0) | (bottom != 0)
    top, bottom = top[counted], bottom[counted]
    if in_logs and max(top.max() / top.sum(), bottom.max() / bottom.sum()) > 1 - 1e-9:
        # Without one trial the ratio would be infinite, so each is taken out to first order.
        moves = bottom / bottom.sum() - top / top.sum()
    else:
        moves = (top.sum() - top) / (bottom.sum() - bottom)
        moves = np.log(moves) if in_logs else moves
    variance = max(variance, (len(top) - 1) * moves.var())
    return t_tested(value, math.sqrt(max(variance, 0)), int(trials.telling.sum()) - 1)


@dataclass(frozen=True)
class Conditional:
    """The treated arms' total of events, given each trial's own total.

    `ways` holds the log of the number of ways to reach each total, and `seen` indexes the real one.
    """

    ways: Floats
    seen: int

    def log_chances(self, log_odds_ratio: float | Floats) -> Floats:
        tilted = self.ways + np.multiply.outer(log_odds_ratio, np.arange(len(self.ways)))
        tilted -= tilted.max(-1, keepdims=True)
        return np.asarray(tilted - np.log(np.exp(tilted).sum(-1, keepdims=True)))

    def tested(self) -> Tested | None:
        """The exact test and limits (Birch 1964). None if the odds ratio is zero or infinite."""
        if self.seen in (0, len(self.ways) - 1):
            return None
        excess = np.arange(len(self.ways), dtype=float) - self.seen

        def where(score: Floats | Mask, reaches: float) -> float:
            def short(log: float) -> bool:
                return bool(np.exp(self.log_chances(log)) @ score < reaches)

            return boundary(short, -_FURTHEST_LOG, _FURTHEST_LOG)

        null = self.log_chances(0.0)
        p = valid_p(np.exp(null[null <= null[self.seen] + 1e-7]).sum())
        low, high = where(excess >= 0, LEVEL / 2), where(excess > 0, 1 - LEVEL / 2)
        return Tested(round(where(excess, 0), 8), p, low, high)


def conditional(trials: Trials) -> Conditional | None:
    """None where there are too many events to count every outcome, and no need to."""
    if (trials.a + trials.c).sum() > MOST_EXACT_EVENTS:
        return None
    ways, seen = np.zeros(1), 0
    for a, n, c, m in zip(*trials.only(trials.telling).columns, strict=True):
        first = np.arange(max(0, a + c - m), min(n, a + c) + 1)
        cells = np.array([first, n - first, a + c - first, m - a - c + first])
        grown = np.full(len(ways) + len(first) - 1, -np.inf)
        for shift, log in enumerate(-special.gammaln(cells + 1).sum(0)):
            part = grown[shift : shift + len(ways)]
            np.logaddexp(part, ways + log, out=part)
        ways, seen = grown - grown.max(), seen + int(a - first[0])
    return Conditional(ways, seen)
