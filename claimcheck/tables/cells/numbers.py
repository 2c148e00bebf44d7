"""Numbers as people write them: `$1,200.50`, `1.200,5 €`, `(300)`, `12%`, `83155031 p`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from claimcheck.tables.cells.store import LARGEST, Floats, Mask


class Written(NamedTuple):
    """One cell's value under each decimal mark (None if that mark cannot read it)."""

    point: float | None
    comma: float | None
    unit: str = ""
    flag: str = ""

    @property
    def likeliest(self) -> float | None:
        """Its value as a casefile would mean it."""
        return self.comma if self.point is None else self.point


class Numerals(NamedTuple):
    """Many texts' values under each decimal mark (NaN if that mark cannot read one), and the
    reading of those that have a unit or a flag, by position.
    """

    point: Floats
    comma: Floats
    annotated: Mapping[int, Written]

    def under(self, mark: str) -> Floats:
        return self.comma if mark == "," else self.point

    @property
    def is_number(self) -> Mask:
        return ~(np.isnan(self.point) & np.isnan(self.comma))

    @property
    def proves_mark(self) -> Mask:
        return np.asarray(np.isnan(self.point) != np.isnan(self.comma))

    @property
    def reads_two_ways(self) -> Mask:
        return np.abs(self.point - self.comma) > 0

    @property
    def mark(self) -> str | None:
        """The mark that the texts prove. If they disagree, the fewer are the mistakes."""
        if not self.proves_mark.any():
            return None
        return "," if np.isnan(self.point).sum() > np.isnan(self.comma).sum() else "."


_CODES = "USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|BRL|MXN|ZAR|SEK|NOK|DKK|PLN|CZK|Rs\\.?|kr\\.?|zł"
_CURRENCY = rf"(?:US|CA|AU|NZ|HK|[ACR])?\$|[£¥¢₠-₿]|{_CODES}"
# No k, m, M or bn: after a number they are as likely to be multipliers as units.
_MEASURE = r"%|‰|kg|mg|km|cm|mm|ml|lbs?|mph|km/h|°[CF]|ha|kWh|min|hours?|days?|years?"
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<before>{_CURRENCY}) ?)?(?P<inner>[-+]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<power>[eE][-+]?[0-9]{1,3})?"
    rf"(?P<trailing>-?)(?: ?(?P<after>{_CURRENCY}|{_MEASURE}))?"
    # Agencies' letters for provisional, estimated and so on, and footnote marks.
    r"(?P<flag> [bdeprsu]{1,3}| ?E| ?\[[a-z]{1,2}\]| ?\[note [0-9]+\]| ?\([a-zA-Z]\)| ?[*†‡]{1,3})?"
)
_BRACKETS = re.compile(rf"({_CURRENCY})? ?\( ?([^()+-]+?) ?\) ?({_CURRENCY}|%)?")
_PLAIN = re.compile(r"-?(?:([1-9][0-9]{0,2}\.[0-9]{3})|([0-9]{1,30})|([0-9]{1,30}\.[0-9]{1,30}))")
_OR_THOUSANDS, _WHOLE = 1, 2
_SIGNS = str.maketrans({"−": "-", "–": "-", "‐": "-", "’": "'", "\u200b": None, "\ufeff": None})
_SUPERSCRIPT = re.compile("[¹²³⁰⁴-⁹]+$")


def _digits(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?P<gap>[{thousands} '])[0-9]{{3}}(?:(?P=gap)[0-9]{{3}})*"
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if thousands == "," else ""
    return re.compile(rf"(?P<whole>{grouped}{lakhs}|[0-9]*)(?:[{decimal}](?P<part>[0-9]*))?")


_UNDER_POINT, _UNDER_COMMA = _digits(".", ","), _digits(",", ".")


def read_number(cell: str) -> Written | None:
    """What a cell could be as a number, or None."""
    if plain := _PLAIN.fullmatch(cell):
        is_whole = plain.lastindex in (_OR_THOUSANDS, _WHOLE)
        return Written(float(cell), float(cell.replace(".", "")) if is_whole else None)
    if len(cell) > 80:
        return None
    # A raised footnote digit would otherwise be normalised into the number's last digit.
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub("*", cell.strip())).translate(_SIGNS)
    if bracketed := _BRACKETS.fullmatch(text):
        text = "-" + "".join(bracketed.groups(""))
    found = _NUMBER.fullmatch(text)
    if not found or len(sign := found["sign"] + found["inner"] + found["trailing"]) > 1:
        return None
    unit, flag = found["before"] or found["after"] or "", (found["flag"] or "").strip()
    if found["before"] and (found["after"] or flag.isalpha()):
        return None  # "$5 b" is five billion, not five with a break in the series
    point, comma = (
        _value(pattern, sign, found["digits"], found["power"] or "")
        for pattern in (_UNDER_POINT, _UNDER_COMMA)
    )
    return None if point is None and comma is None else Written(point, comma, unit, flag)


def _value(pattern: re.Pattern[str], sign: str, digits: str, power: str) -> float | None:
    found = pattern.fullmatch(digits)
    if not found:
        return None
    value = float(f"{sign}{re.sub('[^0-9]', '', found['whole'])}.{found['part'] or 0}{power}")
    return value if abs(value) < LARGEST else None


def read_numbers(texts: Sequence[str]) -> Numerals:
    """`read_number` of each text, with the plain ones done together."""
    forms = np.array([found.lastindex if found else 0 for found in map(_PLAIN.fullmatch, texts)])
    point = np.full(len(texts), np.nan)
    point[forms > 0] = list(map(float, compress(texts, forms.tolist())))
    comma = np.select(
        [forms == _WHOLE, forms == _OR_THOUSANDS], [point, np.rint(point * 1000)], np.nan
    )
    annotated = {}
    for at in np.flatnonzero(forms == 0).tolist():
        if cell := read_number(texts[at]):
            point[at], comma[at] = cell.point, cell.comma
            if cell.unit or cell.flag:
                annotated[at] = cell
    return Numerals(point, comma, annotated)
