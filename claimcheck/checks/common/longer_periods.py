"""Monthly or daily figures made into the years, quarters or months that a check names."""

from dataclasses import replace

import numpy as np

from claimcheck.checks.common.clock import Clock
from claimcheck.checks.common.columns import combined
from claimcheck.checks.common.periods import require
from claimcheck.checks.common.series import Series
from claimcheck.checks.common.timeline import TimelineCheck
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Grain
from claimcheck.stats.estimate import Codes, Floats, Mask

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_LONGEST_STEP = {"day": 5, "week": 13}
"""Days that may pass at either end of the figures, over a holiday say, with nothing missing."""


def as_named(check: TimelineCheck, series: Series, named: dict[str, str], say: Say) -> Series:
    """The series in periods as long as the `named` ones, which are given by key.

    Part of a year is no year: one that is named is refused, and any other is left out.
    """
    clock = series.clock
    lengths = {key: _months_in(clock, word) for key, word in named.items()}
    key, months = max(lengths.items(), key=lambda pair: pair[1])
    if months <= max(_MONTHS.get(clock.grain, 0), round(12 * clock.step) - 0.5):
        return series
    grain: Grain = "year" if months == 12 else "quarter" if months == 3 else "month"
    if len(set(lengths.values())) > 1 or not check.combine:
        found = clock.find(named[key], key, say)
        if len(found) == 1:
            return series
        cause = f'"{named[key]}" covers {len(found):,} figures in the table.'
        remedy = f'Name one, such as "{clock.key(found[-1])}"'
        remedy += "." if check.combine else ', or add "combine: mean" or "combine: sum".'
        raise InputError(Problem(cause, remedy, (key,)))
    firsts, codes = np.unique(_month_numbers(clock.starts) // months * months, return_inverse=True)
    longer = replace(clock, grain=grain, starts=_days(firsts), spellings={})
    whole = _are_whole(clock, firsts, months, codes)
    for key, word in named.items():
        if not whole[longer.find(word, key, say)[0]]:
            cause = f'the figures cover only part of "{word}".'
            remedy = f"Compare whole {grain}s, or name the same {clock.noun(say)} in each."
            raise InputError(Problem(cause, remedy, (key,)))
    per, prices = (
        None if each is None else combined(each, codes, "mean")
        for each in (series.per, series.prices)
    )
    partial = [longer.name(at, say) for at in np.flatnonzero(~whole)[:3]]
    text = say("series.flags.longer", grain=grain, summed=check.combine == "sum", partial=partial)
    raw, flags = combined(series.raw, codes, check.combine), (Flag(code="combined", text=text),)
    series = replace(series, clock=longer, raw=raw, per=per, prices=prices, flags=flags)[whole]
    require(series.clock, 2, key)
    return series


def _months_in(clock: Clock, word: str) -> int:
    first, after = clock.spans.get(word, (0, 0))
    return round((after - first) / 30.4)


def _month_numbers(days: Floats) -> Codes:
    return days.astype("M8[D]").astype("M8[M]").astype(int)


def _days(months: Codes) -> Floats:
    return months.astype("M8[M]").astype("M8[D]").astype(float)


def _are_whole(clock: Clock, firsts: Codes, months: int, codes: Codes) -> Mask:
    if clock.grain in _MONTHS:
        return np.asarray(np.bincount(codes) * _MONTHS[clock.grain] == months)
    # Days may be missing because nothing happened, so only the two ends can be seen to be cut.
    slack = max(_LONGEST_STEP[clock.grain], float(np.diff(clock.starts).max()))
    begun = _days(firsts) >= clock.starts[0] - slack
    return np.asarray(begun & (_days(firsts + months) <= clock.starts[-1] + slack))
