"""Sets a plot's labels where they cover neither the data nor each other."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from claimcheck.model.figures import Mark, Pin, Plot
from claimcheck.render.charts.axes import Scale, spread, y_ticks
from claimcheck.render.charts.canvas import LINE, Box, Canvas, Point

_RISES = (-10, 0, 10, -20, 20, -30, 30, -42, 42, -56, 56, -72, 72)
_NEAR = 9  # a label further than this from its point is tied to it by a line


def in_margin(canvas: Canvas, marks: Sequence[Mark], x: Scale, y: Scale) -> None:
    marks = sorted(marks, key=lambda mark: -mark.value)
    texts = [canvas.wrapped(mark.label, canvas.width - x.right - 3, 2) for mark in marks]
    heights = [LINE * len(lines) for lines in texts]
    middles = spread([y(mark.value) for mark in marks], heights, y.right - 6, y.left + 4)
    for mark, lines, middle in zip(marks, texts, middles, strict=True):
        colour = canvas.accent if mark.accent else canvas.grey
        canvas.paragraph(x.right + 3, middle, lines, colour=colour, bold=mark.accent)


def at_points(canvas: Canvas, pins: Sequence[Pin], plot: Plot, x: Scale, y: Scale) -> None:
    """Each label takes the nearest place that covers least."""
    if not pins:
        return
    ink, taken = _ink(plot, x, y), [_around(x(pin.x), y(pin.y), 3, 3) for pin in plot.pins]
    rules = [y(tick) for tick, _ in y_ticks(y, 1)]

    def covered(box: Box) -> float:
        inside = ((ink > np.add(box[:2], -2)) & (ink < np.add(box[2:], 2))).all(axis=1).sum()
        return (30 + inside if inside else 0) + 8 * any(box[1] < at < box[3] for at in rules)

    def cost(box: Box, point: Point) -> float:
        tie = _nearest(box, point)
        clashes = sum(_overlap(box, other) for other in taken)
        crossed = sum(_overlap(_between(point, tie), other) for other in taken)
        return 1000 * clashes + 100 * crossed + covered(box) + 0.7 * math.dist(point, tie)

    for pin in pins:
        label, point = canvas.shortened(pin.label, 130), (x(pin.x), y(pin.y))
        places = _places(point, canvas.measure(label) / 2, x, y)
        box = min((cost(box, point), order, box) for order, box in enumerate(places))[2]
        colour, tie = canvas.accent if pin.accent else canvas.ink, _nearest(box, point)
        canvas.lines([(*point, *tie)] if math.dist(point, tie) > _NEAR else [], colour, 0.5)
        # The box allows for a wider font, so the text keeps to the side nearest its point.
        align = {box[0]: "left", box[2]: "right"}.get(tie[0], "center")
        anchor = (box[0] + box[2]) / 2 if align == "center" else tie[0]
        bold, clear = pin in plot.pins, covered(box) > 0
        canvas.text(anchor, box[1] + LINE / 2, label, align, colour, bold, clear)
        taken += [box, _between(point, tie)]


def _places(point: Point, half: float, x: Scale, y: Scale) -> Iterator[Box]:
    for rise in _RISES:
        if y.right - LINE / 2 <= point[1] + rise <= y.left - LINE / 2:
            for shift in (0, half + 5, -half - 5):
                middle = min(max(point[0] + shift, x.left + half), x.right - half)
                yield _around(middle, point[1] + rise, half, LINE / 2)


def _ink(plot: Plot, x: Scale, y: Scale) -> NDArray[np.float64]:
    """Points, about two apart, along everything that a label should stay off."""
    strokes = [(x.left, y(m.value), x.right, y(m.value)) for m in plot.levels]
    strokes += [(x(m.value), y.left, x(m.value), y.right - LINE) for m in plot.marks]
    for trace in plot.traces:
        points = list(zip(map(x, trace.x), map(y, trace.y), strict=True))
        if trace.style == "bars":
            strokes += [(a, b, a, y(0)) for a, b in points]
        elif trace.style == "dots":
            strokes += [(*point, *point) for point in points]
        elif trace.style != "band":
            strokes += [(*one, *other) for one, other in pairwise(points)]
    starts, ends = np.reshape(strokes, (-1, 2, 2)).swapaxes(0, 1)
    steps = (np.abs(ends - starts).max(axis=1) // 2 + 2).astype(int)
    stroke = np.repeat(np.arange(len(steps)), steps)
    along = (np.arange(len(stroke)) - (steps.cumsum() - steps)[stroke]) / (steps - 1)[stroke]
    cells = ((starts[stroke] + (ends - starts)[stroke] * along[:, None]) / 2).round()
    return np.asarray(np.unique(cells, axis=0) * 2.0)


def _around(x: float, y: float, across: float, down: float) -> Box:
    return x - across, y - down, x + across, y + down


def _between(one: Point, other: Point) -> Box:
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    return left, top, right, bottom


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _nearest(box: Box, point: Point) -> Point:
    return min(max(point[0], box[0]), box[2]), min(max(point[1], box[1]), box[3])
