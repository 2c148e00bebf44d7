"""A story's prose, and the way back from any character of it to its place in the file."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

PARAGRAPH_BREAK = "\n\n"
CELL_BREAK = " | "


class Place(NamedTuple):
    """A line and column in a text file, or a paragraph in a Word file. All count from 1.

    `note`, such as "footnote 2", hangs from that paragraph.
    """

    line: int | None = None
    column: int | None = None
    paragraph: int | None = None
    note: str | None = None

    def __str__(self) -> str:
        if self.paragraph is not None:
            return f"paragraph {self.paragraph}" + (f", {self.note}" if self.note else "")
        return f"line {self.line}, column {self.column}"


class Piece(NamedTuple):
    """A run of prose. `origin` is its offset in the file's text, or its paragraph's number."""

    text: str
    origin: int
    note: str | None = None


@dataclass(frozen=True)
class Story:
    text: str
    starts: tuple[int, ...]
    pieces: tuple[Piece, ...]
    line_starts: tuple[int, ...] | None

    @classmethod
    def of(cls, pieces: Iterable[Piece], source: str | None = None) -> "Story":
        """Joins the pieces of `source`, or of a file that has paragraphs and no lines."""
        kept = [piece for piece in pieces if piece.text]
        starts, length = [], 0
        for piece in kept:
            starts.append(length)
            length += len(piece.text)
        lines = None if source is None else (0, *(end.end() for end in re.finditer("\n", source)))
        text = "".join(piece.text for piece in kept)
        return cls(text, tuple(starts), tuple(kept), lines)

    def place(self, offset: int) -> Place:
        index = bisect_right(self.starts, offset) - 1
        piece = self.pieces[index]
        if self.line_starts is None:
            return Place(paragraph=piece.origin, note=piece.note)
        in_file = piece.origin + offset - self.starts[index]
        line = bisect_right(self.line_starts, in_file)
        return Place(line, in_file - self.line_starts[line - 1] + 1)
