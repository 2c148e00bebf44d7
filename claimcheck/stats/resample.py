"""How far would a mean or median move in another sample? Bootstraps, mostly without drawing."""

import math

import numpy as np
from numpy.random import Generator
from scipy import special

from claimcheck.stats.bins import batches, cut
from claimcheck.stats.estimate import LEVEL, TIE, Floats, Tested, invert, valid_p
from claimcheck.stats.shuffle import splits

_GRID = 512
_REACH = 10  # standard errors each way
RESOLUTION = 1e-5  # the smallest tail that the grid can vouch for


def bootstrap_means(first: Floats, second: Floats | None = None) -> Tested:
    """The percentile bootstrap of a mean, or of a gap between means, by Fourier transform.

    A resampled mean's characteristic function is the sample's, raised to the sample's size.
    """
    samples = [first] if second is None else [first, -second]
    value = float(sum(sample.mean() for sample in samples))
    se = math.sqrt(sum(sample.var() / len(sample) for sample in samples))
    if se <= TIE * abs(value) or se == 0:
        return Tested(value, 1.0)
    step = 2 * _REACH / _GRID
    frequencies = 2 * np.pi * np.fft.rfftfreq(_GRID, step)
    # A blur of one grid step keeps the lumps of a small sample from ringing.
    transform = np.exp(-((frequencies * step) ** 2) / 2 + 0j)
    for sample in samples:
        terms = (sample - sample.mean()) / (len(sample) * se)
        transform *= _characteristic(terms, frequencies) ** len(sample)
    mass = np.maximum(np.fft.fftshift(np.fft.irfft(transform, _GRID)), 0)
    points = value + se * step * (np.arange(_GRID) - _GRID // 2)
    below = (np.cumsum(mass) - mass / 2) / mass.sum()
    low, high = np.interp([LEVEL / 2, 1 - LEVEL / 2], below, points)
    tail = float(np.interp(0, points, below))
    p = valid_p(max(2 * min(tail, 1 - tail), RESOLUTION))
    return Tested(value, p, float(low), float(high), se)


def _characteristic(terms: Floats, frequencies: Floats) -> np.typing.NDArray[np.complex128]:
    width = float(np.ptp(terms)) or 1.0
    cells = ((terms - terms.min()) * (95.999 / width)).astype(np.intp)
    sizes, sums, squares = (np.bincount(cells, weights) for weights in (None, terms, terms**2))
    used = sizes > 0
    means = sums[used] / sizes[used]
    variances = np.maximum(squares[used] / sizes[used] - means**2, 0)
    exponent = -1j * np.outer(frequencies, means) - np.outer(frequencies**2, variances) / 2
    return np.asarray((np.exp(exponent) * (sizes[used] / len(terms))).sum(1))


def bootstrap_t(values: Floats, *, draws: int, rng: Generator) -> Tested:
    """Is the mean of sorted values zero? The bootstrap-t, which allows for skew.

    It takes the larger of the symmetric and the equal-tailed p, as each errs on a different side.
    """
    n, value = len(values), float(values.mean())
    centred = values - value
    se = float(centred.std(ddof=1)) / math.sqrt(n)
    (bins,) = cut([centred], se * n)
    parts = []
    for batch in batches(draws):
        counts = rng.multinomial(n, bins.sizes / n, batch).astype(float)
        total, squares = bins.sums(counts, counts, rng)
        variance = np.maximum((squares - total**2 / n) / (n * (n - 1)), (TIE * se) ** 2)
        parts.append(total / n / np.sqrt(variance))
    resampled = np.sort(np.concatenate(parts))

    def p_at(mean: float) -> float:
        t = (value - mean) / se
        below = np.searchsorted(resampled, -abs(t))
        above = draws - np.searchsorted(resampled, abs(t))
        return valid_p((1 + max(below + above, 2 * (above if t > 0 else below))) / (1 + draws))

    return Tested(value, p_at(0), *invert(p_at, value, se), se)


def compare_medians(first: Floats, second: Floats | None = None) -> Tested:
    """The gap between sorted groups' medians, or one median's distance from zero.

    The number of values below a true median is binomial whatever their shape, which gives each
    median a distribution of its own. Unlike shuffling medians, this holds with unequal spreads.
    """
    places, weights = _where_the_median_lies(first)
    others, other_weights = (
        (np.zeros(1), np.ones(1)) if second is None else _where_the_median_lies(second)
    )
    value = float(np.median(first) - (0 if second is None else np.median(second)))
    up_to = np.concatenate([[0], np.cumsum(other_weights)])
    from_on = np.concatenate([np.cumsum(other_weights[::-1])[::-1], [0]])
    se = math.sqrt(_variance(places, weights) + _variance(others, other_weights))
    dust = TIE * (float(np.ptp(first)) / len(first) + se + abs(value))
    # No test can be surer than the count of all possible arrangements allows.
    n = len(first)
    floor = 2 * 0.5**n if second is None else 2 / splits(n + len(second), n)

    def p_at(gap: float) -> float:
        at_least = weights @ up_to[np.searchsorted(others, places - gap + dust, "right")]
        at_most = weights @ from_on[np.searchsorted(others, places - gap - dust, "left")]
        return valid_p(max(2 * min(at_least, at_most), floor))

    low, high = invert(p_at, value, se)
    if se <= dust or (low is not None and high is not None and high - low <= se / 2):
        # So many values tie at the middle that the limits meet. The scale's own step sets them.
        steps = np.diff(np.unique(first if second is None else np.concatenate([first, second])))
        half = float(steps.min()) / 2 if len(steps) and floor <= LEVEL else None
        return Tested(value, p_at(0), half and value - half, half and value + half)
    return Tested(value, p_at(0), low, high, se or None)


def _where_the_median_lies(values: Floats) -> tuple[Floats, Floats]:
    n = len(values)
    reach = int(10 * math.sqrt(n)) + 1
    below = np.arange(max(0, n // 2 - reach), min(n, (n + 1) // 2 + reach) + 1)
    log_weights = -special.gammaln(below + 1) - special.gammaln(n - below + 1)
    weights = np.exp(log_weights - log_weights.max())
    places = (values[np.maximum(below - 1, 0)] + values[np.minimum(below, n - 1)]) / 2
    # Beyond either end, it is put half the range further out.
    places += (values[-1] - values[0]) / 2 * ((below == n).astype(float) - (below == 0))
    return places, weights / weights.sum()


def _variance(places: Floats, weights: Floats) -> float:
    return float(weights @ (places - weights @ places) ** 2)
