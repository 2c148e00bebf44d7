"""A column as one check uses it, and the arrays that the check gets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from claimcheck.model.audit import Flag
from claimcheck.model.rows import Grain, Labels, Need, Periods, Rows
from claimcheck.tables.cells.dates import Period
from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import Mask, looked_up, tally
from claimcheck.tables.cells.typed import States, label_key
from claimcheck.tables.selection.faults import units_in
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column

Array = TypeVar("Array", bound=NDArray[Any])


@dataclass(frozen=True, eq=False)
class Use:
    """`only` and `must_hold` give the column's labels for each of the need's words."""

    need: Need
    column: Column
    only: Sequence[Sequence[int]] = ()
    must_hold: Sequence[Sequence[int]] = ()
    periods: Mapping[str, Period] = field(default_factory=dict)

    @property
    def named_labels(self) -> list[int]:
        return [label for labels in (*self.only, *self.must_hold) for label in labels]

    @cached_property
    def states(self) -> States:
        column = self.column
        if self.need.type == "date":
            return column.row_states(column.as_dates.states, column.spelt.codes)
        if self.need.type != "label":
            return column.numbers[1]
        states = column.as_labels.states.copy()
        states[self.named_labels] = State.FINE  # asked for by name, even "N/A" is a label
        return column.row_states(states, column.label_codes)


def among(values: Array, kept: Mask) -> Array:
    """The kept rows, read-only: they may be the table's own, and other checks will use them."""
    chosen = values.view() if kept.all() else values[kept]
    chosen.flags.writeable = False
    return chosen  # type: ignore[return-value]


def rows_of(name: str, ledger: Ledger, uses: Sequence[Use], flags: tuple[Flag, ...]) -> Rows:
    kept = ledger.kept
    numeric = {u.need.column: u.column for u in uses if u.need.type in ("number", "count")}
    dated = {use.need.column: use for use in uses if use.need.type == "date"}
    units = {key: next(filter(None, units_in(c, kept)), "") for key, c in numeric.items()}
    return Rows(
        table=name,
        origin=ledger.table.origin,
        numbers={key: among(column.numbers[0], kept) for key, column in numeric.items()},
        labels={use.need.column: _labels(use, kept) for use in uses if use.need.type == "label"},
        dates={key: _days(use.column)[use.column.spelt.codes[kept]] for key, use in dated.items()},
        row_numbers=among(ledger.table.row_numbers, kept),
        count=ledger.count,
        flags=flags,
        periods={key: periods_of(use, kept) for key, use in dated.items()},
        units={key: unit for key, unit in units.items() if unit},
        suppressed={
            use.need.column: (use.states == State.SUPPRESSED)[kept]
            for use in uses
            if use.need.may_be_blank
        },
    )


def _labels(use: Use, kept: Mask) -> Labels:
    labels, codes = use.column.as_labels, among(use.column.label_codes, kept)
    names, groups = use.need.only, use.only
    if not names:
        usable = labels.states == State.FINE
        usable[use.named_labels] = True
        present = np.flatnonzero(usable & (tally(codes, len(usable)) > 0)).tolist()
        # A label that the check names is spelt its way, so that the check can find it.
        asked = zip(use.need.must_hold, use.must_hold, strict=True)
        spelling = {at: labels.names[at] for at in present}
        spelling |= {found[0]: word for word, found in asked if len(found) == 1}
        order = sorted(present, key=lambda at: label_key(labels.names[at]))
        names, groups = tuple(spelling[at] for at in order), [[at] for at in order]
    recode = np.full(len(labels.names), -1, codes.dtype)
    for code, group in enumerate(groups):
        recode[list(group)] = code
    # Never narrower than 32 bits: checks multiply codes together to cross two columns.
    held = tally(use.column.label_codes, len(labels.names)) > 0
    in_table = int(np.count_nonzero(held & (labels.states == State.FINE)))
    return Labels(looked_up(recode, codes).astype(np.int32), names, in_table)


def _days(column: Column) -> NDArray[np.datetime64]:
    return np.array([period and period.start for period in column.as_dates.periods], "M8[D]")


def periods_of(use: Use, kept: Mask) -> Periods:
    column = use.column
    present = tally(among(column.spelt.codes, kept), len(column.spelt.texts)) > 0
    held = {period: (day, text) for at, period, day, text in column.calendar if present[at]}
    return Periods(
        grain=_step(list(held)),
        spellings=dict(held.values()),
        named={word: np.datetime64(period.start) for word, period in use.periods.items()},
        ends={word: np.datetime64(period.end) for word, period in use.periods.items()},
    )


def _step(periods: Sequence[Period]) -> Grain:
    """Dates that all start a month, or all end one, stand for months, quarters or years."""
    if len(periods) < 3 or periods[0].grain != "day":
        return periods[0].grain if periods else "day"
    if all(p.start.day == 1 for p in periods) or all(p.end.day == 1 for p in periods):
        months = np.gcd.reduce(np.diff([p.start.year * 12 + p.start.month for p in periods]))
        return "year" if months % 12 == 0 else "quarter" if months % 3 == 0 else "month"
    steps = np.diff([period.start.toordinal() for period in periods])
    return "week" if steps.min() == 7 and not (steps % 7).any() else "day"
