"""Could the gap be chance? Shuffles the labels, or flips the signs, and counts.

The statistic is Welch's t rather than the raw gap, which keeps false alarms near 5% when the
groups differ in size and spread (Janssen 1997; Chung and Romano 2013). Every arrangement is
counted when there are no more of them than draws. A sampled p counts the real data as one of the
draws, so it is never zero (Phipson and Smyth 2010).
"""

import math
from dataclasses import dataclass, replace
from itertools import chain, combinations

import numpy as np
from numpy.random import Generator

from claimcheck.stats.bins import batches, cut
from claimcheck.stats.estimate import TIE, Floats, Mask, Tested, invert


@dataclass(frozen=True)
class Shuffled:
    """A test, with the gap in each arrangement and whether it was as extreme as the real one."""

    tested: Tested
    gaps: Floats
    extreme: Mask
    exact: bool

    @property
    def hits(self) -> int:
        return int(self.extreme.sum())

    def p_of(self, hits: int) -> float:
        return _p(hits, len(self.gaps), self.exact)

    def raw_hits(self, direction: int) -> int:
        """Arrangements with as large a raw gap in one direction, or in either if it is 0."""
        gap = self.tested.value
        dust = TIE * float(np.abs(self.gaps).max())
        if direction:
            return int((direction * self.gaps >= direction * gap - dust).sum())
        return int((np.abs(self.gaps) >= abs(gap) - dust).sum())


def _p(hits: int, draws: int, exact: bool) -> float:
    return max(hits, 1) / draws if exact else (hits + 1) / (draws + 1)


def splits(size: int, chosen: int) -> float:
    """The number of ways to choose, or infinity when it is far beyond counting."""
    log = math.lgamma(size + 1) - math.lgamma(chosen + 1) - math.lgamma(size - chosen + 1)
    return math.comb(size, chosen) if log < 60 else math.inf


