"""Whether repeated rows were pasted in again, where no identifier or name gives that away.

Scores and pay scales repeat too, but a chance number of times each and in no set order. A table
that was built from counts repeats its rows a set number of times, but holds no measurement.
"""

import math
from collections.abc import Sequence

import numpy as np

from claimcheck.tables.cells.store import Ints, Mask
from claimcheck.tables.table import Column

_FEWEST = 10
"""Distinct rows that have to repeat alike."""
_PROBES = 16


def pasted(columns: Sequence[Column], rows: Ints, first: Ints, which: Ints, copies: Ints) -> int:
    """How many rows are pasted copies. `first`, `which` and `copies` are as `np.unique` gives."""
    if len(first) < _FEWEST:
        return 0
    usual = int(np.bincount(copies).argmax())
    if usual > 1 and np.count_nonzero(copies % usual) <= (len(copies) - _FEWEST) / 10:
        repeated, count = first, len(rows) - len(first)
    else:
        originals = first[which]
        in_runs = _in_runs(originals, (originals < np.arange(len(rows))) & (copies[which] <= 4))
        repeated, count = originals[in_runs], int(np.count_nonzero(in_runs))
    return count if count and any(_is_measured(c, rows[repeated]) for c in columns) else 0


def _in_runs(originals: Ints, is_copy: Mask) -> Mask:
    """Copies that come in the same order as their originals, for many rows on end."""
    goes_on = is_copy[1:] & is_copy[:-1] & (np.diff(originals) == 1)
    run = np.cumsum(np.append(False, ~goes_on))
    return np.asarray(np.bincount(run)[run] >= _FEWEST)


def _is_measured(column: Column, rows: Ints) -> bool:
    """Many values at uneven steps, unlike the points of a scale."""
    if column.kind != "number":
        return False
    values = np.unique(column.numbers[0][np.sort(rows)[:200]])
    steps = np.diff(values[np.isfinite(values)])
    if len(steps) + 1 < _FEWEST:
        return False
    return bool((steps < 1.5 * steps.min()).mean() < (0.5 if len(steps) < 20 else 0.85))


def may_be_multiplied(columns: Sequence[Column], kept: Mask) -> bool:
    """A quick look at a long table: whether a few rows all occur a multiple of some number of
    times. Most tables are cleared by the first, which spares sorting them.
    """
    cells = [c.cells.codes if c.cells.numbers is None else c.numbers[0] for c in columns]
    factor = 0
    for start in range(0, len(kept), len(kept) // _PROBES + 1):
        row = start + int(kept[start:].argmax())
        same = kept.copy()
        for values in cells:
            same &= values == values[row]
        if (factor := math.gcd(factor, int(np.count_nonzero(same)))) == 1:
            return False
    return True
