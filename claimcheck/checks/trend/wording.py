"""What a sentence about a trend can say that a slope does not show."""

import re

import numpy as np

from claimcheck.checks.common import series_words
from claimcheck.checks.common.series import Series
from claimcheck.model.base import Say

_EXPONENTIAL = re.compile(r"(?i)\bexponential")


def overstates(claim: str, part: Series, say: Say) -> str:
    year = series_words.since(claim)
    if year and part.clock.grain != "number" and int(year) < part.clock.years[0] - 1:
        return say("says.earlier", year=year)
    return say("says.exponential") if _EXPONENTIAL.search(claim) and not _compounds(part) else ""


def _compounds(part: Series) -> bool:
    """Does steady growth in percent fit the figures much better than a straight line?"""
    t, y = part.clock.steps, part.values
    if y.min() <= 0:
        return False
    line, logs = (np.polyval(np.polyfit(t, each, 1), t) for each in (y, np.log(y)))
    return bool(2 * np.std((y - np.exp(logs)) / y) < np.std((y - line) / y))
