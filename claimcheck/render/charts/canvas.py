"""A sheet to draw a chart on, measured in points from its top left corner.

Charts are laid out by hand from a few artists: matplotlib's axes and automatic layout cost more
than all of a memo's statistics.
"""

import io
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager, get_font
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from claimcheck.model.bundled import bundled
from claimcheck.render.fonts import font_file

WIDTH = 330
LINE = 10  # the height of a line of text
_DOTS_AN_INCH = 288  # for the few things drawn as pixels
# A browser without our font sets the text in a wider one.
_SLACK = 1.14
_ANCHORS = {"left": 0, "center": 0.5, "right": 1}
Point = tuple[float, float]
Box = tuple[float, float, float, float]


@cache
def _load_fonts() -> None:
    for name in ("sans", "sans-bold"):
        fontManager.addfont(font_file(name))


@contextmanager
def chart_style(own: str | None) -> Iterator[None]:
    """The built-in style with the desk's laid over it."""
    _load_fonts()
    paths = [str(bundled("templates") / "charts.mplstyle"), *([own] if own else [])]
    styles = [mpl.rc_params_from_file(path, use_default_template=False) for path in paths]
    # Users' text stays text: "$5m to $10m" is not a formula.
    fixed = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none"}
    merged: Any = {key: value for style in styles for key, value in style.items()} | fixed
    with mpl.rc_context(merged | {"svg.hashsalt": "claimcheck"}), warnings.catch_warnings():
        # Text stays text, so a glyph that matplotlib lacks is drawn by whatever shows the page.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield


@cache
def _advance(character: str, face: str = "sans") -> float | None:
    """The character's width in ems, if the face has it."""
    font = get_font(font_file(face))
    font.set_size(100, 72)
    if not font.get_char_index(ord(character)):
        return None
    return float(font.load_char(ord(character)).linearHoriAdvance) / 65536 / 100


def _needs_outlines(text: str) -> bool:
    """WeasyPrint sets a chart's letters singly from the left, garbling Arabic and Hebrew."""
    leftward = any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
    return leftward and all(_advance(c, "fallback") is not None for c in text)


def tinted(colour: str, strength: float) -> str:
    """The colour thinned with white."""
    red, green, blue = (1 - (1 - part) * strength for part in to_rgb(colour))
    return to_hex((red, green, blue))


