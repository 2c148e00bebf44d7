"""One figure for each period: how a period's rows are combined, and which series are refused."""

import numpy as np

from claimcheck.checks.common.clock import Clock
from claimcheck.checks.common.columns import refuse_repeats
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats.estimate import Codes, Mask

MOST_PERIODS = 1_000_000


def require_one_row_each(rows: Rows, clock: Clock, codes: Codes, how: str | None, say: Say) -> None:
    """Unless the check says `how` to combine them."""
    if not how:
        remedy = 'Pick one series with "where", or add "combine: sum" or "combine: mean".'
        refuse_repeats(rows, codes, lambda at: clock.name(at, say), "time", remedy)


def require(clock: Clock, least: int, key: str) -> None:
    """Refuses a series that is too short to check, or too long."""
    if len(clock) < least:
        cause = f"the check needs at least {least} periods, and has {len(clock)}."
        raise InputError(Problem(cause, "Add more periods, or pick more rows.", (key,)))
    if len(clock) > MOST_PERIODS:
        cause = f"there are {len(clock):,} periods, and the most is {MOST_PERIODS:,}."
        raise InputError(Problem(cause, "Add the figures up by day or month first.", (key,)))


def refuse(wrong: Mask, clock: Clock, say: Say, key: str, why: str) -> None:
    if wrong.any():
        cause = f"{why}. See the figure for {clock.name(int(wrong.argmax()), say)}."
        raise InputError(Problem(cause, 'Correct it, or leave it out with "where".', (key,)))


def flags(clock: Clock, codes: Codes, how: str | None, say: Say) -> tuple[Flag, ...]:
    """A flag if rows were combined, since a total over fewer rows can fall for that alone."""
    if len(codes) == len(clock):
        return ()
    sizes = np.bincount(codes)
    text = say(
        "series.flags.combined",
        summed=how == "sum",
        period=clock.noun(say),
        fewest=sizes.min(),
        most=sizes.max(),
        thinnest=clock.name(int(sizes.argmin()), say),
    )
    return (Flag(code="combined", text=text, severity="concern" if np.ptp(sizes) else "note"),)
