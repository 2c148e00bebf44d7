"""A look inside a zipped workbook (XLSX, ODS) before calamine loads it.

calamine holds every cell from the first to the furthest and aborts the process if they do not
fit, so size is checked here. It also drops two things that are noted here: that a number is shown
as a percentage, and that a formula was saved without its result.
"""

import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from xml.parsers import expat

from claimcheck.tables import limits

Address = tuple[int, int]
_FAR_CELL = "Delete any stray cells far from the table, or save the sheet as CSV."


@dataclass
class Survey:
    """One sheet. Addresses are (row, column), from 0."""

    percent: set[Address] = field(default_factory=set)
    no_result: dict[Address, str] = field(default_factory=dict)


def check_size(file: Path, origin: str) -> None:
    with zipfile.ZipFile(file) as archive:
        size = sum(member.file_size for member in archive.infolist())
        most = max(file.stat().st_size * limits.WORKBOOK_SWELLING, 20 * limits.MEGABYTE)
        remedy = "Save the sheet as CSV."
        limits.refuse_past(min(most, limits.WORKBOOK_BYTES), size, "bytes unpacked", origin, remedy)
        # Reading each part to its end fails if the archive understated its size.
        if archive.testzip():
            raise zipfile.BadZipFile("a part of it is corrupt")


def survey(file: Path, origin: str) -> dict[str, Survey]:
    """Each sheet by name, once all are known to be within the limits."""
    check_size(file, origin)
    with zipfile.ZipFile(file) as archive:
        parts = {name.lower(): name for name in archive.namelist()}
        if "content.xml" in parts:
            ods = _OdsSheets(origin)
            _walk(archive, parts["content.xml"], ods)
            return ods.sheets
        if "xl/workbook.xml" not in parts:
            raise zipfile.BadZipFile("it is a zip archive, but not an XLSX or ODS workbook")
        book = _XlsxBook()
        for name in ("workbook.xml", "_rels/workbook.xml.rels", "styles.xml", "sharedstrings.xml"):
            if f"xl/{name}" in parts:
                _walk(archive, parts[f"xl/{name}"], book)
        sheets = {}
        for name, link in book.links.items():
            part = str(PurePosixPath("/xl", book.targets.get(link, ""))).lstrip("/").lower()
            sheet = _XlsxSheet(origin, book)
            if part in parts:
                _walk(archive, parts[part], sheet)
            sheets[name] = sheet.survey
        return sheets


class _Walker:
    """Receives a part's tags, without their namespace prefixes."""

    def start(self, tag: str, attributes: dict[str, str]) -> None: ...

    def end(self, tag: str) -> None: ...

    def text(self, text: str) -> None: ...


def _walk(archive: zipfile.ZipFile, part: str, walker: _Walker) -> None:
    def refuse_entities(*_: object) -> None:
        raise expat.ExpatError("it declares a document type, which no workbook does")

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, held: walker.start(tag.rpartition(":")[2], held)
    parser.EndElementHandler = lambda tag: walker.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = walker.text
    parser.StartDoctypeDeclHandler = refuse_entities
    with archive.open(part) as stream:
        while chunk := stream.read(1 << 20):
            parser.Parse(chunk)


class _Extent:
    """Refuses a sheet as soon as its cells, or the text in them, pass the limits."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._rows = self._columns = self._characters = 0

    def reach(self, rows: int, columns: int, characters: int) -> None:
        self._rows, self._columns = max(self._rows, rows), max(self._columns, columns)
        self._characters += characters
        cells = self._rows * self._columns
        if cells > limits.WORKBOOK_CELLS or self._characters > limits.WORKBOOK_BYTES:
            limits.refuse_past(limits.WORKBOOK_CELLS, cells, "cells", self._origin, _FAR_CELL)
            limits.refuse_past(limits.WORKBOOK_BYTES, self._characters, "characters", self._origin)


class _XlsxBook(_Walker):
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


class _XlsxSheet(_Walker):
    def __init__(self, origin: str, book: _XlsxBook) -> None:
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
        length = book.lengths[int(self._value)] if kind == "s" else 0
        self._extent.reach(self._row + 1, self._column + 1, length)
        if not self._value and kind != "str":
            self.survey.no_result[self._row, self._column] = "#UNCALCULATED"
        elif style < len(book.is_percent) and book.is_percent[style]:
            self.survey.percent.add((self._row, self._column))


def _column(letters: str) -> int:
    index = 0
    for character in letters.upper():
        index = index * 26 + ord(character) - ord("A") + 1
    return index - 1


class _OdsSheets(_Walker):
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
        self._extent.reach(0, 0, characters * len(self._rows) * len(self._columns))

    def _note(self, attributes: dict[str, str]) -> None:
        kind = attributes.get("office:value-type")
        if not kind and "table:formula" not in attributes:
            return
        self._extent.reach(self._rows.stop, self._columns.stop, 0)
        self._count(len(attributes.get("office:string-value", "")))
        addresses = ((row, column) for row in self._rows for column in self._columns)
        if attributes.get("calcext:value-type") == "error":
            self._survey.no_result |= dict.fromkeys(addresses, "#ERROR")
        elif kind == "percentage":
            self._survey.percent.update(addresses)
