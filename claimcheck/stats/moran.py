"""Are neighbouring areas more alike than chance would make them? Moran's (1950) I.

Each area's neighbours share a weight of 1. What is shuffled is I over its own standard error, since
plain I raises false alarms where the erratic areas lie together.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import special

from claimcheck.stats.estimate import TIE, Floats, Z, boundary, valid_p
from claimcheck.stats.neighbours import Links
from claimcheck.stats.scores import share_below, standard

MOST_SHUFFLED = 600
"""With more areas than this, the statistic is as good as normal."""
_WORK = 6_000_000  # pairs of neighbours compared in one test
_BATCH = 200_000


@dataclass(frozen=True)
class Pairs:
    """Each pair of neighbours once, with the sum of the weights that they give each other."""

    first: np.typing.NDArray[np.intp]
    second: np.typing.NDArray[np.intp]
    weights: Floats

    @classmethod
    def of(cls, links: Links) -> "Pairs":
        areas = int(links.max()) + 1
        pairs, which = np.unique(links.min(0) * areas + links.max(0), return_inverse=True)
        weights = np.bincount(which, 1 / np.bincount(links[0])[links[0]]).astype(float)
        return cls(pairs // areas, pairs % areas, weights)

    def moran(self, scores: Floats) -> tuple[Floats, Floats]:
        """I and its standard error, for standard scores or for each column of them."""
        areas = len(scores)
        products = scores[self.first] * scores[self.second]
        value = self.weights @ products / areas
        products += 1 / (areas - 1)
        return value, np.sqrt(self.weights**2 @ products**2) / areas


@dataclass(frozen=True)
class Likeness:
    """I, and what chance gives on average. `drawn` has a row of z for each way of drawing maps."""

    value: float
    by_chance: float
    se: float
    drawn: Floats | None = None

    @property
    def z(self) -> float:
        return (self.value - self.by_chance) / max(self.se, TIE)

    @property
    def limits(self) -> tuple[float, float]:
        """Rough. I varies more where there are clusters; the widening was set by simulation."""
        reach, furthest = Z * self.se * (1 + 4 * abs(self.value)), max(abs(self.value), 1)
        return max(self.value - reach, -furthest), min(self.value + reach, furthest)

    def hits(self, side: int) -> int | None:
        """Maps at least as far to this side (1 is alike), by the way that gives more of them."""
        if self.drawn is None:
            return None
        return int((side * self.drawn >= side * self.z - 1e-6).sum(1).max())

    def p(self, side: int) -> float:
        if self.drawn is None:
            return valid_p(special.ndtr(-side * self.z))
        return (1 + (self.hits(side) or 0)) / (1 + len(self.drawn.T))


def likeness(values: Floats, links: Links, draws: int, rng: Generator) -> Likeness:
    """Maps are drawn in two ways: by shuffling the areas, and by flipping each about the mean.

    Shuffling is exact for skewed values, and flipping where some areas are more erratic.
    """
    pairs, scores, by_chance = Pairs.of(links), standard(values), -1 / (len(values) - 1)
    value, se = map(float, pairs.moran(scores))
    if len(values) > MOST_SHUFFLED:
        return Likeness(value, by_chance, se)
    draws, batch = min(draws, _WORK // len(pairs.weights)), max(1, _BATCH // len(pairs.weights))

    def z_of(maps: Floats) -> Floats:
        alike, errors = pairs.moran(maps)
        return np.asarray((alike - by_chance) / np.maximum(errors, TIE))

    parts = []
    for start in range(0, draws, batch):
        maps = np.repeat(scores[:, None], min(batch, draws - start), axis=1)
        flipped = standard(maps * rng.choice([-1.0, 1.0], maps.shape))
        parts.append([z_of(rng.permuted(maps, axis=0)), z_of(flipped)])
    return Likeness(value, by_chance, se, np.concatenate(parts, axis=1))


def textbook(values: Floats, links: Links) -> tuple[float, float]:
    """Plain I, and its z by its variance over all shuffles (Cliff and Ord 1981)."""
    pairs, scores, n = Pairs.of(links), standard(values), len(values)
    sums = sum(np.bincount(side, pairs.weights, n) for side in (pairs.first, pairs.second))
    s1, s2, peak = pairs.weights @ pairs.weights, np.square(sums).sum(), (scores**4).mean()
    top = n * ((n * n - 3 * n + 3) * s1 - n * s2 + 3 * n * n)
    top -= peak * ((n * n - n) * s1 - 2 * n * s2 + 6 * n * n)
    variance = top / ((n - 1) * (n - 2) * (n - 3) * n * n) - 1 / (n - 1) ** 2
    value = float(pairs.moran(scores)[0])
    return value, (value + 1 / (n - 1)) / math.sqrt(variance) if variance > TIE**2 else 0.0


def _overall_and_between(rates: Floats, totals: Floats) -> tuple[float, float]:
    """The overall rate, and the variance of the areas' true rates, by moments (Marshall 1991)."""
    overall = float(np.average(rates, weights=totals))
    spread = float(np.average((rates - overall) ** 2, weights=totals))
    return overall, max(0.0, spread - overall / float(totals.mean()))


def rate_scores(rates: Floats, totals: Floats) -> Floats:
    """Each rate's gap from the overall one, over its own spread (Assunção and Reis 1999)."""
    overall, between = _overall_and_between(rates, totals)
    return np.asarray((rates - overall) / np.sqrt(between + overall / totals))


def hot_spot_p(values: Floats, links: Links) -> Floats:
    """For each area, the chance that it and its neighbours rank so high (Getis and Ord's G*).

    Ranks have lighter tails than the normal curve used, so it errs towards caution.
    """
    scores, n = standard(share_below(values)), len(values)
    sizes = np.bincount(links[0], minlength=n) + 1
    sums = scores + np.bincount(links[0], scores[links[1]], n)
    return np.asarray(special.ndtr(-sums / np.sqrt(np.maximum(sizes * (n - sizes), 1) / (n - 1))))


def shrunken_rates(rates: Floats, totals: Floats) -> Floats:
    """Rates pulled towards the overall one, the more the smaller the area (Marshall 1991)."""
    overall, between = _overall_and_between(rates, totals)
    return np.asarray(overall + (rates - overall) * between / (between + overall / totals))


def areas_that_end_it(values: Floats, links: Links, level: float) -> int:
    """How many of the areas that are most like their neighbours must turn average to end it.

    It goes by the normal curve, so it is approximate.
    """
    pairs, scores, n = Pairs.of(links), standard(values), len(values)
    shares = pairs.weights * scores[pairs.first] * scores[pairs.second]
    order = np.argsort(
        -(np.bincount(pairs.first, shares, n) + np.bincount(pairs.second, shares, n))
    )

    def clear(count: float) -> bool:
        rest = scores.copy()
        rest[order[: round(count)]] = 0
        value, se = pairs.moran(standard(rest))
        return Likeness(float(value), -1 / (n - 1), float(se)).p(1) <= level

    return round(boundary(clear, 0, n, n.bit_length() + 2)) + 1
