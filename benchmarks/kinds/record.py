"""Yearly series. A false alarm is a last year that is called a break from the trend."""

import numpy as np

from kinds import Cell, Simulated

USUAL = 2000
PATTERN = {"claim": {"text": "The last year is a record.", "asserts": "pattern"}}


def yearly(slope, phi=0.0, jump=0.0, periods=40):
    def simulate(rng):
        noise = rng.normal(size=periods)
        for at in range(1, periods):
            noise[at] = phi * noise[at - 1] + np.sqrt(1 - phi**2) * noise[at]
        values = 500 + slope * np.arange(periods) + noise
        values[-1] += jump
        table = {"year": 1980 + np.arange(periods), "x": values}
        return Simulated({"time": "year", "value": "x"}, {"t": table}, PATTERN)

    return simulate


def one_in_n(simulated):
    """The usual argument: a record in n years has a chance of 1 in n."""
    values = simulated.tables["t"]["x"]
    return float(np.mean(values >= values[-1]))


CELLS = [
    Cell("no trend, 40 years", yearly(0), 0.07, textbook=one_in_n),
    Cell("a steady rise", yearly(0.5), 0.07, textbook=one_in_n),
    Cell("a rise that wanders (AR 0.7)", yearly(0.5, 0.7), 0.07, textbook=one_in_n),
    Cell("a jump on top of a rise", yearly(0.5, jump=4.5)),
]


def sized(rows, rng):
    table = {"step": np.arange(rows) / 64, "x": rng.normal(100, 1, rows)}
    return Simulated({"time": "step", "value": "x"}, {"t": table})
