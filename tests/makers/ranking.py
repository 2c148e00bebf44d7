import numpy as np
from cases import case, table


def make(rng):
    count, rate = rng.choice([3, 12, 40]), rng.choice([0, 0.001, 0.1, 0.3, 1])
    sizes = rng.integers(5, rng.choice([30, 3000, 10**6]), count)
    rates = np.minimum(rate * np.append(rng.choice([1, 3]), rng.lognormal(0, 0.1, count - 1)), 1)
    events = rng.binomial(sizes, rates)
    rows = [
        (f"Town {at}", events[at], size, round(0.1 * size, 1), round(20 + 9 * events[at] / size, 2))
        for at, size in enumerate(sizes)
    ]
    rows += [("Islet", "Suppressed", 40, 4, "")] * (rng.random() < 0.3)
    by = [
        {"events": "deaths", "total": "patients"},
        {"events": "deaths", "total": "patients", "label": "serious injuries"},
        {"events": "deaths", "expected": "forecast"},
        {"value": "wait", "size": "patients", "unit": "minutes"},
    ][rng.integers(4)]
    check = {
        "kind": "ranking",
        "who": "town",
        "subject": [None, "Town 0", "Town 1"][rng.integers(3)],
    }
    return case(check | by, data=table("town,deaths,patients,forecast,wait", rows))
