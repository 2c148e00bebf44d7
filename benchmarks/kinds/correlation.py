import numpy as np
from scipy import signal, stats

from kinds import Cell, Simulated

USUAL = 2000
# A z-test that knew the noise would find an effect of this many standard errors 99 times in 100.
PLAIN = stats.norm.ppf(0.975) + stats.norm.ppf(0.99)


def pair(x, y, columns=(), **keys) -> Simulated:
    return Simulated({"x": "x", "y": "y"} | keys, {"rows": {"x": x, "y": y, **dict(columns)}})


def over_time(x, y) -> Simulated:
    return pair(x, y, {"year": 1950 + np.arange(len(x))}, time="year")


def wandering(rng, phi: float, n: int) -> np.ndarray:
    return signal.lfilter([1], [1, -phi], rng.normal(size=n + 50))[50:]


def drifting(rng) -> Simulated:
    return over_time(*(rng.normal(0.3, 1, 40).cumsum() for _ in "xy"))


def growing(rng) -> Simulated:
    return over_time(*(np.exp(np.arange(30) / 15 + wandering(rng, 0.5, 30) / 25) for _ in "xy"))


def unequal(rng) -> Simulated:
    x = rng.normal(size=40)
    return pair(x, np.abs(x) * rng.normal(size=40))


def outliers(rng) -> Simulated:
    """Two of the cases are far out on both measures, either way."""
    return pair(*rng.normal(size=(2, 40)) * np.where(np.arange(40) < 2, 8, 1))


def clustered(rng) -> Simulated:
    clusters = np.repeat(np.arange(15), rng.integers(2, 20, 15))
    x, y = rng.normal(size=(2, 15))[:, clusters] + rng.normal(size=(2, len(clusters))) / 2
    return pair(x, y, {"c": clusters}, cluster="c")


def linked(rng) -> Simulated:
    x = rng.normal(size=60)
    return pair(x, PLAIN * x / np.linalg.norm(x - x.mean()) + rng.normal(size=60))


def linked_over_time(rng) -> Simulated:
    x, trend = wandering(rng, 0.5, 80), np.arange(80) / 5
    slope = PLAIN / np.linalg.norm(signal.detrend(x[1:] - 0.5 * x[:-1]))
    return over_time(x + trend, slope * x + trend + wandering(rng, 0.5, 80))


def pearson(data: Simulated) -> float:
    return stats.pearsonr(data.tables["rows"]["x"], data.tables["rows"]["y"]).pvalue


CELLS = (
    Cell("two series each drift (40 years)", drifting, 0.1, ("slope", 0), pearson),
    Cell("two series each grow sevenfold (30 years)", growing, 0.1, ("slope", 0), pearson),
    Cell("the scatter widens at both ends (40 rows)", unequal, 0.07, ("slope", 0), pearson),
    Cell("two outliers in 40 rows", outliers, 0.07, ("slope", 0), pearson),
    Cell("15 clusters of uneven size", clustered, 0.07, ("slope", 0), pearson),
    Cell("a real link (60 rows)", linked, textbook=pearson),
    Cell("a real link between trending series (80 years)", linked_over_time),
)


def sized(rows: int, rng) -> Simulated:
    x, z, noise = rng.normal(size=(3, rows))
    return pair(x, x / 4 + z + noise, {"z": z}, adjust_for="z")
