"""Whether some rows are the sum of others, and how easily that could be an accident.

The chance of an accident is taken as one in the sum's significant digits: 3 = 1 + 2 is one in
three, and so is 300 = 100 + 200, but 7,314 = 7,103 + 211 is one in 7,314.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from claimcheck.tables.cells.store import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class Measure:
    """A column of numbers in units of its last decimal place, with 0 where it has none."""

    name: str
    units: Floats
    is_count: bool
    withheld: Mask


def measure(name: str, values: Floats, withheld: Mask) -> Measure:
    values = np.nan_to_num(values)
    sample = values[:: max(1, len(values) // 5000)]
    places = next((p for p in range(4) if np.allclose(sample, sample.round(p), 0, 1e-9)), 4)
    is_count = places == 0 and bool((sample >= 0).all())
    return Measure(name, np.rint(values * 10**places), is_count, withheld)


def _significant(total: float) -> int:
    return int(str(int(abs(total))).rstrip("0") or 1)


def slack(total: float, parts: float) -> float:
    """How far rounding each part could put their sum from the total."""
    return min(math.ceil(math.sqrt(parts)), abs(total) * 0.002)


def accident(total: float, summed: float, parts: float) -> float:
    """The chance that a sum comes this near a total by accident; 1 if it is not near."""
    if not total or abs(total - summed) > slack(total, parts):
        return 1
    return min(1, (2 * abs(total - summed) + 1) / _significant(total))


def accident_in_all(measures: Sequence[Measure], totals: Ints, parts: Ints) -> float | None:
    """The same for rows against rows, over every measure that adds up; None if none does."""
    chances = {}
    for column in measures:
        total, summed = float(column.units[totals].sum()), float(column.units[parts].sum())
        if total and abs(total - summed) <= slack(total, len(parts)):
            # Keyed by the total, so that a column that repeats another is no further evidence.
            chances[_significant(total)] = accident(total, summed, len(parts))
    return math.prod(chances.values()) if chances else None


@dataclass(frozen=True)
class Outline:
    """Subtotals, each with the run of rows that it adds up, as positions in the rows given."""

    runs: dict[int, range]
    accident: float

    @property
    def covered(self) -> int:
        return len({at for total, run in self.runs.items() for at in (total, *run)})


def outlines(columns: Sequence[Floats], *, fewest_parts: int = 2) -> list[Outline]:
    """The outline if subtotals follow their parts, and the one if they head them."""
    rows = [tuple(row) for row in np.column_stack(columns).tolist()]
    last = len(rows) - 1
    upward = _subtotals_below(rows[::-1], fewest_parts)
    heading = {last - at: range(last - at + 1, last - run.start + 1) for at, run in upward.items()}
    return [
        Outline(runs, math.prod(1 / s for at in runs for s in set(map(_significant, rows[at]))))
        for runs in (_subtotals_below(rows, fewest_parts), heading)
    ]


def _subtotals_below(rows: Sequence[tuple[float, ...]], fewest_parts: int) -> dict[int, range]:
    """One pass: a row is a subtotal if the running sum stood exactly that much lower at the start
    of an earlier item. Its parts then become one item, which a later subtotal can take in.
    """
    running = (0.0,) * len(rows[0]) if rows else ()
    items: list[tuple[tuple[float, ...], int]] = []
    depth_of: dict[tuple[float, ...], int] = {}
    runs = {}
    for at, row in enumerate(rows):
        before = tuple(so_far - value for so_far, value in zip(running, row, strict=True))
        depth = depth_of.get(before, len(items))
        if any(row) and len(items) - depth >= fewest_parts and items[depth][0] == before:
            runs[at] = range(items[depth][1], at)
            del items[depth + 1 :]
        elif any(row):
            depth_of[running] = len(items)
            items.append((running, at))
            running = tuple(so_far + value for so_far, value in zip(running, row, strict=True))
    return runs
