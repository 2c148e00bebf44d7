"""Two rates compared like with like: Mantel-Haenszel estimates across subgroups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from claimcheck.stats.estimate import Floats, Range, Z, boundary, valid_p
from claimcheck.stats.two_rates import Counts, expected_events, over, score_variance


@dataclass(frozen=True)
class Adjusted:
    """`p_alike` tests whether the odds ratio is the same in every subgroup (Breslow-Day)."""

    gap: Range
    gap_se: float
    ratio: Range | None
    odds_ratio: Range | None
    p: float
    p_alike: float | None


class Terms(NamedTuple):
    """A pooled ratio is the sum of `top` over the sum of `bottom`. `variance` is of its log."""

    top: Floats
    bottom: Floats
    variance: float


def ratio_terms(a: Floats, n: Floats, c: Floats, m: Floats) -> Terms:
    size = n + m
    top, bottom = a * m / size, c * n / size
    spread = ((n * m * (a + c) - a * c * size) / size**2).sum()
    return Terms(top, bottom, spread / (top.sum() * bottom.sum() or 1))


def odds_terms(a: Floats, n: Floats, c: Floats, m: Floats) -> Terms:
    size = n + m
    r, s, alike = a * (m - c) / size, (n - a) * c / size, (a + m - c) / size
    r_sum, s_sum = r.sum() or 1, s.sum() or 1
    return Terms(r, s, (r / r_sum + s / s_sum) @ (alike / r_sum + (1 - alike) / s_sum) / 2)


def shuffled_variance(a: Floats, n: Floats, c: Floats, m: Floats) -> Floats:
    """The variance of each stratum's first count when its outcomes are shuffled."""
    size, events = n + m, a + c
    return n * m * events * (size - events) / (size**2 * (size - 1))


def _ratio(terms: Terms) -> Range | None:
    top, bottom = terms.top.sum(), terms.bottom.sum()
    if not bottom:
        return None
    if not top or terms.variance <= 0:
        return Range(float(top / bottom), None, None)
    value, reach = float(top / bottom), math.exp(Z * math.sqrt(terms.variance))
    return Range(value, value / reach, value * reach)


def _columns(strata: Sequence[Counts]) -> Floats:
    return np.array([(s.a, s.n, s.c, s.m) for s in strata], dtype=float).T


def _score(a: Floats, n: Floats, c: Floats, m: Floats, gap: float) -> float:
    weights = n * m / (n + m)
    variances = score_variance(a, n, c, m, gap) * (n + m) / (n + m - 1)
    return float(over(weights @ (a / n - c / m - gap), math.sqrt(weights**2 @ variances)))


def margin_p(strata: Sequence[Counts], margin: float) -> float:
    """One-sided, against the first rate being higher by `margin` or more within strata."""
    a, n, c, m = _columns(strata)
    return valid_p(special.ndtr(_score(a, n, c, m, margin)))


def mantel_haenszel(strata: Sequence[Counts]) -> Adjusted:
    """Each stratum holds both groups. The variances stay valid when strata are small.

    Gap: Miettinen and Nurminen's stratified score limits, which unlike Wald's keep their width
    when there are no events. Ratio: Greenland and Robins (1985). Odds ratio: Robins, Breslow and
    Greenland (1986). The p-value is Cochran-Mantel-Haenszel's, without continuity correction.
    """
    a, n, c, m = _columns(strata)
    size = n + m

    excess = ((a * m - c * n) / size).sum()
    gap = 0.0 if abs(excess) < 1e-9 else float(excess / (n * m / size).sum())
    low, high = (
        boundary(lambda at: abs(_score(a, n, c, m, at)) < Z, gap, end, 44) for end in (-1.0, 1.0)
    )

    ratio, odds_ratio = (_ratio(terms(a, n, c, m)) for terms in (ratio_terms, odds_terms))

    variance = shuffled_variance(a, n, c, m).sum()
    p = valid_p(special.chdtrc(1, excess**2 / variance)) if variance else 1.0
    return Adjusted(
        Range(gap, low, high),
        (high - low) / (2 * Z),
        ratio,
        odds_ratio,
        p,
        _alike(strata, odds_ratio),
    )


def _alike(strata: Sequence[Counts], odds_ratio: Range | None) -> float | None:
    telling = [s for s in strata if 0 < s.pooled < 1]
    if len(telling) < 2 or odds_ratio is None or not odds_ratio.value:
        return None
    a, n, c, m = _columns(telling)
    fitted = expected_events(a + c, n, m, odds_ratio.value)
    information = 1 / fitted + 1 / (n - fitted) + 1 / (a + c - fitted) + 1 / (m - a - c + fitted)
    return valid_p(special.chdtrc(len(telling) - 1, (a - fitted) ** 2 @ information))
