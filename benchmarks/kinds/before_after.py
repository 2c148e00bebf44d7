"""Series in which a change is claimed, with the usual reasons for seeing one that is not there."""

import numpy as np
from scipy import stats

from kinds import Cell, Simulated
from kinds.trend import findable, noise, yearly

USUAL = 120


def counts(rng, n, mean=30, variation=0.3):
    return rng.poisson(mean * rng.lognormal(0, variation, n))


def poisson(data):
    year, y = data.tables["series"].values()
    after = year >= int(data.check["at"])
    return stats.binomtest(int(y[after].sum()), int(y.sum()), after.mean()).pvalue


def picked(rng):
    """The worst of 20 sites over the last two of five years."""
    worst = max((counts(rng, 9) for _ in range(20)), key=lambda y: y[3:5].sum())
    return yearly(worst, at="1905", counts=True, picked_for_being_bad=True)


def seasonal(rng):
    months = np.arange(42)
    mean = 100 * np.exp(0.4 * np.sin(months * np.pi / 6) + 0.1 * noise(rng, 42, 0.3))
    table = {"month": np.datetime64("2020-01") + months, "y": rng.poisson(mean)}
    check = {"time": "month", "value": "y", "counts": True, "at": "2023-01"}
    return Simulated(check, {"series": table})


def falling(rng):
    return yearly(counts(rng, 16, 200 * 0.95 ** np.arange(16), 0.1), at="1910", counts=True)


def stepping(rng):
    t = np.arange(40)
    step = findable(0.3, t, t >= 24)
    return yearly(50 + noise(rng, 40, 0.3) - step * (t >= 24), at="1924", planned=True)


CELLS = [
    Cell(
        "10 counts that vary more than Poisson",
        lambda rng: yearly(counts(rng, 10), at="1905", counts=True),
        0.1,
        ("ratio", 1),
        poisson,
    ),
    Cell("the site was picked for being bad", picked, 0.1, ("ratio", 1), poisson),
    Cell("counts were already falling", falling, 0.1, ("ratio", 1), poisson),
    Cell("monthly counts with seasons", seasonal, 0.1, ("ratio", 1)),
    Cell("a real step in 40 periods (AR 0.3)", stepping),
]


def sized(rows, rng):
    t = np.arange(rows)
    table = {"t": t / 8, "y": 50 + noise(rng, rows, 0.5) + (t >= rows // 2)}
    return Simulated({"time": "t", "value": "y", "at": str(rows // 2 / 8)}, {"series": table})
