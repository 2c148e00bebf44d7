"""Matches with several bookmakers' odds."""

from functools import partial

import numpy as np
from simulated_records import matches

from kinds import Cell, Race, Simulated, seconds

USUAL = 2_000


def season(rng, books=(0.08, 0.08, 0.9), opponents=True, **keys):
    header, *rows = matches(rng, books=books, **keys)
    check = {"who": "player", "won": "won", "odds": [c for c in header if c.startswith("odds")]}
    if opponents:
        check["opponent_odds"] = [column for column in header if column.startswith("opponent")]
    columns = map(np.array, zip(*rows, strict=True))
    return Simulated(check, {"matches": dict(zip(header, columns, strict=True))})


CELLS = [
    Cell("39 honest players, and an erratic bookmaker among three", season, 0.07),
    Cell(
        "20 honest players with 100 matches each, and no opponents' odds",
        partial(season, players=20, each=100, books=(0.08,), opponents=False),
        0.07,
    ),
    Cell(
        "one of 20 players throws 45% of 100 matches",
        partial(season, players=20, each=100, thrown=(0.45,)),
    ),
]


def sized(rows, rng):
    return season(rng, players=rows // 40, each=40, books=(0.08,))


def simulate(chances, draws=1_000_000):
    return (np.random.default_rng(0).random((draws, len(chances))) < chances).sum(1)


def races():
    data = sized(60_000, np.random.default_rng(1))
    peer = seconds(partial(simulate, 1 / data.tables["matches"]["odds_a"][:40])) * 1_500
    name = "1,500 players, against a million simulations each (scaled from one)"
    yield Race(name, seconds(partial(data.measure, "upsets")), peer, 1_000)
