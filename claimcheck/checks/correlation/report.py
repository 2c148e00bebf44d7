"""Everything that the memo shows of a link."""

import re
from collections.abc import Iterator
from functools import partial

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.correlation import analysis, charts, strength, words
from claimcheck.checks.correlation.keys import CorrelationKeys
from claimcheck.checks.correlation.pairs import Pairs
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import Fact, Finding, Fork, Weakness
from claimcheck.stats.estimate import Range

_TOO_PERFECT = 0.9999
_SIZE_WORDS = {
    re.compile(r"(?i)\b(perfect(ly)?|in lockstep|(entirely|completely) \w+)\b"): 0.9,
    re.compile(r"(?i)\b(strong|close|tight|high)(ly)? (correlat|link|relat|associat|tied)\w*"): 0.5,
}
"""The least correlation that earns each. Cohen (1988) calls 0.5 large."""


def report(
    check: CorrelationKeys, data: Pairs, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, alpha = words.voice(check, data, main, setting), setting.thresholds.chance
    decisive = strength.decisive(check, data, main, setting)
    named = [words.name(check, data, point, say) for point in decisive]
    curve_flags, turns = _curvature(check, data, setting, say)
    sides = words.sides(check, say)
    crude = analysis.ours(data.raw.points, None) if check.is_adjusted else None
    phrasing = assembly.phrasing(
        check, "link", main, setting, say, raw_is_clear=bool(crude and crude.test.p <= alpha)
    )
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        [*data.flags, *curve_flags, *_flags(data, main, setting, say)],
        label=sides[1].words,
        unit=words.unit(data, check.y, check.unit, say),
        sides=sides,
        phrasing=phrasing,
        facts=tuple(_facts(data, main, say)),
        bayes_factors=strength.bayes_factors(check, data, main, say),
        flip=strength.flip(check, data, main, named, alpha, say),
        weaknesses=(*turns, *strength.reversal(data, main, alpha, say)),
        figures=tuple(charts.figures(check, data, main, forks, decisive, setting, say)),
        breakdowns=tuple(charts.extremes(check, data, say)),
        limits=assembly.limits(say, "cause", "range", "units", "independent"),
        method_notes=(say(f"methods.{main.method}"), say("methods.belief")),
        overstates=_overreach(setting.claim, main, say),
        formula=say("formula"),
        terms={"x": sides[0].words, "y": sides[1].words, "r": check.effect_text(main, say)},
    )


def _overreach(claim: str, main: Measured, say: Say) -> str:
    unearned = (words for words, least in _SIZE_WORDS.items() if abs(main.test.value) < least)
    said = (found[0] for words in unearned if (found := words.search(claim)))
    return next((say("too_strong", words=words) for words in said), "")


def _curvature(
    check: CorrelationKeys, data: Pairs, setting: Setting, say: Say
) -> tuple[list[Flag], list[Weakness]]:
    if not (bend := strength.bend(data, setting.thresholds.chance_unplanned)):
        return [], []
    say = partial(
        say, upwards=bend[0].test.value > 0, turn=words.x_level(check, data, bend[1], say)
    )
    if not strength.turns_back(data, bend[1], setting.thresholds.chance):
        return [Flag(code="curved", text=say("flags.curved"))], []
    weakness = assembly.weakness("turns_back", say)
    return [Flag(code="curved", text=weakness.detail, severity="concern")], [weakness]


def _flags(data: Pairs, main: Measured, setting: Setting, say: Say) -> Iterator[Flag]:
    if (count := analysis.units(data)) < setting.thresholds.small_group:
        yield Flag(code="small_group", text=say("flags.small", count=count), severity="concern")
    elif abs(main.test.value) > _TOO_PERFECT:
        yield Flag(code="perfect", text=say("flags.perfect"), severity="concern")
    if data.raw.r * main.test.value < 0 and main.test.p <= setting.thresholds.chance:
        yield Flag(code="simpsons_paradox", text=say("flags.reversed"))


def _facts(data: Pairs, main: Measured, say: Say) -> Iterator[Fact]:
    step, rise = words.step(data), Range(*words.rise(data, main))
    yield assembly.fact(rise, "difference", say("facts.rise"), say)
    yield assembly.fact(step, "other", say("facts.step"), say)
    yield assembly.fact(len(data.line.x), "total", say("facts.total"), say)
    for end, (_, x, y) in zip(("highest", "lowest"), charts.fifths(data), strict=False):
        yield assembly.fact(x, "other", say("facts.fifth", end=end, of_y=False), say)
        yield assembly.fact(y, "level", say("facts.fifth", end=end, of_y=True), say)
