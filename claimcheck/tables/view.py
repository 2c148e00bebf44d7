"""A table as it was read, for showing: its first rows, its faulty cells and its labels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from claimcheck.model.table_spec import TableSpec
from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.profile import Profile, describe, use_of
from claimcheck.tables.selection.extracting import Use, periods_of
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Table

_FIRST_ROWS, _FAULTY_ROWS, _LAST_ROWS = 25, 20, 3
_MOST_COLUMNS = 80
_MOST_VALUES = 20_000


class ShownCell(NamedTuple):
    text: str
    state: str


class ShownRow(NamedTuple):
    """`number` is the spreadsheet's. `after_gap` marks a row that follows some not shown."""

    number: int
    cells: list[ShownCell]
    left_out: bool
    after_gap: bool


@dataclass(frozen=True)
class TableView:
    """`values` has each column's labels in alphabetical order, or its periods in theirs."""

    profile: Profile
    rows: list[ShownRow]
    values: dict[str, list[str]]
    sheets: tuple[str, ...]


def view(table: Table, spec: TableSpec) -> TableView:
    ledger = Ledger(table)
    profile = describe(ledger, spec)
    uses = [use_of(column) for column in table.columns.values()]
    values = {
        column.name: _values(use, ledger) if column.top or column.type == "date" else []
        for use, column in zip(uses, profile.columns, strict=True)
    }
    faulty = {problem.cell for problem in profile.to_settle if problem.cell}
    shown = {
        *range(min(_FIRST_ROWS, table.size)),
        *sorted({row for row, _ in faulty})[:_FAULTY_ROWS],
        *range(max(table.size - _LAST_ROWS, 0), table.size),
    }

    def cell(use: Use, row: int) -> ShownCell:
        state = State(use.states[row])
        at_fault = (ledger.kept[row] and state >= State.DASH) or (row, use.column.name) in faulty
        return ShownCell(use.column.cells.text(row), "fault" if at_fault else state.name.lower())

    rows = [
        ShownRow(
            int(table.row_numbers[row]),
            [cell(use, row) for use in uses[:_MOST_COLUMNS]],
            left_out=not ledger.kept[row],
            after_gap=row > 0 and row - 1 not in shown,
        )
        for row in sorted(shown)
    ]
    return TableView(profile, rows, values, (table.wide or table).sheets)


def _values(use: Use, ledger: Ledger) -> list[str]:
    if use.need.type == "date":
        periods = periods_of(use, ledger.kept & (use.states == State.FINE))
        return list(periods.spellings.values())[-_MOST_VALUES:]
    labels = use.column.as_labels
    held = np.flatnonzero((labels.counts > 0) & (labels.states == State.FINE))[:_MOST_VALUES]
    return sorted((labels.names[at] for at in held), key=label_key)
