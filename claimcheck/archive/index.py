"""Finds sealed cases. The SQLite index is only a cache: each search squares it with the bags.

A search has to start about as fast as `--help`, so nothing heavy loads unless a bag is new.
"""

import datetime
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from claimcheck.archive import layout
from claimcheck.model.errors import InputError, Problem, suggest

INDEX = "index.sqlite"
RATINGS = ("holds", "overstated", "fragile", "unproven", "contradicted")
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Hit(NamedTuple):
    """One version. `bag` is its path in the archive, and `latest` its case's newest version."""

    bag: str
    name: str
    version: int
    sealed: str
    title: str
    claim: str
    claimant: str
    claimed: str
    rating: str
    kinds: str
    fingerprint: str
    sentence: str
    reason: str
    latest: int


class Found(NamedTuple):
    """`unreadable` lists the bags that could not be searched."""

    hits: list[Hit]
    unreadable: list[str]


_SHOWN = ", ".join(Hit._fields[:-1])
_SCHEMA = (
    f"CREATE TABLE IF NOT EXISTS versions (id INTEGER PRIMARY KEY, stamp, hashes, {_SHOWN})",
    "CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5"
    "(claim, claimant, rest, tokenize='porter unicode61 remove_diacritics 2')",
)


def search(
    archive: Path,
    words: str = "",
    *,
    claimant: str | None = None,
    rating: str | None = None,
    kind: str | None = None,
    since: str | None = None,
    until: str | None = None,
    date: str | None = None,
    data: str | None = None,
) -> Found:
    """The versions that meet every condition: the best match first, or else the newest.

    `since` and `until` bound the day of sealing. `date` is the year, month or day of either the
    claim or the sealing. `data` is a file, or the start of a hash or of a memo's fingerprint.
    """
    layout.require_archive(archive)
    if layout.latest_bag(archive):
        cause, remedy = "this is one case, not an archive.", "Give the folder that holds it."
        raise InputError(Problem(cause, remedy, place=str(archive)))
    phrases = [*_phrases(words), *(f"claimant : {each}" for each in _phrases(claimant or ""))]
    conditions = {
        "words MATCH ?": " AND ".join(phrases),
        "rating = ?": rating and _rating(rating),
        "instr(' ' || kinds || ' ', ?)": kind and f" {re.sub('[ -]', '_', kind.strip().lower())} ",
        "sealed >= ?": since and _period(since),
        "sealed < ?": until and f"{_period(until)}~",
        "instr(' ' || sealed || ' ' || claimed, ?)": date and f" {_period(date)}",
        "instr(hashes, ?)": data and f" {_digest(data)}",
    }
    given = {test: value for test, value in conditions.items() if value}
    query = (
        f"SELECT {', '.join(f'versions.{name}' for name in Hit._fields[:-1])} FROM versions "
        f"{'JOIN words ON words.rowid = id' * bool(phrases)} WHERE {' AND '.join(given) or 1} "
        f"ORDER BY {'bm25(words, 4, 2, 1), ' * bool(phrases)}sealed DESC, name, version DESC"
    )
    stamps, latest = _survey(archive)
    rows, unreadable = _ask(archive, stamps, query, list(given.values()))
    hits = [Hit._make((*row, latest[row[1]])) for row in rows if row[0] in stamps]
    return Found(sorted(hits, key=lambda hit: hit.version < hit.latest), unreadable)


def _phrases(typed: str) -> Iterator[str]:
    """Each word or "quoted phrase", quoted so that FTS5 takes none of it for an operator."""
    plain = re.sub("[“”]", '"', typed.encode(errors="replace").decode().replace("\0", " "))
    terms = re.findall(r'"([^"]+)"|([^\s"]+)', plain)
    # Punctuation is not indexed, so the "&" in a name would match nothing.
    for quoted, word in [t for t in terms if any(map(str.isalnum, "".join(t)))] or terms:
        yield f'"{quoted or word}"' + "*" * word.endswith("*")


