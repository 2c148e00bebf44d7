"""Pools the studies by one method, and lists the other methods."""

from collections.abc import Callable, Iterator

import numpy as np

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.common.effects import on_its_scale, risk_after
from claimcheck.checks.meta.keys import MetaKeys
from claimcheck.checks.meta.pool import Pool
from claimcheck.model.base import Say
from claimcheck.stats import pooling, trials
from claimcheck.stats.estimate import Floats, Range, Tested
from claimcheck.stats.trials import Scale, Trials

_SCALES: tuple[Scale, ...] = ("odds_ratio", "ratio", "difference")
_MOST_LEFT_OUT = 5
_Weighting = Callable[[Floats, Floats], Tested]


def _measured(method: str, tests: dict[str, Tested | None]) -> Measured | None:
    """The first measure that could be worked out is the one tested."""
    found = {name: test for name, test in tests.items() if test}
    quantities = {name: on_its_scale(test, name) for name, test in found.items()}
    return Measured(method, next(iter(found.values())), quantities) if found else None


def _mantel_haenszel(method: str, counts: Trials, cautious: bool = False) -> Measured | None:
    return _measured(method, {s: trials.mantel_haenszel(counts, s, cautious) for s in _SCALES})


def _weighted(method: str, data: Pool, weighting: _Weighting) -> Measured | None:
    if not (counts := data.every_trial):
        return _measured(method, {data.measure: weighting(data.estimates, data.variances)})
    counts = counts.only(counts.telling)
    return _measured(method, {s: weighting(*trials.each_trial(counts, s)) for s in _SCALES})


def background_risk(counts: Trials) -> float:
    """The control arms' risk, weighted as Mantel and Haenszel weight the trials."""
    return float(np.average(counts.c / counts.m, weights=1 / (1 / counts.n + 1 / counts.m)))


def _ours(data: Pool) -> Measured | None:
    counts = data.every_trial
    if counts and counts.sparse:
        return _mantel_haenszel("jackknife", counts, cautious=True)
    each = trials.evenly_weighted(counts) if counts else (data.estimates, data.variances)
    test = pooling.average_effect(*each)
    if not counts:
        return _measured("unknown_spread", {data.measure: test})
    # Worked out from the odds ratio, the other two measures can never contradict its test.
    odds_ratio, before = on_its_scale(test, "odds_ratio"), background_risk(counts)
    risk = risk_after(before, odds_ratio, "odds_ratio")
    risks = np.array([risk.value, risk.low or 0, 1 if risk.high is None else risk.high])
    ratio, gap = (Range(*values.tolist()) for values in (risks / before, risks - before))
    quantities = {"odds_ratio": odds_ratio, "ratio": ratio, "difference": gap}
    return Measured("unknown_spread", test, quantities)


def measure(data: Pool, method: str | None) -> Measured | None:
    counts = data.every_trial
    if method is None:
        return _ours(data)
    if method in ("fixed_effect", "random_effects") or not counts:
        fixed = method == "fixed_effect"
        return _weighted(method, data, pooling.fixed_effect if fixed else pooling.dersimonian_laird)
    match method:
        case "peto":
            return _measured(method, {"odds_ratio": pooling.fixed_effect(*trials.peto(counts))})
        case "exact":
            return _measured(method, {"odds_ratio": data.exact.tested() if data.exact else None})
        case "continuity_correction":
            return _mantel_haenszel(method, counts.only(counts.telling).with_halves())
        case "summed":
            if exact := trials.conditional(counts.summed()):
                return _measured(method, {"odds_ratio": exact.tested()})
            return _mantel_haenszel(method, counts.summed())
    return _mantel_haenszel(method, counts)


def common_effect(data: Pool, source: str | None = None) -> str:
    """The method that takes every study to measure the same effect: the source's, if it does."""
    if source in ("peto", "fixed_effect", "mantel_haenszel"):
        return source
    return "mantel_haenszel" if data.every_trial else "fixed_effect"


def variations(check: MetaKeys, data: Pool, setting: Setting) -> Iterator[Variation]:
    fixed, counts = common_effect(data), data.every_trial
    yield Variation("model", fixed, {"method": fixed})
    others = ["random_effects"]
    if counts:
        others += ["peto", "exact", "fixed_effect", "continuity_correction"]
    for method in others:
        redundant = method == "continuity_correction" and not (counts and counts.has_zero.any())
        if method == check.method or not redundant:
            yield Variation("method", method, {"method": method}, _no_vote(check, data, method))
    if counts:
        yield from _other_questions(counts)
        yield Variation("method", "summed", {"method": "summed"}, "summed")
    yield from _parts(check, data, setting.say)


def _no_vote(check: MetaKeys, data: Pool, method: str) -> str:
    if method in ("peto", "exact") and check.gap_that_matters() and check.expectation == "same":
        return "odds_only"
    return "same_halves" if method == "fixed_effect" and data.sparse else ""


def _other_questions(counts: Trials) -> Iterator[Variation]:
    """The same trials on other scales, and with those that had no events brought in."""
    gaps = trials.each_trial(counts, "difference")
    tests: dict[str, dict[str, Tested | None]] = {
        "ratio": {"ratio": trials.mantel_haenszel(counts, "ratio")},
        "difference": {"difference": trials.mantel_haenszel(counts, "difference")},
        "random_difference": {"difference": pooling.dersimonian_laird(*gaps)},
    }
    if not counts.telling.all():
        each = trials.each_trial(counts, "odds_ratio")
        halves = trials.mantel_haenszel(counts.with_halves(), "odds_ratio")
        tests["all_corrected"] = {"odds_ratio": halves}
        tests["all_random"] = {"odds_ratio": pooling.dersimonian_laird(*each)}
    for name, test in tests.items():
        choice, why = ("zero_cells", "empty") if "odds_ratio" in test else ("scale", "other_scale")
        if measured := _measured(name, test):
            yield Variation(choice, name, {}, why, measured=measured)


def _parts(check: MetaKeys, data: Pool, say: Say) -> Iterator[Variation]:
    """The largest study alone, and the pool without each of those that the result leans on most."""
    largest, places = data.largest_first[0], np.arange(len(data.names))
    alone = pooling.fixed_effect(data.estimates[[largest]], data.variances[[largest]])
    label = say("forks.largest", name=data.names[largest])
    measured = _measured("largest", {data.measure: alone})
    yield Variation("largest_study", "largest", {}, "less_data", label=label, measured=measured)
    way = 1 if pooling.fixed_effect(data.estimates, data.variances).value >= 0 else -1
    weakest = np.argsort(way * pooling.without_each(data.estimates, data.variances), kind="stable")
    method = common_effect(data, check.method)
    for out in weakest[:_MOST_LEFT_OUT]:
        if measured := measure(data.only(places != out), method):
            label = say("forks.without", name=data.names[out])
            yield Variation(
                "leave_one_out", f"without-{out}", {}, "left_out", label=label, measured=measured
            )
