"""The casefile keys of `correlation`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from claimcheck.checks.common.check import Check
from claimcheck.checks.common.clock import time_need
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Several, Text, fold
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Expect, Quantity, Shape
from claimcheck.model.marks import DateColumn, LabelColumn, Names, NumberColumn
from claimcheck.model.rows import Need

MOST_HELD_EQUAL = 200
_A_SLOPE = re.compile(r"(?i)(?!.*correlat).*\b(each|every) (extra|additional|further|one)\b")


class CorrelationKeys(Check[Any]):
    quantity_names = ("r", "slope", "r_squared", "raw_r", "raw_slope")
    raw_names = {"r": "raw_r", "slope": "raw_slope"}
    level_names = ("r_squared",)
    effect_name = "r"
    roles = {
        **dict.fromkeys(("r", "raw_r"), "correlation"),
        **dict.fromkeys(("slope", "raw_slope"), "difference"),
        "r_squared": "share",
    }
    rival_ids = ("third_factor", "reverse_cause", "selection", "shared_trend")
    methods = ("pearson", "ranks", "bootstrap", "tamed", "logs", "total_least_squares", "changes")
    method_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("ols", "least_squares", "regression", "linear"), "pearson"),
        **dict.fromkeys(("spearman", "rank"), "ranks"),
        **dict.fromkeys(("winsorised", "winsorized"), "tamed"),
        "tls": "total_least_squares",
    }

    x: NumberColumn = Field(title="First measure (x)", description="The column for “the more X”.")
    y: NumberColumn = Field(
        title="Second measure (y)",
        description="The column for “the more Y”. `label` and `unit` are its.",
    )
    time: DateColumn | None = Field(
        None, description="The column of periods, if the rows follow one another in time."
    )
    adjust_for: Several[Annotated[Text, Names("any")]] = Field(
        (), max_length=MOST_HELD_EQUAL, description="Columns of numbers or labels to hold equal."
    )
    within: Several[LabelColumn] = Field(
        (), max_length=10, description="Columns of groups to hold equal, even if they are numbered."
    )
    cluster: LabelColumn | None = Field(
        None, description="The column that ties rows together, such as a family or a school."
    )
    names: LabelColumn | None = Field(
        None, description="The column that names each row, for those that the memo picks out."
    )
    noun: Text | None = Field(None, description="What one row is: `hospital`, `pupil`.")
    x_label: Text | None = Field(None, description="The words for what `x` measures.")
    x_unit: Text | None = Field(None, description="Its unit.")

    def shape(self) -> Shape:
        return "link"

    def for_claim(self, claim: str) -> Self:
        """A bare number in "0.45 inches for each extra inch" is the slope."""
        bare = self.claimed.get("")
        is_slope = bare and bare.form == "bare" and _A_SLOPE.match(claim)
        return self.changed(claimed={"slope": bare}) if is_slope else self

    @property
    def is_adjusted(self) -> bool:
        return bool(self.adjust_for or self.within or self.time not in (None, self.x))

    @property
    def can_be_fact(self) -> bool:  # type: ignore[override]
        return not self.is_adjusted

    @property
    def stated_expectation(self) -> Expect | None:
        """A correlation or slope with no minus sign is a positive one."""
        sizes = (a for name, a in self.claimed.items() if name in ("", *self.raw_names))
        positive = any(amount.value and amount.form == "bare" for amount in sizes)
        return super().stated_expectation or ("higher" if positive else None)

    def needs_direction(self) -> bool:
        return False

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        squared = found.get("r_squared")
        if amount.form == "percent" and squared and amount.fits(100 * squared.value):
            return "r_squared"
        return "r" if abs(amount.fraction) <= 1 and not amount.in_full else "slope"

    def gap_that_matters(self) -> float | None:
        return abs(self.matters.fraction) if self.matters else None

    def needs(self) -> tuple[Need, ...]:
        return (
            Need("x", self.x, "number"),
            Need("y", self.y, "number"),
            *([time_need(self.time)] if self.time else []),
            *(Need("adjust_for", column, "either") for column in self.adjust_for),
            *(Need("within", column, "label") for column in self.within),
            *([Need("cluster", self.cluster, "label")] if self.cluster else []),
            *([Need("names", self.names, "label", may_be_blank=True)] if self.names else []),
        )

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if fold(self.x) == fold(self.y):
            yield Problem('"x" and "y" are the same column.', "Change one.", ("y",))
        for key in ("adjust_for", "within"):
            if {fold(self.x), fold(self.y)} & set(map(fold, getattr(self, key))):
                yield Problem('"x" and "y" cannot be held equal.', "Remove that column.", (key,))
        if self.matters and (self.matters.form == "ratio" or abs(self.matters.fraction) >= 1):
            remedy = "Give the weakest that would matter, between 0 and 1, such as 0.2."
            yield Problem('here "matters" is a correlation.', remedy, ("matters",))
        if any(amount.form in ("ratio", "one_in") for amount in self.claimed.values()):
            remedy = "Write it like 0.6, or {slope: 2.5}."
            yield Problem("the number has to be a correlation or a slope.", remedy, ("claimed",))
        if self.combine and bool(self.time) == bool(self.cluster):
            remedy = 'Give one of "time" and "cluster", or remove "combine".'
            yield Problem("it is not clear which rows to combine.", remedy, ("combine",))
        yield from self.unused("out_of", why="a correlation is not a rate")

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        numbers = [c.name for c in columns if c.type in ("number", "count") and c.distinct > 2]
        dates = [c.name for c in columns if c.type == "date" and c.distinct == c.filled]
        for x, y in combinations(numbers[-3:], 2):
            yield {"x": x, "y": y} | ({"time": dates[0]} if dates else {})
