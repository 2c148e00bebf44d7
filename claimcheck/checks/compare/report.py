"""Everything that the memo shows of a comparison."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from claimcheck.checks.common import assembly, subgroups
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.compare import analysis, charts, family_report, strength, words
from claimcheck.checks.compare.family import Family
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import Samples
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import Fact, Finding, Fork
from claimcheck.stats import shapes

_UNEQUAL_SPREADS = 1.5
_MOST_FOR_NORMALITY = 5_000


def report(
    check: CompareKeys, data: Family, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    samples, alpha = data.chosen, setting.thresholds.chance
    say = words.voice(check, samples, main, setting)
    outcome = check.outcome_of(main, setting.thresholds)
    phrasing = words.phrasing(check, samples, main, setting, say)
    split = charts.by_subgroup(check, samples, setting)
    figures = (
        *([subgroups.chart(split, forks, outcome, say, "compare.gap")] if split else []),
        charts.strips(check, samples, phrasing, say),
        *charts.further(check, samples, main, setting, say),
    )
    plain = check.statistic in ("mean", "median") and not samples.rows and not check.cluster
    clear = [member for member, _, p in data.members if p <= alpha]
    particular: dict[str, Any] = {
        "flagged": tuple(family_report.member_name(check, member, say) for member in clear),
        "label": words.label(check, samples, say),
        "unit": words.unit(samples, say),
        "sides": words.sides_of(check, samples, setting),
        "facts": tuple(_facts(check, samples, main, say)),
        "bayes_factors": strength.bayes_factors(check, samples, main, say),
        "flip": strength.flip(check, samples, main, setting, say),
        "weaknesses": tuple(family_report.other_outcomes(check, data, setting, say)),
        "limits": assembly.limits(say, "individuals", "independent"),
        "figures": figures,
        "breakdowns": (family_report.breakdown(check, data, say),) if data.members else (),
        "method_notes": (say(f"compare.methods.{main.method}"), *_normality(samples, say)),
        "formula": say("compare.formula") if plain else "",
        "phrasing": phrasing,
    }
    flags = list(_flags(data, setting, say))
    finding = assembly.finding(check, main, forks, setting, say, flags, **particular)
    return subgroups.added_to(finding, split, check, main, say)


def _facts(check: CompareKeys, samples: Samples, main: Measured, say: Say) -> Iterator[Fact]:
    own = analysis.levels(check, samples, main.method)
    for side, values in enumerate(samples.shown):
        yield assembly.fact(
            own[side], "level", say("compare.facts.level", side=side), say, side=side
        )
        if len(values) > 1:
            other = "average" if check.statistic == "median" else "median"
            figure = float(values.mean() if other == "average" else np.median(values))
            label = say("compare.facts.other", side=side, other=other)
            yield assembly.fact(figure, "level", label, say, side=side)
            label = say("compare.facts.total", side=side)
            yield assembly.fact(len(values), "total", label, say, side=side)
    if samples.second is not None:
        total = sum(map(len, samples.shown))
        yield assembly.fact(total, "total", say("compare.facts.total", side=None), say)


def _flags(data: Family, setting: Setting, say: Say) -> Iterator[Flag]:
    samples = data.chosen
    if (fewest := min(map(len, samples.tested))) < setting.thresholds.small_group:
        text = say("compare.flags.small", fewest=fewest)
        yield Flag(code="small_group", text=text, severity="concern")
    spreads = sorted(float(values.std()) for values in samples.tested)
    lopsided = samples.second is None or spreads[-1] > _UNEQUAL_SPREADS * spreads[0]
    if lopsided and fewest < 200 and any(map(analysis.is_skewed, samples.tested)):
        yield Flag(code="skewed", text=say("compare.flags.skewed"), severity="concern")
    if samples.blanks:
        text = say("compare.flags.blanks", count=samples.blanks, column=samples.column)
        yield Flag(code="blank", text=text)
    if data.members:
        key = "best_of" if data.size > 1 else "closest"
        yield Flag(code="family", text=say(f"compare.flags.{key}", count=len(data.members)))


def _normality(samples: Samples, say: Say) -> Iterator[str]:
    if max(map(len, samples.tested)) <= _MOST_FOR_NORMALITY:
        found = [p for values in samples.tested if (p := shapes.normality(values)) is not None]
        if found:
            yield say("compare.methods.normality", p=min(1, min(found) * len(found)))
