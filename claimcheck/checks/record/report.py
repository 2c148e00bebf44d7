"""Everything that the memo shows of a record."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from claimcheck.checks.common import assembly, series_report, series_words
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.record import charts
from claimcheck.checks.record.keys import RecordKeys
from claimcheck.checks.record.standing import Standing
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import Breakdown, Fact, Finding, Flip, Fork, Phrasing, Weakness
from claimcheck.stats import summaries

_LATELY, _ROUTINE = 10, 4
"""Records are routine if this many of the last so many periods set one."""
_SHORT = 5
"""With fewer periods than this, "a record" says next to nothing."""
_LISTED = 5


def voice(check: RecordKeys, standing: Standing, setting: Setting) -> Say:
    series, say, rival = standing.series, setting.say, standing.rival
    pair = series.values[[standing.at, rival]]
    # Three digits where the figures have them, and enough to tell it from its nearest rival.
    fine = min(abs(standing.beyond[rival]) * 10 or np.inf, float(np.abs(pair).max()) / 10)
    name = partial(series.clock.name, say=say)
    beaten = standing.last_beaten
    speaking = check.speaking_of(series, max(fine, 10 * summaries.resolution(pair)), setting)
    return partial(
        speaking,
        **({"subject": speaking(f"moves.{check.moves}")} if check.moves else {}),
        est=say("est.up" if standing.way > 0 else "est.down"),
        er=say("er.up" if standing.way > 0 else "er.down"),
        name=name(standing.at),
        when=name(standing.at, form="when"),
        figure=standing.value,
        rank=standing.rank,
        joint=standing.tie is not None,
        rival=name(rival, form="when"),
        rival_figure=series.values[rival],
        first=name(standing.first if standing.rank > 1 else 0),
        from_start=standing.first == 0,
        beaten=name(beaten) if beaten is not None else "",
        season=standing.one_season,
        count=len(standing.others) + 1,
    )


def report(
    check: RecordKeys, standing: Standing, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, series = voice(check, standing, setting), standing.series
    true = standing.is_placed(check.place)
    other_end = replace(standing, way=-standing.way).is_placed(check.place)
    # "The best" is the highest unless something says otherwise; "the worst" is as often the lowest.
    doubtful = other_end or (true and "worst" in setting.claim.lower())
    unsure = standing.boast.is_a_judgement and not check.direction and doubtful
    # A claim about why it happened takes the record itself as a plain fact.
    on_the_record = setting.design == "records" and setting.asserts != "pattern"
    refuted = "" if true or unsure else say("stands")
    weaknesses = [assembly.weakness("which_end", say)] if unsure else []
    weaknesses += _weaknesses(check, standing, say) if true else ()
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        (*series.flags, *_flags(standing, say)),
        label=check.label or say("check.measure", column=check.value),
        unit=series.unit,
        rivals=series_report.rivals(check, series, say),
        refuted=refuted,
        overstates=series_words.says_more(check, setting.claim, say),
        confirmed=true and on_the_record and check.expect != "chance",
        facts=(*_facts(standing, say), *series_words.years_quoted(series, setting.claim, say)),
        weaknesses=tuple(weaknesses),
        phrasing=_phrasing(standing, say),
        bayes_factors=assembly.cauchy_factors(main.detail.factor, standing.way, say)
        if main.detail
        else (),
        flip=Flip(text=say("flip", gap=abs(main.quantities["difference"].value))),
        figures=tuple(charts.figures(check, standing, main, setting, say)),
        breakdowns=(_leaders(standing, say),),
        limits=assembly.limits(say, "length", "recorded", "why"),
        method_notes=(
            say(
                "method_note",
                tested=main.tested,
                logs=series.steadied(counts=standing.series.counts)[1],
            ),
        ),
        formula=say("formula", lowest=standing.way < 0),
        asks=(say("asks.earlier"), say("series.asks.revised")),
        terms={
            "stands": say("stands"),
            "refuted": refuted,
            "tested": "yes" if main.tested else "",
            "rank": say("quantities.rank"),
            "lead": say("format.difference", value=abs(main.quantities["difference"].value)),
        },
    )


def _phrasing(standing: Standing, say: Say) -> Phrasing:
    series, lately = standing.series, min(_LATELY, standing.at - 1)
    adjusted = replace(standing, series=series.on(series.bases[-1]))
    records = standing.records_before(_LATELY)
    caveat = say(
        "caveat.own",
        how=adjusted.series.basis if adjusted.rank > standing.rank == 1 else "",
        top=series.clock.name(adjusted.rival, say, "when"),
        routine=records if standing.last_beaten is None and records >= _ROUTINE else 0,
        lately=lately,
    )
    headline, sentence = say("headline"), say("sentence")
    return Phrasing(
        question=say("question"),
        plain_headline=headline,
        plain=sentence,
        found_headline=headline,
        found=sentence,
        uncertainty="",
        method=say("for_readers"),
        caveat=caveat,
    )


def _weaknesses(check: RecordKeys, standing: Standing, say: Say) -> Iterator[Weakness]:
    boast, series = standing.boast, standing.series
    outright = check.place.value == 1 and not check.place.bound
    of_all_time = not (boast.years or boast.since) and (boast.ever or not check.since)

    def named(code: str, index: int) -> Weakness:
        values = {"other": series.clock.name(index, say, "when"), "value": series.values[index]}
        return assembly.weakness(code, say, **values)

    if standing.cut_short or (of_all_time and standing.at < _SHORT - 1):
        yield assembly.weakness("short_series", say, start=series.clock.name(0, say))
    if outright and standing.tie is not None and not boast.shared:
        yield named("tied", standing.tie)
    if outright and of_all_time and standing.last_beaten is not None:
        yield named("beaten_earlier", standing.last_beaten)
    outdated = not replace(standing, with_later=True).is_placed(check.place)
    if outdated and standing.overtaken is not None and not boast.at_the_time:
        yield named("overtaken", standing.overtaken)


def _facts(standing: Standing, say: Say) -> Iterator[Fact]:
    series = standing.series
    quoted = (standing.rival, standing.last_beaten, standing.overtaken)
    for index in sorted({index for index in quoted if index is not None}):
        label = say("facts.other", other=series.clock.name(index, say))
        yield assembly.fact(float(series.values[index]), "level", label, say)
    if standing.at:
        step = standing.value - float(series.values[standing.at - 1])
        yield assembly.fact(step, "difference", say("facts.step"), say)
    if (rival := float(series.values[standing.rival])) > 0 and standing.value >= 0:
        yield assembly.fact(standing.value / rival, "ratio", say("facts.ratio"), say)


def _flags(standing: Standing, say: Say) -> Iterator[Flag]:
    steps = standing.series.clock.steps[standing.first : standing.at + 1]
    missing = round(steps[-1] - steps[0]) + 1 - len(steps)
    if missing > 0 and standing.series.clock.grain != "day":
        yield Flag(
            code="periods_missing", text=say("flags.missing", missing=missing), severity="concern"
        )


def _leaders(standing: Standing, say: Say) -> Breakdown:
    series, ranked = standing.series, np.append(standing.others, standing.at)
    beyond = standing.beyond[ranked]
    rows = tuple(
        (
            say("leaders.name", other=series.clock.name(int(ranked[at]), say)),
            say("format.rank", value=1 + np.count_nonzero(beyond > beyond[at])),
            say("format.level", value=series.values[ranked[at]]),
        )
        for at in np.argsort(-beyond, kind="stable")[:_LISTED]
    )
    return assembly.breakdown("leaders", ("period", "rank", "figure"), rows, say)
