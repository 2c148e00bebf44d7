"""What a screen of many people adds to each one's own p-value."""

import math

import numpy as np
from scipy import special

from claimcheck.stats import losses
from claimcheck.stats.estimate import LN10, Floats, valid_p

EDGES = {"default": 3.0, "small": 1.5, "large": 6.0}
"""Half-normal priors on a real edge, in standard errors of one person's record."""


def more_than_luck(found: int, chances: Floats) -> float:
    """How often would this many independent people look lucky, given each one's chance of it?"""
    return valid_p(losses.at_least(chances)[found])


def log_factors(p: Floats, edge: float, sides: int) -> Floats:
    """Each person's log Bayes factor for a real edge, from the z-score that matches their p."""
    z = -special.ndtri(np.minimum(p / sides, 1 - 1e-9))
    reach = z * edge / math.hypot(1, edge)
    either_way = reach**2 / 2 - math.log(math.hypot(1, edge))
    return np.asarray(either_way + (special.log_ndtr(reach) + math.log(2) if sides == 1 else 0))


def screen_factor(logs: Floats, screened: int, subject: int | None) -> float:
    """log10 of the Bayes factor for one of those screened having an edge, against nobody.

    Beforehand it could have been any of them, so a subject's own factor carries only that share.
    """
    looked_at = logs if subject is None else logs[[subject]]
    unseen = math.log(screened - len(looked_at)) if screened > len(looked_at) else -math.inf
    total = np.logaddexp.reduce(np.append(looked_at, unseen))
    return float(total - math.log(screened)) / LN10
