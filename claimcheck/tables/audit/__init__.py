"""What looks wrong in the rows and columns that a check uses.

A `serious` finding holds the story, so it needs strong evidence that the result is wrong.
"""

from collections.abc import Sequence

from claimcheck.model.audit import Flag
from claimcheck.tables.audit import calendar, gaps, labels, rows, values
from claimcheck.tables.cells.store import Mask
from claimcheck.tables.selection.extracting import Use
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column


def sources(column: Column) -> list[Column]:
    """The column itself, or those that it was derived from."""
    found = (source for made_of in column.inputs for source in sources(made_of))
    return list(dict.fromkeys(found)) or [column]


def of_column(ledger: Ledger, use: Use) -> list[Flag]:
    if use.need.type == "label":
        return labels.findings(ledger, use)
    if use.need.type == "date":
        return calendar.findings(ledger, use)
    written = [flag for source in sources(use.column) for flag in values.as_written(ledger, source)]
    return written + values.extremes(ledger, use.column)


def of_selection(ledger: Ledger, uses: Sequence[Use], belonging: Mask) -> list[Flag]:
    """`belonging` marks the rows that would have been used, had they had values."""
    splits = [use for use in uses if use.need.splits]
    return [
        *(flag for use in uses for flag in of_column(ledger, use)),
        *(flag for use in splits for flag in gaps.uneven(ledger, use, belonging)),
        *(flag for by in splits for use in uses for flag in gaps.uneven_answers(ledger, by, use)),
        *rows.duplicates(ledger),
    ]
