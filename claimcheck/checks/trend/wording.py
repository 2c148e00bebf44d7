"""What a sentence about a trend can say that a slope does not show."""

import math
import re

import numpy as np

from claimcheck.checks.common.check import Measured
from claimcheck.checks.common.series import Series
from claimcheck.model.base import DIGITS, Say, plain_digits

_SINCE = re.compile(r"(?i)\bsince (\d{4})\b(?![-/–])")
_UNBROKEN = re.compile(
    r"(?i)\b(?:risen|rose|fallen|fell|grown|grew|up|down|(?:in|de)creased|climbed|dropped|declined"
    r"|rising|falling|growing) (?:in )?(?:every|each) (?:single )?(year|quarter|month|week|day)\b"
)
_IN_A_ROW = re.compile(
    r"(?i)\b(\d{1,4})(?:st|nd|rd|th)? "
    r"(?=(?:straight|consecutive|successive) |\w+ (?:in a row|running))"
    r"(?:\w+ )??(year|quarter|month|week|day)"
)
_FIGURE = rf"(?:\w+ )?[$£€]?(?!(?:1[89]|20)\d\d\b)({DIGITS})"
_FROM_TO = re.compile(rf"(?i)\bfrom {_FIGURE}%?(?: in \d{{4}})? to {_FIGURE}(?!\w| \w+illion)")
_FORECAST = re.compile(r"(?i)\b(?:will|won['’]t|going to|set to|on (?:course|track)|bound to)\b")
_EXPONENTIAL = re.compile(r"(?i)\bexponential")


def since(claim: str) -> str | None:
    """The year in "since 2019"."""
    return found[1] if (found := _SINCE.search(claim)) else None


def refuted(claim: str, part: Series, main: Measured, say: Say) -> str:
    """One period that went the other way is enough to deny "it has risen every year"."""
    run, grain = 0, ""
    if said := _UNBROKEN.search(claim):
        run, grain = len(part), said[1]
    elif said := _IN_A_ROW.search(claim):
        run, grain = int(said[1]), said[2]
    against = 1 + np.flatnonzero(np.diff(part.values) * main.test.value <= 0)
    if grain.lower() != part.clock.grain or not (against >= len(part) - run).any():
        return ""
    return say("says.unbroken", name=part.clock.name(int(against[-1]), say, "when"))


def overstates(claim: str, part: Series, say: Say) -> str:
    year = since(claim)
    if year and part.clock.grain != "number" and int(year) < part.clock.years[0] - 1:
        return say("says.earlier", year=year)
    if (ends := _FROM_TO.search(claim)) and not _are_the_ends(ends, part):
        return say("says.other_ends", words=ends[0])
    if forecast := _FORECAST.search(claim):
        return say("says.forecast", words=forecast[0])
    return say("says.exponential") if _EXPONENTIAL.search(claim) and not _compounds(part) else ""


def _are_the_ends(said: re.Match[str], part: Series) -> bool:
    """In proportion, since the claim may be in other units, and loosely, as it may be rounded."""
    first, last = (float(plain_digits(number)) for number in said.groups())
    return math.isclose(last * abs(part.values[0]), first * abs(part.values[-1]), rel_tol=0.15)


def _compounds(part: Series) -> bool:
    """Does steady growth in percent fit the figures much better than a straight line?"""
    t, y = part.clock.steps, part.values
    if y.min() <= 0:
        return False
    line, logs = (np.polyval(np.polyfit(t, each, 1), t) for each in (y, np.log(y)))
    return bool(2 * np.std((y - np.exp(logs)) / y) < np.std((y - line) / y))
