"""Counts around their expected figures, with and without swings beyond chance."""

import numpy as np
from scipy import stats

from kinds import Cell, Simulated

USUAL = 20
KEYS = {"observed": "deaths", "expected": "expected"}


def counts(rows, size, swing=0.0, spread=0.0, real=False):
    def simulate(rng):
        expected = size * rng.lognormal(0, spread, rows)
        noise = np.sqrt(expected.sum() + swing**2 * expected @ expected)
        # 3.97 standard errors are found 99 times in 100, one-sided; the effect adds noise too.
        risk = 1 + real * 4.3 * noise / expected.sum()
        swings = rng.gamma(swing**-2, swing**2, rows) if swing else 1
        table = {"deaths": rng.poisson(expected * risk * swings), "expected": expected}
        return Simulated(KEYS, {"deaths": table})

    return simulate


def poisson(data):
    table = data.tables["deaths"]
    return stats.poisson.sf(table["deaths"].sum() - 1, table["expected"].sum())


CELLS = [
    Cell("20 years, 10 expected in each", counts(20, 10), 0.07, ("ratio", 1), poisson),
    Cell("8 years, 0.3 expected in each", counts(8, 0.3), 0.07, ("ratio", 1), poisson),
    Cell("12 years of 100 that swing by 30%", counts(12, 100, 0.3), 0.07, ("ratio", 1), poisson),
    Cell(
        "40 places of very different size that swing by 30%",
        counts(40, 50, 0.3, 1),
        0.07,
        ("ratio", 1),
        poisson,
    ),
    Cell("a real excess over 20 years of 10", counts(20, 10, real=True)),
]


def sized(rows, rng):
    return counts(rows, 10, 0.2)(rng)
