"""What can be worked out from a study's published figures alone?"""

import math
from collections.abc import Callable
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from claimcheck.stats.estimate import LN10, normal_p, valid_p

Statistic = Literal["z", "t", "f", "chi_squared", "r"]


class Rounded(NamedTuple):
    """A printed number: 2.20 has a step of 0.01, and stands for 2.195 to 2.205."""

    value: float
    step: float

    @property
    def ends(self) -> tuple[float, float]:
        return self.value - self.step / 2, self.value + self.step / 2


def rounding_allows(formula: Callable[..., float], *numbers: Rounded) -> tuple[float, float]:
    """The least and the most that a formula gives, as each number moves within its rounding."""
    results = [formula(*at) for at in product(*((n.value, *n.ends) for n in numbers))]
    return min(results), max(results)


def t_of_r(r: float, df: float) -> float:
    return r * math.sqrt(df / max(1 - r * r, 1e-15))


def p_of(statistic: Statistic, value: float, df: tuple[float, ...] = ()) -> float:
    """The two-sided p-value of a test statistic."""
    match statistic:
        case "z":
            return normal_p(value)
        case "t":
            return valid_p(2 * special.stdtr(df[0], -abs(value)))
        case "r":
            return p_of("t", t_of_r(value, df[0]), df)
        case "f":
            return valid_p(special.fdtrc(df[0], df[1], max(value, 0)))
        case "chi_squared":
            return valid_p(special.chdtrc(df[0], max(value, 0)))


def z_of(p: float) -> float:
    """How many standard errors from nothing a two-sided p-value lies."""
    return abs(float(special.ndtri(valid_p(p) / 2)))


def t_of_p(p: float, df: float) -> float:
    """The size of t that gives a two-sided p-value."""
    return min(abs(float(special.stdtrit(df, max(p, 1e-200) / 2))), 1e8)


def can_be_average(mean: Rounded, count: int) -> bool:
    """Could `count` whole numbers average this? (Brown and Heathers's GRIM test, 2017.)

    A half may have been rounded either way.
    """
    low, high = (end * count for end in mean.ends)
    return math.ceil(low - 1e-7) <= math.floor(high + 1e-7)


def largest_factor(p: float) -> float:
    """log10 of the most that a p-value can favour a real effect (Sellke and others 2001)."""
    return -(1 + math.log(p) + math.log(-math.log(p))) / LN10 if p < 1 / math.e else 0.0


def false_positive_risk(log10_factor: float, prior: float) -> float:
    """The probability of no real effect, if a share `prior` of such ideas are right."""
    return float(special.expit(-special.logit(prior) - log10_factor * LN10))


def shrunk(value: float, se: float, width: float) -> tuple[float, float]:
    """The posterior's mean and spread, for a normal prior of this `width` about no effect."""
    kept = 1 / (1 + (se / width) ** 2)
    return value * kept, se * math.sqrt(kept)


def normal_factor(value: float, se: float, width: float, direction: int = 0) -> float:
    """log10 of the Bayes factor for that prior against no effect (Savage and Dickey's ratio)."""
    mean, spread = shrunk(value, se, width)
    log = math.log(spread / width) + (mean / spread) ** 2 / 2
    if direction:
        log += math.log(2) + float(special.log_ndtr(direction * mean / spread))
    return log / LN10


def power_and_exaggeration(effect: float, line: float) -> tuple[float, float]:
    """How often a true `effect` would pass `line`, and how many times too large it would look then.

    Both are in standard errors, and the effect is above zero (Gelman and Carlin 2014).
    """
    above, below = float(special.ndtr(effect - line)), float(special.ndtr(-effect - line))
    edges = sum(math.exp(-((line + side * effect) ** 2) / 2) for side in (1, -1))
    size = effect * (above - below) + edges / math.sqrt(2 * math.pi)
    return above + below, size / (above + below) / effect


def p_after_peeking(p: float, looks: int) -> float:
    """How often chance reaches this p at any of several evenly spaced looks at growing data.

    Follows the running total's distribution from look to look (Armitage and others 1969).
    """
    line = z_of(p)
    if looks == 1 or not 0 < line < 7:
        return min(1.0, p * looks)
    totals, chances, stopped = np.zeros(1), np.ones(1), 0.0
    for look in range(1, looks + 1):
        edge = line * math.sqrt(look)
        stopped += 2 * float(chances @ special.ndtr(totals - edge))
        grid, step = np.linspace(-edge, edge, 2 * int(4 * edge) + 41, retstep=True)
        simpson = np.r_[1, np.tile([4, 2], len(grid) // 2)[:-1], 1] * step / 3
        density = np.exp(-((grid[:, None] - totals) ** 2) / 2) @ chances / math.sqrt(2 * math.pi)
        totals, chances = grid, density * simpson
    return valid_p(stopped)
