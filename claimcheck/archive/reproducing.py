"""Do a sealed case's data still give its results?

Another release of numpy may draw other random numbers from the same seed. Rather than assume which
figures are simulated, and how roughly, the case is run under further seeds to see how far each one
moves. A figure that no seed moves has to match.
"""

import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Literal

from claimcheck import casefile
from claimcheck.archive import layout
from claimcheck.model.findings import Finding, Quantity
from claimcheck.model.results import Results
from claimcheck.model.rules import Rules
from claimcheck.pipeline.evaluation import examine
from claimcheck.render.desk import Desk

Reproduced = Literal["identical", "within_simulation_error", "different", "not_run"]
Value = float | str | None

_ROUNDING = 1e-6
"""Libraries stop their searches for a limit at slightly different places."""
_DEVIATIONS = 5
_FEWEST_SEEDS, _SEEDS_IF_STILL, _MOST_SEEDS = 4, 8, 40
_FURTHER = "further "
"""Marks the figures that a later release may stop reporting, with no change to its method."""


def reproduce(bag: Path, sealed: Results) -> tuple[Reproduced, list[str]]:
    """The answer, and what differs. It is judged under the house rules that were sealed."""
    document = casefile.from_path(bag / layout.CASEFILE)
    desk = _desk(sealed.provenance.house_rules.model_dump_json())

    def run(seed: int) -> Results:
        keys = document.keys | {"seed": str(seed)}
        return examine(replace(document, keys=keys), desk)[0].results

    fresh = examine(document, desk)[0].results
    then, now = _figures(sealed), _figures(fresh)
    gone = {name for name in then.keys() - now.keys() if _FURTHER in name}
    moved = [name for name in then if name not in gone and not _same(then[name], now.get(name))]
    if not moved:
        return "identical", []
    runs = [now]
    while _decisive(then) == _decisive(now) and not _is_enough(runs):
        runs.append(_figures(run((fresh.provenance.seed + len(runs)) % 10**15)))
        if len(runs) >= _FEWEST_SEEDS and not _beyond(moved, then, runs):
            return "within_simulation_error", []
    return "different", [
        f"{name} was {_shown(then[name])} and is now {_shown(now.get(name))}."
        for name in _beyond(moved, then, runs)
    ]


@lru_cache(maxsize=8)
def _desk(rules: str) -> Desk:
    """The built-in sentences serve, so no template in a bag is ever run."""
    return Desk(rules=Rules.model_validate_json(rules))


def _decisive(figures: dict[str, Value]) -> tuple[Value, Value]:
    return figures["The rating"], figures["The action"]


def _is_enough(runs: Sequence[dict[str, Value]]) -> bool:
    is_still = all(run == runs[0] for run in runs)
    return len(runs) >= (_SEEDS_IF_STILL if is_still else _MOST_SEEDS)


def _beyond(
    names: Sequence[str], sealed: dict[str, Value], runs: Sequence[dict[str, Value]]
) -> list[str]:
    return [name for name in names if not _within(sealed[name], [run.get(name) for run in runs])]


def _within(sealed: Value, rerun: Sequence[Value]) -> bool:
    if any(_same(sealed, value) for value in rerun):
        return True
    numbers = [value for value in rerun if isinstance(value, float)]
    if not isinstance(sealed, float) or len(numbers) < 2:
        return False
    return abs(sealed - statistics.fmean(numbers)) <= _DEVIATIONS * statistics.stdev(numbers)


def _same(one: Value, other: Value) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=_ROUNDING, abs_tol=1e-12)
    return one == other


def _shown(value: Value) -> str:
    return f"{value:.7g}" if isinstance(value, float) else value or "none"


def _figures(results: Results) -> dict[str, Value]:
    """Everything that is compared, under the words that name it. Sentences are not."""
    verdict = results.verdict
    found: dict[str, Value] = {
        "The rating": verdict.rating,
        "The action": verdict.action,
        "The claim's number": verdict.number,
    }
    for finding in results.findings:
        for name, value in _of_finding(finding):
            number = float(value) if isinstance(value, int) else value
            found[f'In check "{finding.id}", {name}'] = number
    return found


def _of_finding(finding: Finding) -> Iterator[tuple[str, Value]]:
    yield "the outcome", finding.outcome
    yield "p", finding.p
    yield "log10 of the Bayes factor", finding.log10_bayes_factor
    yield "the number of rows read", str(finding.rows.read)
    yield "the number of rows used", str(finding.rows.used)
    yield "the list of those flagged", ", ".join(sorted(finding.flagged))
    for name, quantity in finding.quantities.items():
        yield from _with_limits(name, quantity)
    # A desk may reword a label, and two may share one, so those are matched only where they can be.
    labels = Counter(fact.label for fact in finding.facts)
    for fact in (fact for fact in finding.facts if labels[fact.label] == 1):
        yield from _with_limits(f'the {_FURTHER}figure "{fact.label}"', fact)
    for fork in finding.forks:
        name = f'the {_FURTHER}analysis "{fork.id or fork.label}"'
        yield f"the outcome of {name}", fork.outcome
        yield f"the value of {name}", fork.value
        yield f"p in {name}", fork.p


def _with_limits(name: str, quantity: Quantity) -> Iterator[tuple[str, Value]]:
    yield name, quantity.value
    yield f"the lower limit of {name}", quantity.low
    yield f"the upper limit of {name}", quantity.high
