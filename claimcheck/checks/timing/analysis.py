"""Scores everyone's timing by one method."""

from dataclasses import replace

import numpy as np

from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.screen import Screened, around
from claimcheck.checks.timing.keys import TimingKeys
from claimcheck.checks.timing.trades import Dealings
from claimcheck.stats import trade_dates
from claimcheck.stats.estimate import Floats, Range
from claimcheck.stats.trade_dates import Calendar, Trades

_MOST_AT_RANDOM = 500


def moves(check: TimingKeys, data: Dealings, net: bool = False) -> list[Floats]:
    """For each stock and day, the rise over the window that follows."""
    levels = (np.append(0, np.cumsum(stock.returns(net))) for stock in data.stocks)
    return [np.expm1(level[check.window :] - level[: -check.window]) for level in levels]


def gains(check: TimingKeys, data: Dealings, net: bool = False) -> Floats:
    """For each trade: the rise after a purchase, or the fall after a sale."""
    return data.at_trades(moves(check, data, net)) * data.trades.weight


def calendar(check: TimingKeys, data: Dealings, method: str | None = None) -> Calendar:
    if method == "random_dates":
        rises = moves(check, data)
        spread = float(np.concatenate(rises).std()) or 1
        return Calendar([np.clip(rise / spread, -10, 10) for rise in rises], data.starts)
    daily = (stock.returns(method == "market") for stock in data.stocks)
    is_open = [stock.open[: -check.window] for stock in data.stocks]
    scores = [trade_dates.day_scores(returns, check.window) for returns in daily]
    return Calendar(scores, data.starts, is_open if check.blackout else None)


def _by_size(data: Dealings) -> Trades | None:
    """Each trade weighs as its size does against that person's largest."""
    trades = data.trades
    if data.sizes is None or not (data.sizes > 0).all():
        return None
    largest = np.zeros(len(data.members.names))
    np.maximum.at(largest, trades.who, data.sizes)
    return replace(trades, weight=trades.weight * data.sizes / largest[trades.who])


def _errors(check: TimingKeys, data: Dealings, net: bool) -> tuple[Floats, float]:
    """The standard error of each person's average gain, and of everyone's.

    A gain varies as its stock ordinarily does, and trades in one stretch of days count once.
    """
    trades = data.trades
    variances = np.array([rise.var() for rise in moves(check, data, net)])[trades.stock]
    stretches = trades.when // check.window
    width = int(stretches.max()) + 1
    separate = np.bincount(np.unique(trades.who * width + stretches) // width)
    each = np.bincount(trades.who, variances) / np.bincount(trades.who) / separate
    return np.sqrt(each), float(np.sqrt(variances.mean() / len(np.unique(stretches))))


def screen(
    check: TimingKeys, data: Dealings, method: str | None, setting: Setting
) -> Screened | None:
    trades = _by_size(data) if method == "weighted" else data.trades
    counts, at_random = np.bincount(data.trades.who), method == "random_dates"
    if trades is None or (at_random and counts.max() > _MOST_AT_RANDOM):
        return None
    days, net = calendar(check, data, method), method == "market"
    timed = trade_dates.well_timed(trades, days, 0 if at_random else check.window)
    gained, weights = gains(check, data, net), np.abs(trades.weight)
    effects = np.bincount(trades.who, gained * weights) / np.bincount(trades.who, weights)
    errors, error = _errors(check, data, net)
    if (subject := data.members.subject) is not None:
        gain, count, crowd = around(effects[subject], errors[subject]), counts[subject], 1.0
    else:
        gain, count = around(np.average(gained, weights=weights), error), len(gained)
        crowd = trade_dates.crowd_p(trades, days) if len(counts) > 1 else 1.0
    quantities = {"gain": gain, "trades": Range(float(count))}
    return Screened(
        data.members, timed.p, timed.lucky, effects, errors, crowd, quantities, best=timed.best
    )
