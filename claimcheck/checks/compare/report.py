"""Everything that the memo shows of a comparison."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from claimcheck.checks.common import assembly, subgroups
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.compare import analysis, charts, strength
from claimcheck.checks.compare.family import Family
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import Samples
from claimcheck.model.audit import Flag, RowCount
from claimcheck.model.base import Say
from claimcheck.model.figures import Figure
from claimcheck.model.findings import Breakdown, Fact, Finding, Fork, Phrasing, Role, Side, Weakness
from claimcheck.stats import means, shapes
from claimcheck.stats.multiplicity import benjamini_hochberg

_ROLES: dict[str, Role] = {
    "difference": "difference",
    "ratio": "ratio",
    "cohens_d": "other",
    "overlap": "other",
    "distance": "other",
}
_MOST_LISTED = 25
_UNEQUAL_SPREADS = 1.5
_MOST_FOR_NORMALITY = 5_000


def _label(check: CompareKeys, samples: Samples, say: Say) -> str:
    if len(check.value) > 1:
        return say("check.measure", column=samples.column) or f"“{samples.column}”"
    return check.label or say("check.measure", column=samples.column)


def _unit(samples: Samples, say: Say) -> str:
    return say("check.unit", unit=samples.unit, column=samples.column)


def _sides(check: CompareKeys, samples: Samples, setting: Setting) -> tuple[Side, ...]:
    if check.benchmark:
        own = _label(check, samples, setting.say) or setting.say("compare.the_values")
        fixed = setting.say("compare.the_benchmark")
        return Side(name=samples.column, words=own), Side(name="benchmark", words=fixed)
    sides = check.sides(samples.names, check.group, setting)
    if not check.pairs:
        return sides
    return tuple(
        side if side.words in check.called.values()
        else Side(name=side.name, words=setting.say("compare.paired_side", name=side.name))
        for side in sides
    )  # fmt: skip


def voice(check: CompareKeys, samples: Samples, main: Measured, setting: Setting) -> Say:
    levels = analysis.levels(check, samples, main.method)
    gap = main.quantities["difference"].value
    sides = [side.words for side in _sides(check, samples, setting)]
    return partial(
        setting.say,
        style={
            "unit": _unit(samples, setting.say),
            "yardstick": max(abs(gap), main.test.se or 0),
        },
        sides=sides,
        a=sides[0],
        b=sides[1],
        label=_label(check, samples, setting.say),
        statistic=check.statistic,
        levels=levels,
        sizes=[len(values) for values in samples.shown],
        paired=bool(check.pairs),
        benchmark=bool(check.benchmark),
        cluster=check.cluster
        and (setting.say("check.measure", column=check.cluster) or check.cluster),
        clustered=bool(check.cluster) and not (samples.rows and samples.rows.keeps_rows),
        within=check.subgroup_words(check.within, setting.say),
        alpha=setting.thresholds.chance,
    )


def _family_of_sentences(check: CompareKeys, main: Measured) -> str:
    if main.method == "adjusted":
        return "adjusted"
    if check.benchmark:
        return "benchmark"
    if check.statistic == "median" and check.pairs:
        return "paired_median"
    return "groups" if check.statistic in ("mean", "median") else check.statistic


def _phrasing(
    check: CompareKeys, samples: Samples, main: Measured, setting: Setting, say: Say
) -> Phrasing:
    found = assembly.phrasing(check, _family_of_sentences(check, main), main, setting, say)
    if not check.cluster or (samples.rows and samples.rows.keeps_rows):
        return found
    once = say("compare.once", summed=check.combine == "sum")
    return found.model_copy(
        update={key: f"{getattr(found, key)} {once}" for key in ("plain", "found")}
    )


def report(
    check: CompareKeys, data: Family, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    samples = data.chosen
    say, outcome = voice(check, samples, main, setting), check.outcome_of(main, setting.thresholds)
    phrasing = _phrasing(check, samples, main, setting, say)
    split = (
        charts.by_subgroup(check, samples, samples.rows, setting)
        if check.within and samples.rows
        else None
    )
    reversal = subgroups.weaknesses(split, say) if split and main.method != "adjusted" else ()
    figures: list[Figure] = [charts.strips(check, samples, phrasing, say)]
    if split:
        figures.insert(0, subgroups.chart(split, forks, outcome, say, "compare.gap"))
    figures += charts.further(check, samples, main, setting, say)
    return assembly.finding(
        check,
        main,
        setting,
        say,
        roles=_ROLES,
        flags=[*_flags(check, data, setting, say), *(subgroups.flags(split, say) if split else ())],
        effect="difference",
        forks=forks,
        flagged=tuple(
            _member_name(check, member, say)
            for member, _, p in data.members
            if p <= setting.thresholds.chance
        ),
        rows=RowCount(read=0, used=0),
        label=_label(check, samples, say),
        unit=_unit(samples, say),
        sides=_sides(check, samples, setting),
        facts=tuple(_facts(check, samples, main, split, say)),
        bayes_factors=strength.bayes_factors(check, samples, main, say),
        flip=strength.flip(check, samples, main, setting, say),
        weaknesses=(*reversal, *_other_outcomes(check, data, setting, say)),
        limits=tuple(say(f"compare.limits.{name}") for name in ("individuals", "independent")),
        figures=tuple(figures),
        breakdowns=(_members(check, data, say),) if data.members else (),
        method_notes=(say(f"compare.methods.{main.method}"), *_normality(samples, say)),
        formula=say("compare.formula")
        if check.statistic in ("mean", "median") and not samples.rows and not check.cluster
        else "",
        phrasing=phrasing,
    )


def _facts(
    check: CompareKeys,
    samples: Samples,
    main: Measured,
    split: subgroups.Subgroups | None,
    say: Say,
) -> Iterator[Fact]:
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
    if split:
        what, adjusted = say("compare.quantities.difference"), say("subgroups.chart.adjusted")
        for how, span, subgroup in (
            ("crude", split.crude, ""),
            ("adjusted", split.adjusted, adjusted),
        ):
            label = say(f"subgroups.facts.{how}", what=what)
            yield assembly.fact(span, "difference", label, say, subgroup=subgroup)


def _flags(check: CompareKeys, data: Family, setting: Setting, say: Say) -> Iterator[Flag]:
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


def _other_outcomes(
    check: CompareKeys, data: Family, setting: Setting, say: Say
) -> Iterator[Weakness]:
    """The best of a family says little when others in it clearly go against the claim."""
    against = [
        say("check.measure", column=samples.column) or f"“{samples.column}”"
        for samples, measured, p in data.members
        if p <= setting.thresholds.chance
        and measured.test.value * check.direction < 0
        and samples.column != data.chosen.column
    ]
    if against:
        parts = ("text", "detail", "headline", "sentence", "caveat")
        said = {part: say(f"compare.other_outcomes.{part}", against=against[:5]) for part in parts}
        yield Weakness(code="other_outcomes_reversed", **said)


def _normality(samples: Samples, say: Say) -> Iterator[str]:
    if max(map(len, samples.tested)) <= _MOST_FOR_NORMALITY:
        found = [p for values in samples.tested if (p := shapes.normality(values)) is not None]
        if found:
            yield say("compare.methods.normality", p=min(1, min(found) * len(found)))


def _member_name(check: CompareKeys, samples: Samples, say: Say) -> str:
    column = samples.column if len(check.value) > 1 else ""
    one_pair = check.benchmark or len(check.groups) == 2
    return say("compare.family.member", column=column, names=() if one_pair else samples.names)


def _members(check: CompareKeys, data: Family, say: Say) -> Breakdown:
    raw = np.array([measured.test.p for _, measured, _ in data.members])
    shares = benjamini_hochberg(raw, check.tried)
    rows = []
    for index in np.argsort(raw, kind="stable")[:_MOST_LISTED]:
        samples, measured, holm = data.members[index]
        gap = say("compare.family.gap", value=measured.quantities["difference"].value)
        p = (say("format.p", value=value) for value in (raw[index], holm, shares[index]))
        rows.append((_member_name(check, samples, say), gap, *p))
    groups = {n: x for s, *_ in data.members for n, x in zip(s.names, s.tested, strict=False)}
    plain = len(check.value) == 1 and check.statistic == "mean" and not data.chosen.rows
    return Breakdown(
        title=say("compare.family.title"),
        columns=tuple(say("compare.family.columns").split("|")),
        rows=tuple(rows),
        note=say(
            "compare.family.note",
            shown=len(rows),
            count=len(raw),
            anova=means.welch_anova(list(groups.values())) if plain else None,
        ),
    )
