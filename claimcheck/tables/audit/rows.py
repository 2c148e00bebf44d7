"""Whole rows that are there twice, and rows that an export may have cut off."""

import re

import numpy as np

from claimcheck.model.audit import Flag, Severity
from claimcheck.tables.audit.pasting import may_be_multiplied, pasted
from claimcheck.tables.cells.store import Ints
from claimcheck.tables.phrases import at_rows, counted
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column

_SHEET_ROWS = {65_536: "an old Excel sheet", 1_048_576: "an Excel sheet"}
_PORTAL_ROWS = {1_000, 5_000, 10_000, 25_000, 32_000, 50_000, 100_000, 500_000, 1_000_000}
_MOST_SEARCHED, _MOST_NARROW = 2_000_000, 100_000
_IDENTIFIER = re.compile(
    r"(?i:(case|record|incident|invoice|ticket|serial)[ _]?(no|num|number))"
    r"|(?i:(.*[ _.-])?(id|uuid|guid))|.*[a-z]I[Dd]"
)
_SOMEONE = re.compile(
    r"patient|subject|participant|person|student|pupil|customer|user|officer|player|household", re.I
)


def cut_short(size: int) -> list[Flag]:
    for limit, what in _SHEET_ROWS.items():
        if size in (limit - 1, limit):
            text = (
                f"The table has {size:,} rows, which exactly fills {what}, so rows were probably "
                "cut off. Ask the source how many there should be."
            )
            return [Flag(code="truncated", text=text, severity="serious")]
    if size in _PORTAL_ROWS:
        text = (
            f"The table has exactly {size:,} rows. If it is a download, check that it did not "
            "stop at a limit."
        )
        return [Flag(code="round_row_count", text=text)]
    return []


def duplicates(ledger: Ledger) -> list[Flag]:
    """Rows that repeat another in every column, where chance would not make them."""
    table = ledger.table.wide or ledger.table
    columns = [c for c in table.columns.values() if not c.inputs and c.unmatched is None]
    has_id = any(_IDENTIFIER.fullmatch(heading.name) for heading in table.headings)
    kept = ledger.kept_in_file
    size, is_narrow = np.count_nonzero(kept), len(table.headings) < (2 if has_id else 3)
    if is_narrow and size > _MOST_NARROW and not may_be_multiplied(columns, kept):
        return []
    if is_narrow and table.is_whole and all(column.kind != "number" for column in columns):
        return []
    if not table.is_whole or size > _MOST_SEARCHED:
        text = "The table is too large to be searched for duplicate rows."
        return [Flag(code="duplicates_unchecked", text=text)]
    rows = np.flatnonzero(kept)
    hashes = _hashes(columns, rows)
    _, first, which, copies = np.unique(
        hashes, return_index=True, return_inverse=True, return_counts=True
    )
    if not len(extra := np.delete(rows, first)):
        return []
    severity = None if is_narrow else _gravity(columns, rows[first], copies)
    if again := pasted(columns, rows, first, which, copies):
        severity = "serious" if again >= 0.1 * size or severity == "serious" else "concern"
    if not severity:
        return []
    where = at_rows(table.row_numbers[extra[:3]].tolist(), len(extra))
    repeat = "repeats" if len(extra) == 1 else "repeat"
    text = (
        f"{counted(len(extra), 'row')} of {len(rows):,} {repeat} an earlier row in every column "
        f"({where}). Every copy was counted."
    )
    return [Flag(code="duplicates", text=text, severity=severity)]


def _values(column: Column, rows: Ints) -> Ints:
    """A whole number for each cell, equal where the cells are."""
    codes = column.cells.codes[rows].astype(np.uint64)
    if column.cells.numbers is None:
        return codes
    # A large file holds some of a column's numbers as texts, and the rest as numbers.
    numbers = column.numbers[0][rows]
    return np.where(np.isnan(numbers), codes, numbers.view(np.uint64))


def _hashes(columns: list[Column], rows: Ints) -> Ints:
    hashes = np.zeros(len(rows), np.uint64)
    for column in columns:
        hashes ^= _values(column, rows).astype(np.uint64)
        for _ in range(2):  # SplitMix64's constant; the shift brings a float's high bits down
            hashes ^= hashes >> np.uint64(31)
            hashes *= np.uint64(0xBF58476D1CE4E5B9)
    return hashes


def _gravity(columns: list[Column], distinct: Ints, copies: Ints) -> Severity | None:
    """Labels and scores repeat by nature. Rows with an identifier or a name of their own do not."""
    extra = int(copies.sum()) - len(distinct)
    sample = distinct[:: max(1, len(distinct) // 20_000)]
    shares = [np.unique(_values(c, sample), return_counts=True)[1] / len(sample) for c in columns]
    unique = [c for c, share in zip(columns, shares, strict=True) if len(share) == len(sample)]
    has_id = any(_IDENTIFIER.fullmatch(column.name) for column in unique)
    has_name = len(columns) > 2 and len(distinct) >= 8 and any(c.kind != "number" for c in unique)
    doubled = len(columns) > 2 and len(distinct) >= 20 and bool(unique) and (copies == 2).all()
    if has_id or doubled or (has_name and copies.max() <= 3):
        # One patient, or one day, can have the same few answers twice.
        may_recur = all(c.kind == "date" or _SOMEONE.match(c.name) for c in unique)
        is_varied = sum(np.square(share).sum() < 0.15 for share in shares) > 1
        heavy = extra >= max(0.1 * copies.sum(), 3) and (is_varied or not may_recur)
        return "serious" if heavy else "concern"
    # Pairs that would match if the columns were independent, with a wide margin as they are not.
    by_chance = copies.sum() ** 2 / 2 * np.prod([np.square(share).sum() for share in shares])
    nearly_unique = max(map(len, shares)) >= 0.5 * len(sample)
    if len(columns) > 2 and nearly_unique and extra > max(50 * by_chance, 0.01 * copies.sum()):
        return "concern"
    return "note" if len(columns) > 2 and extra > 3 * by_chance else None
