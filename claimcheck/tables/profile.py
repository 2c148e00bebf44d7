"""A whole table described for someone who has not yet written a check on it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Need
from claimcheck.model.table_spec import TableSpec
from claimcheck.tables import audit
from claimcheck.tables.audit.labels import lost_zeros
from claimcheck.tables.audit.rows import duplicates
from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import Mask, number_text
from claimcheck.tables.files.opening import open_table
from claimcheck.tables.mistakes import Mistakes
from claimcheck.tables.phrases import counted, quoted
from claimcheck.tables.reshape.unpivot import period_columns
from claimcheck.tables.selection.extracting import Use, periods_of
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.selection.selecting import cell_faults
from claimcheck.tables.table import Column, Table
from claimcheck.tables.totals import pooling
from claimcheck.tables.totals.finding import Totals
from claimcheck.tables.wanted import Wanted

ColumnType = Literal["number", "count", "label", "date", "empty"]


@dataclass(frozen=True)
class ColumnProfile:
    """`top` has the commonest labels, and `span` the lowest and highest value or period."""

    name: str
    type: ColumnType
    filled: int
    blank: int
    suppressed: int
    distinct: int
    top: tuple[tuple[str, int], ...] = ()
    span: tuple[str, str] | None = None


@dataclass(frozen=True)
class Profile:
    """`keys` is the `data:` block that reads the table this way. `to_settle` holds what would
    stop a check that used the column concerned.
    """

    keys: dict[str, Any]
    rows: int
    columns: tuple[ColumnProfile, ...]
    reading: tuple[str, ...]
    flags: tuple[Flag, ...]
    to_settle: tuple[Problem, ...]


def profile(spec: TableSpec, folder: Path) -> Profile:
    wanted = Wanted(every_column=True, just_looking=True)
    return describe(Ledger(open_table(spec, folder, None, wanted, ()).table), spec)


def describe(ledger: Ledger, spec: TableSpec) -> Profile:
    """Leaves out of `ledger` the rows that any check would, such as totals."""
    table, mistakes = ledger.table, Mistakes()
    keys: dict[str, Any] = {"sheet": table.sheet} if table.sheet else {}
    if not table.has_header:
        keys["columns"] = [heading.name for heading in table.headings]
    for column in pooling.stacked_columns(table):
        keys["periods"] = _keep_one_grain(ledger, column, spec.periods)
    with mistakes:
        if spec.totals != "keep":
            pooling.leave_out_totals(ledger, Totals(table.wide or table, []), [], [])
    flags = [*table.flags, *ledger.flags, *_wide(table), *duplicates(ledger)]
    columns = []
    for column in table.columns.values():
        use = use_of(column)
        columns.append(_column(use, ledger.kept))
        mistakes.problems += cell_faults(use, ledger.kept)
        flags += _findings(ledger, use) if columns[-1].filled else []
    return Profile(
        keys,
        table.size,
        tuple(columns),
        tuple(table.reading),
        tuple(flags),
        _few(mistakes.problems),
    )


def _keep_one_grain(ledger: Ledger, column: Column, chosen: str | None) -> str:
    """The one chosen, or else the commonest."""
    held = pooling.grains(column)
    sizes = {grain: int(column.counts[texts].sum()) for grain, texts in held.items()}
    grain = max(sizes, key=lambda grain: (f"{grain}s" == chosen, sizes[grain]))
    with suppress(InputError):
        pooling.keep_one_grain(ledger, column, grain, ())
    kinds = ", ".join(counted(size, name) for name, size in sizes.items())
    text = f'{quoted(column.name)} holds {kinds}, which are never pooled. "periods" chooses.'
    fixes = tuple({"periods": f"{other}s"} for other in sizes if other != grain)
    ledger.flags.append(Flag(code="mixed_periods", text=text, fixes=fixes))
    return f"{grain}s"


def _wide(table: Table) -> list[Flag]:
    if len(periods := period_columns(table)) < 3:
        return []
    text = (
        f"{len(periods):,} columns are headed by periods. To follow them over time, add "
        "unpivot: {names: period, values: value}."
    )
    fixes = ({"unpivot": {"names": "period", "values": "value"}},)
    return [Flag(code="periods_as_columns", text=text, fixes=fixes)]


def use_of(column: Column) -> Use:
    """The column, used as what it seems to be."""
    return Use(Need("", column.name, _need_type(column)), column)


def _need_type(column: Column) -> Literal["number", "label", "date"]:
    if column.kind != "number":
        return "date" if column.kind == "date" else "label"
    texts = column.cells.texts[2:1000]
    if any(text[:1] == "0" and text.isdigit() and len(text) > 2 for text in texts):
        return "label"
    values = column.numbers[0][column.numbers[1] == State.FINE]
    if not len(values) or values.min() < 1500 or values.max() > 2100 or (values % 1).any():
        return "number"
    steps = np.diff(np.unique(values))
    in_a_run = len(steps) > 1 and (steps == 1).mean() > 0.9
    named = column.name.casefold().split(" ")[0] in ("year", "yr", "fy", "date", "time", "period")
    return "date" if named or in_a_run else "number"


def _findings(ledger: Ledger, use: Use) -> list[Flag]:
    if use.need.type == "number":
        return audit.of_column(ledger, use) + lost_zeros(use.column)
    usable = Ledger(ledger.table)
    usable.kept = ledger.kept & (use.states == State.FINE)
    return audit.of_column(usable, use)


def _column(use: Use, kept: Mask) -> ColumnProfile:
    column, fine = use.column, kept & (use.states == State.FINE)
    blank, suppressed, filled = (
        int(np.count_nonzero(kept & (use.states == state)))
        for state in (State.BLANK, State.SUPPRESSED, State.FINE)
    )
    assert use.need.type != "either"
    kind: ColumnType = use.need.type if filled else "empty"
    span, distinct = None, 0
    if kind == "number":
        values = np.unique(column.numbers[0][fine])
        kind = "count" if values[0] >= 0 and (values == np.rint(values)).all() else "number"
        span, distinct = (
            (number_text(float(values[0])), number_text(float(values[-1]))),
            len(values),
        )
    elif kind == "date":
        periods = list(periods_of(use, fine).spellings.values())
        span, distinct = (periods[0], periods[-1]), len(periods)
    top: tuple[tuple[str, int], ...] = ()
    if kind == "label" or 0 < distinct <= 1000:
        counts = np.bincount(column.label_codes[fine])
        distinct = distinct or int(np.count_nonzero(counts))
        commonest = np.argsort(-counts, kind="stable")[:10].tolist()
        top = tuple((column.as_labels.names[at], int(counts[at])) for at in commonest if counts[at])
    return ColumnProfile(column.name, kind, filled, blank, suppressed, distinct, top, span)


def _few(problems: list[Problem]) -> tuple[Problem, ...]:
    """One of each message, since a table of years can have the same marker in every column."""
    first = {(problem.cause, problem.remedy): problem for problem in reversed(problems)}
    return tuple(problem for problem in problems if problem in first.values())
