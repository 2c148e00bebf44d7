"""How often does each default cry wolf when nothing is going on, and does it still see effects?

Usage: python benchmarks/false_alarms.py [RUNS]
"""

import sys

import numpy as np
from scipy import stats

from claimcheck.checks.common.check import Setting
from claimcheck.checks.compare import Compare
from claimcheck.model.audit import RowCount
from claimcheck.model.rows import Labels, Rows
from claimcheck.render.desk import Desk
from claimcheck.stats.shuffle import shuffle_groups

DESK = Desk()
# Only p at 0.05 is counted here, so there is no need to draw enough to resolve 0.01.
LIMITS = DESK.rules.thresholds.model_copy(update={"chance_unplanned": 0.05})
GROUPS = {"value": "x", "group": "g", "groups": ["a", "b"]}


def p_value(keys: dict, columns: dict, seed: int) -> float:
    check = Compare.model_validate({"kind": "compare", "id": "c"} | keys)
    size = len(columns["x"])
    numbers = {name: column for name, column in columns.items() if column.dtype == float}
    labels = {
        name: Labels(column, tuple("abcdefghijklmnopqrstuvwxyz"[: column.max() + 1]))
        for name, column in columns.items()
        if name not in numbers
    }
    rows = Rows("t", "t", numbers, labels, {}, np.arange(size), RowCount(read=size, used=size))
    setting = Setting("c", seed, 1999, "records", "pattern", "", LIMITS, DESK.say)
    return check.p_of(check.measure(check.prepare(rows, setting), setting))


def two(first: np.ndarray, second: np.ndarray, **more: np.ndarray) -> dict:
    sides = np.repeat([0, 1], [len(first), len(second)])
    return {"x": np.concatenate([first, second]), "g": sides} | more


def clustered(rng: np.random.Generator, shared: bool) -> dict:
    clusters, sides = np.repeat(np.arange(12), 10), np.arange(120) // 60
    if shared:
        sides = (rng.random(120) < np.linspace(0.15, 0.85, 12)[clusters]).astype(int)
    return {"x": rng.normal(size=12)[clusters] + rng.normal(size=120), "g": sides, "c": clusters}


def uneven_clusters(rng: np.random.Generator) -> dict:
    clusters = np.repeat(np.arange(12), [100, 3, 5, 8, 10, 20, 4, 6, 9, 12, 15, 30])
    values = rng.normal(size=12)[clusters] + rng.normal(size=len(clusters))
    return {"x": values, "g": clusters // 6, "c": clusters}


def confounded(rng: np.random.Generator) -> dict:
    strata = rng.integers(4, size=80)
    sides = (rng.random(80) < 0.5 + strata / 8).astype(int)
    return {"x": strata + rng.normal(size=80) * (3 - 2 * sides), "g": sides, "s": strata}


def unequal(rng: np.random.Generator) -> dict:
    return two(rng.normal(0, 4, 15), rng.normal(0, 1, 60))


def skewed(rng: np.random.Generator) -> dict:
    return two(rng.lognormal(size=15), rng.lognormal(size=60))


def statistic(name: str) -> dict:
    return GROUPS | {"statistic": name}


NOTHING_GOING_ON = {
    "mean: 15 widely spread against 60 tight": (GROUPS, unequal),
    "mean: 15 against 60, both skewed": (GROUPS, skewed),
    "median: 15 widely spread against 60 tight": (statistic("median"), unequal),
    "median: 6 against 6": (statistic("median"), lambda r: two(*r.normal(size=(2, 6)))),
    "spread: 15 against 60, both skewed": (statistic("spread"), skewed),
    "distribution: 15 against 60, both skewed": (statistic("distribution"), skewed),
    "pairs: 12 skewed pairs": (
        {"pairs": ["x", "y"]},
        lambda r: dict(zip("xy", r.lognormal(size=(2, 12)), strict=True)),
    ),
    "benchmark: 20 exponential values": (
        {"value": "x", "benchmark": "1"},
        lambda r: {"x": r.exponential(size=20)},
    ),
    "benchmark: 30 log-normal values": (
        {"value": "x", "benchmark": str(np.exp(0.5))},
        lambda r: {"x": r.lognormal(size=30)},
    ),
    "benchmark: 12 log-normal values": (
        {"value": "x", "benchmark": str(np.exp(0.5))},
        lambda r: {"x": r.lognormal(size=12)},
    ),
    "cluster: 12 clusters, each in one group": (
        GROUPS | {"cluster": "c"},
        lambda r: clustered(r, shared=False),
    ),
    "cluster: 12 clusters holding both groups": (
        GROUPS | {"cluster": "c"},
        lambda r: clustered(r, shared=True),
    ),
    "cluster: 12 clusters of 3 to 100 rows": (GROUPS | {"cluster": "c"}, uneven_clusters),
    "within: 4 confounded subgroups": (GROUPS | {"within": "s", "adjusted": True}, confounded),
    "5 groups of 12": (
        {"value": "x", "group": "g"},
        lambda r: {"x": r.normal(size=60), "g": np.arange(60) % 5},
    ),
}


def welch_size(first: np.ndarray, second: np.ndarray, axis: int) -> np.ndarray:
    variance = sum(x.var(axis, ddof=1) / x.shape[axis] for x in (first, second))
    return np.abs(first.mean(axis) - second.mean(axis)) / np.sqrt(variance)


def engine_against_plain_shuffling(rng: np.random.Generator, draws: int = 100_000) -> float:
    """The widest gap between the binned engine's p and plain shuffling's, in points."""
    shapes = (rng.normal, rng.lognormal, rng.standard_cauchy, lambda size: rng.poisson(0.3, size))
    widest = 0.0
    for shape in shapes:
        for n, m in ((5, 400), (40, 160), (300, 300)):
            first, second = (np.sort(shape(size=k) * 1.0) for k in (n, m))
            first += 1.5 * second.std() / np.sqrt(n)
            plain = stats.permutation_test(
                (first, second),
                welch_size,
                n_resamples=draws,
                alternative="greater",
                batch=2000,
                rng=rng,
            )
            ours = shuffle_groups(first, second, draws=draws, rng=rng)
            widest = max(widest, abs(ours.tested.p - plain.pvalue))
    return 100 * widest


def main(runs: int) -> None:
    rng = np.random.default_rng(1)
    for name, (keys, simulate) in NOTHING_GOING_ON.items():
        p = np.array([p_value(keys, simulate(rng), seed) for seed in range(runs)])
        print(f"{name:<46}{(p <= 0.05).mean():6.1%}", flush=True)
    # A z-test that knew the noise would find this gap 99 times in 100.
    gap = (stats.norm.ppf(0.975) + stats.norm.ppf(0.99)) * np.sqrt(2 / 30)
    samples = (two(rng.normal(gap, 1, 30), rng.normal(0, 1, 30)) for _ in range(runs))
    p = np.array([p_value(GROUPS, columns, seed) for seed, columns in enumerate(samples)])
    found = p[p <= 0.05]
    print(f"real effect, 30 a group: found {len(found) / runs:.1%}", end="")
    print(f", of which {(found > 0.01).mean():.1%} have p above 0.01")
    print(
        f"engine against plain shuffling: within {engine_against_plain_shuffling(rng):.2f} points"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
