"""Takes the names of screened people and places out of what is meant for readers."""

from collections.abc import Callable, Iterator
from typing import Any

from claimcheck.archive.for_readers import Plain
from claimcheck.archive.records import SavedTable
from claimcheck.archive.snapshots import Snapshot
from claimcheck.model.roster import Named, Roster


def withhold(shown: Plain, case: Snapshot, instead: str) -> Plain:
    """Every name in a screened column goes, flagged or not, unless its table is publishable.

    A place that the claim itself names is the subject of the check, and stays. A person does not.
    """
    closed = [table for table in case.tables if not table.publishable]
    people = {name for table in closed for name in _names(case, table, table.private)}
    places = {name for table in closed for name in _names(case, table, table.screened)} - people
    roster = _roster(people | places - _mentioned(places, shown["claim"]), lambda name: instead)
    for name in _mentioned(people, shown):
        roster.withhold_parts(name, "")
    return roster.hide_in(shown)


def _names(case: Snapshot, table: SavedTable, headings: tuple[str, ...]) -> Iterator[str]:
    if headings:
        rows = case.rows(table)
        places = [at for at, heading in enumerate(next(rows)) if heading in headings]
        yield from (row[at] for row in rows for at in places)


def _mentioned(names: set[str], content: Any) -> set[str]:
    found = set()

    def note(name: str) -> str:
        found.add(name)
        return name

    _roster(names, note).hide_in(content)
    return found


def _roster(names: set[str], replacement: Callable[[str], str]) -> Roster:
    listed = sorted(names)
    roster = Roster(lambda key, /, **values: replacement(listed[values["row"]]))
    roster.withhold(Named(name, name, row) for row, name in enumerate(listed))
    return roster
