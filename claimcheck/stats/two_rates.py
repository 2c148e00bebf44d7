"""Two rates: Fisher's exact test, and score intervals for their gap, ratio and odds ratio."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from claimcheck.stats.estimate import LEVEL, SMALLEST_P, Floats, Range, Z, boundary

Sizes = int | Floats


@dataclass(frozen=True)
class Counts:
    """`a` events in `n` against `c` in `m`."""

    a: int
    n: int
    c: int
    m: int

    @property
    def gap(self) -> float:
        return self.a / self.n - self.c / self.m

    @property
    def pooled(self) -> float:
        return (self.a + self.c) / (self.n + self.m)

    def non_events(self) -> "Counts":
        return Counts(self.n - self.a, self.n, self.m - self.c, self.m)


def over(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """A z statistic's division: nothing over nothing is 0, something over nothing is huge."""
    top = np.where(np.abs(top) < 1e-15, 0.0, top)
    return np.asarray(top / np.maximum(bottom, 1e-150))


def shuffled_counts(events: int, n: int, m: int) -> tuple[Floats, Floats]:
    """Each number of the `events` that shuffling could give the first group, and its chance."""
    mean = events * n / (n + m)
    reach = 40 * math.sqrt(mean * m / (n + m)) + 200
    low, high = max(0, events - m, int(mean - reach)), min(n, events, int(mean + reach))
    counts = np.arange(low, high + 1, dtype=float)
    k = counts[:-1]
    steps = np.log((events - k) * (n - k) / ((k + 1) * (m - events + k + 1)))
    logs = np.concatenate([[0], np.cumsum(steps)])
    chances = np.exp(logs - logs.max())
    return counts, chances / chances.sum()


def fisher_tails(chances: Floats, mid: bool = False) -> Floats:
    """For each table, the total chance of those no likelier; with `mid`, half of the equal ones."""
    ordered = np.sort(chances)
    running = np.concatenate([[0], np.cumsum(ordered)])
    with_ties = running[np.searchsorted(ordered, chances * (1 + 1e-7), "right")]
    without = running[np.searchsorted(ordered, chances * (1 - 1e-7), "left")]
    return np.where(with_ties > 1 - 1e-12, 1.0, (with_ties + without) / 2 if mid else with_ties)


def fisher(a: Floats, n: int, c: Floats, m: int, mid: bool = False) -> Floats:
    """Fisher's two-sided p for each pair of event counts."""
    a, events = np.broadcast_arrays(a, a + c)
    flat, p = a.ravel(), np.zeros(a.size)
    order = np.argsort(events, axis=None, kind="stable")
    totals, starts = np.unique(events.ravel()[order], return_index=True)
    for total, cells in zip(totals, np.split(order, starts[1:]), strict=True):
        counts, chances = shuffled_counts(int(total), n, m)
        p[cells] = np.interp(flat[cells], counts, fisher_tails(chances, mid), left=0, right=0)
    return np.maximum(p.reshape(a.shape), SMALLEST_P)


def rate_range(events: float, total: float) -> Range:
    """One rate with Clopper and Pearson's exact limits: 0 in 20 reaches to 17%."""
    low = special.betaincinv(events, total - events + 1, LEVEL / 2) if events else 0.0
    high = special.betaincinv(events + 1, total - events, 1 - LEVEL / 2) if events < total else 1.0
    return Range(events / total, float(low), float(high))


def score_variance(a: ArrayLike, n: Sizes, c: ArrayLike, m: Sizes, gap: float) -> Floats:
    """The variance of the gap at the likeliest rates that differ by `gap`, which solve a cubic."""
    first, second, share = np.divide(a, n), np.divide(c, m), m / n
    b = -(1 + share + first + share * second + gap * (share + 2)) / (1 + share)
    k = (gap**2 + gap * (2 * first + share + 1) + first + share * second) / (1 + share)
    d = -first * gap * (1 + gap) / (1 + share)
    v = b**3 / 27 - b * k / 6 + d / 2
    u = np.sqrt(np.maximum(b**2 / 9 - k / 3, 1e-100))
    rate = 2 * u * np.cos((np.pi + np.arccos(np.clip(v / u**3, -1, 1))) / 3) - b / 3
    # The cubic loses digits when both rates are tiny; Newton's method restores them.
    for _ in range(2):
        slope = (3 * rate + 2 * b) * rate + k
        rate = rate + (((rate + b) * rate + k) * rate + d) / np.maximum(-slope, 1e-13)
    rate = np.clip(rate, max(0, gap), min(1, 1 + gap))
    return np.asarray(np.maximum(rate * (1 - rate) / n + (rate - gap) * (1 - rate + gap) / m, 0))


