"""The regular middle of a large text file, split into columns by Arrow.

Arrow only splits: a block with anything irregular in it is handed back, to be read like a small
file. Values cross to numpy by DLPack, because `to_numpy` would import pandas.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import compute, csv

from claimcheck.tables.cells.conventions import Conventions
from claimcheck.tables.cells.numbers import read_numbers
from claimcheck.tables.cells.store import EMPTY, LARGEST, STORED, Cells, Mask
from claimcheck.tables.files.header import Layout
from claimcheck.tables.files.looks import Row
from claimcheck.tables.wanted import Wanted

_PLAIN = {
    ".": r"^-?[0-9]{1,30}(\.[0-9]+)?$",
    ",": r"^-?[0-9]{1,30}(,[0-9]+)?$",
    "": r"^-?[0-9]{1,30}$",
}


@dataclass(frozen=True)
class Form:
    """`marks` gives the decimal mark of each column that is to be held as numbers."""

    separator: str
    width: int
    chosen: Sequence[int]
    marks: Mapping[int, str]
    header: Sequence[str]
    spare: range
    """Columns past the header, made by a separator at the end of each row. They must be empty."""


def form_of(
    top: Sequence[Row],
    layout: Layout,
    separator: str,
    chosen: set[int],
    wanted: Wanted,
    conventions: Conventions,
) -> Form | None:
    """What a regular block looks like, going by the first rows; None if they are not regular."""
    sample = top[layout.start :][:500]
    width = Counter(map(len, sample)).most_common(1)[0][0] if sample else 0
    if not len(layout.headings) <= width <= layout.width + 1:
        return None
    numeric = chosen - wanted.spelt_among(layout.headings)
    header = top[layout.header[-1]] if layout.header else []
    marks = _number_columns(sample, numeric, conventions)
    return Form(separator, width, sorted(chosen), marks, header, range(layout.width, width))


def _number_columns(
    sample: Sequence[Row], among: Collection[int], conventions: Conventions
) -> dict[int, str]:
    """Columns of mostly plain numbers. As texts, millions of distinct ones would fill memory."""
    marks = {}
    for at in among:
        cells = [row[at] for row in sample if len(row) > at and row[at]]
        proved = read_numbers(cells).mark
        mark = conventions.mark or proved or conventions.usual_mark or ""
        is_code = any(re.match(r"0[0-9]|[0-9]{16}", cell) for cell in cells)
        if not is_code and sum(bool(re.match(_PLAIN[mark], c)) for c in cells) * 2 >= len(cells):
            marks[at] = mark
    return marks


def parse(block: str, form: Form) -> tuple[dict[int, Cells], int] | None:
    """The chosen columns and the number of rows, if each line is one row of the usual width."""
    raw = block.encode()
    octets = np.frombuffer(raw, np.uint8)
    if b'"' in raw and _has_odd_quotes(octets, form.separator):
        return None
    table = _split(raw, form)
    if table is None or table.num_rows != np.count_nonzero(octets == ord("\n")):
        return None
    if any(table[str(at)].null_count < table.num_rows for at in form.spare):
        return None
    spaced = f"{form.separator} " in block[:2000]
    columns = {}
    for at in form.chosen:
        pieces = table[str(at)]
        texts = pieces.chunk(0) if pieces.num_chunks == 1 else pieces.combine_chunks()
        columns[at] = _cells(
            compute.ascii_ltrim(texts, " ") if spaced else texts, form.marks.get(at)
        )
    return None if _has_other_rows(columns, raw, form) else (columns, table.num_rows)


def release() -> None:
    """Hands back the memory that Arrow's allocator would keep for the next block."""
    pa.default_memory_pool().release_unused()


