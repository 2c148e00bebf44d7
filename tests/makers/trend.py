import numpy as np
from cases import case, table


def series(rng, shape):
    """Rows of a period, a count and a population, where `shape` gives the log of the rate."""
    n, grain = int(rng.choice([6, 12, 45])), rng.integers(3)
    periods = [[2000 + i, f"{2020 + i // 12}-{i % 12 + 1:02}-01", i + 1][grain] for i in range(n)]
    counts = rng.poisson(rng.choice([0, 4, 900]) * np.exp(shape(np.arange(n) / n)))
    keys = {"time": "period", "value": "burglaries", "counts": bool(rng.random() < 0.6)}
    keys |= {"per": "people"} if rng.random() < 0.3 else {}
    rows = zip(periods, counts, 50_000 + 100 * np.arange(n), strict=True)
    return periods, keys, table("period,burglaries,people", rows)


def make(rng):
    slope, stop = rng.choice([0, 1, -1]), rng.choice([0.5, 1])
    periods, keys, data = series(rng, lambda t: slope * np.minimum(t, stop))
    keys |= {"paused_since": str(periods[len(periods) // 2])} if rng.random() < 0.4 else {}
    return case({"kind": "trend", "lineup": bool(rng.random() < 0.2)} | keys, data=data)
