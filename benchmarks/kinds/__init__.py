"""Simulated data for each kind of check, in a module of its name.

A module has `CELLS`, for calibration.py; `USUAL` and `sized(rows, rng)`, for scaling.py; and, where
there is a peer to race, `races()`.
"""

import pkgutil
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType

import numpy as np
import pandas as pd

import claimcheck
from claimcheck import casefile
from claimcheck.pipeline.evaluation import prepare
from claimcheck.render.desk import Desk


@dataclass(frozen=True)
class Simulated:
    """A check's keys, and each table as its columns. `case` holds other casefile keys."""

    check: dict
    tables: dict[str, dict] = field(default_factory=dict)
    case: dict = field(default_factory=dict)

    def casefile(self, kind: str, **keys) -> dict:
        checks = [{"kind": kind} | self.check]
        return {"claim": "The figures were compared.", "checks": checks} | self.case | keys

    def frames(self) -> dict[str, pd.DataFrame]:
        return {name: pd.DataFrame(columns) for name, columns in self.tables.items()}

    def evaluate(self, kind: str, **keys):
        return claimcheck.evaluate(self.casefile(kind, **keys), self.frames())

    def measure(self, kind: str):
        """The tables read and audited, and the main analysis: no forks and no memo."""
        document = casefile.from_dict(self.casefile(kind), None)
        return prepare(document, self.frames(), Desk())[1][0].measure()


@dataclass(frozen=True)
class Cell:
    """One condition, simulated many times.

    With a `ceiling`, nothing is going on, and that is the share of false alarms allowed. Without,
    there is an effect that a test which knew the noise would find 99 times in 100. `truth` is a
    quantity's name and true value, for interval coverage. `textbook` gives the usual test's p.
    """

    name: str
    simulate: Callable[[np.random.Generator], Simulated]
    ceiling: float | None = None
    truth: tuple[str, float] | None = None
    textbook: Callable[[Simulated], float] | None = None


@dataclass(frozen=True)
class Race:
    """Seconds for the same work, ours and a peer's, and the ratio aimed at."""

    name: str
    ours: float
    peer: float
    target: float


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def modules(names: list[str]) -> dict[str, ModuleType]:
    names = names or [module.name for module in pkgutil.iter_modules(__path__)]
    return {name: import_module(f"{__name__}.{name}") for name in names}
