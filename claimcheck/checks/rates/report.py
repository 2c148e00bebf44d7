"""Everything that the memo shows of two rates."""

from collections.abc import Iterator
from functools import partial

from claimcheck.checks.common import assembly, subgroups
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.rates import analysis, belief, charts, neighbours
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import Tally
from claimcheck.model.audit import Flag, RowCount
from claimcheck.model.base import Say
from claimcheck.model.figures import Figure
from claimcheck.model.findings import Breakdown, Fact, Finding, Fork, Role
from claimcheck.stats import rate_tests, two_rates
from claimcheck.stats.estimate import LEVEL, Range
from claimcheck.stats.strata import mantel_haenszel
from claimcheck.stats.two_rates import Counts

_ROLES: dict[str, Role] = {"ratio": "ratio", "difference": "points", "odds_ratio": "odds_ratio"}
_FEW_EVENTS = 10


def _label(check: RatesKeys, say: Say) -> str:
    columns = (*check.event[:1], check.outcome, check.events) if len(check.event) < 2 else ()
    found = (say("check.measure", column=column) for column in columns if column)
    return check.label or next(filter(None, found), "")


def voice(check: RatesKeys, data: Tally, main: Measured, setting: Setting) -> Say:
    counts = data.counts
    highest = max(counts.a / counts.n, counts.c / counts.m)
    # Percentages with leading zeros are hard to read, so rare events are given per 100,000.
    out_of = check.out_of or (100_000 if 0 < highest < 0.003 and not check.margin else None)
    sides = [side.words for side in check.sides(data.names, check.group, setting)]
    return partial(
        setting.say,
        style={
            "out_of": out_of,
            "yardstick": max(abs(counts.gap), main.test.se or 0),
            "in_points": True,
        },
        sides=sides,
        a=sides[0],
        b=sides[1],
        rate=setting.say("rates.rate", label=_label(check, setting.say)),
        events=[counts.a, counts.c],
        totals=[counts.n, counts.m],
        within=check.subgroup_words(check.within, setting.say),
        margin=check.margin,
        worse="lower" if check.better == "higher" else "higher",
        alpha=setting.thresholds.chance,
    )


