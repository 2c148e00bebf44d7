from cases import case, table


def make(rng):
    size, spread = rng.choice([1, 2, 9, 300]), rng.choice([0, 1, 1e6])
    rows = [
        (f"r{i}", round(spread * rng.lognormal(), 2), rng.integers(1, 9), "no" if i % 3 else "yes")
        for i in range(size)
    ]
    statistic = str(rng.choice(["sum", "count", "mean", "median", "share", "min", "max"]))
    check = {"kind": "figure", "statistic": statistic}
    check |= {"among": {"late": "yes"}} if statistic in ("count", "share") else {"value": "cost"}
    check |= {"weight": "people"} if rng.random() < 0.3 else {}
    check["label"] = [None, "payments", "the cost"][rng.integers(3)]
    design = str(rng.choice(["records", "sample"]))
    return case(check, data=table("id,cost,people,late", rows), design=design)
