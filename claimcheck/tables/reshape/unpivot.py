"""Turns a column for each period into a row for each period."""

import re
from dataclasses import replace

import numpy as np

from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.table_spec import Unpivot
from claimcheck.tables import limits
from claimcheck.tables.cells.dates import MONTHS, read_period
from claimcheck.tables.cells.store import Cells, Stack
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.phrases import counted, quoted
from claimcheck.tables.table import Column, Heading, SetAside, Table, answering_to

_MARKS = re.compile(r"^[XY](?=\d{4}$)|( ?\[[^\]]*\]| ?\([^)]*\)| ?[*†‡¹²³⁴-⁹]+|(?<=\d) ?[bepr])+$")
"""Around a period in a heading: R's `X2019`, and `2019 [YR2019]`, `2019 (r)`, `2019*`, `2019p`."""


def period_columns(table: Table) -> dict[Column, str]:
    """Columns headed by a period, or else by a month, and its name."""
    names = {c: _MARKS.sub("", c.name) for c in table.columns.values() if c.position is not None}
    dated = {column: name for column, name in names.items() if read_period(name)}
    return dated or {column: name for column, name in names.items() if label_key(name) in MONTHS}


def unpivot(wide: Table, keys: Unpivot, path: KeyPath) -> Table:
    chosen = [wide.column(name, (*path, "columns")) for name in keys.columns]
    periods = {column: column.name for column in chosen} or period_columns(wide)
    if not periods:
        cause = f"no column of {wide.origin} is headed by a period."
        raise InputError(Problem(cause, 'List the ones to unpivot under "columns".', path))
    if not chosen:
        _refuse_overlaps(periods, path)
    others = [column for column in wide.columns.values() if column not in periods]
    for name in (keys.names, keys.values):
        if answering_to(name, [c.heading for c in others]) or keys.names == keys.values:
            cause = f"there would be two columns called {quoted(name)}."
            raise InputError(Problem(cause, "Choose another name.", path))
    limits.refuse_past(limits.ROWS, wide.size * len(periods), "rows once unpivoted", wide.origin)
    again = np.tile(np.arange(wide.size, dtype=np.int32), len(periods))
    table = Table(wide.origin, [], {}, wide.row_numbers[again], wide.reading, wide.flags, wide=wide)
    table.sheet = wide.sheet
    table.set_aside = [SetAside(s.code, s.why, s.rows[again]) for s in wide.set_aside]
    for column in others:
        table.add(replace(column, cells=column.cells.take(again), row_numbers=table.row_numbers))
    for column in _long_columns(periods, keys, table):
        table.add(column)
    table.reading.append(f"{counted(len(periods), 'column')} became rows of {quoted(keys.names)}.")
    return table


def _refuse_overlaps(periods: dict[Column, str], path: KeyPath) -> None:
    """Beside `2018` and `2019`, `2018-2019` is a change and not a year."""
    first: dict[object, Column] = {}
    for column, name in periods.items():
        other = first.setdefault(frozenset(read_period(name).values()) or name, column)
        if other is not column:
            cause = f"{quoted(other.name)} and {quoted(column.name)} stand for the same period."
            raise InputError(Problem(cause, 'List the ones to unpivot under "columns".', path))


def _long_columns(periods: dict[Column, str], keys: Unpivot, table: Table) -> list[Column]:
    which = np.repeat(np.arange(len(periods), dtype=np.int32), table.size // len(periods))
    model = replace(
        next(iter(periods)),
        row_numbers=table.row_numbers,
        position=np.array([column.position for column in periods], np.int32)[which],
    )
    names = Cells(["0", "", *periods.values()], which + 2)
    values = Stack(*(column.cells for column in periods)).finish()
    return [
        replace(model, heading=Heading(keys.names), cells=names),
        replace(model, heading=Heading(keys.values), cells=values),
    ]