def _rating(typed: str) -> str:
    if (rating := typed.strip().lower()) not in RATINGS:
        raise InputError(Problem(f'There is no rating called "{typed}".', suggest(typed, RATINGS)))
    return rating


def _period(typed: str) -> str:
    if re.fullmatch(r"\d{4}(-\d\d){0,2}", period := typed.strip()):
        with suppress(ValueError):
            datetime.date.fromisoformat(f"{period}-01-01"[:10])
            return period
    cause = f'"{typed}" is not a year, month or day.'
    raise InputError(Problem(cause, "Write it like 2026, 2026-11 or 2026-11-04."))


def _digest(typed: str) -> str:
    import hashlib

    with suppress(OSError, ValueError), Path(typed).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    if not re.fullmatch(r"[0-9a-f]{6,64}", digest := typed.strip(" .").lower()):
        remedy = "Give a data file, or at least six characters of a hash or fingerprint."
        raise InputError(Problem(f'"{typed}" is neither a file nor a hash.', remedy))
    return digest


def _survey(archive: Path) -> tuple[dict[str, str], dict[str, int]]:
    """Each bag, with a stamp that changes when its results do; and each case's latest version."""
    stamps, latest = {}, {}
    try:
        for name in os.listdir(archive):  # noqa: PTH208  (pathlib is slow over a thousand cases)
            for version in () if name.startswith(".") else layout.versions(f"{archive}/{name}"):
                bag, latest[name] = f"{name}/v{version}", version
                try:
                    found = os.stat(f"{archive}/{bag}/{layout.RESULTS}")  # noqa: PTH116
                    stamps[bag] = f"{found.st_size} {found.st_mtime_ns}"
                except OSError:
                    stamps[bag] = ""
    except OSError as error:
        cause, remedy = f"it cannot be read ({error.strerror}).", "Check its permissions."
        raise InputError(Problem(cause, remedy, place=str(error.filename))) from None
    return stamps, latest


def _ask(
    archive: Path, stamps: dict[str, str], query: str, values: list[str]
) -> tuple[list[Any], list[str]]:
    """A damaged index is thrown away. Where none can be written, one is made in memory."""

    def ask(place: Path | str) -> tuple[list[Any], list[str]]:
        with closing(sqlite3.connect(place, timeout=30, isolation_level=None)) as index:
            unreadable = _square(index, archive, stamps)
            return index.execute(query, values).fetchall(), unreadable

    for _ in range(2 if stamps else 0):
        try:
            return ask(archive / INDEX)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGED:
                break
            with suppress(OSError):
                (archive / INDEX).unlink()
    return ask(":memory:")


def _square(index: sqlite3.Connection, archive: Path, stamps: dict[str, str]) -> list[str]:
    """Brings the index into line with the bags, and lists those that cannot be read."""
    for statement in _SCHEMA:
        index.execute(statement)
    if dict(index.execute("SELECT bag, stamp FROM versions")) == stamps:
        return []
    index.execute("BEGIN IMMEDIATE")
    held = set()
    for row, bag, stamp in index.execute("SELECT id, bag, stamp FROM versions").fetchall():
        if stamps.get(bag) == stamp:
            held.add(bag)
        else:
            index.execute("DELETE FROM versions WHERE id = ?", (row,))
            index.execute("DELETE FROM words WHERE rowid = ?", (row,))
    unreadable = [b for b in sorted(stamps.keys() - held) if not _add(index, archive, b, stamps[b])]
    index.execute("COMMIT")
    return unreadable


def _add(index: sqlite3.Connection, archive: Path, bag: str, stamp: str) -> bool:
    from claimcheck.archive.cards import card

    try:
        shown, hashes, words = card(archive, bag)
    except InputError:
        return False
    values = (stamp, hashes, *(shown[name] for name in Hit._fields[:-1]))
    added = index.execute(f"INSERT INTO versions VALUES (NULL{', ?' * len(values)})", values)
    index.execute(
        "INSERT INTO words (rowid, claim, claimant, rest) VALUES (?, ?, ?, ?)",
        (added.lastrowid, f"{shown['title']} {shown['claim']}", shown["claimant"], words),
    )
    return True
