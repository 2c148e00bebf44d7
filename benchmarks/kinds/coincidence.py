"""The worst of many places, where nothing or something is going on."""

from scipy import stats

from kinds import Cell, Simulated

USUAL = 0
PLACES, TRIALS, CHANCE = 1000, 400, 0.01


def worst(events):
    check = {"chance": CHANCE, "trials": TRIALS, "at_least": int(events), "opportunities": PLACES}
    return Simulated(check | {"planned": True})


CELLS = [
    Cell(
        "the worst of 1,000 places is singled out",
        lambda rng: worst(rng.binomial(TRIALS, CHANCE, PLACES).max()),
        0.07,
        textbook=lambda data: stats.binom.sf(data.check["at_least"] - 1, TRIALS, CHANCE),
    ),
    Cell("one place has a raised risk", lambda rng: worst(rng.binomial(TRIALS, 0.063))),
]


def sized(rows, rng):
    return worst(15)
