"""The columns that a casefile will ask of one table, known before the table is read."""

from collections.abc import Sequence
from dataclasses import dataclass

from claimcheck.tables.table import Heading, answering_to


@dataclass(frozen=True)
class Wanted:
    """`as_text` names the columns whose spelling matters, as a code's leading zeros do."""

    names: frozenset[str] = frozenset()
    as_text: frozenset[str] = frozenset()
    every_column: bool = False
    just_looking: bool = False
    """No result depends on it, so the likeliest of several sheets will do."""

    def __or__(self, other: "Wanted") -> "Wanted":
        return Wanted(
            self.names | other.names,
            self.as_text | other.as_text,
            self.every_column or other.every_column,
            self.just_looking or other.just_looking,
        )

    def among(self, headings: Sequence[Heading], *, room_for_all: bool) -> set[int]:
        """Every column if there is room, since the audit can then compare whole rows."""
        if room_for_all or self.every_column:
            return set(range(len(headings)))
        return {at for name in self.names for at in answering_to(name, headings)} or {0}

    def spelt_among(self, headings: Sequence[Heading]) -> set[int]:
        return {at for name in self.as_text for at in answering_to(name, headings)}


def spelt(*names: str) -> Wanted:
    return Wanted(frozenset(names), frozenset(names))
