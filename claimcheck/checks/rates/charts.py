"""The charts of two rates."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy import special

from claimcheck.checks.common import charts
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.words import axis_times
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars, Estimate, Figure, Icons, Intervals, Mark
from claimcheck.model.findings import Phrasing
from claimcheck.stats import two_rates
from claimcheck.stats.two_rates import Counts


def _rows(counts: Counts, key: str, say: Say) -> tuple[Estimate, ...]:
    return tuple(
        Estimate(
            label=say("chart.side", side=side),
            value=events / total,
            text=say(key, events=events, total=total),
            accent=side == 0,
        )
        for side, (events, total) in enumerate(((counts.a, counts.n), (counts.c, counts.m)))
    )


def bars(counts: Counts, phrasing: Phrasing, say: Say) -> Bars:
    return Bars(
        title=phrasing.found_headline,
        alt=phrasing.plain,
        rows=_rows(counts, "rates.chart.bar", say),
    )


def against_margin(
    check: RatesKeys, counts: Counts, main: Measured, outcome: str, setting: Setting, say: Say
) -> Intervals:
    """The range that matches the one-sided test: it ends inside the margin when that passes."""
    alpha = setting.thresholds.chance / check.tried
    z = -float(special.ndtri(alpha))
    gap, se = main.test.value, main.test.se or 0
    span = two_rates.gap_range(counts, z)
    low, high = (
        (gap - z * se, gap + z * se) if main.method == "mantel_haenszel" else (span.low, span.high)
    )
    harm = -1 if check.better == "higher" else 1
    values = {"worst": harm * ((low if harm < 0 else high) or 0), "level": 1 - 2 * alpha}
    label, text = say("rates.chart.margin.row"), say("rates.gap", value=gap)
    return Intervals(
        title=say(f"rates.chart.margin.{outcome}", **values),
        alt=say("rates.chart.margin.alt", gap=gap, **values),
        note=say("rates.chart.margin.note", **values),
        axis=say("chart.gap_axis"),
        times=axis_times(check, counts),
        rows=(Estimate(label=label, value=gap, low=low, high=high, text=text, accent=True),),
        marks=(
            Mark(value=0, label=say("chart.no_gap")),
            Mark(value=harm * check.margin, label=say("rates.chart.margin.mark"), accent=True),
        ),
    )


def further(
    check: RatesKeys, counts: Counts, main: Measured, setting: Setting, say: Say
) -> Iterator[Figure]:
    events, n, m = counts.a + counts.c, counts.n, counts.m
    possible, chances = two_rates.shuffled_counts(events, n, m)
    if main.method == "fisher":
        extreme = two_rates.fisher_tails(chances) <= main.test.p * (1 + 1e-9)
        gaps = possible / n - (events - possible) / m
        yield from charts.by_chance(
            gaps, extreme, counts.gap, say, axis_times(check, counts), chances
        )
    # A rate that would round to no square at all cannot be shown this way.
    if min((rate for rate in (counts.a / n, counts.c / m) if rate), default=0) >= 0.001:
        values = {"first": counts.a / n, "second": counts.c / m}
        yield Icons(
            title=say("rates.chart.icons.title", **values),
            alt=say("rates.chart.icons.alt", **values),
            rows=_rows(counts, "rates.chart.icons.row", say),
        )
    if check.lineup:

        def shuffled(rng: np.random.Generator) -> tuple[Estimate, ...]:
            a = int(rng.choice(possible, p=chances))
            return _rows(replace(counts, a=a, c=events - a), "rates.chart.bar", say)

        yield charts.lineup(_rows(counts, "rates.chart.bar", say), shuffled, setting, say)