def _split(raw: bytes, form: Form) -> Any:
    names = [str(at) for at in range(form.width)]
    try:
        return csv.read_csv(
            pa.BufferReader(raw),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(raw) + 1),
            csv.ParseOptions(delimiter=form.separator, newlines_in_values=True),
            csv.ConvertOptions(
                include_columns=[names[at] for at in (*form.chosen, *form.spare)],
                column_types=dict.fromkeys(names, pa.string()),
                strings_can_be_null=True,
                null_values=[""],
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None


def _has_other_rows(columns: Mapping[int, Cells], raw: bytes, form: Form) -> bool:
    """Whether the block may hold an empty row, or the header again."""
    header = dict(enumerate(form.header))
    if header and all(header.get(at, "") in cells.texts for at, cells in columns.items()):
        return True
    if not np.all([cells.codes == EMPTY for cells in columns.values()], 0).any():
        return False
    bare = form.separator.encode() * (form.width - 1)
    return raw.startswith(bare) or b"\n" + bare + b"\n" in raw or b"\n" + bare + b"\r" in raw


def _has_odd_quotes(octets: Any, separator: str) -> bool:
    """Whether a mark is unpaired or follows a space, where Arrow and `csv` would differ."""
    marks = np.flatnonzero(octets == ord('"'))
    before = octets.take(marks[::2] - 1)
    usual = (before == ord(separator)) | (before == ord("\n")) | (before == ord('"'))
    return len(marks) % 2 == 1 or not usual.all()


def _mask(flags: Any) -> Mask:
    return np.from_dlpack(flags.cast(pa.uint8())).view(bool)


def _cells(texts: Any, mark: str | None) -> Cells:
    filled = np.ones(len(texts), bool)
    if texts.null_count:
        filled, texts = _mask(texts.is_valid()), texts.drop_null()
    if mark is None:
        return _encoded(texts, filled)
    is_plain, values, rest = _plain_numbers(texts, mark)
    if len(values) == len(filled):
        return Cells([_specimen(values, mark), ""], np.zeros(len(filled), np.uint8), values)
    stored = filled.copy()
    stored[filled] = is_plain
    cells = _encoded(rest, filled & ~stored)
    cells.codes[stored] = STORED
    numbers = np.full(len(filled), np.nan)
    numbers[stored] = values
    return Cells([_specimen(values, mark), *cells.texts[1:]], cells.codes, numbers)


def _specimen(values: Any, mark: str) -> str:
    """Keeps on record that a decimal mark was assumed, so that a later cell can contradict it."""
    has_fractions = any((some != np.rint(some)).any() for some in (values[:100], values))
    return f"0{mark}5" if has_fractions else "0"


def _plain_numbers(texts: Any, mark: str) -> tuple[Mask, Any, Any]:
    """Which cells are plain numbers, their values, and the other cells."""
    if mark == ".":
        # Usually all but words such as NA are numbers, and trying is quicker than matching.
        is_word = compute.ascii_is_alpha(texts)
        words = texts.filter(is_word)
        with suppress(pa.ArrowInvalid):
            others = texts.filter(compute.invert(is_word)) if len(words) else texts
            values = np.from_dlpack(others.cast(pa.float64()))
            if (
                -LARGEST < values.min(initial=0) <= values.max(initial=0) < LARGEST
            ):  # Arrow also takes -inf
                return ~_mask(is_word), values, words
    is_plain = compute.match_substring_regex(texts, _PLAIN[mark])
    digits = texts.filter(is_plain)
    digits = compute.replace_substring(digits, ",", ".") if mark == "," else digits
    values = np.from_dlpack(digits.cast(pa.float64()))
    return _mask(is_plain), values, texts.filter(compute.invert(is_plain))


def _encoded(texts: Any, rows: Mask) -> Cells:
    encoded = texts.dictionary_encode()
    distinct = encoded.dictionary.to_pylist()
    codes = np.full(len(rows), EMPTY, np.min_scalar_type(len(distinct) + 2))
    indices = np.from_dlpack(encoded.indices).astype(codes.dtype)
    codes[rows if len(texts) < len(rows) else slice(None)] = indices + 2
    return Cells(["0", "", *distinct], codes)
