"""The casefile keys of `base_rate`."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, field_validator

from claimcheck.checks.common.check import Check
from claimcheck.model.amounts import Amount, Probability
from claimcheck.model.base import Several, Text
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role, Shape
from claimcheck.model.marks import Basic
from claimcheck.model.rows import Need

MOST_IN_TABLE = 30
_FALSE_ALARMS = ("false_positive_rate", "specificity", "positive_rate")
_TEST = ("sensitivity", *_FALSE_ALARMS)
_OF_TABLE = ("observed", "subject", "level")


def _ratio(typed: Any) -> Any:
    """From `19`, `19x`, `1 million`, `1/4` or `19 to 1`."""
    if not isinstance(typed, str):
        return typed
    amount = Amount.model_validate(re.sub(r"\s*(?::|to)\s*1$", "", typed.strip()))
    if amount.form in ("percent", "points") or amount.hedge not in ("exactly", "about"):
        raise ValueError(f'"{typed}" is not a likelihood ratio. Write it like 19 or 0.25.')
    return amount.fraction


def _numbered(typed: Any) -> Any:
    """A list's outcomes are the numbers from 0."""
    return {str(i): cell for i, cell in enumerate(typed)} if isinstance(typed, list) else typed


Ratio = Annotated[float, BeforeValidator(_ratio), Field(gt=0, le=1e100)]
Row = Annotated[dict[Text, Amount], BeforeValidator(_numbered), Field(min_length=1)]


class BaseRateKeys(Check[Any]):
    can_be_fact = False
    roles: ClassVar[Mapping[str, Role]] = dict.fromkeys(
        ("probability", "false_discovery_rate", "false_positive_rate", "prior_needed"),
        "probability",
    )
    quantity_names = level_names = tuple(roles)
    effect_name = "probability"
    rival_ids = ("other_base_rate", "test_worse", "handling")

    prior: Annotated[Probability | dict[Text, Probability] | None, Basic()] = Field(
        None,
        description="How common it is before the evidence: `2%`, `1 in 50`. With a `table`, "
        "the subject's or each hypothesis's; by default they are equal.",
    )
    sensitivity: Annotated[Probability | None, Basic()] = Field(
        None, description="The share of real cases that the test catches."
    )
    false_positive_rate: Annotated[Probability | None, Basic()] = Field(
        None, description="The share of the rest that it wrongly flags."
    )
    specificity: Probability | None = Field(
        None, description="In its place: the share of the rest that it clears."
    )
    positive_rate: Probability | None = Field(
        None, description="In its place: the share of everyone that it flags."
    )
    likelihood_ratios: Several[Ratio] = Field(
        (),
        max_length=MOST_IN_TABLE,
        description="In place of a test: how many times likelier each item of evidence is if true.",
    )
    table: dict[Text, Row] = Field(
        {},
        max_length=MOST_IN_TABLE,
        description="In place of a test: each hypothesis, with its chance of each outcome.",
    )
    observed: Text | None = Field(None, description="With a `table`: the outcome that was seen.")
    subject: Text | None = Field(
        None, description="With a `table`: the hypothesis claimed, if the claim does not name it."
    )
    level: Probability = Field(
        0.95, ge=0.5, lt=1, description="With a `table`: how sure its shortlists are to be."
    )

    @field_validator("prior", mode="before")
    @classmethod
    def _one_or_each(cls, typed: Any) -> Any:
        """Reads it by its shape, so that a mistake is reported once and not for both shapes."""
        shape: Any = dict[Text, Probability] if isinstance(typed, dict) else Probability
        try:
            return TypeAdapter(shape).validate_python(typed)
        except ValidationError:
            raise ValueError(
                "it is not a probability. Write it like 2%, 0.02 or 1 in 50."
            ) from None

    def needs(self) -> tuple[Need, ...]:
        return ()

    def shape(self) -> Shape:
        return "figure"

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        return "probability"

    def mistakes(self) -> Iterator[Problem]:
        yield from self.unused("data", "where", "combine", why="the figures are typed in")
        yield from self.unused("unit", "scale", "called", "matters", why="it gives a probability")
        yield from self.unused("lineup", why="nothing is shuffled or simulated")
        yield from self.unused("tried", why='the number screened is already in the "prior"')
        if self.expect in ("lower", "same"):
            remedy = 'Remove it, or write "expect: chance" if the claim is that it may be a fluke.'
            yield Problem(f'"{self.expect}" has no meaning here.', remedy, ("expect",))
        if self.table:
            yield from self.unused(*_TEST, "likelihood_ratios", why='the "table" is the evidence')
            if not self.observed:
                yield Problem("no outcome was seen.", 'Add "observed".', ("table",))
            return
        yield from self.unused(*_OF_TABLE, why='there is no "table"')
        if not isinstance(self.prior, float) or not 0 < self.prior < 1:
            cause = 'it needs one "prior" between 0% and 100%.'
            yield Problem(cause, "Say how common the thing is before any test.", ("prior",))
        if self.likelihood_ratios:
            yield from self.unused(*_TEST, why='the "likelihood_ratios" are the evidence')
        elif (
            self.sensitivity is None
            or sum(getattr(self, k) is not None for k in _FALSE_ALARMS) != 1
        ):
            remedy = (
                'Give "sensitivity" with one of "false_positive_rate", "specificity" and '
                '"positive_rate"; or "likelihood_ratios"; or a "table".'
            )
            yield Problem("it is not clear how good the evidence is.", remedy, ("kind",))
