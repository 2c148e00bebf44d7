"""A column's cells before they are typed: each distinct text once, and a code for each row.

Typing and matching then cost as much as there are distinct texts, however many rows there are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Entry = TypeVar("Entry", bound=np.generic)

STORED, EMPTY = 0, 1
"""The two codes that every column has: a number held as a number, and an empty cell."""
LARGEST = 1e100


class Stored(str):
    """The digits of a number that its file held as a number, so that no locale applies to it."""


@dataclass(frozen=True, eq=False)
class Cells:
    """Rows whose code is `STORED` have their value in `numbers`. Its other entries mean nothing,
    so typing may fill them in if the array is writeable.

    `texts[STORED]` is a specimen of how those were written, so they are typed like any other.
    """

    texts: Sequence[str]
    codes: Ints
    numbers: Floats | None = None

    def text(self, row: int) -> str:
        if self.numbers is not None and self.codes[row] == STORED:
            return number_text(float(self.numbers[row]))
        return self.texts[int(self.codes[row])]

    def take(self, rows: Ints | slice) -> "Cells":
        numbers = None if self.numbers is None else self.numbers[rows]
        return Cells(self.texts, self.codes[rows], numbers)

    def as_text(self) -> "Cells":
        """The same cells with stored numbers spelt out, for use as labels or dates."""
        if self.numbers is None:
            return self
        stored = self.codes == STORED
        distinct, which = np.unique(self.numbers[stored], return_inverse=True)
        codes = self.codes.astype(np.int32)
        codes[stored] = which + len(self.texts)
        return Cells([*self.texts, *map(number_text, distinct.tolist())], codes)


def number_text(number: float) -> str:
    """A number as a spreadsheet shows it: 2010, not 2010.0."""
    return repr(number + 0.0).removesuffix(".0")


def from_texts(cells: Sequence[str]) -> Cells:
    if Stored in set(map(type, cells)):
        typed = from_texts(["" if isinstance(cell, Stored) else cell for cell in cells])
        numbers = np.array([float(c) if isinstance(c, Stored) else np.nan for c in cells])
        return Cells(typed.texts, np.where(np.isnan(numbers), typed.codes, STORED), numbers)
    code_of = {text: code for code, text in enumerate(dict.fromkeys(["", *cells]), EMPTY)}
    codes = np.fromiter(map(code_of.__getitem__, cells), np.int32, len(cells))
    return Cells(["0", *code_of], codes)


def from_numbers(numbers: Floats) -> Cells:
    """NaN is an empty cell. An infinite value is kept as text, to be refused where it is used."""
    codes = np.isnan(numbers).astype(np.uint8)
    codes[np.abs(numbers) >= LARGEST] = EMPTY + 1
    numbers = numbers.view()
    numbers.flags.writeable = False  # they may be a caller's DataFrame
    return Cells(["0", "", "infinity"], codes, numbers)


class Stack:
    """Builds one column from its pieces, top to bottom, without holding on to them."""

    def __init__(self, *pieces: Cells) -> None:
        self._code_of = {"": EMPTY}
        self._specimen = "0"
        self._codes: list[Ints] = [np.zeros(0, np.uint8)]
        self._size = 0
        self._numbers = bytearray()  # grows in place, where joining arrays would need it twice
        for piece in pieces:
            self.add(piece)

    def add(self, piece: Cells) -> None:
        code_of = self._code_of
        recoded = [code_of.setdefault(text, len(code_of) + 1) for text in piece.texts[1:]]
        smallest = np.min_scalar_type(len(code_of) + 1)
        if recoded == list(range(1, len(piece.texts))):
            self._codes.append(piece.codes.astype(smallest, copy=False))
        else:
            self._codes.append(looked_up(np.array([STORED, *recoded], smallest), piece.codes))
        self._specimen = max(self._specimen, piece.texts[STORED], key=len)
        if piece.numbers is not None:
            self._pad()
            self._numbers += np.ascontiguousarray(piece.numbers).data
        self._size += len(piece.codes)

    def _pad(self) -> None:
        self._numbers += np.full(self._size - len(self._numbers) // 8, np.nan).data

    def finish(self) -> Cells:
        if self._numbers:
            self._pad()
        numbers = np.frombuffer(self._numbers) if self._numbers else None
        return Cells([self._specimen, *self._code_of], np.concatenate(self._codes), numbers)


def tally(codes: Ints, size: int) -> Ints:
    """How many rows have each code. In slices, since bincount widens all it is given to 64 bits."""
    if size <= 8:
        return np.array([np.count_nonzero(codes == code) for code in range(size)], np.int64)
    counts = np.zeros(size, np.int64)
    step = max(1 << 18, size)
    for start in range(0, len(codes), step):
        counts += np.bincount(codes[start : start + step], minlength=size)
    return counts


def looked_up(by_code: NDArray[Entry], codes: Ints) -> NDArray[Entry]:
    """`by_code[codes]`, in slices that stay in the cache, which is quicker on millions of rows."""
    by_row = np.empty(len(codes), by_code.dtype)
    in_bytes = codes.itemsize == by_code.itemsize == 1
    translation = by_code[:256].tobytes().ljust(256)
    for start in range(0, len(codes), 1 << 16):
        rows = slice(start, start + (1 << 16))
        if in_bytes:  # `take` would first widen each code to 64 bits
            by_row[rows] = np.frombuffer(codes[rows].tobytes().translate(translation), by_row.dtype)
        else:
            by_code.take(codes[rows], out=by_row[rows], mode="clip")
    return by_row


def marked(chosen: Mask, codes: Ints) -> Mask:
    """The rows whose code is chosen. Comparing is much quicker than looking up, for a few codes."""
    flip = chosen.sum() * 2 > len(chosen)
    few = np.flatnonzero(chosen != flip).tolist()
    if len(few) > 8:
        return looked_up(chosen, codes)
    rows = np.zeros(len(codes), bool)
    for code in few:
        rows |= codes == code
    return ~rows if flip else rows


def letter(index: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
