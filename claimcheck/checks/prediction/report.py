"""Everything that the memo shows of a prediction."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from claimcheck.checks.common import assembly, influence
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.prediction import analysis, charts
from claimcheck.checks.prediction.keys import PredictionKeys
from claimcheck.checks.prediction.trial import Trial
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import BayesFactor, Fact, Finding, Flip, Fork, Weakness
from claimcheck.stats import bayes

_ACCURACY = re.compile(r"(?i)(%|per ?cent) (accura\w+|of the time)|\bperfect(ly)?\b")


def _typical_misses(data: Trial) -> list[float]:
    """The model's and the rule's root mean squared errors."""
    both = data.ours.predicted, data.naive[data.rule]
    return [float(np.sqrt(np.mean(data.misses(each) ** 2))) for each in both]


def voice(check: PredictionKeys, data: Trial, main: Measured, setting: Setting) -> Say:
    say, clock, misses = setting.say, data.clock, _typical_misses(data)
    period = clock.noun(say) if clock else ""
    fit = main.quantities.get("fitted_r")
    return partial(
        say,
        style={"unit": data.unit, "yardstick": max(min(misses), max(misses) / 100)},
        label=check.label or say("check.column", column=check.actual),
        model=say("model", inputs=[say("check.column", column=c) for c in check.predictors]),
        given=bool(check.predicted),
        launched=clock.name(data.start, say) if clock and check.launched else "",
        period=period,
        point=period or "case",
        n=len(data.actual) - data.start,
        rule=say(f"rules.{data.rule}", period=period),
        misses=misses,
        fit=fit and fit.value,
        skill=main.test.value,
    )


def report(
    check: PredictionKeys, data: Trial, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, outcome = voice(check, data, main, setting), check.outcome_of(main, setting.thresholds)
    phrasing = assembly.phrasing(check, "said", main, setting, say)
    overreach = _ACCURACY.search(setting.claim)
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        [*data.flags, *_flags(check, data, setting, say)],
        label=check.label or say("check.column", column=check.actual),
        unit=data.unit,
        phrasing=phrasing.model_copy(update={"caveat": say("standing", outcome=outcome)}),
        facts=tuple(_facts(data, say)),
        bayes_factors=tuple(_bayes_factors(check, data, main, say)),
        flip=_flip(check, data, main, setting, say),
        weaknesses=tuple(_fading(data, setting, say)) if outcome == "present" else (),
        figures=tuple(charts.figures(check, data, outcome, setting, say)),
        limits=assembly.limits(say, "future", "why", "independent"),
        method_notes=(say("methods", family=data.lessons.favourite),),
        formula=say("formula") if main.method == "given" and not data.clock else "",
        terms={"skill": say("in_brief")},
        overstates=say("not_accuracy", words=overreach[0].lstrip("% ")) if overreach else "",
    )


def _facts(data: Trial, say: Say) -> Iterator[Fact]:
    for whose, miss in zip(("ours", "theirs"), _typical_misses(data), strict=True):
        yield assembly.fact(miss, "level", say(f"facts.{whose}"), say)
    yield assembly.fact(len(data.actual) - data.start, "total", say("facts.total"), say)


def _flags(check: PredictionKeys, data: Trial, setting: Setting, say: Say) -> Iterator[Flag]:
    if len(data.actual) - data.start < setting.thresholds.small_group:
        yield Flag(code="small_group", text=say("flags.small"), severity="concern")
    if check.predicted and not check.launched:
        yield Flag(code="taken_on_trust", text=say("flags.on_trust"), severity="concern")
    if data.start:
        yield Flag(code="not_scored", text=say("flags.not_scored", count=data.start))
    count, built_on = data.inputs.shape[1], len(() if data.fitted is None else data.fitted)
    if check.predictors and count + 1 >= built_on:
        yield Flag(code="more_predictors_than_rows", text=say("flags.wide", count=count))
    ours, theirs = _typical_misses(data)
    if ours < theirs / 1000:
        yield Flag(code="perfect", text=say("flags.perfect"), severity="concern")


def _bayes_factors(
    check: PredictionKeys, data: Trial, main: Measured, say: Say
) -> Iterator[BayesFactor]:
    n = len(data.actual) - data.start
    factor = partial(bayes.t_test_factor, bayes.t_with(main.test, n - 1), n, n - 1)
    yield from assembly.cauchy_factors(factor, check.direction, say)


def _flip(
    check: PredictionKeys, data: Trial, main: Measured, setting: Setting, say: Say
) -> Flip | None:
    alpha = setting.thresholds.chance / check.tried
    gains = data.misses(data.naive[data.rule]) ** 2 - data.misses(data.ours.predicted) ** 2
    order = np.argsort(-np.sign(main.test.value) * gains, kind="stable")
    without = partial(analysis.tested, data, data.ours, data.rule, 2)
    if not (lost := influence.decisive(main.test, alpha, without, order)):
        return None
    clear, name = main.test.p <= alpha, data.clock and data.clock.name(data.start + lost[0], say)
    text = say("flip", count=len(lost), name=name, clear=clear)
    return Flip(text=text, rows=len(lost) if clear else None)


def _fading(data: Trial, setting: Setting, say: Say) -> Iterator[Weakness]:
    later = analysis.halves(data).get("later")
    if later and later.value < 0 and later.p <= setting.thresholds.chance:
        yield assembly.weakness("skill_faded", say)
