"""Allowing for everything that was looked at. A blank (NaN) stays blank and is not counted."""

import numpy as np

from claimcheck.stats.estimate import Floats


def bonferroni(p: float, tried: int) -> float:
    """An upper limit on the chance that any of `tried` comparisons does this well."""
    return min(1.0, p * tried)


def _ascending(p: Floats) -> np.typing.NDArray[np.intp]:
    return np.argsort(p, kind="stable")[: np.count_nonzero(~np.isnan(p))]


def holm(p: Floats, tried: int = 0) -> Floats:
    """Controls the chance of any false alarm in a family of at least `tried` (Holm 1979)."""
    order, adjusted = _ascending(p), np.full(len(p), np.nan)
    left = max(len(order), tried) - np.arange(len(order))
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * left))
    return adjusted


def benjamini_hochberg(p: Floats, tried: int = 0) -> Floats:
    """Controls the share of discoveries that are false (Benjamini and Hochberg 1995)."""
    order, adjusted = _ascending(p), np.full(len(p), np.nan)
    scaled = p[order] * max(len(order), tried) / np.arange(1, len(order) + 1)
    adjusted[order] = np.minimum(1, np.minimum.accumulate(scaled[::-1])[::-1])
    return adjusted
