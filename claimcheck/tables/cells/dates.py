"""Dates, months, quarters and fiscal years as people write them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

from claimcheck.model.base import fold
from claimcheck.model.rows import Grain


class Period(NamedTuple):
    """A fiscal year is placed at 1 January of the first year in its name."""

    start: date
    grain: Grain

    @property
    def end(self) -> date:
        """The first day after it."""
        if self.grain in ("day", "week"):
            days = 1 if self.grain == "day" else 7
            return self.start + timedelta(min(days, (date.max - self.start).days))
        months = self.start.month - 1 + {"month": 1, "quarter": 3, "year": 12}[self.grain]
        year = self.start.year + months // 12
        return date(year, months % 12 + 1, 1) if year <= date.max.year else date.max


Readings = dict[str, Period]
"""A cell's period under each convention that can read it."""
CERTAIN, DAY_FIRST, MONTH_FIRST, FISCAL, MONTHLY = "", "dmy", "mdy", "fiscal", "monthly"
FIRST_SHORT_YEAR = 1940
RIVALS = ((DAY_FIRST, MONTH_FIRST), (FISCAL, MONTHLY))

_NAMES = "january february march april may june july august september october november december"
MONTHS = {
    spelling: number
    for number, name in enumerate(_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_TIME = re.compile(
    r"(?:t|,? | at )\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?"
    r"(?:z|utc|gmt|[-+]\d\d(?::?\d\d)?)?$"
)
_LOOKALIKE = re.compile(
    r"-.*|\d{4}[.,]\d+|\d[.,]\d{4}"  # negative and decimal numbers
    r"|(?!fy|fiscal)[^\W\d]+\.?( \d\d?|-\d)"  # Mar 15 is as likely a day as a year
    r"|\d\d-\d\d-\d\d|\d\d?[./]\d\d?[./]\d"  # the year could be first, or this is no date
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|de)\b")
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|[^-/.,' –_]")
_FORMAT_WORDS = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "month": "%B", "mmm": "%b", "mon": "%b"}
_FORMAT_WORDS |= {"mm": "%m", "m": "%m", "dd": "%d", "d": "%d"}
_LETTERS = {"q": "q", "qtr": "q", "quarter": "q", "m": "m", "w": "w", "week": "w", "fy": "f"}


def _year(short: int) -> int:
    """Records look back: POSIX's break at 69 would put 1/1/62 in 2062."""
    return FIRST_SHORT_YEAR + (short - FIRST_SHORT_YEAR) % 100


def _day(year: int, month: int, day: int) -> Period:
    return Period(date(year, month, day), "day")


def _month(year: int, month: int) -> Period:
    return Period(date(year, month, 1), "month")


def _quarter(year: int, quarter: int) -> Period:
    return Period(date(year, quarter * 3 - 2, 1), "quarter")


def _whole_year(year: int) -> Period:
    return Period(date(year, 1, 1), "year")


def _fiscal(year: int, following: int) -> Period:
    if following not in (year + 1, (year + 1) % 100):
        raise ValueError("not two years running")
    return _whole_year(year)


# Each token of a cell becomes a letter: Y four digits, n one or two, 6 and 8 that many digits,
# M a month's name, and q, m, w and f the words for quarter, month, week and fiscal year.
_MAKERS: dict[str, dict[str, Callable[..., Period]]] = {
    "Y": {CERTAIN: _whole_year},
    "fY": {CERTAIN: _whole_year},
    "fn": {CERTAIN: lambda y: _whole_year(_year(y))},
    "YY fYY fYn": {CERTAIN: _fiscal},
    "fnn": {CERTAIN: lambda y, following: _fiscal(_year(y), following)},
    "Yn": {FISCAL: _fiscal, MONTHLY: _month},
    "YM Ymn": {CERTAIN: _month},
    "MY nY": {CERTAIN: lambda m, y: _month(y, m)},
    "Mn": {CERTAIN: lambda m, y: _month(_year(y), m)},
    "6": {MONTHLY: lambda n: _month(*divmod(n, 100)), FISCAL: lambda n: _fiscal(*divmod(n, 100))},
    "Yqn": {CERTAIN: _quarter},
    "qnY nqY": {CERTAIN: lambda q, y: _quarter(y, q)},
    "qnn nqn": {CERTAIN: lambda q, y: _quarter(_year(y), q)},
    "Ywn": {CERTAIN: lambda y, w: Period(date.fromisocalendar(y, w, 1), "week")},
    "Ynn YMn": {CERTAIN: _day},
    "8": {CERTAIN: lambda n: _day(n // 10_000, n // 100 % 100, n % 100)},
    "nMY": {CERTAIN: lambda d, m, y: _day(y, m, d)},
    "nMn": {CERTAIN: lambda d, m, y: _day(_year(y), m, d)},
    "MnY": {CERTAIN: lambda m, d, y: _day(y, m, d)},
    "Mnn": {CERTAIN: lambda m, d, y: _day(_year(y), m, d)},
    "nnY": {DAY_FIRST: lambda d, m, y: _day(y, m, d), MONTH_FIRST: lambda m, d, y: _day(y, m, d)},
    "nnn": {
        DAY_FIRST: lambda d, m, y: _day(_year(y), m, d),
        MONTH_FIRST: lambda m, d, y: _day(_year(y), m, d),
    },
}
_SHAPES = {shape: makers for shapes, makers in _MAKERS.items() for shape in shapes.split()}


@dataclass(frozen=True)
class Calendar:
    """How one table writes dates: the `dates` key, and what its `locale` implies."""

    format: str | None = None
    prefers: tuple[str, ...] = ()
    months: Mapping[str, int] = field(default_factory=lambda: MONTHS)

    def read(self, cell: str) -> Readings:
        """With a format, a cell that does not fit it is read only if it cannot be mistaken."""
        if self.format and (period := _by_format(cell.strip(), self.format)):
            return {CERTAIN: period}
        readings = read_period(cell, self.months)
        return {} if self.format and CERTAIN not in readings else readings


def read_period(cell: str, months: Mapping[str, int] = MONTHS) -> Readings:
    if len(cell) > 60:
        return {}
    text = _TIME.sub("", fold(cell))
    if _LOOKALIKE.fullmatch(text.removesuffix(".0")):
        return {}
    text = re.sub(r"^(\d+)\.0$", r"\1", _FILLER.sub(" ", _WEEKDAY.sub("", text)))
    shape, parts = _shape(text.replace("fiscal year", "fy").replace("fiscal", "fy"), months)
    readings = {}
    for convention, make in _SHAPES.get(shape, {}).items():
        try:
            period = make(*parts)
        except ValueError:
            continue
        if period.start.year >= 1000 and (period.grain == "day" or period.start.year <= 2200):
            readings[convention] = period
    return readings


def _shape(text: str, months: Mapping[str, int]) -> tuple[str, list[int]]:
    shape, parts = "", []
    for token in _TOKEN.findall(text):
        if token.isascii() and token.isdigit():
            shape += {1: "n", 2: "n", 4: "Y", 6: "6", 8: "8"}.get(len(token), "?")
            parts.append(int(token))
        elif token in months:
            shape += "M"
            parts.append(months[token])
        else:
            shape += _LETTERS.get(token, "?")
    return shape, parts


def as_format(typed: str) -> str | None:
    """A `dates` key in strptime's terms, or None if it is not a format."""
    if fold(typed) in ("excel", "excel 1904"):
        return fold(typed)
    if "%" not in typed:
        typed = "YYYY-MM-DD" if fold(typed).startswith("iso") else typed
        typed = re.sub(r"[ T,]+hh?:.*", "", typed, flags=re.I)  # times of day are dropped anyway
        words = "|".join(_FORMAT_WORDS)
        typed = re.sub(words, lambda found: _FORMAT_WORDS[found[0].lower()], typed, flags=re.I)
    try:
        specimen = datetime(2001, 2, 3).strftime(typed)
        return typed if datetime.strptime(specimen, typed).year == 2001 else None
    except (ValueError, re.error):
        return None


def _by_format(text: str, form: str) -> Period | None:
    if form.startswith("excel"):
        if not re.fullmatch(r"[0-9]{1,5}([.,][0-9]+)?", text):
            return None
        # Excel counts a 29 February 1900, so its day 0 is in effect 30 December.
        origin = date(1904, 1, 1) if form.endswith("1904") else date(1899, 12, 30)
        return Period(origin + timedelta(int(re.split("[.,]", text)[0])), "day")
    grain: Grain = (
        "day" if re.search("%[djFx]", form) else "month" if re.search("%[mbB]", form) else "year"
    )
    for attempt in (text, _TIME.sub("", text.lower())):
        try:
            day = datetime.strptime(attempt, form).date()
            return Period(day.replace(_year(day.year % 100)) if "%y" in form else day, grain)
        except ValueError:
            continue
    return None
