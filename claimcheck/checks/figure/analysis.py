"""Works out a figure, its range if the rows are a sample, and the figures it could be taken for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.figure.column import Column
from claimcheck.checks.figure.keys import FigureKeys
from claimcheck.model.findings import Outcome, Role
from claimcheck.stats import resample, summaries, two_rates
from claimcheck.stats.estimate import Floats, Range

_FEWEST_TO_RESAMPLE = 10
_MOST_TO_RESAMPLE = 20_000


def as_claimed(check: FigureKeys, column: Column) -> Column:
    """The figure per head, unless the claimed number is plainly the one before dividing."""
    if not (check.per and check.amount and check.statistic != "share"):
        return column
    undivided = replace(column, wholes=None)
    rate = column.value * (check.out_of or 1)
    plain = check.amount.form == "bare" and not check.states(check.amount, rate)
    return undivided if plain and check.states(check.amount, undivided.value) else column


def role_of(check: FigureKeys, column: Column) -> Role:
    """A mean of ones and zeros, or one total over another, is a share if the claim says so."""
    amount = check.amount
    if column.statistic == "share" or (check.out_of and column.wholes is not None):
        return "share"
    in_percent = "%" in (check.unit, column.rows.units.get(check.value or ""))
    fraction = column.wholes is not None or (not in_percent and abs(column.value) <= 1)
    if amount and amount.form in ("percent", "one_in") and fraction:
        return "level" if amount.form == "percent" and amount.fits(column.value) else "share"
    return "count" if column.statistic == "count" and column.wholes is None else "level"


def measure(check: FigureKeys, column: Column, setting: Setting) -> Measured:
    role = role_of(check, column)
    span = Range(column.value) if setting.design == "records" else _range(check, column, setting)
    # "More than half" is shown only if the whole of a sample's range is.
    limit = claimed_value(check, role) if check.amount and check.amount.bound else None
    if limit is None or span.low is None or span.high is None:
        outcome: Outcome = "present"
    else:
        outcome = "unclear" if span.low <= limit <= span.high else "present"
    return Measured.untested(column.statistic, {"value": span}, outcome, role)


def claimed_value(check: FigureKeys, role: Role) -> float | None:
    """The claimed number on the scale of results."""
    if (amount := check.amount) is None:
        return None
    if role != "share":
        return amount.value
    if amount.form != "bare":
        return amount.fraction
    return amount.value / (check.out_of or (1 if amount.value <= 1 else 100))


def _range(check: FigureKeys, column: Column, setting: Setting) -> Range:
    """A sample's total or extreme says nothing of the population's, unless weights scale it up."""
    value, weights = column.value, column.weights
    repeats = weights if column.tally else np.ones(len(column))
    scaled = np.sign(weights) if column.tally else weights
    if column.statistic == "median":
        return summaries.median_range(*column.ordered, column.size())
    if column.statistic == "mean":
        return _mean_range(column, setting, scaled, repeats)
    if column.statistic == "share" and (size := _people(check, column)):
        return replace(two_rates.rate_range(value * size, size), value=value)
    if column.is_total and column.wholes is not None and not column.one_whole:
        span = summaries.ratio_range(column.parts * scaled, column.wholes * scaled, repeats)
    elif column.is_total and check.weight and not column.tally:
        each = np.full(len(column), column.whole / len(column))
        span = summaries.ratio_range(column.amounts, each, repeats)
    else:
        return Range(value)
    if span.low is None or span.high is None or column.parts.min() < 0:
        return span
    return Range(
        value, max(span.low, 0), min(span.high, 1 if column.statistic == "share" else np.inf)
    )


def _people(check: FigureKeys, column: Column) -> float:
    """How many separate answers a share rests on; 0 if it is a share of money or the like."""
    assert column.wholes is not None
    if np.all(column.wholes == 1):
        return column.size()
    counted = check.per and not (check.weight or check.unit or column.rows.units)
    whole = all(np.all(each == each.round()) for each in (column.parts, column.wholes))
    return column.whole if counted and whole and check.tally is not False else 0


def _mean_range(column: Column, setting: Setting, scaled: Floats, repeats: Floats) -> Range:
    """The t interval, widened to the bootstrap-t's where skew could make it too narrow."""
    if np.isin(column.each, (0, 1)).all():
        return two_rates.rate_range(column.value * column.size(), column.size())
    span = summaries.ratio_range(column.each * scaled, scaled, repeats)
    plain = np.all(column.weights == 1) and _FEWEST_TO_RESAMPLE <= len(column) <= _MOST_TO_RESAMPLE
    if span.low is None or span.high is None or not plain:
        return span
    skewed = resample.bootstrap_t(column.ordered[0], draws=setting.draws, rng=setting.rng())
    low, high = (span.value if end is None else end for end in (skewed.low, skewed.high))
    return Range(span.value, min(span.low, low), max(span.high, high))


def variations(check: FigureKeys, column: Column, setting: Setting) -> Iterator[Variation]:
    """Each changes what the sentence states, so none has a vote."""
    role = role_of(check, column)

    def other(choice: str, name: str, changed: Column, caveat: str = "") -> Variation:
        near = abs(changed.value - column.value) <= setting.thresholds.close * abs(column.value)
        its_role = role if name != "undivided" else "level"
        quantities = {"value": Range(changed.value)}
        found = Measured.untested(name, quantities, "present" if near else "unclear", its_role)
        return Variation(choice, name, {}, "another_figure", caveat, measured=found)

    if column.statistic in ("mean", "median"):
        is_mean = column.statistic == "mean"
        swapped = replace(column, statistic="median" if is_mean else "mean")
        lopsided = is_mean and role != "share" and "median" not in setting.claim.lower()
        yield other("summary", swapped.statistic, swapped, "typical_case" if lopsided else "")
        if column.wholes is not None:
            yield other("adjustment", "pooled", replace(column, statistic="sum"))
    if check.weight:
        yield other("adjustment", "unweighted", replace(column, weights=np.ones(len(column))))
    if check.per and column.statistic != "share":
        wholes = column.rows.numbers[check.per] if column.wholes is None else None
        yield other(
            "per", "undivided" if wholes is None else "divided", replace(column, wholes=wholes)
        )
    if (row := weightiest(column)) is not None and (rest := column.without(row)).whole:
        yield other("rows", "without_one", rest)


def weightiest(column: Column) -> int | None:
    """The row that does most to set the figure. None where rows count alike, or there is one."""
    if np.count_nonzero(column.weights) < 2 or column.statistic in ("count", "share", "median"):
        return None
    if column.statistic in ("min", "max"):
        return int(np.argmax((column.each == column.value) & (column.weights > 0)))
    pull = column.amounts if column.is_total else (column.each - column.mean) * column.weights
    return int(np.abs(pull).argmax())
