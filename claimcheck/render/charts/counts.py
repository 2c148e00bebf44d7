"""Charts of how often: a histogram, a grid of outcomes and an icon array."""

from claimcheck.model import figures
from claimcheck.render.charts.axes import AXIS, MARKS, Scale, gutter, upright, x_axis
from claimcheck.render.charts.canvas import LINE, WIDTH, Canvas


def distribution(chart: figures.Distribution) -> Canvas:
    canvas = Canvas(112)
    scale = Scale.covering([*chart.edges, *(mark.value for mark in chart.marks)], 4, WIDTH - 4)
    base, tallest = canvas.height - AXIS + 2, max(chart.heights)
    gap = 0.1 * (scale(chart.edges[1]) - scale(chart.edges[0]))
    for heights, colour in ((chart.heights, canvas.rule), (chart.extreme, canvas.accent)):
        bars = [
            (scale(a) + gap, base - height / tallest * (base - MARKS - 3), scale(b) - gap, base)
            for a, b, height in zip(chart.edges, chart.edges[1:], heights, strict=False)
            if height > tallest / 500
        ]
        canvas.boxes(bars, colour)
    upright(canvas, scale, chart.marks)
    x_axis(canvas, scale, chart)
    return canvas


def grid(chart: figures.Grid) -> Canvas:
    ruler, height = Canvas(1), 15
    left = gutter(ruler, [chart.down_axis, *chart.down], 120)
    width = (WIDTH - 2 - left) / len(chart.across)
    heads = [ruler.wrapped(label, width, 2) for label in chart.across]
    top = 18 + LINE * max(map(len, heads))
    canvas = Canvas(top + height * len(chart.down) + 2)

    def cell(row: int, column: int) -> tuple[float, float, float, float]:
        x, y = left + width * column, top + height * row
        return x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5

    places = [(r, c) for r in range(len(chart.down)) for c in range(len(chart.across))]
    canvas.boxes([cell(r, c) for r, c in places if chart.shaded[r][c]], canvas.tint)
    canvas.text((left + WIDTH) / 2, 7, canvas.shortened(chart.axis, WIDTH - left), "center")
    canvas.text(left - 5, top - 8, canvas.shortened(chart.down_axis, left - 5), "right")
    for column, lines in enumerate(heads):
        middle = top - 3 - LINE * len(lines) / 2
        canvas.paragraph(left + width * (column + 0.5), middle, lines, "center", bold=True)
    for row, label in enumerate(chart.down):
        canvas.text(left - 5, top + height * (row + 0.5), label, "right", bold=True)
    for row, column in places:
        a, b, c, d = cell(row, column)
        here = (row, column) == chart.here
        canvas.text((a + c) / 2, (b + d) / 2, chart.cells[row][column], "center", bold=here)
    a, b, c, d = cell(*chart.here)
    canvas.lines([(a, b, c, b), (c, b, c, d), (c, d, a, d), (a, d, a, b)], canvas.ink, 1.2)
    return canvas


def icons(chart: figures.Icons) -> Canvas:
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
        standing = [(x + side * i, top, x + side * i, bottom) for i in range(1, across)]
        level = [(x, top + side * i, x + width, top + side * i) for i in range(1, down)]
        canvas.lines(standing + level, "white", 0.6)
    return canvas
