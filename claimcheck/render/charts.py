"""Draws each type of figure: one accent colour, labels on the data, and no legends."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from claimcheck.model import figures
from claimcheck.render import numbers
from claimcheck.render.canvas import WIDTH, Canvas, chart_style

_AXIS = 30  # the height of the ticks and the axis's name
_MARKS = 13  # the height of a row of mark labels


@dataclass(frozen=True)
class _Scale:
    """Places values between two points on the sheet."""

    low: float
    high: float
    left: float
    right: float

    @classmethod
    def covering(cls, values: Sequence[float], left: float, right: float) -> "_Scale":
        low, high = min(values), max(values)
        pad = (high - low) * 0.05 or abs(high) * 0.1 or 1
        return cls(low - pad, high + pad, left, right)

    def __call__(self, value: float) -> float:
        return self.left + (value - self.low) / (self.high - self.low) * (self.right - self.left)


def _axis(canvas: Canvas, scale: _Scale, chart: figures.Chart) -> None:
    y = canvas.height - _AXIS + 2
    for most in (6, 4, 3, 2):
        locator = MaxNLocator(most, steps=[1, 2, 5, 10])
        ticks = [
            t for t in locator.tick_values(scale.low, scale.high) if scale.low <= t <= scale.high
        ]
        tiny = (scale.high - scale.low) * 1e-9
        labels = [numbers.figure(t * chart.times if abs(t) > tiny else 0, 10) for t in ticks]
        if sum(canvas.measure(label) + 8 for label in labels) < scale.right - scale.left:
            break
    marks = [(scale(tick), y, scale(tick), y + 3) for tick in ticks]
    canvas.lines([(scale.left, y, scale.right, y), *marks], canvas.grey)
    for tick, label in zip(ticks, labels, strict=True):
        canvas.text(scale(tick), y + 9, label, "center")
    canvas.text((scale.left + scale.right) / 2, y + 21, chart.axis, "center")


def _marks(canvas: Canvas, scale: _Scale, marks: Sequence[figures.Mark]) -> None:
    places = [scale(mark.value) for mark in marks]
    crowded = len(marks) == 2 and abs(places[0] - places[1]) < canvas.measure(marks[0].label) + 4
    for mark, x in zip(marks, places, strict=True):
        colour = canvas.accent if mark.accent else canvas.ink
        bottom = canvas.height - _AXIS + 2
        canvas.lines([(x, _MARKS, x, bottom)], colour, 1 if mark.accent else 0.5, not mark.accent)
        align = ("right" if x == min(places) else "left") if crowded else "center"
        canvas.text(x, 6, mark.label, align, colour, mark.accent)


def _gutter(canvas: Canvas, texts: Sequence[str], most: float) -> float:
    return min(max(map(canvas.measure, texts)) + 6, most)


def _intervals(chart: figures.Intervals) -> Canvas:
    rows, dotted = chart.rows, any(row.points for row in chart.rows)
    step = 46 if dotted else 13 if len(rows) > 2 else 34
    headed = [row.section not in ("", *(r.section for r in rows[:i])) for i, row in enumerate(rows)]
    y = _MARKS + 1.0 if chart.marks else 0.0
    canvas = Canvas(y + step * (len(rows) + sum(headed)) + _AXIS)
    left = _gutter(canvas, [row.label for row in rows], 110)
    values = [
        v for row in rows for v in (row.value, row.low, row.high, *row.points) if v is not None
    ]
    scale = _Scale.covering([*values, *(mark.value for mark in chart.marks)], left, WIDTH - 6)
    _marks(canvas, scale, chart.marks)
    for row, has_heading in zip(rows, headed, strict=True):
        if has_heading:
            canvas.text(0, y + step / 2 + 1, canvas.shortened(row.section, 110), colour=canvas.grey)
            y += step
        middle = y + step / 2 + (5 if step > 13 else 0)
        canvas.text(
            0, middle, canvas.shortened(row.label, left - 5), bold=row.accent and not dotted
        )
        _estimate(canvas, scale, row, middle, labelled=step > 13)
        y += step
    _axis(canvas, scale, chart)
    return canvas


def _estimate(
    canvas: Canvas, scale: _Scale, row: figures.Estimate, y: float, labelled: bool, reach: float = 9
) -> None:
    colour, x = canvas.accent if row.accent else canvas.grey, scale(row.value)
    if row.points:
        # Steps of the golden ratio scatter neighbouring dots evenly, with no random numbers.
        heights = (y + reach * 2 * (i * 0.618 % 1 - 0.5) for i in range(1, len(row.points) + 1))
        dots = list(zip(map(scale, row.points), heights, strict=True))
        canvas.dots(dots, colour, 4.5 if len(dots) < 25 else 2.8)
        canvas.lines([(x, y - reach - 3, x, y + reach + 3)], canvas.ink, 1.4)
    else:
        if row.low is not None and row.high is not None:
            canvas.lines([(scale(row.low), y, scale(row.high), y)], colour, 2 if row.accent else 1)
        canvas.dots([(x, y)], colour, 7 if row.accent else 5)
    if labelled:
        canvas.text(
            x, y - (reach + 9 if row.points else 11), row.text, "center", bold=True, clear=True
        )


def _bars(chart: figures.Bars) -> Canvas:
    canvas = Canvas(40 * len(chart.rows))
    room = WIDTH - _gutter(canvas, [row.text for row in chart.rows], 200) - 6
    longest = max(row.value for row in chart.rows) or 1
    for index, row in enumerate(chart.rows):
        y, end = 40 * index, max(room * row.value / longest, 0.6)
        canvas.text(0, y + 8, row.label)
        canvas.boxes([(0, y + 16, end, y + 35)], canvas.accent if row.accent else canvas.grey)
        canvas.text(end + 5, y + 25.5, row.text, bold=True)
    return canvas


def _distribution(chart: figures.Distribution) -> Canvas:
    canvas = Canvas(112)
    scale = _Scale.covering([*chart.edges, *(mark.value for mark in chart.marks)], 4, WIDTH - 4)
    base, tallest = canvas.height - _AXIS + 2, max(chart.heights)
    gap = 0.1 * (scale(chart.edges[1]) - scale(chart.edges[0]))
    for heights, colour in ((chart.heights, canvas.rule), (chart.extreme, canvas.accent)):
        bars = [
            (scale(a) + gap, base - height / tallest * (base - _MARKS - 3), scale(b) - gap, base)
            for a, b, height in zip(chart.edges, chart.edges[1:], heights, strict=False)
            if height > tallest / 500
        ]
        canvas.boxes(bars, colour)
    _marks(canvas, scale, chart.marks)
    _axis(canvas, scale, chart)
    return canvas


def _grid(chart: figures.Grid) -> Canvas:
    top, height = 28, 15
    canvas = Canvas(top + height * len(chart.down) + 2)
    left = max(_gutter(canvas, [chart.down_axis], 120), _gutter(canvas, chart.down, 100))
    width = (WIDTH - 2 - left) / len(chart.across)

    def cell(row: int, column: int) -> tuple[float, float, float, float]:
        x, y = left + width * column, top + height * row
        return x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5

    places = [(r, c) for r in range(len(chart.down)) for c in range(len(chart.across))]
    canvas.boxes([cell(r, c) for r, c in places if chart.shaded[r][c]], canvas.tint)
    canvas.text((left + WIDTH) / 2, 7, canvas.shortened(chart.axis, WIDTH - left), "center")
    canvas.text(left - 5, 20, canvas.shortened(chart.down_axis, left - 5), "right")
    for column, label in enumerate(chart.across):
        canvas.text(left + width * (column + 0.5), 20, label, "center", bold=True)
    for row, label in enumerate(chart.down):
        canvas.text(left - 5, top + height * (row + 0.5), label, "right", bold=True)
    for row, column in places:
        a, b, c, d = cell(row, column)
        here = (row, column) == chart.here
        canvas.text((a + c) / 2, (b + d) / 2, chart.cells[row][column], "center", bold=here)
    a, b, c, d = cell(*chart.here)
    canvas.lines([(a, b, c, b), (c, b, c, d), (c, d, a, d), (a, d, a, b)], canvas.ink, 1.2)
    return canvas


def _icons(chart: figures.Icons) -> Canvas:
    across, down, top = 50, 20, 26
    width = (WIDTH + 14) / len(chart.rows) - 14
    side = width / across
    canvas = Canvas(top + side * down + 1)
    for index, row in enumerate(chart.rows):
        x, bottom = index * (width + 14), top + side * down
        full, rest = divmod(int(row.value * 1000 + 0.5), down)
        canvas.text(x, 6, canvas.shortened(row.label, width))
        canvas.text(x, 18, row.text, bold=True)
        canvas.boxes([(x, top, x + width, bottom)], canvas.rule)
        edge = x + side * full
        filled = [(x, top, edge, bottom), (edge, top, edge + side * bool(rest), top + side * rest)]
        canvas.boxes(filled, canvas.accent if row.accent else canvas.ink)
        upright = [(x + side * i, top, x + side * i, bottom) for i in range(1, across)]
        level = [(x, top + side * i, x + width, top + side * i) for i in range(1, down)]
        canvas.lines(upright + level, "white", 0.6)
    return canvas


def _lineup(chart: figures.Lineup) -> Canvas:
    width, height = WIDTH / 3, 58
    canvas = Canvas(height * 3)
    rows = [row for panel in chart.panels for row in panel]
    values = [value for row in rows for value in row.points or (0, row.value)]
    for index, panel in enumerate(chart.panels):
        x, y = width * (index % 3), height * (index // 3)
        scale = _Scale.covering(values, x + 12, x + width - 8)
        canvas.lines([(x, y + 1, x + width - 6, y + 1)], canvas.rule)
        canvas.text(x, y + 9, str(index + 1), bold=True)
        for place, row in enumerate(panel):
            middle = y + 6 + (height - 10) * (place + 0.5) / len(panel)
            if row.points:
                _estimate(canvas, scale, row, middle, labelled=False, reach=6)
            else:
                colour = canvas.accent if row.accent else canvas.grey
                canvas.boxes([(scale(0), middle - 7, scale(row.value), middle + 7)], colour)
    return canvas


def _draw(figure: figures.Figure) -> Canvas:
    match figure:
        case figures.Intervals():
            return _intervals(figure)
        case figures.Bars():
            return _bars(figure)
        case figures.Distribution():
            return _distribution(figure)
        case figures.Grid():
            return _grid(figure)
        case figures.Icons():
            return _icons(figure)
        case figures.Lineup():
            return _lineup(figure)


def draw(charts: Sequence[figures.Figure], style: str | None = None) -> list[bytes]:
    """Each figure as SVG. `style` is the path of a desk's matplotlib style file."""
    with chart_style(style):
        return [_draw(figure).svg() for figure in charts]
