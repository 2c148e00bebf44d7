"""What became of a table's rows, and what looks wrong in it."""

from typing import Literal

from pydantic import Field

from claimcheck.model.base import Record
from claimcheck.model.errors import Fixes

Severity = Literal["note", "concern", "serious"]


class Flag(Record):
    """Something that a reader of the result should know. A serious one holds the story."""

    code: str
    text: str
    severity: Severity = "note"
    fixes: Fixes = Field(default=(), exclude=True)

    # The fixes are not stored, so a flag that is read back must equal one that has them.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Flag) and self.model_dump() == other.model_dump()

    def __hash__(self) -> int:
        return hash((self.code, self.text))


class LeftOut(Record):
    """Rows that were not used, for one reason.

    `lost` marks rows that belong in the analysis but cannot be used (blank, suppressed), as
    against those that the casefile set aside or that are not data (totals).
    """

    code: str
    why: str
    count: int
    lost: bool = False
    first_rows: tuple[int, ...] = ()


class RowCount(Record):
    """`read` is `used` plus everything in `left_out`."""

    read: int
    used: int
    left_out: tuple[LeftOut, ...] = ()

    def without(self, more: tuple[LeftOut, ...]) -> "RowCount":
        """The count once a check has left out further rows of its own."""
        used = self.used - sum(rows.count for rows in more)
        return RowCount(read=self.read, used=used, left_out=self.left_out + more)


class DataSource(Record):
    """A table's origin, and how it was read."""

    name: str
    file: str | None
    sha256: str
    rows: int
    source: str | None = None
    url: str | None = None
    retrieved: str | None = None
    reading: tuple[str, ...] = ()
    publishable: bool = False
