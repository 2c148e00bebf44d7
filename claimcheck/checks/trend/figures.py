"""The charts of a trend: the series with its line, and every window."""

import math
from dataclasses import replace

import numpy as np

from claimcheck.checks.common import charts, series_report
from claimcheck.checks.common.check import Measured
from claimcheck.checks.trend import forks
from claimcheck.checks.trend.analysis import Stretch
from claimcheck.model.base import Say
from claimcheck.model.figures import Grid, Mark, Plot
from claimcheck.model.findings import Fork, Outcome


def with_line(stretch: Stretch, main: Measured, title: str, say: Say) -> Plot:
    """The window with its trend, among as much again of the periods on either side."""
    part, length = stretch.series, stretch.stop - stretch.start
    reach = length if stretch.pause is None else 0
    shown = stretch.whole[max(0, stretch.start - reach) : stretch.stop + length]
    t, slopes = part.clock.years, {name: span.value for name, span in main.quantities.items()}
    traces, pins, marks = list(series_report.figures_of(shown)), [], []
    if stretch.pause is None:
        line = slopes["slope"] * t
    else:
        pause = stretch.whole.clock.years[stretch.pause]
        line = (t - pause) * np.where(t < pause, slopes["slope_before"], slopes["slope_since"])
        pins.append(series_report.pin(stretch.whole, stretch.pause, say))
    # A line is named at the chart's right edge, so one that stops short is named in the note.
    to_the_edge = stretch.stop == len(stretch.whole)
    level = (part.values - line).mean()
    corners = np.unique([0, (stretch.pause or stretch.start) - stretch.start, len(part) - 1])
    traces.append(
        charts.trace(
            "line",
            t[corners],
            (line + level)[corners],
            label=say("chart.line") * to_the_edge,
            accent=True,
        )
    )
    if stretch.pause is not None:
        ahead = np.array([pause, t[-1]])
        carried = level + slopes["slope_before"] * (ahead - pause)
        traces.append(
            charts.trace("dashed", ahead, carried, label=say("chart.carried_on") * to_the_edge)
        )
    if not to_the_edge:
        marks.append(Mark(value=t[-1], label=say("chart.ends")))
    captions = charts.captions("chart.series", say, title=title, paused=stretch.pause is not None)
    return series_report.chart(shown, traces, say, **captions, pins=pins, marks=marks)


def every_window(
    stretch: Stretch,
    main: Measured,
    outcome: Outcome,
    tried: tuple[Fork, ...],
    unit: float,
    say: Say,
) -> tuple[Grid, ...]:
    """The slope from each start to each end, shaded where it is clearly the way that ours is."""
    edges, by_id = forks.grid(stretch), {fork.id: fork for fork in tried}

    def cell(first: int, last: int) -> tuple[float, Outcome] | None:
        if (first, last + 1) == (stretch.start, stretch.stop):
            return main.test.value, outcome
        fork = by_id.get(forks.fork_id("window", stretch.moved(start=first, stop=last + 1)))
        return (fork.value or 0, fork.outcome) if fork else None

    starts = [first for first in edges if any(cell(first, last) for last in edges)]
    ends = [last for last in edges if any(cell(first, last) for first in edges)]
    cells = [[cell(first, last) for last in ends] for first in starts]
    if (count := sum(found is not None for row in cells for found in row)) < 6:
        return ()
    clear = [
        [
            found[0] * main.test.value if found and found[1] in ("present", "reversed") else 0
            for found in row
        ]
        for row in cells
    ]
    tally = {
        "count": count,
        "alike": np.sum(np.greater(clear, 0)),
        "opposite": np.sum(np.less(clear, 0)),
    }
    clock, largest = stretch.whole.clock, max(abs(c[0]) for row in cells for c in row if c) * unit
    places = max(0, 1 - math.floor(math.log10(largest or 1)))
    if clock.grain in ("day", "week") and np.diff(clock.years[edges]).min() > 0.1:
        clock = replace(clock, grain="month")
    return (
        Grid(
            **charts.captions("chart.windows", say, **tally),
            part="forks",
            axis=say("chart.windows.axis"),
            down_axis=say("chart.windows.down_axis"),
            across=tuple(clock.name(at, say, "short") for at in ends),
            down=tuple(clock.name(at, say, "short") for at in starts),
            cells=tuple(
                tuple(
                    say("chart.windows.cell", pace=found[0] * unit, places=places) if found else ""
                    for found in row
                )
                for row in cells
            ),
            shaded=tuple(tuple(value > 0 for value in row) for row in clear),
            here=(starts.index(stretch.start), ends.index(stretch.stop - 1)),
        ),
    )
