"""Turns rows into pairs of values, with whatever is to be held equal."""

from dataclasses import dataclass, replace

import numpy as np

from claimcheck.checks.common import periods
from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.clock import Clock
from claimcheck.checks.common.columns import combined, indicators
from claimcheck.checks.correlation.keys import MOST_HELD_EQUAL, CorrelationKeys
from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Labels, Rows
from claimcheck.stats import regression, two_series
from claimcheck.stats.estimate import Codes, Floats
from claimcheck.stats.regression import Line, Points

_MOST_CELLS = 50_000_000
_MOST_PERIOD_TERMS = 60


@dataclass(frozen=True)
class Pairs:
    """`line` is fitted with everything held equal, and `raw` with nothing.

    With a `clock`, the points are one series, in order. `groups` are the line's strata, by column.
    `combined` gives each point's period or cluster, unless the points are the rows.
    """

    rows: Rows
    line: Line
    raw: Line
    clock: Clock | None
    groups: dict[str, Labels]
    combined: Labels | None
    flags: tuple[Flag, ...]


def pairs(check: CorrelationKeys, rows: Rows, setting: Setting) -> Pairs:
    clock, codes = Clock.of(rows, check.time) if check.time else (None, np.zeros(0, np.intp))
    series = None if check.cluster else clock
    labels = {c: rows.labels[c] for c in (*check.adjust_for, *check.within) if c in rows.labels}
    units, flags = _units(check, rows, series, codes, setting)
    # The column with most labels is held equal by its averages, which needs no column for each.
    largest = sorted(labels, key=lambda column: -len(labels[column].names))[:1]
    groups = {column: labels.pop(column) for column in largest if not units}
    if clock and not series and len(clock) <= _MOST_PERIOD_TERMS and check.time != check.x:
        labels[clock.column] = Labels(codes, ("",) * len(clock))
    columns = _columns(check, rows, labels)
    if units:
        columns = [combined(column, units.codes, check.combine) for column in columns]
    if series:
        trend = two_series.trend_terms(columns[0], columns[1], series.steps)
        columns += [*(trend if check.time != check.x else []), *series.season_terms]
    elif clock and len(clock) > _MOST_PERIOD_TERMS and check.time != check.x:
        columns += [term[codes] for term in (clock.steps, *clock.season_terms)]
    clusters = rows.labels[check.cluster].codes if check.cluster and not units else None
    plain = Points.of(columns[0], columns[1], clusters)
    held = replace(plain, others=np.array(columns)[2:].T)
    for column in groups.values():
        held = replace(held, strata=column.codes)
    raw = _line(check, plain)
    line = _adjusted_line(check, held) if held.others.size or groups else raw
    return Pairs(rows, line, raw, series, groups, units, flags)


def _units(
    check: CorrelationKeys, rows: Rows, series: Clock | None, codes: Codes, setting: Setting
) -> tuple[Labels | None, tuple[Flag, ...]]:
    if series is None:
        return rows.labels[check.cluster] if check.cluster and check.combine else None, ()
    periods.require_one_row_each(rows, series, codes, check.combine, setting.say)
    periods.require(series, 5, "time")
    return Labels(codes, ()), periods.flags(series, codes, check.combine, setting.say)


def _columns(check: CorrelationKeys, rows: Rows, labels: dict[str, Labels]) -> list[Floats]:
    """x, y, and a column for each thing that is held equal."""
    numbers = [rows.numbers[column] for column in check.adjust_for if column in rows.numbers]
    count = len(numbers) + sum(len(column.names) - 1 for column in labels.values())
    if count > (most := min(MOST_HELD_EQUAL, _MOST_CELLS // len(rows.row_numbers))):
        cause = f"there are {count:,} numbers and labels to hold equal, and the most is {most}."
        raise InputError(Problem(cause, "Use fewer columns, or merge labels.", ("adjust_for",)))
    marks = [mark for column in labels.values() for mark in indicators(column)]
    return [rows.numbers[check.x], rows.numbers[check.y] * check.scale, *numbers, *marks]


def _line(check: CorrelationKeys, points: Points) -> Line:
    if len(points.x) < 3:
        cause = f"a correlation needs at least 3 pairs of values, and there are {len(points.x)}."
        raise InputError(Problem(cause, "Add more rows, or pick more."))
    if points.clusters is not None and not points.clusters.any():
        cause = f'every row has the same "{check.cluster}", so there is only one piece of evidence.'
        raise InputError(Problem(cause, 'Add more, or remove "cluster".', ("cluster",)))
    if line := regression.fit(points):
        return line
    key = "y" if np.ptp(points.x) else "x"
    cause = f'"{getattr(check, key)}" is the same in every row used, so nothing can go with it.'
    raise InputError(Problem(cause, 'Choose another column, or check "where".', (key,)))


def _adjusted_line(check: CorrelationKeys, points: Points) -> Line:
    if line := regression.fit(points):
        return line
    key = "adjust_for" if check.adjust_for else "within" if check.within else "time"
    if len(points.x) < points.others.shape[1] + int(points.strata.max()) + 3:
        cause = f"{len(points.x):,} rows are too few to hold so many things equal."
        raise InputError(Problem(cause, "Use fewer columns, or more rows.", (key,)))
    cause = f'once "{key}" is allowed for, "{check.x}" or "{check.y}" no longer varies at all.'
    remedy = "These data cannot tell them apart. Remove the column that repeats it."
    raise InputError(Problem(cause, remedy, (key,)))
