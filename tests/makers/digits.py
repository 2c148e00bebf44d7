import numpy as np
from cases import case, table


def make(rng):
    count, test = rng.choice([30, 300]), str(rng.choice(["last", "round_percent", "benford"]))
    totals = (10 ** rng.uniform(1, 4.5, count)).astype(int)
    events = rng.binomial(totals, 0.5)
    if rng.random() < 0.5:
        totals, events = (
            np.where(np.arange(count) % 2, 50 * (n // 50 + 1), n) for n in (totals, events)
        )
    check = {"kind": "digits", "test": test, "lineup": rng.random() < 0.3}
    check |= {"events": "won", "total": "cast"} if test == "round_percent" else {"value": "cast"}
    check |= {"multiple": 5} if test != "benford" and rng.random() < 0.4 else {}
    return case(check, data=table("won,cast", zip(events, totals, strict=True)))
