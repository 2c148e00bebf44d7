"""A table once it is laid out: named columns whose cells are typed when they are first used."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, KeyPath, Problem, suggest
from claimcheck.model.table_spec import EVERY_COLUMN
from claimcheck.tables.cells import typed
from claimcheck.tables.cells.conventions import Conventions
from claimcheck.tables.cells.dates import Period, read_period
from claimcheck.tables.cells.markers import Markers, State, marker_key, usual_meaning
from claimcheck.tables.cells.numbers import read_number
from claimcheck.tables.cells.store import (
    EMPTY,
    STORED,
    Cells,
    Floats,
    Ints,
    Mask,
    letter,
    looked_up,
    marked,
    tally,
)
from claimcheck.tables.cells.typed import States, label_key
from claimcheck.tables.phrases import quoted

Kind = Literal["number", "date", "label", "empty"]


@dataclass(frozen=True)
class Heading:
    """A column's name, and the other names that its header rows give it."""

    name: str
    aliases: tuple[str, ...] = ()


def answering_to(name: str, headings: Sequence[Heading]) -> list[int]:
    """The columns that a name could mean. An exact spelling beats a folded one, then an alias."""
    key = label_key(name)
    return (
        [at for at, heading in enumerate(headings) if heading.name == name]
        or [at for at, heading in enumerate(headings) if label_key(heading.name) == key]
        or [at for at, heading in enumerate(headings) if key in map(label_key, heading.aliases)]
    )


