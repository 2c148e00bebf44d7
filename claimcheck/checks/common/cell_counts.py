"""Counts in labelled cells, tested against what was expected of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.stats import cells as engine
from claimcheck.stats.cells import Cells
from claimcheck.stats.estimate import Floats, Tested
from claimcheck.stats.multiplicity import holm
from claimcheck.stats.one_rate import binomial_test
from claimcheck.stats.two_rates import fisher

METHODS = ("exact", "chi_squared", "likelihood_ratio")
ALIASES = {
    **dict.fromkeys(("chi_square", "chi2", "chisq", "pearson"), "chi_squared"),
    **dict.fromkeys(("fisher", "binomial", "simulated", "monte_carlo"), "exact"),
    **dict.fromkeys(("g", "g_test"), "likelihood_ratio"),
}


@dataclass(frozen=True)
class Counted:
    """`places` puts the rows along an axis, where they are numbers."""

    cells: Cells
    rows: tuple[str, ...]
    columns: tuple[str, ...] = ("",)
    places: Floats | None = None

    @property
    def is_sparse(self) -> bool:
        return bool(self.cells.expected.min() < engine.SAFE_CELL)

    @property
    def our_method(self) -> str:
        return "exact" if self.is_sparse or self._has_formula else "chi_squared"

    @property
    def _has_formula(self) -> bool:
        return len(self.rows) == 2 and len(self.columns) <= 2

    def test(self, method: str, draws: int, setting: Setting) -> Measured:
        """The effect is never negative. An exact test is simulated if it has no formula."""
        cells, effect = self.cells, self.cells.effect()
        hits = drawn = None
        if method == "exact" and self._has_formula:
            p = self._exact_p()
        elif method == "exact" and (counted := engine.simulated(cells, draws, setting.rng())):
            hits, drawn = counted
            p = (hits + 1) / (drawn + 1)
        else:
            p = cells.likelihood_p() if method == "likelihood_ratio" else cells.chi_squared_p()
        test = Tested(effect.value, p, effect.low, effect.high)
        return Measured(method, test, {"effect": effect}, hits=hits, draws=drawn)

    def _exact_p(self) -> float:
        seen, total = self.cells.observed, self.cells.total
        if self.cells.is_table:
            n, m = map(round, seen.sum(1))
            return float(fisher(seen[:1, 0], n, seen[1:, 0], m)[0])
        return binomial_test(round(seen[0, 0]), round(total), self.cells.expected[0, 0] / total)

    @cached_property
    def _adjusted(self) -> Floats:
        """Each cell's p-value, allowing for their number. One of a pair settles the other."""
        own = engine.cell_p(self.cells)
        own = own.min(0, keepdims=True) if len(self.rows) == 2 else own
        own = own.min(1, keepdims=True) if len(self.columns) == 2 else own
        adjusted = holm(own.ravel()).reshape(own.shape)
        return np.broadcast_to(adjusted, self.cells.observed.shape).ravel()

    @cached_property
    def ranked(self) -> list[int]:
        """The cells that are furthest from expected, furthest first; a surplus before its twin."""
        residuals = self.cells.residuals().ravel().round(9)
        order = np.lexsort((-residuals, -np.abs(residuals), self._adjusted))
        if len(self.columns) == 2:
            order = order[order % 2 == self.cells.observed.sum(0).argmin()]
        return list(order.tolist())

    def standing_out(self, level: float) -> list[int]:
        return [cell for cell in self.ranked if self._adjusted[cell] <= level]

    def describe(self, cell: int) -> dict[str, Any]:
        row, column = divmod(cell, len(self.columns))
        return {
            "row": self.rows[row],
            "column": self.columns[column],
            "seen": float(self.cells.observed[row, column]),
            "due": float(self.cells.expected[row, column]),
            "of": float(self.cells.observed[row].sum()),
            "p": float(self._adjusted[cell]),
        }

    def name(self, cell: int) -> str:
        described = self.describe(cell)
        return ", ".join(filter(None, (described["row"], described["column"])))


def variations(counted: Counted) -> Iterator[Variation]:
    for method in METHODS:
        no_vote = "sparse" if counted.is_sparse and method != "exact" else ""
        yield Variation("method", method, {"method": method}, no_vote)
