"""The casefile keys of `subset_sum`, and its amounts in whole cents."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pydantic import Field

from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.luck import OddsCheck
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Whole
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.marks import NumberColumn
from claimcheck.model.rows import Need, Rows
from claimcheck.stats import subsets
from claimcheck.stats.subsets import LARGEST_POOL, Cents

_LARGEST = 10**13


@dataclass(frozen=True)
class Payments:
    """In cents. `matched` is whether any of them do come near enough: None if that is not known."""

    amounts: Cents
    target: int
    tolerance: int
    matched: bool | None
    unit: str
    rounded: bool


class SubsetSumKeys(OddsCheck[Payments]):
    quantity_names = level_names = ("probability",)
    effect_name = "probability"
    describing = r"add(?:s|ed|ing)? up|total|sum|match|c[oa]mes? (?:to|within)|amount|equal|combin"
    rival_ids = ("searched_more", "round_sums", "ordinary_total")

    amount: NumberColumn = Field(description="The column of payments, of the sort searched.")
    target: Amount = Field(description="The sum that some of them come to: `$130,000`.")
    tolerance: Amount = Field(description="How near would have counted as a match: `$1`, `0.1%`.")
    pool: Whole = Field(ge=1, description="How many payments were searched for a match, up to 30.")

    def needs(self) -> tuple[Need, ...]:
        return (Need("amount", self.amount, "number"),)

    def in_cents(self) -> tuple[int, int]:
        """The target and the tolerance."""
        target, near = self.in_units(self.target), self.tolerance
        tolerance = near.fraction * target if near.form == "percent" else self.in_units(near)
        return round(100 * target), round(100 * tolerance)

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self.pool > LARGEST_POOL:
            cause = f"a pool of {self.pool:,} is too large to search: the most is {LARGEST_POOL}."
            remedy = f"Try {LARGEST_POOL}. A larger pool makes a match by luck likelier still."
            yield Problem(cause, remedy, ("pool",))
        if self.target.form != "bare" or not 0.01 <= self.in_units(self.target) <= _LARGEST:
            cause = f'"{self.target.text}" is not a sum from 0.01 to 10 trillion.'
            yield Problem(cause, "Write it like $130,000.", ("target",))
        elif self.tolerance.form not in ("bare", "percent") or not (
            0 <= self.in_cents()[1] < self.in_cents()[0]
        ):
            cause = "the tolerance must be zero or more, and less than the target."
            yield Problem(cause, "Write it like $1 or 0.1%.", ("tolerance",))

    def prepare(self, rows: Rows, setting: Setting) -> Payments:
        exact = 100 * self.scale * rows.numbers[self.amount]
        if len(exact) < self.pool:
            cause = f"the pool is {self.pool}, but there are only {len(exact)} payments."
            raise InputError(Problem(cause, "Add the other payments, or lower it.", ("pool",)))
        if np.abs(exact).max() > 100 * _LARGEST:
            cause = "a payment is over 10 trillion, too large to add up to the cent."
            raise InputError(Problem(cause, 'Check the column and "scale".', ("amount",)))
        amounts, (target, tolerance) = np.sort(exact.round().astype(np.int64)), self.in_cents()
        unit = self.unit or rows.units.get(self.amount) or self.target.currency
        return Payments(
            amounts,
            target,
            tolerance,
            matched=subsets.can_reach(amounts, target, tolerance),
            unit=setting.say("check.unit", unit=unit, column=self.amount),
            rounded=not np.allclose(exact, exact.round(), rtol=1e-12, atol=1e-4),
        )
