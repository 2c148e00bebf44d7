"""Tables that arrive already in columns: DataFrames from Python, and Parquet files."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.tables import limits
from claimcheck.tables.cells.conventions import Conventions
from claimcheck.tables.cells.store import Cells, from_numbers, number_text
from claimcheck.tables.cells.typed import tidy
from claimcheck.tables.phrases import printable
from claimcheck.tables.table import Column, Heading, Table
from claimcheck.tables.wanted import Wanted


def read_frame(
    frame: Any, origin: str, conventions: Conventions, wanted: Wanted, path: KeyPath
) -> Table:
    if not isinstance(frame, pd.DataFrame):
        cause = f"{origin} is a {type(frame).__name__}, not a pandas DataFrame."
        raise InputError(Problem(cause, "Pass pandas.DataFrame(...) instead.", path))
    series = _columns_and_index(frame)
    headings = _headings([column.name for column in series], conventions)
    chosen = wanted.among(headings, room_for_all=frame.size <= limits.EVERY_COLUMN_CELLS)
    return _table(origin, headings, {at: series[at] for at in chosen}, len(frame), conventions)


def read_parquet(file: Path, origin: str, conventions: Conventions, wanted: Wanted) -> Table:
    from pyarrow import parquet

    try:
        schema, about = parquet.read_schema(file), parquet.read_metadata(file)
        names = schema.names
        limits.refuse_past(limits.ROWS, about.num_rows, "rows", origin)
        limits.refuse_past(limits.COLUMNS, len(names), "columns", origin)
        headings = _headings(names, conventions)
        room = about.num_rows * len(names) <= limits.EVERY_COLUMN_CELLS
        chosen = sorted(wanted.among(headings, room_for_all=room))
        limits.refuse_past(limits.ROWS * 4, about.num_rows * len(chosen), "cells in use", origin)
        groups = (about.row_group(group) for group in range(about.num_row_groups))
        unpacked = sum(group.total_byte_size for group in groups)
        limits.refuse_past(limits.FILE_BYTES, unpacked, "bytes unpacked", origin)
        # As dictionaries, texts that repeat are never written out row by row.
        texts = [f.name for f in schema if f.type in (pa.string(), pa.large_string())]
        with parquet.ParquetFile(file, read_dictionary=texts) as stream:
            series = {at: stream.read([names[at]]).column(0).to_pandas() for at in chosen}
    except (pa.ArrowException, OSError, KeyError, ValueError) as error:
        cause = f"the Parquet file cannot be opened ({printable(str(error))[:120]})."
        raise InputError(Problem(cause, "Download or export it again.", place=origin)) from None
    return _table(origin, headings, series, about.num_rows, conventions)


def fingerprint(frame: Any) -> str:
    """Of the names and values, so that it does not depend on how the frame is held in memory."""
    digest = hashlib.sha256()
    for series in _columns_and_index(frame):
        cells = _cells(series)
        digest.update(repr((str(series.name), list(cells.texts))).encode())
        digest.update(cells.codes.astype("<i4").tobytes())
        if cells.numbers is not None:
            digest.update(np.nan_to_num(cells.numbers).astype("<f8").tobytes())
    return digest.hexdigest()


def _columns_and_index(frame: Any) -> list[Any]:
    """An index counts as a column if it has a name, or holds labels or dates."""
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    index = [
        pd.Series(level, name=level.name or "index")
        for level in levels
        if (level.name or level.dtype.kind not in "iu") and level.name not in frame.columns
    ]
    return [*index, *(frame.iloc[:, at] for at in range(frame.shape[1]))]


def _headings(names: Iterable[Any], conventions: Conventions) -> list[Heading]:
    parts = [[_text(part) for part in n] if isinstance(n, tuple) else [_text(n)] for n in names]
    headings = [Heading(tidy(" ".join(name)), tuple(name)) for name in parts]
    given = conventions.spec.columns[: len(headings)]
    return [*map(Heading, given), *headings[len(given) :]]


def _table(
    origin: str,
    headings: list[Heading],
    series: dict[int, Any],
    size: int,
    conventions: Conventions,
) -> Table:
    limits.refuse_past(limits.ROWS, size, "rows", origin)
    span = conventions.spec.rows
    rows = slice(span.first - 1, span.last) if span else slice(None)
    numbers = np.arange(1, size + 1, dtype=np.int32)[rows]
    conventions = replace(conventions, usual_mark=".")
    columns = {
        at: Column(headings[at], _cells(column).take(rows), conventions, origin, numbers)
        for at, column in series.items()
    }
    return Table(origin, headings, columns, numbers, ["Rows are counted from 1, with no header."])


def _cells(series: Any) -> Cells:
    kind = series.dtype.kind
    if kind in "iuf":
        numbers = series.to_numpy(np.float64, na_value=np.nan)
        if kind == "f" and series.dtype.itemsize == 4:
            # By way of its shortest digits, or 0.1 would become 0.10000000149.
            digits = pa.array(numbers.astype(np.float32)).cast(pa.string())
            numbers = digits.cast(pa.float64()).to_numpy()
        # Past 2^53 a float would make different identifiers equal.
        if kind == "f" or not (np.abs(numbers) >= 2**53).any():
            return from_numbers(numbers)
    try:
        codes, distinct = pd.factorize(series)
    except TypeError:  # lists and dicts cannot be hashed
        codes, distinct = pd.factorize(series.map(str))
    return Cells(["0", "", *map(_text, distinct)], (codes + 2).astype(np.int32))


def _text(value: Any) -> str:
    if isinstance(value, float):
        return number_text(float(value))
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    return str(value).removesuffix(" 00:00:00").encode(errors="replace").decode()
