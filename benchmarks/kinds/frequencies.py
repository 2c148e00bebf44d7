"""Counts by category, from full cells to nearly empty ones."""

import numpy as np
from scipy import stats

from kinds import Cell, Simulated

USUAL = 1000
KEYS = {"category": "kind", "count": "cases"}


def fit(cases, shares, truth=None):
    def simulate(rng):
        names = [f"kind {n}" for n in range(len(shares))]
        table = {"kind": names, "cases": rng.multinomial(cases, truth or shares), "share": shares}
        return Simulated(KEYS | {"expected": "share"}, {"cases": table})

    return simulate


def sparse_table(rng):
    shares = np.outer([0.6, 0.25, 0.1, 0.05], [0.8, 0.15, 0.05])
    counts = rng.multinomial(60, shares.ravel()).reshape(shares.shape)
    table = {"kind": list("abcd")} | dict(zip("xyz", counts.T, strict=True))
    return Simulated(KEYS | {"count": list("xyz")}, {"cases": table})


def days(rng):
    return Simulated(
        {"category": "events", "expected": "poisson"}, {"days": {"events": rng.poisson(2, 100)}}
    )


def chi_squared(data):
    table = data.tables["cases"]
    return stats.chisquare(table["cases"], table["cases"].sum() * np.array(table["share"])).pvalue


DIE, RARE = [1 / 6] * 6, [0.9, *[0.01] * 10]
CELLS = [
    Cell("a fair die, 120 throws", fit(120, DIE), 0.07, textbook=chi_squared),
    Cell("20 cases, ten rare categories", fit(20, RARE), 0.07, textbook=chi_squared),
    Cell("60 cases in a 4 by 3 table with rare rows", sparse_table, 0.07),
    Cell("100 days of a Poisson law", days, 0.07),
    # A noncentrality of 30, at which the chi-squared test on 5 degrees of freedom has 99% power.
    Cell("a loaded die, 600 throws", fit(600, DIE, [*[0.15] * 5, 0.25])),
]


def sized(rows, rng):
    table = {"kind": rng.choice(list("abcdefgh"), rows), "place": rng.choice(list("xyz"), rows)}
    return Simulated({"category": "kind", "by": "place"}, {"cases": table})
