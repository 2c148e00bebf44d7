"""Where one period stands among those that a claim sets it against."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from claimcheck.checks.common import longer_periods
from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.periods import require
from claimcheck.checks.common.series import Series
from claimcheck.checks.record.boast import Boast
from claimcheck.checks.record.keys import RecordKeys
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats.estimate import TIE, Codes, Floats

_DAYS_ADRIFT = 2 / 365


@dataclass(frozen=True)
class Standing:
    """The period `at`, against those from `first` on. `way` is 1 for a highest, -1 for a lowest.

    Later periods count only `with_later`. It is `cut_short` if the claim goes back further than
    the figures do.
    """

    series: Series
    at: int
    first: int
    way: int
    boast: Boast
    cut_short: bool = False
    one_season: bool = False
    with_later: bool = False

    @property
    def value(self) -> float:
        return float(self.series.values[self.at])

    @cached_property
    def beyond(self) -> Floats:
        """How far each period goes beyond this one, floating-point error aside."""
        gaps = self.way * (self.series.values - self.value)
        return np.where(np.abs(gaps) > 1e-3 * TIE * abs(self.value), gaps, 0)

    @cached_property
    def others(self) -> Codes:
        """The periods that it is ranked against."""
        every = np.arange(self.first, len(self.series) if self.with_later else self.at)
        return np.setdiff1d(every, self.at, assume_unique=True)

    @property
    def rank(self) -> int:
        """Equal figures share the better rank."""
        return 1 + int(np.count_nonzero(self.beyond[self.others] > 0))

    def is_placed(self, place: Amount) -> bool:
        return place.model_copy(update={"step": 1}).fits(self.rank, 0)

    @property
    def tie(self) -> int | None:
        return _last(self.others[self.beyond[self.others] == 0])

    @property
    def rival(self) -> int:
        """The best of the others, and the latest of several."""
        return int(self.others[::-1][self.beyond[self.others][::-1].argmax()])

    @property
    def last_beaten(self) -> int | None:
        """The latest earlier period that went further, however long ago."""
        return _last(np.flatnonzero(self.beyond[: self.at] > 0))

    @property
    def overtaken(self) -> int | None:
        """The best later period, if it went further."""
        later = self.beyond[self.at + 1 :]
        return self.at + 1 + int(later.argmax()) if later.any() and later.max() > 0 else None

    def records_before(self, periods: int) -> int:
        """How many of the periods just before this one set a record of their own."""
        figures = self.way * self.series.values[: self.at]
        return int((figures[1:] > np.maximum.accumulate(figures)[:-1])[-periods:].sum())


def _last(periods: Codes) -> int | None:
    return int(periods[-1]) if len(periods) else None


def standing_of(check: RecordKeys, rows: Rows, setting: Setting) -> Standing:
    say, boast, series = setting.say, Boast.of(setting.claim), check.series(rows, setting)
    if check.at:
        series = longer_periods.as_named(check, series, {"at": check.at}, say)
    if check.moves:
        series = _moves(check, series.on(check.basis(series, setting.claim)), boast)
    at = series.clock.find(check.at, "at", say)[0] if check.at else _named(boast, series, check.way)
    one_season = boast.of_its_month if check.same_season is None else check.same_season
    if one_season := one_season and series.clock.grain in ("month", "quarter"):
        series, at = in_season(series, at)
    first, cut_short = _window(check, boast, series, at, say)
    if first >= at:
        cause = f"there is no earlier figure to set {series.clock.name(at, say)} against."
        raise InputError(Problem(cause, 'Add earlier periods, or check "at" and "since".', ("at",)))

    def fits(other: Series) -> bool:
        amount = check.claimed.get("value")
        return bool(amount and check.states(amount, other.values[at]))

    series = series.on(check.basis(series, setting.claim, fits))
    if not series.unit and any(amount.form == "percent" for amount in check.claimed.values()):
        series = replace(series, unit="%")
    then = Standing(series, at, first, check.way, boast, cut_short, one_season)
    now = replace(then, with_later=True)
    # "The second hottest" may be true at the time, or only now that a later year has come first.
    only_now = now.is_placed(check.place) and not then.is_placed(check.place)
    return now if boast.still or only_now else then


def _moves(check: RecordKeys, series: Series, boast: Boast) -> Series:
    """Each period's rise, or its fall, from the one before."""
    require(series.clock, 3, "moves")
    values, unit = series.values, "percentage points" if series.unit == "%" else series.unit
    moves = np.diff(values) * (1 if check.moves == "rises" else -1)
    if boast.in_percent and series.unit != "%" and values.min() > 0:
        moves, unit = 100 * moves / values[:-1], "%"
    return Series(series.clock[1:], moves, unit=unit, flags=series.flags)


def _named(boast: Boast, series: Series, way: int) -> int:
    """With no `at`: the extreme of the year or month that the sentence is about, or the latest."""
    start, end = boast.when or (0, 0)
    years = series.clock.years + 1e-6
    found = np.flatnonzero((start <= years) & (years < end))
    return int(found[np.argmax(way * series.values[found])]) if len(found) else len(series) - 1


def in_season(series: Series, at: int) -> tuple[Series, int]:
    """Only the periods at the same time of year, and where this one falls among them."""
    if (seasons := series.clock.seasons) is None:
        return series, at
    alike = seasons == seasons[at]
    return series[alike], int(np.count_nonzero(alike[:at]))


def _window(check: RecordKeys, boast: Boast, series: Series, at: int, say: Say) -> tuple[int, bool]:
    """The first period to be beaten: as far back as either the key or the words go."""
    clock, years = series.clock, series.clock.years
    # "The highest since 2008" lets 2008 be higher. "Since records began in 2008" does not.
    exempt = boast.says_since and not boast.ever
    reaches = []
    if check.since:
        named = clock.within(check.since, "since")
        before_the_figures = not named and named.start == 0
        reaches.append(
            (named.stop if exempt and named.stop < at else named.start, before_the_figures)
        )
    if clock.grain != "number" and boast.since:
        start, end = (int(np.searchsorted(years, edge - _DAYS_ADRIFT)) for edge in boast.since)
        late = years[0] > boast.since[1] + _DAYS_ADRIFT
        reaches.append((end if exempt and end < at else start, late))
    elif boast.years and (clock.grain != "number" or clock.noun(say) == "year"):
        edge = years[at] - boast.years + clock.step / 2
        late = years[0] - edge > max(clock.step, boast.years / 100)
        reaches.append((min(int(np.searchsorted(years, edge)), max(at - 1, 0)), late))
    return min((first for first, _ in reaches), default=0), any(late for _, late in reaches)
