"""How likely is a run of events in one place, and in any of the places it could have happened?"""

import math
from dataclasses import dataclass, replace
from typing import Self

from claimcheck.stats.estimate import valid_p
from claimcheck.stats.one_rate import at_least


@dataclass(frozen=True)
class Guesses:
    """So many `events` in `trials`, each with the same `chance`. All are taken as independent."""

    chance: float
    trials: float
    events: int
    opportunities: float

    @property
    def here(self) -> float:
        return valid_p(at_least(self.events, self.trials, self.chance))

    @property
    def anywhere(self) -> float:
        return valid_p(-math.expm1(self.opportunities * _log_of_not(self.here)))

    def opportunities_for(self, overall: float) -> float:
        """How many opportunities bring the chance anywhere up to `overall`."""
        return math.log1p(-overall) / _log_of_not(self.here)

    def with_odds(self, times: float) -> Self:
        """With the odds multiplied, which for a small chance is to multiply the chance."""
        return replace(self, chance=self.chance * times / (1 - self.chance + self.chance * times))

    def as_separate(self, events: int) -> Self:
        """If trials go together in batches, so that only this many events are separate ones."""
        return replace(self, events=events, trials=self.trials * events / self.events)

    def factor(self, times: float) -> float:
        """log10 of how much likelier it is to be seen somewhere if one place has raised odds."""
        elsewhere = (self.opportunities - 1) * _log_of_not(self.here)
        raised = -math.expm1(_log_of_not(self.with_odds(times).here) + elsewhere)
        return math.log10(valid_p(raised)) - math.log10(self.anywhere)


def _log_of_not(chance: float) -> float:
    """Accurate for a tiny chance, and finite for a certainty."""
    return math.log1p(-chance) if chance < 1 else -745
