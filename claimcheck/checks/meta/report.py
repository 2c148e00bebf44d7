"""Everything that the memo shows of pooled studies."""

from collections.abc import Iterator
from functools import partial

from claimcheck.checks.common import assembly, effect_beliefs, effects
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.meta import analysis, belief, forest
from claimcheck.checks.meta.keys import MetaKeys
from claimcheck.checks.meta.pool import Pool
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import Fact, Finding, Flip, Fork, Weakness
from claimcheck.stats import pooling
from claimcheck.stats.estimate import LEVEL, Range, Z

_ENOUGH_FOR_BIAS = 10
_LARGE_SHARE = 0.25


def _label(check: MetaKeys, say: Say) -> str:
    shared = check.column_words()[0] if check.events else ""
    return check.label or say("check.measure", column=shared)


def _risks(data: Pool, main: Measured) -> tuple[float, float] | None:
    """The treated and the control risk, for people like those in the trials."""
    if not data.every_trial:
        return None
    before = analysis.background_risk(data.every_trial)
    return min(1, max(0, before + main.quantities["difference"].value)), before


def voice(check: MetaKeys, data: Pool, main: Measured, setting: Setting) -> Say:
    risks, gap = _risks(data, main), main.quantities.get("difference", Range(0))
    measure = check.effect_of(main)
    say = check.speaking_of(
        "points" if risks and measure == "difference" else measure,
        _label(check, setting.say),
        setting,
        out_of=check.out_of or (effects.out_of(*risks) if risks else None),
        yardstick=max(abs(gap.value), ((gap.high or 0) - (gap.low or 0)) / 2 / Z),
        in_points=bool(risks),
    )
    they = say("they", counts=bool(risks))
    return partial(say, studies=data.count, they=they, risks=risks, way=main.test.value)


def report(
    check: MetaKeys, data: Pool, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, outcome = voice(check, data, main, setting), check.outcome_of(main, setting.thresholds)
    effect = check.effect_of(main)
    words = effects.in_words(main.quantities[effect], say)
    phrasing = assembly.phrasing(check, "said", main, setting, say, **words)
    left_out = [fork for fork in forks if fork.choice == "leave_one_out"]
    clear = outcome in ("present", "reversed")
    deciding = [_left_out(data, fork) for fork in left_out if clear and fork.outcome == "unclear"]
    every = 0 < len(deciding) == len(left_out) < len(data.names)
    say = partial(say, names=deciding, or_more=every)
    models = list(belief.models(check, data, main, say))
    figures = [forest.forest(check, data, main, forest.ON_PAGE_ONE, phrasing.found_headline, say)]
    if len(data.names) > forest.ON_PAGE_ONE:
        figures.append(forest.forest(check, data, main, forest.IN_FULL, say("forest.title"), say))
    priors = belief.priors(data, main.test, check.role_of(effect), say)
    side = check.direction or (1 if main.test.value >= 0 else -1)
    spread = pooling.disagreement(data.estimates, data.variances)
    weaknesses = [assembly.weakness("one_study", say)] if deciding else []
    weaknesses += _largest_at_odds(data, main, forks, say) if clear else []
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        _flags(data, main, spread, say),
        phrasing=phrasing.model_copy(update={"caveat": say("differ.caveat") * _differ(spread)}),
        label=_label(check, say),
        unit=check.unit or "",
        sides=check.sides(setting),
        facts=tuple(_facts(data, main, len(deciding), say)),
        bayes_factors=effect_beliefs.factors(main.test, priors, check.direction),
        posteriors=effect_beliefs.posteriors(
            {model.words: model.belief for model in models[:1]}, side, say
        ),
        flip=Flip(text=say("flip.out")) if clear else _more_needed(main, say),
        weaknesses=tuple(weaknesses),
        limits=assembly.limits(say, "published", "quality", "average"),
        figures=(*figures, *belief.chart(models, say)),
        breakdowns=tuple(belief.table(models, say)),
        method_notes=(
            say(f"methods.{main.method}"),
            say(
                "methods.spread", q=spread.q, p=spread.p, share=spread.share, df=len(data.names) - 1
            ),
            say("methods.belief", backgrounds=any(model.name == "uniform" for model in models)),
        ),
        asks=(say("ask.unpublished"),),
        terms={"studies": say("counted"), "size": check.size_in_words(main, say)},
    )


