"""With several outcomes or groups, picks the comparison that leads and allows for the rest."""

from dataclasses import dataclass

import numpy as np

from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.compare import analysis
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import Samples
from claimcheck.model.errors import InputError, Problem
from claimcheck.stats.multiplicity import holm

_MOST_COMPARISONS = 2_000
_MOST_SHUFFLED = 30


@dataclass(frozen=True)
class Family:
    """`size` is the number of comparisons that `chosen` was picked as the best of."""

    chosen: Samples
    size: int = 1
    members: tuple[tuple[Samples, Measured, float], ...] = ()
    """Each comparison, with its p-value after Holm's correction."""


def _measured(check: CompareKeys, samples: Samples, setting: Setting, size: int) -> Measured:
    """By the check's method or, on values where that cannot run, by ours, which always can."""
    found = analysis.measure(check, samples, setting, size)
    return found or _measured(check.changed(method=None), samples, setting, size)


def choose(check: CompareKeys, every: list[Samples], setting: Setting) -> Family:
    if len(every) == 1:
        return Family(every[0])
    if len(every) > _MOST_COMPARISONS:
        cause = f"that makes {len(every):,} comparisons, and the most is {_MOST_COMPARISONS:,}."
        raise InputError(Problem(cause, "Name fewer groups or columns.", ("value",)))
    # "A is highest" has to hold against every other group, so the closest one decides it and
    # nothing was picked for looking good.
    against_all = bool(check.direction) and len(check.value) == 1
    size = 1 if against_all else len(every)
    ours = check.changed(method=None)
    if (
        len(every) > _MOST_SHUFFLED
        and analysis.default_method(ours, every[0], setting) == "shuffle"
    ):
        ours = check.changed(method="welch")
    tests = [_measured(ours, samples, setting, size) for samples in every]

    def strength(index: int) -> tuple[float, float]:
        test = tests[index].test
        sign = int(np.sign(test.value)) * check.direction if check.direction else 1
        return -sign * np.log(test.p), sign * abs(test.value) / (test.se or 1)

    def reach(index: int) -> tuple[bool, float]:
        test = tests[index].test
        return check.size_of(tests[index]) != "too_small", -test.p

    key = reach if check.expectation == "same" else strength
    chosen = (min if against_all else max)(range(len(every)), key=key)
    tests[chosen] = _measured(check.changed(method=None), every[chosen], setting, size)
    adjusted = holm(np.array([one.test.p for one in tests]), check.tried)
    return Family(every[chosen], size, tuple(zip(every, tests, adjusted.tolist(), strict=True)))
