"""The casefile keys of `coincidence`."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field, field_validator

from claimcheck.checks.common.luck import OddsCheck
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Number, Several, Text, Whole
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity
from claimcheck.model.marks import Basic
from claimcheck.model.rows import Need
from claimcheck.stats.coincidence import Guesses

_MOST = 10**15


class CoincidenceKeys(OddsCheck[Guesses]):
    quantity_names = level_names = ("anywhere", "here")
    effect_name = "anywhere"
    describing = r"match|same|identical|twice|times|in a row|both|all \d"
    rival_ids = ("not_independent", "singled_out", "wrong_chance")
    idle_keys = (*OddsCheck.idle_keys, "data", "where", "unit", "scale")

    chance: Amount = Field(description="The chance of one event in one trial: `1 in 7000`, `20%`.")
    trials: Annotated[Whole, Basic()] = Field(
        1, ge=1, le=_MOST, description="How many trials there were in the one place."
    )
    at_least: Annotated[Whole, Basic()] = Field(
        1, ge=1, le=_MOST, description="How many of them ended in the event."
    )
    opportunities: Annotated[Several[Annotated[Number, Field(ge=1, le=_MOST)]], Basic()] = Field(
        (),
        max_length=10,
        description="How many places and times it could have happened in, to be multiplied: "
        "`[5000, 11]`.",
    )
    opportunity: Text | None = Field(None, description="The word for one of those: `clinic-day`.")

    @field_validator("chance")
    @classmethod
    def _a_probability(cls, chance: Amount) -> Amount:
        if chance.form in ("ratio", "points") or not 0 < chance.fraction <= 1:
            raise ValueError(
                f'"{chance.text}" is not a probability above 0 and up to 1. '
                "Write it like 1 in 7000, 0.2 or 20%."
            )
        return chance

    @property
    def guesses(self) -> Guesses:
        return Guesses(
            self.chance.fraction, self.trials, self.at_least, math.prod(self.opportunities)
        )

    def needs(self) -> tuple[Need, ...]:
        return ()

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """Those who quote long odds usually mean the one place."""

        def distance(name: str) -> float:
            return abs(math.log(found[name].value) - math.log(abs(amount.fraction) or 1e-300))

        return min(found, key=distance, default="anywhere")

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self.at_least > self.trials:
            cause = f'"at_least" is {self.at_least:,}, but "trials" is only {self.trials:,}.'
            remedy = 'Give "trials": how many chances there were for the event in the one place.'
            yield Problem(cause, remedy, ("at_least",))
