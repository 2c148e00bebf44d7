"""What a pause needs besides a slowdown: a trend to stop, a stop, and other flat spells."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from claimcheck.checks.common import assembly, charts
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.trend import analysis
from claimcheck.checks.trend.analysis import Stretch
from claimcheck.checks.trend.keys import TrendKeys
from claimcheck.model.base import Say
from claimcheck.model.figures import Mark, Pin, Plot
from claimcheck.model.findings import Breakdown, Weakness
from claimcheck.stats import slopes
from claimcheck.stats.estimate import LEVEL, Range, excludes_zero

_STILL_GOING, _MAY_BE_GOING = 0.2, 0.5
"""Shares of the old pace: one that is plainly not a stop, and one that a stop must rule out."""
_DECADE = 10


@dataclass(frozen=True)
class Spells:
    """Of all the runs of `length` periods from `first` to `last`, how many were flat."""

    test: str
    length: int
    first: str
    last: str
    count: int
    flat: int


def _onwards(main: Measured) -> Range:
    """The pace since the pause, as a share of the pace before it."""
    before = main.quantities["slope_before"].value
    return main.quantities["slope_since"].through(lambda slope: slope / before if before else 0)


def refuted(check: TrendKeys, stretch: Stretch, main: Measured, setting: Setting, say: Say) -> str:
    """A trend that plainly went on has not stopped, whether or not it slowed."""
    onwards = _onwards(main)
    if check.pause != "stopped" or check.expectation == "chance" or stretch.pause is None:
        return ""
    if onwards.value < _STILL_GOING or not excludes_zero(onwards):
        return ""
    since = stretch.moved(start=stretch.pause, pause=None)
    alone = analysis.measure(check.changed(method=None), since, setting, quick=True)
    goes_on = alone.test.p <= LEVEL and alone.test.value * main.quantities["slope_since"].value > 0
    return say("pause.refuted") if goes_on or main.test.p <= LEVEL else ""


def weaknesses(check: TrendKeys, main: Measured, setting: Setting, say: Say) -> Iterator[Weakness]:
    """Failing to find a rise since is no evidence of a stop: much of it must be ruled out."""
    if check.outcome_of(main, setting.thresholds) != "present":
        return
    onwards, gap = _onwards(main), check.gap_that_matters()
    before = main.quantities["slope_before"]
    most = gap / abs(before.value) if gap and before.value else _MAY_BE_GOING
    if not excludes_zero(before) and check.pause != "quickened":
        yield assembly.weakness("no_trend_before", say)
    elif check.pause == "stopped" and (onwards.high or 0) > most and not excludes_zero(onwards):
        yield assembly.weakness("may_not_have_stopped", say)


def spells(stretch: Stretch, main: Measured, say: Say) -> list[Spells]:
    """Earlier runs as flat as this one, and in a long yearly series the decades with no rise."""
    assert stretch.pause is not None
    whole, length = stretch.whole, stretch.stop - stretch.pause
    way = np.sign(main.quantities["slope_before"].value) or 1

    def counted(test: str, first: int, stop: int, length: int, limit: float) -> Spells:
        part = whole[first:stop]
        each = way * slopes.rolling(part.values, part.clock.years, length)
        names = part.clock.name(0, say), part.clock.name(-1, say)
        return Spells(test, length, *names, len(each), int((each <= limit).sum()))

    found, since = [], whole[stretch.pause : stretch.stop]
    if stretch.pause - stretch.start > length:
        pace = way * slopes.rolling(since.values, since.clock.years, length)[0]
        found.append(counted("as_flat", stretch.start, stretch.pause + 1, length, pace))
    if whole.clock.grain == "year" and len(whole) >= 3 * _DECADE:
        found.append(counted("no_rise", 0, len(whole), _DECADE, 0))
    return found


def table(found: list[Spells], say: Say) -> Breakdown:
    columns = ("spell", "count", "flat")
    rows = ([say(f"spells.{name}", **vars(spell)) for name in columns] for spell in found)
    return assembly.breakdown("spells", columns, rows, say)


def chart(stretch: Stretch, found: Spells, unit: float, say: Say) -> Plot:
    """The pace of every run as long as the pause, with the pause picked out."""
    part = stretch.series
    paces = unit * slopes.rolling(part.values, part.clock.years, found.length)
    starts = part.clock.years[: len(paces)]
    return Plot(
        **charts.captions("chart.spells", say, **vars(found)),
        traces=(charts.trace("line", starts, paces),),
        pins=(Pin(x=starts[-1], y=paces[-1], label=say("chart.spells.pin")),),
        levels=(
            Mark(value=paces[-1], label="", accent=True),
            Mark(value=0, label=say("chart.flat")),
        ),
        y_axis=say("chart.spells.y_axis", **vars(found)),
        axis=say("chart.spells.axis"),
        dates=part.clock.grain != "number",
        part="chance",
    )
