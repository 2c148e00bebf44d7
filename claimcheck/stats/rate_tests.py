"""The textbook tests of two rates, and how often each really cries wolf.

Each takes arrays of event counts, so that every possible table can be tested at once. With a
margin, p is one-sided, against the first rate being higher by that much or more.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy import special

from claimcheck.stats.estimate import SMALLEST_P, TIE, Floats, Mask, boundaries, valid_p
from claimcheck.stats.two_rates import Counts, fisher, over, score_z, small_sample

Test = Callable[[Floats, int, Floats, int, float], Floats]

_MOST_TABLES = 60_000
_MOST_FOR_UNCONDITIONAL = 2_000


def _wald_z(a: Floats, n: int, c: Floats, m: int, gap: float) -> Floats:
    variance = a * (n - a) / n**3 + c * (m - c) / m**3
    return over(a / n - c / m - gap, np.sqrt(variance))


def _pooled_z(a: Floats, n: int, c: Floats, m: int, correction: float = 0) -> Floats:
    pooled, size = (a + c) / (n + m), 1 / n + 1 / m
    gap = a / n - c / m
    gap = np.sign(gap) * np.maximum(np.abs(gap) - correction * size, 0)
    return over(gap, np.sqrt(pooled * (1 - pooled) * size))


def _likelihood_z(a: Floats, n: int, c: Floats, m: int) -> Floats:
    pooled = (a + c) / (n + m)
    cells = (a, n * pooled), (n - a, n * (1 - pooled)), (c, m * pooled), (m - c, m * (1 - pooled))
    return np.sqrt(np.maximum(2 * sum(special.rel_entr(*cell) for cell in cells), 0))


def _hauck_anderson_z(a: Floats, n: int, c: Floats, m: int, gap: float) -> Floats:
    variance = a * (n - a) / (n**2 * max(n - 1, 1)) + c * (m - c) / (m**2 * max(m - 1, 1))
    return over(a / n - c / m - gap + 1 / (2 * min(n, m)), np.sqrt(variance))


def _newcombe_z(a: Floats, n: int, c: Floats, m: int, gap: float) -> Floats:
    """The z at which Newcombe's (1998) limit, built from two Wilson limits, meets `gap`."""

    def wilson_step(events: Floats, total: int, z: Floats) -> Floats:
        reach = z * np.sqrt(events * (total - events) / total + z * z / 4)
        return np.asarray((events + z * z / 2 + reach) / (total + z * z) - events / total)

    short = gap - (a / n - c / m)

    def falls_short(size: Floats) -> Mask:
        z = np.sign(short) * size
        return np.hypot(wilson_step(a, n, z), wilson_step(c, m, -z)) < np.abs(short)

    size, _ = boundaries(falls_short, np.zeros(short.shape), np.full(short.shape, 40.0))
    return np.asarray(-np.sign(short) * size)


def _both_tails(z: Floats) -> Floats:
    return np.asarray(np.maximum(2 * special.ndtr(-np.abs(z)), SMALLEST_P))


def _lower_tail(z_of: Test) -> Test:
    return lambda a, n, c, m, gap: np.maximum(special.ndtr(z_of(a, n, c, m, gap)), SMALLEST_P)


DIFFERENCE_TESTS: dict[str, Test] = {
    "fisher": lambda a, n, c, m, _: fisher(a, n, c, m),
    "mid_p": lambda a, n, c, m, _: fisher(a, n, c, m, mid=True),
    "chi_squared": lambda a, n, c, m, _: _both_tails(_pooled_z(a, n, c, m)),
    "yates": lambda a, n, c, m, _: _both_tails(_pooled_z(a, n, c, m, 0.5)),
    "likelihood_ratio": lambda a, n, c, m, _: _both_tails(_likelihood_z(a, n, c, m)),
    "wald": lambda a, n, c, m, _: _both_tails(_wald_z(a, n, c, m, 0)),
}
MARGIN_TESTS: dict[str, Test] = {
    "miettinen_nurminen": _lower_tail(
        lambda a, n, c, m, gap: score_z(a, n, c, m, gap) * small_sample(n, m)
    ),
    "farrington_manning": _lower_tail(score_z),
    "wald": _lower_tail(_wald_z),
    "agresti_caffo": _lower_tail(lambda a, n, c, m, gap: _wald_z(a + 1, n + 2, c + 1, m + 2, gap)),
    "newcombe": _lower_tail(_newcombe_z),
    "hauck_anderson": _lower_tail(_hauck_anderson_z),
}


