"""Reads one table from wherever it is: a file of any format, inline rows or a DataFrame."""

import hashlib
import textwrap
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.table_spec import Reading
from claimcheck.tables import limits
from claimcheck.tables.audit.rows import cut_short
from claimcheck.tables.cells.conventions import Conventions, conventions_of
from claimcheck.tables.files.delimited import read_delimited
from claimcheck.tables.files.folder import Format, fingerprint, format_of, locate
from claimcheck.tables.files.text import decoded, refuse_if_too_long
from claimcheck.tables.phrases import printable, quoted
from claimcheck.tables.table import Table
from claimcheck.tables.wanted import Wanted


@dataclass(frozen=True)
class Opened:
    table: Table
    sha256: str
    file: str | None = None


def open_table(spec: Reading, folder: Path, frame: Any, wanted: Wanted, path: KeyPath) -> Opened:
    conventions = conventions_of(spec, path)
    origin = f"the table {quoted(spec.called)}"
    if frame is not None:
        from claimcheck.tables.files import frames

        table = frames.read_frame(frame, origin, conventions, wanted, path)
        opened = Opened(table, frames.fingerprint(frame))
    elif spec.csv:
        raw = spec.csv.encode(errors="replace")
        text = [textwrap.dedent(raw.decode())]
        table = read_delimited(lambda: text, origin, conventions, wanted, path, room_for_all=True)
        opened = Opened(table, hashlib.sha256(raw).hexdigest())
    elif spec.file:
        file = locate(spec.file, folder, (*path, "file"))
        opened = _open_file(file, spec.file, conventions, wanted, path)
    else:
        raise InputError(Problem(f"{origin} has no rows.", 'Give it a "file" or a "csv".', path))
    if not opened.table.size or not opened.table.columns:
        remedy = 'Export it again, or say where the rows are with "header" and "rows".'
        raise InputError(Problem("there are no rows of data.", remedy, place=opened.table.origin))
    return opened


def _open_file(
    file: Path, name: str, conventions: Conventions, wanted: Wanted, path: KeyPath
) -> Opened:
    origin = printable(name)
    try:
        form = format_of(file, origin)
        with ThreadPoolExecutor(1) as pool:
            hashing = pool.submit(fingerprint, file)
            table = _read(file, form, origin, conventions, wanted, path)
            sha256 = hashing.result()
    except OSError as error:
        cause = f"the file cannot be opened ({error.strerror})."
        remedy = "Close it in other programs, and check its permissions."
        raise InputError(Problem(cause, remedy, place=origin)) from None
    except MemoryError:
        remedy = "Export only the rows and columns that the story needs."
        raise InputError(
            Problem("the table does not fit in memory.", remedy, place=origin)
        ) from None
    table.flags += [] if conventions.spec.rows else cut_short(table.size)
    return Opened(table, sha256, name)


def _read(
    file: Path,
    form: Format,
    origin: str,
    conventions: Conventions,
    wanted: Wanted,
    path: KeyPath,
) -> Table:
    if form == "workbook":
        from claimcheck.tables.files.workbook import read_workbook

        return read_workbook(file, origin, conventions, wanted, path)
    if form == "parquet":
        from claimcheck.tables.files.frames import read_parquet

        return read_parquet(file, origin, conventions, wanted)
    refuse_if_too_long(file, origin)
    return read_delimited(
        lambda: decoded(file, conventions.spec.encoding, origin, path),
        origin,
        conventions,
        wanted,
        path,
        room_for_all=file.stat().st_size <= limits.EVERY_COLUMN_BYTES,
    )
