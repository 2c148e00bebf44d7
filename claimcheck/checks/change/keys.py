"""The casefile keys of `change`."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from claimcheck.checks.common.check import Measured
from claimcheck.checks.common.timeline import Period, TimelineCheck
from claimcheck.model.amounts import Amount
from claimcheck.model.base import DIGITS, Record, Say, plain_digits
from claimcheck.model.check_spec import HEADLINE, Design
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role
from claimcheck.model.marks import Basic

_MARGIN = re.compile(
    r"(?i)(?:±|\+/?-|plus or minus)?\s*(?P<size>.+?)"
    r"(?:\s*(?:at|@|\()\s*(?:the )?(?P<level>\d\d(?:\.\d+)?)\s*%?(?: confidence)?(?: level)?\)?)?"
)
_YEARLY = re.compile(
    r"(?P<stated>(?:(?:about|around|nearly|almost|more than|over) )?(?P<size>\d+(?:\.\d+)?))"
    r"(?:%| per ?cent) (?:(?:a|per|each|every) year(?! ago| later| earlier| after| on)|annually)"
)


class Margin(Record):
    """A published margin of error, with its confidence level."""

    size: Amount
    level: float = 0.95

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, typed: Any) -> Any:
        if not (isinstance(typed, str) and (found := _MARGIN.fullmatch(typed.strip()))):
            return typed
        return {"size": found["size"], "level": float(found["level"] or 95) / 100}

    @model_validator(mode="after")
    def _a_margin(self) -> Self:
        if self.size.value <= 0 or self.size.form in ("ratio", "one_in") or self.level < 0.5:
            raise ValueError("it is not a margin of error. Write it like 105 at 90%.")
        return self


class ChangeKeys(TimelineCheck):
    quantity_names = ("percent", "difference", "ratio", "yearly", "first", "second")
    roles: ClassVar[Mapping[str, Role]] = {
        "percent": "change",
        "difference": "difference",
        "ratio": "ratio",
        "yearly": "change",
    }
    rival_ids = ("recording_changed", "population_changed", "wider_trend")
    methods = ("poisson",)

    from_: Period = Field(alias="from", description="The earlier period.")
    to: Period = Field(description="The later period.")
    margin: Annotated[Margin | None, Basic()] = Field(
        None, description="The survey's margin of error on the change, such as `105 at 90%`."
    )

    def named_periods(self) -> tuple[str, ...]:
        return self.from_, self.to

    def usual_design(self) -> Design:
        return "sample" if self.margin else "records"

    def for_claim(self, claim: str) -> Self:
        """In "rose to 557" the number is the later figure, and in "4% a year" the yearly change."""
        check = self.in_claims_units()
        amount, yearly = check.claimed.get(HEADLINE), _YEARLY.search(claim)
        if yearly and (
            not check.claimed or (amount and abs(amount.value) == float(yearly["size"]))
        ):
            return check.changed(claimed={"yearly": amount or f"{yearly['stated']}%"})
        if amount and amount.form != "ratio" and (digits := re.search(DIGITS, amount.text)):
            given = re.escape(plain_digits(digits[0]))
            reached = rf"(?<!up )\bto (?:[a-z]+ ){{0,2}}\W?{given}(?![\d.]*\d|%? of)"
            if not amount.signed and re.search(reached, claim.replace(",", "")):
                return check.changed(claimed={"first": amount}, expect=check.stated_expectation)
        return check

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """A bare number is the percentage, unless it is nearer to the difference."""
        if amount.form != "bare" or amount.in_full:
            return {"percent": "percent", "ratio": "ratio", "one_in": "percent"}.get(
                amount.form, "difference"
            )
        if "percent" not in found:
            return "difference"
        size, gap = abs(amount.value), abs(found["difference"].value)
        percent = abs(found["percent"].value) * (1 if size <= 1 else 100)
        readings = [(percent, "percent"), (gap, "difference"), (gap / self.scale, "difference")]
        return min(readings, key=lambda r: abs(math.log((r[0] or 1e-99) / (size or 1e-99))))[1]

    def effect_text(self, measured: Measured, say: Say) -> str:
        found = {name: each.value for name, each in measured.quantities.items()}
        return say("effect", share=found.get("percent"), gap=found["difference"])

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused("called", why="there are no groups")
        if self.method and not self.counts:
            yield Problem("the Poisson test is for counts.", 'Add "counts: true".', ("method",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        spans = {column.name: column.span for column in columns}
        for keys in super().starters(columns):
            if span := spans[keys["time"]]:
                yield keys | {"from": span[0], "to": span[1]}
