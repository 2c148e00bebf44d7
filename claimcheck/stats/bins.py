"""Sums over random subsets of many values, at a cost that does not grow with their number.

The values are cut into bins. How many come from each bin is drawn exactly; given those counts,
the sum and the sum of squares are drawn as normal. Outliers and tied values get bins of their
own, where nothing is approximated.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from claimcheck.stats.estimate import Floats

MOST_BINS = 128
_FEWEST_BINS = 16
_BATCH = 20_000
# A bin no wider than this share of the sum's standard deviation cannot skew the sum.
_FINE_ENOUGH = 0.06


@dataclass(frozen=True)
class Bins:
    """For each bin: its size, the means of x and x², and their variances and covariance."""

    sizes: Floats
    means: Floats
    spreads: Floats

    def sums(self, counts: Floats, weights: Floats, rng: Generator) -> tuple[Floats, Floats]:
        """The sum and sum of squares of `counts` values from each bin.

        `weights` is the variance of each bin's sum, in units of the variance within it.
        """
        total, squares = (counts @ self.means).T
        of_total, shared, of_squares = (weights @ self.spreads).T
        first, second = rng.standard_normal((2, len(counts)))
        noise = np.sqrt(of_total) * first
        slope = np.divide(shared, of_total, out=np.zeros_like(shared), where=of_total > 0)
        rest = np.sqrt(np.maximum(of_squares - slope * shared, 0))
        return total + noise, squares + slope * noise + rest * second

    def subset_sums(self, counts: Floats, rng: Generator) -> tuple[Floats, Floats]:
        """The same without replacement, with the finite-population correction."""
        weights = counts * (self.sizes - counts) / np.maximum(self.sizes - 1, 1)
        return self.sums(counts, weights, rng)


def cut(samples: Sequence[Floats], sum_sd: float) -> list[Bins]:
    """Bins for each sorted sample: the one with the largest size × range² is halved each time."""
    small = sum(map(len, samples)) <= MOST_BINS
    done: list[tuple[int, int, int]] = []
    waiting: list[tuple[float, int, int, int]] = []

    def add(sample: int, start: int, end: int) -> None:
        width = float(samples[sample][end - 1] - samples[sample][start])
        # Rounded, so that a change of units cannot reorder two equal bins.
        heapq.heappush(waiting, (-float(f"{(end - start) * width**2:.9g}"), sample, start, end))

    for index, sample in enumerate(samples):
        add(index, 0, len(sample))
    while waiting and (count := len(waiting) + len(done)) < MOST_BINS:
        _, index, start, end = heapq.heappop(waiting)
        values = samples[index][start:end]
        width = values[-1] - values[0]
        fine = not small and count >= _FEWEST_BINS and width <= _FINE_ENOUGH * sum_sd
        middle = start + int(np.searchsorted(values, values[0] + width * (0.5 + 1e-9), "right"))
        if fine or middle >= end:
            done.append((index, start, end))
        else:
            add(index, start, middle)
            add(index, middle, end)
    spans = sorted(done + [span[1:] for span in waiting])
    return [
        _describe(sample, [start for owner, start, _ in spans if owner == index])
        for index, sample in enumerate(samples)
    ]


def _describe(values: Floats, starts: list[int]) -> Bins:
    sizes = np.diff([*starts, len(values)])

    def mean(column: Floats) -> Floats:
        return np.asarray(np.add.reduceat(column, starts) / sizes)

    squares = values**2
    means = mean(values), mean(squares)
    x, y = values - np.repeat(means[0], sizes), squares - np.repeat(means[1], sizes)
    spreads = np.column_stack([mean(x * x), mean(x * y), mean(y * y)])
    return Bins(sizes.astype(float), np.column_stack(means), spreads)


def batches(draws: int) -> Iterator[int]:
    """Sizes that add up to `draws`, small enough to keep memory flat."""
    for start in range(0, draws, _BATCH):
        yield min(_BATCH, draws - start)
