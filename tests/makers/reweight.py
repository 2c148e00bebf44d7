from itertools import product

from cases import case, table


def make(rng):
    cells = list(product(("North", "South", "East"), ("Young", "Old"), ("Owns", "Rents")))
    share, asked = rng.choice([0, 0.3, 0.6, 0.6]), rng.choice([6, 60, 500])
    rows = [(*cells[rng.integers(len(cells))], int(rng.random() < share)) for _ in range(asked)]
    census = [(*cell, rng.integers(100, 5000)) for cell in cells]
    check = {"kind": "reweight", "outcome": "agrees", "by": ["age", "home"], "size": "adults"}
    check |= {"population": "census", "label": [None, "support for the plan"][rng.integers(2)]}
    check |= [{}, {"area": "ward"}, {"area": "ward", "subject": "East"}][rng.integers(3)]
    check |= [{}, {}, {"expect": "higher"}, {"benchmark": "40%"}][rng.integers(4)]
    tables = [
        table("ward,age,home,agrees", rows) | {"name": "survey"},
        table("ward,age,home,adults", census) | {"name": "census"},
    ]
    return case(check, data=tables)
