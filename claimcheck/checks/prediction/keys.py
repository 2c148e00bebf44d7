"""The casefile keys of `prediction`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from claimcheck.checks.common.check import Check, Measured
from claimcheck.checks.common.clock import time_need
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Several, Text, fold
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Expect, Outcome, Quantity, Shape
from claimcheck.model.marks import Basic, DateColumn, Names, NumberColumn, ValueOf
from claimcheck.model.rows import Need
from claimcheck.model.rules import Thresholds
from claimcheck.stats.learning import FAMILIES

MOST_PREDICTORS = 500
_FORECAST = re.compile(r"(?i)predict|forecast|estimat|model|project|expect")
_TRUTH = re.compile(r"(?i)actual|observ|true|real|outcome")
_DENIES = re.compile(
    r"""(?ix)\b((not|never|cannot|\w+n['’]t)\ (\w+\ )?(predict|forecast|beat|work|outperform)\w*
    |no\ better|worse\ than|useless|(fail(s|ed)?|stopped\ working)(?=\ (to|after|once|badly)\b|\W*$)
    |poor(ly)?\ (predict|guide)\w*)\b"""
)


class PredictionKeys(Check[Any]):
    quantity_names = ("skill", "r", "fitted_skill", "fitted_r")
    raw_names = {"skill": "fitted_skill", "r": "fitted_r"}
    effect_name = "skill"
    can_be_fact = False
    roles = {
        "skill": "change",
        "fitted_skill": "change",
        "r": "correlation",
        "fitted_r": "correlation",
    }
    rival_ids = ("hindsight", "leakage", "lucky_spell")
    methods = (*FAMILIES, "in_sample")
    method_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("ols", "regression", "linear"), "least_squares"),
        "fitted": "in_sample",
    }

    actual: NumberColumn = Field(description="The column of what really happened.")
    predicted: Annotated[NumberColumn | None, Basic()] = Field(
        None, description="The column of predictions, in the same units."
    )
    predictors: Several[Annotated[Text, Names("any")]] = Field(
        (), max_length=MOST_PREDICTORS, description="Instead: the columns to predict it from."
    )
    time: Annotated[DateColumn | None, Basic()] = Field(
        None, description="The column of periods, if the rows follow one another in time."
    )
    launched: Annotated[Text | None, ValueOf("time")] = Field(
        None, description="The first period that the model had not seen when it was built."
    )

    def shape(self) -> Shape:
        return "figure"

    def for_claim(self, claim: str) -> Self:
        return self.changed(expect="lower") if not self.expect and _DENIES.search(claim) else self

    @property
    def stated_expectation(self) -> Expect:
        """To say that something predicts is to say that it does better than a simple rule."""
        return "higher" if self.expect in (None, "different") else self.expect or "higher"

    def outcome_of(self, measured: Measured, thresholds: Thresholds) -> Outcome:
        """Present is skill and reversed is the lack of it, whichever the claim expects."""
        outcome = super().outcome_of(measured, thresholds)
        if outcome in ("present", "reversed"):
            return "present" if measured.test.value > 0 else "reversed"
        return outcome

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """Skill, unless the number is nearer to the correlation, which is what sources quote."""
        names = [name for name in self.quantity_names if name in found] or ["skill"]
        nearest = min(names, key=lambda n: abs(found[n].value - amount.fraction) if found else 0)
        return nearest.removeprefix("fitted_")

    def gap_that_matters(self) -> float | None:
        return abs(self.matters.fraction) if self.matters else None

    def needs(self) -> tuple[Need, ...]:
        return (
            Need("actual", self.actual, "number"),
            *([Need("predicted", self.predicted, "number")] if self.predicted else []),
            *(Need("predictors", column, "either") for column in self.predictors),
            *([time_need(self.time, self.launched)] if self.time else []),
        )

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused("out_of", "called", why="a prediction has no groups or rates")
        if bool(self.predicted) == bool(self.predictors):
            remedy = (
                'Give "predicted" (the model’s answers) or "predictors" (its inputs), not both.'
            )
            yield Problem("it is not clear what does the predicting.", remedy)
        if fold(self.actual) in map(fold, (self.predicted or "", *self.predictors)):
            cause = f'"{self.actual}" cannot be used to predict itself.'
            yield Problem(cause, "Name another column.", ("actual",))
        for key in () if self.time else ("launched", "combine"):
            if getattr(self, key):
                yield Problem(f'"{key}" needs a column of periods.', 'Add "time".', (key,))
        if self.matters and (self.matters.form == "ratio" or abs(self.matters.fraction) >= 1):
            remedy = "Give the share of the simple rule’s error that it should save, such as 10%."
            yield Problem('here "matters" is a skill score.', remedy, ("matters",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        numbers = [c.name for c in columns if c.type in ("number", "count") and c.distinct > 1]
        dates = [c.name for c in columns if c.type == "date" and c.distinct == c.filled]
        # Likely predictions go first and the likely truth last.
        numbers.sort(key=lambda name: bool(_TRUTH.search(name)) - bool(_FORECAST.search(name)))
        if len(numbers) > 1:
            *inputs, actual = numbers
            keys = {"actual": actual} | ({"time": dates[0]} if dates else {})
            if len(inputs) == 1 or _FORECAST.search(inputs[0]):
                yield keys | {"predicted": inputs[0]}
            yield keys | {"predictors": inputs[:10]}
