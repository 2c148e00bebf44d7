"""Messages for cells that are not what their column needs."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from claimcheck.model.errors import Fixes, Problem
from claimcheck.tables.cells.dates import FISCAL
from claimcheck.tables.cells.markers import State, marker_key
from claimcheck.tables.cells.store import Mask, marked, number_text, tally
from claimcheck.tables.phrases import counted, quoted
from claimcheck.tables.selection.ledger import first_of
from claimcheck.tables.table import Column

MOST_SHOWN = 5
MEANINGS = ("missing", "suppressed", "zero")
DECIMAL_MARKS = ({"locale": "en"}, {"locale": "de"})


def _each(column: Column, rows: Mask, say: Callable[[int], Problem], most: int) -> list[Problem]:
    problems = [
        replace(say(row), place=column.place(row), cell=(row, column.name))
        for row in first_of(rows, most)
    ]
    if problems and most > 1 and (more := int(np.count_nonzero(rows)) - most) > 0:
        cause = f"{counted(more, 'more cell')} in column {quoted(column.name)} cannot be read."
        problems.append(Problem(cause, place=column.origin))
    return problems


def _as_marker(column: Column, row: int, meanings: tuple[str, ...] = MEANINGS) -> Fixes:
    """A sign means the same throughout a table. A word or a number may be real elsewhere."""
    text = column.cells.text(row).strip()
    markers = {column.name: [text]} if any(map(str.isalnum, text)) else [text]
    return tuple({meaning: markers} for meaning in meanings)


def number_faults(column: Column, among: Mask) -> list[Problem]:
    if column.inputs:
        return [problem for source in column.inputs for problem in number_faults(source, among)]
    states, read = column.numbers[1], column.as_numbers
    problems = []
    if (states >= State.DASH).any():
        unreadable, dashes = among & (states == State.UNREADABLE), among & (states == State.DASH)
        problems += _each(column, unreadable, lambda row: _no_number(column, row), MOST_SHOWN)
        problems += _each(column, dashes, lambda row: _dash(column, row), 1)
    if read.in_doubt.any():
        in_doubt = among & marked(read.in_doubt, column.cells.codes)
        problems += _each(column, in_doubt, lambda row: _two_numbers(column, row), 1)
    return problems + _mixed_units(column, among)


def _no_number(column: Column, row: int) -> Problem:
    text = column.cells.text(row).strip()
    if text == "#UNCALCULATED":
        return Problem("the formula has no saved result.", "Open the workbook and save it again.")
    if column.as_numbers.written.is_number[column.cells.codes[row]]:
        mark = "comma" if column.as_numbers.mark == "," else "point"
        cause = f"{quoted(text)} is not a number in a column with decimal {mark}s."
        return Problem(cause, 'Correct the cell, or set "locale" for the table.')
    remedy = 'Correct the cell, or list it under "missing", "suppressed" or "zero".'
    return Problem(f"{quoted(text)} is not a number.", remedy, fixes=_as_marker(column, row))


def _dash(column: Column, row: int) -> Problem:
    dash = quoted(column.cells.text(row).strip())
    cause = f"{dash} means zero in some tables, and no value in others."
    key = quoted(marker_key(column.cells.text(row)))
    remedy = (
        f"See the publisher's notes, then add zero: {key}, missing: {key} or suppressed: {key}."
    )
    return Problem(cause, remedy, fixes=_as_marker(column, row))


def _two_numbers(column: Column, row: int) -> Problem:
    written, code = column.as_numbers.written, column.cells.codes[row]
    point, comma = (number_text(float(written.under(mark)[code])) for mark in ".,")
    cause = f"{quoted(column.cells.text(row).strip())} could be {point} or {comma}."
    remedy = f"Add locale: en for {point}, or a locale such as de or fr for {comma}."
    return Problem(cause, remedy, fixes=DECIMAL_MARKS)


def units_in(column: Column, among: Mask) -> dict[str, Mask]:
    """The distinct texts written with each sign, commonest first. A zero needs no sign."""
    written = column.as_numbers.written
    units = {code: cell.unit for code, cell in written.annotated.items() if cell.unit}
    if not units:
        return {}
    counts = tally(column.cells.codes[among], len(written.point))
    signs = np.where(written.is_number, "", "?").astype("U5")
    signs[list(units)] = list(units.values())
    signs[(counts == 0) | ((column.as_numbers.values == 0) & (np.arange(len(signs)) > 0))] = "?"
    texts = {str(sign): signs == sign for sign in np.unique(signs) if sign != "?"}
    return dict(sorted(texts.items(), key=lambda pair: -counts[pair[1]].sum()))


def _mixed_units(column: Column, among: Mask) -> list[Problem]:
    units = units_in(column, among)
    if len(units) < 2:
        return []
    # A bare amount among dollars is dollars, but a bare 0.5 among percentages could be 50%.
    bare = among & marked(units[""], column.cells.codes) if "" in units else among & False
    size = np.abs(column.numbers[0][bare])
    if "%" not in units or not ((size > 0) & (size <= 1)).any():
        units.pop("", None)
    if len(units) < 2:
        return []
    (usual, _), (_, odd) = list(units.items())[:2]

    def say(row: int) -> Problem:
        others = f"are in {usual}" if usual else "have no sign"
        cause = f"{quoted(column.cells.text(row))} is among numbers that {others}."
        return Problem(cause, 'Put the column in one unit, or pick one with "where".')

    return _each(column, among & marked(odd, column.cells.codes), say, 1)


def count_faults(column: Column, among: Mask) -> list[Problem]:
    values = column.numbers[0]
    wrong = among & ((values < 0) | (np.abs(values - np.rint(values)) > 1e-6))

    def say(row: int) -> Problem:
        cause = f"{quoted(column.cells.text(row))} is not a count, which is whole and not negative."
        remedy = 'Correct the cell, or list it under "missing".'
        return Problem(cause, remedy, fixes=_as_marker(column, row, ("missing",)))

    return _each(column, wrong, say, MOST_SHOWN)


def date_faults(column: Column, among: Mask) -> list[Problem]:
    read, codes = column.as_dates, column.spelt.codes
    unreadable = among & marked(read.states == State.UNREADABLE, codes)
    in_doubt = among & marked(read.in_doubt, codes)
    return [
        *_each(column, unreadable, lambda row: _no_date(column, row), MOST_SHOWN),
        *_each(column, in_doubt, lambda row: _two_dates(column, row), 1),
    ]


def _no_date(column: Column, row: int) -> Problem:
    text = column.cells.text(row).strip()
    if len(whole := text.partition(".")[0]) == 5 and whole.isdigit():
        cause = f"{quoted(text)} is not a date, but may be a spreadsheet's count of days."
        remedy = 'If it is, add dates: excel under "data".'
        return Problem(cause, remedy, fixes=({"dates": "excel"},))
    if column.as_dates.readings[int(column.spelt.codes[row])]:
        cause = f"{quoted(text)} is not written in the same order as the column's other dates."
        return Problem(cause, "Correct the cell.")
    remedy = 'Correct the cell, list it under "missing", or give the format, as in dates: DD/MM/YY.'
    fixes = _as_marker(column, row, ("missing",))
    return Problem(f"{quoted(text)} is not a date.", remedy, fixes=fixes)


def _two_dates(column: Column, row: int) -> Problem:
    text = quoted(column.cells.text(row).strip())
    readings = column.as_dates.readings[int(column.spelt.codes[row])]
    if FISCAL in readings:
        return _either_format(f"{text} could be a fiscal year or a month.", "fiscal", "YYYY-MM")
    one, other = (f"{p.start.day} {p.start:%B %Y}" for p in readings.values())
    return _either_format(f"{text} could be {one} or {other}.", "day first", "month first")


def _either_format(cause: str, one: str, other: str) -> Problem:
    fixes = ({"dates": one}, {"dates": other})
    return Problem(cause, f"Add dates: {one} or dates: {other}.", fixes=fixes)
