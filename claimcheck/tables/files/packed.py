"""A look inside a zipped workbook (XLSX, ODS) before calamine loads it.

calamine holds every cell from the first to the furthest and aborts the process if they do not
fit, so size is checked here. It also drops two things that are noted here: that a number is shown
as a percentage, and that a formula was saved without its result.
"""

import zipfile
from pathlib import PurePosixPath
from xml.parsers import expat

from claimcheck.tables import limits
from claimcheck.tables.files.sheet_xml import OdsSheets, Survey, Walker, XlsxBook, XlsxSheet


def _check_size(archive: zipfile.ZipFile, size: int, origin: str) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    most = max(size * limits.WORKBOOK_SWELLING, limits.SMALL_WORKBOOK_BYTES)
    remedy = "Save the sheet as CSV."
    limits.refuse_past(min(most, limits.WORKBOOK_BYTES), unpacked, "bytes unpacked", origin, remedy)
    # Reading each part to its end fails if the archive understated its size.
    if archive.testzip():
        raise zipfile.BadZipFile("a part of it is corrupt")


class Package:
    """A zipped workbook that is within the limits. calamine loads an XLSX sheet only when it is
    asked for, so each is surveyed then; it loads all of an ODS file at once.
    """

    def __init__(self, archive: zipfile.ZipFile, size: int, origin: str) -> None:
        _check_size(archive, size, origin)
        self._archive, self._origin = archive, origin
        self._parts = {name.lower(): name for name in archive.namelist()}
        self.is_ods = "content.xml" in self._parts
        if not self.is_ods and "xl/workbook.xml" not in self._parts:
            raise zipfile.BadZipFile("it is a zip archive, but not an XLSX or ODS workbook")
        self._book, ods = XlsxBook(), OdsSheets(origin)
        self._walk("content.xml", ods)
        self._sheets = ods.sheets
        for name in ("workbook.xml", "_rels/workbook.xml.rels", "styles.xml", "sharedstrings.xml"):
            self._walk(f"xl/{name}", self._book)

    def survey(self, name: str) -> Survey:
        if name not in self._sheets:
            target = self._book.targets.get(self._book.links.get(name, ""), "")
            sheet = XlsxSheet(self._origin, self._book)
            self._walk(str(PurePosixPath("/xl", target)).lstrip("/").lower(), sheet)
            self._sheets[name] = sheet.survey
        return self._sheets[name]

    def _walk(self, part: str, walker: Walker) -> None:
        def refuse_entities(*_: object) -> None:
            raise expat.ExpatError("it declares a document type, which no workbook does")

        if part not in self._parts:
            return
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda tag, held: walker.start(tag.rpartition(":")[2], held)
        parser.EndElementHandler = lambda tag: walker.end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = walker.text
        parser.StartDoctypeDeclHandler = refuse_entities
        with self._archive.open(self._parts[part]) as stream:
            while chunk := stream.read(1 << 20):
                parser.Parse(chunk)
