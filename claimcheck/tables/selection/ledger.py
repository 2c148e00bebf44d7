"""The account of one selection: which rows are still in, and why each of the others is not."""

import numpy as np

from claimcheck.model.audit import Flag, LeftOut, RowCount
from claimcheck.tables.cells.store import Floats, Mask
from claimcheck.tables.phrases import at_rows
from claimcheck.tables.table import Column, Table


class Ledger:
    """A row is left out once, for the first reason that applies.

    `picked` marks the rows that a `where` left in, of whatever group. `weight` is the column of how
    many people each row stands for, if a row is not one each.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.kept = np.ones(table.size, bool)
        self.left_out: list[LeftOut] = []
        self.flags: list[Flag] = []
        for aside in table.set_aside:
            self.leave_out(aside.rows, aside.code, aside.why)
        self.picked = self.kept
        self.weight: Column | None = None

    def people(self, rows: Mask) -> Floats | None:
        """The weight of each of these rows, or 0 where it is not known."""
        return np.nan_to_num(self.weight.numbers[0][rows]) if self.weight else None

    def unweighed(self, rows: Mask) -> Mask:
        """Those of the rows that can only be counted as rows."""
        return rows & np.isnan(self.weight.numbers[0]) if self.weight else rows

    def leave_out(self, rows: Mask, code: str, why: str, *, lost: bool = False) -> LeftOut | None:
        rows = rows & self.kept
        count = int(np.count_nonzero(rows))
        if not count:
            return None
        self.kept = self.kept ^ rows
        first = tuple(self.first_rows(rows))
        self.left_out.append(LeftOut(code=code, why=why, count=count, lost=lost, first_rows=first))
        return self.left_out[-1]

    def first_rows(self, rows: Mask, most: int = 10) -> list[int]:
        return [int(self.table.row_numbers[at]) for at in first_of(rows, most)]

    def where(self, rows: Mask) -> str:
        """`rows 7, 9 and 12 more`."""
        return at_rows(self.first_rows(rows, 3), int(np.count_nonzero(rows)))

    @property
    def kept_in_file(self) -> Mask:
        """The file's rows that are still in: for an unpivoted table, in any period."""
        size = (self.table.wide or self.table).size
        return np.asarray(self.kept.reshape(-1, size).any(0))

    @property
    def count(self) -> RowCount:
        used = int(np.count_nonzero(self.kept))
        return RowCount(read=self.table.size, used=used, left_out=tuple(self.left_out))


def first_of(rows: Mask, most: int) -> list[int]:
    """The first few rows of a mask, without listing the millions that may follow."""
    found: list[int] = []
    at = 0
    while len(found) < most and at < len(rows):
        at += int(rows[at:].argmax())
        if not rows[at]:
            break
        found.append(at)
        at += 1
    return found
