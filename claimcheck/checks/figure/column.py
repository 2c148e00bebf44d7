"""The rows behind a figure, and the arithmetic that gives it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from claimcheck.checks.common.columns import refuse_rows
from claimcheck.checks.figure.keys import FigureKeys, Statistic
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import summaries
from claimcheck.stats.estimate import TIE, Floats, Mask

_MOST_TALLIED = 30
_LARGEST = 1e100
_CORRECT = 'Correct it, or leave it out with "where".'


@dataclass(frozen=True)
class Column:
    """Each row's part and, for a share or a rate, the whole that it is a part of.

    With `one_whole`, every row repeats the same whole, which is not to be added up. In a `tally`
    the weights count the people asked.
    """

    rows: Rows
    statistic: Statistic
    parts: Floats
    weights: Floats
    wholes: Floats | None = None
    one_whole: bool = False
    tally: bool = False

    def __len__(self) -> int:
        return len(self.parts)

    @property
    def is_total(self) -> bool:
        return self.statistic in ("sum", "count", "share")

    @cached_property
    def amounts(self) -> Floats:
        """What each row adds to the total."""
        return self.parts * self.weights

    @property
    def part(self) -> float:
        return float(self.amounts.sum())

    @property
    def whole(self) -> float:
        if self.wholes is None:
            return 1.0
        return float(self.wholes[0] if self.one_whole else self.wholes @ self.weights)

    @cached_property
    def each(self) -> Floats:
        """Each row's own figure."""
        return self.parts if self.wholes is None else self.parts / self.wholes

    @cached_property
    def ordered(self) -> tuple[Floats, Floats]:
        """The figures and weights of the rows that have any weight, lowest figure first."""
        if np.all(self.weights == 1):
            return np.sort(self.each), self.weights
        order = np.argsort(self.each)
        order = order[self.weights[order] > 0]
        return self.each[order], self.weights[order]

    @property
    def mean(self) -> float:
        return float(self.each @ self.weights / self.weights.sum())

    def quantile(self, share: float) -> float:
        return summaries.quantile(*self.ordered, share)

    @cached_property
    def value(self) -> float:
        if self.is_total:
            return self.part / self.whole
        if self.statistic in ("min", "max"):
            return float(self.ordered[0][0 if self.statistic == "min" else -1])
        return self.mean if self.statistic == "mean" else self.quantile(0.5)

    def without(self, row: int) -> Self:
        weights = self.weights.copy()
        weights[row] = 0
        return replace(self, weights=weights)

    def size(self) -> float:
        """How many were asked, or how many of equal weight would tell as much."""
        return float(self.weights.sum()) if self.tally else summaries.effective_size(self.weights)


def column_of(check: FigureKeys, rows: Rows) -> Column:
    ones = np.ones(len(rows.row_numbers))
    weights = rows.numbers[check.weight] if check.weight else ones
    _refuse(check, rows, weights < 0, "weight", "and a weight cannot be negative")
    parts = rows.numbers[check.value] if check.value and check.statistic != "count" else ones
    wholes = rows.numbers[check.per] if check.per else None
    if check.statistic == "share" and wholes is None:
        if rows.among is None:
            why = "but a share needs a column of 1 and 0, or of yes and no"
            remedy = 'Add "among" to pick the part, or "per" to name the whole.'
            _refuse(check, rows, ~np.isin(parts, (0, 1)), "value", why, remedy)
        elif check.value and not check.weight and _is_tally(check, parts):
            parts, weights = ones, parts
        wholes = ones if rows.among is None else parts
    elif check.statistic != "share":
        parts = parts * check.scale
    column = Column(
        rows,
        check.statistic,
        parts if rows.among is None else parts * rows.among,
        weights,
        wholes,
        one_whole=bool(check.per) and _repeats_one_whole(check, wholes),
        tally=_is_tally(check, weights),
    )
    _refuse_the_impossible(check, column)
    return column


def _is_tally(check: FigureKeys, weights: Floats) -> bool:
    few_and_whole = len(weights) <= _MOST_TALLIED and bool(np.all(weights == weights.round()))
    return (few_and_whole if check.tally is None else check.tally) and bool(weights.min() >= 0)


def _repeats_one_whole(check: FigureKeys, wholes: Floats | None) -> bool:
    """A town's population on each of its rows is one population. Classes of 30 are not."""
    alike = wholes is not None and len(wholes) > 1 and not np.ptp(wholes)
    return alike and check.statistic in ("sum", "count")


def _refuse_the_impossible(check: FigureKeys, column: Column) -> None:
    rows, wholes = column.rows, column.wholes
    _refuse(check, rows, np.abs(column.parts) > _LARGEST, "value", "which is too large to be real")
    if not column.weights.any():
        key = "weight" if check.weight else "value"
        raise InputError(Problem("every row counts for nothing.", "Check the column.", (key,)))
    if wholes is None:
        return
    key = "per" if check.per else "value"
    too_low = wholes < 0 if column.is_total and column.whole else wholes <= 0
    _refuse(check, rows, too_low, key, "which must be above zero to divide by")
    if column.statistic == "share":
        _refuse(check, rows, column.parts < 0, "value", "and a part of a whole cannot be negative")
        remedy = 'Check that they are the right way round. For a rate, use "statistic: sum".'
        too_large = (column.parts > wholes) & (column.value > 1 + TIE)
        _refuse(check, rows, too_large, key, "so the share comes to more than 100%", remedy)


def _refuse(
    check: FigureKeys, rows: Rows, wrong: Mask, key: str, fault: str, remedy: str = _CORRECT
) -> None:
    refuse_rows(rows, wrong, key, getattr(check, key), fault, remedy)
