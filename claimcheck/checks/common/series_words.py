"""What a sentence about a figure over time can say that its check does not show."""

import re
from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common import assembly, series_report
from claimcheck.checks.common.claim_words import NUMBER_WORDS, ORDINALS, YEAR
from claimcheck.checks.common.clock import Clock
from claimcheck.checks.common.series import Series
from claimcheck.checks.common.timeline import TimelineCheck
from claimcheck.model.base import Say
from claimcheck.model.findings import Fact, Weakness

_GRAIN = "year|quarter|month|week|day"
_SINCE = re.compile(r"(?i)\bsince (\d{4})\b(?![-/–])")
_START = re.compile(rf"\b(?:since|between|than in|compared (?:with|to)) (?:[A-Z]\w+ )?({YEAR})")
_EVENT = re.compile(rf"(?i)\b(?:after|since) [\w ]+? in (?:\w+ )?({YEAR})")
_LENGTH = re.compile(
    r"(?i)\b(?:in|over) (?:just |only |the (?:last|past) )?"
    rf"(?:(?P<count>\d+|{'|'.join(NUMBER_WORDS)}) years|(?:a )?decade)\b"
)
_UNBROKEN = re.compile(
    r"(?i)\b(?:risen|rose|fallen|fell|grown|grew|up|down|(?:in|de)creased|climbed|dropped|declined"
    rf"|rising|falling|growing) (?:in )?(?:every|each|(?:{_GRAIN}) after) (?:single )?({_GRAIN})\b"
)
_COUNTS = NUMBER_WORDS | ORDINALS
_IN_A_ROW = re.compile(
    rf"(?i)\b(\d{{1,4}}|{'|'.join(_COUNTS)})(?:st|nd|rd|th)? "
    rf"(?=(?:straight|consecutive|successive) |\w+ (?:in a row|running))(?:\w+ )??({_GRAIN})"
)
_FORECAST = re.compile(r"(?i)\b(?:will|won['’]t|going to|set to|on (?:course|track)|bound to)\b")
_MOST_NAMED = 5


def since(claim: str) -> str | None:
    """The year in "since 2019"."""
    return found[1] if (found := _SINCE.search(claim)) else None


def another_start(clock: Clock, claim: str, say: Say) -> Iterator[Weakness]:
    """The sentence starts from one year, and the check from another: the first on `clock`."""
    if clock.grain == "number" or not (said := _START.search(claim)):
        return
    # A fiscal year goes by either of its numbers, and December 2019 is the start of 2020.
    first, last = (int(clock.years[at] + 1e-6) for at in (0, -1))
    loose = clock.grain != "year" or not clock.key(0).isdigit()
    ours = {first, first + loose}
    if not ours & set(map(int, re.findall(YEAR, claim))) and int(said[1]) != last:
        yield assembly.weakness("another_start", say, said=said[1], ours=clock.name(0, say))


def another_date(clock: Clock, at: int, claim: str, say: Say) -> Iterator[Weakness]:
    """The sentence says "after the ban in 2004", and the check puts it over a year away."""
    said = clock.grain != "number" and _EVENT.search(claim)
    if said and all(abs(int(year) - clock.years[at]) >= 2 for year in re.findall(YEAR, claim)):
        yield assembly.weakness("another_start", say, said=said[1], ours=clock.name(at, say))


def another_length(clock: Clock, claim: str, say: Say) -> str:
    """The sentence says "in five years" of a change that took ten."""
    if clock.grain == "number" or not (said := _LENGTH.search(claim)):
        return ""
    count = (said["count"] or "10").lower()
    years, ours = NUMBER_WORDS.get(count) or int(count), float(np.ptp(clock.years))
    of_a_record = re.search(r"(?i)(est|most|first time)\b", claim[: said.start()])
    fits = abs(years - ours) <= max(1, ours / 5)
    return "" if fits or of_a_record else say("series.another_length", words=said[0])


def says_more(check: TimelineCheck, claim: str, say: Say) -> str:
    """It speaks of the future, or of an adjustment that was not made."""
    if forecast := _FORECAST.search(claim):
        return say("series.forecast", words=forecast[0])
    return check.unadjusted(claim, say)


def broken_run(whole: Series, start: int, end: int, way: float, claim: str, say: Say) -> str:
    """One period that went the other way is enough to deny "it has risen every year"."""
    if said := _IN_A_ROW.search(claim):
        start = end - (_COUNTS.get(said[1].lower()) or int(said[1]))
    elif not (said := _UNBROKEN.search(claim)):
        return ""
    part = whole[max(start, 0) : end + 1]
    against = 1 + np.flatnonzero(np.diff(part.values) * way <= 0)
    if said.groups()[-1].lower() != whole.clock.grain or not len(against):
        return ""
    return say("series.broken_run", up=way > 0, when=part.clock.name(int(against[-1]), say, "when"))


def years_quoted(series: Series, claim: str, say: Say) -> Iterator[Fact]:
    """The figure for each year that the sentence names, which it may fairly quote."""
    if series.clock.grain == "year":
        named = np.isin(series.clock.years // 1, [int(year) for year in re.findall(YEAR, claim)])
        for index in np.flatnonzero(named)[:_MOST_NAMED]:
            yield series_report.figure_for(series, int(index), say)
