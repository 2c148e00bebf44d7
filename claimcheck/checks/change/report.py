"""Everything that the memo shows of a change."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from claimcheck.checks.change import analysis, charts, words
from claimcheck.checks.change.keys import ChangeKeys
from claimcheck.checks.change.span import Span
from claimcheck.checks.common import assembly, series_report, series_words
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import BayesFactor, Fact, Finding, Flip, Fork, Phrasing, Weakness
from claimcheck.stats import bayes, change
from claimcheck.stats.estimate import Z

_MOSTLY_GONE = 0.25
"""A change is erased when less than this share of it is left per head or after inflation."""


def report(
    check: ChangeKeys, span: Span, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, series = words.voice(check, span, setting), span.series
    adjusted = replace(span, series=series.on(series.bases[-1]))
    adjusted_words = _adjusted(adjusted, say) if series.basis != adjusted.series.basis else ""
    # Per head or after inflation is another sentence, so it has no vote on a figure that is a fact.
    erased = [] if setting.is_fact else list(_erased(check, span, adjusted, say, adjusted_words))
    way = int(np.sign(span.gap)) if check.expectation == "different" else check.direction
    baseline = series_report.unusual_baseline(series, span.start, span.end, way, say)
    clock, claim = series.clock[span.start : span.end + 1], setting.claim
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        (*series.flags, *_flags(check, span, main, say)),
        label=check.label or say("check.measure", column=check.value),
        unit=series.unit,
        rivals=series_report.rivals(check, series, say),
        facts=(*_facts(span, main, say), *series_words.years_quoted(series, claim, say)),
        weaknesses=(*erased, *baseline, *series_words.another_start(clock, claim, say)),
        refuted=series_words.broken_run(series, span.start, span.end, span.gap, claim, say),
        overstates=series_words.says_more(check, claim, say)
        or series_words.another_length(clock, claim, say),
        phrasing=_phrasing(check, main, setting, say, "" if erased else adjusted_words),
        bayes_factors=_bayes_factors(check, main, say),
        flip=_flip(span, main, say),
        figures=tuple(charts.figures(check, span, main, setting, say)),
        limits=assembly.limits(say, "recorded", "why", "future"),
        method_notes=(say(f"methods.{main.method}", error=span.error, logs=span.steadied[1]),),
        formula=say("formula", ratio=span.ratio),
        asks=(say("series.asks.start"), say("series.asks.revised")),
        steps=tuple(_steps(check, main, setting, say)),
        terms={"method": main.method, "period": series.clock.noun(say)},
    )


def _phrasing(check: ChangeKeys, main: Measured, setting: Setting, say: Say, own: str) -> Phrasing:
    phrasing = assembly.phrasing(
        check, "say", main, setting, say, method=main.method, counted=setting.design == "records"
    )
    gap, uncertainty = main.quantities["difference"], ""
    if main.method == "margin" and main.test.se:
        low, high = (_rough(end or 0, main.test.se) for end in (gap.low, gap.high))
        uncertainty = say("say.range", low=low, high=high)
    caveat = say("caveat.own", adjusted=own, method=main.method)
    return phrasing.model_copy(update={"uncertainty": uncertainty, "caveat": caveat})


def _rough(figure: float, error: float) -> float:
    return round(figure, 1 - math.floor(math.log10(error)))


def _adjusted(adjusted: Span, say: Say) -> str:
    values = {"how": adjusted.series.basis, "change": words.percent_of(adjusted)}
    return say("adjusted", left=adjusted.gap, **values)


def _erased(
    check: ChangeKeys, span: Span, adjusted: Span, say: Say, said: str
) -> Iterator[Weakness]:
    if not said or not span.gap or check.expectation in ("same", "chance"):
        return
    left = adjusted.gap / span.gap
    if span.ratio and adjusted.ratio:
        left = math.log(adjusted.ratio) / math.log(span.ratio)
    if left < _MOSTLY_GONE:
        told = partial(say, how=adjusted.series.basis, adjusted=said, reverses=left < 0)
        yield assembly.weakness("erased", told, "adjustment")


def _facts(span: Span, main: Measured, say: Say) -> Iterator[Fact]:
    if yearly := main.quantities.get("yearly"):
        yield assembly.fact(1 + yearly.value, "ratio", say("facts.yearly"), say)
    for side, (figure, when) in enumerate(((span.later, "last"), (span.earlier, "first"))):
        yield assembly.fact(figure, "level", say(f"facts.{when}"), say, side=side)
    series = span.series
    for basis in (basis for basis in series.bases if basis != series.basis):
        other, name = replace(span, series=series.on(basis)), say(f"series.basis.{basis}")
        if other.ratio is not None:
            yield assembly.fact(
                other.ratio, "ratio", say("facts.other", name=name), say, subgroup=name
            )


def _bayes_factors(check: ChangeKeys, main: Measured, say: Say) -> tuple[BayesFactor, ...]:
    """Cauchy priors on the change, in units of its ordinary movement."""
    if main.detail:
        return assembly.cauchy_factors(main.detail.factor, check.direction, say)
    if not (main.tested and main.test.se):
        return ()
    factor = partial(bayes.t_test_factor, main.test.value / main.test.se, 1, bayes.KNOWN_ERROR)
    return assembly.cauchy_factors(factor, check.direction, say)


def _flip(span: Span, main: Measured, say: Say) -> Flip | None:
    if main.method == "assumed":
        hides = change.variation_that_hides(*analysis.raw_counts(span), Z, analysis.exposure(span))
        return Flip(text=say("flip.assumed", variation=hides))
    if not (error := analysis.ordinary_error(main)):
        return None
    if main.method == "margin":
        return Flip(text=say("flip.margin", needed=_rough(Z * error, error)))
    reach = math.copysign(Z * error, span.gap)
    in_logs = span.steadied[1]
    needed = span.earlier * math.exp(min(reach, 50)) if in_logs else span.earlier + reach
    return (
        Flip(text=say("flip.level", needed=needed, clear=main.test.p <= 0.05)) if needed else None
    )


def _flags(check: ChangeKeys, span: Span, main: Measured, say: Say) -> Iterator[Flag]:
    clock = span.series.clock
    for unusual in series_report.unusual_baseline(span.series, span.start, span.end, 0, say):
        yield Flag(code=unusual.code, text=f"{unusual.text} {unusual.detail}")
    if span.ratio is None:
        yield Flag(code="no_percent", text=say("flags.no_percent"))
    if main.method in ("assumed", "figures"):
        yield Flag(code="no_history", text=say(f"flags.{main.method}", guessed=not check.counts))
    across = clock.seasons is not None and clock.seasons[span.start] != clock.seasons[span.end]
    if across and not clock.season_terms and not span.error:
        yield Flag(code="seasons", text=say("series.flags.seasons"))


def _steps(check: ChangeKeys, main: Measured, setting: Setting, say: Say) -> Iterator[str]:
    if check.outcome_of(main, setting.thresholds) != "unclear" or check.expectation == "chance":
        return
    if setting.design != "records":
        yield from () if check.margin else [say("steps.margin")]
    elif setting.asserts == "pattern":
        yield say("steps.only_the_figure")
