"""How large a table may be. Each limit is far above the files that agencies publish."""

from claimcheck.model.errors import InputError, Problem

MEGABYTE = 1_000_000
FILE_BYTES = 4_000 * MEGABYTE
ROWS = 50_000_000
COLUMNS = 16_384
LINE_CHARACTERS = 4_000_000
WORKBOOK_BYTES = 600 * MEGABYTE
"""Of a workbook once it is unpacked."""
WORKBOOK_SWELLING = 100
"""How many times its own size a workbook may unpack to. Small ones are exempt."""
SMALL_WORKBOOK_BYTES = 50 * MEGABYTE
WORKBOOK_CELLS = 20_000_000
"""From A1 to the furthest cell of a sheet, since the reader holds the empty ones too."""
WORKBOOK_EMPTY_CELLS = 3_000_000
"""In a sheet that is over 95% empty."""

SHAPES_BYTES = 100 * MEGABYTE
"""Of a GeoJSON file, which is held in memory at several times its size."""

EVERY_COLUMN_BYTES = 32 * MEGABYTE
EVERY_COLUMN_CELLS = 8_000_000
"""Past these sizes only the columns in use are read."""


def refuse_past(limit: int, found: int, what: str, origin: str, remedy: str = "") -> None:
    """Stops if `found` is over the limit."""
    if found > limit:
        cause = f"this is too large to read: it has more than {limit:,} {what}."
        remedy = remedy or "Export only the rows and columns that the story needs."
        raise InputError(Problem(cause, remedy, place=origin))
