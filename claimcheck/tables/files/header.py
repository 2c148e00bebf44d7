"""Where a table starts among the rows at the top of a file, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.table_spec import Reading
from claimcheck.tables.cells.markers import Markers, marker_key
from claimcheck.tables.cells.numbers import read_number
from claimcheck.tables.cells.store import letter
from claimcheck.tables.cells.typed import label_key, tidy
from claimcheck.tables.files.headings import headings_of, is_upper_heading
from claimcheck.tables.files.looks import (
    Row,
    could_be_header,
    extent,
    filled,
    has_gaps_only,
    is_run_of_periods,
    is_value,
    value_columns,
)
from claimcheck.tables.phrases import counted
from claimcheck.tables.table import Heading, answering_to

SEARCHED = 200
"""How many rows may come before the header, unless `header` says where it is."""
_YEAR = re.compile(r" *(19|20)[0-9]{2} *")
_RULE = re.compile(r"[ :+]*[-–—=][-–—=:+ ]*")
_THOUSANDS = re.compile(r"\W*(1\W?)?000\W*")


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
    at = _past_details(top, at)
    above = top[at - 1] if at else []
    if filled(top[at]) == extent(top[at]) == extent(above) == 2 and not could_be_header(top[at]):
        return _around(top, range(at - 1, at), spec)  # one heading, beside an unnamed index
    cells = [cell for cell in top[at] if cell.strip()]
    if cells and all(map(is_value, cells)) and not is_run_of_periods(cells):
        return _without_header(top, at, spec)
    return _around(top, range(at, at + 1), spec)


def _past_details(top: Sequence[Row], at: int) -> int:
    """Export details and rows of group names can be as wide as a narrow table."""
    for below in range(at + 1, min(at + 12, len(top) - 1)):
        row, above, under = top[below], top[below - 1], top[below + 1]
        as_wide = filled(row) >= filled(top[at])
        after_gap = as_wide and not filled(above)
        wider = len(row) > len(top[at]) or (below == at + 1 and filled(row) > filled(above))
        is_data = as_wide and any(map(read_number, row[1:]))
        if (after_gap or wider) and could_be_header(row) and any(map(is_value, under)):
            at = at if has_gaps_only(row, under) else below
        elif is_data and (could_be_header(top[at]) or below > at + 5):
            break
    return at


def _naming(
    top: Sequence[Row], wanted: Collection[str], likely: Layout, spec: Reading
) -> list[int]:
    """Rows that hold a wanted name. One name alone among the data is a cell, not a heading."""
    keys = set(map(label_key, wanted))
    rows = []
    for at, row in enumerate(top[: spec.rows.first - 1 if spec.rows else SEARCHED]):
        if not (held := keys.intersection(map(label_key, row))):
            continue
        below = top[at + 1] if at + 1 < len(top) else []
        heads_numbers = filled(row) == 1 and at <= likely.start and any(map(read_number, below))
        opens_block = filled(top[at - 1] if at else []) < filled(row) and filled(below) > 0
        others = [cell for cell in row if label_key(cell) not in held]
        if at < likely.start:
            rows += [at] if filled(row) > 1 or likely.width <= 1 else []
        elif len(held) > 1 or ((opens_block or heads_numbers) and could_be_header(others)):
            rows.append(at)
    return rows[:5]


def _end_of_headings(top: Sequence[Row], start: int, spec: Reading, *, complete: bool) -> int:
    """The first row of data, past any further headings, units or details about the series.

    A row is passed only if it has no number at all. Under a `complete` header, it must have no
    label either, or it is likelier a data row with mistakes in it.
    """
    if spec.rows:
        return start
    valued = value_columns(top[start:])
    declared = [m for key in (spec.missing, spec.suppressed, spec.zero) for m in key.values()]
    markers = Markers(frozenset(marker_key(marker) for group in declared for marker in group))
    for at in range(start, min(start + 20, len(top))):
        cells = dict(enumerate(top[at]))
        named = any(cell.strip() for i, cell in cells.items() if i not in valued)
        said = [c for i, c in cells.items() if i in valued and markers.meaning(c) is None]
        if not filled(top[at]):
            continue
        is_unnamed = not named and not cells.get(0, "").strip()
        if is_unnamed and (is_run_of_periods(said) or _is_legend(said, top[at + 1 : at + 2])):
            continue
        if 0 not in valued and (_numbers_columns(top[at]) or _RULE.fullmatch("".join(top[at]))):
            continue
        is_detail = bool(said) and not named and not is_value(said[0]) and len(valued) > 1
        is_heading = len(said) > named and not (named and complete) and not any(map(is_value, said))
        is_heading |= at == start and _describes_columns(said, top[at])
        if any(map(read_number, said)) or not (is_detail or is_heading):
            return at
    return start


def _is_legend(over_values: Sequence[str], next_rows: Sequence[Row]) -> bool:
    """Units such as `£000`, or years over what are not years, above the first labelled row."""
    below = next_rows[0] if next_rows else ()
    if not over_values or not filled(below[:1]) or is_value(below[0]):
        return False
    if len(over_values) == 1 and over_values[0].strip("£$€'() ") != "000":
        return False  # one amount with no label
    if all(map(_YEAR.fullmatch, over_values)):
        return not any(map(_YEAR.fullmatch, below))
    return all(_THOUSANDS.fullmatch(cell) or not is_value(cell) for cell in over_values)


def _numbers_columns(row: Row) -> bool:
    """`(1), (2), (3)` under the headings, which would be read as -1, -2 and -3."""
    digits = [cell.strip("() ") for cell in row[: extent(row)]]
    return len(digits) > 2 and digits == [str(n + 1) for n in range(len(digits))]


def _describes_columns(over_values: Sequence[str], row: Row) -> bool:
    """The second header of Census and survey exports, which says what each column's code means."""
    wordy = [cell for cell in over_values if len(cell) > 7 and not is_value(cell)]
    is_full = filled(row) == extent(row) and len(set(wordy)) == len(over_values)
    return is_full and (len(wordy) > 1 or any("!!" in cell for cell in wordy))


