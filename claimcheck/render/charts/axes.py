"""Scales, ticks and labelled lines, shared by every chart."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from matplotlib.ticker import MaxNLocator

from claimcheck.model import figures
from claimcheck.render import numbers
from claimcheck.render.charts.canvas import LINE, Canvas

AXIS = 30  # the height of the ticks and the axis's name
MARKS = 13  # the height of a row of mark labels
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
Ticks = list[tuple[float, str]]


@dataclass(frozen=True)
class Scale:
    """Places values between two points on the sheet."""

    low: float
    high: float
    left: float
    right: float
    log: bool = False

    @classmethod
    def covering(
        cls, values: Sequence[float], left: float, right: float, log: bool = False
    ) -> "Scale":
        if log and (positive := [value for value in values if value > 0]):
            pad = (max(positive) / min(positive)) ** 0.05 * 1.01
            return cls(min(positive) / pad, max(positive) * pad, left, right, log)
        low, high = min(values), max(values) if any(values) else 1
        pad = (high - low) * 0.05 if high - low > 1e-12 * abs(high) else abs(high) * 0.1
        return cls(low - pad, high + pad, left, right)

    def __call__(self, value: float) -> float:
        if self.log:
            share = math.log(max(value / self.low, 1)) / math.log(self.high / self.low)
        else:
            share = (value - self.low) / (self.high - self.low)
        return self.left + share * (self.right - self.left)

    def ticks(self, most: int, times: float = 1) -> Ticks:
        places = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(self.low, self.high)
        if self.log and self.high > 3 * self.low:
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            for steps in ((1, 2, 5), (1, 3), (1,)):
                places = self._inside([step * 10.0**power for power in powers for step in steps])
                if len(places) <= most + 1:
                    break
            places = places[:: math.ceil(len(places) / (most + 1)) or 1]
        tiny = 0 if self.log else (self.high - self.low) * 1e-9
        places = self._inside(places)
        values = [place * times if abs(place) > tiny else 0 for place in places]
        close = any(
            abs(v) >= 1e6 and not math.isclose(v, float(f"{v:.4g}"), rel_tol=1e-14) for v in values
        )
        return [(at, _written(value, close)) for at, value in zip(places, values, strict=True)]

    def date_ticks(self, most: int) -> Ticks:
        """For a scale in decimal years."""
        span = self.high - self.low
        if span >= 2.5:
            locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=True)
            years = self._inside(locator.tick_values(self.low, self.high))
            return [(year, f"{year:.0f}") for year in years]
        if span >= 0.25:
            step = next((n for n in (1, 2, 3, 6) if span * 12 / n <= most), 12)
            months = range(math.ceil(self.low * 12), math.floor(self.high * 12) + 1)
            return [(m / 12, f"{_MONTHS[m % 12]} {m // 12}") for m in months if not m % step]
        places = [self.low + span * (index + 0.5) / most for index in range(most)]
        days = {date(int(x), 1, 1) + timedelta(round(x % 1 * 365.25)): x for x in places}
        return [(x, f"{day.day} {_MONTHS[day.month - 1]}") for day, x in days.items()]

    def _inside(self, places: Sequence[float]) -> list[float]:
        return [float(place) for place in places if self.low <= place <= self.high]


def _written(value: float, in_full: bool) -> str:
    """A tick's label, in whichever form is short: 0.5, 2 million, 2,000,050 or 5 × 10⁻⁹."""
    if value and not 1e-6 < abs(value) < 1e15:
        digits, power = f"{value:.9e}".split("e")
        raised = str(int(power)).translate(_RAISED)
        return f"{numbers.figure(float(digits), 10)} × 10{raised}".removeprefix("1 × ")
    if in_full:
        return f"{value:,.15g}".replace("-", "−")
    return numbers.figure(value, 12)


def spread(
    middles: Sequence[float], sizes: Sequence[float], low: float, high: float
) -> list[float]:
    """Labels in rising order, moved apart between two limits until none covers another."""

    def pushed(places: Sequence[float], way: int) -> list[float]:
        edge, moved = low if way > 0 else -high, []
        for place, size in list(zip(places, sizes, strict=True))[::way]:
            edge = max(edge + size, way * place + size / 2)
            moved.append(way * (edge - size / 2))
        return moved[::way]

    # Pushing one way first favours the labels at that end, so the two ways are averaged.
    both = zip(pushed(pushed(middles, 1), -1), pushed(pushed(middles, -1), 1), strict=True)
    return [(one + other) / 2 for one, other in both]


def x_axis(
    canvas: Canvas,
    scale: Scale,
    chart: figures.Chart,
    ticks_for: Callable[[int], Ticks] | None = None,
) -> None:
    """Drawn last, since it fits the foot of the sheet to the axis's name."""
    y = canvas.height - AXIS + 2
    for most in (7, 5, 4, 3, 2):
        ticks = ticks_for(most) if ticks_for else scale.ticks(most, chart.times)
        if all(
            scale(b) - scale(a) > canvas.measure(one + other) / 2 + 6
            for (a, one), (b, other) in pairwise(ticks)
        ):
            break
    marks = [(scale(tick), y, scale(tick), y + 3) for tick, _ in ticks]
    canvas.lines([(scale.left, y, scale.right, y), *marks], canvas.grey)
    for tick, label in ticks:
        canvas.text(scale(tick), y + 9, label, "center")
    name = canvas.wrapped(chart.axis, canvas.width, 2) if chart.axis else []
    canvas.paragraph((scale.left + scale.right) / 2, y + 16 + LINE * len(name) / 2, name, "center")
    canvas.trim(LINE * (1 - len(name)))


def y_ticks(scale: Scale, times: float) -> Ticks:
    """Three at least, or the eye cannot tell that the steps are even."""
    return ticks if len(ticks := scale.ticks(5, times)) > 2 else scale.ticks(8, times)


def y_axis(canvas: Canvas, scale: Scale, ticks: Ticks, left: float, right: float) -> None:
    canvas.lines([(left, scale(tick), right, scale(tick)) for tick, _ in ticks], canvas.rule, 0.4)
    for tick, label in ticks:
        canvas.text(left - 4, scale(tick), label, "right")


def upright(canvas: Canvas, scale: Scale, marks: Sequence[figures.Mark], top: float = 0) -> None:
    marks = sorted(marks, key=lambda mark: mark.value)
    places = [scale(mark.value) for mark in marks]
    labels = [canvas.shortened(mark.label, canvas.width / len(marks) - 4) for mark in marks]
    middles = spread(places, [canvas.measure(label) + 4 for label in labels], 0, canvas.width)
    for mark, x, label, middle in zip(marks, places, labels, middles, strict=True):
        colour = canvas.accent if mark.accent else canvas.ink
        line = x, top + MARKS, x, canvas.height - AXIS + 2
        canvas.lines([line], colour, 1 if mark.accent else 0.5, not mark.accent)
        canvas.text(middle, top + 6, label, "center", colour, mark.accent)


def gutter(canvas: Canvas, texts: Sequence[str], most: float) -> float:
    return min(max(map(canvas.measure, texts), default=0) + 6, most)
