"""Trades in a stock whose volatility comes in spells."""

from functools import partial

import numpy as np
from simulated_records import WINDOW, bursts, daily_returns, foresight, trading_days

from claimcheck.stats.trade_dates import day_scores
from kinds import Cell, Race, Simulated, seconds

USUAL = 1_000
DAYS = 1_000
CHECK = {
    "data": "trades",
    "who": "who",
    "date": "date",
    "side": "side",
    "prices": {"data": "prices", "date": "date", "price": "close"},
}


def tables(daily, people):
    dates = trading_days(DAYS)
    days, sides = map(np.concatenate, zip(*people, strict=True))
    who = np.repeat([f"Person {n}" for n in range(len(people))], [len(d) for d, _ in people])
    trades = {"who": who, "date": dates[days], "side": np.where(sides > 0, "buy", "sell")}
    trades["filing"] = np.arange(len(days))
    prices = {"date": dates, "close": 50 * np.exp(daily.cumsum())}
    return Simulated(CHECK, {"trades": trades, "prices": prices})


def traders(rng, people=20, decisions=6, most=6, planted=0):
    daily = daily_returns(rng, DAYS).clip(-0.25, 0.25)
    scores = day_scores(daily[1:], WINDOW)
    lucky = [foresight(rng, scores, 14, best=0.7) for _ in range(planted)]
    return tables(daily, lucky + [bursts(rng, len(scores), decisions, most) for _ in range(people)])


def colleagues(rng):
    """Everyone buys within days of the same few dates, picked when the stock was turbulent."""
    daily = daily_returns(rng, DAYS).clip(-0.25, 0.25)
    stormy = np.abs(daily[: DAYS - 2 * WINDOW]) ** 2
    dates = rng.choice(len(stormy), 8, p=stormy / stormy.sum())
    return tables(daily, [(dates + rng.integers(0, 10, 8), np.ones(8)) for _ in range(20)])


def random_dates(data, draws=2_000, people=None):
    """The usual newspaper method: each trade on a date of its own. The smallest p, times the number
    of people.
    """
    rng, trades, prices = np.random.default_rng(0), *data.tables.values()
    rises = prices["close"][WINDOW:] / prices["close"][:-WINDOW] - 1
    days, sides = (
        np.searchsorted(prices["date"], trades["date"]),
        np.where(trades["side"] == "buy", 1, -1),
    )
    found = []
    for name in np.unique(trades["who"])[:people]:
        own = trades["who"] == name
        by_luck = rises[rng.integers(len(rises), size=(draws, own.sum()))] @ sides[own]
        found.append((1 + np.sum(by_luck >= rises[days[own]] @ sides[own])) / (1 + draws))
    return min(found) * len(found)


CELLS = [
    Cell(
        "one executive who trades in bursts",
        partial(traders, people=1),
        0.07,
        textbook=random_dates,
    ),
    Cell("20 executives who trade in bursts", traders, 0.07, textbook=random_dates),
    Cell(
        "20 colleagues who buy together in turbulent spells",
        colleagues,
        0.07,
        textbook=random_dates,
    ),
    Cell("one executive with foresight among 20", partial(traders, people=19, planted=1)),
]


def sized(rows, rng):
    return traders(rng, people=rows // 20, decisions=20, most=1)


def races():
    data = sized(100_000, np.random.default_rng(1))
    peer = seconds(partial(random_dates, data, 100_000, people=50), 1) * 100
    name = "5,000 people with 20 trades, against 100,000 simulations each (scaled from 50)"
    yield Race(name, seconds(partial(data.measure, "timing")), peer, 50)
