"""A poll's charts: each share with its margin, the gap with its own, and what chance draws."""

from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common import charts
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.poll import analysis
from claimcheck.checks.poll.keys import PollKeys
from claimcheck.model.base import Say
from claimcheck.model.figures import Estimate, Figure, Intervals, Lineup, Mark
from claimcheck.model.findings import Outcome
from claimcheck.stats.estimate import Tested

_MOST_SHOWN = 8


def figures(
    check: PollKeys, main: Measured, outcome: Outcome, setting: Setting, say: Say
) -> Iterator[Figure]:
    if main.tested and check.question != "benchmark":
        yield _gap(check, main, outcome, say)
    yield _shares(check, main, outcome, say)
    if main.test.se:
        yield from charts.bell(main.test.value, main.test.se, say, 100)
    if check.lineup and main.test.se:
        yield _lineup(main.test, setting, say)


def _gap(check: PollKeys, main: Measured, outcome: Outcome, say: Say) -> Intervals:
    """Two shares' margins can overlap when the gap is clear, so the gap gets a chart of its own."""
    test, text = main.test, check.effect_text(main, say)
    values = {"outcome": outcome, "gap": test.value, "low": test.low, "high": test.high}
    margins = {"own": ((test.high or 0) - (test.low or 0)) / 2, "one": 0.98 / check.now.size**0.5}
    return Intervals(
        rows=(Estimate(label=say("chart.gap.row"), text=text, accent=True, **vars(test.span)),),
        marks=(Mark(value=0, label=say("chart.gap.zero")),),
        times=100,
        axis=say("chart.gap_axis"),
        **charts.captions("chart.gap", say, **values, **margins),
    )


def _shares(check: PollKeys, main: Measured, outcome: Outcome, say: Say) -> Intervals:
    waves = {"before": check.before, "now": check.now} if check.earlier else {"": check.now}
    rows = [
        charts.row(
            say("chart.shares.row", name=check.calls(name) or name, when=when),
            analysis.share_range(wave, name),
            "share",
            say,
            accent=name == check.first,
        )
        for name in list(check.shares)[: _MOST_SHOWN // len(waves)]
        for when, wave in waves.items()
        if wave.share_of(name) is not None
    ]
    share = main.quantities["share"]
    limit = [] if check.benchmark is None else [Mark(value=check.benchmark, label=say("benchmark"))]
    return Intervals(
        rows=tuple(rows),
        marks=tuple(limit),
        times=100,
        axis=say("chart.shares.axis"),
        **charts.captions("chart.shares", say, outcome=outcome, low=share.low, high=share.high),
    )


def _lineup(test: Tested, setting: Setting, say: Say) -> Lineup:
    def panel(gap: float) -> tuple[Estimate, ...]:
        row = Estimate(label=say("chart.gap.row"), value=gap, text="", accent=True)
        return row, Estimate(label=say("chart.gap.zero"), value=0, text="")

    def by_chance(rng: np.random.Generator) -> tuple[Estimate, ...]:
        return panel(float(rng.normal(0, test.se or 0)))

    return charts.lineup(panel(test.value), by_chance, setting, say)
