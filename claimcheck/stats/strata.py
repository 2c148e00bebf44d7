"""Two rates compared like with like: Mantel-Haenszel estimates across subgroups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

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


def _ratio(top: float, bottom: float, log_variance: float) -> Range | None:
    if not bottom:
        return None
    if not top or log_variance <= 0:
        return Range(float(top / bottom), None, None)
    value, reach = float(top / bottom), math.exp(Z * math.sqrt(log_variance))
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
    b, d, size, events = n - a, m - c, n + m, a + c

    excess = ((a * m - c * n) / size).sum()
    gap = 0.0 if abs(excess) < 1e-9 else float(excess / (n * m / size).sum())
    low, high = (
        boundary(lambda at: abs(_score(a, n, c, m, at)) < Z, gap, end, 44) for end in (-1.0, 1.0)
    )

    top, bottom = (a * m / size).sum(), (c * n / size).sum()
    spread = ((n * m * events - a * c * size) / size**2).sum()
    ratio = _ratio(top, bottom, spread / (top * bottom or 1))

    r, s, alike = a * d / size, b * c / size, (a + d) / size
    r_sum, s_sum = r.sum() or 1, s.sum() or 1
    spread = (r / r_sum + s / s_sum) @ (alike / r_sum + (1 - alike) / s_sum) / 2
    odds_ratio = _ratio(r.sum(), s.sum(), spread)

    variance = (n * m * events * (size - events) / (size**2 * (size - 1))).sum()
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
