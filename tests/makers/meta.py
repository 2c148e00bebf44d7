from cases import case, table


def make(rng):
    count, ratio = rng.choice([2, 5, 30]), rng.choice([1, 0.5, 3])
    check = {"kind": "meta", "study": "trial", "label": [None, "strokes"][rng.integers(2)]}
    if rng.random() < 0.35:
        errors = rng.uniform(0.05, 0.5, count)
        rows = [(f"Study {i}", rng.normal(ratio - 1, se), se) for i, se in enumerate(errors)]
        check |= {"estimate": "y", "se": "se", "measure": [None, "log HR"][rng.integers(2)]}
        return case(check, data=table("trial,y,se", rows))
    risk = rng.choice([0, 0.002, 0.2])
    sizes = rng.choice([20, 400, 10**5], count)
    rows = [
        (f"Trial {i}", rng.binomial(n, risk * ratio) + (i < 2), n, rng.binomial(n, risk), n)
        for i, n in enumerate(sizes)
    ]
    check |= {"events": ["a", "c"], "total": ["n", "m"]}
    return case(check, data=table("trial,a,n,c,m", rows))
