"""Which areas are next to which. Links are pairs of indexes, each given in both directions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from claimcheck.stats.estimate import Codes, Floats

Links = NDArray[np.intp]
"""Two rows: an area, and one of its neighbours."""
_SPARE = 12  # further places looked at, for ties at the last distance


def nearest(places: Floats, count: int) -> Links:
    """Each place's `count` nearest, and any as near as the last, so that order decides nothing."""
    from scipy.spatial import KDTree  # Slow to import, and only maps need it.

    looked_at = min(count + _SPARE + 1, len(places))
    distances, others = map(np.asarray, KDTree(places).query(places, looked_at))
    own = np.arange(len(places))[:, None]
    last = distances[:, [min(count, looked_at - 1)]]
    rows, columns = np.nonzero((distances <= last * (1 + 1e-6)) & (others != own))
    return np.array([rows, others[rows, columns]])


def touching(corners: Sequence[Floats]) -> tuple[Links, Codes]:
    """Areas that share corners, and how many: two or more make a stretch of border."""
    from scipy.sparse import csr_array

    points = np.concatenate(corners)
    owners = np.repeat(np.arange(len(corners)), [len(part) for part in corners])
    # Corners within a ten-millionth of the map's width are the same corner.
    grid = np.rint((points - points.min(0)) * 1e7 / (np.ptp(points, axis=0).max() or 1))
    _, corner = np.unique(grid.astype(np.int64) @ [1, 2**24], return_inverse=True)
    has = (csr_array((np.ones(len(owners)), (owners, corner))) > 0).astype(np.int32)
    shared = (has @ has.T).tocoo()
    kept = shared.row != shared.col
    return np.array([shared.row[kept], shared.col[kept]], np.intp), shared.data[kept]


def alone(links: Links, areas: int) -> NDArray[np.intp]:
    """The areas with no neighbour."""
    return np.flatnonzero(np.bincount(links[0], minlength=areas) == 0)


def with_islands(links: Links, places: Floats) -> Links:
    """Joins each area that has no neighbour to its nearest, so that none is left out."""
    islands = alone(links, len(places))
    if not len(islands):
        return links
    near = nearest(places, 1)
    return np.concatenate([links, near[:, np.isin(near[0], islands)]], axis=1)