def _left_out(data: Pool, fork: Fork) -> str:
    return data.names[int(fork.id.removeprefix("without-"))]


def _differ(spread: pooling.Disagreement) -> bool:
    return spread.p <= LEVEL and spread.share >= 0.5


def _largest_at_odds(
    data: Pool, main: Measured, forks: tuple[Fork, ...], say: Say
) -> Iterator[Weakness]:
    """The largest study disagrees if it finds nothing clear, and its range excludes the pool's.

    One that is merely too small to be clear alone does not, nor one that is barely the largest.
    """
    largest = data.largest_first[0]
    alone = next(fork for fork in forks if fork.id == "largest")
    way = 1 if main.test.value > 0 else -1
    short = way * (main.test.value - data.estimates[largest]) > Z * data.variances[largest] ** 0.5
    share = 1 / (data.variances[largest] / data.variances).sum()
    agrees = alone.outcome in ("present", "reversed") and alone.direction == way
    if short and not agrees and share >= _LARGE_SHARE and data.measure in main.quantities:
        yield assembly.weakness("largest_study", say, name=data.names[largest], text=alone.text)


def _more_needed(main: Measured, say: Say) -> Flip | None:
    se = effect_beliefs.normal_se(main.test)
    if main.test.p <= LEVEL or not se or abs(main.test.value) < se / 5:
        return None
    return Flip(text=say("flip.more", times=(Z * se / main.test.value) ** 2))


def _facts(data: Pool, main: Measured, deciding: int, say: Say) -> Iterator[Fact]:
    for count in {data.count, len(data.names), deciding} - {0}:
        yield assembly.fact(count, "other", say("facts.studies"), say)
    if (counts := data.every_trial) and (risks := _risks(data, main)):
        # The totals belong to no side, since the raw counts over them are not the pooled rates.
        yield assembly.fact((counts.n + counts.m).sum(), "total", say("facts.everyone"), say)
        for side, (events, total) in enumerate(((counts.a, counts.n), (counts.c, counts.m))):
            yield assembly.fact(risks[side], "share", say("facts.risk", side=side), say, side=side)
            yield assembly.fact(
                events.sum(), "count", say("facts.count", side=side), say, side=side
            )
            yield assembly.fact(total.sum(), "total", say("facts.total", side=side), say)


def _flags(data: Pool, main: Measured, spread: pooling.Disagreement, say: Say) -> Iterator[Flag]:
    counts, silent = data.every_trial, data.count - len(data.names)
    lopsided = (
        len(data.names) >= _ENOUGH_FOR_BIAS
        and pooling.small_study_p(data.estimates, data.variances) <= LEVEL
    )
    summed = analysis.measure(data, "summed") if counts else None
    applies = {
        "studies_differ": _differ(spread),
        "small_studies": lopsided,
        "few_studies": len(data.names) < pooling.FEW_STUDIES,
        "no_events": silent,
        "halves_added": counts and not data.sparse and (counts.has_zero & counts.telling).any(),
        "no_ratio": data.measure not in main.quantities,
        "sum_reverses": summed and summed.test.value * main.test.value < 0 and main.test.p <= LEVEL,
        "rows_added": data.rows_added,
    }
    for code in filter(applies.get, applies):
        text = say(f"flags.{code}", silent=silent, share=spread.share)
        concern = code in ("studies_differ", "small_studies")
        yield Flag(code=code, text=text, severity="concern" if concern else "note")
