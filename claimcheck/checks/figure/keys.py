"""The casefile keys of `figure`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field

from claimcheck.checks.common.check import Check, Measured
from claimcheck.checks.common.claim_words import MAJORITY
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Say, keyword
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role, Shape, Size
from claimcheck.model.marks import Basic, LabelColumn, NumberColumn
from claimcheck.model.rows import Need
from claimcheck.model.table_spec import Where
from claimcheck.stats.estimate import Range

Statistic = Literal["sum", "count", "mean", "median", "share", "min", "max"]
_ALSO_CALLED = {
    **dict.fromkeys(("proportion", "percent", "percentage"), "share"),
    **dict.fromkeys(("minimum", "lowest"), "min"),
    **dict.fromkeys(("maximum", "highest"), "max"),
    "total": "sum",
    "average": "mean",
}
_MONEY = re.compile(r"[$£€¥₹](?=\d)")
_OUT_OF = re.compile(r"\b(?:per|every) (100(?:,?000)?|10?,?000)\b(?!,\d)")


def _statistic(typed: Any) -> Any:
    return _ALSO_CALLED.get(keyword(typed), keyword(typed)) if isinstance(typed, str) else typed


class FigureKeys(Check[Any]):
    asserts_by_default = "number"
    quantity_names = level_names = ("value",)
    effect_name = "value"
    roles: ClassVar[Mapping[str, Role]] = {"value": "level"}
    rival_ids = ("missing_records", "definition")
    reads_table = True

    statistic: Annotated[Statistic, BeforeValidator(_statistic)] = Field(
        description="`sum`, `count` (of rows), `mean`, `median`, `share`, `min` or `max`."
    )
    value: Annotated[NumberColumn | None, Basic()] = Field(
        None, description="The column of figures. A count or a share of rows needs none."
    )
    among: Annotated[Where, Basic()] = Field(
        {},
        title="Rows that count",
        description="For a share or a count: the rows that count, written like `where`.",
    )
    weight: NumberColumn | None = Field(
        None, description="The column of how many each row stands for."
    )
    per: NumberColumn | None = Field(
        None,
        title="Divide by",
        description="A column to divide by, such as the population or a share's whole.",
    )
    who: LabelColumn | None = Field(
        None, title="Row names", description="The column that names the rows in charts."
    )
    tally: bool | None = Field(
        None,
        description="In a sample: `true` if the weights count the people asked, `false` if they "
        "are survey weights. Default: `true` for up to 30 rows of whole numbers.",
    )

    def shape(self) -> Shape:
        return "figure"

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        return "value"

    @property
    def amount(self) -> Amount | None:
        """The figure as the claim gave it."""
        return next((self.claimed[name] for name in ("", "value") if name in self.claimed), None)

    def for_claim(self, claim: str) -> Self:
        keys: dict[str, Any] = {"unit": self.unit or self.claimed_unit or None}
        if not (self.unit or self.claimed) and (money := _MONEY.search(claim)):
            keys["unit"] = money[0]
        if self.statistic == "share" and not self.claimed and MAJORITY.search(claim):
            keys["claimed"] = "more than 50%"
        if (self.per or self.statistic == "share") and (base := _OUT_OF.search(claim)):
            keys["out_of"] = self.out_of or base[1]
        return self.changed(**keys)

    def marks(self) -> Where:
        return self.among

    def needs(self) -> tuple[Need, ...]:
        # What is counted need not be a number: it only has to be filled in.
        kind: Literal["label", "number"] = "label" if self.statistic == "count" else "number"
        needs = (
            self.who and Need("who", self.who, "label", may_be_blank=True),
            self.value and Need("value", self.value, kind),
            self.weight and Need("weight", self.weight, "number", weighs=True),
            self.per and Need("per", self.per, "number"),
        )
        return tuple(need for need in needs if need)

    def effect_text(self, measured: Measured, say: Say) -> str:
        return say(f"format.{measured.detail}", value=measured.quantities["value"].value)

    def gap_that_matters(self) -> float | None:
        if self.matters is None:
            return None
        in_percent = self.matters.form != "bare" and self.unit != "%"
        return abs(self.matters.fraction if in_percent else self.in_units(self.matters))

    def size_of(self, measured: Measured) -> Size | None:
        """A figure from complete records is its own interval."""
        span = measured.quantities["value"]
        span = Range(*[span.value] * 3) if span.low is None else span
        return super().size_of(replace(measured, quantities={"value": span}))

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused("combine", "lineup", "tried", "called", why="it compares nothing")
        counted = self.statistic in ("count", "share")
        if not counted and not self.value:
            cause = f"there is no column to take the {self.statistic} of."
            yield Problem(cause, 'Name one under "value".', ("statistic",))
        if self.among and not counted:
            cause = '"among" marks the part in a share or a count.'
            yield Problem(cause, 'To narrow the rows, use "where".', ("among",))
        if self.statistic == "share" and not (self.among or self.value):
            remedy = 'Add "among", as in {status: late}, or a "value" with its whole under "per".'
            yield Problem("it is not clear which rows count.", remedy, ("statistic",))
        if self.out_of and not (self.per or self.statistic == "share"):
            yield Problem('"out_of" needs a share or a rate.', 'Add "per".', ("out_of",))
        if self.tally is not None and not (self.weight or self.statistic == "share"):
            yield Problem('"tally" describes the weights.', 'Add "weight".', ("tally",))
        if self.amount and self.amount.form == "ratio" and not self.per:
            remedy = 'Write a half as 50%. For "twice as much", use "change" or "compare".'
            yield Problem(f'"{self.amount.text}" compares two figures.', remedy, ("claimed",))
        if self.expect not in (None, "different") and not self._expects_its_bound():
            remedy = 'Remove "expect". For a limit, write "claimed: more than 500".'
            yield Problem("one figure cannot be higher or lower.", remedy, ("expect",))

    def _expects_its_bound(self) -> bool:
        return bool(self.amount and self.amount.bound and self.amount.bound == self.direction)

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        numbers = [column.name for column in columns if column.type in ("number", "count")]
        yield from ({"statistic": "sum", "value": name} for name in numbers[::-1][:3])
        yield {"statistic": "count"}