def shuffle_groups(first: Floats, second: Floats, *, draws: int, rng: Generator) -> Shuffled:
    """Tests the gap between two sorted groups' means, each of at least two values.

    The interval holds the shifts of the first group that the same shuffles do not reject.
    """
    if (len(first), first.mean()) > (len(second), second.mean()):
        # One fixed order, so that swapping the groups mirrors the answer exactly.
        other = shuffle_groups(second, first, draws=draws, rng=rng)
        return replace(other, tested=other.tested.mirrored(), gaps=-other.gaps)
    n, m = len(first), len(second)
    centres = first[n // 2], second[m // 2]
    a, b = first - centres[0], second - centres[1]
    exact = splits(n + m, n) <= draws
    moved = _every_split(a, b) if exact else _sampled_splits(a, b, draws, rng)
    whole = np.array([n, a.sum(), b.sum(), a @ a + b @ b])[:, None]
    (mean_1, slope_1, *spread_1), (mean_2, slope_2, *spread_2) = (
        _in_terms_of_offset(part, size) for part, size in ((moved, n), (whole - moved, m))
    )
    gap, gap_slope = mean_1 - mean_2, slope_1 - slope_2
    constant, linear, square = (x + y for x, y in zip(spread_1, spread_2, strict=True))
    apart = float(centres[0] - centres[1])
    value = float(a.mean() - b.mean()) + apart
    variance = float(a.var(ddof=1) / n + b.var(ddof=1) / m)
    dust = TIE * (math.sqrt(variance) + abs(value)) + 1e-14 * abs(centres[0])
    value = 0.0 if abs(value) <= dust else value

    def extreme(shift: float) -> Mask:
        offset = apart - shift
        # Cross-multiplied, so that groups with no spread need no division.
        spread = np.maximum(constant + offset * (linear + offset * square), 0)
        shuffled = (np.abs(gap + offset * gap_slope) + dust) ** 2 * variance
        return np.asarray(shuffled >= (value - shift) ** 2 * (spread * (1 - TIE) - dust**2))

    def p_at(shift: float) -> float:
        return _p(int(np.count_nonzero(extreme(shift))), len(gap), exact)

    se = math.sqrt(variance)
    tested = Tested(value, p_at(0), *invert(p_at, value, se), se or None)
    return Shuffled(tested, gap + apart * gap_slope, extreme(0), exact)


def _in_terms_of_offset(part: Floats, size: int) -> tuple[Floats, ...]:
    """A shuffled group's mean and its variance, as polynomials in what is added to sample a."""
    from_a, sum_a, sum_b, squares = part
    total, per = sum_a + sum_b, size * (size - 1)
    return (
        total / size,
        from_a / size,
        (squares - total**2 / size) / per,
        2 * (sum_a - from_a * total / size) / per,
        from_a * (size - from_a) / size / per,
    )


def _every_split(a: Floats, b: Floats) -> Floats:
    """Rows: how many of the first group come from a, their sum, the rest's sum, all squares."""
    values = np.concatenate([a, b])
    flat = chain.from_iterable(combinations(range(len(values)), len(a)))
    picks = np.fromiter(flat, np.intp).reshape(-1, len(a))
    picked, from_a = values[picks], picks < len(a)
    return np.array([x.sum(1) for x in (from_a, picked * from_a, picked * ~from_a, picked**2)])


def _sampled_splits(a: Floats, b: Floats, draws: int, rng: Generator) -> Floats:
    n, m = len(a), len(b)
    within = (n * a.var() + m * b.var()) / (n + m)
    bins_a, bins_b = cut([a, b], math.sqrt(within * n * m / (n + m)))
    sizes = np.concatenate([bins_a.sizes, bins_b.sizes]).astype(np.int64)
    parts = []
    for batch in batches(draws):
        # Picking values one by one is quicker while there are fewer of them than bins.
        if n < 3 * len(sizes) and n + m < 100_000:
            counts = rng.multivariate_hypergeometric(sizes, n, batch, method="count")
        else:
            counts = rng.multivariate_hypergeometric(sizes, n, batch)
        from_a, from_b = np.split(counts.astype(float), [len(bins_a.sizes)], axis=1)
        sum_a, squares_a = bins_a.subset_sums(from_a, rng)
        sum_b, squares_b = bins_b.subset_sums(from_b, rng)
        parts.append([from_a.sum(1), sum_a, sum_b, squares_a + squares_b])
    return np.concatenate(parts, axis=1)


def flip_signs(differences: Floats, *, draws: int, rng: Generator) -> Shuffled:
    """Tests whether sorted differences average zero, assuming that either sign was as likely.

    Flipping leaves the sum of squares alone, so ordering by the mean is ordering by t.
    """
    n, value = len(differences), float(differences.mean())
    if value < 0:
        other = flip_signs(-differences[::-1], draws=draws, rng=rng)
        return replace(other, tested=other.tested.mirrored(), gaps=-other.gaps)
    centred = differences - value
    exact = n < 40 and 2**n <= draws
    if exact:
        flips = (np.arange(2**n)[:, None] >> np.arange(n)) & 1
        flipped, flipped_sum = flips.sum(1), flips @ centred
    else:
        (bins,) = cut([centred], math.sqrt(n) * float(centred.std()) / 2)
        counts = [
            rng.binomial(bins.sizes.astype(np.int64), 0.5, (batch, len(bins.sizes))).astype(float)
            for batch in batches(draws)
        ]
        flipped = np.concatenate([part.sum(1) for part in counts])
        flipped_sum = np.concatenate([bins.subset_sums(part, rng)[0] for part in counts])
    dust = TIE * float(np.abs(differences).mean())
    se = float(centred.std(ddof=1)) / math.sqrt(n)
    value, se = (0.0 if x <= dust else x for x in (value, se))

    def means(shift: float) -> Floats:
        return np.asarray((value - shift) * (1 - 2 * flipped / n) - 2 * flipped_sum / n)

    def extreme(shift: float) -> Mask:
        return np.abs(means(shift)) >= abs(value - shift) * (1 - TIE) - dust

    def p_at(shift: float) -> float:
        return _p(int(np.count_nonzero(extreme(shift))), len(flipped), exact)

    tested = Tested(value, p_at(0), *invert(p_at, value, se), se or None)
    return Shuffled(tested, means(0), extreme(0), exact)
