"""A total that comes once in each year or shift, and the evidence of its adding up in them all."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from claimcheck.tables.cells.store import Floats, Ints, Mask
from claimcheck.tables.table import Column

_MOST_WEIGHED = 20
"""Groups enough to settle it."""


def grouping(others: Sequence[Column], rows: Ints, is_total: Mask, units: Floats) -> Ints | None:
    """Each row's group, if the other columns make groups that each have one total of their own."""
    for groups in _groupings(others, rows, int(np.count_nonzero(is_total))):
        has_one = np.bincount(groups, is_total) == 1
        if has_one.all() and _adds_up(units, is_total, groups):
            return groups
    return None


def _groupings(others: Sequence[Column], rows: Ints, size: int) -> Iterator[Ints]:
    """By no column, by one, or by all of those that have few enough values."""
    crossed = np.zeros(len(rows), np.intp)
    yield crossed
    for column in others:
        if column.cells.numbers is None:
            values, groups = np.unique(column.cells.codes[rows], return_inverse=True)
            if len(values) == size:
                yield groups
            elif len(values) < size:
                crossed = np.unique(crossed * size + groups, return_inverse=True)[1]
                yield crossed


def _adds_up(units: Floats, is_total: Mask, groups: Ints) -> bool:
    return not np.bincount(groups, np.where(is_total, -units, units)).any()


def accident_in_each(columns: Sequence[Floats], is_total: Mask, groups: Ints) -> float:
    """The chance that several sums are all exact by accident; 1 if there is only one.

    Each is reckoned in the step of its parts: 30 = 10 + 12 + 8 is one in 15. Parts in the same
    proportions as others, as percentages are to their counts, are no further evidence.
    """
    exact = [units for units in columns if _adds_up(units, is_total, groups)]
    sums = []
    for group in range(min(int(groups.max()) + 1, _MOST_WEIGHED)):
        rows = np.flatnonzero((groups == group) & ~is_total)
        for parts in (units[rows] for units in exact):
            if np.count_nonzero(parts) > 1 and parts.min() >= 0:
                sums.append((parts.sum() / math.gcd(*map(int, parts)), parts / parts.sum()))
    chance, seen = 1.0, list[Floats]()
    for steps, shares in sorted(sums, key=lambda found: found[0]):
        if not any(len(s) == len(shares) and np.allclose(s, shares, 0, 0.011) for s in seen):
            seen.append(shares)
            chance /= steps
    return chance if len(seen) > 1 else 1
