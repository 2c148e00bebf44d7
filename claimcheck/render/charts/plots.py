"""Charts with two axes: series, scatters, funnels and small multiples."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from claimcheck.model import figures
from claimcheck.render.charts import names
from claimcheck.render.charts.axes import (
    AXIS,
    MARKS,
    Scale,
    gutter,
    upright,
    x_axis,
    y_axis,
    y_ticks,
)
from claimcheck.render.charts.canvas import LINE, WIDTH, Canvas

_DENSE = 200  # points, beyond which a line is a mass that would hide anything drawn over it
_MOST_NAMED_BARS = 12
_BACK_TO_FRONT = ("band", "bars", "dots", "line", "dashed")


def _xs(plots: Sequence[figures.Plot]) -> list[float]:
    found = [x for plot in plots for trace in plot.traces for x in trace.x]
    for bars in (t for plot in plots for t in plot.traces if t.style == "bars"):
        found += [min(bars.x) - _step(bars) / 2, max(bars.x) + _step(bars) / 2]
    found += [pin.x for plot in plots for pin in plot.pins]
    return found + [mark.value for plot in plots for mark in plot.marks]


def _ys(plots: Sequence[figures.Plot]) -> list[float]:
    """A band is cut off where it would dwarf the data, as a funnel's mouth does."""
    traces = [trace for plot in plots for trace in plot.traces]
    found = [y for trace in traces if trace.style != "band" for y in trace.y]
    found += [0.0 for trace in traces if trace.style == "bars"]
    found += [pin.y for plot in plots for pin in plot.pins]
    found += [level.value for plot in plots for level in plot.levels]
    bands = [y for trace in traces if trace.style == "band" for y in (*trace.y, *trace.low)]
    if not found or not (reach := (max(found) - min(found)) * 0.4):
        return found + bands
    low, high = min(found) - reach, max(found) + reach
    return found + [min(max(y, low), high) for y in bands]


def _step(bars: figures.Trace) -> float:
    xs = sorted(set(bars.x))
    return min((b - a for a, b in pairwise(xs)), default=1)


def _bar_places(plot: figures.Plot) -> set[float]:
    return {x for trace in plot.traces if trace.style == "bars" for x in trace.x}


def _depth(trace: figures.Trace) -> tuple[bool, bool, int]:
    """Bands and bars lie at the back, and the accent at the front."""
    return trace.style not in ("band", "bars"), trace.accent, _BACK_TO_FRONT.index(trace.style)


def _layers(canvas: Canvas, plot: figures.Plot, x: Scale, y: Scale, small: bool = False) -> None:
    for trace in sorted(plot.traces, key=_depth):
        colour = canvas.accent if trace.accent else canvas.grey
        mass = canvas.accent if trace.accent else canvas.pale
        points = list(zip(map(x, trace.x), map(y, trace.y), strict=True))
        if trace.style == "band":
            points += list(zip(map(x, trace.x), map(y, trace.low), strict=True))[::-1]
            inside = [(a, min(max(b, y.right), y.left)) for a, b in points]
            canvas.shapes([inside], canvas.tint if trace.accent else canvas.wash)
        elif trace.style == "bars":
            half = max(abs(x(x.low + _step(trace)) - x.left) * 0.4, 0.25)
            canvas.boxes([(a - half, b, a + half, y(0)) for a, b in points if b != y(0)], mass)
        elif trace.style == "dots":
            size = 4.5 if len(points) < 40 else 3.3 if len(points) < 150 else 2.3
            canvas.dots(points, colour, size * (0.7 if small else 1))
        elif trace.style == "line" and len(points) > _DENSE:
            canvas.path(points, mass, 0.9 if trace.accent else 0.5, dashed=False)
        else:
            width = 1.6 if trace.accent and not small else 1
            colour = canvas.ink if _bar_places(plot) and not trace.accent else colour
            canvas.path(points, colour, width, trace.style == "dashed")
    for level in plot.levels:
        line = x.left, y(level.value), x.right, y(level.value)
        canvas.lines([line], canvas.accent if level.accent else canvas.ink, 0.6, dashed=True)
    for pin in plot.pins:
        colour = canvas.accent if pin.accent else canvas.ink
        canvas.dots([(x(pin.x), y(pin.y))], colour, 3.5 if small else 6)


def _ends_early(plot: figures.Plot, trace: figures.Trace) -> bool:
    xs = _xs([plot])
    return max(xs) - trace.x[-1] > 0.12 * (max(xs) - min(xs)) and not plot.log_x


def _names(plot: figures.Plot) -> tuple[list[figures.Mark], list[figures.Pin]]:
    """The labels for the right margin, and those for points. A line is named where it ends."""
    margin = [level for level in plot.levels if level.label]
    points = [pin for pin in plot.pins if pin.label]
    for t in (trace for trace in plot.traces if trace.label and trace.y):
        if _ends_early(plot, t):
            points.append(figures.Pin(x=t.x[-1], y=t.y[-1], label=t.label, accent=t.accent))
        else:
            margin.append(figures.Mark(value=t.y[-1], label=t.label, accent=t.accent))
    return margin, points


def plot(chart: figures.Plot) -> Canvas:
    margin, points = _names(chart)
    heading = MARKS * bool(chart.y_axis)
    top = heading + MARKS * bool(chart.marks) + (LINE if points else 6)
    canvas = Canvas(top + 115 + AXIS)
    ys = _ys([chart])
    y = Scale.covering(ys, canvas.height - AXIS + 2, top, chart.log_y)
    if min(ys) == 0 and _bar_places(chart) and not y.log:
        y = replace(y, low=0)
    ticks = y_ticks(y, chart.y_times)
    left = gutter(canvas, [label for _, label in ticks], 80)
    right = WIDTH - gutter(canvas, [mark.label for mark in margin], 70)
    x = Scale.covering(_xs([chart]), left, right, chart.log_x)
    canvas.text(0, 6, chart.y_axis)
    y_axis(canvas, y, ticks, left, right)
    _layers(canvas, chart, x, y)
    upright(canvas, x, chart.marks, heading)
    names.in_margin(canvas, margin, x, y)
    names.at_points(canvas, points, chart, x, y)
    under_bars = [(at, f"{at:.10g}") for at in sorted(_bar_places(chart))]
    few = 1 < len(under_bars) <= _MOST_NAMED_BARS and all(t.isdigit() for _, t in under_bars)
    own = (lambda _: under_bars) if few else None
    x_axis(canvas, x, chart, x.date_ticks if chart.dates else own)
    return canvas


def panels(chart: figures.Panels) -> Canvas:
    width, height, first = WIDTH / 3, 66, chart.panels[0]
    canvas = Canvas(height * math.ceil(len(chart.panels) / 3))
    x = Scale.covering(_xs(chart.panels), 0, 1, first.log_x)
    y = Scale.covering(_ys(chart.panels), 0, 1, first.log_y)
    for index, panel in enumerate(chart.panels):
        left, top = width * (index % 3), height * (index // 3)
        canvas.lines([(left, top + 1, left + width - 6, top + 1)], canvas.rule)
        canvas.text(left, top + 9, canvas.shortened(panel.title, width - 6), bold=True)
        across = replace(x, left=left, right=left + width - 6)
        down = replace(y, left=top + height - 3, right=top + 14)
        marks = [(across(m.value), down.right, across(m.value), down.left) for m in panel.marks]
        canvas.lines(marks, canvas.ink, 0.5, dashed=True)
        _layers(canvas, panel, across, down, small=True)
    return canvas
