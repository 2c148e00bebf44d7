from cases import case, table


def make(rng):
    names, size = (
        ["red", "green", "blue", "white"][: rng.integers(2, 5)],
        rng.choice([2, 30, 10**5]),
    )
    rows = [
        (name, site, 1 + rng.poisson(size * rng.choice([1, 1, 2])))
        for name in names
        for site in "xy"
    ]
    check = {
        "kind": "frequencies",
        "category": "colour",
        "count": "cars",
        "lineup": rng.random() < 0.3,
    }
    shares = dict(zip(names, "1234", strict=False))
    check |= [{}, {"by": "site"}, {"expected": shares}, {"expected": "poisson"}][rng.integers(4)]
    if check.get("expected") == "poisson":
        rows = [(number, "x", 1) for number in rng.poisson(rng.choice([1.5, 40]), 80)]
    return case(check, data=table("colour,site,cars", rows))
