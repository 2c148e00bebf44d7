"""Press releases written from simulated studies, with their figures rounded as in print."""

from functools import partial

import numpy as np
from scipy import stats

from kinds import Cell, Simulated

USUAL = 0


def hazard_ratio(rng, z=0.0):
    se = rng.uniform(0.03, 0.3)
    estimate, low, high = (f"{x:.2f}" for x in np.exp(se * (rng.normal(z) + np.r_[0, -1.96, 1.96])))
    return Simulated({"measure": "HR", "estimate": estimate, "interval": [low, high]})


def two_means(rng):
    groups = rng.normal(50, 30, 15), rng.normal(50, 5, 60)
    means, sds = [f"{x.mean():.1f}" for x in groups], [f"{x.std(ddof=1):.1f}" for x in groups]
    return Simulated({"means": means, "sds": sds, "n": [15, 60], "whole_numbers": False})


def best_of_18(rng):
    best = max(rng.standard_t(13, 18), key=abs)
    return Simulated({"statistic": f"t(13) = {best:.2f}", "tried": 18})


def stopped_at_its_best(rng):
    looks = np.cumsum(rng.normal(size=5)) / np.sqrt(np.arange(1, 6))
    return Simulated({"statistic": f"z = {max(looks, key=abs):.2f}", "looks": 5})


def as_reported(data):
    name, value = data.check["statistic"].split(" = ")
    return 2 * (stats.norm if name == "z" else stats.t(13)).sf(abs(float(value)))


CELLS = [
    Cell("a hazard ratio with its interval", hazard_ratio, 0.07, ("hazard_ratio", 1)),
    Cell("means of unequal groups", two_means, 0.07, ("difference", 0)),
    Cell("the best of 18 outcomes", best_of_18, 0.07, textbook=as_reported),
    Cell("the best of five looks", stopped_at_its_best, 0.07, textbook=as_reported),
    Cell("a real hazard ratio", partial(hazard_ratio, z=1.96 + 2.326)),
]


def sized(rows, rng):
    return hazard_ratio(rng, 3)
