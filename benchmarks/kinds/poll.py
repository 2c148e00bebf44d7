"""Polls drawn from known shares."""

from scipy import special

from kinds import Cell, Simulated

USUAL = 0


def wave(rng, n, first, second):
    a, b, _ = rng.multinomial(n, [first, second, 1 - first - second])
    return {"n": n, "shares": {"A": a / n, "B": b / n}}


def lead(n, first, second):
    return lambda rng: Simulated(wave(rng, n, first, second))


def swing(now, before):
    return lambda rng: Simulated(
        wave(rng, 1000, now, 0.4) | {"earlier": wave(rng, 1000, before, 0.4)}
    )


def one_margin(simulated):
    """The usual slip: the lead against the margin of error for a single share."""
    first, second = simulated.check["shares"].values()
    return 2 * special.ndtr(-abs(first - second) * 2 * simulated.check["n"] ** 0.5)


CELLS = [
    Cell("level on 46%, 1,000 asked", lead(1000, 0.46, 0.46), 0.07, ("lead", 0), one_margin),
    Cell("level on 30%, 40 asked", lead(40, 0.3, 0.3), 0.07, ("lead", 0), one_margin),
    Cell("no change between two polls", swing(0.45, 0.45), 0.07, ("difference", 0)),
    Cell("a lead of 13 points, 1,000 asked", lead(1000, 0.525, 0.395), truth=("lead", 0.13)),
]


def sized(rows, rng):
    return Simulated(wave(rng, 1000, 0.48, 0.45))
