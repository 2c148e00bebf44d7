"""Everything that the memo shows of a before-and-after comparison."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from claimcheck.checks.before_after import analysis, belief, figures
from claimcheck.checks.before_after.keys import BeforeAfterKeys
from claimcheck.checks.before_after.split import Split
from claimcheck.checks.common import assembly, series_report, series_words
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import Fact, Finding, Fork, Weakness
from claimcheck.stats import change, slopes
from claimcheck.stats.estimate import Z

_FEW_PERIODS = 8
_TOO_MANY_PLACEBOS = 0.2


def voice(check: BeforeAfterKeys, split: Split, main: Measured, setting: Setting) -> Say:
    series, found = split.series, main.quantities
    levels = found["after"].value, found["before"].value
    moves = abs(levels[0] - levels[1]), abs(found["difference"].value)
    whole = all(float(level).is_integer() for level in levels) and series.basis == "raw"
    say = check.speaking_of(series, max(*moves, 10.0 * whole), setting)
    ends = {"first": 0, "last_before": split.at - 1, "at": split.at, "last": len(series) - 1}
    names: dict[str, Any] = {name: series.clock.name(at, say) for name, at in ends.items()}
    known = {
        "when": [series.clock.name(at, say, "when") for at in (split.at, split.at - 1, 0)],
        "after": levels[0],
        "before": levels[1],
        "periods": [len(series) - split.at, split.at],
        "counts": series.counts,
        "control": check.control and (say("check.measure", column=check.control) or check.control),
        "trend": split.trend,
        "seasons": len(split.background) > split.trend,
        "trigger": split.trigger * split.has_baseline,
        "ratio": vars(found["ratio"]) if "ratio" in found else None,
        "difference": vars(found["difference"]),
        "in_logs": split.in_logs,
        "weighed": check.effect.text if check.effect else "",
    }
    say = partial(say, **names, **known)
    words = {name: say(f"words.{name}") for name in ("figures", "allowing")}
    return partial(say, **words, limits=_limits(main, say))


def _limits(main: Measured, say: Say) -> str:
    found = main.quantities
    span = found["ratio"].through(lambda r: r - 1) if "ratio" in found else found["difference"]
    if span.low is None or span.high is None:
        return ""
    sizes = [say("words.size", end=end) for end in (span.low, span.high)]
    return say("series.range", low=span.low, high=span.high, sizes=sizes)


def report(
    check: BeforeAfterKeys, split: Split, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, series, working = voice(check, split, main, setting), split.series, main.detail
    phrasing = assembly.phrasing(check, "step", main, setting, say)
    placebos = [fork for fork in forks if fork.choice == "placebo"]
    shown = [
        figures.with_step(split, main, phrasing.found_headline, say),
        *figures.beside_control(split, say),
        *figures.among_placebos(split, main, placebos, say),
        *(
            [series_report.lineup(series, working, setting, say)]
            if check.lineup and working
            else []
        ),
    ]
    after, before = split.means(series.values)
    # A matter of record is judged on the figures themselves, with nothing allowed for.
    as_recorded: dict[str, Any] = {"way": int(np.sign(after - before))} if setting.is_fact else {}
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        (*series_report.flags(series, say), *_flags(check, split, main, say)),
        **series_report.described(split.whole, split.window, say) | as_recorded,
        phrasing=phrasing.model_copy(update={"caveat": _caveat(split, main, say)}),
        figures=shown,
        overstates=series_words.says_more(check, setting.claim, say),
        facts=[*_facts(split, main, say), *series_words.years_quoted(series, setting.claim, say)],
        bayes_factors=belief.bayes_factors(check, split, main, say),
        flip=series_report.flip(check, series, main, setting, say),
        weaknesses=[*_weaknesses(check, split, main, placebos, setting, say)],
        limits=assembly.limits(say, "timing", "step", "recorded"),
        method_notes=[
            say(f"methods.{main.method}"),
            *([series_report.method_note(series, working, say)] if working else []),
        ],
        formula=say("formula"),
        asks=[say("asks.picked"), say("asks.elsewhere")],
        terms={"weighed": check.effect.text if check.effect else ""},
    )


def _caveat(split: Split, main: Measured, say: Say) -> str:
    if main.method != "series":
        return say(f"caveat.{main.method}")
    return "" if split.trend or split.control is not None else say("caveat.earlier_trend")


def _facts(split: Split, main: Measured, say: Say) -> Iterator[Fact]:
    level = analysis.expected(split, main.test.value)
    yield assembly.fact(level, "level", say("facts.expected"), say)
    for name, side in (("after", split.after), ("before", ~split.after)):
        yield assembly.fact(float(side.sum()), "other", say(f"facts.periods_{name}"), say)
        if split.series.counts:
            total = float(split.series.raw[side].sum())
            yield assembly.fact(total, "count", say(f"facts.total_{name}"), say)


def _flags(check: BeforeAfterKeys, split: Split, main: Measured, say: Say) -> Iterator[Flag]:
    if main.method == "two_counts":
        later, earlier, exposure = analysis.totals(split, None)
        hides = change.variation_that_hides(later, earlier, Z, exposure)
        text = say("flags.two_counts", assumed=change.ASSUMED_VARIATION, hides=hides)
        yield Flag(code="assumed_variation", text=text, severity="concern")
    elif main.method != "series":
        yield Flag(code=main.method, text=say(f"methods.{main.method}"), severity="concern")
    elif len(split.series) < _FEW_PERIODS:
        yield Flag(code="few_periods", text=say("flags.few_periods"), severity="concern")
    if not split.trend and split.control is None:
        yield Flag(code="no_trend_term", text=say("flags.no_trend_term"))
    if "ratio" not in main.quantities:
        yield Flag(code="no_ratio", text=say("flags.no_ratio"))
    if check.lineup and not main.detail:
        yield Flag(code="no_lineup", text=say("flags.no_lineup"))


def _weaknesses(
    check: BeforeAfterKeys,
    split: Split,
    main: Measured,
    placebos: list[Fork],
    setting: Setting,
    say: Say,
) -> Iterator[Weakness]:
    working = main.detail
    yield from series_words.another_date(split.series.clock, split.at, setting.claim, say)
    if check.outcome_of(main, setting.thresholds) != "present" or setting.is_fact:
        return
    as_clear = sum((fork.p_alone or 1) <= main.test.p for fork in placebos)
    if as_clear >= max(2, _TOO_MANY_PLACEBOS * len(placebos)):
        yield assembly.weakness("placebo_dates", say, as_clear=as_clear, count=len(placebos))
    steps = split.series.clock.steps
    if working and slopes.may_be_walk(working.y, working.term, working.others, steps):
        yield assembly.weakness("may_be_wandering", say)
