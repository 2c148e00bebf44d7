"""Adds up the counts and what was expected of them, and tests the gap."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from claimcheck.checks.common import oddity
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.common.clock import Clock
from claimcheck.checks.common.columns import combined, refuse_rows
from claimcheck.checks.common.periods import require_one_row_each
from claimcheck.checks.excess.keys import FALSE_ALARMS, ExcessKeys
from claimcheck.model.check_spec import HEADLINE
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import excess
from claimcheck.stats.estimate import Floats, Range
from claimcheck.stats.excess import Swings

_MOST_EVENTS = 1e12


@dataclass(frozen=True)
class Toll:
    """A count and its yardstick for each period, or for each row if there is no clock."""

    observed: Floats
    expected: Floats
    clock: Clock | None

    @property
    def seen(self) -> float:
        return float(self.observed.sum())

    @property
    def due(self) -> float:
        return float(self.expected.sum())

    @cached_property
    def running(self) -> Floats:
        return excess.monitor(self.observed, self.expected)

    def alarm(self, false_alarm: float) -> int | None:
        """The period in which monitoring would first have rung."""
        return excess.first_alarm(self.running, false_alarm) if self.clock else None

    def restarted_alarm(self, false_alarm: float) -> int | None:
        """The same for a monitor that earns no credit from quiet periods."""
        return excess.first_alarm(excess.restarted(self.running), false_alarm)

    def alarm_level(self, check: ExcessKeys) -> float:
        """As set, or else the usual setting under which the claim's year is right."""
        if check.false_alarm:
            return check.false_alarm.fraction
        said = check.claimed.get("alarm") or check.claimed.get(HEADLINE)
        for level in FALSE_ALARMS if said else ():
            at = self.alarm(level)
            if said and self.clock and at is not None and int(self.clock.years[at]) == said.value:
                return level if said.hedge != "less_than" else FALSE_ALARMS[0]
        return FALSE_ALARMS[0]

    @cached_property
    def _measured_swings(self) -> Swings:
        return excess.measured_swings(self.observed, self.expected)

    def swings(self, variation: float | None) -> Swings:
        if variation is None:
            return self._measured_swings
        return excess.assumed_swings(self.expected, variation)


def toll(check: ExcessKeys, rows: Rows, setting: Setting) -> Toll:
    observed, expected = (
        rows.numbers[name] * check.scale for name in (check.observed, check.expected)
    )
    for key, counts in (("observed", observed), ("expected", expected)):
        wrong, remedy = (counts < 0) | (counts > _MOST_EVENTS), "It runs from 0 to a trillion."
        refuse_rows(rows, wrong, key, getattr(check, key), "which is not a count", remedy)
    if expected.sum() < 1e-9:
        remedy = "The check needs a yardstick above zero."
        raise InputError(Problem("nothing at all was expected.", remedy, ("expected",)))
    if not check.time:
        order = np.lexsort((observed, expected))
        return Toll(observed[order].round(), expected[order], None)
    clock, codes = Clock.of(rows, check.time)
    require_one_row_each(rows, clock, codes, check.combine, setting.say)
    return Toll(combined(observed, codes, "sum").round(), combined(expected, codes, "sum"), clock)


def measure(check: ExcessKeys, data: Toll, setting: Setting) -> Measured:
    """Ours allows for the counts' ordinary swings, unless they plainly do not alter the answer.

    The exact figures then lead: they hold for the average ratio however much it moved about.
    """

    def by(method: str) -> Measured:
        run = partial(_measure, check, data, method)
        return oddity.one_sided(run, check.side, check.tried, setting) if check.side else run(0)

    if check.method or data.swings(check.variation).factor <= 1:
        return by(check.method or "poisson")
    cautious = by("quasi_poisson")
    beyond_swings = check.p_of(cautious) <= setting.thresholds.chance_unplanned
    if beyond_swings and check.variation is None and check.size_of(cautious) != "unsure":
        return replace(by("poisson"), detail=cautious)
    return cautious


def _measure(check: ExcessKeys, data: Toll, method: str, side: int) -> Measured:
    seen, due = data.seen, data.due
    if method == "quasi_poisson":
        test = excess.with_swings(seen, due, data.swings(check.variation), side)
    else:
        test = (excess.normal if method == "normal" else excess.poisson)(seen, due, side)
    gaps = (test.value, test.low or 0, test.high or 0)
    quantities = {
        "ratio": Range(*(max(1 + gap / due, 0) for gap in gaps)),
        "difference": Range(*gaps),
    }
    if data.clock and (alarm := data.alarm(data.alarm_level(check))) is not None:
        quantities["alarm"] = Range(float(data.clock.years[alarm]))
    return Measured(method, test, quantities, one_sided=side)


def variations(check: ExcessKeys, data: Toll, setting: Setting) -> Iterator[Variation]:
    swinging = data.swings(check.variation).factor > 1
    for method in check.methods:
        rough = method == "normal" and data.due < 30
        no_vote = "ignores_swings" if swinging and method != "quasi_poisson" else "rough" * rough
        if swinging or method != "quasi_poisson" or check.method == method:
            yield Variation("method", method, {"method": method}, no_vote)
    way = math.copysign(1, data.seen - data.due)
    for slip in (0.05, 0.2):
        moved = replace(data, expected=data.expected * (1 + way * slip))
        yield Variation(
            "yardstick",
            f"yardstick_{slip:.0%}".rstrip("%"),
            {},
            no_vote="other_yardstick",
            caveat="yardstick" if slip == 0.05 else "",
            label=setting.say("forks.yardstick", slip=slip, way=way),
            measured=measure(check.changed(method=None), moved, setting),
        )
