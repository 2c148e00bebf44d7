import numpy as np
from cases import case, table


def make(rng):
    n = rng.choice([8, 30, 120])
    shape = rng.choice([rng.normal, rng.lognormal, lambda size: rng.permutation(size) % 4])
    x, age = shape(size=n), rng.normal(size=n)
    y = rng.choice([0, -0.5, 3]) * x + age + rng.normal(size=n)
    columns = x.round(2), y.round(2), age.round(2), 1900 + np.arange(n), np.arange(n) % 4
    keys = [{}, {"time": "year"}, {"adjust_for": "age"}, {"cluster": "ward"}, {"within": "ward"}]
    check = {"kind": "correlation", "x": "income", "y": "rent"} | keys[rng.integers(len(keys))]
    check |= [{}, {"label": "weekly rents", "unit": "$"}, {"matters": "0.5"}][rng.integers(3)]
    return case(check, data=table("income,rent,age,year,ward", zip(*columns, strict=True)))
