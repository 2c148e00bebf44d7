import numpy as np
from scipy import stats

from kinds import Cell, Simulated

USUAL = 2000


def typed(rng, rates: tuple[float, float], totals: tuple[int, int], **keys) -> Simulated:
    counts = (f"{rng.binomial(n, rate)}/{n}" for rate, n in zip(rates, totals, strict=True))
    return Simulated({"groups": dict(zip("ab", counts, strict=True))} | keys)


def confounded(rng) -> Simulated:
    totals = np.array([[300, 50], [150, 150], [50, 300]])
    events = rng.binomial(totals, [[0.1], [0.3], [0.5]])
    rows = {"g": list("ababab"), "s": list("xxyyzz"), "e": events.ravel(), "n": totals.ravel()}
    keys = {"group": "g", "events": "e", "total": "n", "within": "s", "adjusted": True}
    return Simulated(keys, {"rows": rows})


def wald(data: Simulated) -> float:
    (a, n), (c, m) = (map(int, counts.split("/")) for counts in data.check["groups"].values())
    error = np.sqrt(a * (n - a) / n**3 + c * (m - c) / m**3)
    return 2 * stats.norm.sf(abs(a / n - c / m) / error) if error else 1


NO_GAP = ("difference", 0)
CELLS = [
    Cell("30%, 200 a group", lambda r: typed(r, (0.3, 0.3), (200, 200)), 0.07, NO_GAP, wald),
    Cell("3%, 30 against 600", lambda r: typed(r, (0.03, 0.03), (30, 600)), 0.07, NO_GAP, wald),
    Cell("3 confounded subgroups", confounded, 0.07, NO_GAP),
    Cell(
        "a real gap, 400 a group",
        lambda r: typed(r, (0.445, 0.3), (400, 400), expect="higher"),
        truth=("difference", 0.145),
    ),
]


def sized(rows: int, rng) -> Simulated:
    columns = {"g": rng.choice(["a", "b"], rows), "hurt": rng.choice(["yes", "no"], rows)}
    return Simulated({"group": "g", "outcome": "hurt", "event": "yes"}, {"rows": columns})
