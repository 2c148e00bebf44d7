"""Times each kind at its usual size, and at ten and a hundred times that, then races its peers.

Usage: python benchmarks/scaling.py [KIND ...] [--races]
"""

import sys
import tracemalloc
from functools import partial

import numpy as np
from kinds import modules, seconds

import claimcheck


def html(case: dict, frames: dict) -> str:
    return claimcheck.evaluate(case, frames).html


def scaling(kind: str, module) -> str:
    cells = []
    for times in (1, 10, 100) if module.USUAL else (1,):
        data = module.sized(module.USUAL * times, np.random.default_rng(times))
        work = partial(html, data.casefile(kind), data.frames())
        took = seconds(work, 3 if times < 100 else 1)
        tracemalloc.start()
        page = work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        cells.append(f"{took:.2f} s, {peak / 1e6:.0f} MB, {len(page) / 1e3:.0f} kB")
    return (
        f"| `{kind}` | {f'{module.USUAL:,}' if module.USUAL else 'Typed'} | {' | '.join(cells)} |"
    )


def main(words: list[str]) -> None:
    for kind, module in modules([word for word in words if word != "--races"]).items():
        if "--races" not in words:
            print(scaling(kind, module), flush=True)
            continue
        for race in getattr(module, "races", list)():
            times = f"{race.ours:.3f} s | {race.peer:,.1f} s"
            ratio = f"{race.peer / race.ours:,.0f}× | {race.target:,}×"
            print(f"| `{kind}`: {race.name} | {times} | {ratio} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
