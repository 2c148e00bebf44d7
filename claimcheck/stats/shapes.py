"""Tests that look at order and shape rather than at means."""

import math

import numpy as np
from numpy.random import Generator
from scipy import special

from claimcheck.stats.bins import MOST_BINS, batches
from claimcheck.stats.estimate import TIE, Floats, Tested, t_tested, valid_p
from claimcheck.stats.scores import share_below


def ranks(first: Floats, second: Floats) -> Tested:
    """How much more often than half does the first group's value beat the second's?

    Brunner and Munzel's (2000) test: Mann-Whitney without the assumption of equal spreads.
    """
    n, m = len(first), len(second)
    wins, losses = share_below(first, second), share_below(second, first)
    parts = float(wins.var(ddof=1)) / n, float(losses.var(ddof=1)) / m
    value = float(wins.mean()) - 0.5
    if sum(parts) == 0:
        # The groups do not overlap, or all values tie: fall back on the variance under chance.
        return t_tested(value, math.sqrt((n + m + 1) / (12 * n * m)), math.inf)
    df = sum(parts) ** 2 / (parts[0] ** 2 / (n - 1) + parts[1] ** 2 / (m - 1))
    return t_tested(value, math.sqrt(sum(parts)), df)


def signed_ranks(differences: Floats) -> Tested:
    """Wilcoxon's signed-rank test, by its normal approximation, with ties sharing a rank."""
    moved = differences[differences != 0]
    if not len(moved):
        return Tested(0.0, 1.0)
    sizes = np.abs(moved)
    places = share_below(sizes) * len(moved) + 0.5
    total = places.sum()
    return t_tested(np.sign(moved) @ places / total, math.sqrt(places @ places) / total, math.inf)


def signs(differences: Floats) -> Tested:
    """How much more often than half is a difference positive? The exact sign test."""
    above, below = int((differences > 0).sum()), int((differences < 0).sum())
    if above + below == 0:
        return Tested(0.0, 1.0)
    p = 2 * special.bdtr(min(above, below), above + below, 0.5)
    return Tested(above / (above + below) - 0.5, valid_p(p))


def kolmogorov_smirnov(first: Floats, second: Floats, *, draws: int, rng: Generator) -> Tested:
    """The widest gap between two sorted groups' cumulative shares; positive if the first is higher.

    Shuffled when there are few distinct values, where ties make the usual formula too cautious.
    """
    n, m = len(first), len(second)
    points, sizes = np.unique(np.concatenate([first, second]), return_counts=True)
    gaps = (
        np.searchsorted(second, points, "right") / m - np.searchsorted(first, points, "right") / n
    )
    value = float(gaps[np.abs(gaps).argmax()])
    if len(points) > MOST_BINS:
        root = math.sqrt(n * m / (n + m))
        return Tested(value, valid_p(special.kolmogorov(abs(value) * (root + 0.12 + 0.11 / root))))
    hits, (fewer, more) = 0, sorted((n, m))
    for batch in batches(draws):
        taken = rng.multivariate_hypergeometric(sizes, fewer, batch).cumsum(1)
        widest = np.abs(taken / fewer - (sizes.cumsum() - taken) / more).max(1)
        hits += int((widest >= abs(value) - TIE).sum())
    return Tested(value, (hits + 1) / (draws + 1))


def skewness(values: Floats) -> float:
    centred = values - values.mean()
    squares = centred * centred
    variance = float(squares.mean())
    return float(squares @ centred) / len(values) / variance**1.5 if np.ptp(values) else 0.0


def normality(values: Floats) -> float | None:
    """The p-value for sorted values following a bell curve, or None if too few to tell.

    Anderson-Darling, with the approximation in D'Agostino and Stephens (1986), table 4.9.
    """
    n = len(values)
    if n < 8 or values[0] == values[-1]:
        return None
    z = (values - values.mean()) / values.std(ddof=1)
    logs = special.log_ndtr(z) + special.log_ndtr(-z[::-1])
    a = min((-n - (2 * np.arange(n) + 1) @ logs / n) * (1 + 0.75 / n + 2.25 / n**2), 10)
    if a >= 0.6:
        return math.exp(1.2937 - 5.709 * a + 0.0186 * a**2)
    if a >= 0.34:
        return math.exp(0.9177 - 4.279 * a - 1.38 * a**2)
    if a >= 0.2:
        return 1 - math.exp(-8.318 + 42.796 * a - 59.938 * a**2)
    return 1 - math.exp(-13.436 + 101.14 * a - 223.73 * a**2)
