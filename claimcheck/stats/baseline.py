"""Does a comparison start from an unusual period?"""

import numpy as np

from claimcheck.stats.estimate import TIE, Floats

_REACH = 3
_MAD_TO_SD = 1.4826


def usual_level(values: Floats, at: Floats, index: int) -> float:
    """Where the periods within three of this one would put it, by a Theil-Sen line (Sen 1968)."""
    near = _neighbours(len(values), index)
    x, y = at[near] - at[index], values[near]
    first, second = np.triu_indices(len(near), 1)
    slope = np.median((y[second] - y[first]) / (x[second] - x[first])) if len(first) else 0.0
    return float(np.median(y - slope * x))


def unusual(values: Floats, at: Floats, start: int, end: int) -> int:
    """1 if the baseline is unusually high, -1 if unusually low, else 0.

    It must be beyond all its neighbours, and further from their line than both half the change
    up to `end` and 1.5 times the noise. The first period and the previous one are natural
    baselines, whatever they hold.
    """
    if start == 0 or end - start < 2:
        return 0
    sides = np.sign(values[start] - values[_neighbours(len(values), start)])
    if abs(sides.sum()) < len(sides):
        return 0
    changes = np.diff(values)
    noise = _MAD_TO_SD * np.median(np.abs(changes - np.median(changes))) / np.sqrt(2)
    least = max(abs(values[end] - values[start]) / 2, 1.5 * noise) * (1 + TIE)
    return (
        int(sides[0]) if sides[0] * (values[start] - usual_level(values, at, start)) > least else 0
    )


def _neighbours(count: int, index: int) -> list[int]:
    return [i for i in range(max(0, index - _REACH), min(count, index + _REACH + 1)) if i != index]
