"""The areas of a map, as a GeoJSON file gives them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Outline:
    """One feature. Each ring is rows of x and y: a shore, a hole, or a single point.

    Shores run anticlockwise and holes clockwise. `names` holds its `id` and its properties.
    """

    names: Mapping[str, str]
    rings: tuple[NDArray[np.float64], ...]


def signed_area(ring: NDArray[np.float64]) -> float:
    """Above zero if the ring runs anticlockwise."""
    x, y = (ring - ring[0]).T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2
