"""Adds a table up into two groups' events and totals, overall and in each subgroup."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.columns import crossed, group_names
from claimcheck.checks.rates.keys import RatesKeys, count_fault, typed_counts
from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats.estimate import Floats
from claimcheck.stats.strata import Adjusted, mantel_haenszel
from claimcheck.stats.two_rates import Counts

_SAME_ANSWER = ({"y", "yes", "true"}, {"n", "no", "false"})


@dataclass(frozen=True)
class Tally:
    """`strata` holds the subgroups that have both groups; `unmatched` counts people in the rest."""

    names: tuple[str, ...]
    counts: Counts
    strata: dict[str, Counts] = field(default_factory=dict)
    unmatched: int = 0
    rows_added: int = 0
    non_events: tuple[str, ...] = ()

    @cached_property
    def like_with_like(self) -> Adjusted:
        return mantel_haenszel(list(self.strata.values()))


def tally(check: RatesKeys, rows: Rows | None, setting: Setting) -> Tally:
    if rows is None:
        assert isinstance(check.groups, dict)
        typed = (count for text in check.groups.values() for count in typed_counts(text) or ())
        return Tally(tuple(check.groups), Counts(*(round(n * check.scale) for n in typed)))
    assert check.group
    names = group_names(rows, check.group, most=2)
    side = rows.labels[check.group].codes.astype(np.intp)
    events, totals = _events_and_totals(check, rows)
    strata = crossed(rows, check.within)
    cells = strata.codes * 2 + side
    table = np.stack(
        [np.bincount(cells, column, 2 * len(strata.names)) for column in (events, totals)], axis=1
    ).reshape(-1, 4)
    overall = table.sum(0)
    for name, counts in zip(names, overall.reshape(2, 2), strict=True):
        if fault := count_fault(*counts):
            raise InputError(Problem(f'"{name}" has {fault[0]}.', fault[1], ("groups",)))
    matched = (table[:, 1] > 0) & (table[:, 3] > 0) & bool(check.within)
    if check.within and not matched.any():
        remedy = "Choose a column whose labels cut across the groups."
        raise InputError(Problem("no subgroup holds both groups.", remedy, ("within",)))
    return Tally(
        names,
        Counts(*map(round, overall)),
        {strata.names[i]: Counts(*map(round, table[i])) for i in np.flatnonzero(matched)},
        unmatched=round(table[~matched][:, 1::2].sum()) if check.within else 0,
        non_events=tuple(
            name
            for name in (rows.labels[check.outcome].names if check.outcome else ())
            if fold(name) not in map(fold, check.event)
        ),
        rows_added=len(side) if check.events and len(side) > len(np.unique(cells)) else 0,
    )


def _events_and_totals(check: RatesKeys, rows: Rows) -> tuple[Floats, Floats]:
    if check.outcome:
        outcomes, wanted = rows.labels[check.outcome], set(map(fold, check.event))
        for name in outcomes.names:
            if any(fold(name) in same - wanted and same & wanted for same in _SAME_ANSWER):
                cause = (
                    f'"{name}" in "{check.outcome}" looks like another way of writing the event.'
                )
                remedy = f"List it too, as event: [{', '.join((*check.event, name))}]."
                raise InputError(Problem(cause, remedy, ("event",)))
        is_event = np.array([fold(name) in wanted for name in outcomes.names], dtype=float)
        return is_event[outcomes.codes], np.ones(len(outcomes.codes))
    assert check.events and check.total
    events, totals = (rows.numbers[name] * check.scale for name in (check.events, check.total))
    if problems := [
        Problem(
            f"there are {fault[0]}.", fault[1], place=f"{rows.origin}, row {rows.row_numbers[i]}"
        )
        for i in np.flatnonzero(events > totals)[:10]
        if (fault := count_fault(events[i], totals[i]))
    ]:
        raise InputError(*problems)
    return events, totals
