"""The rows under a header, gathered into columns, less empty rows and the notes at the foot."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from operator import itemgetter

import numpy as np

from claimcheck.model.audit import Flag, Severity
from claimcheck.model.errors import InputError, Problem
from claimcheck.tables import limits
from claimcheck.tables.cells.conventions import Conventions
from claimcheck.tables.cells.store import Cells, Ints, Stack, from_texts
from claimcheck.tables.cells.typed import tidy
from claimcheck.tables.files import footnotes
from claimcheck.tables.files.header import Layout
from claimcheck.tables.files.looks import Row, filled
from claimcheck.tables.phrases import at_rows, counted, quoted, run_of_rows, were
from claimcheck.tables.table import Column, Table

_SPLIT_NUMBER = re.compile(r"(^|,)\D{0,3}\d{1,3},\d{3}(\.\d+)?(,|$)")


class Body:
    """Takes a file's rows from the top, in pieces, and keeps the cells of the chosen columns."""

    def __init__(
        self, origin: str, layout: Layout, chosen: Collection[int], conventions: Conventions
    ) -> None:
        limits.refuse_past(limits.COLUMNS, layout.width, "columns", origin)
        self._origin, self._layout, self._conventions = origin, layout, conventions
        self._span = conventions.spec.rows
        self._stacks = {at: Stack() for at in chosen}
        self._row_numbers: list[Ints | range] = []
        self._seen = 0
        self._header: list[Row] = []
        self._doubtful: list[tuple[int, Row]] = []
        """Sparse rows at the foot so far. They are notes only if no data follows."""
        self._last = 0
        self._usual_length = layout.width
        self._passed: list[tuple[int, Row]] = []
        self._ragged: list[int] = []
        self._repeated: list[int] = []
        self._has_subtitles = False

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
            self._note_top(rows)
        inside = self._advance(len(rows))
        rows = rows[inside.start : inside.stop]
        has_text = list(map(bool, map(str.strip, map("".join, rows))))
        rows = list(compress(rows, has_text))
        numbers = np.flatnonzero(has_text) + first + inside.start
        end = len(rows)
        open_ended = not (self._span and self._span.last)
        while end and open_ended and footnotes.could_be_note(rows[end - 1], self._layout):
            end -= 1
        if end:
            self._keep_doubtful(len(self._doubtful))
            self._keep(numbers[:end], rows[:end])
        self._doubtful += zip(numbers[end:].tolist(), rows[end:], strict=True)

    def _note_top(self, rows: Sequence[Row]) -> None:
        layout = self._layout
        self._header = [
            row for row in rows[layout.header.start : layout.header.stop] if filled(row) > 1
        ]
        self._passed = [
            (at + 1, rows[at]) for at in layout.passed if at < len(rows) and filled(rows[at])
        ]
        lengths = Counter(map(len, rows[layout.start : layout.start + 200])).most_common(1)
        self._usual_length = max([layout.width, *(length for length, _ in lengths)])

    def add_cells(self, columns: Mapping[int, Cells], size: int) -> None:
        """Takes rows that are already known to be regular."""
        first, inside = self._seen + 1, self._advance(size)
        if inside:
            self._keep_doubtful(len(self._doubtful))
            for at, stack in self._stacks.items():
                stack.add(columns[at].take(slice(inside.start, inside.stop)))
            self._row_numbers.append(range(first + inside.start, first + inside.stop))
            self._last = first + inside.stop - 1

    def _keep_doubtful(self, count: int) -> None:
        data, self._doubtful = self._doubtful[:count], self._doubtful[count:]
        if data:
            self._keep(np.array([number for number, _ in data]), [row for _, row in data])

    def _keep(self, numbers: Ints, rows: list[Row]) -> None:
        if any(header in rows for header in self._header):
            is_data = np.array([row not in self._header for row in rows])
            self._repeated += numbers[~is_data].tolist()
            titles = (rows[at - 1] for at in np.flatnonzero(~is_data).tolist() if at)
            self._has_subtitles |= any(filled(row) == 1 for row in titles)
            numbers, rows = numbers[is_data], list(compress(rows, is_data))
        width = len(self._layout.headings)
        lengths = np.fromiter(map(len, rows), np.int32, len(rows))
        for at in np.flatnonzero((lengths < width) | (lengths > self._layout.width)).tolist():
            number, row = int(numbers[at]), rows[at]
            if len(row) < width:
                self._ragged += [number] if filled(row) > 1 else []
                rows[at] = [*row, *[""] * (width - len(row))]
            else:
                self._check_long(number, row)
        for at, stack in self._stacks.items():
            stack.add(from_texts(list(map(itemgetter(at), rows))))
        self._row_numbers.append(numbers)
        self._last = int(numbers[-1]) if len(numbers) else self._last

    def _check_long(self, number: int, row: Row) -> None:
        """An unquoted separator shifts every later cell, even if the one pushed out is empty."""
        is_unusual = len(row) > self._usual_length
        if not filled(row[self._layout.width :]) and not (
            is_unusual and _SPLIT_NUMBER.search(",".join(row))
        ):
            self._ragged += [number] * is_unusual
            return
        cause = (
            f"the row has {len(row)} cells, but the table has "
            f"{counted(self._layout.width, 'column')}."
        )
        remedy = (
            "Put quotes around any value that holds the separator. If the row is not data, "
            'say which rows are with "header" and "rows".'
        )
        raise InputError(Problem(cause, remedy, place=f"{self._origin}, row {number}"))

    def finish(self) -> Table:
        start = footnotes.first_note(self._doubtful, self._last or self._layout.start)
        self._keep_doubtful(start)
        notes = self._doubtful
        texts = [" ".join(row).strip() for _, row in notes]
        numbers = _joined(self._row_numbers)
        explained = footnotes.say_dash_is_missing(texts)
        conventions = replace(self._conventions, dash_is_missing=explained)
        headings = [footnotes.less_footnote(heading, texts) for heading in self._layout.headings]
        columns = {}
        for at in list(self._stacks):
            cells = self._stacks.pop(at).finish()
            columns[at] = Column(headings[at], cells, conventions, self._origin, numbers, at)
        table = Table(self._origin, headings, columns, numbers)
        table.has_header = bool(self._layout.header or self._conventions.spec.columns)
        table.reading += self._described(numbers, notes)
        table.flags += self._flags(notes)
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
        if self._span:
            said.append(f'That is as "rows" says; the file has {counted(self._seen, "row")}.')
        return said

    def _flags(self, notes: Sequence[tuple[int, Row]]) -> list[Flag]:
        flags = []
        for code, rows in {"headings": self._passed, "footnotes": notes}.items():
            if rows:
                which = run_of_rows(rows[0][0], rows[-1][0]).capitalize()
                start = quoted(tidy(" ".join(rows[0][1])))
                text = f"{which} {were(len(rows))} read as {code}, not data, starting {start}."
                flags.append(Flag(code=code, text=text))
        if self._repeated:
            text = f"The header is repeated in {at_rows(self._repeated)}, which is not data."
            severity: Severity = "note"
            if self._has_subtitles:
                text += ' It has a title, so another table may start there. Pick one with "rows".'
                severity = "concern"
            flags.append(Flag(code="repeated_header", text=text, severity=severity))
        if self._ragged:
            text = (
                f"The number of cells is not the usual one in {at_rows(self._ragged)}. They were "
                "matched to the columns from the left; check that none has shifted."
            )
            flags.append(Flag(code="ragged_rows", text=text, severity="concern"))
        return flags


def _joined(pieces: Sequence[Ints | range]) -> Ints:
    numbers, at = np.arange(sum(map(len, pieces)), dtype=np.int32), 0
    for piece in pieces:
        if isinstance(piece, range):
            numbers[at : at + len(piece)] += piece.start - at
        else:
            numbers[at : at + len(piece)] = piece
        at += len(piece)
    return numbers
