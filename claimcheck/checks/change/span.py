"""A series, and the two periods in it that a claim compares."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from claimcheck.checks.change.keys import ChangeKeys, Margin
from claimcheck.checks.common import longer_periods
from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.series import Series
from claimcheck.model.amounts import Amount
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import change, summaries
from claimcheck.stats.estimate import TIE, Floats

_CONTEXT, _SEASONAL_CONTEXT = 30, 36
"""How many periods on either side show the ordinary movement. Distant years may not."""
_SMALL_COUNT = 100
_RELATIVE = re.compile(r"(?i)%|per ?cent|doubl|tripl|trebl|hal[fv]|twice|times|fold|third|quarter")


@dataclass(frozen=True)
class Span:
    """`error` is a survey's standard error on the raw change, or 0. A scale that passes through
    zero, as temperatures do, is not `relative` unless the claim treats it so.
    """

    series: Series
    start: int
    end: int
    counts: bool = False
    error: float = 0
    relative: bool = True

    @property
    def earlier(self) -> float:
        return float(self.series.values[self.start])

    @property
    def later(self) -> float:
        return float(self.series.values[self.end])

    @property
    def gap(self) -> float:
        gap = self.later - self.earlier
        return gap if abs(gap) > 1e-4 * TIE * abs(self.later) else 0.0

    @property
    def ratio(self) -> float | None:
        """None from zero or across it, where a percentage means nothing."""
        defined = self.relative and self.earlier > 0 and self.later >= 0
        return 1 + self.gap / self.earlier if defined else None

    @property
    def around(self) -> slice:
        reach = _CONTEXT if self.series.clock.seasons is None else _SEASONAL_CONTEXT
        return slice(max(self.start - reach, 0), self.end + reach + 1)

    @cached_property
    def steadied(self) -> tuple[Floats, bool]:
        return self.series.steadied(counts=self.counts)

    @cached_property
    def rounded_to(self) -> float:
        return summaries.resolution(self.series.raw[self.around])

    @cached_property
    def movement(self) -> change.Movement | None:
        clock, first = self.series.clock[self.around], self.around.start
        y, ends = self.steadied[0][self.around], (self.start - first, self.end - first)
        return change.movement(y, clock.steps, *ends, clock.season_terms)


def span_of(check: ChangeKeys, rows: Rows, setting: Setting) -> Span:
    say, named = setting.say, {"from": check.from_, "to": check.to}
    series = longer_periods.as_named(check, check.series(rows, setting), named, say)
    start, end = (series.clock.find(word, key, say)[0] for key, word in named.items())
    if start >= end:
        cause = f'"from" ({check.from_}) is not before "to" ({check.to}).'
        raise InputError(Problem(cause, 'Give the earlier period as "from".', ("from",)))
    span = _in_points(check, Span(series, start, end))

    def fits(series: Series) -> bool:
        return any(_states(check, a, replace(span, series=series)) for a in check.claimed.values())

    series = span.series.on(check.basis(span.series, setting.claim, fits))
    error = _standard_error(check, check.margin, span) if check.margin else 0
    forms = {amount.form for amount in check.claimed.values()}
    worded = forms & {"percent", "ratio"} or _RELATIVE.search(setting.claim)
    relative = bool(
        worded or (check.matters and not check.gap_that_matters()) or series.raw.min() >= 0
    )
    counts = check.counts or _are_small_counts(check, series)
    return Span(series, start, end, counts, error, relative)


def _states(check: ChangeKeys, amount: Amount, span: Span) -> bool:
    """Is the claimed number right for this change, its sign aside?"""
    size = amount.model_copy(update={"value": abs(amount.value)})
    if amount.form in ("bare", "points"):
        return check.states(size, abs(span.gap)) or check.states(size, span.later)
    if span.ratio is None:
        return False
    if amount.form == "ratio":
        return amount.fits(span.ratio) and not amount.flatters(span.ratio)
    return span.gap * check.direction >= 0 and size.fits(abs(span.ratio - 1) * 100)


def _in_points(check: ChangeKeys, span: Span) -> Span:
    """A column with no unit holds percentages if the claim gives points, or takes them for them."""
    series = span.series
    amounts = [a for a in check.claimed.values() if a.form in ("points", "percent")]
    if series.unit or check.counts or not amounts:
        return span
    size = amounts[0].model_copy(update={"value": abs(amounts[0].value)})
    largest = np.abs(series.raw).max()
    if size.form == "percent" and (_states(check, size, span) or not size.fits(abs(span.gap))):
        return span
    if largest <= 1 and size.fits(abs(span.gap) * 100):
        series = replace(series, raw=series.raw * 100)
    return replace(span, series=replace(series, unit="%")) if largest <= 100 else span


def _are_small_counts(check: ChangeKeys, series: Series) -> bool:
    """With no history, 14 and 29 are not to pass for a sure change for want of a key."""
    raw, open_question = series.raw, "counts" not in check.model_fields_set
    plain = open_question and not (series.unit or check.price_index or check.margin)
    small = raw.min() >= 0 and raw.max() < _SMALL_COUNT and bool(np.all(raw == raw.round()))
    return plain and small and len(raw) < change.FEWEST_PERIODS


def _standard_error(check: ChangeKeys, margin: Margin, span: Span) -> float:
    size, level = margin.size, np.abs(span.series.raw).max()
    if size.form == "percent" and span.series.unit != "%":
        width = size.fraction * abs(span.earlier)
    elif size.value >= check.scale and check.in_units(size) > level / 10:
        width = size.value  # "105,000", for a column in thousands
    else:
        width = check.in_units(size)
    return float(width / special.ndtri((1 + margin.level) / 2))
