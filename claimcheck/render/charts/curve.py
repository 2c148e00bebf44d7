"""A specification curve: every combination's estimate, above the choices that made it."""

import math

from claimcheck.model import figures
from claimcheck.render.charts.axes import MARKS, Scale, gutter, y_axis, y_ticks
from claimcheck.render.charts.canvas import LINE, WIDTH, Canvas


def curve(chart: figures.Curve) -> Canvas:
    specifications, bottom = chart.specifications, 96
    canvas = Canvas(bottom + 6 + LINE * len(chart.choices))
    values = [s.value for s in specifications] + [level.value for level in chart.levels]
    reach = max(values) - min(values) or math.inf
    ends = [end for s in specifications for end in (s.low, s.high) if end is not None]
    ends = [min(max(end, min(values) - reach), max(values) + reach) for end in ends]
    y = Scale.covering(values + ends, bottom, MARKS + 5)
    ticks, names = y_ticks(y, chart.times), [f"{c.key}: {c.value}" for c in chart.choices]
    left = gutter(canvas, [*names, *(label for _, label in ticks)], 110)
    x = Scale(-0.5, len(specifications) - 0.5, left, WIDTH - 2)
    size = min(5, max(1.6, (WIDTH - left) / len(specifications) * 0.8))
    canvas.text(0, 6, chart.axis)
    y_axis(canvas, y, ticks, left, x.right)
    for row, name in enumerate(names):
        canvas.text(left - 4, bottom + LINE * (row + 1), canvas.shortened(name, left - 4), "right")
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
        canvas.dots([(at, y(s.value)) for at, s in placed], colour, size)
        made = [(at, bottom + LINE * (row + 1)) for at, s in placed for row in s.choices]
        canvas.lines([(at, row - 3, at, row + 3) for at, row in made], colour, size * 0.7)
    flat = [(left, y(level.value), x.right, y(level.value)) for level in chart.levels]
    canvas.lines(flat, canvas.ink, 0.6, dashed=True)
    for at, value in ((x(i), y(s.value)) for i, s in enumerate(specifications) if s.ours):
        canvas.dots([(at, value)], canvas.ink, 7)
    return canvas
