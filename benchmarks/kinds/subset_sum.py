"""Payments searched for a sum that is, or is not, hidden among them."""

from kinds import Cell, Simulated

USUAL = 200


def payments(rng, count, pool, hidden=False):
    amounts = rng.lognormal(9, 1, count).round(2)
    target = amounts[:3].sum() if hidden else rng.integers(20, 80) * 1000
    check = {"amount": "paid", "target": f"{target:.2f}", "tolerance": 1, "pool": pool}
    return Simulated(check | {"planned": True}, {"payments": {"paid": amounts}})


CELLS = [
    Cell("12 payments searched for an unrelated sum", lambda rng: payments(rng, 12, 12), 0.07),
    Cell("a sum was split among 8 payments searched", lambda rng: payments(rng, 50, 8, True)),
]


def sized(rows, rng):
    return payments(rng, rows, 10, True)
