"""Numbers as a newspaper prints them: rounded half up, and no finer than is warranted."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext

_CURRENCIES = ("$", "£", "€", "¥", "₹")
_LARGE = ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"))


def fixed(value: float, decimals: int = 0) -> str:
    """Rounded as a spreadsheet does: 2.5 gives 3, and 2.675 gives 2.68."""
    with localcontext(prec=400):
        rounded = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
    return f"{rounded if rounded else abs(rounded):,f}".replace("-", "−")


def _decimals_for(value: float, digits: int) -> int:
    return digits - 1 - math.floor(math.log10(abs(value)) + 1e-9) if value else 0


def figure(value: float, digits: int = 2) -> str:
    """To a few significant digits, without trailing decimal zeros."""
    if abs(value) >= 1e15:
        return f"{value:.{digits - 1}e}".replace("e+", " × 10^").replace("-", "−")
    for size, word in _LARGE:
        if abs(value) >= size:
            return f"{figure(value / size, digits)} {word}"
    text = fixed(value, _decimals_for(value, digits))
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float, digits: int = 2) -> str:
    """A share, with enough decimals that it shows as 0% or 100% only when it is."""
    nearest_edge = min(abs(share), abs(1 - share)) * 100
    decimals = _decimals_for(share * 100, digits), _decimals_for(nearest_edge, 1)
    return f"{fixed(share * 100, min(max(0, *decimals), 8))}%"


def probability(chance: float) -> str:
    """A probability, which is never shown as certain."""
    if chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if chance > 0.999 else percent(chance)


def p_value(p: float) -> str:
    """Three digits near the usual thresholds, where the third can decide, and never zero."""
    if p < 0.0001:
        return "< 0.0001"
    return "1" if p >= 1 else fixed(p, _decimals_for(p, 3 if 0.04 <= p < 0.1 else 2))


def frequency(p: float, what: str = "time") -> str:
    """A probability as a count: "about 3 times in 100"."""
    if p < 1e-6:
        return f"less than 1 {what} in a million"
    if p >= 0.995:
        return f"every {what}" if p >= 1 else f"nearly every {what}"
    whole = 10 ** max(2, -math.floor(math.log10(p * 1.05)))
    if 0.045 <= p < 0.055:
        whole = 1000  # "5 in 100" would not say which side of the usual line it falls.
    part = fixed(p * whole)
    return f"about {part} {what}{'' if part == '1' else 's'} in {figure(whole)}"


def ratio(value: float) -> str:
    """A ratio, with a further digit near 1 so that 1.04 does not show as no difference."""
    if not 0.1 <= value < 10:
        return figure(value, 2 if value < 10 else 3)
    return fixed(value, min(max(2, _decimals_for(value - 1, 1)), 6))


def relative(value: float) -> str:
    """A ratio of rates in a reader's words, to stand before "for one as/than for the other"."""
    if value >= 1.95:
        times = figure(value)
        return f"about {'twice' if times == '2' else f'{times} times'} as high"
    return f"about {percent(abs(value - 1))} {'higher' if value > 1 else 'lower'}"


def bayes_factor(log10: float) -> str:
    if abs(log10) > 6:
        return "over a million" if log10 > 0 else "under 1 in a million"
    return figure(10**log10) if log10 > -2 else f"1 in {figure(10**-log10)}"


def factor(log10: float) -> str:
    """The size of a Bayes factor, whichever way it points."""
    return "more than a million" if abs(log10) > 6 else figure(10 ** abs(log10))


def count(number: int) -> str:
    """In words up to nine."""
    words = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return words[number] if 0 <= number < len(words) else fixed(number)


def ordinal(number: float) -> str:
    """1st, 22nd, 113th."""
    whole = int(number + 0.5)
    ending = "th" if 11 <= whole % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(whole % 10, "th")
    return f"{fixed(whole)}{ending}"


def one_in(p: float) -> str:
    """A small chance in full: "1 in 480,000"."""
    return f"1 in {figure(1 / p)}"


def rarity(share: float) -> str:
    """A base rate as people give it: "2%", or "1 in 10,000" when it is that rare."""
    return one_in(share) if 1e-15 < share < 0.001 else percent(share).replace(".0%", "%")


def signed(text: str) -> str:
    """A written gap, with a plus sign if it is above zero."""
    return text if text.startswith("−") or not re.match(r"\D?[0.,]*[1-9]", text) else f"+{text}"


