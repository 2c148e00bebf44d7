"""The periods of a series: where each falls, what it is called, and which season it is in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Literal, Self

import numpy as np

from claimcheck.model.base import Say, plain_digits
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import UNDATED, Grain, Need, Rows
from claimcheck.stats.estimate import Codes, Floats, Mask

_YEAR = 365.25
_DAYS: dict[Grain, float] = {"year": _YEAR, "quarter": _YEAR / 4, "month": _YEAR / 12, "week": 7}
_FISCAL = re.compile(r"(?i)(fy|fiscal).*|\d{4} ?[-/–] ?(\d\d|\d{4})")


def time_need(column: str, *named: str | None) -> Need:
    """The column of periods. `named` are those that the check's keys speak of."""
    return Need("time", column, "date", must_hold=tuple(filter(None, named)), or_number=True)


@dataclass(frozen=True)
class Clock:
    """Distinct periods, in order.

    `starts` are days since 1970, or the column's own numbers if the grain is `number`. `spans`
    gives the first day of each period that the casefile named, and the day after its last.
    """

    column: str
    grain: Grain | Literal["number"]
    starts: Floats
    spellings: Mapping[float, str]
    spans: Mapping[str, tuple[float, float]]

    @classmethod
    def of(cls, rows: Rows, column: str) -> tuple["Clock", Codes]:
        """The periods in a `time_need` column, and which of them each row is in."""
        if labels := rows.labels.get(column):
            names = [name.strip().lower() for name in labels.names]
            places = np.array([UNDATED[name] for name in names])
            starts, codes = np.unique(places[labels.codes], return_inverse=True)
            return cls(column, "number", starts, {UNDATED[n]: n for n in names}, {}), codes
        if column not in rows.dates:
            starts, codes = np.unique(rows.numbers[column], return_inverse=True)
            return cls(column, "number", starts, {}, {}), codes
        days, codes = np.unique(rows.dates[column], return_inverse=True)
        periods, starts = rows.periods[column], days.astype(float)
        spellings = {float(day.astype(float)): text for day, text in periods.spellings.items()}
        spans = {
            word: (float(day.astype(float)), float(periods.ends[word].astype(float)))
            for word, day in periods.named.items()
        }
        grain = _coarsest(starts) if periods.grain == "day" else periods.grain
        return cls(column, grain, starts, spellings, spans), codes

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, part: slice | Mask) -> Self:
        return replace(self, starts=self.starts[part])

    @cached_property
    def _months(self) -> Codes:
        return self.starts.astype("M8[D]").astype("M8[M]").astype(int)

    @cached_property
    def years(self) -> Floats:
        """Each period's start in years (2015.25), or its own number."""
        if self.grain == "number":
            return self.starts
        since = self.starts / _YEAR if self.grain in ("day", "week") else self._months / 12
        return np.asarray(1970 + since, dtype=float)

    @cached_property
    def step(self) -> float:
        """The usual distance between periods, in the units of `years`."""
        gaps = np.diff(self.years)
        return float(np.quantile(gaps, 0.5, method="lower")) if len(gaps) else 1.0

    @cached_property
    def steps(self) -> Floats:
        """Each period's place, with 1 the usual step: the `at` of the series engine."""
        return np.asarray((self.years - self.years[0]) / self.step, dtype=float).round(6)

    @cached_property
    def seasons(self) -> Codes | None:
        """Each period's month of the year, from 0, if there are several periods a year."""
        return None if self.grain == "number" or self.step > 0.9 else self._months % 12

    @cached_property
    def season_terms(self) -> list[Floats]:
        """Terms for the time of year and the day of the week, as far as the length allows.

        Under three years, a term for every month would swallow a step or a trend, so smooth
        waves stand in. In little more than a year the season cannot be told from either.
        """
        terms: list[Floats] = []
        length = float(self.years[-1] - self.years[0]) + self.step
        if self.seasons is not None and length > 2.99 and self.grain in ("month", "quarter"):
            terms += [(self.seasons == season) * 1.0 for season in np.unique(self.seasons)[1:]]
        elif self.seasons is not None and length > 1.4 and len(self) >= 8:
            turns = 2 * np.pi * self.years
            waves = range(1, 2 if len(self) < 16 else 3 if len(self) < 100 else 5)
            terms += [wave(turns * count) for count in waves for wave in (np.sin, np.cos)]
        if self.grain == "day" and self.step < 1.5 / _YEAR and len(self) >= 21:
            terms += [(self.starts % 7 == day) * 1.0 for day in np.unique(self.starts % 7)[1:]]
        return terms

    def within(self, word: str, key: str) -> range:
        """The periods in the one that a key names: twelve, for a year in monthly figures."""
        first, after = self._span(word, key)
        begins, ends = (int(at) for at in np.searchsorted(self.starts, (first, after)))
        if begins == ends > 0 and self.grain not in ("day", "number"):
            # A day stands for the week, month or year that it falls in.
            begins -= first - self.starts[begins - 1] < _DAYS[self.grain] - 0.5
        return range(begins, ends)

    def find(self, word: str, key: str, say: Say) -> range:
        """As `within`, for a period that has to be there."""
        if found := self.within(word, key):
            return found
        if 0 < found.start < len(self):
            near = " and ".join(self.name(at, say) for at in (found.start - 1, found.start))
            remedy = f"The nearest are {near}."
        else:
            remedy = f"The rows used run from {self.name(0, say)} to {self.name(-1, say)}."
        raise InputError(Problem(f'there is no figure for "{word}".', remedy, (key,)))

    def between(self, first: str | None, last: str | None, say: Say) -> slice:
        """The periods from the key `from` to the key `to`. A day need not be in the rows."""

        def periods(word: str, key: str) -> range:
            found = self.within(word, key)
            near = self.grain == "day" and self.starts[0] - 7 < self._span(word, key)[0]
            near = near and self._span(word, key)[0] < self.starts[-1] + 7
            return found if near else self.find(word, key, say)

        start = periods(first, "from").start if first else 0
        stop = periods(last, "to").stop if last else len(self)
        if start >= stop:
            raise InputError(Problem('"from" is later than "to".', "Swap them.", ("from",)))
        return slice(start, stop)

    def _span(self, word: str, key: str) -> tuple[float, float]:
        if word in self.spans:
            return self.spans[word]
        try:
            start = self._spelt.get(word.lower())
            start = float(plain_digits(word)) if start is None else start
        except ValueError:
            cause = f'"{word}" is not written as the periods in "{self.column}" are.'
            raise InputError(Problem(cause, "Write it as the table does.", (key,))) from None
        return start, float(np.nextafter(start, np.inf))

    @cached_property
    def _spelt(self) -> dict[str, float]:
        return {text.lower(): start for start, text in self.spellings.items()}

    def key(self, index: int) -> str:
        """A period as a casefile's key would name it."""
        start = float(self.starts[index])
        return self.spellings.get(start, f"{start:.15g}")

    def name(self, index: int, say: Say, form: Literal["name", "when", "short"] = "name") -> str:
        """As in "April 2015", "in April 2015" and "Apr 2015"."""
        if self.grain == "number":
            parts: dict[str, object] = {"column": self.column, "number": self.key(index)}
            parts["grain"] = self.grain
        else:
            day = date(1970, 1, 1) + timedelta(float(self.starts[index]))
            fiscal = self.grain == "year" and _FISCAL.fullmatch(self.key(index))
            parts = {"day": day.day, "month": day.month, "year": fiscal[0] if fiscal else day.year}
            parts["month_name"] = say("series.months").split()[day.month - 1]
        name = say(f"series.{'short' if form == 'short' else 'name'}.{self.grain}", **parts)
        return say("series.when", name=name, grain=self.grain) if form == "when" else name

    def noun(self, say: Say) -> str:
        """What one period is: "year", "month"."""
        return say("series.noun", grain=self.grain, column=self.column)


def _coarsest(days: Floats) -> Grain:
    """Dates about a month apart, such as every 15th, stand for their months."""
    gaps = np.diff(days)
    months = days.astype("M8[D]").astype("M8[M]")
    if len(gaps) < 2 or len(np.unique(months)) < len(days):
        return "day"
    longer: tuple[Grain, ...] = ("year", "quarter", "month")
    return next((g for g in longer if np.mean(np.abs(gaps - _DAYS[g]) < 4) > 0.7), "day")