@dataclass(frozen=True, eq=False)
class Column:
    """`position` is the column's place in its file (one for each row, once unpivoted), if it has
    one. A derived column has `inputs`; a joined one has `unmatched` rows.
    """

    heading: Heading
    cells: Cells
    conventions: Conventions
    origin: str
    row_numbers: Ints
    position: int | Ints | None = None
    inputs: tuple["Column", ...] = ()
    unmatched: Mask | None = None

    @property
    def name(self) -> str:
        return self.heading.name

    def place(self, row: int) -> str:
        at = self.position[row] if isinstance(self.position, np.ndarray) else self.position
        cell = "row " if at is None else f"cell {letter(int(at))}"
        return f"{self.origin}, {cell}{self.row_numbers[row]} (column {quoted(self.name)})"

    def _mine(self, by_column: Iterable[str]) -> list[str]:
        return [c for c in by_column if c == EVERY_COLUMN or answering_to(c, [self.heading])]

    @cached_property
    def markers(self) -> Markers:
        def keys(declared: Mapping[str, Sequence[str]]) -> frozenset[str]:
            return frozenset(marker_key(m) for name in self._mine(declared) for m in declared[name])

        spec = self.conventions.spec
        return Markers(keys(spec.missing), keys(spec.suppressed), keys(spec.zero))

    @cached_property
    def spelt(self) -> Cells:
        return self.cells.as_text()

    @cached_property
    def counts(self) -> Ints:
        """Rows with each of `spelt`'s texts."""
        return tally(self.spelt.codes, len(self.spelt.texts))

    @cached_property
    def as_numbers(self) -> typed.AsNumbers:
        return typed.as_numbers(self.cells, self.markers, self.conventions)

    @cached_property
    def as_dates(self) -> typed.AsDates:
        return typed.as_dates(self.spelt.texts, self.markers, self.conventions.calendar)

    @cached_property
    def calendar(self) -> list[tuple[int, Period, np.datetime64, str]]:
        """Each text that is a period, in order of time: its code, period, first day, spelling."""
        dated = sorted((period, at) for at, period in enumerate(self.as_dates.periods) if period)
        texts = self.spelt.texts
        return [(at, p, np.datetime64(p.start), typed.tidy(texts[at])) for p, at in dated]

    @cached_property
    def as_labels(self) -> typed.AsLabels:
        merge = self.conventions.spec.merge
        merges = {name: rest for c in self._mine(merge) for name, rest in merge[c].items()}
        return typed.as_labels(self.spelt.texts, self.counts, self.markers, merges)

    @cached_property
    def label_codes(self) -> Ints:
        return looked_up(self.as_labels.of_text, self.spelt.codes)

    @cached_property
    def numbers(self) -> tuple[Floats, States]:
        """Each row's value (NaN if it has none) and state."""
        codes, read = self.cells.codes, self.as_numbers
        if self.cells.numbers is None:
            values = looked_up(read.values, codes)
        elif not codes.any():
            values = self.cells.numbers
        else:
            values = np.require(self.cells.numbers, requirements="W")
            written = np.flatnonzero(codes != STORED)
            values[written] = read.values[codes[written]]
        states = self.row_states(read.states, codes)
        for marker in self.markers.missing | self.markers.suppressed | self.markers.zero:
            if number := read_number(marker):  # 99999 is a marker however a cell writes it
                hit = values == number.likeliest
                states[hit] = self.markers.declared(marker) or State.FINE
                values = np.where(hit, 0 if marker in self.markers.zero else np.nan, values)
        for source in self.inputs:
            states = np.where(source.numbers[1] > 0, source.numbers[1], states)
        return values, states

    def row_states(self, states: States, codes: Ints) -> States:
        by_row = np.zeros(len(codes), np.uint8)
        for state in np.unique(states[states > 0]):
            if (rows := marked(states == state, codes)).any():
                by_row[rows] = state
        if self.inputs:
            by_row[by_row == State.BLANK] = State.UNDEFINED
        if self.unmatched is not None:
            by_row[self.unmatched] = State.UNMATCHED
        return by_row

    @cached_property
    def kind(self) -> Kind:
        """What most of a sample of its cells are. Years count as numbers."""
        size = len(self.cells.codes)
        filled = np.flatnonzero(self.cells.codes[:: max(1, size // 20_000)] != EMPTY)
        rows = filled[:: max(1, len(filled) // 60)] * max(1, size // 20_000)
        texts = [self.cells.text(row) for row in rows.tolist()]
        values = [text for text in texts if self.markers.meaning(text) is None]
        if not values:
            return "label" if any(usual_meaning(t) is State.SUPPRESSED for t in texts) else "empty"
        others = [text for text in values if not read_number(text)]
        calendar = self.conventions.calendar
        dated = sum(bool(calendar.read(text) or read_period(text)) for text in others)
        if len(others) - dated > 0.4 * len(values):
            return "label"
        return "date" if dated > 0.2 * len(values) else "number"


@dataclass(frozen=True)
class SetAside:
    """Rows that no check uses."""

    code: str
    why: str
    rows: Mask


@dataclass(eq=False)
class Table:
    """`headings` covers every column; in a very large file only those in use are in `columns`.

    An unpivoted table keeps the table it was made from as `wide`, whose rows it repeats in order.
    """

    origin: str
    headings: list[Heading]
    columns: dict[int, Column]
    row_numbers: Ints
    reading: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)
    wide: "Table | None" = None
    sheet: str | None = None
    """Which sheet was read, if the workbook has several."""
    sheets: tuple[str, ...] = ()
    has_header: bool = True

    @property
    def size(self) -> int:
        return len(self.row_numbers)

    @property
    def is_whole(self) -> bool:
        return len(self.columns) == len(self.headings)

    def add(self, column: Column) -> None:
        self.columns[len(self.headings)] = column
        self.headings.append(column.heading)

    def column(self, name: str, path: KeyPath) -> Column:
        found = answering_to(name, self.headings)
        if len(found) == 1:
            return self.columns[found[0]]
        if found:
            cause = f"{self.origin} has {len(found)} columns called {quoted(name)}."
            options = [self.headings[at].name for at in found]
            if len(set(options)) < len(options):
                options = [f"column {letter(at)}" for at in found]
            remedy = f"Use {' or '.join(map(quoted, options[:6]))}."
            raise InputError(Problem(cause, remedy, path))
        remedy = suggest(name, [quoted(heading.name, 120)[1:-1] for heading in self.headings])
        if not self.has_header:
            remedy += ' It has no header row: name its columns with "columns" under "data".'
        raise InputError(Problem(f"{self.origin} has no column {quoted(name)}.", remedy, path))
