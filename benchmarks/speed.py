"""Times claimcheck beside the same libraries used the ordinary way, on the same data and draws.

Usage: python benchmarks/speed.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import ordinary_memo
import pandas as pd
from scipy import stats

import claimcheck
from claimcheck.stats import resample

DRAWS = 20_000
CASE = """claim: Group a scores higher than group b.
data: scores.csv
checks:
  - {kind: compare, value: x, group: group, groups: [a, b], expect: higher}
"""
BARE_TYPER = "import typer; typer.run(lambda: None)"
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
Work = Callable[[], object]


def side_by_side(name: str, ours: Work, peer: Work, peer_scale: float = 1, runs: int = 7) -> None:
    """The median of alternating runs, after one of each to warm the disk and bytecode caches."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(runs + 1):
        for work, taken in zip((ours, peer), times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    own, other = (statistics.median(taken[1:]) for taken in times)
    other *= peer_scale
    print(f"{name:<44}{other:9.3f} s{own:9.4f} s{other / own:9.1f}×", flush=True)


def process(*arguments: object) -> Work:
    command = [sys.executable, *map(str, arguments)]
    return lambda: subprocess.run(command, check=True, capture_output=True, env=ENVIRONMENT)


def scores(folder: Path, rows: int) -> list[np.ndarray]:
    rng = np.random.default_rng(rows)
    in_a = rng.random(rows) < 0.5
    values = (rng.normal(50, 10, rows) + in_a * 60 / np.sqrt(rows)).round(3)
    frame = pd.DataFrame({"group": np.where(in_a, "a", "b"), "x": values})
    frame.to_csv(folder / "scores.csv", index=False)
    return [values[in_a], values[~in_a]]


def whole_memos(folder: Path) -> None:
    scores(folder, 2_000)
    table = folder / "scores.csv"
    cold = process(ordinary_memo.__file__, table, folder / "ordinary")

    def rebuild() -> None:
        claimcheck.evaluate(folder).write(folder / "memo", ["html"])

    side_by_side(
        "Cold process to HTML and PDF, 2,000 rows", process("-m", "claimcheck", "run", folder), cold
    )
    side_by_side("Rebuild of the HTML, against a rerun", rebuild, cold, runs=3)
    side_by_side("The same, against a live peer's HTML", rebuild, lambda: ordinary_memo.page(table))
    side_by_side(
        "--help", process("-m", "claimcheck", "--help"), process("-c", BARE_TYPER, "--help")
    )


def comparisons(folder: Path, rows: int, peer_draws: int) -> None:
    """Ours includes reading the file and judging. The peer's time is scaled up to all the draws."""
    groups = scores(folder, rows)
    options = {"n_resamples": peer_draws, "batch": max(1, 500_000 // rows), "rng": 1}
    scale = DRAWS / peer_draws
    side_by_side(
        f"Whole compare, {rows:,} rows",
        lambda: claimcheck.evaluate(folder),
        lambda: stats.permutation_test(groups, ordinary_memo.mean_gap, **options),
        scale,
        runs=3,
    )
    for name, ours, statistic in (
        ("mean", resample.bootstrap_means, np.mean),
        ("median", lambda values: resample.compare_medians(np.sort(values)), np.median),
    ):
        values = np.concatenate(groups)
        side_by_side(
            f"Interval for a {name}, {rows:,} rows",
            lambda ours=ours, values=values: ours(values),
            lambda statistic=statistic, values=values: stats.bootstrap(
                [values], statistic, method="percentile", **options
            ),
            scale,
            runs=3,
        )


def main() -> None:
    print(f"{'':<44}{'Peer':>11}{'claimcheck':>11}{'Ratio':>10}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "case.yaml").write_text(CASE, encoding="utf-8")
        whole_memos(folder)
        for rows, peer_draws in ((2_000, DRAWS), (100_000, 1_000), (1_000_000, 100)):
            comparisons(folder, rows, peer_draws)


if __name__ == "__main__":
    main()
