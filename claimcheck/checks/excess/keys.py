"""The casefile keys of `excess`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from claimcheck.checks.common.clock import time_need
from claimcheck.checks.common.oddity import OddityCheck
from claimcheck.model.amounts import HEDGES, Amount
from claimcheck.model.base import DIGITS, Share
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Expect, Quantity, Role, Shape
from claimcheck.model.marks import Basic, CountColumn, DateColumn, NumberColumn
from claimcheck.model.rows import Need

FALSE_ALARMS = (0.0001, 0.000001, 0.01)
"""The usual settings for a monitor, with the default first."""
ABOUT_MONITORING = re.compile(
    r"(?i)\b(monitor\w*|alarm\w*|flagged|(would|could) have been (caught|spotted|detected))\b"
)
_YEAR = re.compile(r"(?i).*?\b(in|as early as|by|before) ([12]\d{3})\b")
_WAY = re.compile(
    r"(?i)\b(?:(?P<higher>more|higher|above|excess|exceed\w*|too many|\w+ly high)"
    r"|(?P<lower>shortfall|short of|below|too few|\w+ly low"
    r"|(?:fewer|less|lower)(?! than \d)(?=.* than )))\b"
)
_BOUNDS = {"by": "at most ", "before": "less than "}
_EXCESS = re.compile(
    rf"(?i)((?:(?:{'|'.join(map(re.escape, HEDGES))}) )?\b(?:{DIGITS})(?: million)?) "
    r"(?:excess|extra|additional)\b"
)


class ExcessKeys(OddityCheck[Any]):
    quantity_names = ("ratio", "difference", "alarm")
    level_names = ("alarm",)
    roles: ClassVar[dict[str, Role]] = {
        "ratio": "ratio",
        "difference": "difference",
        "alarm": "period",
    }
    describing = (
        r"excess|extra|more|fewer|high|low|above|below|rate|times|twice|doubl|tripl|r[io]s[ei]|surg"
        r"|spike|alarm|monitor|died|death|mortality|cases|record|there (?:were|was|are|is|ha)"
    )
    rival_ids = ("yardstick", "case_mix", "recording")
    methods = ("poisson", "quasi_poisson", "normal")
    method_aliases: ClassVar[dict[str, str]] = {
        "exact": "poisson",
        "z": "normal",
        "z_test": "normal",
    }
    turns_on_direction = True
    analysis_keys = ("method", "variation", "false_alarm")
    idle_keys = ("out_of", "called")

    observed: CountColumn = Field(description="The column of counts.")
    expected: NumberColumn = Field(description="The column of the counts that were expected.")
    time: Annotated[DateColumn | None, Basic()] = Field(
        None, description="The column of periods, to find when monitoring would have rung."
    )
    false_alarm: Amount | None = Field(
        None, description="How often the monitor may ring wrongly. Default: 1 in 10,000."
    )
    variation: Share | None = Field(
        None,
        description="How far a row's count ordinarily strays from expected, chance apart: `3%`. "
        "Default: measured from the rows, or 10% if there are only one or two.",
    )

    def shape(self) -> Shape:
        return "change"

    @property
    def expectation(self) -> Expect:
        return self.stated_expectation or "higher"

    def needs_direction(self) -> bool:
        return False

    @property
    def side(self) -> int:
        """The side that the test looks to; 0 for either."""
        return 1 if self.expectation == "chance" else self.direction

    def for_claim(self, claim: str) -> Self:
        """An excess or an alarm's year in the sentence is checked, though no key gives it."""
        said, monitor = {}, ABOUT_MONITORING.search(claim)
        if self.time and monitor and (year := _YEAR.match(claim, monitor.end())):
            said["alarm"] = _BOUNDS.get(year[1].lower(), "") + year[2]
        if excess := _EXCESS.search(claim):
            said["difference"] = excess[1]
        check = self if self.claimed or not said else self.changed(claimed=said)
        check = super(ExcessKeys, check).for_claim(claim)
        ways = {found.lastgroup for found in _WAY.finditer(claim)}
        if check.stated_expectation or not (ways or monitor or check.claimed):
            return check
        return check.changed(expect="lower" if ways == {"lower"} else "higher")

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """A bare number is the ratio, unless it is plainly nearer the excess or the alarm."""
        if amount.form != "bare":
            return ""
        size = abs(amount.value)
        if not found:
            return "difference" if amount.signed or amount.in_full or size > 20 else ""
        near = {name: abs(abs(q.value) - size) / (size or 1) for name, q in found.items()}
        return min((n for n in near if n != "alarm" or near[n] < 0.02), key=near.__getitem__)

    def needs(self) -> tuple[Need, ...]:
        return (
            *([time_need(self.time)] if self.time else []),
            self.count_need("observed", self.observed),
            Need("expected", self.expected, "number", weighs=True),
        )

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self.false_alarm and not 1e-15 <= self.false_alarm.fraction < 0.5:
            remedy = 'Give a chance under 50%, like "1%" or "1 in a million".'
            yield Problem("this is not a false-alarm rate.", remedy, ("false_alarm",))
        if not self.time and (self.false_alarm or "alarm" in self.claimed):
            key = "false_alarm" if self.false_alarm else "claimed"
            yield Problem("an alarm needs periods to ring in.", 'Add "time".', (key,))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        times = [{"time": c.name, "combine": "sum"} for c in columns if c.type == "date"][:1]
        counts = [c.name for c in columns if c.type == "count"]
        numbers = [c.name for c in columns if c.type in ("number", "count")]
        numbers.sort(key=lambda name: "exp" not in name.casefold())
        for expected, observed in product(numbers[:3], counts[:3]):
            if observed != expected:
                yield {"observed": observed, "expected": expected} | next(iter(times), {})
