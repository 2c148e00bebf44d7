"""Charts with a row for each estimate."""

from claimcheck.model import figures
from claimcheck.render.charts.axes import AXIS, MARKS, Scale, gutter, upright, x_axis
from claimcheck.render.charts.canvas import WIDTH, Canvas


def intervals(chart: figures.Intervals) -> Canvas:
    rows, dotted = chart.rows, any(row.points for row in chart.rows)
    step = 46 if dotted else 13 if len(rows) > 2 or chart.tabled else 34
    headed = [row.section not in ("", *(r.section for r in rows[:i])) for i, row in enumerate(rows)]
    y = MARKS + 1.0 if chart.marks else 0.0
    canvas = Canvas(y + step * (len(rows) + sum(headed)) + AXIS)
    left = gutter(canvas, [row.label for row in rows], 110 if step > 13 else 135)
    values = [
        v for row in rows for v in (row.value, row.low, row.high, *row.points) if v is not None
    ]
    right = WIDTH - gutter(canvas, [row.text for row in rows if chart.tabled], 100)
    scale = Scale.covering([*values, *(mark.value for mark in chart.marks)], left, right, chart.log)
    upright(canvas, scale, chart.marks)
    for row, has_heading in zip(rows, headed, strict=True):
        if has_heading:
            canvas.text(0, y + step / 2 + 1, canvas.shortened(row.section, 110), colour=canvas.grey)
            y += step
        middle = y + step / 2 + (5 if step > 13 else 0)
        name = canvas.wrapped(row.label, left - 5, 3 if step > 13 else 1)
        canvas.paragraph(0, middle, name, bold=row.accent and not dotted)
        _estimate(canvas, scale, row, middle, labelled=step > 13)
        if chart.tabled:
            text = canvas.shortened(row.text, WIDTH - right - 5)
            canvas.text(WIDTH, middle, text, "right", bold=row.accent)
        y += step
    x_axis(canvas, scale, chart)
    return canvas


def _estimate(
    canvas: Canvas, scale: Scale, row: figures.Estimate, y: float, labelled: bool, reach: float = 9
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


def bars(chart: figures.Bars) -> Canvas:
    if len(chart.rows) > 3 or any(row.value < 0 for row in chart.rows):
        return _many_bars(chart)
    canvas = Canvas(40 * len(chart.rows))
    room = WIDTH - gutter(canvas, [row.text for row in chart.rows], 200) - 6
    longest = max(row.value for row in chart.rows) or 1
    for index, row in enumerate(chart.rows):
        y, end = 40 * index, max(room * row.value / longest, 0.6)
        canvas.text(0, y + 8, row.label)
        canvas.boxes([(0, y + 16, end, y + 35)], canvas.accent if row.accent else canvas.pale)
        canvas.text(end + 5, y + 25.5, row.text, bold=True)
    return canvas


def _many_bars(chart: figures.Bars) -> Canvas:
    canvas = Canvas(14 * len(chart.rows))
    left = gutter(canvas, [row.label for row in chart.rows], 130)
    right = WIDTH - gutter(canvas, [row.text for row in chart.rows], 110)
    values = [0, *(row.value for row in chart.rows)]
    scale = Scale(min(values), max(values) if any(values) else 1, left, right)
    for index, row in enumerate(chart.rows):
        y, ends = 14 * index + 7, sorted((scale(0), scale(row.value)))
        canvas.text(0, y, canvas.shortened(row.label, left - 5), bold=row.accent)
        box = ends[0], y - 5, max(ends[1], ends[0] + 0.6), y + 5
        canvas.boxes([box], canvas.accent if row.accent else canvas.pale)
        canvas.text(ends[1] + 4, y, row.text, bold=row.accent)
    return canvas


def lineup(chart: figures.Lineup) -> Canvas:
    width, height = WIDTH / 3, 58
    canvas = Canvas(height * 3)
    rows = [row for panel in chart.panels for row in panel]
    values = [value for row in rows for value in row.points or (0, row.value)]
    for index, panel in enumerate(chart.panels):
        x, y = width * (index % 3), height * (index // 3)
        scale = Scale.covering(values, x + 12, x + width - 8)
        canvas.lines([(x, y + 1, x + width - 6, y + 1)], canvas.rule)
        canvas.text(x, y + 9, str(index + 1), bold=True)
        for place, row in enumerate(panel):
            middle = y + 6 + (height - 10) * (place + 0.5) / len(panel)
            if row.points:
                _estimate(canvas, scale, row, middle, labelled=False, reach=6)
            else:
                colour = canvas.accent if row.accent else canvas.pale
                canvas.boxes([(scale(0), middle - 7, scale(row.value), middle + 7)], colour)
    return canvas
