"""The casefile keys of `trend`, and what a claim's words add to them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from claimcheck.checks.common.check import Measured
from claimcheck.checks.common.claim_words import YEARS_IN
from claimcheck.checks.common.timeline import Period, TimelineCheck
from claimcheck.model.amounts import HEDGES, Amount
from claimcheck.model.base import DIGITS, Keyword
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Expect, Quantity, Role, Shape, Size
from claimcheck.model.marks import Basic
from claimcheck.stats.estimate import Range

Pause = Literal["stopped", "slowed", "continued", "unchanged", "quickened"]

_NOT = r"(?:\b(?:no|not|never|without|myth)\b|n['’]t\b)(?:\W+\w+){0,4}?\W+"
_SLOWS = r"(?:slow|eas(?:e|ing)|decelerat|los\w+ (?:pace|steam|momentum)|taper|let.?up)"
_STOPS = (
    r"(?:stop|paus|halt|stall|hiatus|plateau|level+(?:ed|ing)|flat(?:ten|lin)|peak|end(?:ed)?\b)"
)
_SAYS: dict[Pause, str] = {
    "unchanged": rf"{_NOT}{_SLOWS}|\bunabated|\bsame (?:pace|rate)|\bas fast",
    "continued": rf"{_NOT}{_STOPS}",
    "quickened": r"\baccelerat|\b(?:sped|speed\w*) up|\bquicken|\bfaster",
    "stopped": rf"\b{_STOPS}|\bno longer",
    "slowed": rf"\b{_SLOWS}",
}
_GOES_ON = re.compile(r"(?i)\b(continu|still (?!not)|kept|keeps|carried on)")
_A_PACE = re.compile(
    r"(?i)\b(?:by|(?:rate|pace) of|(?:ris|grow|fall|warm|climb|add|los|gain)(?:ing|e?s|en|n|ed)"
    r"|grew|rose|fell|lost)(?: an average of| at)? "
    rf"(?P<amount>(?:(?:{'|'.join(HEDGES)}) )?[$£€]?(?:{DIGITS})(?: ?(?:%|per ?cent|[mb]illion))?)"
    r"(?![.,]?\d|[kmb]n?\b| ?(?:thousand|trillion|mm\b|cm\b|cents?\b|to\b))\S*(?: [^\W\d]+){0,2}? "
    rf"(?:a|per|each|every) (?:{'|'.join(YEARS_IN)})\b"
)
_EXPECTS: dict[Pause | None, Expect] = {"unchanged": "same", "quickened": "lower"}


class TrendKeys(TimelineCheck):
    roles: ClassVar[Mapping[str, Role]] = {
        **dict.fromkeys(("slope", "pace", "difference", "first_to_last"), "difference"),
        "percent": "change",
        **dict.fromkeys(("ratio", "last_over_first"), "ratio"),
        **dict.fromkeys(("slowdown", "slope_before", "slope_since"), "difference"),
    }
    quantity_names = tuple(roles)
    ratio_names = ("ratio", "last_over_first")
    effect_name = "slope"
    turns_on_direction = True
    methods = ("least_squares", "random_walk")
    method_aliases: ClassVar[dict[str, str]] = dict.fromkeys(
        ("ols", "lm", "linear", "regression", "linear_regression"), "least_squares"
    )

    from_: Annotated[Period | None, Basic()] = Field(
        None, alias="from", description="The first period. Default: the first in the rows."
    )
    to: Annotated[Period | None, Basic()] = Field(
        None, description="The last period. Default: the last in the rows."
    )
    paused_since: Period | None = Field(
        None, description="The period in which the trend is said to have stopped or slowed."
    )
    pause: Keyword[Pause] | None = Field(
        None,
        description="What the claim says the trend did then: `stopped`, `slowed`, `continued`, "
        "`unchanged` or `quickened`. Default: as its words say, else `stopped`.",
    )

    def named_periods(self) -> tuple[str | None, ...]:
        return self.from_, self.to, self.paused_since

    def shape(self) -> Shape:
        return "figure" if self.paused_since else "change"

    def for_claim(self, claim: str) -> Self:
        if not (self.paused_since or self.claimed) and (pace := _A_PACE.search(claim)):
            return self.changed(claimed=pace["amount"])
        if not self.paused_since or self.pause:
            return self
        said = (pause for pause, words in _SAYS.items() if re.search(words, claim, re.IGNORECASE))
        return self.changed(pause=next(said, "continued" if _GOES_ON.search(claim) else "stopped"))

    @property
    def stated_expectation(self) -> Expect | None:
        """A stalled rise can be called "lower" or "the same", so `pause` decides for a pause."""
        if self.paused_since and self.expect != "chance":
            return _EXPECTS.get(self.pause, "higher")
        return super().stated_expectation

    def effect_of(self, measured: Measured) -> str:
        tested = "slope_since" if self.pause == "continued" else "slowdown"
        return tested if tested in measured.quantities else super().effect_of(measured)

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """The claim's words have already decided which of these are among the quantities."""
        if self.paused_since:
            return self.nearest(amount, found, "slope_since", "slowdown", "pace")
        if amount.form == "ratio":
            return self.nearest(amount, found, "ratio", "last_over_first")
        changes = "slope", "pace", "difference", "first_to_last"
        if amount.form == "percent":
            return self.nearest(amount, found, "percent", "ratio", "last_over_first")
        return self.nearest(amount, found, *changes)

    def size_of(self, measured: Measured) -> Size | None:
        """A percentage in `matters` is a yearly one or, for a pause, a share of the old pace."""
        found = measured.quantities
        share = found.get("percent", Range(0))
        if self.paused_since and (before := abs(found["slope_before"].value)):
            share = found["slowdown"].through(lambda slowdown: slowdown / before)
        sizes = {"slope": found[self.effect_of(measured)], "ratio": share.through(lambda x: 1 + x)}
        return super().size_of(replace(measured, quantities=sizes))

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self.pause and not self.paused_since:
            yield Problem('"pause" needs a date.', 'Add "paused_since".', ("pause",))
        of_a_pause = {"slowdown", "slope_before", "slope_since"} & self.claimed.keys()
        for name in of_a_pause if not self.paused_since else ():
            yield Problem(f'"{name}" needs a date.', 'Add "paused_since".', ("claimed",))
