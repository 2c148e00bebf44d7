"""What a workbook's XML says about a sheet's size, percentages and formulas. No value is read."""

import re
from dataclasses import dataclass, field
from functools import cache

from claimcheck.tables import limits

Address = tuple[int, int]
_FAR_CELL = "Delete any stray cells far from the table, or save the sheet as CSV."


@dataclass
class Survey:
    """One sheet. Addresses are (row, column), from 0."""

    percent: set[Address] = field(default_factory=set)
    no_result: dict[Address, str] = field(default_factory=dict)


class Walker:
    """Receives a part's tags, without their namespace prefixes."""

    def start(self, tag: str, attributes: dict[str, str]) -> None: ...

    def end(self, tag: str) -> None: ...

    def text(self, text: str) -> None: ...


class _Extent:
    """Refuses a sheet as soon as its cells, or the text in them, pass the limits."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._rows = self._columns = self._filled = self._characters = 0

    def reach(self, rows: int, columns: int, cells: int = 1) -> None:
        self._filled += cells
        if rows > self._rows or columns > self._columns:
            self._rows, self._columns = max(self._rows, rows), max(self._columns, columns)
            area = self._rows * self._columns
            limits.refuse_past(limits.WORKBOOK_CELLS, area, "cells", self._origin, _FAR_CELL)
            if area > 20 * self._filled:
                most = limits.WORKBOOK_EMPTY_CELLS
                limits.refuse_past(most, area, "empty cells", self._origin, _FAR_CELL)

    def hold(self, characters: int) -> None:
        self._characters += characters
        limits.refuse_past(limits.WORKBOOK_BYTES, self._characters, "characters", self._origin)


class XlsxBook(Walker):
    """The parts that sheets refer to: their names, the cell styles and the shared texts."""

    def __init__(self) -> None:
        self.links: dict[str, str] = {}
        self.targets: dict[str, str] = {}
        self.is_percent: list[bool] = []
        self.lengths: list[int] = []
        self._percent_formats = {"9", "10"}  # built in: ECMA-376 part 1, 18.8.30
        self._within = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        get = attributes.get
        if tag == "sheet":
            link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            self.links[get("name", "")] = link
        elif tag == "Relationship":
            self.targets[get("Id", "")] = get("Target", "")
        elif tag == "numFmt" and "%" in re.sub(r'"[^"]*"|[\\_*].', "", get("formatCode", "")):
            self._percent_formats.add(get("numFmtId", ""))
        elif tag == "xf" and self._within == "cellXfs":
            self.is_percent.append(get("numFmtId") in self._percent_formats)
        elif tag in ("cellXfs", "si"):
            self._within = tag
            self.lengths += [0] * (tag == "si")

    def end(self, tag: str) -> None:
        if tag == self._within:
            self._within = ""

    def text(self, text: str) -> None:
        if self._within == "si":
            self.lengths[-1] += len(text)


class XlsxSheet(Walker):
    def __init__(self, origin: str, book: XlsxBook) -> None:
        self.survey = Survey()
        self._book, self._extent = book, _Extent(origin)
        self._row = self._column = -1
        self._cell: dict[str, str] = {}
        self._tag = self._value = ""
        self._has_formula = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tag = tag
        if tag == "c":
            self._cell, self._value, self._has_formula = attributes, "", False
            self._column += 1
            if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                self._row, self._column = int(address[len(letters) :]) - 1, _column(letters)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "f":
            self._has_formula = True

    def text(self, text: str) -> None:
        if self._tag in ("v", "t"):
            self._value += text

    def end(self, tag: str) -> None:
        self._tag = ""
        if tag != "c" or not (self._value or self._has_formula):
            return
        kind, style, book = self._cell.get("t"), int(self._cell.get("s", 0)), self._book
        self._extent.reach(self._row + 1, self._column + 1)
        if kind == "s":
            self._extent.hold(book.lengths[int(self._value)])
        if not self._value and kind != "str":
            self.survey.no_result[self._row, self._column] = "#UNCALCULATED"
        elif style < len(book.is_percent) and book.is_percent[style]:
            self.survey.percent.add((self._row, self._column))


@cache
def _column(letters: str) -> int:
    index = 0
    for character in letters.upper():
        index = index * 26 + ord(character) - ord("A") + 1
    return index - 1


class OdsSheets(Walker):
    """ODS writes a run of equal cells or rows once, with a count."""

    def __init__(self, origin: str) -> None:
        self.sheets: dict[str, Survey] = {}
        self._origin = origin
        self._survey, self._extent = Survey(), _Extent(origin)
        self._rows = self._columns = range(0)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table":
            self._survey = self.sheets.setdefault(attributes.get("table:name", ""), Survey())
            self._rows = range(0)
        elif tag == "table-row":
            count = int(attributes.get("table:number-rows-repeated", 1))
            self._rows, self._columns = range(self._rows.stop, self._rows.stop + count), range(0)
        elif tag in ("table-cell", "covered-table-cell"):
            count = int(attributes.get("table:number-columns-repeated", 1))
            self._columns = range(self._columns.stop, self._columns.stop + count)
            self._note(attributes)
        elif tag == "s":
            self._count(int(attributes.get("text:c", 1)))

    def text(self, text: str) -> None:
        self._count(len(text))

    def _count(self, characters: int) -> None:
        self._extent.hold(characters * len(self._rows) * len(self._columns))

    def _note(self, attributes: dict[str, str]) -> None:
        kind = attributes.get("office:value-type")
        if not kind and "table:formula" not in attributes:
            return
        self._extent.reach(
            self._rows.stop, self._columns.stop, len(self._rows) * len(self._columns)
        )
        self._count(len(attributes.get("office:string-value", "")))
        addresses = ((row, column) for row in self._rows for column in self._columns)
        if attributes.get("calcext:value-type") == "error":
            self._survey.no_result |= dict.fromkeys(addresses, "#ERROR")
        elif kind == "percentage":
            self._survey.percent.update(addresses)
