"""Simulated trades, prices and matches, for calibration and for two of the example casefiles.

Run it to write those examples' data again: python benchmarks/simulated_records.py
"""

import csv
from pathlib import Path

import numpy as np

from claimcheck.stats.trade_dates import day_scores

CASEFILES = Path(__file__).parents[1] / "casefiles"
WINDOW = 20


def daily_returns(rng, days, size=0.015):
    """Heavy-tailed, with calm and stormy spells (GARCH), and no way to tell what comes next."""
    returns, variance = rng.standard_t(5, days) * 0.6**0.5, 1.0
    for day in range(days):
        returns[day] *= variance**0.5
        variance = 0.02 + 0.1 * returns[day] ** 2 + 0.88 * variance
    return size * returns


def trading_days(days):
    return np.busday_offset("2019-01-02", np.arange(days)).astype(str)


def bursts(rng, days, count, most=4):
    """The days and sides (1 buys) of `count` decisions, each carried out over up to `most` days."""
    sizes = rng.integers(1, most + 1, count)
    starts, sides = rng.integers(0, days - 2 * most, count), rng.choice([1, -1], count)
    return np.repeat(starts, sizes) + rng.integers(0, 2 * most, sizes.sum()), np.repeat(
        sides, sizes
    )


def foresight(rng, scores, count, best=0.15):
    """One trade in each stretch of the calendar, on one of the days when it would pay most."""
    stretches = np.array_split(np.arange(len(scores)), count)
    ranked = [days[np.argsort(-np.abs(scores[days]))] for days in stretches]
    chosen = np.array([rng.choice(days[: max(1, int(best * len(days)))]) for days in ranked])
    return chosen, np.sign(scores[chosen]).astype(int)


def executives(rng, people=60, planted=(7, 26, 45), days=750):
    """Trades and prices for three companies. The planted executives can see what is coming."""
    dates, market, tickers = trading_days(days), daily_returns(rng, days, 0.007), ("XA", "XB", "XC")
    returns = [market + daily_returns(rng, days, 0.012) for _ in tickers]
    prices = [("ticker", "date", "close", "market")]
    for ticker, daily in zip(tickers, returns, strict=True):
        closes, index = 50 * np.exp(daily.cumsum()), 1000 * np.exp(market.cumsum())
        prices += zip([ticker] * days, dates, closes.round(2), index.round(1), strict=True)
    trades = []
    for person, number in enumerate(rng.permutation(people) + 101):
        scores = day_scores(returns[person % 3][1:], WINDOW)
        timed = foresight(rng, scores, 12) if person in planted else bursts(rng, len(scores), 6, 3)
        for day, side in zip(*timed, strict=True):
            order = ("buy" if side > 0 else "sell", 50 * rng.integers(2, 200))
            trades.append((dates[day], f"Invented-{number}", tickers[person % 3], *order))
    header = ("date", "executive", "ticker", "side", "shares")
    return [header, *sorted(trades)], prices


def matches(rng, players=39, each=30, thrown=(0.0,), books=(0.08, 0.08, 0.9), margin=1.05):
    """Matches and each bookmaker's odds on both sides. `books` are their errors in log odds, and
    the first players lose on purpose this share of the matches that they would have won.
    """
    size = players * each
    who, edge = np.repeat(np.arange(players), each), rng.normal(0.2, 0.8, size)
    throws = np.append(thrown, np.zeros(players))[who]
    won = rng.random(size) < (1 - throws) / (1 + np.exp(-edge))
    quoted = 1 / (1 + np.exp(-edge[:, None] - rng.normal(0, books, (size, len(books)))))
    quoted = quoted.clip(0.12, 0.88)
    odds = (1 / (margin * np.hstack([quoted, 1 - quoted]))).round(2)
    names = [f"Invented-{number}" for number in rng.permutation(players) + 101]
    letters = "abcdefg"[: len(books)]
    header = ("player", "won", *(f"{side}_{b}" for side in ("odds", "opponent") for b in letters))
    rows = [(names[who[at]], "yes" if won[at] else "no", *odds[at]) for at in rng.permutation(size)]
    return [header, *rows]


def write(name, rows):
    with (CASEFILES / name).open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    trades, prices = executives(np.random.default_rng(1))
    write("executives/trades.csv", trades)
    write("executives/prices.csv", prices)
    # The seed is one at which the erratic bookmaker lengthens the list, which the example is about.
    tennis = matches(np.random.default_rng(9), thrown=(0.8, 0.25, 0.25, 0.25))
    write("tennis/matches.csv", tennis)
