"""Everything that the memo shows of a trend."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from claimcheck.checks.common import assembly, series_report, series_words
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.claim_words import YEARS_IN
from claimcheck.checks.common.series import Working
from claimcheck.checks.trend import analysis, figures, pause, wording
from claimcheck.checks.trend.analysis import Stretch
from claimcheck.checks.trend.keys import TrendKeys
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError
from claimcheck.model.figures import Figure
from claimcheck.model.findings import Fact, Finding, Fork, Weakness
from claimcheck.stats import slopes
from claimcheck.stats.estimate import LEVEL, Range, excludes_zero

_LATEST = 6


def voice(check: TrendKeys, stretch: Stretch, main: Measured, setting: Setting) -> Say:
    part, unit = stretch.series, analysis.spoken_unit(stretch.series, setting.claim)
    period = part.clock.noun(setting.say)
    say = partial(check.speaking_of(part, part.yardstick, setting), each=unit or period)
    if part.counts and part.basis == "raw" and unit not in ("", period):
        say = partial(say, subject=say("words.per_period"))
    paces = _paces(main, YEARS_IN.get(unit, 1))
    ends = {"first": stretch.start, "last": stretch.stop - 1, "pause": stretch.pause or 0}
    named: dict[str, Any] = {key: stretch.whole.clock.name(at, say) for key, at in ends.items()}
    amounts = {name: say("words.amount", pace=span.value) for name, span in paces.items()}
    return partial(
        say,
        **named | {name: vars(span) for name, span in paces.items()},
        amounts=amounts,
        moved={n: say("words.moved", pace=paces[n].value, amount=amounts[n]) for n in paces},
        limits={name: _limits(span, say) for name, span in paces.items()},
        claimed_each=analysis.claimed_unit(part, setting.claim) or period,
        ends=[part.values[0], part.values[-1]],
        when=[part.clock.name(at, say, "when") for at in (0, -1)],
        each_year="year" if unit else period,
        up=paces.get("slope_before", paces["slope"]).value >= 0,
        says=check.pause,
        goes_on=stretch.pause is not None and excludes_zero(paces["slope_since"]),
        noun=say("effect", says=check.pause),
    )


def _limits(span: Range, say: Say) -> str:
    low, high = span.low or 0, span.high or 0
    sizes = [say("words.amount", pace=end) for end in (low, high)]
    return say("series.range", low=low, high=high, sizes=sizes)


def _paces(main: Measured, unit: float) -> dict[str, Range]:
    """The slopes in the unit of time that the sentences use."""
    names = (name for name in main.quantities if name.startswith("slo"))
    return {name: main.quantities[name].through(lambda slope: slope * unit) for name in names}


def report(
    check: TrendKeys, stretch: Stretch, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, part, working = voice(check, stretch, main, setting), stretch.series, main.detail
    outcome = check.outcome_of(main, setting.thresholds)
    unit = YEARS_IN.get(analysis.spoken_unit(part, setting.claim), 1)
    family = (
        "line" if stretch.pause is None else "continued" if check.pause == "continued" else "pause"
    )
    phrasing = assembly.phrasing(check, family, main, setting, say)
    facts = [
        *_facts(stretch, main, unit, say),
        *series_words.years_quoted(stretch.whole, setting.claim, say),
    ]
    fields: dict[str, Any] = {"weaknesses": [*_weaknesses(check, stretch, main, setting, say)]}
    if stretch.pause is None:
        further: list[Figure] = [*figures.every_window(stretch, main, outcome, forks, unit, say)]
        fields["refuted"] = series_words.broken_run(
            stretch.whole, stretch.start, stretch.stop - 1, main.test.value, setting.claim, say
        )
    else:
        spells = pause.spells(stretch, main, say)
        further = [pause.chart(stretch, s, unit, say) for s in spells if s.test == "as_flat"]
        facts += _spell_facts(spells, say)
        fields["weaknesses"] += pause.weaknesses(check, main, setting, say)
        fields["breakdowns"] = [pause.table(spells, say)] if spells else []
        fields["refuted"] = pause.refuted(check, stretch, main, setting, say)
        if fields["refuted"] and outcome == "unclear":
            went_on = {"found_headline": say("continued.present_headline", gap=1)}
            phrasing = phrasing.model_copy(update=went_on | {"found": phrasing.plain})
        if check.pause == "stopped" and (
            outcome != "present" or fields["weaknesses"] or fields["refuted"]
        ):
            fields["avoid"] = [assembly.avoid("stopped", say)]
    hidden = [series_report.lineup(part, working, setting, say)] if check.lineup else []
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        series_report.flags(part, say),
        **fields,
        **series_report.described(stretch.whole, slice(stretch.start, stretch.stop), say),
        phrasing=phrasing,
        figures=(figures.with_line(stretch, main, phrasing.found_headline, say), *further, *hidden),
        facts=facts,
        overstates=series_words.says_more(check, setting.claim, say)
        or wording.overstates(setting.claim, part, say),
        bayes_factors=assembly.cauchy_factors(
            working.fit.factor, check.direction * working.way, say
        ),
        flip=series_report.flip(check, part, main, setting, say, unit),
        limits=assembly.limits(say, "future", "recorded", "why"),
        method_notes=[say(f"methods.{main.method}"), series_report.method_note(part, working, say)],
        formula=say("formula") if part.clock.grain in ("year", "number") else "",
        asks=[say("asks.start"), say("asks.revised")],
        terms={"noun": say("effect", says=check.pause), "each": say("each_year")},
    )


def _facts(stretch: Stretch, main: Measured, unit: float, say: Say) -> Iterator[Fact]:
    whole = stretch.whole
    for name, span in _paces(main, unit).items():
        yield assembly.fact(span, "difference", say(f"facts.{name}"), say)
    for at in (stretch.stop - 1, stretch.start, *filter(None, [stretch.pause])):
        yield series_report.figure_for(whole, at, say)


def _spell_facts(spells: list[pause.Spells], say: Say) -> Iterator[Fact]:
    for found in spells:
        for name in ("count", "flat"):
            label = say(f"facts.{name}", **vars(found))
            yield assembly.fact(getattr(found, name), "other", label, say)


def _weaknesses(
    check: TrendKeys, stretch: Stretch, main: Measured, setting: Setting, say: Say
) -> Iterator[Weakness]:
    working: Working = main.detail
    part, sign = stretch.series, 1 if main.test.value > 0 else -1
    if stretch.pause is not None:
        start, way = stretch.pause, working.way * (check.direction or 1)
    else:
        start, way = stretch.start, check.direction or sign
    yield from series_report.unusual_baseline(stretch.whole, start, stretch.stop - 1, way, say)
    if check.outcome_of(main, setting.thresholds) != "present" or setting.is_fact:
        return
    seasons = part.clock.season_terms
    others = seasons if stretch.pause is None else working.others
    if slopes.may_be_walk(part.modelled, working.term, others, part.clock.steps):
        yield assembly.weakness("may_be_wandering", say)
    latest = stretch.moved(start=stretch.stop - max(_LATEST, len(part) // 4))
    if stretch.pause is None and latest.start > stretch.start:
        with suppress(InputError):
            lately = analysis.measure(check.changed(method=None), latest, setting, quick=True).test
            if lately.p <= LEVEL and lately.value * sign < 0:
                since = stretch.whole.clock.name(latest.start, say)
                yield assembly.weakness("has_turned", say, since=since)
