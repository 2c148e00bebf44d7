"""Does any unit in a league table stand out from the way the others differ among themselves?

A unit is set against a prediction made from the others alone (Marshall and Spiegelhalter 2007),
so real differences between ordinary units are not mistaken for an outlier.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from scipy import special

from claimcheck.stats.estimate import LEVEL, SMALLEST_P, Floats, Mask, boundaries
from claimcheck.stats.shrinkage import Spread, spread_of

_WIDEST = 2.0
"""The prior's limit on the standard deviation of log odds between units."""
_MOST_PEELED = 12


@dataclass(frozen=True)
class League:
    """Events out of `sizes` (binomial) or over an exposure (poisson); or averages of that many.

    Analysis is on a working scale: log odds, log rates, or the averages themselves.
    """

    amounts: Floats
    sizes: Floats
    family: Literal["binomial", "poisson", "average"]
    step: float = 0

    def __getitem__(self, which: Mask | list[int]) -> Self:
        return replace(self, amounts=self.amounts[which], sizes=self.sizes[which])

    @property
    def rates(self) -> Floats:
        return self.amounts if self.family == "average" else self.amounts / self.sizes

    @property
    def pooled(self) -> float:
        return float(self.rates @ self.sizes / self.sizes.sum())

    def rate_at(self, level: Floats) -> Floats:
        """From the working scale back to a rate."""
        if self.family == "average":
            return level
        return np.asarray(special.expit(level) if self.family == "binomial" else np.exp(level))

    def _smoothed(self, events: Floats, sizes: Floats) -> Floats:
        rest = sizes - events + 0.5 if self.family == "binomial" else sizes
        return np.asarray(np.log((events + 0.5) / rest))

    def _score(self, level: Floats) -> tuple[Floats, Floats]:
        """The events beyond those expected at this level, and their variance."""
        expected = self.sizes * self.rate_at(level)
        room = special.expit(-level) if self.family == "binomial" else 1
        return self.amounts - expected, np.maximum(expected * room, 1e-12)

    def deviance(self, level: Floats) -> Floats:
        total = special.kl_div(self.amounts, self.sizes * self.rate_at(level))
        if self.family == "binomial":
            total += special.kl_div(self.sizes - self.amounts, self.sizes * special.expit(-level))
        return np.asarray(2 * np.maximum(total, 0))

    def estimates(self) -> tuple[Floats, Floats]:
        """Each unit on the working scale, with its variance.

        Counts are linearised about their shrunken rates (Breslow and Clayton 1993). Taking logs
        of the counts themselves would bias small ones, and cannot be done with none.
        """
        if self.family == "average":
            return self.amounts, 1 / self.sizes
        level, between = self._smoothed(self.amounts, self.sizes), 0.1
        for _ in range(6):
            excess, information = self._score(level)
            values, variances = level + excess / information, 1 / information
            for _ in range(3):
                weights = 1 / (variances + between)
                centre = weights @ values / weights.sum()
                moment = weights**2 @ ((values - centre) ** 2 - variances) / (weights @ weights)
                between = float(np.clip(moment + 1 / weights.sum(), 0, _WIDEST**2))
            level += np.clip(centre + between * weights * (values - centre) - level, -2, 2)
        return values, variances

    def spread(self) -> Spread:
        widest = None if self.family == "average" else _WIDEST
        return spread_of(*self.estimates(), widest, self.step)

    def surprise(self, spread: Spread) -> Floats:
        """Each unit's distance from the prediction in standard deviations, for each spread."""
        centre, scatter = spread.centre[:, None], (spread.between + spread.doubt)[:, None]
        if self.family == "average":
            return (self.amounts - centre) / np.sqrt(scatter + spread.noise[:, None] / self.sizes)
        own = self._smoothed(self.amounts, self.sizes)
        level = own + (centre - own) / (1 + scatter * self._score(own)[1])
        for _ in range(6):  # Newton's method, for the true rate that best explains the count
            excess, information = self._score(level)
            step = (excess * scatter - (level - centre)) / (information * scatter + 1)
            level = level + np.clip(step, -2, 2)
        distance = np.sqrt(self.deviance(level) + (level - centre) ** 2 / scatter)
        return np.asarray(np.sign(self._score(centre)[0]) * distance)

    def tails(self, spread: Spread) -> Floats:
        """Two-sided p-values, with the sign of the side that each unit is on."""
        z = self.surprise(spread)
        both = np.stack([-z, z])
        upper, lower = spread.weights @ (
            special.stdtr(spread.df, both) if self.family == "average" else special.ndtr(both)
        )
        p = np.clip(2 * np.minimum(upper, lower), SMALLEST_P, 1)
        return np.asarray(np.where(upper < lower, p, -p))

    def alone(self) -> Floats:
        """Signed p-values against one rate for all: the textbook funnel plot. Counts only."""
        level = self._smoothed(self.amounts.sum(keepdims=True), self.sizes.sum(keepdims=True))
        return self.tails(Spread(np.ones(1), np.full(1, 1e-12), level, np.zeros(1), np.ones(1)))


