"""The first and last digits of recorded figures, and what honest figures would give."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from claimcheck.stats.cells import Cells
from claimcheck.stats.estimate import Floats

Wholes = NDArray[np.int64]
BENFORD = np.log10(1 + 1 / np.arange(1, 10))
_MOST_DECIMALS = 8
_TELLING = 8  # so many figures that all end in zero were rounded: chance gives 1 in 100 million
_CROWDED_EDGE = 20
_DIGITS = np.arange(10, dtype=np.float64)


def first_digits(sizes: Floats) -> Cells:
    """Positive figures against Benford's (1938) law."""
    # The nudge keeps 0.3, which is stored as 0.29999…, from starting with a 2.
    digits = (10 ** ((np.log10(sizes) + 1e-13) % 1)).astype(np.intp)
    counts = np.bincount(digits, minlength=10)[1:].astype(float)
    return Cells(counts[:, None], len(sizes) * BENFORD[:, None])


def powers_of_ten(sizes: Floats, share: float) -> float:
    """How many powers of ten the middle `share` of positive figures spans."""
    return float(np.ptp(np.quantile(np.log10(sizes), [(1 - share) / 2, (1 + share) / 2])))


def as_wholes(sizes: Floats) -> Wholes | None:
    """The figures without their decimal point; None if not as recorded."""
    for decimals in range(_MOST_DECIMALS + 1):
        scaled = sizes * 10.0**decimals
        if scaled.max() >= 1e15:
            break
        if (np.abs(scaled - np.rint(scaled)) <= 1e-15 * scaled).all():
            return np.rint(scaled).astype(np.int64)
    return None


def rounding(wholes: Wholes) -> Wholes:
    """The power of ten that each figure was rounded to, or 1.

    Figures of each length are judged apart, which also finds rounding to significant digits.
    Rounding to 2, 5 or 25 counts as rounding to the next power of ten.
    """
    lengths = np.searchsorted(10 ** np.arange(16), wholes, "right")
    steps = np.full(len(wholes), _step(wholes))
    rounded = False
    for alike in (lengths == length for length in np.unique(lengths)):
        # A few very long figures are taken to be rounded if shorter ones were.
        if rounded or alike.sum() >= _TELLING:
            steps[alike] = step = _step(wholes[alike])
            rounded = step > 1
    return steps


def _step(wholes: Wholes) -> int:
    shared = int(np.gcd(np.gcd.reduce(wholes), 10**15)) if wholes.any() else 1
    return next(int(10**power) for power in range(16) if 10**power % shared == 0)


def last_digits(wholes: Wholes, steps: Wholes) -> Cells:
    """Figures of two or more digits, counted in their `steps`, against an even spread of endings.

    Where the figures begin or end abruptly (ages from 18 to 65), the digits nearest that edge are
    commoner for that alone. If many figures lie at such an edge, any error in allowing for
    it could show, so a slope from low digits to high ones is also left free.
    """
    counts = np.bincount(wholes % 10, minlength=10).astype(float)
    expected, busiest = np.full(10, len(wholes) / 10), 0
    for step, inwards in product(np.unique(steps), (1, -1)):
        alike = wholes[steps == step] * inwards
        edge = alike.min()
        first, second = np.bincount(np.minimum((alike - edge) // 10, 2), minlength=3)[:2]
        if first >= _CROWDED_EDGE:
            depths = (np.arange(10) * inwards - edge % 10) % 10
            expected += _edge_effect(first, second)[depths]
            busiest = max(busiest, int(first))
    expected = np.maximum(expected, len(wholes) / 100)
    # Rounding halves to the even digit, as many programs do, favours even endings.
    slack = _DIGITS[:, None] % 2 if steps.max() > 1 else None
    slack = _DIGITS[:, None] if busiest**2 > 25 * len(wholes) else slack
    return Cells(counts[:, None], expected[:, None] * len(wholes) / expected.sum(), slack)


def _edge_effect(first: float, second: float) -> Floats:
    """What an edge adds to each of the ten endings nearest it, from its first two tens.

    It is exact for figures that thin out, or build up, at a steady rate.
    """
    thinning = min(max(second / first, 0.01), 100) + 1e-6
    shape = thinning ** (_DIGITS / 10)
    return np.asarray(first / (1 - thinning) * (shape / shape.sum() - 0.1))
