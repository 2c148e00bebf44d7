from cases import case, table


def make(rng):
    count = rng.choice([9, 40])
    x, y = rng.uniform(0, 10, (2, count)).round(2)
    people = rng.choice([200, 5000, 10**5], count)
    cases = rng.poisson(people * 0.01 * (1 + rng.choice([0, 0.3]) * x))
    rows = zip((f"Area {n}" for n in range(count)), x, y, cases, people, strict=True)
    check = {"kind": "clustering", "who": "ward", "x": "x", "y": "y", "lineup": rng.random() < 0.3}
    check |= {"value": "cases"} if rng.random() < 0.4 else {"events": "cases", "total": "people"}
    return case(check, data=table("ward,x,y,cases,people", rows))
