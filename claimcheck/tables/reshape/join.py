"""Adds another table's columns to the rows that have the same key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import EMPTY, Cells, Ints, Mask
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.phrases import counted, listed, quoted
from claimcheck.tables.selection import faults
from claimcheck.tables.selection.ledger import Ledger, first_of
from claimcheck.tables.table import Column, Heading, Table, answering_to

Pairs = Sequence[tuple[Column, Column]]


def join(table: Table, other: Table, name: str, on: Mapping[str, str], path: KeyPath) -> None:
    """Every row is kept. A key that the other table repeats is refused: it would multiply rows."""
    here = (*path, "on")
    pairs = [(table.column(ours, here), other.column(theirs, here)) for ours, theirs in on.items()]
    ours, theirs = _keys(pairs)
    theirs[~Ledger(other).kept] = -1
    row_of = np.full(max(ours.max(), theirs.max()) + 2, -1)
    row_of[theirs] = np.arange(other.size)
    row_of[-1] = -1
    _refuse_repeats(other, pairs, theirs, row_of, ours)
    rows = row_of[ours]
    if (rows < 0).all():
        cause = f"no row of {table.origin} has a match in {other.origin}."
        example = f"{_key_text(pairs, 0, 0)} and {_key_text(pairs, 1, 0)}"
        raise InputError(Problem(cause, f"Check the keys, which start {example}.", here))
    for column in other.columns.values():
        if column not in [key for _, key in pairs]:
            full = f"{name}.{column.name}"
            clash = answering_to(column.name, table.headings)
            heading = Heading(full) if clash else Heading(column.name, (full,))
            table.add(replace(_at_rows(column, rows), heading=heading))
    table.reading.append(f"Joined to {other.origin} on {listed(map(quoted, on))}.")
    table.flags += _unmatched(table, other, pairs, rows, (theirs >= 0) & ~np.isin(theirs, ours))


def _keys(pairs: Pairs) -> tuple[Ints, Ints]:
    """A number for each row's key, the same in both tables; -1 where a part of it is blank."""
    split = len(pairs[0][0].cells.codes)
    keys = np.zeros(split + len(pairs[0][1].cells.codes), np.int64)
    for pair in pairs:
        as_dates = any(column.kind == "date" for column in pair)
        code_of: dict[object, int] = {None: -1}
        codes = np.concatenate([_codes(column, code_of, as_dates=as_dates) for column in pair])
        whole = (keys >= 0) & (codes >= 0)
        keys[whole] = np.unique(keys[whole] * len(code_of) + codes[whole], return_inverse=True)[1]
        keys[~whole] = -1
    return keys[:split], keys[split:]


def _codes(column: Column, code_of: dict[object, int], *, as_dates: bool) -> Ints:
    labels = column.as_labels
    names: list[object] = [
        # A spreadsheet will have taken the leading zeros off a code in only one of the tables.
        None if state != State.FINE else name.lstrip("0") if name.isdigit() else label_key(name)
        for name, state in zip(labels.names, labels.states, strict=True)
    ]
    keys = [names[label] for label in labels.of_text.tolist()]
    if as_dates:
        if problems := faults.date_faults(column, column.as_dates.in_doubt[column.spelt.codes]):
            raise InputError(*problems)
        keys = [period or key for period, key in zip(column.as_dates.periods, keys, strict=True)]
    codes = np.array([code_of.setdefault(key, len(code_of)) for key in keys])
    return codes[column.spelt.codes]


def _key_text(pairs: Pairs, side: int, row: int) -> str:
    return quoted(", ".join(pair[side].cells.text(row) for pair in pairs))


def _refuse_repeats(other: Table, pairs: Pairs, theirs: Ints, row_of: Ints, ours: Ints) -> None:
    repeated = (theirs >= 0) & (row_of[theirs] != np.arange(other.size)) & np.isin(theirs, ours)
    for row in first_of(repeated, 1):
        again = other.row_numbers[row_of[theirs[row]]]
        cause = f"{_key_text(pairs, 1, row)} is also in row {again}, so the join has two answers."
        remedy = 'Add a column to "on" that tells them apart, or "exclude" one.'
        raise InputError(Problem(cause, remedy, place=pairs[0][1].place(row)))


def _at_rows(column: Column, rows: Ints) -> Column:
    cells, unmatched = column.cells.take(rows), rows < 0
    if column.unmatched is not None:
        unmatched |= column.unmatched[rows]
    numbers = None if cells.numbers is None else np.where(unmatched, np.nan, cells.numbers)
    position = column.position[rows] if isinstance(column.position, np.ndarray) else column.position
    return replace(
        column,
        cells=Cells(cells.texts, np.where(unmatched, EMPTY, cells.codes), numbers),
        row_numbers=column.row_numbers[rows],
        position=position,
        inputs=tuple(_at_rows(source, rows) for source in column.inputs),
        unmatched=unmatched,
    )


def _unmatched(table: Table, other: Table, pairs: Pairs, rows: Ints, unused: Mask) -> list[Flag]:
    flags = []
    sides = [(table, other, (rows < 0) & Ledger(table).kept), (other, table, unused)]
    for side, (one, two, alone) in enumerate(sides):
        if count := int(np.count_nonzero(alone)):
            keys = listed(dict.fromkeys(_key_text(pairs, side, row) for row in first_of(alone, 4)))
            text = (
                f"{counted(count, 'row')} of {one.origin} found no match in {two.origin}, "
                f"starting with {keys}."
            )
            flags.append(Flag(code="unmatched", text=text, severity="note" if side else "concern"))
    return flags
