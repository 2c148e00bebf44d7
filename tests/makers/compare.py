from cases import case, group_names, table


def make(rng):
    names = group_names(rng)
    shape = rng.choice([rng.normal, rng.lognormal, lambda size: rng.integers(5, size=size)])
    rows = [
        (name, round(float(x) + shift, 2))
        for name, shift in zip(names, (rng.choice([0, 0.5, 3]), 0), strict=True)
        for x in shape(size=rng.choice([3, 7, 40, 150]))
    ]
    check = {"kind": "compare", "value": "x", "group": "g", "groups": names}
    check["statistic"] = str(rng.choice(["mean"] * 3 + ["median", "spread"]))
    check["label"] = [None, "serious injuries", "injury"][rng.integers(3)]
    return case(check, data=table("g,x", rows))
