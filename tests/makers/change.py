import numpy as np
from cases import case, table


def make(rng):
    size, level = rng.choice([2, 3, 8, 40]), rng.choice([0, 4, 300, 1e7])
    values = rng.poisson(level * np.exp(rng.choice([0, 0.05, -0.1]) * np.arange(size)))
    rows = [(1980 + i, value, 1000 + 30 * i) for i, value in enumerate(values)]
    start = 1980 + int(rng.integers(size - 1))
    check = {"kind": "change", "time": "year", "value": "cases", "from": start, "to": 1979 + size}
    check |= [{}, {"counts": True}, {"per": "people"}, {"margin": "3 at 90%"}][rng.integers(4)]
    check["label"] = [None, "burglaries", "spending on parks"][rng.integers(3)]
    return case(check, data=table("year,cases,people", rows), claim="Two years were compared.")
