"""How likely is a run of events in one place, and in any of the places it could have happened?"""

import math

from claimcheck.stats.estimate import valid_p
from claimcheck.stats.one_rate import at_least


def here(chance: float, trials: float, events: float) -> float:
    """The chance of at least so many events in independent trials."""
    return valid_p(at_least(events, trials, chance))


def anywhere(chance: float, opportunities: float) -> float:
    """The chance of at least once in independent opportunities, kept accurate when tiny."""
    return 1.0 if chance >= 1 else valid_p(-math.expm1(opportunities * math.log1p(-chance)))


def opportunities_for(chance: float, overall: float) -> float:
    """How many opportunities bring the chance of at least once up to `overall`."""
    return 1.0 if chance >= 1 else math.log1p(-overall) / math.log1p(-chance)


def with_odds(chance: float, times: float) -> float:
    """The chance with its odds multiplied: nearly the same as multiplying a small chance."""
    return chance * times / (1 - chance + chance * times)
