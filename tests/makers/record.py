import numpy as np
from cases import case, table


def make(rng):
    size, level = rng.choice([2, 6, 40]), rng.choice([0, 4, 300, 1e7])
    values = rng.poisson(level * np.exp(rng.choice([0, 0.05, -0.1]) * np.arange(size)))
    rows = [(1980 + i, value, 1000 + 90 * i) for i, value in enumerate(values)]
    check = {"kind": "record", "time": "year", "value": "cases"}
    check |= [{}, {"counts": True}, {"per": "people"}, {"expect": "lower"}][rng.integers(4)]
    check["at"] = 1980 + int(rng.integers(1, size))
    check["label"] = [None, "burglaries", "spending on parks"][rng.integers(3)]
    return case(check, data=table("year,cases,people", rows), claim="It was a record.")
