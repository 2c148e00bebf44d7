"""Series that wander, with and without a trend."""

import numpy as np
from scipy import signal, stats

from kinds import Cell, Simulated

USUAL = 120
FOUND_99_IN_100 = 4.29
"""Standard errors: 1.96 to be significant, and 2.33 to be so 99 times in 100."""


def noise(rng, n, phi):
    shocks = rng.normal(size=n)
    shocks[0] /= np.sqrt(1 - phi**2) if phi < 1 else 1
    return signal.lfilter([1], [1, -phi], shocks)


def findable(phi, *terms):
    """The size of the last term that a test which knew the noise would find 99 times in 100."""
    x = np.column_stack([np.ones(len(terms[0])), *terms])
    steps = np.arange(len(x))
    covariance = phi ** np.abs(steps[:, None] - steps) / (1 - phi**2)
    return FOUND_99_IN_100 * np.sqrt(np.linalg.inv(x.T @ np.linalg.solve(covariance, x))[-1, -1])


def yearly(y, columns=(), **keys):
    table = {"year": 1900 + np.arange(len(y)), "y": y} | dict(columns)
    return Simulated({"time": "year", "value": "y"} | keys, {"series": table})


def regression(data):
    return stats.linregress(*data.tables["series"].values()).pvalue


def wandering(name, n, phi, ceiling):
    return Cell(name, lambda rng: yearly(noise(rng, n, phi)), ceiling, ("slope", 0), regression)


def rising(name, n, phi, **keys):
    slope = findable(phi, np.arange(n))
    return Cell(
        name,
        lambda rng: yearly(noise(rng, n, phi) + slope * np.arange(n), **keys),
        truth=("slope", slope),
    )


CELLS = [
    wandering("40 periods that wander (AR 0.7)", 40, 0.7, 0.07),
    wandering("12 periods that wander (AR 0.7)", 12, 0.7, 0.1),
    wandering("20 periods that wander (AR 0.7)", 20, 0.7, 0.07),
    Cell(
        "a steady rise, said to have paused for 10 of 40 years (AR 0.3)",
        lambda rng: yearly(noise(rng, 40, 0.3) + 0.2 * np.arange(40), paused_since="1930"),
        0.07,
        ("slowdown", 0),
    ),
    rising("a real trend in 40 periods (AR 0.3)", 40, 0.3),
    rising("a real trend in 40 periods (AR 0.7)", 40, 0.7),
    rising("a real trend in 15 independent periods", 15, 0),
    rising("a real trend in 40 periods (AR 0.7), planned", 40, 0.7, planned=True),
    rising("a real trend in 15 independent periods, planned", 15, 0, planned=True),
]


def sized(rows, rng):
    y = 50 + noise(rng, rows, 0.5) + 5 * np.arange(rows) / rows
    return Simulated({"time": "t", "value": "y"}, {"series": {"t": np.arange(rows) / 8, "y": y}})
