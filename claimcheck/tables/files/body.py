"""The rows under a header, gathered into columns, less empty rows and the notes at the foot."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, Problem
from claimcheck.tables import limits
from claimcheck.tables.cells.conventions import Conventions
from claimcheck.tables.cells.dates import read_period
from claimcheck.tables.cells.markers import usual_meaning
from claimcheck.tables.cells.numbers import read_number
from claimcheck.tables.cells.store import Cells, Ints, from_texts, stack
from claimcheck.tables.files.header import Layout, Row, filled
from claimcheck.tables.phrases import at_rows, counted, quoted, run_of_rows, were
from claimcheck.tables.table import Column, Heading, Table

_SURELY_NOTE = re.compile(
    r"\s*(©|```|\x1a|-{3,}\s*$|(data )?(sources?|(foot)?notes?|quelle|stand|fuente)\s*:)", re.I
)
_LIKE_NOTE = re.compile(
    r"\s*([*†#_]|[\[(]?\w{1,2}[\])] |\d{1,2}\.? [^\W\d]+ \S+ |(sources?|(foot)?notes?)\b"
    r"|(last )?updated|generated|exported|downloaded|copyright|end of|\(?\d+ rows|[\w ]+: "
    r"|(\S+\s+){6})",
    re.I,
)
_DASH_EXPLAINED = re.compile(
    r"(\bdash(es)?|^\W?[-–—]\W?) +(=|indicates?|means?|denotes?) +(no data|(data )?not available)",
    re.I,
)


class Body:
    """Takes a file's rows from the top, in pieces, and keeps the cells of the chosen columns."""

    def __init__(
        self, origin: str, layout: Layout, chosen: Collection[int], conventions: Conventions
    ) -> None:
        limits.refuse_past(limits.COLUMNS, layout.width, "columns", origin)
        self._origin, self._layout, self._conventions = origin, layout, conventions
        self._span = conventions.spec.rows
        self._pieces: dict[int, list[Cells]] = {at: [] for at in chosen}
        self._row_numbers: list[Ints] = []
        self._seen = 0
        self._header: list[Row] = []
        self._doubtful: list[tuple[int, Row]] = []
        """Sparse rows at the foot so far. They are notes only if no data follows."""
        self._last = 0
        self._short: list[int] = []
        self._repeated: list[int] = []

    def _advance(self, size: int) -> range:
        """Which of the next rows lie in the table."""
        first = self._span.first - 1 if self._span else self._layout.start
        last = self._span.last if self._span and self._span.last else self._seen + size
        inside = range(max(first - self._seen, 0), max(min(last - self._seen, size), 0))
        self._seen += size
        limits.refuse_past(limits.ROWS, self._seen, "rows", self._origin)
        return inside

    def add_rows(self, rows: Sequence[Row]) -> None:
        first = self._seen + 1
        if first == 1:
            self._header = [rows[at] for at in self._layout.header if filled(rows[at]) > 1]
        fresh = [(first + at, rows[at]) for at in self._advance(len(rows))]
        fresh = [(number, row) for number, row in fresh if "".join(row).strip()]
        end = len(fresh)
        while end and not (self._span and self._span.last) and self._is_sparse(fresh[end - 1][1]):
            end -= 1
        if end:
            self._keep([*self._doubtful, *fresh[:end]])
            self._doubtful = []
        self._doubtful += fresh[end:]

    def add_cells(self, columns: Mapping[int, Cells], size: int) -> None:
        """Takes rows that are already known to be regular."""
        first, inside = self._seen + 1, self._advance(size)
        if inside:
            self._keep(self._doubtful)
            self._doubtful = []
            for at, pieces in self._pieces.items():
                pieces.append(columns[at].take(slice(inside.start, inside.stop)))
            self._row_numbers.append(np.arange(inside.start, inside.stop, dtype=np.int32) + first)
            self._last = first + inside.stop - 1

    def _is_sparse(self, row: Row) -> bool:
        if _SURELY_NOTE.match(row[0]):
            return filled(row) < max(len(self._layout.headings), 3)
        cells = [cell for cell in row if cell.strip()]
        if any(read_number(cell) or read_period(cell) for cell in cells):
            return False
        if len(self._layout.headings) == 1:
            return len(cells[0].split()) > 6 or len(cells) > 1
        return len(cells) == 1 or (len(row) != self._layout.width and self._is_prose(cells))

    @staticmethod
    def _is_prose(cells: Sequence[str]) -> bool:
        return bool(_LIKE_NOTE.match(",".join(cells))) and usual_meaning(cells[-1]) is None

    def _keep(self, numbered: Sequence[tuple[int, Row]]) -> None:
        width = len(self._layout.headings)
        numbers, rows = [], []
        for number, row in numbered:
            if row in self._header:
                self._repeated.append(number)
                continue
            if len(row) < width:
                self._short += [number] if filled(row) > 1 else []
                row = [*row, *[""] * (width - len(row))]
            elif len(row) > self._layout.width and filled(row[self._layout.width :]):
                raise InputError(self._too_long(number, row))
            numbers.append(number)
            rows.append(row)
        for at, pieces in self._pieces.items():
            pieces.append(from_texts([row[at] for row in rows]))
        self._row_numbers.append(np.array(numbers, np.int32))
        self._last = numbers[-1] if numbers else self._last

    def _too_long(self, number: int, row: Row) -> Problem:
        cause = (
            f"the row has {len(row)} cells, but the table has "
            f"{counted(self._layout.width, 'column')}; it ends {quoted(', '.join(row[-3:]))}."
        )
        remedy = (
            "Put quotes around any value that holds the separator. If the row is not data, "
            'say which rows are with "header" and "rows".'
        )
        return Problem(cause, remedy, place=f"{self._origin}, row {number}")

    def _split_off_notes(self) -> list[tuple[int, Row]]:
        """Notes start after a gap, or at the first row that reads like one."""
        rows, above = self._doubtful, self._last or self._layout.start
        start = len(rows)
        for at, (number, row) in enumerate(rows):
            text = ",".join(row).strip(", ")
            if number > above + 1 or _SURELY_NOTE.match(text) or _LIKE_NOTE.match(text):
                start = at
                break
            above = number
        self._keep(rows[:start])
        return rows[start:]

    def finish(self) -> Table:
        notes = self._split_off_notes()
        texts = [" ".join(row).strip() for _, row in notes]
        numbers = np.concatenate(self._row_numbers)
        explained = any(_DASH_EXPLAINED.search(text) for text in texts)
        conventions = replace(self._conventions, dash_is_missing=explained)
        headings = [_less_footnote(heading, texts) for heading in self._layout.headings]
        columns = {}
        for at in list(self._pieces):
            cells = stack(self._pieces.pop(at))
            columns[at] = Column(headings[at], cells, conventions, self._origin, numbers, at)
        table = Table(self._origin, headings, columns, numbers)
        table.has_header = bool(self._layout.header or self._conventions.spec.columns)
        table.reading += self._described(numbers, notes)
        table.flags += self._flags(notes)
        if self._span and self._span.last and self._span.last > self._seen:
            table.reading.append(f"The file ends at row {self._seen}.")
        return table

    def _described(self, numbers: Ints, notes: Sequence[tuple[int, Row]]) -> list[str]:
        header = self._layout.header
        said = [
            f"The header is {run_of_rows(header.start + 1, header.stop)}."
            if header
            else "There is no header row."
        ]
        if len(numbers):
            first, last = int(numbers[0]), int(numbers[-1])
            empty = last - first + 1 - len(numbers) - len(self._repeated)
            less = f", less {counted(empty, 'empty row')}" if empty > 0 else ""
            said.append(f"The data is in {run_of_rows(first, last)}{less}.")
        if notes:
            said.append(f"Notes fill {run_of_rows(notes[0][0], notes[-1][0])}.")
        return said

    def _flags(self, notes: Sequence[tuple[int, Row]]) -> list[Flag]:
        flags = []
        if notes:
            text = (
                f"Below the table, {run_of_rows(notes[0][0], notes[-1][0])} {were(len(notes))} "
                f"read as notes, not data, starting {quoted(' '.join(notes[0][1]).strip())}."
            )
            flags.append(Flag(code="footnotes", text=text))
        if self._repeated:
            text = f"The header is repeated in {at_rows(self._repeated)}, which is not data."
            flags.append(Flag(code="repeated_header", text=text))
        if self._short:
            text = (
                f"There are fewer cells than columns in {at_rows(self._short)}. "
                "The last columns were taken to be the empty ones."
            )
            flags.append(Flag(code="short_rows", text=text, severity="concern"))
        return flags


def _less_footnote(heading: Heading, notes: Sequence[str]) -> Heading:
    """Lets `Victims` stand for `Victims1` where there is a note 1."""
    found = re.fullmatch(r"(.*[^\W\d]) ?[\[(]?(\d{1,2})[\])]?", heading.name)
    if found and any(re.match(rf"[\[(]?{found[2]}\b", note) for note in notes):
        return Heading(heading.name, (*heading.aliases, found[1]))
    return heading
