"""Maps in five shades of the accent colour, alone with a key or nine in a lineup."""

import math

import numpy as np

from claimcheck.model import figures
from claimcheck.render.charts.canvas import WIDTH, Canvas, tinted

_STRENGTHS = (0.1, 0.28, 0.5, 0.75, 1)
_MOST_PATH_POINTS = 10_000
_TALLEST, _KEY, _SWATCH = 150, 38, 44


def shaded(chart: figures.Map) -> Canvas:
    owners, rings = [], []
    for owner, outline in enumerate(chart.outlines):
        for text in outline.split(";"):
            corners = np.array(text.split(), float).reshape(-1, 2)
            owners.append(owner)
            rings.append(np.concatenate([corners, corners[:1]]))
    points = np.concatenate(rings)
    wide, high = np.maximum(points.max(0), 1)
    across, gap = (3, 10) if len(chart.panels) > 1 else (1, 0)
    width = WIDTH / across
    scale = min((width - gap - 1) / wide, _TALLEST / math.sqrt(across) / high)
    height = high * scale + 1.4 * gap + 1
    canvas = Canvas(height * math.ceil(len(chart.panels) / across) + _KEY * bool(chart.steps))
    colours = ["white", *(tinted(canvas.accent, strength) for strength in _STRENGTHS)]
    as_pixels = len(points) * len(chart.panels) > _MOST_PATH_POINTS
    border = "white" if len(chart.outlines) * across < 1200 else "none"
    ends = np.cumsum([len(ring) for ring in rings[:-1]], dtype=int)
    corners_of = [(width * (i % across), height * (i // across)) for i in range(len(chart.panels))]
    for (left, top), shades in zip(corners_of, chart.panels, strict=True):
        origin = np.array([left + (width - wide * scale) / 2, top + height - 0.5])
        placed = np.split((origin + points * (scale, -scale)).round(1), ends)
        for shade, colour in enumerate(colours):
            alike = [r for r, at in zip(placed, owners, strict=True) if shades[at] == str(shade)]
            canvas.areas(alike, colour, border if shade else canvas.rule, as_pixels)
    for number, (left, top) in enumerate(corners_of if across > 1 else (), 1):
        canvas.text(left, top + 9, str(number), bold=True)
    if chart.steps:
        _key(canvas, chart, colours[1:])
    return canvas


def _key(canvas: Canvas, chart: figures.Map, colours: list[str]) -> None:
    left, top = (WIDTH - _SWATCH * len(colours)) / 2, canvas.height - _KEY + 7
    for index, colour in enumerate(colours):
        x = left + _SWATCH * index
        canvas.boxes([(x, top, x + _SWATCH - 1, top + 7)], colour)
    for index, step in enumerate(chart.steps, 1):
        canvas.text(left + _SWATCH * index, top + 14, canvas.shortened(step, _SWATCH), "center")
    canvas.text(WIDTH / 2, top + 25, chart.axis, "center")
