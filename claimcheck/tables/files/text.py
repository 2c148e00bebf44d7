"""A text file as blocks of whole lines, and a block as rows of cells."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import webencodings

from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.tables import limits
from claimcheck.tables.files.looks import Row
from claimcheck.tables.phrases import quoted

BLOCK = 1 << 20
EDGE = 1 << 17
"""How much of each end of a large file is read cell by cell, for titles, totals and notes."""


def decoded(file: Path, encoding: str | None, origin: str, path: KeyPath) -> Iterator[str]:
    """A byte-order mark wins, then the `encoding` key, then UTF-8. Nothing is guessed."""
    label = encoding or "utf-8"
    known = _encoding(label)
    if known is None:
        remedy = "Write it like utf-8, windows-1252, macintosh or shift_jis."
        cause = f"{quoted(label)} is not a known encoding."
        raise InputError(Problem(cause, remedy, (*path, "encoding")))
    with file.open("rb") as stream:
        try:
            chunks = iter(lambda: stream.read(BLOCK), b"")
            yield from webencodings.iter_decode(chunks, known, errors="strict")[0]
        except UnicodeDecodeError as error:
            before = max(stream.tell() - len(error.object) + error.start, 0)
            stream.seek(0)
            sizes = (min(BLOCK, before - done) for done in range(0, before, BLOCK))
            line = 1 + sum(stream.read(size).count(b"\n") for size in sizes)
            cause = f"the text is not {label}."
            remedy = (
                'Give the file\'s "encoding". For Excel on Windows in western Europe and the '
                "Americas it is usually encoding: windows-1252."
            )
            place, fixes = f"{origin}, line {line}", ({"encoding": "windows-1252"},)
            raise InputError(Problem(cause, remedy, place=place, fixes=fixes)) from None


def _encoding(label: str) -> webencodings.Encoding | None:
    """By its name on the web or in Python, which also knows the code pages of DOS and Macs."""
    if known := webencodings.lookup(label):
        return known
    try:
        codec = codecs.lookup(label)
    except (LookupError, ValueError):
        return None
    name = codec.name.removesuffix("-sig").replace("utf-16-", "utf-16")
    is_code_page = name.startswith(("cp", "mac"))
    return webencodings.lookup(name) or (
        webencodings.Encoding(name, codec) if is_code_page else None
    )


def refuse_if_too_long(file: Path, origin: str) -> None:
    """Counting lines is many times quicker than reading them, so it is done where the start of a
    file suggests that there may be too many.
    """
    with file.open("rb") as stream:
        start = stream.read(BLOCK)
        lines = start.count(b"\n")
        if lines * file.stat().st_size > len(start) * limits.ROWS / 2:
            while lines <= limits.ROWS and (chunk := stream.read(BLOCK)):
                lines += chunk.count(b"\n")
            limits.refuse_past(limits.ROWS, lines, "rows", origin)


def _line_end(text: str, before: int) -> int:
    """Just past the last whole line. A final carriage return may be half of a Windows line end."""
    return text.rfind("\n", 0, before) + 1 or text.rfind("\r", 0, max(before - 1, 0)) + 1


def blocks(chunks: Iterable[str], origin: str) -> Iterator[tuple[str, bool]]:
    """Each block, and whether it is the first or the last."""
    held, first = "", True
    for chunk in chunks:
        if first and held and (cut := _line_end(held, EDGE) or _line_end(held, len(held))):
            yield held[:cut], True
            held, first = held[cut:], False
        if not first and (cut := _line_end(held, len(held) - max(EDGE - len(chunk), 0))):
            yield held[:cut], False
            held = held[cut:]
        remedy = "Check that the file is a table, with one row to a line."
        limits.refuse_past(
            limits.LINE_CHARACTERS, len(held), "characters in a line", origin, remedy
        )
        held += chunk
    if not first and len(held) > EDGE and (cut := _line_end(held, len(held) - EDGE)):
        yield held[:cut], False
        held = held[cut:]
    yield held, True


def split_rows(block: str, separator: str, most: int | None = None) -> tuple[list[Row], str]:
    """The block's rows, and any text left from a row whose quotation mark is never closed."""
    lines = list(islice(io.StringIO(block, newline=""), most and most * 5))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    done = 0
    while True:
        try:
            for row in islice(reader, most):
                rows.append(tuple(row))  # the garbage collector soon stops visiting a tuple
                done = reader.line_num
            return rows, ""
        except csv.Error as error:
            if reader.line_num > done + 1 or "expected after" not in str(error):
                return rows, "".join(lines[done:])
            # A stray mark within one line, as in `"Weird Al" Yankovic`, can swallow no other row.
            rows.append(tuple(_loosely(lines[done], separator)))
            done = reader.line_num


def _loosely(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return line.rstrip("\r\n").split(separator)
