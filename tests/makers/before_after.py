from cases import case
from makers.trend import series


def make(rng):
    step, date = rng.choice([0, 0.7, -1]), rng.choice([0.1, 0.5, 0.8])
    periods, keys, data = series(rng, lambda t: step * (t >= date))
    keys |= {
        "at": str(periods[max(1, int(len(periods) * date))]),
        "lineup": bool(rng.random() < 0.2),
    }
    keys |= {"control": "people"} if "per" not in keys and rng.random() < 0.3 else {}
    keys |= {"picked_for_being_bad": True} if rng.random() < 0.3 else {}
    return case({"kind": "before_after"} | keys, data=data)