def report(
    check: RatesKeys, data: Tally, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, counts = voice(check, data, main, setting), data.counts
    is_adjusted = main.method == "mantel_haenszel"
    outcome = check.outcome_of(main, setting.thresholds)
    family = "margin" if check.margin else "adjusted" if is_adjusted else "overall"
    both = [say("rates.with_counts", side=side) for side in (0, 1)]
    relative = any(amount.form in ("ratio", "percent") for amount in check.claimed.values())
    ratio = main.quantities["ratio"].value if relative and "ratio" in main.quantities else None
    phrasing = assembly.phrasing(check, family, main, setting, say, figures=both, ratio=ratio)
    split = _subgroups(check, data) if data.strata else None
    flip = None if is_adjusted else neighbours.flip(check, data, main, setting, say)

    figures: list[Figure] = [charts.bars(counts, phrasing, say)]
    if split:
        figures = [subgroups.chart(split, forks, outcome, say, "rates.gap")]
    if check.margin:
        figures.insert(0, charts.against_margin(check, counts, main, outcome, setting, say))
        figures = figures[: 1 + bool(split)]
    figures += charts.further(check, counts, main, setting, say)
    if flip and flip.rows:
        figures += neighbours.maps(check, data, main, flip.rows, setting, say)
    return assembly.finding(
        check,
        main,
        setting,
        say,
        roles=_ROLES,
        flags=[*_flags(check, data, main, say), *(subgroups.flags(split, say) if split else ())],
        effect="difference",
        forks=forks,
        rows=RowCount(read=2, used=2),
        label=_label(check, say),
        sides=check.sides(data.names, check.group, setting),
        facts=tuple(_facts(check, data, say)),
        margin=check.margin or None,
        bayes_factors=belief.bayes_factors(check, counts, main, say),
        posteriors=belief.posteriors(check, counts, main, say),
        flip=flip,
        weaknesses=subgroups.weaknesses(split, say)
        if split and not is_adjusted and not check.margin
        else (),
        limits=tuple(say(f"rates.limits.{name}") for name in ("independent", "counted")),
        figures=tuple(figures),
        breakdowns=(_by_subgroup(data, say),) if split else (),
        method_notes=(
            say(f"rates.methods.{main.method}"),
            *_false_alarms(check, counts, forks, say),
        ),
        formula=say("rates.formula", ratio=counts.c > 0),
        phrasing=phrasing,
    )


def _largest(data: Tally, most: int) -> list[tuple[str, Counts]]:
    by_size = sorted(data.strata, key=lambda name: -data.strata[name].n - data.strata[name].m)
    kept = set(by_size[:most])
    return [(name, counts) for name, counts in data.strata.items() if name in kept]


def _subgroups(check: RatesKeys, data: Tally) -> subgroups.Subgroups:
    return subgroups.Subgroups(
        crude=analysis.crude_quantities(data.counts)["difference"],
        adjusted=analysis.adjusted(check, data).quantities["difference"],
        shown=[(name, two_rates.gap_range(c)) for name, c in _largest(data, subgroups.MOST_SHOWN)],
        count=len(data.strata),
        unmatched_rows=data.unmatched,
    )


def _by_subgroup(data: Tally, say: Say) -> Breakdown:
    alike = mantel_haenszel(list(data.strata.values())).p_alike
    higher = sum(counts.gap > 0 for counts in data.strata.values())
    return Breakdown(
        title=say("subgroups.table"),
        columns=(say("subgroups.column"), *(say("chart.side", side=side) for side in (0, 1))),
        rows=tuple(
            (
                name,
                say("rates.chart.bar", events=counts.a, total=counts.n),
                say("rates.chart.bar", events=counts.c, total=counts.m),
            )
            for name, counts in [*_largest(data, 20), (say("subgroups.chart.crude"), data.counts)]
        ),
        note=say("rates.subgroups_note", higher=higher, count=len(data.strata), p_alike=alike),
    )


def _facts(check: RatesKeys, data: Tally, say: Say) -> Iterator[Fact]:
    for subgroup, counts in [("", data.counts), *_largest(data, 20)]:
        pooled = (counts.a + counts.c, counts.n + counts.m)
        for side, (events, total) in (
            (0, (counts.a, counts.n)),
            (1, (counts.c, counts.m)),
            (None, pooled),
        ):
            if side is None and subgroup:
                continue
            numbers: dict[Role, Range | float] = {
                "share": two_rates.rate_range(events, total),
                "count": events,
                "total": total,
            }
            for role, number in numbers.items():
                label = say(f"rates.facts.{role}", side=side, subgroup=subgroup)
                yield assembly.fact(number, role, label, say, side=side, subgroup=subgroup)
    if data.strata:
        crude, adjusted = analysis.crude_quantities(data.counts), analysis.adjusted(check, data)
        for how, quantities in (("crude", crude), ("adjusted", adjusted.quantities)):
            for name, span in quantities.items():
                label = say(f"subgroups.facts.{how}", what=say(f"rates.quantities.{name}"))
                yield assembly.fact(
                    span,
                    _ROLES[name],
                    label,
                    say,
                    subgroup=say("subgroups.chart.adjusted") if how == "adjusted" else "",
                )
    if check.margin:
        yield assembly.fact(check.margin, "points", say("rates.facts.margin"), say)


def _flags(check: RatesKeys, data: Tally, main: Measured, say: Say) -> Iterator[Flag]:
    counts, test = data.counts, main.test
    if "ratio" not in main.quantities:
        yield Flag(code="no_ratio", text=say("rates.flags.no_ratio"))
    if counts.a + counts.c < _FEW_EVENTS:
        yield Flag(code="few_events", text=say("rates.flags.few_events"), severity="concern")
    if len(data.non_events) > 1:
        yield Flag(
            code="non_events", text=say("rates.flags.non_events", labels=data.non_events[:12])
        )
    if data.rows_added:
        yield Flag(code="rows_added", text=say("rates.flags.rows_added", rows=data.rows_added))
    excludes_zero = (test.low or 0) * (test.high or 0) > 0
    if not check.margin and excludes_zero != (test.p <= LEVEL):
        yield Flag(code="borderline", text=say("rates.flags.borderline"))


def _false_alarms(
    check: RatesKeys, counts: Counts, forks: tuple[Fork, ...], say: Say
) -> Iterator[str]:
    if any(fork.false_alarm_rate is not None for fork in forks):
        rates = rate_tests.null_rates(analysis.as_harms(check, counts), check.margin)
        flipped = check.margin and check.better == "higher"
        yield say("rates.methods.false_alarms", rates=[1 - r if flipped else r for r in rates])
