from cases import case, group_names, table


def make(rng):
    names, rate = group_names(rng), rng.choice([0, 0.01, 0.3, 1])
    totals = rng.choice([2, 30, 400, 10**5], 4)
    rows = [
        (name, site, rng.binomial(total, rate * rng.choice([1, 1, 0.5])), total)
        for (name, site), total in zip([(n, s) for n in names for s in "xy"], totals, strict=True)
    ]
    check = {"kind": "rates", "group": "g", "groups": names, "events": "hurt", "total": "staff"}
    check |= {"within": "site"} if rng.random() < 0.4 else {}
    check["label"] = [None, "serious injuries", "injury"][rng.integers(3)]
    return case(check, data=table("g,site,hurt,staff", rows))
