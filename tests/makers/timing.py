import numpy as np
from cases import case, table


def make(rng):
    days = np.busday_offset("2023-01-02", np.arange(160))
    closes = (50 * np.exp(rng.normal(0, rng.choice([0, 0.02, 0.02, 0.02]), 160).cumsum())).round(2)
    rises, rows = closes[5:] - closes[:-5], []
    for person in range(rng.choice([1, 2, 6])):
        foresight = person < 2 and rng.random() < 0.5
        for day in rng.choice(150, 20 if foresight else rng.choice([1, 6]), replace=False):
            buys = rises[day] > 0 if foresight else rng.random() < 0.8
            rows.append((f"Invented-{person}", days[day], "buy" if buys else "sell"))
    check = {"kind": "timing", "data": "trades", "who": "who", "date": "date", "side": "side"}
    check |= {"window": 5, "prices": {"data": "prices", "date": "date", "price": "close"}}
    check["subject"] = [None, "Invented-0"][rng.integers(2)]
    data = [
        table("who,date,side", rows) | {"name": "trades"},
        table("date,close", zip(days, closes, strict=True)) | {"name": "prices"},
    ]
    return case(check, data=data)
