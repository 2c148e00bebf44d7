"""What sentences call a change, and how finely they print it."""

from functools import partial

import numpy as np

from claimcheck.checks.change.keys import ChangeKeys
from claimcheck.checks.change.span import Span
from claimcheck.checks.common.check import Setting
from claimcheck.model.base import Say
from claimcheck.stats import summaries


def percent_of(span: Span) -> float | None:
    return None if span.ratio is None else span.ratio - 1


def voice(check: ChangeKeys, span: Span, setting: Setting) -> Say:
    clock, say, ends = span.series.clock, setting.say, np.array([span.earlier, span.later])
    # Three digits where the figures have them, and enough to show the gap between them.
    size = float(np.abs(ends).max())
    fine = min(abs(span.gap) or np.inf, size / (100 if 100 <= size < 1000 else 10))
    yardstick = max(fine, 10 * summaries.resolution(ends))
    forms = {amount.form for amount in check.claimed.values()}
    absolute = span.series.unit == "%" or span.error or forms == {"bare"}
    return partial(
        check.speaking_of(span.series, yardstick, setting),
        first=clock.name(span.start, say),
        last=clock.name(span.end, say),
        at_first=clock.name(span.start, say, "when"),
        at_last=clock.name(span.end, say, "when"),
        earlier=span.earlier,
        later=span.later,
        moved=span.gap,
        percent=None if absolute and not forms & {"percent", "ratio"} else percent_of(span),
        assumed=span.counts and not span.error and span.movement is None,
        surveyed=bool(span.error),
    )
