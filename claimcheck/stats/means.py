"""Tests of a gap between means that need no shuffling, and the sizes that describe one."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import special

from claimcheck.stats.estimate import LEVEL, Codes, Floats, Mask, Tested, t_tested, valid_p
from claimcheck.stats.regression import Line, Points
from claimcheck.stats.shapes import skewness


def from_errors(parts: Sequence[tuple[float, float]], gap: float) -> Tested:
    """From each mean's squared standard error and degrees of freedom."""
    variance = sum(part for part, _ in parts)
    if variance <= 0 or any(df < 1 for _, df in parts):
        return Tested(gap, 1.0)
    df = 1 / sum((part / variance) ** 2 / df for part, df in parts)
    return t_tested(gap, math.sqrt(variance), df)


def _variance(values: Floats) -> float:
    return float((values - values[0]).var(ddof=1))


def welch(first: Floats, second: Floats | None = None) -> Tested:
    """Welch's t-test, or the one-sample test against zero."""
    samples = [first] if second is None else [first, second]
    gap = float(first.mean() - (0 if second is None else second.mean()))
    return from_errors([(_variance(x) / len(x), len(x) - 1) for x in samples], gap)


def skew_corrected(
    first: Floats, second: Floats | None = None, least_skew: float = -math.inf
) -> Tested | None:
    """Welch's t after Hall's (1992) cubic correction; None where skew would hardly matter.

    A small sample that missed its long tail looks both low and tight, and hides its own skew, so
    the groups' skewness is pooled.
    """
    samples = [first] if second is None else [first, second]
    plain, sizes = welch(*samples), np.array([len(x) for x in samples])
    if not plain.se or sizes.min() < 5:
        return None
    parts = np.array([_variance(x) / len(x) for x in samples])
    skews = np.array([skewness(x) for x in samples]) * np.sqrt(sizes * (sizes - 1)) / (sizes - 2)
    pooled = max(least_skew, float(skews @ sizes / sizes.sum()))
    signs = np.array([1, -1])[: len(samples)]
    k = pooled * float(signs @ (parts**1.5 / np.sqrt(sizes))) / plain.se**3
    if abs(pooled) < 1.5 * math.sqrt(6 / sizes.sum()) or abs(k) < 0.1:
        return None
    df = float(parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum())
    corrected = ((1 + k * plain.value / plain.se / 3) ** 3 - 1) / k + k / 6
    reach = float(special.stdtrit(df, 1 - LEVEL / 2))
    low, high = (
        plain.value - plain.se * 3 / k * (math.cbrt(1 + k * (edge - k / 6)) - 1)
        for edge in (reach, -reach)
    )
    return Tested(plain.value, valid_p(2 * special.stdtr(df, -abs(corrected))), low, high, plain.se)


def pooled_sd(first: Floats, second: Floats | None = None) -> float:
    samples = [first] if second is None else [first, second]
    squares = sum(_variance(x) * (len(x) - 1) for x in samples)
    return math.sqrt(squares / sum(len(x) - 1 for x in samples))


def student(first: Floats, second: Floats) -> Tested:
    """Student's t-test, which assumes equal spreads."""
    se = pooled_sd(first, second) * math.sqrt(1 / len(first) + 1 / len(second))
    return t_tested(first.mean() - second.mean(), se, len(first) + len(second) - 2)


def trimmed(first: Floats, second: Floats | None = None, share: float = 0.2) -> Tested:
    """Yuen's (1974) test of sorted groups' means without their highest and lowest fifths."""
    means, parts = [], []
    for values in [first] if second is None else [first, second]:
        cut = int(share * len(values))
        kept = values[cut : len(values) - cut]
        squares = _variance(np.clip(values, kept[0], kept[-1])) * (len(values) - 1)
        means.append(float(kept.mean()))
        parts.append((squares / (len(kept) * (len(kept) - 1)), len(kept) - 1))
    return from_errors(parts, means[0] - sum(means[1:]))


def welch_anova(groups: list[Floats]) -> float | None:
    """The p-value for any gap among several means, with unequal spreads (Welch 1951)."""
    sizes, means, variances = np.array([(len(x), x.mean(), _variance(x)) for x in groups]).T
    if not variances.all():
        return None
    k, weights = len(groups), sizes / variances
    between = weights @ (means - weights @ means / weights.sum()) ** 2 / (k - 1)
    slack = ((1 - weights / weights.sum()) ** 2 / (sizes - 1)).sum() / (k**2 - 1)
    return valid_p(special.fdtrc(k - 1, 1 / (3 * slack), between / (1 + 2 * (k - 2) * slack)))


