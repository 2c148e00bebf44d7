"""Charts with two axes: series, scatters, funnels, small multiples and specification curves."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from claimcheck.model import figures
from claimcheck.render.charts.axes import AXIS, MARKS, Scale, gutter, upright, x_axis, y_axis
from claimcheck.render.charts.canvas import WIDTH, Box, Canvas

_LINE = 10  # the height of a line of text
_MOST_NAMED_BARS = 12
_BACK_TO_FRONT = ("band", "bars", "dots", "dashed", "line")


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


def _layers(canvas: Canvas, plot: figures.Plot, x: Scale, y: Scale, small: bool = False) -> None:
    def order(trace: figures.Trace) -> tuple[int, bool]:
        return _BACK_TO_FRONT.index(trace.style), trace.accent

    for trace in sorted(plot.traces, key=order):
        colour = canvas.accent if trace.accent else canvas.grey
        points = list(zip(map(x, trace.x), map(y, trace.y), strict=True))
        if trace.style == "band":
            points += list(zip(map(x, trace.x), map(y, trace.low), strict=True))[::-1]
            inside = [(a, min(max(b, y.right), y.left)) for a, b in points]
            canvas.shapes([inside], canvas.tint if trace.accent else canvas.wash)
        elif trace.style == "bars":
            half = max(abs(x(x.low + _step(trace)) - x.left) * 0.4, 0.25)
            canvas.boxes([(a - half, b, a + half, y(0)) for a, b in points], colour)
        elif trace.style == "dots":
            size = 4.5 if len(points) < 40 else 2.8 if len(points) < 500 else 1.8
            canvas.dots(points, colour, size * (0.7 if small else 1))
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


def _end_labels(plot: figures.Plot) -> list[tuple[float, str, bool]]:
    named = [trace for trace in plot.traces if trace.label and trace.y]
    ends = [(t.y[-1], t.label, t.accent) for t in named if not _ends_early(plot, t)]
    return ends + [(m.value, m.label, m.accent) for m in plot.levels if m.label]


def _label_ends(canvas: Canvas, plot: figures.Plot, x: Scale, y: Scale) -> None:
    """Each line is named where it ends, nudged so that no name covers another."""
    room, floor = canvas.width - x.right - 3, y.left
    for value, label, accent in sorted(_end_labels(plot)):
        lines = canvas.wrapped(label, room, 2)
        bottom = min(max(y(value), y.right) + _LINE * (len(lines) - 1) / 2, floor)
        for index, line in enumerate(reversed(lines)):
            colour = canvas.accent if accent else canvas.grey
            canvas.text(x.right + 3, bottom - _LINE * index, line, colour=colour, bold=accent)
        floor = bottom - _LINE * len(lines)


def _label_pins(canvas: Canvas, plot: figures.Plot, x: Scale, y: Scale) -> None:
    """Each label takes the place around its pin that covers least."""
    taken: list[Box] = []
    data = [
        (x(a), y(b))
        for trace in plot.traces
        if trace.style != "band"
        for a, b in zip(trace.x, trace.y, strict=True)
    ]
    data += [(x(pin.x), y(pin.y)) for pin in plot.pins] * 20

    def cost(box: Box) -> float:
        a, b, c, d = box
        outside = a < x.left or c > x.right or b < y.right - 8 or d > y.left
        overlaps = sum(a < r and left < c and b < e and t < d for left, t, r, e in taken)
        covered = sum(a - 2 < px < c + 2 and b - 2 < py < d + 2 for px, py in data)
        return 10_000 * outside + 1000 * overlaps + covered

    # A line that stops short is named where it stops.
    short = (t for t in plot.traces if t.label and t.y and _ends_early(plot, t))
    ends = [figures.Pin(x=t.x[-1], y=t.y[-1], label=t.label, accent=t.accent) for t in short]
    for pin in (pin for pin in (*plot.pins, *ends) if pin.label):
        label = canvas.shortened(pin.label, 130)
        width, px, py = canvas.measure(label), x(pin.x), y(pin.y)
        lefts = {"center": px - width / 2, "left": px + 5, "right": px - 5 - width}
        places = [
            (align, (left, py + rise - 5, left + width, py + rise + 5))
            for rise in (-10, 0, 10, -20, 20)
            for align, left in lefts.items()
        ]
        align, box = min(places, key=lambda place: cost(place[1]))
        taken.append(box)
        anchor = {"center": px, "left": box[0], "right": box[2]}[align]
        colour = canvas.accent if pin.accent else canvas.ink
        canvas.text(anchor, box[1] + 5, label, align, colour, bold=pin not in ends)


def plot(chart: figures.Plot) -> Canvas:
    heading = MARKS * bool(chart.y_axis)
    top = heading + MARKS * bool(chart.marks) + 6
    canvas = Canvas(top + 115 + AXIS)
    y = Scale.covering(_ys([chart]), canvas.height - AXIS + 2, top, chart.log_y)
    ticks = y.ticks(4, chart.y_times)
    left = gutter(canvas, [label for _, label in ticks], 80)
    right = WIDTH - gutter(canvas, [label for _, label, _ in _end_labels(chart)], 70)
    x = Scale.covering(_xs([chart]), left, right, chart.log_x)
    canvas.text(0, 6, chart.y_axis)
    y_axis(canvas, y, ticks, left, right)
    _layers(canvas, chart, x, y)
    upright(canvas, x, chart.marks, heading)
    _label_ends(canvas, chart, x, y)
    _label_pins(canvas, chart, x, y)
    under_bars = [(at, f"{at:.10g}") for at in sorted(_bar_places(chart))]
    few = 1 < len(under_bars) <= _MOST_NAMED_BARS and all(t.isdigit() for _, t in under_bars)
    own = (lambda _: under_bars) if few else None
    x_axis(canvas, x, chart, x.date_ticks if chart.dates else own)
    canvas.trim(0 if chart.axis else 12)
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


def curve(chart: figures.Curve) -> Canvas:
    specifications, bottom = chart.specifications, 96
    canvas = Canvas(bottom + 6 + 9.5 * len(chart.choices))
    values = [s.value for s in specifications] + [level.value for level in chart.levels]
    reach = max(values) - min(values) or math.inf
    ends = [end for s in specifications for end in (s.low, s.high) if end is not None]
    ends = [min(max(end, min(values) - reach), max(values) + reach) for end in ends]
    y = Scale.covering(values + ends, bottom, MARKS + 5)
    ticks, names = y.ticks(4, chart.times), [f"{c.key}: {c.value}" for c in chart.choices]
    left = gutter(canvas, [*names, *(label for _, label in ticks)], 110)
    x = Scale(-0.5, len(specifications) - 0.5, left, WIDTH - 2)
    size = min(5, max(1.6, (WIDTH - left) / len(specifications) * 0.8))
    canvas.text(0, 6, chart.axis)
    y_axis(canvas, y, ticks, left, x.right)
    for row, name in enumerate(names):
        canvas.text(left - 4, bottom + 9.5 * (row + 1), canvas.shortened(name, left - 4), "right")
    for clear, pale, colour in (
        (False, canvas.rule, canvas.grey),
        (True, canvas.tint, canvas.accent),
    ):
        placed = [(x(i), s) for i, s in enumerate(specifications) if s.clear == clear]
        ranges = [
            (at, min(y(s.low), y.left), at, max(y(s.high), y.right))
            for at, s in placed
            if s.low is not None and s.high is not None
        ]
        canvas.lines(ranges, pale, min(size, 2))
        dots = [(at, y(s.value)) for at, s in placed]
        dots += [(at, bottom + 9.5 * (row + 1)) for at, s in placed for row in s.choices]
        canvas.dots(dots, colour, size)
    flat = [(left, y(level.value), x.right, y(level.value)) for level in chart.levels]
    canvas.lines(flat, canvas.ink, 0.6, dashed=True)
    for at, value in ((x(i), y(s.value)) for i, s in enumerate(specifications) if s.ours):
        canvas.dots([(at, value)], canvas.ink, 7)
    return canvas
