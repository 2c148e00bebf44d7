"""How often does each kind cry wolf when nothing is going on, and does it still see real effects?

Usage: python benchmarks/calibration.py [KIND ...] [--runs 2000] [--whole] [--jobs N]

A false alarm is an outcome of present or reversed. That needs only the main analysis, so unless
--whole is given the forks and the verdict are run only where there is a real effect.
"""

import argparse
import os
import zlib
from concurrent.futures import ProcessPoolExecutor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from kinds import Cell, Simulated, modules

from claimcheck import casefile
from claimcheck.pipeline.evaluation import examine, prepare
from claimcheck.render.desk import Desk

DESK = Desk()
DRAWS = 1999
FOUND = ("present", "reversed")
POWER, FRAGILE = 0.85, 0.1


def one_run(kind: str, cell: Cell, data: Simulated, seed: int, whole: bool) -> dict:
    document = casefile.from_dict(data.casefile(kind, seed=seed, draws=DRAWS), None)
    if whole or cell.ceiling is None:
        results = examine(document, DESK, data.frames())[0].results
        outcome, quantities = results.findings[0].outcome, results.findings[0].quantities
        seen = {"published": results.verdict.action == "publish"}
        seen |= {"fragile": results.verdict.rating == "fragile"} if outcome in FOUND else {}
    else:
        run = prepare(document, data.frames(), DESK)[1][0]
        main, seen = run.measure(), {}
        outcome, quantities = run.check.outcome_of(main, DESK.rules.thresholds), main.quantities
    seen["found"] = outcome in FOUND if cell.ceiling else outcome == "present"
    if cell.textbook:
        seen["textbook"] = cell.textbook(data) <= 0.05
    if cell.truth and (span := quantities.get(cell.truth[0])):
        low, high = span.low, span.high
        true = cell.truth[1]
        seen["covered"] = (low is None or low <= true) and (high is None or true <= high)
    return seen


def line(kind: str, index: int, runs: int, whole: bool) -> str:
    cell = modules([kind])[kind].CELLS[index]
    rng = np.random.default_rng(zlib.crc32(f"{kind} {cell.name}".encode()))
    seen = [one_run(kind, cell, cell.simulate(rng), seed, whole) for seed in range(runs)]
    names = ("found", "textbook", "covered", "fragile", "published")
    share = {n: np.mean(hits) for n in names if (hits := [s[n] for s in seen if n in s])}
    if cell.ceiling:
        aim, met = f"at most {cell.ceiling:.0%}", share["found"] <= cell.ceiling
    else:
        aim = f"at least {POWER:.0%}"
        met = share["found"] >= POWER and share.get("fragile", 0) < FRAGILE
    cells = [f"{share[name]:.1%}" if name in share else "" for name in names]
    row = (f"`{kind}`", cell.name, cells[0], aim if met else f"**missed:** {aim}", *cells[1:])
    return f"| {' | '.join(row)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*")
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--whole", action="store_true")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--only", default="", help="words in the names of the cells to run")
    given = parser.parse_args()
    work = [
        (kind, index, given.runs, given.whole)
        for kind, module in modules(given.kinds).items()
        for index, cell in enumerate(module.CELLS)
        if given.only in cell.name
    ]
    print("| Kind | Condition | Found | Aim | Textbook test | Covered | Fragile | Published |")
    print("|---" * 8 + "|")
    with ProcessPoolExecutor(given.jobs) as pool:
        for text in pool.map(line, *zip(*work, strict=True)):
            print(text, flush=True)


if __name__ == "__main__":
    main()
