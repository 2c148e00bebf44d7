"""Applies a table's keys in their order: unpivot, join, derive, exclude."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.table_spec import EVERY_COLUMN, Join, Reading, TableSpec, Where
from claimcheck.tables.cells.store import Mask
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.mistakes import Mistakes
from claimcheck.tables.phrases import listed, quoted
from claimcheck.tables.reshape.derive import derive, names_in
from claimcheck.tables.reshape.join import join
from claimcheck.tables.reshape.unpivot import unpivot
from claimcheck.tables.selection.where import picked
from claimcheck.tables.table import SetAside, Table, answering_to
from claimcheck.tables.wanted import Wanted, spelt

OtherTable = Callable[[Join, KeyPath], Table]


def wanted_by_where(where: Where) -> Wanted:
    by_range = {name for name, test in where.items() if test.start or test.end}
    return Wanted(frozenset(where), frozenset(where) - by_range)


def wanted_in_file(spec: Reading, wanted: Wanted, path: KeyPath) -> Wanted:
    """What the checks want, less the columns that the keys make, plus those that they use."""
    made: list[str] = []
    for where in spec.exclude:
        wanted |= wanted_by_where(where)
    for by_column in (spec.missing, spec.suppressed, spec.zero, spec.merge):
        wanted |= Wanted(frozenset(by_column) - {EVERY_COLUMN})
    if isinstance(spec, TableSpec):
        for name, formula in spec.derive.items():
            wanted |= Wanted(frozenset(names_in(formula, (*path, "derive", name))))
        wanted |= spelt(*(ours for other in spec.join for ours in other.on))
        made += spec.derive
    if spec.unpivot:
        wanted |= Wanted(frozenset(spec.unpivot.columns), every_column=True)
        made += [spec.unpivot.names, spec.unpivot.values]
    keys = set(map(label_key, made))
    return replace(wanted, names=frozenset(n for n in wanted.names if label_key(n) not in keys))


def prepare(table: Table, spec: Reading, other_table: OtherTable, path: KeyPath) -> Table:
    # Rows such as a total are excluded before unpivoting, by a column that may not survive it.
    early = [w for w in spec.exclude if all(answering_to(name, table.headings) for name in w)]
    mistakes = Mistakes()
    _exclude(table, spec, early, mistakes, path)
    if spec.unpivot:
        table = unpivot(table, spec.unpivot, (*path, "unpivot"))
    if isinstance(spec, TableSpec):
        for at, other in enumerate(spec.join):
            here = (*path, "join", at)
            join(table, other_table(other, here), other.data or other.called, other.on, here)
        for name, formula in spec.derive.items():
            with mistakes:
                table.add(derive(table, name, formula, (*path, "derive", name)))
                table.reading.append(f"{quoted(name)} is {quoted(formula, 200)[1:-1]}.")
    _exclude(table, spec, [where for where in spec.exclude if where not in early], mistakes, path)
    _check_markers(table, spec, mistakes, path)
    with mistakes:
        _check_merges(table, spec, path)
    mistakes.stop_if_any()
    return table


def _exclude(
    table: Table, spec: Reading, wheres: list[Where], mistakes: Mistakes, path: KeyPath
) -> None:
    for where in filter(None, wheres):
        with mistakes:
            here = (*path, "exclude", spec.exclude.index(where))
            # A cell that cannot be read is not excluded, and is refused later if it is used.
            rows = picked(table, where, _in_doubt(table, where), here)
            why = f"excluded by {listed(map(quoted, where))}"
            table.set_aside.append(SetAside("excluded", why, rows))


def _in_doubt(table: Table, where: Where) -> Mask:
    """Rows whose cells read two ways, which a range must not settle by luck."""
    rows = np.zeros(table.size, bool)
    for name in (name for name, test in where.items() if test.start or test.end):
        for column in (table.columns[at] for at in answering_to(name, table.headings)):
            if column.kind == "date":
                rows |= column.as_dates.in_doubt[column.spelt.codes]
            else:
                rows |= column.as_numbers.in_doubt[column.cells.codes]
    return rows


def _check_markers(table: Table, spec: Reading, mistakes: Mistakes, path: KeyPath) -> None:
    for key in ("missing", "suppressed", "zero"):
        for name, markers in getattr(spec, key).items():
            with mistakes:
                within = "" if name == EVERY_COLUMN else table.column(name, (*path, key)).name
                place = f" in {quoted(within)}" if within else ""
                if markers:
                    table.reading.append(f"Read as {key}{place}: {listed(map(quoted, markers))}.")


def _check_merges(table: Table, spec: Reading, path: KeyPath) -> None:
    """A merge that finds nothing to merge is a misspelling."""
    for name, groups in spec.merge.items():
        here = (*path, "merge")
        if name == EVERY_COLUMN and not table.is_whole:
            continue
        columns = table.columns.values() if name == EVERY_COLUMN else [table.column(name, here)]
        held = {label_key(text) for column in columns for text in column.spelt.texts[2:]}
        for head, rest in groups.items():
            if not held.intersection(map(label_key, (head, *rest))):
                cause = f"{table.origin} never holds {listed(map(quoted, (head, *rest)))}."
                raise InputError(Problem(cause, "Write it like {Men: [M, male]}.", here))
