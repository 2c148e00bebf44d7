"""Takes the names of screened people and places out of what is meant for readers."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from claimcheck.archive.for_readers import Plain
from claimcheck.archive.records import SavedTable
from claimcheck.archive.snapshots import Snapshot
from claimcheck.model.base import fold
from claimcheck.model.results import Results
from claimcheck.model.roster import Named, Roster


def withhold(shown: Plain, case: Snapshot, instead: str) -> Plain:
    """Every name in a screened column goes, flagged or not, unless its table is publishable.

    A place that the claim itself names is the subject of the check, and stays. A person does not.
    """
    closed = [table for table in case.tables if not table.publishable]
    people = {name for table in closed for name in _names(case, table, table.private)}
    places = {name for table in closed for name in _names(case, table, table.screened)}
    places = places.union(*(_singled_out(case, table) for table in closed)) - people
    listed = set(_listed(case.results))
    places -= _Censor(places, listed).found_in(shown["claim"]["text"])
    censor = _Censor(people | places, listed, instead)
    for name in _Censor(people, listed).found_in(shown):
        censor.withhold_parts(name, is_a_name=True)
    return censor.hide_in(shown)


def _names(case: Snapshot, table: SavedTable, headings: tuple[str, ...]) -> Iterator[str]:
    if headings:
        rows = case.rows(table)
        places = [at for at, heading in enumerate(next(rows)) if heading in headings]
        yield from (row[at] for row in rows for at in places)


def _singled_out(case: Snapshot, table: SavedTable) -> set[str]:
    """A check with no column of names may still flag a category, and that may be someone's name."""
    findings = (found for found in case.results.findings if found.table == table.name)
    flagged = fold(" | ".join(label for found in findings for label in found.flagged))
    if table.screened or not flagged:
        return set()
    cells = {cell for row in islice(case.rows(table), 1, None) for cell in row}
    return {cell for cell in cells if any(map(str.isalpha, cell)) and fold(cell) in flagged}


def _listed(results: Results) -> Iterator[str]:
    """The units that a finding could speak of: those it compares, flags or heads a table with."""
    for finding in results.findings:
        yield from (*finding.flagged, *(side.name for side in finding.sides))
        yield from (table.rows[0][0] for table in finding.breakdowns if table.rows)


class _Censor(Roster):
    """A roster leaves badge numbers and initials alone. This takes out those that are `listed`."""

    def __init__(self, names: set[str], listed: set[str], instead: str = "") -> None:
        ordered = sorted(names)
        super().__init__(lambda row: self._replace(ordered[row]))
        self.withhold(Named(name, name, row) for row, name in enumerate(ordered))
        self._instead = instead
        self._found: set[str] = set()
        codes = "|".join(map(re.escape, filter(None, names & listed))) or "(?!)"
        # 17 is not in 17%, 3.17 or 17,000.
        self._codes = re.compile(rf"(?<!\w)(?<!\d[.,])(?:{codes})(?![\w%]|[.,]\d)")

    def hide(self, text: str) -> str:
        return self._codes.sub(lambda code: self._replace(code[0]), super().hide(text))

    def found_in(self, content: Any) -> set[str]:
        self.hide_in(content)
        return self._found

    def _replace(self, name: str) -> str:
        self._found.add(name)
        return self._instead
