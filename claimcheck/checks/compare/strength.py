"""How firm is a comparison? Its Bayes factors, and the smallest change that would flip it."""

from dataclasses import replace
from functools import partial

import numpy as np

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.compare import analysis
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import Samples
from claimcheck.model.base import Say
from claimcheck.model.findings import BayesFactor, Flip
from claimcheck.stats import bayes, means


def bayes_factors(
    check: CompareKeys, samples: Samples, main: Measured, say: Say
) -> tuple[BayesFactor, ...]:
    if not main.test.se:
        return ()
    sizes = [len(values) for values in samples.tested]
    size, df = 1 / sum(1 / n for n in sizes), sum(sizes) - len(sizes)
    if main.method == "shuffle":
        errors = [main.test.se]
        if samples.second is not None:
            # The test assumes equal spreads; the larger error keeps unequal ones from fooling it.
            errors.append(means.student(samples.first, samples.second).se or 0)
        t = main.test.value / max(errors)
    elif main.hits == 0:
        t = main.test.value / main.test.se  # p is only a ceiling, set by the number of draws
    else:
        t = bayes.t_with(main.test, df)
    return assembly.cauchy_factors(partial(bayes.t_test_factor, t, size, df), check.direction, say)


def flip(
    check: CompareKeys, samples: Samples, main: Measured, setting: Setting, say: Say
) -> Flip | None:
    test, tried = main.test, check.comparisons(main)
    clear = check.p_of(main) <= setting.thresholds.chance
    if test.low is None or test.high is None:
        never = (
            not clear and "difference" in main.quantities and main.method != "kolmogorov_smirnov"
        )
        return Flip(text=say("compare.flip.never")) if never else None
    sentences, rows = [], None
    if clear and (lost := _rows_to_lose(check, samples, main, setting)):
        rows, side, highest = lost
        sentences.append(say("compare.flip.rows", rows=rows, side=side, highest=highest))
    if tried == 1 and clear == (test.low * test.high > 0):
        sign = (1 if test.value >= 0 else -1) if clear or not check.direction else check.direction
        shift = -(test.low if sign > 0 else test.high)
        sentences.append(say("compare.flip.shift", shift=shift, clear=clear))
    return Flip(text=" ".join(sentences), rows=rows) if sentences else None


def _rows_to_lose(
    check: CompareKeys, samples: Samples, main: Measured, setting: Setting
) -> tuple[int, int, bool] | None:
    """How many rows, of which side, from the top or not. A count of one is checked by our test."""
    if main.method not in ("shuffle", "bootstrap_t", "median"):
        return None
    alpha, sign = setting.thresholds.chance / check.comparisons(main), main.test.value > 0
    rows, side = means.rows_to_lose(samples.first, samples.second, alpha)
    if main.test.p > alpha / 50 or rows == 1:
        for index, values in enumerate(samples.tested):
            highest = sign == (index == 0)
            kept = np.array(values[:-1] if highest else values[1:])
            if len(kept) >= 2:
                fewer = replace(samples, second=kept) if index else replace(samples, first=kept)
                again = analysis.measure(
                    check.changed(method=main.method), fewer, setting, main.family
                )
                if again and (again.test.p > alpha or (again.test.value > 0) != sign):
                    return 1, index, highest
    if not rows or main.method == "median":
        return None
    return max(rows, 2), side, sign == (side == 0)
