"""Each stock's daily prices, in order of date, and the jumps in them that may be splits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from claimcheck.checks.common.columns import refuse_rows
from claimcheck.checks.timing.keys import TimingKeys
from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats.estimate import Codes, Floats, Mask

Days = NDArray[np.datetime64]
_LONGEST_USUAL_STEP = 4


@dataclass(frozen=True)
class Stock:
    """`jumps` marks each step from one day to the next that may be a split."""

    name: str
    days: Days
    closes: Floats
    market: Floats | None
    open: Mask
    jumps: Mask

    @cached_property
    def daily(self) -> Floats:
        """Log returns. A split is no gain or loss, so a jump that may be one counts as none."""
        return np.where(self.jumps, 0, np.diff(np.log(self.closes)))

    def returns(self, net: bool) -> Floats:
        if not net or self.market is None:
            return self.daily
        return np.asarray(self.daily - np.diff(np.log(self.market)))


def _like_splits(closes: Floats) -> Mask:
    """Three for two, or two for one and beyond, give or take a day's move; or their reverses."""
    times = closes[:-1] / closes[1:]
    return np.asarray((np.abs(times - 1.5) < 0.06) | (times > 1.75) | (times < 1 / 1.9))


def _open(check: TimingKeys, rows: Rows) -> Mask:
    if isinstance(check.blackout, str):
        return np.asarray(~(rows.numbers[check.blackout] > 0))
    days = rows.dates[check.prices.date]
    is_open = np.ones(len(days), bool)
    for span in check.blackout:
        is_open &= (days < np.datetime64(span.start)) | (days > np.datetime64(span.end))
    return is_open


def _in_order(check: TimingKeys, rows: Rows, codes: Codes) -> Codes:
    """The rows by stock and date. A day that is there twice with one price is taken once."""
    keys = check.prices
    days, closes = rows.dates[keys.date], rows.numbers[keys.price]
    order = np.lexsort((days, codes))
    steps = np.diff(days[order]).astype(int)
    same_stock = np.diff(codes[order]) == 0
    again = same_stock & (steps == 0)
    for at in np.flatnonzero(again & (np.diff(closes[order]) != 0))[:1]:
        one, other = rows.row_numbers[order[at : at + 2]]
        cause = f"rows {one} and {other} of {rows.origin} give two prices for {days[order[at]]}."
        remedy = 'Keep one price a day, or name the column of stocks as "ticker".'
        raise InputError(Problem(cause, remedy, ("prices", "date")))
    if (steps := steps[same_stock & ~again]).size and np.median(steps) > _LONGEST_USUAL_STEP:
        cause = f"the prices in {rows.origin} are about {np.median(steps):.0f} days apart."
        raise InputError(Problem(cause, "Give a price for each trading day.", ("prices", "date")))
    return np.asarray(order[np.append(True, ~again)])


def stocks(check: TimingKeys, rows: Rows) -> list[Stock]:
    keys = check.prices
    for column in filter(None, (keys.price, keys.market)):
        remedy = 'Give prices, not returns. If it stands for no price, list it under "missing".'
        refuse_rows(rows, rows.numbers[column] <= 0, "prices", column, "which is no price", remedy)
    labels = rows.labels[keys.ticker] if keys.ticker else None
    codes = labels.codes if labels else np.zeros(len(rows.row_numbers), int)
    order, is_open = _in_order(check, rows, codes), _open(check, rows)
    adjusted = keys.adjusted or fold(keys.price).startswith("adj")
    found = []
    for own in np.split(order, np.flatnonzero(np.diff(codes[order])) + 1):
        closes = rows.numbers[keys.price][own]
        market = rows.numbers[keys.market][own] if keys.market else None
        name, days = labels.names[codes[own[0]]] if labels else "", rows.dates[keys.date][own]
        jumps = _like_splits(closes) & (not adjusted)
        found.append(Stock(name, days, closes, market, is_open[own], jumps))
    return found
