"""Which rows are totals of other rows, by their labels and by their arithmetic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import EMPTY, Ints, Mask
from claimcheck.tables.table import Column, Table
from claimcheck.tables.totals import sums
from claimcheck.tables.totals.groups import accident_in_each, grouping
from claimcheck.tables.totals.labelled import MOST_LABELS, Ground, Total, labelled
from claimcheck.tables.totals.sums import Measure

SURE, WORTH_ASKING = 1e-4, 5e-3
"""Chances of an accident below which an unlabelled sum is left out, and is asked about."""
MOST_WITHHELD = 10
"""Agencies suppress counts up to about this."""
OUTLINE_ROWS, UNLABELLED_ROWS = 5_000, 1_000_000


@dataclass(frozen=True, eq=False)
class Overlap:
    """A total that the other rows exceed, so that some of those must be subtotals."""

    total: Total
    measure: Measure


class Totals:
    """The totals of one table. `used` names the columns whose sums matter most."""

    def __init__(self, table: Table, used: Sequence[Column]) -> None:
        self._table, self._used = table, used
        self._columns = [c for c in table.columns.values() if c.position is not None]
        self._columns = [c for c in self._columns if c.unmatched is None]
        self.overlaps: list[Overlap] = []
        self.found = list(labelled(self._columns, lambda: self._measures))
        self.found.extend(self._outlined())
        self.found += self.unlabelled(~self._taken)

    @property
    def _taken(self) -> Mask:
        taken = np.zeros(self._table.size, bool)
        for total in self.found:
            taken[total.rows] = True
        return taken

    @cached_property
    def _measures(self) -> list[Measure]:
        spare = self._columns[::-1] if self._table.size <= OUTLINE_ROWS * 4 else []
        columns = dict.fromkeys([*(c for c in self._used if c in self._columns), *spare])
        numeric = (column for column in columns if column.kind == "number")
        return [
            sums.measure(c.name, c.numbers[0], c.numbers[1] == State.SUPPRESSED)
            for c in islice(numeric, 8)
        ]

    @cached_property
    def _label_columns(self) -> list[Column]:
        return [c for c in self._columns if len(c.cells.texts) <= MOST_LABELS and c.kind == "label"]

    def _outlined(self) -> list[Total]:
        """Subtotals with ordinary names, such as `Religion` above the religions."""
        if self._table.size > UNLABELLED_ROWS or not self._label_columns:
            return []
        rest = np.flatnonzero(~self._taken)
        overlap = self._overlap(rest)
        names = max(self._label_columns, key=lambda column: sum(map(len, column.cells.texts)))
        distinct = max(len(column.cells.texts) for column in self._label_columns)
        if 4 < len(rest) <= OUTLINE_ROWS and (overlap or distinct > len(rest) / 2):
            for outline in self._outlines(rest, (2, 1) if overlap else (2,)):
                if _is_borne_out(outline, rest, overlap):
                    if overlap:
                        at = self.found.index(overlap.total)
                        self.found[at] = replace(overlap.total, ground=Ground.ARITHMETIC)
                    return [
                        Total(rest[[at]], _between(rest, run), Ground.ARITHMETIC, names)
                        for at, run in sorted(outline.runs.items(), key=lambda r: -len(r[1]))
                    ]
        self.overlaps += [overlap] if overlap else []
        return []

    def _overlap(self, rest: Ints) -> Overlap | None:
        tops = [total for total in self.found if len(total.rows) == 1 and len(rest)]
        if any(total.ground is Ground.ARITHMETIC for total in tops):
            return None
        for total in tops:
            for column in self._measures:
                top, others = column.units[total.rows[0]], column.units[rest]
                if column.is_count and others.max() <= top < others.sum() / 1.2:
                    return Overlap(total, column)
        return None

    def _outlines(self, rest: Ints, fewest: Sequence[int]) -> Iterator[sums.Outline]:
        counts = [column for column in self._measures if column.is_count]
        choices = [counts] * (len(counts) > 1) + [[column] for column in self._measures[:3]]
        for fewest_parts in fewest:
            for columns in choices:
                yield from sums.outlines(
                    [c.units[rest] for c in columns], fewest_parts=fewest_parts
                )

    def unlabelled(self, among: Mask) -> list[Total]:
        """A label, or a last row, that holds exactly half of a column: the sum of all the rest."""
        if self._table.size > UNLABELLED_ROWS or np.count_nonzero(among) < 3:
            return []
        rows = np.flatnonzero(among & ~self._taken)
        for column, is_it, groups in self._halves(rows) if len(rows) >= 3 else ():
            totals, parts = rows[is_it], rows[~is_it]
            each = len(parts) / len(totals)
            chance = sums.accident_in_all(self._measures, totals, parts) or 1
            if groups is not None:
                columns = [numbers.units[rows] for numbers in self._measures]
                chance = min(chance, accident_in_each(columns, is_it, groups))
            # Of many rows, it is rare for one to be anywhere near the sum of the others.
            chance *= 0.5 ** (min(each, 10) - 2)
            unnamed = len(totals) == 1 and self._is_unnamed(int(totals[0]), parts)
            if each >= 2 and chance < (0.2 if unnamed else WORTH_ASKING):
                if unnamed or (column and chance < SURE):
                    return [Total(totals, slice(None), Ground.ARITHMETIC, column)]
                if column or (len(self._columns) == 1 and chance < SURE):
                    return [Total(totals, slice(None), Ground.DOUBT, column)]
        return self._at_an_end(rows) if len(rows) > 3 and self._label_columns else []

    def _at_an_end(self, rows: Ints) -> list[Total]:
        """Where no sum can be exact: a row that is the others plus a few for each suppressed count,
        or a last row with no label under rows that each have their own.
        """
        names = self._label_columns[0]
        for column in (column for column in self._measures if column.is_count):
            room = MOST_WITHHELD * np.count_nonzero(column.withheld[rows])
            for row in (rows[0], rows[-1]) if room else ():
                top = column.units[row]
                is_near = 0 < 2 * top - column.units[rows].sum() <= room
                if is_near and room / top * 0.5 ** (min(len(rows), 10) - 3) < 0.05:
                    return [Total(np.array([row]), slice(None), Ground.DOUBT, names)]
        last = int(rows[-1])
        if (
            last == self._table.size - 1
            and not any(column.cells.text(last) for column in self._label_columns)
            and any(column.units[last] for column in self._measures)
            and self._is_unnamed(last, rows[:-1])
            and names.counts.max() == 1
        ):
            return [Total(rows[-1:], slice(None), Ground.DOUBT, None)]
        return []

    def _halves(self, rows: Ints) -> Iterator[tuple[Column | None, Mask, Ints | None]]:
        for numbers in self._measures:
            units = numbers.units[rows]
            whole = float(units.sum())
            near = sums.slack(whole / 2, len(rows))
            # Values that cancel out make any row near half of nothing.
            if abs(whole) < 0.5 * np.abs(units).sum() or not whole:
                continue
            # Among a few rare events, one row often has half of them.
            if numbers.is_count and whole < 40 and np.count_nonzero(units) < 0.75 * len(rows):
                continue
            for column in self._label_columns:
                codes = column.label_codes[rows]
                counts, summed = np.bincount(codes), np.bincount(codes, units)
                for label in np.flatnonzero(np.abs(2 * summed - whole) <= near)[:3]:
                    if counts[label] == counts.max() <= len(rows) / 3:
                        others = [other for other in self._columns if other is not column]
                        groups = grouping(others, rows, codes == label, units)
                        if groups is not None or _adds_up_in_turn(codes, units, label):
                            yield column, codes == label, groups
            if abs(2 * units[-1] - whole) <= near:
                yield None, rows == rows[-1], None

    def _is_unnamed(self, row: int, parts: Ints) -> bool:
        first = self._columns[0].cells.codes
        return bool(first[row] == EMPTY and (first[parts] != EMPTY).all())


def _adds_up_in_turn(codes: Ints, units: np.ndarray, label: int) -> bool:
    """Where every label has a row for each year, say, the total must hold in each of them."""
    counts = np.bincount(codes)
    size = counts[label]
    if size == 1 or np.count_nonzero(counts) > 8:
        return True
    if (counts[counts > 0] != size).any():
        return False
    in_turn = units[np.argsort(codes, kind="stable")].reshape(-1, size)
    return bool((np.abs(in_turn.sum(0) - 2 * units[codes == label]) <= 2).all())


def _between(rows: Ints, run: range) -> slice:
    return slice(int(rows[run.start]), int(rows[run.stop - 1]) + 1)


def _is_borne_out(outline: sums.Outline, rest: Ints, overlap: Overlap | None) -> bool:
    """Either the remaining rows now make the grand total, or subtotals tile the whole table."""
    if overlap is None:
        tiles = len(outline.runs) > 1 and outline.covered >= 0.8 * len(rest)
        return tiles and outline.accident < SURE / 10
    units = overlap.measure.units
    leaves = np.delete(rest, list(outline.runs))
    return bool(units[leaves].sum() == units[overlap.total.rows[0]])
