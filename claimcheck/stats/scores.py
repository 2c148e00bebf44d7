"""Values on a common scale: as standard scores, or by their place in order."""

import numpy as np

from claimcheck.stats.estimate import Floats


def standard(values: Floats) -> Floats:
    """Standard scores, of each column if there are several."""
    return np.asarray((values - values.mean(0)) / np.maximum(values.std(0), 1e-300))


def share_below(values: Floats, among: Floats | None = None) -> Floats:
    """The share of the sorted `among`, or of themselves, that each value beats. A tie is half."""
    among = np.sort(values) if among is None else among
    beaten = np.searchsorted(among, values, "left") + np.searchsorted(among, values, "right")
    return np.asarray(beaten / (2 * len(among)))


def ranked(values: Floats) -> Floats:
    """Each value's place in order, with ties sharing the average of theirs."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[which])
