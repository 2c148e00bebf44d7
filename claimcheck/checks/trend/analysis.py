"""The slope of a stretch of a series, and whether it changed at a given period."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from claimcheck.checks.common import series_words
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.claim_words import YEARS_IN
from claimcheck.checks.common.periods import require
from claimcheck.checks.common.series import Series, Working
from claimcheck.checks.trend.keys import TrendKeys
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import series, slopes
from claimcheck.stats.estimate import LEVEL, Floats, Range, Tested

FEWEST = 3
_PACE = re.compile(rf"(?i)\b(?:a|per|each|every) ({'|'.join(YEARS_IN)})\b|\b(?:annual|yearly)")


@dataclass(frozen=True)
class Stretch:
    """The periods from `start` up to but not including `stop`, and the one where a pause begins."""

    whole: Series
    start: int
    stop: int
    pause: int | None = None

    @cached_property
    def series(self) -> Series:
        return self.whole[self.start : self.stop]

    @property
    def can_be_fitted(self) -> bool:
        room = FEWEST - 1
        inside = self.pause is None or self.start + room <= self.pause < self.stop - room
        return inside and 0 <= self.start < self.stop - room and self.stop <= len(self.whole)

    def moved(self, **ends: Any) -> Self:
        return replace(self, **ends)


def prepare(check: TrendKeys, rows: Rows, setting: Setting) -> Stretch:
    whole = check.series(rows, setting, FEWEST)
    window = whole.clock.between(check.from_, check.to, setting.say)
    year = None if check.from_ or check.paused_since else series_words.since(setting.claim)
    start = int(np.searchsorted(whole.clock.years, int(year or 0) - 0.01))
    if year and start <= window.stop - FEWEST:
        window = slice(start, window.stop)
    require(whole.clock[window], FEWEST, "from" if check.from_ else "to")
    stretch = Stretch(whole, window.start, window.stop)
    if check.paused_since:
        pause = whole.clock.find(check.paused_since, "paused_since", setting.say).start
        if not (stretch := stretch.moved(pause=pause)).can_be_fitted:
            cause = "a pause needs at least two periods before it and two after."
            remedy = 'Add more periods. "from" is where the trend began, not the pause.'
            raise InputError(Problem(cause, remedy, ("paused_since",)))

    def fits(candidate: Series) -> bool:
        return check.claims_one_of(
            measure(check, replace(stretch, whole=candidate), setting, quick=True)
        )

    return replace(stretch, whole=whole.on(check.basis(whole, setting.claim, fits)))


def claimed_unit(part: Series, claim: str) -> str:
    """The claim's own unit of time ("a decade"), else a year. Plain numbers have none."""
    said = _PACE.search(claim)
    return "" if part.clock.grain == "number" else ((said and said[1]) or "year").lower()


def spoken_unit(part: Series, claim: str) -> str:
    """The claim's unit of time if it has one, else one that suits the series."""
    years = np.ptp(part.clock.years)
    if _PACE.search(claim) or part.clock.grain == "number":
        return claimed_unit(part, claim)
    if years >= 30 and np.ptp(part.values) < years / 10:
        return "decade"
    return "year" if years > 1.9 else part.clock.grain


def measure(
    check: TrendKeys, stretch: Stretch, setting: Setting, *, quick: bool = False
) -> Measured:
    """`quick` leaves out the limits, unless `matters` needs them."""
    part = stretch.series
    line = _Line(part, check.method, bounded=not quick or check.matters is not None)
    t, seasons = part.clock.years - part.clock.years[0], part.clock.season_terms
    overall, working = line.effect(t, seasons, overall=True)
    quantities = {"slope": overall.span}
    unit = YEARS_IN.get(claimed_unit(part, setting.claim), 1)
    if stretch.pause is None:
        quantities |= _other_terms(check, stretch, overall, unit, setting.claim)
        return Measured(check.method or "series", overall, quantities, detail=working)
    since_then = t - t[stretch.pause - stretch.start]
    later, earlier = np.maximum(since_then, 0), np.minimum(since_then, 0)
    before = line.effect(earlier, [later, *seasons])[0]
    since, going_on = line.effect(later, [earlier, *seasons])
    change, bending = line.effect(later, [t, *seasons])
    way = -1 if before.value < 0 else 1
    slowdown = change.mirrored() if way > 0 else change
    quantities |= {"slowdown": slowdown.span, "slope_before": before.span}
    quantities |= {"slope_since": since.span}
    quantities |= {"pace": since.span.through(lambda x: x * unit)} if unit != 1 else {}
    if check.pause == "continued":
        test, working = since if way > 0 else since.mirrored(), replace(going_on, way=way)
    else:
        test, working = slowdown, replace(bending, way=-way)
    return Measured(check.method or "pause", test, quantities, detail=working)


