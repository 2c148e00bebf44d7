"""One name for each column, from a header that may take several rows."""

from collections import Counter
from collections.abc import Sequence

from claimcheck.tables.cells.store import letter
from claimcheck.tables.files.looks import Row, extent, filled
from claimcheck.tables.table import Heading


def is_upper_heading(row: Row, block: Sequence[Row]) -> bool:
    """Whether a row names columns that the rows below it leave unnamed, or name twice."""
    names = [next(filter(str.strip, column), "") for column in zip(*block, strict=False)]
    names = names[: extent(names)]
    unclear = not all(names) or len(set(names)) < len(names)
    return unclear and filled(row) > 1 and not any(map(str.strip, row[len(names) :]))


def headings_of(block: Sequence[Row], anchor: int, width: int) -> list[Heading]:
    """Each column is named by the header row if that names them all, else by its lowest heading.

    A name that several columns share takes the heading above it too, as in `2019 Men`.
    """
    rows = [[*row[:width], *[""] * (width - len(row))] for row in block]
    stacks = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    whole = len(set(filter(None, rows[anchor][1:]))) == width - 1
    names = [
        (whole and rows[anchor][at]) or (stack[-1] if stack else "")
        for at, stack in enumerate(stacks)
    ]
    repeats = Counter(names)
    headings, over = [], ""
    for at, (name, stack) in enumerate(zip(names, stacks, strict=True)):
        over = stack[-2] if len(stack) > 1 else over
        full = f"{over} {name}".strip()
        lettered = f"column {letter(at)}"
        shown = (full if repeats[name] > 1 else name) if name else lettered
        headings.append(Heading(shown, (*stack, full, lettered)))
    return headings
