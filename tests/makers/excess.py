from cases import case, table


def make(rng):
    years, size = rng.choice([1, 2, 6, 25]), rng.choice([0.2, 8, 5000])
    risk = rng.choice([0, 0.5, 1, 1, 3]) * rng.gamma(20, 0.05, years)
    expected = (size * rng.uniform(0.5, 1.5, years)).round(2)
    rows = zip(range(2000, 2000 + years), rng.poisson(expected * risk), expected, strict=True)
    check = {
        "kind": "excess",
        "observed": "deaths",
        "expected": "due",
        "lineup": rng.random() < 0.3,
    }
    check |= {"time": "year"} if rng.random() < 0.7 else {}
    return case(check, data=table("year,deaths,due", rows))
