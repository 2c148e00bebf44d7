from cases import case


def make(rng):
    trials = int(rng.choice([1, 2, 30, 10**6]))
    check = {
        "kind": "coincidence",
        "chance": str(rng.choice(["1 in 7000", "20%", "0.5", "1e-12", "1"])),
        "trials": trials,
        "at_least": min(trials, int(rng.choice([1, 3, 30]))),
        "label": [None, "deaths"][rng.integers(2)],
    }
    return case(check | ({"opportunities": [5000, 11]} if rng.random() < 0.5 else {}))
