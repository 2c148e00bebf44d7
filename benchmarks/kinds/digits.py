"""Honest figures of awkward sorts, and results of which some were rounded up."""

import numpy as np
from scipy import stats

from kinds import Cell, Simulated

USUAL = 1000


def stations(rows, low, high, rounded=0.0):
    def simulate(rng):
        totals = rng.integers(low, high, rows)
        shares = rng.beta(10, 10, rows)
        won = np.where(
            rng.random(rows) < rounded,
            np.rint(totals * shares.round(2)),
            rng.binomial(totals, shares),
        )
        check = {"test": "round_percent", "events": "won", "total": "cast"}
        return Simulated(check, {"stations": {"won": won.astype(int), "cast": totals}})

    return simulate


def even_spread(data):
    percents = 100 * data.tables["stations"]["won"] / data.tables["stations"]["cast"]
    return stats.binom.sf((abs(percents - percents.round()) <= 0.05).sum() - 1, len(percents), 0.1)


def figures(test, draw):
    return lambda rng: Simulated({"test": test, "value": "x"}, {"figures": {"x": draw(rng)}})


def to_three_digits(rng):
    return [float(f"{x:.3g}") for x in rng.lognormal(9, 1.5, 1000).round()]


def last_digits(data):
    return stats.chisquare(
        np.bincount(np.array(data.tables["figures"]["x"], int) % 10, minlength=10)
    ).pvalue


CELLS = [
    Cell(
        "300 results, totals of 500 to 2,000",
        stations(300, 500, 2000),
        0.07,
        ("excess", 0),
        even_spread,
    ),
    Cell(
        "1,000 results, totals of 5 to 60", stations(1000, 5, 60), 0.07, ("excess", 0), even_spread
    ),
    Cell(
        "last digits of figures rounded to three digits",
        figures("last", to_three_digits),
        0.07,
        textbook=last_digits,
    ),
    Cell(
        "last digits of 3,000 counts that thin out fast",
        figures("last", lambda rng: rng.geometric(1 / 25, 3000)),
        0.07,
        textbook=last_digits,
    ),
    Cell(
        "Benford, 3,000 waiting times",
        figures("benford", lambda rng: rng.exponential(500, 3000).round(2)),
        0.07,
    ),
    Cell("500 results, 7% of them made round", stations(500, 1000, 3000, 0.07)),
]


def sized(rows, rng):
    return stations(rows, 200, 2500)(rng)
