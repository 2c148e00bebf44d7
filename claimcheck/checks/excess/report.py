"""Everything that the memo shows of an excess."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from claimcheck.checks.common import assembly, charts, oddity
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.excess.analysis import Toll
from claimcheck.checks.excess.keys import ABOUT_MONITORING, FALSE_ALARMS, ExcessKeys
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars, Figure, Mark, Pin, Plot, Trace
from claimcheck.model.findings import BayesFactor, Breakdown, Fact, Finding, Flip, Fork
from claimcheck.stats import excess
from claimcheck.stats.estimate import Floats


def report(
    check: ExcessKeys, data: Toll, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say = check.voice(data, main, setting)
    by_words = ABOUT_MONITORING.search(setting.claim) and check.expectation == "higher"
    about_alarm = bool(data.clock and ("alarm" in check.claimed or by_words))
    rang, is_excess = "alarm" in main.quantities, main.test.value > 0
    silent = data.restarted_alarm(data.alarm_level(check)) is None
    tell_alarm = rang and bool(about_alarm or check.false_alarm)
    phrasing = assembly.phrasing(check, "overall", main, setting, say, tell_alarm=tell_alarm)
    # The shared sentence about chance is worded by this voice, so it can give both figures.
    say = partial(say, swings_p=main.detail and main.detail.test.p)
    fields: dict[str, Any] = {
        "phrasing": phrasing.model_copy(update={"caveat": say("caveat.estimated")}),
        "label": say("label"),
        "facts": tuple(_facts(data, say)),
        "bayes_factors": _bayes_factors(check, data, main, say),
        "flip": _flip(check, data, main, setting, say),
        "figures": tuple(_figures(check, data, main, setting, say)),
        "breakdowns": (_alarms(check, data, say),) if data.clock and is_excess else (),
        "limits": assembly.limits(say, "yardstick", "who", "picked", "drift"),
        "method_notes": (
            say(f"methods.{main.method}", side=main.one_sided),
            say("methods.swings", factor=data.swings(check.variation).factor),
            *([say("methods.monitor")] if data.clock else []),
        ),
        "formula": say("formula"),
        "refuted": say("never_rang") if about_alarm and silent else "",
        "sensitive": is_excess,
        "asks": (say("ask.yardstick"),),
    }
    return assembly.finding(check, main, forks, setting, say, _flags(check, data, say), **fields)


def _bayes_factors(
    check: ExcessKeys, data: Toll, main: Measured, say: Say
) -> tuple[BayesFactor, ...]:
    def of(measured: Measured) -> tuple[BayesFactor, ...]:
        error_of_log = (measured.test.se or 1) / math.sqrt(data.due * max(data.seen, 0.5))
        return oddity.bayes_factors(measured, error_of_log, check.side, say)

    cautious = of(main.detail)[:1] if main.detail else ()
    return (*of(main), *(BayesFactor(prior=say("priors.swings"), log10=f.log10) for f in cautious))


def _facts(data: Toll, say: Say) -> Iterator[Fact]:
    yield assembly.fact(data.seen, "count", say("facts.seen"), say)
    yield assembly.fact(data.due, "level", say("facts.due"), say)


def _flags(check: ExcessKeys, data: Toll, say: Say) -> Iterator[Flag]:
    if check.variation is None and len(data.observed) < excess.FEWEST_PERIODS:
        yield Flag(code="assumed_variation", text=say("flags.assumed", swing=excess.ASSUMED_SWING))
    elif check.variation is None and (factor := data.swings(None).factor) > 2:
        yield Flag(code="overdispersed", text=say("flags.swings", factor=factor))
    gaps, whole = data.observed - data.expected, data.seen - data.due
    if data.clock and len(gaps) > 3 and gaps.max() > 0.5 * whole > math.sqrt(data.due):
        when = data.clock.name(int(gaps.argmax()), say, "when")
        yield Flag(code="one_period", text=say("flags.one_period", worst=when, gap=gaps.max()))
    if unexpected := int(((data.expected == 0) & (data.observed > 0)).sum()):
        text = say("flags.none_expected", count=unexpected)
        yield Flag(code="none_expected", text=text, severity="concern")


def _flip(check: ExcessKeys, data: Toll, main: Measured, setting: Setting, say: Say) -> Flip | None:
    level = setting.thresholds.chance / check.tried
    if main.test.p > level:
        return None
    swings = data.swings(check.variation)
    enough = excess.yardstick_that_ends_it(data.seen, data.due, swings, main.one_sided, level)
    return Flip(text=say("flip", enough=enough))


def _alarms(check: ExcessKeys, data: Toll, say: Say) -> Breakdown:
    assert data.clock
    rows = []
    for level in sorted({*FALSE_ALARMS, data.alarm_level(check)}, reverse=True):
        at = data.alarm(level)
        cells = [say("alarms.never"), "", ""]
        if at is not None:
            totals = (column[: at + 1].sum() for column in (data.observed, data.expected))
            cells = [data.clock.name(at, say), *(say("format.level", value=n) for n in totals)]
        rows.append((say("alarms.level", level=level), *cells))
    again = data.restarted_alarm(data.alarm_level(check))
    sooner = "" if again is None else data.clock.name(again, say, "when")
    return assembly.breakdown(
        "alarms", ("level", "first", "seen", "due"), rows, say, restarted=sooner
    )


def _figures(
    check: ExcessKeys, data: Toll, main: Measured, setting: Setting, say: Say
) -> Iterator[Figure]:
    clock, names = data.clock, [say(f"chart.{name}") for name in ("observed", "expected")]
    captions = charts.captions("chart.counts", say)
    x = clock.years if clock else np.arange(len(data.observed), dtype=float)

    def lines(counts: Floats) -> tuple[Trace, ...]:
        return (
            charts.trace("line" if clock else "dots", x, counts, label=names[0], accent=True),
            charts.trace("dashed" if len(x) > 1 else "bars", x, data.expected, label=names[1]),
        )

    if clock and len(clock) > 2:
        over_time: dict[str, Any] = {"dates": clock.grain != "number"}
        yield Plot(**captions, **over_time, traces=lines(data.observed), y_axis=say("chart.y_axis"))
        if main.test.value > 0:
            yield _monitor(check, data, over_time, say)
    else:
        totals = zip(names, (data.seen, data.due), strict=True)
        rows = (charts.row(name, n, "level", say, accent=name == names[0]) for name, n in totals)
        yield Bars(**captions, rows=tuple(rows))
    if check.lineup:
        yield charts.plot_lineup(
            lines(data.observed),
            lambda rng: lines(rng.poisson(data.expected).astype(float)),
            setting,
            say,
        )


def _monitor(check: ExcessKeys, data: Toll, over_time: dict[str, Any], say: Say) -> Plot:
    assert data.clock
    years, at = data.clock.years, data.alarm(data.alarm_level(check))
    return Plot(
        **charts.captions("chart.monitor", say),
        **over_time,
        y_axis=say("chart.monitor.y_axis"),
        traces=(charts.trace("line", years, data.running, accent=True),),
        levels=(
            Mark(value=excess.threshold(data.alarm_level(check)), label=say("chart.monitor.line")),
        ),
        pins=()
        if at is None
        else (Pin(x=years[at], y=data.running[at], label=data.clock.name(at, say, "short")),),
    )
