"""The prose of a Word story, as it would read with every tracked change accepted."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.parser import parse_xml

from claimcheck.draft.story import CELL_BREAK, PARAGRAPH_BREAK, Piece

MOST_UNPACKED = 100 * 2**20
MOST_MARKUP = 20 * 2**20

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A fallback repeats a text box for older versions of Word.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NOT_PRINTED = {f"{_W}del", f"{_W}moveFrom", f"{_W}pPr", _FALLBACK}
_NOTES = {f"{_W}footnoteReference": "footnote", f"{_W}endnoteReference": "endnote"}
_CHARACTERS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, OpcError, EOFError, NotImplementedError, RuntimeError),
    *(KeyError, ValueError, SyntaxError, AttributeError, TypeError),
)


class NotWordError(Exception):
    """The file is not a Word document, or is a damaged one."""


class TooLargeError(Exception):
    """The file would unpack to more than any story needs."""


def word_prose(raw: bytes) -> list[Piece]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            parts = archive.infolist()
        markup = sum(part.file_size for part in parts if "/media/" not in part.filename)
        if markup > MOST_MARKUP or sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise TooLargeError
        return list(_pieces(docx.Document(io.BytesIO(raw))))
    except _DAMAGE as error:
        raise NotWordError from error


def _pieces(document: Any) -> Iterator[Piece]:
    """The body, then the footnotes and endnotes that it refers to."""
    number, last_row = 0, None
    references: dict[tuple[str, str], int] = {}
    for paragraph, text in _paragraphs(document.element.body):
        row = next(paragraph.iterancestors(f"{_W}tr"), None)
        if number:
            yield Piece(
                CELL_BREAK if row is not None and row is last_row else PARAGRAPH_BREAK, number
            )
        number, last_row = number + 1, row
        yield Piece(text, number)
        for mark in filter(_is_printed, paragraph.iter(*_NOTES)):
            references.setdefault((_NOTES[mark.tag], mark.get(f"{_W}id")), number)
    for kind in _NOTES.values():
        notes = _notes(document, kind)
        cited = [(key, origin) for (of, key), origin in references.items() if of == kind]
        for count, (key, origin) in enumerate(cited, 1):
            for _, text in _paragraphs(notes[key]) if key in notes else ():
                yield Piece(PARAGRAPH_BREAK + text.strip(), origin, f"{kind} {count}")


def _notes(document: Any, kind: str) -> dict[str, Any]:
    return {
        note.get(f"{_W}id"): note
        for link in document.part.rels.values()
        if link.reltype.endswith(f"/{kind}s") and not link.is_external
        for note in parse_xml(link.target_part.blob).iter(f"{_W}{kind}")
    }


def _paragraphs(element: Any) -> Iterator[tuple[Any, str]]:
    for paragraph in filter(_is_printed, element.iter(f"{_W}p")):
        if (text := "".join(_characters(paragraph))).strip():
            yield paragraph, text


def _is_printed(element: Any) -> bool:
    return not any(outer.tag in _NOT_PRINTED for outer in element.iterancestors())


def _characters(element: Any) -> Iterator[str]:
    for child in element:
        if child.tag == f"{_W}t":
            yield child.text or ""
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif child.tag not in _NOT_PRINTED and child.tag != f"{_W}p":
            yield from _characters(child)