def score_z(a: ArrayLike, n: int, c: ArrayLike, m: int, gap: float) -> Floats:
    """The score statistic for the rates differing by `gap` (Farrington and Manning 1990)."""
    return over(np.divide(a, n) - np.divide(c, m) - gap, np.sqrt(score_variance(a, n, c, m, gap)))


def small_sample(n: int, m: int) -> float:
    """Miettinen and Nurminen's (1985) factor on a score statistic."""
    return math.sqrt((n + m - 1) / (n + m))


def gap_range(counts: Counts, z: float = Z) -> Range:
    """The gap with Miettinen-Nurminen limits."""
    if counts.pooled > 0.5:
        rare = gap_range(counts.non_events(), z)
        assert rare.low is not None and rare.high is not None
        return Range(counts.gap, -rare.high, -rare.low)
    a, n, c, m = counts.a, counts.n, counts.c, counts.m

    def accepts(gap: float) -> bool:
        return bool(abs(score_z(a, n, c, m, gap)) * small_sample(n, m) < z)

    # The limits lie within the sum of the two rates' own reach.
    reach = 2 * sum(z * math.sqrt(e) / total + z * z / total for e, total in ((a, n), (c, m)))
    ends = max(-1.0, counts.gap - reach), min(1.0, counts.gap + reach)
    return Range(counts.gap, *(boundary(accepts, counts.gap, end, 26) for end in ends))


def _on_log_scale(value: float, score: Callable[[float], float]) -> Range:
    def accepts(log: float) -> bool:
        return abs(score(math.exp(log))) < Z

    start = math.log(value) if value else -40.0
    low = math.exp(boundary(accepts, start, start - 30, 44)) if value else 0.0
    return Range(value, low, math.exp(boundary(accepts, start, 30.0, 44)))


def ratio_range(counts: Counts) -> Range | None:
    """The first rate over the second, with Miettinen-Nurminen limits; None if the second is 0."""
    a, n, c, m = counts.a, counts.n, counts.c, counts.m
    if c == 0:
        return None

    def score(ratio: float) -> float:
        b = n * ratio + a + m + c * ratio
        second = 2 * (a + c) / (b + math.sqrt(max(b * b - 4 * (n + m) * ratio * (a + c), 0)))
        first = second * ratio
        variance = first * (1 - first) / n + ratio**2 * second * (1 - second) / m
        return (a / n - ratio * c / m) / math.sqrt(max(variance, 1e-300)) * small_sample(n, m)

    return _on_log_scale(a * m / (c * n), score)


def expected_events(events: ArrayLike, n: ArrayLike, m: ArrayLike, odds_ratio: float) -> Floats:
    """The first group's share of a fixed number of events that gives this odds ratio."""
    b = np.subtract(m, events) + odds_ratio * np.add(n, events)
    c = odds_ratio * np.multiply(n, events, dtype=float)
    root = np.sqrt(np.maximum(b * b - 4 * (odds_ratio - 1) * c, 0))
    # Two forms of the same root of a quadratic; each keeps its digits where the other cancels.
    return np.where(b > 0, 2 * c, root - b) / np.where(b > 0, b + root, 2 * (1 - odds_ratio))


def odds_ratio_range(counts: Counts) -> Range | None:
    """The odds ratio with Miettinen-Nurminen limits; None where it would be infinite."""
    a, n, c, m = counts.a, counts.n, counts.c, counts.m
    if c == 0 or a == n:
        return None

    def score(odds_ratio: float) -> float:
        fitted = float(expected_events(a + c, n, m, odds_ratio))
        cells = fitted, n - fitted, a + c - fitted, m - a - c + fitted
        information = sum(1 / max(cell, 1e-12) for cell in cells)
        return (a - fitted) * math.sqrt(information) * small_sample(n, m)

    return _on_log_scale(a * (m - c) / (c * (n - a)), score)
