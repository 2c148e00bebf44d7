"""A table as the checks saw it, in plain text that needs no knowledge of its file to read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from claimcheck.model.rows import Need
from claimcheck.tables.cells.store import Cells, number_text
from claimcheck.tables.table import Column, Table, answering_to

ROW, SET_ASIDE = "(row)", "(set aside)"
_SCREENED_KEY = "who"
_BATCH = 50_000
_FORMULA = re.compile(r"(?![-+]?[\d.,]*(?:e[-+]?\d+)?%?$)[-+=@\t\r]")


@dataclass(frozen=True)
class AsRead:
    """`needs` are what the checks asked of it. It is `publishable` only if its joins are too."""

    name: str
    table: Table
    needs: Sequence[Need]
    publishable: bool

    @property
    def screened(self) -> list[str]:
        """The headings of the columns that name the people or places that a check screens."""
        return self._headings(need for need in self.needs if need.key == _SCREENED_KEY)

    @property
    def private(self) -> list[str]:
        """The headings of the columns that name people."""
        return self._headings(need for need in self.needs if need.private)

    def rows(self) -> Iterator[Sequence[object]]:
        """The headings, then each row after its number in the file. Columns in use are typed."""
        table, types = self.table, {self._column(need): need.type for need in self.needs}
        columns = [table.columns[at] for at in sorted(table.columns)]
        headings = [ROW, *(_inert(column.name) for column in columns)]
        cells = [_typed(column, types.get(column)) for column in columns]
        if table.set_aside:
            whys = np.zeros(table.size, np.int32)
            for code, aside in enumerate(table.set_aside, 1):
                whys[aside.rows] = code
            headings.append(SET_ASIDE)
            cells.append(Cells(["", *(aside.why for aside in table.set_aside)], whys))
        yield headings
        texts = [np.array([*map(_inert, column.texts)], object) for column in cells]
        for start in range(0, table.size, _BATCH):
            batch = slice(start, start + _BATCH)
            filled = (spelt[c.codes[batch]] for spelt, c in zip(texts, cells, strict=True))
            yield from zip(table.row_numbers[batch].tolist(), *filled, strict=True)

    def _headings(self, needs: Iterable[Need]) -> list[str]:
        return sorted({_inert(column.name) for column in map(self._column, needs) if column})

    def _column(self, need: Need) -> Column | None:
        found = answering_to(need.column, self.table.headings)
        return self.table.columns.get(found[0]) if found else None


def _typed(column: Column, used_as: str | None) -> Cells:
    """A cell that has no value of that type, such as a marker, stays as it was written."""
    spelt = column.spelt
    if used_as in ("number", "count"):
        values = column.numbers[0]
        distinct, which = np.unique(values, return_inverse=True)
        codes = np.where(np.isnan(values), spelt.codes, which + len(spelt.texts))
        return Cells([*spelt.texts, *map(number_text, distinct.tolist())], codes)
    if used_as == "label":
        return Cells(column.as_labels.names, column.label_codes)
    if used_as == "date":
        pairs = zip(spelt.texts, column.as_dates.periods, strict=True)
        days = [str(read.start) if read and read.grain == "day" else text for text, read in pairs]
        return Cells(days, spelt.codes)
    return spelt


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text
