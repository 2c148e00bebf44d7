"""Everything that the memo shows of two rates."""

from collections.abc import Iterator
from typing import Any

from claimcheck.checks.common import assembly, subgroups
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.rates import analysis, belief, by_subgroup, charts, neighbours, words
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import Tally
from claimcheck.model.audit import Flag, RowCount
from claimcheck.model.base import Say
from claimcheck.model.figures import Figure
from claimcheck.model.findings import Fact, Finding, Fork, Role
from claimcheck.stats import rate_tests, two_rates
from claimcheck.stats.estimate import LEVEL, Range, excludes_zero
from claimcheck.stats.two_rates import Counts

_FEW_EVENTS = 10


def report(
    check: RatesKeys, data: Tally, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, counts = words.voice(check, data, main, setting), data.counts
    outcome = check.outcome_of(main, setting.thresholds)
    phrasing = words.phrasing(check, main, setting, say)
    split = by_subgroup.split(check, data) if data.strata else None
    flip = neighbours.flip(check, data, main, setting, say)
    times = words.axis_times(check, counts)
    leading: list[Figure] = [
        *(
            [charts.against_margin(check, counts, main, outcome, setting, say)]
            if check.margin
            else []
        ),
        *([subgroups.chart(split, forks, outcome, say, "rates.gap", times)] if split else []),
    ]
    figures = (
        *(leading or [charts.bars(counts, phrasing, say)]),
        *charts.further(check, counts, main, setting, say),
        *(
            neighbours.maps(check, data, main, flip.rows, setting, say)
            if flip and flip.rows
            else ()
        ),
    )
    particular: dict[str, Any] = {
        "rows": RowCount(read=2, used=2),
        "label": words.label(check, say),
        "sides": check.sides(data.names, setting),
        "facts": tuple(_facts(check, data, say)),
        "margin": check.margin or None,
        "bayes_factors": belief.bayes_factors(check, counts, main, say),
        "posteriors": belief.posteriors(check, counts, main, say),
        "flip": flip,
        "limits": assembly.limits(say, "independent", "counted"),
        "figures": figures,
        "breakdowns": (by_subgroup.breakdown(data, say),) if split else (),
        "method_notes": (
            say(f"rates.methods.{main.method}"),
            *_false_alarms(check, counts, forks, say),
        ),
        "formula": say("rates.formula", ratio=counts.c > 0),
        "phrasing": phrasing,
    }
    flags = list(_flags(check, data, main, say))
    finding = assembly.finding(check, main, forks, setting, say, flags, **particular)
    return subgroups.added_to(finding, split, check, main, say)


def _facts(check: RatesKeys, data: Tally, say: Say) -> Iterator[Fact]:
    def rate(events: int, total: int, **whose: object) -> Iterator[Fact]:
        numbers: dict[Role, Range | float] = {
            "share": two_rates.rate_range(events, total),
            "count": events,
            "total": total,
        }
        for role, number in numbers.items():
            yield assembly.fact(number, role, say(f"rates.facts.{role}", **whose), say, **whose)

    for subgroup, counts in [("", data.counts), *by_subgroup.largest(data)]:
        yield from rate(counts.a, counts.n, side=0, subgroup=subgroup)
        yield from rate(counts.c, counts.m, side=1, subgroup=subgroup)
        if not subgroup:
            yield from rate(counts.a + counts.c, counts.n + counts.m, side=None, subgroup="")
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
    if not check.margin and excludes_zero(test) != (test.p <= LEVEL):
        yield Flag(code="borderline", text=say("rates.flags.borderline"))


def _false_alarms(
    check: RatesKeys, counts: Counts, forks: tuple[Fork, ...], say: Say
) -> Iterator[str]:
    if any(fork.false_alarm_rate is not None for fork in forks):
        rates = rate_tests.null_rates(analysis.as_harms(check, counts), check.margin)
        flipped = check.margin and check.better == "higher"
        yield say("rates.methods.false_alarms", rates=[1 - r if flipped else r for r in rates])
