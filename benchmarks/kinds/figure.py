"""`figure` raises a false alarm when a sample "shows" that the truth is beyond its own value."""

import numpy as np

from kinds import Cell, Simulated

USUAL = 2000
SAMPLE = {"design": "sample"}


def share(rate, limit, size):
    def simulate(rng):
        check = {"statistic": "share", "value": "yes", "claimed": f"more than {limit:.0%}"}
        return Simulated(check, {"t": {"yes": 1 * (rng.random(size) < rate)}}, SAMPLE)

    return simulate


def skewed(statistic, truth):
    def simulate(rng):
        check = {"statistic": statistic, "value": "x", "claimed": f"more than {truth:.6f}"}
        return Simulated(check, {"t": {"x": rng.lognormal(0, 1, 60)}}, SAMPLE | {"draws": 2000})

    return simulate


CELLS = [
    Cell("a share of 20%, 200 asked", share(0.2, 0.2, 200), 0.07, ("value", 0.2)),
    Cell("the mean of 60 skewed values", skewed("mean", np.e**0.5), 0.07, ("value", np.e**0.5)),
    Cell("the median of 60 skewed values", skewed("median", 1), 0.07, ("value", 1)),
    Cell("a majority of 57%, 950 asked", share(0.57, 0.5, 950)),
]


def sized(rows, rng):
    return Simulated({"statistic": "mean", "value": "x"}, {"t": {"x": rng.lognormal(0, 1, rows)}})
