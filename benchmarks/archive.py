"""Times `search` against `--help`, and `verify` against cold runs, on an archive of 1,000 cases.

Usage: python benchmarks/archive.py [CASES]

The examples are sealed in turn, each with a seed of its own. So that building the archive takes
minutes, each example's HTML and PDF are made once and used again; `verify` only hashes those.
"""

import shutil
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

from speed import process, side_by_side

from claimcheck.archive.sealing import seal
from claimcheck.model.bundled import bundled

EXAMPLES = sorted(path.parent for path in bundled("casefiles").glob("*/case.yaml"))


def build(folder: Path, cases: int) -> None:
    made = {}
    for number, example in enumerate(islice(cycle(EXAMPLES), cases)):
        case = folder / "cases" / f"{example.name}-{number}"
        shutil.copytree(example, case, ignore=shutil.ignore_patterns("memo"))
        lines = (case / "case.yaml").read_text("utf-8").splitlines()
        lines = [line for line in lines if not line.startswith("seed:")]
        (case / "case.yaml").write_text("\n".join([*lines, f"seed: {number}\n"]), "utf-8")
        with ExitStack() as stack:
            stack.enter_context(patch("claimcheck.archive.sealing.write_catalogue"))
            for maker, content in made.get(example, {}).items():
                stack.enter_context(patch(f"claimcheck.render.{maker}", return_value=content))
            done = seal(case, folder / "archive")
        pdf = (done.bag / "data/memo.pdf").read_bytes()
        made[example] = {"page.memo_page": done.memo.html, "pdf.print_page": pdf}


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    process("-m", "claimcheck", *arguments)()
    return time.perf_counter() - start


def main(cases: int = 1_000) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, archive = Path(name), Path(name) / "archive"
        build(folder, cases)
        print(f"Building the index of {cases:,} cases: {seconds('search', archive, 'rate'):.1f} s")
        print(f"{'':<44}{'--help':>11}{'search':>11}{'Ratio':>10}   (target: above 0.5)")
        for terms in (["stent"], ["higher", "--rating", "holds", "--since", "2020"], []):
            side_by_side(
                " ".join(["search", *terms]),
                process("-m", "claimcheck", "search", archive, *terms),
                process("-m", "claimcheck", "--help"),
                runs=21,
            )
        seconds("run", EXAMPLES[0], "--out", folder / "memo")
        cold = [seconds("run", example, "--out", folder / "memo") for example in EXAMPLES]
        runs, verifying = sum(islice(cycle(cold), cases)), seconds("verify", archive)
        print(f"{cases:,} cold runs, scaled from one of each example: {runs:.0f} s")
        print(f"verify: {verifying:.1f} s, which is {verifying / runs:.3f} of that (target: 0.1)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
