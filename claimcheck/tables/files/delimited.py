"""CSV and its kin: which separator a text uses, and the table in it."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain

from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.tables import limits
from claimcheck.tables.cells.conventions import Conventions
from claimcheck.tables.cells.numbers import read_numbers
from claimcheck.tables.cells.store import Cells
from claimcheck.tables.files.body import Body
from claimcheck.tables.files.header import SEARCHED, Layout, find_layout
from claimcheck.tables.files.looks import Row, filled
from claimcheck.tables.files.text import EDGE, blocks, split_rows
from claimcheck.tables.table import Table
from claimcheck.tables.totals.words import may_name_total
from claimcheck.tables.wanted import Wanted

# Commas come last: they are the likeliest to be there for some other reason.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_NO_SEPARATOR = "\x1f"
_SAMPLED = 700
"""How many rows show what the rest are like."""
Parsed = tuple[dict[int, Cells], int] | None


@dataclass(frozen=True)
class _Dialect:
    separator: str
    layout: Layout
    top: list[Row]

    @property
    def fit(self) -> float:
        """The share of rows that this separator makes as wide as the header."""
        layout, width = self.layout, len(self.layout.headings)
        if self.separator == _NO_SEPARATOR:
            # One column beats a separator that turns up in only a few rows.
            return -1 if re.search("[\t;|]", "".join(chain(*self.top[: layout.start]))) else 0.25
        heading = self.top[layout.start - 1] if 0 < layout.start <= len(self.top) else []
        if width == 2 and len(heading) == 1 and (layout.header or layout.start == 1):
            return 0.2  # one heading, over numbers with commas in them
        rows = [row for row in self.top[layout.header.start :][:SEARCHED] if filled(row)]
        regular = sum(width <= len(row) <= layout.width + 1 for row in rows)
        titles = sum(bool(filled(row)) for row in self.top[: layout.header.start])
        if width < 2 or (len(rows) < 2 and titles):
            return 0
        return round(regular / max(len(rows) + titles / 10, 1), 1)


def read_delimited(
    chunks: Callable[[], Iterable[str]],
    origin: str,
    conventions: Conventions,
    wanted: Wanted,
    path: KeyPath,
    *,
    room_for_all: bool,
) -> Table:
    stream = blocks(chunks(), origin)
    head, _ = next(stream)
    dialect = _dialect(head, origin, conventions, wanted, path)
    conventions = replace(conventions, usual_mark=_usual_mark(dialect))
    chosen = wanted.among(dialect.layout.headings, room_for_all=room_for_all)
    if not room_for_all:
        chosen |= _naming_totals(dialect.top[dialect.layout.start :], dialect)
    body = Body(origin, dialect.layout, chosen, conventions)
    parsed = _parse_ahead(chain([(head, True)], stream), dialect, chosen, wanted, conventions)
    foot = _gather(parsed, body, dialect.separator, origin)
    if not room_for_all and (more := _naming_totals(foot, dialect) - chosen):
        names = frozenset(dialect.layout.headings[at].name for at in more)
        if not names <= wanted.names:
            wider = wanted | Wanted(names)
            return read_delimited(chunks, origin, conventions, wider, path, room_for_all=False)
    table = body.finish()
    if dialect.separator in _SEPARATORS:
        table.reading.insert(0, f"Cells are separated by {_SEPARATORS[dialect.separator]}.")
    return table


def _dialect(
    head: str, origin: str, conventions: Conventions, wanted: Wanted, path: KeyPath
) -> _Dialect:
    """The separator under which the header holds the columns in use, and the rows fit it."""
    if not head.strip():
        raise InputError(Problem("the table is empty.", "Export it again.", place=origin))
    if head.count("\0", 0, 400) * 4 > min(len(head), 400):
        remedy = "If it is UTF-16 without a byte-order mark, add encoding: utf-16le."
        raise InputError(Problem("this is not ordinary text.", remedy, place=origin))
    spec = conventions.spec
    sample = head if spec.header or spec.rows else head[:EDGE]
    most = _SAMPLED + max(span.first if span else 0 for span in (spec.header, spec.rows))
    dialects, refusals = [], []
    for separator in [*(s for s in _SEPARATORS if s in sample), _NO_SEPARATOR]:
        top, _ = split_rows(sample, separator, most)
        limits.refuse_past(limits.COLUMNS, max(map(len, top), default=0), "columns", origin)
        try:
            dialects.append(_Dialect(separator, find_layout(top, spec, wanted.names, path), top))
        except InputError as refusal:
            refusals.append(refusal)
    if not dialects:
        raise refusals[0]
    return max(dialects, key=lambda dialect: (dialect.layout.holds(wanted.names), dialect.fit))


def _usual_mark(dialect: _Dialect) -> str | None:
    """Among commas or tabs, 1,200 is twelve hundred, unless tabs come with decimal commas."""
    if dialect.separator == "\t":
        cells = list(chain.from_iterable(dialect.top[dialect.layout.start :][:40]))
        return None if read_numbers(cells).mark == "," else "."
    return "." if dialect.separator in (",", _NO_SEPARATOR) else None


def _naming_totals(rows: Iterable[Row], dialect: _Dialect) -> set[int]:
    """Totals and subtotals show at one end of a file, so the columns that name them do too."""
    cells = {pair for row in rows for pair in enumerate(row[: len(dialect.layout.headings)])}
    return {at for at, cell in cells if may_name_total(cell)}


def _parse_ahead(
    stream: Iterator[tuple[str, bool]],
    dialect: _Dialect,
    chosen: set[int],
    wanted: Wanted,
    conventions: Conventions,
) -> Iterator[tuple[str, Parsed]]:
    """Each block, with its columns if it is in the regular middle of a large file."""
    yield next(stream)[0], None
    second = next(stream, None)
    if second is None:
        return
    from claimcheck.tables.files import bulk

    form = bulk.form_of(dialect.top, dialect.layout, dialect.separator, chosen, wanted, conventions)
    ahead: deque[tuple[str, Future[Parsed] | None]] = deque()
    with ThreadPoolExecutor(2) as pool:
        for block, is_edge in chain([second], stream):
            job = pool.submit(bulk.parse, block, form) if form and not is_edge else None
            ahead.append((block, job))
            while len(ahead) > (0 if is_edge else 4):
                block, job = ahead.popleft()
                yield block, job.result() if job else None
    bulk.release()


def _gather(
    parsed: Iterable[tuple[str, Parsed]], body: Body, separator: str, origin: str
) -> list[Row]:
    """Feeds the blocks to the body, and returns the last one's rows."""
    rows: list[Row] = []
    open_row, count = "", 0
    for block, columns in parsed:
        if columns and not open_row:
            body.add_cells(*columns)
            count += columns[1]
            continue
        rows, open_row = split_rows(open_row + block, separator)
        body.add_rows(rows)
        count += len(rows)
        if len(open_row) > 2 * csv.field_size_limit():
            break
    if open_row:
        cause = (
            "a quotation mark is never closed, or a cell has more than "
            f"{csv.field_size_limit():,} characters."
        )
        remedy = 'Close the quotation, and double any mark inside it ("").'
        raise InputError(Problem(cause, remedy, place=f"{origin}, row {count + 1}"))
    return rows
