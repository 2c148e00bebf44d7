"""Each trade, placed among its stock's trading days."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.columns import meanings
from claimcheck.checks.common.screen import Members, Screenable
from claimcheck.checks.timing import prices
from claimcheck.checks.timing.keys import SIDES, TimingKeys
from claimcheck.checks.timing.prices import Stock
from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats.estimate import Codes, Floats, Mask
from claimcheck.stats.trade_dates import Trades

# With the letters of the SEC's Form 4.
_SIDES = SIDES | dict.fromkeys(("b", "p", "a", "1", "+1"), 1) | dict.fromkeys(("s", "d", "-1"), -1)
_LONGEST_CLOSURE = 5
_FEWEST_DAYS = 20


@dataclass(frozen=True)
class Dealings(Screenable):
    """The usable trades. `unusable` holds the rows of the others, by reason, and `postponed` those
    of trades dated on a day when the market was shut. `starts` places each stock's first day
    among the days of them all.
    """

    members: Members
    trades: Trades
    sizes: Floats | None
    stocks: list[Stock]
    starts: Codes
    unusable: dict[str, Codes]
    postponed: Codes

    def at_trades(self, daily: list[Floats] | list[Mask]) -> Floats:
        """Each trade's value, from each stock's values for its days."""
        starts = np.cumsum([0, *map(len, daily)])
        return np.asarray(np.concatenate(daily)[starts[self.trades.stock] + self.trades.day])


def _sides(check: TimingKeys, rows: Rows) -> Floats:
    if check.side and not check.one_side:
        return meanings(rows, "side", check.side, _SIDES, "buy or sell").astype(float)
    sizes = rows.numbers[check.quantity] if check.quantity else np.ones(len(rows.row_numbers))
    return (
        np.full(len(sizes), float(check.one_side))
        if check.one_side
        else np.where(sizes < 0, -1.0, 1)
    )


def _stock_codes(check: TimingKeys, rows: Rows, stocks: list[Stock]) -> Codes:
    """Each trade's stock, or -1 if it has no prices."""
    labels = rows.labels[check.ticker] if check.ticker else None
    if labels and check.prices.ticker:
        places = {fold(stock.name): at for at, stock in enumerate(stocks)}
        return np.asarray(
            np.array([places.get(fold(name), -1) for name in labels.names])[labels.codes]
        )
    if len(stocks) > 1 or (labels and len(labels.names) > 1):
        cause = "there are several stocks, but only one of the two tables says which is which."
        raise InputError(Problem(cause, 'Give "ticker" both here and under "prices".', ("ticker",)))
    return np.zeros(len(rows.row_numbers), int)


def _by_stock(codes: Codes) -> Iterator[tuple[int, Codes]]:
    order = np.argsort(codes, kind="stable")
    for own in np.split(order, np.flatnonzero(np.diff(codes[order])) + 1):
        yield from [(int(codes[own[0]]), own)] if codes[own[0]] >= 0 else []


def _refuse_split(check: TimingKeys, stock: Stock, days: Codes) -> None:
    """A gain across a jump is real or an artefact, and only the reporter can say which."""
    spanned = sliding_window_view(stock.jumps, check.window)[days] if stock.jumps.any() else None
    for trade, step in np.argwhere(spanned)[:1] if spanned is not None else ():
        at = days[trade] + step
        cause = (
            f"{stock.name or 'the price'} goes from {stock.closes[at]:g} to "
            f"{stock.closes[at + 1]:g} on {stock.days[at + 1]}, just after a trade. That looks "
            "like a stock split."
        )
        remedy = 'Use prices adjusted for splits. If the jump is real, add "adjusted: true" here.'
        raise InputError(Problem(cause, remedy, ("prices", "price")))


def _placed(check: TimingKeys, rows: Rows, stocks: list[Stock], codes: Codes) -> tuple[Codes, ...]:
    """Each trade's trading day, the days that it waited for a price, and the days left after it."""
    dates = rows.dates[check.date]
    day, left = np.zeros((2, len(dates)), int)
    wait = np.full(len(dates), -1)
    for code, own in _by_stock(codes):
        days = stocks[code].days
        # The next close, never the last one, which would count a move from before the trade.
        day[own] = np.minimum(np.searchsorted(days, dates[own]), len(days) - 1)
        wait[own] = (days[day[own]] - dates[own]).astype(int)
        left[own] = (len(days) - 1 - day[own]) * (len(days) >= check.window + _FEWEST_DAYS)
    return day, wait, left


def _refuse_if_none(check: TimingKeys, counts: Codes, subject: int | None) -> None:
    if not (counts.any() if subject is None else counts[subject]):
        whose = "" if subject is None else " by the subject"
        cause = f"no trade{whose} has a price on its date and {check.window} trading days later."
        remedy = "Check the dates and tickers in both tables, or get prices for a longer period."
        raise InputError(Problem(cause, remedy, ("prices",)))


def read(check: TimingKeys, rows: Rows, setting: Setting) -> Dealings:
    if (grain := rows.periods[check.date].grain) != "day" and not any(
        len(spelt) > 7 for spelt in rows.periods[check.date].spellings.values()
    ):
        raise InputError(Problem(f"the trades are dated by {grain}.", "Give each day.", ("date",)))
    stocks = prices.stocks(check, rows.others["prices"])
    codes, sides = _stock_codes(check, rows, stocks), _sides(check, rows)
    day, wait, left = _placed(check, rows, stocks, codes)
    priced = (wait >= 0) & (wait <= _LONGEST_CLOSURE)
    kept = priced & (left >= check.window)
    members, who = check.members(rows), rows.labels[check.who].codes[kept]
    counts = np.bincount(who, minlength=len(members.names))
    _refuse_if_none(check, counts, members.subject)
    traded, codes = np.unique(codes[kept], return_inverse=True)
    stocks, day = [stocks[at] for at in traded], day[kept]
    for code, own in _by_stock(codes):
        _refuse_split(check, stocks[code], day[own])
    calendar = np.unique(np.concatenate([stock.days for stock in stocks]))
    when = np.searchsorted(calendar, rows.dates[check.date][kept])
    numbers = rows.row_numbers
    return Dealings(
        members.only(counts > 0),
        Trades((np.cumsum(counts > 0) - 1)[who], codes, day, when, sides[kept]),
        np.abs(rows.numbers[check.quantity][kept]) if check.quantity else None,
        stocks,
        np.searchsorted(calendar, [stock.days[0] for stock in stocks]),
        {"no_price": numbers[~priced], "too_late": numbers[priced & ~kept]},
        numbers[kept & (wait > 0)],
    )
