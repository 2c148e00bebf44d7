"""What a row looks like before its columns are known: how full it is, and what it holds."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from claimcheck.tables.cells.dates import read_period
from claimcheck.tables.cells.markers import usual_meaning
from claimcheck.tables.cells.numbers import read_number

Row = Sequence[str]


def filled(row: Row) -> int:
    return sum(map(bool, map(str.strip, row)))


def extent(row: Row) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell.strip()), default=0)


@lru_cache(4096)
def is_value(cell: str) -> bool:
    return bool(read_number(cell) or read_period(cell))


def is_run_of_periods(cells: Sequence[str]) -> bool:
    """Whether the values in a row are headings such as 2019, 2020, 2021."""
    readings = [read_period(cell) for cell in cells if is_value(cell)]
    if len(readings) < 2 or not all(readings):
        return False
    starts = [min(reading.values()).start for reading in readings]
    steps = [(later - earlier).days for earlier, later in pairwise(starts)]
    return all(0 < step < 3700 for step in steps) or all(-3700 < step < 0 for step in steps)


def could_be_header(row: Row) -> bool:
    return is_run_of_periods(row) or not any(map(is_value, row))


def has_gaps_only(row: Row, below: Row) -> bool:
    """Whether a row lacks numbers because they are missing, not because it holds headings."""
    over_values = [cell for cell, under in zip(row, below, strict=False) if is_value(under)]
    return all(usual_meaning(cell) is not None and len(cell.strip()) != 1 for cell in over_values)


def value_columns(body: Sequence[Row]) -> set[int]:
    values: Counter[int] = Counter()
    for row in [row for row in body[:60] if filled(row) > 1 and any(map(is_value, row))][:30]:
        for at, cell in enumerate(row[:100]):
            if usual_meaning(cell) is None:
                values[at] += 1 if is_value(cell) else -1
    return {at for at, lead in values.items() if lead > 0}
