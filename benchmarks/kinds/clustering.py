"""Maps with no clusters, on which small areas lie together, and a map with a real slope."""

import numpy as np
from scipy import special

from claimcheck.stats import moran, neighbours
from kinds import Cell, Simulated

USUAL = 100
PLACES = {"who": "area", "x": "x", "y": "y"}


def mapped(rows, figures):
    def simulate(rng):
        x, y = rng.random((2, rows))
        columns = figures(x, rng)
        table = {"area": [f"Area {n}" for n in range(rows)], "x": x, "y": y} | columns
        return Simulated(PLACES | {key: key for key in columns}, {"areas": table})

    return simulate


def people(x, rng):
    """From hundreds in the west to hundreds of thousands in the east."""
    return np.exp(5.5 + 7 * x + rng.normal(0, 0.5, len(x))).round()


def rates(swing):
    def figures(x, rng):
        total = people(x, rng)
        risk = 0.002 * (rng.gamma(swing**-2, swing**2, len(x)) if swing else 1)
        return {"events": rng.poisson(total * risk), "total": total}

    return figures


def raw_rates(x, rng):
    columns = rates(0)(x, rng)
    return {"value": columns["events"] / columns["total"]}


def slope(rise):
    return lambda x, rng: {"value": rise * x + rng.normal(size=len(x))}


def textbook(data):
    table = data.tables["areas"]
    values = table["value"] if "value" in table else table["events"] / table["total"]
    links = neighbours.nearest(np.column_stack([table["x"], table["y"]]), 6)
    return special.ndtr(-moran.textbook(values, links)[1])


CELLS = [
    Cell("50 areas of normal noise", mapped(50, slope(0)), 0.07, textbook=textbook),
    Cell(
        "60 areas' counts, the small areas together", mapped(60, rates(0)), 0.07, textbook=textbook
    ),
    Cell("the same as ready-made rates", mapped(60, raw_rates), 0.07, textbook=textbook),
    Cell(
        "700 such areas whose true rates differ by 30%",
        mapped(700, rates(0.3)),
        0.07,
        textbook=textbook,
    ),
    # The textbook test, which is right for such noise, finds this 99 times in 100.
    Cell("100 areas on a slope", mapped(100, slope(2.3)), textbook=textbook),
]


def sized(rows, rng):
    return mapped(rows, rates(0.3))(rng)