class Canvas:
    def __init__(self, height: float, width: float = WIDTH) -> None:
        self.width, self.height = width, height
        self.size = float(mpl.rcParams["font.size"])
        self.ink, self.rule = mpl.rcParams["text.color"], mpl.rcParams["grid.color"]
        colours = mpl.rcParams["axes.prop_cycle"].by_key()["color"]
        self.accent, self.grey, self.tint = (colours * 3)[:3]
        # In black and white the accent prints much like the grey, so masses of grey are paler.
        self.pale, self.wash = tinted(self.grey, 0.6), tinted(self.rule, 0.5)
        self._figure = Figure((width / 72, height / 72), dpi=_DOTS_AN_INCH, frameon=False)
        self._place = Affine2D().scale(1, -1).translate(0, height)

    def measure(self, text: str) -> float:
        return sum(_advance(c) or _advance(c, "fallback") or 1 for c in text) * self.size * _SLACK

    def shortened(self, text: str, room: float) -> str:
        """Cut in the middle, since long names tend to differ at the end."""
        text = text[:100] + text[100:][-100:]
        short = text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
        kept = len(text)
        while kept > 2 and self.measure(short) > room:
            kept -= 1
            short = f"{text[: kept - kept // 2].rstrip()}…{text[-(kept // 2) :].lstrip()}"
        return short

    def wrapped(self, text: str, room: float, most: int) -> list[str]:
        """At most this many lines, of which the last is cut short if need be."""
        lines = [""]
        for word in text.split():
            full = lines[-1] and self.measure(f"{lines[-1]} {word}") > room and len(lines) < most
            lines[-1:] = [lines[-1], word] if full else [f"{lines[-1]} {word}".strip()]
        return [self.shortened(line, room) for line in lines]

    def trim(self, spare: float) -> None:
        """Cuts this much from the foot of the sheet, or adds to it if negative."""
        self._place.translate(0, -spare)
        self._figure.set_size_inches(self.width / 72, (self.height - spare) / 72)

    def _add(self, artist: Artist) -> None:
        place = self._place + Affine2D().scale(1 / 72) + self._figure.dpi_scale_trans
        artist.set(transform=place, clip_on=False, zorder=1)
        self._figure.add_artist(artist)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        align: str = "left",
        colour: str = "",
        bold: bool = False,
        clear: bool = False,
    ) -> None:
        """`y` is the middle of the line. Centred text is nudged to stay on the sheet.

        `clear` blanks out any line that would run through it.
        """
        if not (text := self.shortened(text, self.width)):
            return
        share, width = _ANCHORS[align], self.measure(text)
        if align == "center":
            x = min(max(x, width / 2), self.width - width / 2)
        if clear:
            left = x - share * width
            self.boxes([(left, y - LINE / 2, left + width, y + LINE / 2)], "white")
        y, colour = y + 0.33 * self.size, colour or self.ink
        if _needs_outlines(text):
            face = FontProperties(fname=font_file("fallback"))
            path = TextPath((0, 0), f"\N{LEFT-TO-RIGHT MARK}{text}", self.size, face)
            place = Affine2D().scale(1, -1).translate(x - share * path.get_extents().x1, y)
            self._add(PathPatch(path.transformed(place), facecolor=colour, lw=0))
        else:
            weight = "bold" if bold else "normal"
            self._add(Text(x, y, text, color=colour, ha=align, weight=weight))

    def paragraph(
        self, x: float, y: float, lines: Sequence[str], align: str = "left", **style: Any
    ) -> None:
        """`y` is the middle of the lines."""
        for index, line in enumerate(lines):
            self.text(x, y + LINE * (index - (len(lines) - 1) / 2), line, align, **style)

    def lines(
        self, segments: Sequence[Box], colour: str, width: float = 0.6, dashed: bool = False
    ) -> None:
        if segments:
            points = [point for a, b, c, d in segments for point in ((a, b), (c, d))]
            path = Path(points, [Path.MOVETO, Path.LINETO] * len(segments))
            style = "--" if dashed else "-"
            self._add(PathPatch(path, fill=False, edgecolor=colour, lw=width, linestyle=style))

    def path(self, points: Sequence[Point], colour: str, width: float, dashed: bool) -> None:
        xs, ys = ([point[axis] for point in points] for axis in (0, 1))
        self._add(Line2D(xs, ys, linewidth=width, color=colour, linestyle="--" if dashed else "-"))

    def shapes(self, outlines: Sequence[Sequence[Point]], colour: str, edge: str = "none") -> None:
        if outlines := [outline for outline in outlines if outline]:
            paths = (Path([*outline, outline[0]], closed=True) for outline in outlines)
            whole = Path.make_compound_path(*paths)
            self._add(PathPatch(whole, facecolor=colour, edgecolor=edge, lw=0.3))

    def areas(self, rings: Sequence[Any], colour: str, edge: str, as_pixels: bool) -> None:
        """Closed rings, each an array of points. Thousands print far faster as pixels."""
        if rings:
            codes = np.full(sum(map(len, rings)), Path.LINETO)
            codes[np.cumsum([0, *map(len, rings[:-1])])] = Path.MOVETO
            style: Any = {"rasterized": as_pixels, "antialiased": not as_pixels, "lw": 0.3}
            whole = Path(np.concatenate(rings), codes)
            self._add(PathPatch(whole, facecolor=colour, edgecolor=edge, **style))

    def boxes(self, boxes: Sequence[Box], colour: str) -> None:
        """Each is left, top, right, bottom."""
        self.shapes([((a, b), (c, b), (c, d), (a, d)) for a, b, c, d in boxes], colour)

    def dots(self, points: Sequence[Point], colour: str, size: float) -> None:
        """Drawn as the round ends of one path, which a PDF draws far faster than separate marks."""
        xs = [x for a, _ in points for x in (a, a + 0.01, float("nan"))]
        ys = [y for _, b in points for y in (b, b, float("nan"))]
        self._add(Line2D(xs, ys, linewidth=size, color=colour, solid_capstyle="round"))

    def svg(self) -> bytes:
        out = io.BytesIO()
        metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        FigureCanvasSVG(self._figure).print_svg(out, metadata=metadata)  # type: ignore[no-untyped-call]
        # PDF/A forbids smoothing a picture.
        return out.getvalue().replace(b"<image ", b'<image image-rendering="optimizeSpeed" ')
