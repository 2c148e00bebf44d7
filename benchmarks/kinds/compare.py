import numpy as np
from scipy import stats

from kinds import Cell, Simulated

GROUPS = {"value": "x", "group": "g", "groups": ["a", "b"]}
USUAL = 2000
# A z-test that knew the noise would find this gap 99 times in 100, with 30 a group.
PLAIN_GAP = (stats.norm.ppf(0.975) + stats.norm.ppf(0.99)) * np.sqrt(2 / 30)


def table(keys: dict, x: np.ndarray, sides: np.ndarray, **labels: np.ndarray) -> Simulated:
    named = {name: np.char.add(name, codes.astype(str)) for name, codes in labels.items()}
    return Simulated(keys, {"rows": {"x": x, "g": np.array(list("abcde"))[sides]} | named})


def two(first: np.ndarray, second: np.ndarray, **keys) -> Simulated:
    sides = np.repeat([0, 1], [len(first), len(second)])
    return table(GROUPS | keys, np.concatenate([first, second]), sides)


def unequal(rng, **keys) -> Simulated:
    return two(rng.normal(0, 4, 15), rng.normal(0, 1, 60), **keys)


def skewed(rng, **keys) -> Simulated:
    return two(rng.lognormal(size=15), rng.lognormal(size=60), **keys)


def skewed_and_unequal(rng) -> Simulated:
    """Both have a mean of zero."""
    return two(3 * (rng.exponential(size=15) - 1), rng.exponential(size=60) - 1)


def clustered(rng, sizes) -> Simulated:
    clusters = np.repeat(np.arange(12), sizes)
    values = rng.normal(size=12)[clusters] + rng.normal(size=len(clusters))
    return table(GROUPS | {"cluster": "c"}, values, clusters // 6, c=clusters)


def confounded(rng) -> Simulated:
    strata = rng.integers(4, size=80)
    sides = (rng.random(80) < 0.5 + strata / 8).astype(int)
    values = strata + rng.normal(size=80) * (3 - 2 * sides)
    return table(GROUPS | {"within": "s", "adjusted": True}, values, sides, s=strata)


def benchmark(values: np.ndarray, mean: float) -> Simulated:
    return Simulated({"value": "x", "benchmark": f"{mean:.6f}"}, {"rows": {"x": values}})


def paired(rng) -> Simulated:
    columns = dict(zip("xy", rng.lognormal(size=(2, 12)), strict=True))
    return Simulated({"pairs": ["x", "y"]}, {"rows": columns})


def student(data: Simulated) -> float:
    rows = data.tables["rows"]
    if "g" not in rows:
        return stats.ttest_1samp(rows["x"], float(data.check["benchmark"])).pvalue
    return stats.ttest_ind(*(rows["x"][rows["g"] == side] for side in "ab")).pvalue


def null(name: str, simulate, textbook=student) -> Cell:
    return Cell(name, simulate, 0.07, ("difference", 0), textbook)


CELLS = [
    null("15 widely spread against 60 tight", unequal),
    null("15 against 60, both skewed", skewed),
    null("15 against 60, skewed with unequal spreads", skewed_and_unequal),
    null("medians, 15 widely spread against 60", lambda r: unequal(r, statistic="median"), None),
    null("spreads, both skewed", lambda r: skewed(r, statistic="spread"), None),
    null("12 skewed pairs", paired, None),
    null("12 log-normal values, a benchmark", lambda r: benchmark(r.lognormal(size=12), np.e**0.5)),
    null("12 clusters of 3 to 100 rows", lambda r: clustered(r, [100, *range(3, 36, 3)])),
    null("4 confounded subgroups", confounded),
    Cell(
        "5 groups of 12",
        lambda r: table({"value": "x", "group": "g"}, r.normal(size=60), np.arange(60) % 5),
        0.07,
    ),
    Cell(
        "a real gap, 30 a group",
        lambda r: two(r.normal(PLAIN_GAP, 1, 30), r.normal(0, 1, 30), expect="higher"),
        truth=("difference", PLAIN_GAP),
    ),
]


def sized(rows: int, rng) -> Simulated:
    return two(*rng.lognormal(size=(2, rows // 2)))
