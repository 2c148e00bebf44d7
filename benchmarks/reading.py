"""A large CSV with two columns used: claimcheck against `pandas.read_csv`.

    python benchmarks/reading.py [--rows N] [--runs N] [--folder DIR]

Each run is a fresh process. Time starts after numpy, Arrow and the reader are imported, and for
claimcheck takes in hashing the file, typing the cells and the audit. Memory is the process's peak.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FILES = {"wide": [], "narrow": ["group", "pay"]}
Result = tuple[float, float, float]
"""Seconds, seconds of CPU, and the sum of the column."""
SHAPES = {"score": "1,000 distinct numbers", "pay": "nearly all distinct"}


def write_table(file: Path, rows: int, names: list[str]) -> None:
    import numpy as np
    import pyarrow as pa
    from pyarrow import csv

    rng = np.random.default_rng(1)

    def labels(names: list[str]) -> pa.Array:
        return pa.array(names).take(rng.integers(0, len(names), rows))

    columns = {
        "id": np.arange(rows),
        "group": labels(["Men", "Women"]),
        "department": labels([f"Department {n}" for n in range(40)]),
        "year": rng.integers(2000, 2025, rows),
        "score": rng.integers(0, 1000, rows) / 10,
        "pay": rng.lognormal(10, 0.5, rows).round(4),
        "age": rng.integers(18, 70, rows),
        "city": labels([f"City {n}" for n in range(400)]),
    }
    table = pa.table(columns)
    csv.write_csv(
        table.select(names or table.column_names), file, csv.WriteOptions(quoting_style="none")
    )


def clocks() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()


def since(start: tuple[float, float]) -> tuple[float, float]:
    wall, cpu = clocks()
    return wall - start[0], cpu - start[1]


def with_pandas(file: Path, column: str, *, usecols: bool) -> Result:
    import pandas as pd

    start = clocks()
    frame = pd.read_csv(file, usecols=["group", column] if usecols else None)
    return *since(start), float(frame[column].sum())


def with_claimcheck(file: Path, column: str) -> Result:
    import claimcheck.tables.files.bulk  # noqa: F401  (and so Arrow, as pandas does)
    from claimcheck.model.rows import Need, Request
    from claimcheck.model.table_spec import TableSpec
    from claimcheck.render.house_rules import load_rules
    from claimcheck.tables import Shelf

    thresholds = load_rules(None).thresholds
    start = clocks()
    groups = Need("group", "group", "label", only=("Women", "Men"), splits=True)
    request = Request(None, (Need("value", column, "number"), groups))
    specs = [TableSpec(file=file.name)]
    shelf = Shelf(specs, folder=file.parent, frames={}, requests=[request], thresholds=thresholds)
    rows = shelf.select(request)
    return *since(start), float(rows.numbers[column].sum())


def one_run(reader: str, file: Path, column: str) -> None:
    if reader == "claimcheck":
        seconds, cpu, total = with_claimcheck(file, column)
    else:
        seconds, cpu, total = with_pandas(file, column, usecols=reader.endswith("usecols"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
    print(json.dumps([seconds, megabytes, total, cpu]))


def best_of(runs: int, *arguments: object) -> list[float]:
    command = [sys.executable, __file__, "--one", *map(str, arguments)]
    return min(json.loads(subprocess.check_output(command)) for _ in range(runs))


def compare(file: Path, names: list[str], runs: int) -> None:
    print(f"{file.stat().st_size / 1e6:,.0f} MB, {len(names) or 8} columns; best of {runs}")
    for column, shape in SHAPES.items():
        if names and column not in names:
            continue
        print(f"group and {column} ({shape})")
        peer = best_of(runs, "pandas", file, column)
        for reader in ("pandas", "pandas usecols", "claimcheck"):
            seconds, memory, total, cpu = (
                peer if reader == "pandas" else best_of(runs, reader, file, column)
            )
            assert abs(total / peer[2] - 1) < 1e-9, "the readers disagree"
            print(
                f"  {reader:<15}{seconds:6.2f} s ({seconds / peer[0]:.2f}x)"
                f"{cpu:7.2f} s of CPU ({cpu / peer[3]:.2f}x)"
                f"{memory:8,.0f} MB ({memory / peer[1]:.2f}x)"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--folder", type=Path, help="keeps the table for another run")
    parser.add_argument("--one", nargs=3, help=argparse.SUPPRESS)
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        return one_run(options.one[0], Path(options.one[1]), options.one[2])
    if options.write:
        return write_table(options.write, options.rows, FILES[options.write.stem.split("-")[0]])
    with tempfile.TemporaryDirectory() as scratch:
        for form, names in FILES.items():
            file = (options.folder or Path(scratch)) / f"{form}-{options.rows}.csv"
            if not file.exists():
                # In a process of its own, as a child inherits its parent's peak memory.
                writer = [sys.executable, __file__, "--write", str(file)]
                subprocess.run([*writer, "--rows", str(options.rows)], check=True)
            compare(file, names, options.runs)
    return None


if __name__ == "__main__":
    main()
