"""A casefile's tables, each read once, from which checks select their rows."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from claimcheck.model.audit import DataSource
from claimcheck.model.errors import InputError, KeyPath, Problem, suggest
from claimcheck.model.outlines import Outline
from claimcheck.model.roster import Named
from claimcheck.model.rows import Need, Request, Rows
from claimcheck.model.rules import Thresholds
from claimcheck.model.table_spec import Join, Reading, TableSpec
from claimcheck.tables.as_read import AsRead
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.files.opening import open_table
from claimcheck.tables.mistakes import Mistakes
from claimcheck.tables.outlines import read_outlines
from claimcheck.tables.people import people_in
from claimcheck.tables.phrases import listed, quoted
from claimcheck.tables.reshape.preparing import prepare, wanted_by_where, wanted_in_file
from claimcheck.tables.selection.selecting import Selector
from claimcheck.tables.table import Table, answering_to
from claimcheck.tables.wanted import Wanted, spelt


@dataclass
class _Slot:
    """One table: what is known before it is read, and the outcome once it is."""

    name: str
    spec: TableSpec
    path: KeyPath
    frame: Any = None
    wanted: Wanted = field(default_factory=Wanted)
    outcome: Selector | InputError | None = None
    sources: tuple[DataSource, ...] = ()
    being_read: bool = False
    needs: tuple[Need, ...] = ()


class Shelf:
    """`specs[i]` is at `("data", i)` in the casefile. A frame replaces the file of its name.

    `requests` says which columns will be used, which is how a header is told from a title, and
    all that is read of a very large file.
    """

    def __init__(
        self,
        specs: Sequence[TableSpec],
        *,
        folder: Path | None,
        frames: Mapping[str, Any],
        requests: Sequence[Request],
        thresholds: Thresholds,
    ) -> None:
        self._folder, self._thresholds = folder or Path(), thresholds
        self._slots: dict[str, _Slot] = {}
        self._twice: list[Problem] = []
        self._selected: dict[str, Rows] = {}
        self._maps: dict[str, tuple[tuple[Outline, ...], DataSource]] = {}
        for at, spec in enumerate(specs):
            self._shelve(_Slot(spec.called, spec, ("data", at)))
        for name, frame in frames.items():
            self._shelve_frame(str(name), frame, is_only=len(frames) == 1)
        for slot in self._slots.values():
            for other in slot.spec.join:
                with suppress(InputError):
                    self._slot(other.data or "?", ()).wanted |= Wanted(every_column=True) | spelt(
                        *other.on.values()
                    )
        for request in requests:
            with suppress(InputError):  # raised again when the request is made
                self._slot_for(request).wanted |= _wanted_by(request)

    def _shelve(self, slot: _Slot) -> None:
        if self._slots.setdefault(label_key(slot.name), slot) is not slot:
            cause = f"two tables are called {quoted(slot.name)}."
            self._twice.append(Problem(cause, 'Give each its own "name".', slot.path))

    def _shelve_frame(self, name: str, frame: Any, *, is_only: bool) -> None:
        nameless = self._slots.get("data")
        if is_only and nameless and nameless.spec.name is nameless.spec.file is nameless.spec.csv:
            self._slots[label_key(name)] = replace(self._slots.pop("data"), name=name)
        slot = self._slots.setdefault(label_key(name), _Slot(name, TableSpec(), ("data",)))
        slot.frame, slot.spec = frame, slot.spec.model_copy(update={"name": slot.name})

    def _slot_for(self, request: Request) -> _Slot:
        return self._slot(request.table, request.path, request.besides)

    def _slot(self, name: str | None, path: KeyPath, besides: Sequence[str] = ()) -> _Slot:
        names = [slot.name for slot in self._slots.values()]
        if not names:
            cause = "this check needs a table, and the casefile has none."
            raise InputError(Problem(cause, "Add one, as in data: wages.csv.", path))
        if name is None:
            joined = {label_key(j.data or "") for s in self._slots.values() for j in s.spec.join}
            joined |= {label_key(slot.name) for slot in map(self._called, besides) if slot}
            main = [slot for key, slot in self._slots.items() if key not in joined]
            if len(main) == 1:
                return main[0]
            cause = f"there are {len(names)} tables: {listed(map(quoted, names))}."
            raise InputError(Problem(cause, f"Say which, as in data: {names[0]}.", path))
        if slot := self._called(name):
            return slot
        cause = f"there is no table {quoted(name)}."
        raise InputError(Problem(cause, suggest(name, names), (*path, "data")))

    def _called(self, name: str) -> _Slot | None:
        by_file = {label_key(s.spec.file): s for s in self._slots.values() if s.spec.file}
        return (by_file | self._slots).get(label_key(name))

    def select(self, request: Request) -> Rows:
        key = repr((request.table, request.besides, request.needs, request.where, request.among))
        key += "" if request.audited or key in self._selected else " unaudited"
        if key not in self._selected:
            slot = self._slot_for(request)
            wanted = slot.wanted | _wanted_by(request)
            if wanted != slot.wanted and isinstance(slot.outcome, Selector):
                slot.outcome = slot.outcome if slot.outcome.table.is_whole else None
            slot.wanted, slot.needs = wanted, (*slot.needs, *request.needs)
            self._selected[key] = self._selector(slot).select(request)
        if not (name := request.shapes):
            return self._selected[key]
        if name not in self._maps:
            self._maps[name] = read_outlines(name, self._folder, (*request.path, "shapes"))
        return replace(self._selected[key], outlines=self._maps[name][0])

    def named(self, table: str) -> str | None:
        return slot.name if (slot := self._called(table)) else None

    def headings(self, table: str) -> list[str]:
        return [heading.name for heading in self._selector(self._slot(table, ())).table.headings]

    def holding(self, column: str) -> list[str]:
        tables = ((slot.name, self._selector(slot).table) for slot in self._slots.values())
        return [name for name, table in tables if answering_to(column, table.headings)]

    def whole(self, name: str) -> tuple[Table, TableSpec]:
        """A table with every column, and the keys that were applied to it."""
        slot = self._slot(name, ("data",))
        slot.wanted |= Wanted(every_column=True)
        return self._selector(slot).table, slot.spec

    def people(self, requests: Iterable[Request]) -> list[Named]:
        """Everyone in these requests' private columns, in any row. Mistakes wait for `select`."""
        columns = []
        for request, need in ((r, need) for r in requests for need in r.needs if need.private):
            with suppress(InputError):
                table = self._selector(self._slot(request.table, request.path)).table
                columns.append(table.column(need.column, request.path))
        return [person for column in dict.fromkeys(columns) for person in people_in(column)]

    def problems(self) -> list[Problem]:
        """The mistakes in every table, whether or not a check uses it."""
        mistakes = Mistakes()
        for slot in self._slots.values():
            with mistakes:
                self._selector(slot)
        return list(dict.fromkeys(self._twice + mistakes.problems))

    def sources(self) -> tuple[DataSource, ...]:
        for slot in self._slots.values():
            self._selector(slot)
        tables = (source for slot in self._slots.values() for source in slot.sources)
        return (*tables, *(source for _, source in self._maps.values()))

    def as_read(self) -> list[AsRead]:
        return [
            AsRead(slot.name, self._selector(slot).table, slot.needs, self._publishable(slot))
            for slot in self._slots.values()
        ]

    def _publishable(self, slot: _Slot) -> bool:
        joined = (self._called(other.data or "") for other in slot.spec.join)
        own = all(source.publishable for source in slot.sources)
        return own and all(self._publishable(other) for other in joined if other)

    def _selector(self, slot: _Slot) -> Selector:
        if slot.outcome is None:
            slot.being_read, slot.sources = True, ()
            try:
                table = self._read(slot, slot.spec, slot.frame, slot.wanted, slot.path)
                numeric = sorted(slot.wanted.names - slot.wanted.as_text)
                slot.outcome = Selector(slot.name, table, slot.spec, self._thresholds, numeric)
            except InputError as error:
                slot.outcome = error
            slot.being_read = False
        if isinstance(slot.outcome, InputError):
            raise slot.outcome
        return slot.outcome

    def _read(self, slot: _Slot, spec: Reading, frame: Any, wanted: Wanted, path: KeyPath) -> Table:
        def other_table(other: Join, here: KeyPath) -> Table:
            if other.data and Path(other.data).suffix and not self._called(other.data):
                other = other.model_copy(update={"data": None, "file": other.data})
            if not other.data:
                keys = spelt(*other.on.values())
                whole = Wanted(keys.names, keys.as_text | wanted.as_text, every_column=True)
                return self._read(slot, other, None, whole, here)
            listed_slot = self._slot(other.data, here)
            if listed_slot.being_read:
                cause = f"{quoted(other.data)} is joined to itself, directly or through another."
                raise InputError(Problem(cause, "Join in one direction only.", here))
            return self._selector(listed_slot).table

        opened = open_table(spec, self._folder, frame, wanted_in_file(spec, wanted, path), path)
        rows = opened.table.size
        table = prepare(opened.table, spec, other_table, path)
        source = DataSource(
            name=spec.called,
            file=opened.file,
            sha256=opened.sha256,
            rows=rows,
            reading=tuple(table.reading),
            **spec.model_dump(include={"source", "url", "retrieved", "publishable"}),
        )
        slot.sources = (source, *slot.sources)
        return table


def _wanted_by(request: Request) -> Wanted:
    names = frozenset(need.column for need in request.needs)
    as_text = frozenset(n.column for n in request.needs if n.type in ("label", "date"))
    return Wanted(names, as_text) | wanted_by_where(request.where) | wanted_by_where(request.among)
