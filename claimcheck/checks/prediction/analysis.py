"""Scores the predictions against the best simple rule, and in other fair ways."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.prediction.keys import PredictionKeys
from claimcheck.checks.prediction.trial import Trial, splits
from claimcheck.stats import learning, regression
from claimcheck.stats.estimate import Floats, Mask, Range, Tested
from claimcheck.stats.learning import Learnt
from claimcheck.stats.regression import Points
from claimcheck.stats.skill import skill

_LEAST_IN_A_HALF = 6


def tested(
    data: Trial, model: Learnt, rule: str = "", power: float = 2, kept: Mask | slice = slice(None)
) -> Tested:
    """The model's skill over a rule, with each miss raised to a power."""
    rule = rule or data.rule
    nested = data.lessons.favourite != "given" and rule in ("mean", "average")
    misses = (data.misses(each)[kept] for each in (model.predicted, data.naive[rule]))
    ours, theirs = (np.abs(each / np.ptp(data.actual)) ** power for each in misses)
    freedom = model.freedom * power**2 / 4
    return skill(ours, theirs, in_order=bool(data.clock), freedom=freedom, nested=nested)


def _r(predicted: Floats, actual: Floats) -> Range:
    line = regression.fit(Points.of(predicted, actual))
    return Range(min(max(line.r, -1), 1) if line else 0.0)


def _scored(method: str, test: Tested, **others: Range) -> Measured:
    return Measured(method, test, {"skill": test.span, **others})


def _in_sample(data: Trial) -> dict[str, Range]:
    """How well the model fits the rows that it was built on. The skill is the usual R²."""
    if data.fitted is None or not np.ptp(actual := data.actual[: len(data.fitted)]):
        return {}
    fit = 1 - np.mean((data.fitted - actual) ** 2) / actual.var()
    return {"skill": Range(float(fit)), "r": _r(data.fitted, actual)}


def measure(check: PredictionKeys, data: Trial, setting: Setting) -> Measured | None:
    fit = _in_sample(data)
    if check.method == "in_sample":
        return Measured.untested("in_sample", fit, "unclear") if fit else None
    if (model := data.lessons.by_family.get(check.method or "best")) is None:
        return None
    method = "launched" if check.launched else "given" if check.predicted else "cross_validated"
    r = _r(model.predicted[data.start :], data.actual[data.start :])
    fitted = {f"fitted_{name}": size for name, size in fit.items()}
    return _scored(check.method or method, tested(data, model), r=r, **fitted)


def halves(data: Trial) -> dict[str, Tested]:
    """The skill in the earlier and the later half of the periods scored."""
    half = (len(data.actual) - data.start) // 2
    if not data.clock or half < _LEAST_IN_A_HALF:
        return {}
    parts = {"earlier": slice(half), "later": slice(half, None)}
    return {name: tested(data, data.ours, kept=part) for name, part in parts.items()}


def shuffled(check: PredictionKeys, data: Trial, setting: Setting) -> Trial:
    """The same trial with the inputs dealt to the wrong rows, so that there is nothing to find."""
    inputs = setting.rng().permutation(data.inputs)
    if check.predicted:
        return replace(data, lessons=learning.Lessons({"best": Learnt(inputs[:, 0], 0)}, "given"))
    assert data.fitted is not None
    n = len(data.fitted)
    lessons = learning.learn(inputs, data.actual, *splits(check, len(inputs), data.start))
    return replace(
        data, lessons=lessons, fitted=learning.least_squares(inputs[:n], data.actual[:n])
    )


def variations(check: PredictionKeys, data: Trial, setting: Setting) -> Iterator[Variation]:
    def fork(choice: str, name: str, test: Tested, no_vote: str = "") -> Variation:
        return Variation(choice, name, {}, no_vote, measured=_scored(name, test))

    yield fork("scoring", "softer", tested(data, data.ours, power=1.5))
    typical = fork("scoring", "absolute", tested(data, data.ours, power=1), "another_question")
    yield replace(typical, caveat="typical_case")
    for family in learning.FAMILIES:
        yield Variation("method", family, {"method": family}, "one_family")
    for rule in (rule for rule in data.naive if rule != data.rule):
        yield fork("yardstick", rule, tested(data, data.ours, rule), "weaker_rule")
    for name, test in halves(data).items():
        yield fork("window", name, test, "fewer_periods")
    if check.method == "in_sample":
        yield Variation("adjustment", "in_sample", {"method": "in_sample"}, "seen")
    control = shuffled(check, data, setting)
    measured = _scored("shuffled", tested(control, control.ours))
    fit = _in_sample(control).get("r") if check.predictors else None
    label = setting.say("forks.shuffled", fit=fit and fit.value)
    yield Variation("control", "shuffled", {}, "control", label=label, measured=measured)
