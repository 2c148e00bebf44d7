"""The areas of a map, as a GeoJSON file gives them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Outline:
    """One feature. Each ring is rows of x and y: a shore, a hole, or a single point.

    `names` holds the properties that could name it, and its `id`.
    """

    names: Mapping[str, str]
    rings: tuple[NDArray[np.float64], ...]