def adjusted_gap(values: Floats, in_first: Mask, strata: Codes, clusters: Codes | None) -> Tested:
    """The gap within strata, with errors that allow for unequal spreads and for clusters.

    This is the regression on group and stratum with a leverage-corrected sandwich variance (HC2,
    by cluster). Its degrees of freedom are the effective number of clusters, less one.
    """
    sizes = np.bincount(strata)[strata]

    def within(column: Floats) -> Floats:
        return column - np.bincount(strata, column)[strata] / sizes

    group, outcome = within(in_first.astype(float)), within(values - np.median(values))
    points = replace(Points.of(group, outcome, clusters), strata=strata)
    df = int((group != 0).sum()) - len(np.unique(strata[group != 0])) - 1
    line = Line(points, group, outcome, group[:, None] / np.linalg.norm(group), df)
    se, effective, _ = line.sandwich(2)
    most_df = df if clusters is None else int(clusters.max())
    return t_tested(line.slope, se, min(max(1.0, effective - 1), most_df))


def ratio_limits(
    first: float, second: float, first_se: float, second_se: float, gap: Tested
) -> tuple[float | None, float | None]:
    """Limits for the ratio of two independent, positive means (Fieller 1954).

    The critical value is taken from the gap's own interval, so both exclude "no difference"
    together.
    """
    if gap.low is None or gap.high is None:
        return None, None
    se = math.hypot(first_se, second_se)
    if not se:
        return None, None
    limits = []
    for sign, end in ((-1, gap.low), (1, gap.high)):
        critical = ((end - gap.value) / se) ** 2
        a, b = second**2 - critical * second_se**2, first * second
        reach = b**2 - a * (first**2 - critical * first_se**2)
        limits.append(max(0.0, (b + sign * math.sqrt(reach)) / a) if a > 0 and reach >= 0 else None)
    return limits[0], limits[1]


def overlap(d: float) -> float:
    """The area that two normal curves share, as a part of all they cover: 1 − Cohen's U1."""
    below = float(special.ndtr(-abs(d) / 2))
    return below / (1 - below)


def rows_to_lose(first: Floats, second: Floats | None, alpha: float = LEVEL) -> tuple[int, int]:
    """The fewest rows whose removal from one end of one sorted group ends a clear gap.

    Returns that number, or 0 if no such removal does it, and which group they come from.
    """
    samples = [first] if second is None else [first, second]
    sign = 1 if welch(first, second).value > 0 else -1
    best = (0, 0)
    for index, sample in enumerate(samples):
        side = sign if index == 0 else -sign
        ordered = (sample if side > 0 else -sample[::-1]) - side * sample[len(sample) // 2]
        sizes = np.arange(len(sample) - 1, 1, -1)
        sums, squares = (np.cumsum(x)[sizes - 1] for x in (ordered, ordered**2))
        own = np.maximum(squares - sums**2 / sizes, 0) / (sizes * (sizes - 1))
        gaps = sums / sizes + side * sample[len(sample) // 2]
        rest, rest_df = 0.0, 1
        if second is not None:
            other = samples[1 - index]
            gaps -= side * other.mean()
            rest, rest_df = _variance(other) / len(other), len(other) - 1
        variance = np.maximum(own + rest, 1e-300)
        t = gaps / np.sqrt(variance)
        # The t distribution is slow to evaluate, so it starts where the normal one leaves off.
        sure = np.flatnonzero(t < -special.ndtri(alpha / 2))
        end = int(sure[0]) + 1 if len(sure) else len(t)
        near = slice(max(0, end - 2000), end)
        shares = (own / variance)[near] ** 2 / (sizes[near] - 1)
        df = 1 / np.maximum(shares + (rest / variance[near]) ** 2 / rest_df, 1e-12)
        lost = np.flatnonzero(special.stdtr(df, -t[near]) > alpha / 2)
        if len(lost) and (not best[0] or near.start + lost[0] + 1 < best[0]):
            best = (int(near.start + lost[0] + 1), index)
    return best
