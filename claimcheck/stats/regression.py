"""How much does y rise with x, other things being equal? A straight line, by least squares."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from claimcheck.stats.estimate import TIE, Codes, Floats, Mask, Tested, t_tested


@dataclass(frozen=True)
class Points:
    """Pairs of values. `others` has a column for each number that is held equal.

    Each stratum gets a level of its own, and rows in one cluster may resemble each other.
    """

    x: Floats
    y: Floats
    others: Floats
    strata: Codes
    clusters: Codes | None = None

    @classmethod
    def of(cls, x: Floats, y: Floats, clusters: Codes | None = None) -> "Points":
        """With nothing held equal."""
        return cls(x, y, np.empty((len(x), 0)), np.zeros(len(x), np.intp), clusters)

    def only(self, kept: Mask | Codes) -> "Points":
        clusters = None if self.clusters is None else self.clusters[kept]
        return Points(self.x[kept], self.y[kept], self.others[kept], self.strata[kept], clusters)

    def holding(self, column: Floats) -> "Points":
        return replace(self, others=np.column_stack([self.others, column]))


@dataclass(frozen=True)
class Line:
    """`x` and `y` are what is left of each once the other things are allowed for.

    `basis` holds orthonormal columns for those things and for x, apart from the strata.
    """

    points: Points
    x: Floats
    y: Floats
    basis: Floats
    df: int

    @property
    def slope(self) -> float:
        rise = float(self.x @ self.y)
        return rise / float(self.x @ self.x) if abs(rise) > TIE * self._most_rise else 0.0

    @property
    def _most_rise(self) -> float:
        return float(np.linalg.norm(self.x) * np.linalg.norm(self.y))

    @property
    def r(self) -> float:
        return self.slope * float(self.x @ self.x) / self._most_rise

    @property
    def misses(self) -> Floats:
        return self.y - self.slope * self.x

    def plain(self) -> Tested:
        """The textbook test, which assumes separate rows with one spread about the line."""
        # An exact fit is given a scatter just above floating-point error.
        scatter = max(np.linalg.norm(self.misses), TIE * np.linalg.norm(self.y))
        return t_tested(
            self.slope, float(scatter / math.sqrt(self.df * (self.x @ self.x))), self.df
        )

    def robust(self) -> Tested:
        """The test that allows for unequal spreads, outliers and clusters, if it is more cautious.

        Its error is the sandwich HC3. The degrees of freedom fall when a few units hold most of the
        information. Their scale, 1.5 times the effective number of units, was set by simulation.
        """
        se, effective, units = self.sandwich(3)
        df = min(self.df, units - 1, max(1, 1.5 * effective - 1))
        plain = self.plain()
        found = t_tested(self.slope, max(se, TIE * (plain.se or 0)), float(df))
        return plain if found.high is not None and found.high <= (plain.high or 0) else found

    def sandwich(self, hc: Literal[2, 3]) -> tuple[float, float, int]:
        """The slope's leverage-corrected error, HC2 or HC3 (MacKinnon and White 1985), by cluster.

        With it come the effective number of units, and the number that bear on the slope at all.
        """
        weights, units = self.x / np.linalg.norm(self.x), self.points.clusters

        def by_unit(values: Floats) -> Floats:
            return values if units is None else np.bincount(units, values).astype(float)

        own = by_unit(weights**2)
        kept = np.maximum(1 - self._self_fitted(weights) / np.maximum(own, 1e-300), TIE)
        scores = by_unit(weights * self.misses) / kept ** ((hc - 1) / 2)
        shares = own + by_unit(weights) ** 2
        return (
            float(np.linalg.norm(scores) / np.linalg.norm(self.x)),
            float(shares.sum() ** 2 / (shares @ shares)),
            int(np.count_nonzero(own > TIE / len(own))),
        )

    def _self_fitted(self, weights: Floats) -> Floats:
        """For each unit, the part of its own weighted miss that the fit absorbs."""
        strata, units = self.points.strata, self.points.clusters
        sizes = np.bincount(strata)[strata]
        if units is None:
            return np.asarray(weights**2 * ((self.basis**2).sum(axis=1) + 1 / sizes))
        width = int(strata.max()) + 1
        cells, in_cell = np.unique(units.astype(np.int64) * width + strata, return_inverse=True)
        levels = np.bincount(cells // width, np.bincount(in_cell, weights / np.sqrt(sizes)) ** 2)
        slopes = sum(np.bincount(units, weights * column) ** 2 for column in self.basis.T)
        return np.asarray(levels + slopes)

    def pull(self) -> Floats:
        """How far the slope falls when each row is left out (DFBETA)."""
        strata = self.points.strata
        leverage = (self.basis**2).sum(axis=1) + 1 / np.bincount(strata)[strata]
        return np.asarray(self.x * self.misses / np.maximum(1 - leverage, TIE) / (self.x @ self.x))


def orthonormal(columns: Floats) -> Floats:
    """A basis for columns of about unit length, without those that only repeat others."""
    vectors, lengths, _ = np.linalg.svd(columns, full_matrices=False)
    return np.asarray(vectors[:, lengths > 1e-8])


def fit(points: Points) -> Line | None:
    """None if there are too few rows, or if the other things leave nothing of x or of y."""
    if len(points.x) < 3:
        return None
    strata, sizes = points.strata, np.bincount(points.strata)
    columns = np.vstack([points.x, points.y, points.others.T])
    columns -= columns[:, :1].copy()  # so that a constant column is exactly zero
    lengths = np.linalg.norm(columns, axis=1)
    for column in columns:
        column -= np.bincount(strata, column)[strata] / sizes[strata]
    basis = orthonormal(columns[2:].T / np.maximum(lengths[2:], 1e-300))
    x, y = left = columns[:2] - columns[:2] @ basis @ basis.T
    df = len(x) - np.count_nonzero(sizes) - basis.shape[1] - 1
    if df < 1 or (np.linalg.norm(left, axis=1) <= 1e-8 * lengths[:2]).any():
        return None
    return Line(points, x, y, np.column_stack([basis, x / np.linalg.norm(x)]), int(df))