def equals(text: str) -> str:
    """What follows "p": "= 0.03" or "< 0.0001"."""
    return text if text.startswith("<") else f"= {text}"


def span(low: str, high: str) -> str:
    """Two written limits, with their unit given once: "11 to 17 percentage points"."""
    first, unit = _without_unit(low)
    return f"{first if unit.rstrip('s') == _without_unit(high)[1].rstrip('s') else low} to {high}"


def _without_unit(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(\S+(?: [mb]illion| trillion)?) ?(.*)", text)
    return (found[1], found[2]) if found else (text, "")


@dataclass(frozen=True)
class Style:
    """How one check writes its figures.

    `yardstick` is the larger of the gap and its standard error: figures keep the digits that
    show it to two places. Shares are percentages unless `out_of` says otherwise, and
    `in_points` marks a check whose gaps are between shares.
    """

    unit: str = ""
    out_of: float | None = None
    yardstick: float = 0.0
    in_points: bool = False

    def _decimals(self, value: float, scale: float, digits: int) -> int:
        # A gap that is only floating-point error warrants no digits.
        real = self.yardstick * scale > 1e-9 * abs(value)
        yardstick = self.yardstick * scale if real else value
        return min(max(0, _decimals_for(yardstick, 2), _decimals_for(value, digits)), 12)

    def level(self, value: float) -> str:
        """A figure in the data's units."""
        size = abs(value)
        if size >= 1e6 and self.yardstick >= size / 1000:
            digits = figure(size, 3 if self.yardstick >= size / 50 else 5)
        else:
            decimals = self._decimals(size if size > self.yardstick * 1e-9 else 0, 1, 1)
            digits = fixed(size, 2 if decimals == 1 and self.unit in _CURRENCIES else decimals)
        sign = "−" if value < 0 and digits.strip("0.") else ""
        if self.unit in _CURRENCIES:
            return f"{sign}{self.unit}{digits}"
        return f"{sign}{digits}{'' if self.unit in ('', '%') else ' '}{self.unit}"

    def difference(self, value: float) -> str:
        """A gap between levels. Between percentages it is in points."""
        unit = "percentage points" if self.unit == "%" else self.unit
        return Style(unit, None, self.yardstick).level(value)

    def share(self, value: float) -> str:
        """A rate: "30%" or "16 per 100,000"."""
        whole = self.out_of or 100
        # A gap of five points or more shows well enough in whole percentages.
        decimals = self._decimals(value * whole, 2 * whole, 2) if 0 < value < 1 else 0
        if not self.out_of and value > 0.99:
            decimals = max(decimals, _decimals_for((1 - value) * 100, 1))
        digits = fixed(value * whole, decimals)
        if decimals > self._decimals(0, 2 * whole, 1):
            digits = digits.removesuffix(".0")  # 15% against 5%, not 5.0%
        return f"{digits} per {figure(whole, 6)}" if self.out_of else f"{digits}%"

    def points(self, value: float) -> str:
        """A gap between rates: "14 percentage points" or "41 per 100,000"."""
        whole = self.out_of or 100
        decimals = self._decimals(value * whole if abs(value) > 1e-12 else 0, whole, 1)
        digits = fixed(value * whole, decimals)
        digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
        if self.out_of:
            return f"{digits} per {figure(whole, 6)}"
        return f"{digits} percentage point{'' if digits.lstrip('−') == '1' else 's'}"

    def add_up(self, levels: Sequence[float]) -> bool:
        """Is the gap between two written figures the same as the written gap?"""
        decimals = self._decimals(0, 1, 1)
        first, second, gap = (
            Decimal(fixed(value, decimals).replace(",", "").replace("−", "-"))
            for value in (*levels, levels[0] - levels[1])
        )
        return first - second == gap

    def gap(self, value: float) -> str:
        return self.points(value) if self.in_points else self.difference(value)

    def reach(self, low: float, high: float) -> str:
        """A gap's limits in words: "11 to 17 points lower", "2 lower to 5 higher"."""
        if low < 0 < high:
            return f"{self.gap(-low)} lower to {self.gap(high)} higher"
        near, far = sorted((abs(low), abs(high)))
        return f"{span(self.gap(near), self.gap(far))} {'higher' if high > 0 else 'lower'}"