def averages(values: Floats, sizes: Floats) -> League:
    steps = np.diff(np.unique(values))
    return League(values, sizes, "average", float(steps.min()) if len(steps) else 1)


def limits(like: League, sizes: Floats, spread: Spread, p: float, side: int) -> Floats:
    """For each size, the rate at which a unit's p-value on that side falls to `p`."""
    inside = np.full(len(sizes), float(like.rate_at(spread.likeliest().centre)[0]))
    outside = inside + side * 20 * (np.ptp(like.rates) + np.abs(inside) + 1 / like.sizes.sum())
    if like.family != "average":
        outside = np.clip(outside, 0, 1 if like.family == "binomial" else None)

    def ordinary(rates: Floats) -> Mask:
        amounts = rates if like.family == "average" else rates * sizes
        return ~(np.abs(replace(like, amounts=amounts, sizes=sizes).tails(spread)) <= p)

    return boundaries(ordinary, inside, outside)[1]


def standing_out(league: League, subject: int | None = None) -> tuple[Floats, Spread]:
    """Each unit's signed p-value before any allowance for their number, and the others' spread.

    Outliers widen the spread and so hide each other. The most extreme are therefore set aside one
    by one, and each is at least as surprising as any that went after it (Rosner 1983).
    """
    count = len(league.sizes)
    kept, spreads, peeled, found = np.ones(count, bool), [league.spread()], [], []
    for _ in range(min(max(count // 4, 1), _MOST_PEELED)):
        distance = np.abs(league.surprise(spreads[-1].likeliest())[0])
        peeled.append(int(np.where(kept, distance, -1).argmax()))
        kept[peeled[-1]] = False
        spreads.append(league[kept].spread())
        found.append(league[peeled[-1:]].tails(spreads[-1])[0])
    least = np.minimum.accumulate(np.abs(found)[::-1])[::-1]
    outliers = int(np.count_nonzero(least * count <= LEVEL))
    p = league.tails(spreads[outliers])
    settled = peeled[: max(outliers, 1)]
    # Once several are known to be outliers, each is judged without the others.
    apart = np.abs(p[settled]) if outliers > 1 else 1
    p[settled] = np.copysign(np.minimum(least[: len(settled)], apart), found[: len(settled)])
    if subject is not None and subject not in settled:
        others = ~np.isin(np.arange(count), [*peeled[:outliers], subject])
        p[subject] = league[[subject]].tails(league[others].spread())[0]
    return p, spreads[outliers]


def all_alike(league: League) -> float:
    """The p-value for every unit having the same true rate, from Pearson's chi-squared.

    Its tail is matched to the statistic's variance, which small expected counts inflate.
    """
    rate = league.pooled
    room = 1 - rate if league.family == "binomial" else 1
    if league.family == "average" or rate * room == 0:
        return 1.0
    variances, df = league.sizes * rate * room, len(league.sizes) - 1
    statistic = ((league.amounts - league.sizes * rate) ** 2 / variances).sum()
    stretch = 1 + (1 / variances).sum() / (2 * df)
    return max(float(special.chdtrc(df / stretch, statistic / stretch)), SMALLEST_P)
