"""The screens that ask only one thing of a person: was this record better than luck allows?"""

from collections.abc import Iterator, Mapping
from typing import Self

import numpy as np

from claimcheck.checks.common.oddity_words import denies_a_pattern
from claimcheck.checks.common.screen import Data, Screen
from claimcheck.model.amounts import Amount
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Shape
from claimcheck.stats import shrinkage
from claimcheck.stats.estimate import Floats


class LuckScreen(Screen[Data]):
    can_be_fact = False

    def shape(self) -> Shape:
        return "figure"

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """With no subject, a whole number is the length of the list unless it is the effect."""
        effect = found.get(self.effect_name)
        is_effect = effect and amount.fits(effect.value * (100 if effect.role == "change" else 1))
        whole = amount.form == "bare" and amount.value % 1 == 0
        return "flagged" if whole and not self.subject and not is_effect else ""

    def for_claim(self, claim: str) -> Self:
        only_luck = not self.stated_expectation and denies_a_pattern(claim) == "chance"
        return self.changed(expect="chance") if only_luck else self

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused("combine", "out_of", "unit", why="each row is one event")
        if self.expect == "lower":
            cause = f"{self.kind} looks only for more {self.effect_name.replace('_', ' ')}."
            yield Problem(cause, 'Write "expect: higher", or remove it.', ("expect",))


def without_luck(effects: Floats, errors: Floats) -> Floats | None:
    """Each person's effect, shrunk towards everyone's. It takes a crowd to say how far."""
    if len(effects) < 4 or not (errors > 0).all():
        return None
    widest = 3 * float(np.abs(effects).max() + errors.max())
    return shrinkage.shrunken(effects, errors**2, shrinkage.spread_of(effects, errors**2, widest))[
        0
    ]
