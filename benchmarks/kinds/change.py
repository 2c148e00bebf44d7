"""Yearly series, and the change over their last years."""

import numpy as np

from claimcheck.stats.one_rate import binomial_test
from kinds import Cell, Simulated

USUAL = 2000


def compared(values, years, **keys):
    last = 1989 + len(values)
    check = {"time": "year", "value": "x", "from": last - years, "to": last} | keys
    return Simulated(check, {"t": {"year": np.arange(1990, last + 1), "x": values}})


def wandering(phi, periods, years, rise=0):
    def simulate(rng):
        noise = rng.normal(size=periods)
        for at in range(1, periods):
            noise[at] = phi * noise[at - 1] + np.sqrt(1 - phi**2) * noise[at]
        ramp = np.clip(np.arange(periods) - (periods - 1 - years), 0, None) / years
        return compared(200 + noise + rise * ramp, years)

    return simulate


def counts(periods):
    return lambda rng: compared(
        rng.poisson(200 * rng.lognormal(0, 0.2, periods)), min(periods - 1, 5), counts=True
    )


def poisson(simulated):
    figures = dict(zip(*simulated.tables["t"].values(), strict=True))
    later, earlier = (int(figures[simulated.check[key]]) for key in ("to", "from"))
    return binomial_test(later, later + earlier, 0.5)


CELLS = [
    Cell("steady noise, 20 years", wandering(0, 20, 5), 0.07, ("difference", 0)),
    Cell("a series that wanders (AR 0.7, 40 years)", wandering(0.7, 40, 10), 0.07),
    Cell("20 years that wander (AR 0.7), first to last", wandering(0.7, 20, 19), 0.07),
    Cell("6 years that wander (AR 0.7), first to last", wandering(0.7, 6, 5), 0.1),
    Cell("counts vary more than Poisson, 12 years", counts(12), 0.07, textbook=poisson),
    Cell("two such counts", counts(2), 0.07, textbook=poisson),
    Cell("a rise over 10 of 30 years", wandering(0, 30, 10, rise=4.29 * np.sqrt(2))),
]


def sized(rows, rng):
    check = {"time": "step", "value": "x", "from": rows // 4 / 64, "to": (rows - 1) / 64}
    steps = np.arange(rows) / 64
    return Simulated(check, {"t": {"step": steps, "x": 100 + steps + rng.normal(size=rows)}})