@dataclass(frozen=True)
class _Line:
    part: Series
    method: str | None
    bounded: bool

    def effect(
        self, term: Floats, others: list[Floats], *, overall: bool = False
    ) -> tuple[Tested, Working]:
        """In the column's units. The estimate is the least-squares one, which anyone can check."""
        part, at = self.part, self.part.clock.steps
        if overall and not self.method:
            others = [*others, *slopes.bend(part.modelled, term, others, at)]
        walk = self.method == "random_walk"
        usual = series.Prior.suiting(len(part), slopes.PRIORS) if overall else series.FLAT
        prior = series.WALK if walk else usual
        fit = series.fit(
            part.modelled, term, others, at, least_spread=part.least_spread, prior=prior
        )
        if fit is None:
            cause = "there are too few periods to tell a trend from the seasons."
            raise InputError(Problem(cause, "Add more periods.", ("time",)))
        raw = series.fit(part.values, term, others, at) if part.counts else fit
        plain, working = (raw or fit).plain, Working(fit, part.modelled, term, others)
        if self.method == "least_squares":
            return (plain if fit.value else Tested(0, 1)), working
        found = fit.tested() if self.bounded and np.ptp(part.values) else Tested(fit.value, fit.p)
        # A slope in logs is a share of the level. Where growth is steep, the two slopes say which.
        level = float(np.exp(part.modelled).mean()) if part.counts else 1.0
        agree = plain.value * fit.value > 0 and not walk
        if agree and part.counts and fit.p_at(plain.value / level) <= LEVEL:
            level = plain.value / fit.value
        usable = agree and fit.p_at(plain.value / level) > LEVEL
        span = found.span.through(lambda slope: slope * level)
        return Tested(plain.value if usable else span.value, fit.p, span.low, span.high), working


def _other_terms(
    check: TrendKeys, stretch: Stretch, slope: Tested, unit: float, claim: str
) -> dict[str, Range]:
    """The slope in the other ways that a claim may put it. A pace is not also read as a total."""
    part = stretch.series
    values, years = part.values, part.clock.years
    length, paced = float(np.ptp(years)), _PACE.search(claim)
    wanted = (paced and unit != 1) or "pace" in check.claimed
    paces = {"pace": slope.span.through(lambda x: x * unit)} if wanted else {}
    totals = {
        "difference": slope.span.through(lambda x: x * length),
        "first_to_last": Range(values[-1] - values[0]),
    }
    if stretch.whole.values.min() > 0 or (part.counts and values.any()):
        logs = part.logs if part.counts else np.log(values)
        # The share of the level that one unit of slope is, by the slope in logs where it is clear.
        share = slopes.rolling(logs, years, len(part))[0] / (slope.value or math.inf)
        share = share if slope.p <= LEVEL and share > 0 else 1 / values.mean()
        paces["percent"] = slope.span.through(lambda x: math.expm1(min(x * share * unit, 200)))
        totals["ratio"] = slope.span.through(lambda x: math.exp(min(x * share * length, 200)))
        totals |= {"last_over_first": Range(values[-1] / values[0])} if values[0] else {}
    return paces | {
        name: span for name, span in totals.items() if not paced or name in check.claimed
    }
