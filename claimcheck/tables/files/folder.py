"""Finding a table's file inside the casefile's folder, and telling what kind of file it is."""

import hashlib
from pathlib import Path, PureWindowsPath
from typing import Literal

from claimcheck.model.errors import InputError, KeyPath, Problem, suggest
from claimcheck.tables import limits
from claimcheck.tables.cells.typed import tidy
from claimcheck.tables.phrases import printable, quoted

Format = Literal["text", "workbook", "parquet"]
_TABLE_ENDINGS = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet"}
_NOT_TABLES = {
    (b"%pdf",): "a PDF",
    (b"\x1f\x8b", b"rar!", b"7z\xbc\xaf"): "a compressed archive",
    (b"<!doctype", b"<html", b"<?xml", b"<table"): "a web page or XML",
    (b'{"', b"[{", b"{\n", b"[\n", b"{\r", b"[\r"): "JSON",
    (b"\x89png", b"\xff\xd8\xff"): "a picture",
    (b"version https://git-lfs",): "a Git LFS pointer",
}


def locate(name: str, folder: Path, path: KeyPath) -> Path:
    """The file that a casefile names, provided that it lies inside the folder."""
    try:
        folder = folder.resolve()
        file = (folder / name.replace("\\", "/")).resolve()
        if PureWindowsPath(name).anchor or "://" in name or not file.is_relative_to(folder):
            cause = f"{quoted(name, 200)} is not a path inside the casefile's folder."
            raise InputError(Problem(cause, "Copy the file there, and give its name.", path))
        if file.is_file():
            return file
        if file.exists():
            raise InputError(Problem(f"{quoted(name, 200)} is not a file.", "Name a table.", path))
        beside = sorted(file.parent.iterdir()) if file != folder and file.parent.is_dir() else []
    except (OSError, ValueError, RuntimeError):
        beside = []
    for other in beside:
        # Copying from a Mac can split the accents in a file's name.
        if other.name != file.name and tidy(other.name) == tidy(file.name):
            return locate(str(other.relative_to(folder)), folder, path)
    tables = [printable(other.name) for other in beside if other.suffix.lower() in _TABLE_ENDINGS]
    remedy = suggest(file.name, tables) if tables else "Check its name and its folder."
    raise InputError(Problem(f"there is no file {quoted(name, 200)}.", remedy, path))


def format_of(file: Path, origin: str) -> Format:
    """By its first bytes, since downloads often have the wrong ending."""
    limits.refuse_past(limits.FILE_BYTES, file.stat().st_size, "bytes", origin)
    with file.open("rb") as stream:
        start = stream.read(64)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    if start.startswith(b"PAR1\x15"):
        return "parquet"
    for signatures, what in _NOT_TABLES.items():
        if start.removeprefix(b"\xef\xbb\xbf").lstrip().lower().startswith(signatures):
            remedy = "Save the table in it as CSV or XLSX."
            raise InputError(Problem(f"this is {what}, not a table.", remedy, place=origin))
    return "text"


def fingerprint(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
