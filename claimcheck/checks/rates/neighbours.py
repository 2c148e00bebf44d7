"""What would flip it? The outcomes next to the one that was seen."""

import bisect
import math
from collections.abc import Iterator
from dataclasses import replace

from claimcheck.checks.common import charts
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.rates import analysis
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import Tally
from claimcheck.model.base import Say
from claimcheck.model.figures import Grid
from claimcheck.model.findings import Flip
from claimcheck.stats.multiplicity import bonferroni
from claimcheck.stats.two_rates import Counts

_REACH = 2


def _p(check: RatesKeys, method: str, counts: Counts) -> float:
    return bonferroni(analysis.p_value(check, method, counts) or 1.0, check.tried)


def _moved(counts: Counts, side: int, by: int) -> Counts:
    return replace(counts, c=counts.c + by) if side else replace(counts, a=counts.a + by)


def flip(check: RatesKeys, data: Tally, main: Measured, setting: Setting, say: Say) -> Flip | None:
    """The fewest changed outcomes, in one group, that cross the line (Walsh and others 2014)."""
    if main.method == "mantel_haenszel":
        return None
    counts, alpha = data.counts, setting.thresholds.chance
    clear = check.p_of(main) <= alpha
    if check.margin:
        signs = [1 if check.better == "higher" else -1]
    elif clear:
        signs = [1 if counts.gap > 0 else -1]
    else:
        signs = [check.direction] if check.direction else [1, -1]

    def fewest(side: int, sign: int) -> Iterator[tuple[int, int, int]]:
        """`sign` is the way that the gap moves to become clearer."""
        step = sign * (-1 if clear else 1) * (-1 if side else 1)
        events, total = (counts.c, counts.m) if side else (counts.a, counts.n)

        def flipped(rows: int) -> bool:
            moved = _moved(counts, side, step * rows)
            right_way = bool(check.margin) or moved.gap * sign > 0
            return (right_way and _p(check, main.method, moved) <= alpha) != clear

        room = range(1, (total - events if step > 0 else events) + 1)
        for rows in room[bisect.bisect_left(room, True, key=flipped) :][:1]:
            yield rows, side, step

    options = [option for side in (0, 1) for sign in signs for option in fewest(side, sign)]
    if not options:
        return None if clear else Flip(text=say("rates.flip.never"))
    rows, side, step = min(options)
    text = say("rates.flip.counted", rows=rows, side=side, more=step > 0, clear=clear)
    return Flip(text=text, rows=rows)


def maps(
    check: RatesKeys, data: Tally, main: Measured, rows: int, setting: Setting, say: Say
) -> Iterator[Grid]:
    """A map for our test, and one for the source's. The steps are long enough to reach the flip."""
    counts, step = data.counts, math.ceil(rows / _REACH)
    down, across = (
        [e for e in range(events - _REACH * step, events + _REACH * step + 1, step) if 0 <= e <= n]
        for events, n in ((counts.a, counts.n), (counts.c, counts.m))
    )
    for method in dict.fromkeys((main.method, check.source_fork or main.method)):
        if method in ("unconditional", "mantel_haenszel"):
            continue
        p = [[_p(check, method, replace(counts, a=a, c=c)) for c in across] for a in down]
        shaded = tuple(tuple(cell <= setting.thresholds.chance for cell in line) for line in p)
        values = {
            "ours": method == main.method,
            "test": say(f"rates.forks.{method}"),
            "passing": sum(map(sum, shaded)),
            "count": len(down) * len(across),
            "passes": shaded[down.index(counts.a)][across.index(counts.c)],
        }
        yield Grid(
            **charts.captions("rates.chart.map", say, **values),
            axis=say("rates.chart.map.axis", side=1),
            down_axis=say("rates.chart.map.axis", side=0),
            across=tuple(say("format.count", value=events) for events in across),
            down=tuple(say("format.count", value=events) for events in down),
            cells=tuple(tuple(say("format.p", value=cell) for cell in line) for line in p),
            shaded=shaded,
            here=(down.index(counts.a), across.index(counts.c)),
        )
