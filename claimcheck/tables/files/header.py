"""Where a table starts among the rows at the top of a file, and what its columns are called."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.table_spec import Reading
from claimcheck.tables.cells.dates import read_period
from claimcheck.tables.cells.markers import Markers, marker_key, usual_meaning
from claimcheck.tables.cells.numbers import read_number
from claimcheck.tables.cells.store import letter
from claimcheck.tables.cells.typed import label_key, tidy
from claimcheck.tables.phrases import counted
from claimcheck.tables.table import Heading, answering_to

Row = Sequence[str]
SEARCHED = 200
"""How many rows may come before the header, unless `header` says where it is."""


@dataclass(frozen=True)
class Layout:
    """Rows count from 0. `width` is how many cells a row may fill. `passed` are the rows that
    stand where data could, but were taken for headings.
    """

    headings: list[Heading]
    header: range
    start: int
    width: int
    passed: range = range(0)

    def holds(self, names: Collection[str]) -> int:
        return sum(bool(answering_to(name, self.headings)) for name in names)


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _extent(row: Row) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell.strip()), default=0)


def _is_value(cell: str) -> bool:
    return bool(read_number(cell) or read_period(cell))


def _is_run_of_periods(cells: Sequence[str]) -> bool:
    """Whether the values in a row are headings such as 2019, 2020, 2021."""
    readings = [read_period(cell) for cell in cells if _is_value(cell)]
    if len(readings) < 2 or not all(readings):
        return False
    starts = [min(reading.values()).start for reading in readings]
    steps = [(later - earlier).days for earlier, later in pairwise(starts)]
    return all(0 < step < 3700 for step in steps) or all(-3700 < step < 0 for step in steps)


def _could_be_header(row: Row) -> bool:
    return _is_run_of_periods(row) or not any(map(_is_value, row))


def find_layout(
    top: Sequence[Row], spec: Reading, wanted: Collection[str], path: KeyPath
) -> Layout:
    """The header is the row that the casefile gives, else the first that holds the columns it
    names, else the first that is about as wide as the table.
    """
    top = top or [[]]
    if spec.header:
        first, last = spec.header.first - 1, spec.header.last or spec.header.first
        if last > len(top) or not any(map(filled, top[first:last])):
            cause = f"row {spec.header.first} is empty, or is not near the top of the table."
            remedy = "Count rows from 1, as a spreadsheet does, blank ones included."
            raise InputError(Problem(cause, remedy, (*path, "header")))
        return _renamed(_around(top, range(first, last), spec), spec, path)
    top = top[: spec.rows.first + 60] if spec.rows else top[: SEARCHED + 60]
    if spec.columns:
        return _renamed(_without_header(top, _first_wide_row(top), spec), spec, path)
    likely = _by_shape(top, spec)
    if likely.holds(wanted) == len(wanted):
        return likely
    named = [_around(top, range(at, at + 1), spec) for at in _naming(top, wanted, likely, spec)]
    return max([likely, *named], key=lambda layout: layout.holds(wanted))


def _first_wide_row(top: Sequence[Row]) -> int:
    counts = [filled(row) for row in top]
    usual = sorted(filter(None, counts)) or [0]
    wide = usual[len(usual) * 3 // 4]
    least = max(min(2, wide), 0.55 * wide)
    rows = (at for at, n in enumerate(counts) if n >= least and not _is_remark(top[at], wide, n))
    return next(rows, 0)


def _is_remark(row: Row, wide: int, count: int) -> bool:
    first = row[0].strip() if row else ""
    return first.startswith(("```", "sep=")) or (first.startswith("# ") and count < max(wide, 2))


def _by_shape(top: Sequence[Row], spec: Reading) -> Layout:
    at = _first_wide_row(top)
    if spec.rows and at >= spec.rows.first - 1:
        return _without_header(top, at, spec)
    for below in range(at + 1, min(at + 12, len(top) - 1)):
        row, above = top[below], top[below - 1]
        # Export details and rows of group names can be as wide as a narrow table.
        after_gap = not filled(above) and filled(row) >= filled(top[at])
        wider = len(row) > len(top[at]) or (below == at + 1 and filled(row) > filled(above))
        if (after_gap or wider) and _could_be_header(row) and any(map(_is_value, top[below + 1])):
            if not _has_gaps_only(row, top[below + 1]):
                at = below
        elif filled(row) >= filled(top[at]) and any(map(read_number, row[1:])):
            break
    cells = [cell for row in top[at : at + 1] for cell in row if cell.strip()]
    if cells and all(map(_is_value, cells)) and not _is_run_of_periods(cells):
        return _without_header(top, at, spec)
    return _around(top, range(at, at + 1), spec)


def _has_gaps_only(row: Row, below: Row) -> bool:
    """Whether a row lacks numbers because they are missing, not because it holds headings."""
    over_values = [cell for cell, under in zip(row, below, strict=False) if _is_value(under)]
    return all(usual_meaning(cell) is not None and len(cell.strip()) != 1 for cell in over_values)


def _naming(
    top: Sequence[Row], wanted: Collection[str], likely: Layout, spec: Reading
) -> list[int]:
    """Rows that hold a wanted name. One name alone among the data is a cell, not a heading."""
    keys = set(map(label_key, wanted))
    rows = []
    for at, row in enumerate(top[: spec.rows.first - 1 if spec.rows else SEARCHED]):
        held = keys.intersection(map(label_key, row))
        opens_block = at == 0 or filled(top[at - 1]) < filled(row)
        if held and at < likely.start:
            rows += [at] if filled(row) > 1 or likely.width <= 1 else []
        elif held and (len(held) > 1 or (opens_block and _could_be_header(row))):
            rows.append(at)
    return rows[:5]


def _value_columns(body: Sequence[Row]) -> set[int]:
    values: Counter[int] = Counter()
    for row in [row for row in body[:60] if filled(row) > 1 and any(map(_is_value, row))][:30]:
        for at, cell in enumerate(row[:100]):
            if usual_meaning(cell) is None:
                values[at] += 1 if _is_value(cell) else -1
    return {at for at, lead in values.items() if lead > 0}


def _end_of_headings(top: Sequence[Row], start: int, spec: Reading, *, complete: bool) -> int:
    """The first row of data, past any further headings, units or details about the series.

    A row is passed only if it has no number at all. Under a `complete` header, it must have no
    label either, or it is likelier a data row with mistakes in it.
    """
    if spec.rows:
        return start
    valued = _value_columns(top[start:])
    declared = [m for key in (spec.missing, spec.suppressed, spec.zero) for m in key.values()]
    markers = Markers(frozenset(marker_key(marker) for group in declared for marker in group))
    for at in range(start, min(start + 20, len(top))):
        cells = dict(enumerate(top[at]))
        named = any(cell.strip() for i, cell in cells.items() if i not in valued)
        said = [c for i, c in cells.items() if i in valued and markers.meaning(c) is None]
        if not filled(top[at]):
            continue
        if not named and not cells.get(0, "").strip() and _is_run_of_periods(said):
            continue
        is_detail = bool(said) and not named and not _is_value(said[0]) and len(valued) > 1
        is_heading = (
            len(said) > named and not (named and complete) and not any(map(_is_value, said))
        )
        if any(map(read_number, said)) or not (is_detail or is_heading):
            return at
    return start


def _around(top: Sequence[Row], header: range, spec: Reading) -> Layout:
    names = [cell.strip() for cell in top[header.stop - 1][1 : _extent(top[header.stop - 1])]]
    complete = all(names) and len(set(names)) == len(names)
    first, start = header.start, _end_of_headings(top, header.stop, spec, complete=complete)
    if start - first > 4 and all(row and row[0].strip() for row in top[first:start]):
        layout = _without_header(top, first, spec)  # a list of details such as Title, Unit, Date
        aliases = dict(enumerate(top[first]))
        headings = [Heading(h.name, (aliases.get(i, ""),)) for i, h in enumerate(layout.headings)]
        return replace(layout, headings=headings)
    while first > max(header.start - 3, 0) and _is_upper_heading(top[first - 1], top[first:start]):
        first -= 1
    block = [[tidy(cell) for cell in row] for row in top[first:start]]
    width = max(map(len, block), default=0)
    # Trailing separators make no column, unless there are cells under them.
    used = min(width, max(map(_extent, top[first : start + 60]), default=0))
    last = max((at for at in range(first, start) if filled(top[at])), default=first)
    headings = _headings(block, header.start - first, used) if block else []
    return Layout(headings, range(first, last + 1), start, width, range(header.stop, last + 1))


def _is_upper_heading(row: Row, block: Sequence[Row]) -> bool:
    """Whether a row names columns that the rows below it leave unnamed, or name twice."""
    names = [next(filter(str.strip, column), "") for column in zip(*block, strict=False)]
    names = names[: _extent(names)]
    unclear = not all(names) or len(set(names)) < len(names)
    return unclear and filled(row) > 1 and not any(map(str.strip, row[len(names) :]))


def _headings(block: Sequence[Row], anchor: int, width: int) -> list[Heading]:
    """Each column is named by the header row if that names them all, else by its lowest heading.

    A name that several columns share takes the heading above it too, as in `2019 Men`.
    """
    rows = [[*row[:width], *[""] * (width - len(row))] for row in block]
    stacks = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    whole = len(set(filter(None, rows[anchor][1:]))) == width - 1
    names = [
        (whole and rows[anchor][at]) or (stack[-1] if stack else "")
        for at, stack in enumerate(stacks)
    ]
    repeats = Counter(names)
    headings, over = [], ""
    for at, (name, stack) in enumerate(zip(names, stacks, strict=True)):
        over = stack[-2] if len(stack) > 1 else over
        full = f"{over} {name}".strip()
        lettered = f"column {letter(at)}"
        shown = (full if repeats[name] > 1 else name) if name else lettered
        headings.append(Heading(shown, (*stack, full, lettered)))
    return headings


def _without_header(top: Sequence[Row], first: int, spec: Reading) -> Layout:
    start = spec.rows.first - 1 if spec.rows else _end_of_headings(top, first, spec, complete=False)
    keys = list(map(label_key, spec.columns))
    if not spec.rows and start < len(top) and list(map(label_key, top[start])) == keys:
        start += 1  # the file has the very header that `columns` gives it
    extents = Counter(_extent(row) for row in top[start : start + 60] or top[-60:] if filled(row))
    width = max([*(n for n, _ in extents.most_common(1)), len(spec.columns)])
    headings = [Heading(f"column {letter(at)}") for at in range(width)]
    return Layout(headings, range(0), start, width, range(0 if spec.rows else start))


def _renamed(layout: Layout, spec: Reading, path: KeyPath) -> Layout:
    if len(spec.columns) > len(layout.headings):
        cause = f"the table has only {counted(len(layout.headings), 'column')}."
        raise InputError(Problem(cause, "Give one name for each.", (*path, "columns")))
    headings = [Heading(name) for name in spec.columns] + layout.headings[len(spec.columns) :]
    return replace(layout, headings=headings)