def p_value(test: Test, counts: Counts, margin: float = 0.0) -> float:
    a, c = np.array([float(counts.a)]), np.array([float(counts.c)])
    return valid_p(test(a, counts.n, c, counts.m, margin)[0])


def _binomial(counts: Floats, total: int, rates: Floats) -> Floats:
    """A row of binomial probabilities for each rate."""
    ways = -special.betaln(counts + 1, total - counts + 1) - math.log(total + 1)
    rates = np.clip(rates, 1e-300, 1 - 1e-16)[:, None]
    return np.asarray(np.exp(ways + counts * np.log(rates) + (total - counts) * np.log1p(-rates)))


def null_rates(counts: Counts, margin: float) -> tuple[float, float]:
    """Rates at which any alarm is false: equal, or with the first exactly `margin` higher."""
    second = min(counts.c / counts.m, 1 - margin) if margin else counts.pooled
    return second + margin, second


def false_alarm_rate(test: Test, counts: Counts, margin: float, alpha: float) -> float | None:
    """The chance of p ≤ alpha at the null rates, by enumeration. None if there are too many tables.

    By then every test here is at its nominal rate.
    """
    spans, chances = [], []
    for total, rate in zip((counts.n, counts.m), null_rates(counts, margin), strict=True):
        reach = 5.5 * math.sqrt(total * rate * (1 - rate)) + 5
        spans.append((max(0, int(total * rate - reach)), min(total, int(total * rate + reach))))
    if math.prod(high - low + 1 for low, high in spans) > _MOST_TABLES:
        return None
    a, c = (np.arange(low, high + 1, dtype=float) for low, high in spans)
    for events, total, rate in zip(
        (a, c), (counts.n, counts.m), null_rates(counts, margin), strict=True
    ):
        chances.append(_binomial(events, total, np.array([rate]))[0])
    alarms = test(a[:, None], counts.n, c[None, :], counts.m, margin) <= alpha
    return float(chances[0] @ alarms @ chances[1])


def unconditional(counts: Counts, margin: float = 0.0) -> float | None:
    """Barnard's exact p, ordered by the score: its largest value over every possible true rate.

    The grid includes both ends, where the largest value often lies. None for large groups.
    """
    n, m = counts.n, counts.m
    if max(n, m) > _MOST_FOR_UNCONDITIONAL:
        return None
    seen = float(score_z(counts.a, n, counts.c, m, margin))
    seen = seen if margin else -abs(seen)
    # The score rises with the first count, so each second count has a last table in the tail.
    c = np.arange(m + 1, dtype=float)
    last, beyond = np.full(m + 1, -1), np.full(m + 1, n + 1)
    for _ in range((n + 2).bit_length()):
        middle = np.clip((last + beyond) // 2, 0, n)
        inside = score_z(middle, n, c, m, margin) <= seen + TIE * (1 + abs(seen))
        last, beyond = np.where(inside, middle, last), np.where(inside, beyond, middle)
    rates = (1 - margin) * np.sin(np.linspace(0, np.pi / 2, 301)) ** 2
    up_to = _binomial(np.arange(n + 1, dtype=float), n, rates + margin).cumsum(1)
    tails = (up_to[:, last] * (last >= 0) * _binomial(c, m, rates)).sum(1)
    return valid_p(tails.max() if margin else (tails + tails[::-1]).max())
