"""XLSX, XLS and ODS: which sheet holds the table, and its cells as text."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from claimcheck.model.errors import InputError, KeyPath, Problem, suggest
from claimcheck.tables import limits
from claimcheck.tables.cells.conventions import Conventions
from claimcheck.tables.cells.numbers import read_number
from claimcheck.tables.cells.store import LARGEST, Stored, number_text
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.files.body import Body
from claimcheck.tables.files.header import SEARCHED, Layout, find_layout
from claimcheck.tables.files.looks import filled
from claimcheck.tables.files.packed import Package
from claimcheck.tables.files.sheet_xml import Survey
from claimcheck.tables.phrases import listed, printable, quoted
from claimcheck.tables.table import Table
from claimcheck.tables.wanted import Wanted

_DAMAGED = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError),
    *(ValueError, LookupError, EOFError, OverflowError, RuntimeError),
)


def read_workbook(
    file: Path, origin: str, conventions: Conventions, wanted: Wanted, path: KeyPath
) -> Table:
    with _opened(file, origin) as sheets:
        name = _choose(sheets, origin, conventions, wanted, path)
        rows = sheets.rows(name)
    several = len(sheets.names) > 1
    origin = f"{origin}, sheet {quoted(name)}" if several else origin
    if not any(map(filled, rows)):
        raise InputError(Problem("the sheet is empty.", "Export it again.", place=origin))
    layout = find_layout(rows, conventions.spec, wanted.names, path)
    sheets.fill_merged(name, rows, layout)
    body = Body(origin, layout, range(len(layout.headings)), conventions)
    body.add_rows(rows)
    table = body.finish()
    table.sheet = name if several else None
    table.sheets = tuple(sheets.names) if several else ()
    others = [quoted(other) for other in sheets.names if other != name]
    unread = f", not {listed(others)}" if others else ""
    table.reading.insert(0, f"The sheet read is {quoted(name)}{unread}.")
    return table


@contextmanager
def _opened(file: Path, origin: str) -> Iterator["_Sheets"]:
    size = file.stat().st_size
    limits.refuse_past(limits.WORKBOOK_BYTES, size, "bytes", origin)
    try:
        with file.open("rb") as stream:
            is_zipped = stream.read(2) == b"PK"
            package = Package(zipfile.ZipFile(stream), size, origin) if is_zipped else None
            stream.seek(0)
            # From a stream, calamine goes by the contents and not by the file's ending.
            yield _Sheets(CalamineWorkbook.from_filelike(stream), package)
    except PasswordError:
        remedy = "Save a copy without it."
        raise InputError(Problem("the workbook has a password.", remedy, place=origin)) from None
    except BaseException as error:
        # A panic in calamine's Rust arrives as a BaseException that cannot be imported.
        if not isinstance(error, _DAMAGED) and type(error).__name__ != "PanicException":
            raise
        cause = f"the workbook cannot be opened ({printable(str(error))[:120]})."
        remedy = "Download it again, or open it in a spreadsheet and save it as XLSX or CSV."
        raise InputError(Problem(cause, remedy, place=origin)) from None


class _Sheets:
    def __init__(self, book: Any, package: Package | None) -> None:
        self._book, self._package = book, package
        self._has_merges = not (package and package.is_ods)
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.names: list[str] = [sheet.name for sheet in sheets]
        self.visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        self._merged: dict[str, Any] = {}

    def rows(self, name: str, most: int | None = None) -> list[list[str]]:
        survey = self._package.survey(name) if self._package else Survey()
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._has_merges)
        self._merged[name] = sheet.merged_cell_ranges if self._has_merges else []
        rows = sheet.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)
        for row in rows:
            row[:] = map(_text, row)
        for at, column in survey.percent:
            if at < len(rows) and column < len(rows[at]) and isinstance(rows[at][column], Stored):
                rows[at][column] = _percent(float(rows[at][column]))
        for (at, column), error in survey.no_result.items():
            if most is None:  # these may lie beyond the last cell that has a value
                rows += [[] for _ in range(at + 1 - len(rows))]
                rows[at] += [""] * (column + 1 - len(rows[at]))
                rows[at][column] = error
        return list(rows)

    def fill_merged(self, name: str, rows: list[list[str]], layout: Layout) -> None:
        """A label merged down several rows belongs to each. An amount would be counted twice."""
        for (top, column), (bottom, _) in self._merged[name]:
            if layout.start <= top < len(rows) and column < len(rows[top]):
                cell = rows[top][column]
                if not read_number(cell) or column == 0:
                    for row in rows[top + 1 : bottom + 1]:
                        row[column] = cell if filled(row) else ""


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        return Stored(number_text(cell)) if abs(cell) < LARGEST else str(cell)
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return cell.value if isinstance(cell, CellError) else str(cell)


def _percent(fraction: float) -> str:
    """As the sheet shows it, which is also how it saves to CSV. Never with three decimals, which
    could be taken for thousands.
    """
    digits = f"{fraction * 100:.15g}"
    return f"{digits}{'0' if digits[-4:-3] == '.' and 'e' not in digits else ''}%"


def _choose(
    sheets: _Sheets, origin: str, conventions: Conventions, wanted: Wanted, path: KeyPath
) -> str:
    """The sheet that the casefile names, else the only one with the columns in use."""
    spec = conventions.spec
    if spec.sheet:
        by_number = {str(number): name for number, name in enumerate(sheets.names, 1)}
        by_key = by_number | {label_key(name): name for name in sheets.names}
        if label_key(spec.sheet) in by_key:
            return by_key[label_key(spec.sheet)]
        cause = f"{origin} has no sheet {quoted(spec.sheet)}."
        raise InputError(Problem(cause, suggest(spec.sheet, sheets.names), (*path, "sheet")))
    names = sheets.visible or sheets.names
    if len(names) == 1:
        return names[0]
    merits = {name: _merit(sheets, name, conventions, wanted, path) for name in names}
    best = max(names, key=merits.__getitem__)
    rivals = [name for name in names if merits[name][:2] == merits[best][:2] and merits[name][0]]
    if len(rivals) > 1 and not wanted.just_looking:
        cause = f"{origin} has a table that fits on sheets {listed(map(quoted, rivals))}."
        remedy = f"Say which, as in sheet: {quoted(rivals[0])}."
        raise InputError(Problem(cause, remedy, path, fixes=tuple({"sheet": r} for r in rivals)))
    return best


def _merit(
    sheets: _Sheets, name: str, conventions: Conventions, wanted: Wanted, path: KeyPath
) -> tuple[bool, int, int]:
    """Whether a sheet could be the table, how many wanted columns it has, and how full it is."""
    spec = conventions.spec
    top = sheets.rows(name, SEARCHED + 60 + (spec.header.first if spec.header else 0))
    try:
        layout = find_layout(top, spec, wanted.names, path)
    except InputError:
        return False, 0, 0
    held, cells = layout.holds(wanted.names), sum(map(filled, top[layout.start :]))
    return cells > 0 and (held > 0 if wanted.names else len(layout.headings) > 1), held, cells
