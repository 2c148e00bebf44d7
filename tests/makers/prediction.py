import numpy as np
from cases import case, table


def make(rng):
    n = rng.choice([14, 40, 90])
    forecast, noise = rng.normal(50, 10, (2, n)).round(1)
    sales = (rng.choice([0, 1, 1]) * forecast + rng.normal(0, rng.choice([1, 9]), n)).round(1)
    check = {"kind": "prediction", "actual": "sales"}
    check |= [{"predicted": "forecast"}, {"predictors": ["forecast", "noise"]}][rng.integers(2)]
    check |= [{}, {"time": "year"}, {"time": "year", "launched": "1910"}][rng.integers(3)]
    rows = zip(1900 + np.arange(n), forecast, noise, sales, strict=True)
    return case(check, data=table("year,forecast,noise,sales", rows))