def _around(top: Sequence[Row], header: range, spec: Reading) -> Layout:
    names = [cell.strip() for cell in top[header.stop - 1][1 : extent(top[header.stop - 1])]]
    complete = all(names) and len(set(names)) == len(names)
    first, start = header.start, _end_of_headings(top, header.stop, spec, complete=complete)
    if start - first > 4 and all(row and row[0].strip() for row in top[first:start]):
        layout = _without_header(top, first, spec)  # a list of details such as Title, Unit, Date
        aliases = dict(enumerate(top[first]))
        headings = [Heading(h.name, (aliases.get(i, ""),)) for i, h in enumerate(layout.headings)]
        return replace(layout, headings=headings)
    while first > max(header.start - 3, 0) and is_upper_heading(top[first - 1], top[first:start]):
        first -= 1
    block = [[tidy(cell) for cell in row] for row in top[first:start]]
    width = max(map(len, block), default=0)
    # Trailing separators make no column, unless there are cells under them.
    used = min(width, max(map(extent, top[first : start + 60]), default=0))
    last = max((at for at in range(first, start) if filled(top[at])), default=first)
    headings = headings_of(block, header.start - first, used) if block else []
    return Layout(headings, range(first, last + 1), start, width, range(header.stop, last + 1))


def _without_header(top: Sequence[Row], first: int, spec: Reading) -> Layout:
    start = spec.rows.first - 1 if spec.rows else _end_of_headings(top, first, spec, complete=False)
    keys = list(map(label_key, spec.columns))
    if not spec.rows and start < len(top) and list(map(label_key, top[start])) == keys:
        start += 1  # the file has the very header that `columns` gives it
    extents = Counter(extent(row) for row in top[start : start + 60] or top[-60:] if filled(row))
    width = max([*(n for n, _ in extents.most_common(1)), len(spec.columns)])
    headings = [Heading(f"column {letter(at)}") for at in range(width)]
    return Layout(headings, range(0), start, width, range(0 if spec.rows else start))


def _renamed(layout: Layout, spec: Reading, path: KeyPath) -> Layout:
    if len(spec.columns) > len(layout.headings):
        cause = f"the table has only {counted(len(layout.headings), 'column')}."
        raise InputError(Problem(cause, "Give one name for each.", (*path, "columns")))
    headings = [Heading(name) for name in spec.columns] + layout.headings[len(spec.columns) :]
    return replace(layout, headings=headings)
