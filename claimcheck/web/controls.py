"""The one control that every key is edited with: rows of boxes.

A text is one box, a list is a box to a row, and a mapping has a box for each level of its keys.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from claimcheck.casefile import spelling
from claimcheck.casefile.editing import listed
from claimcheck.casefile.yaml_text import parse
from claimcheck.model.errors import InputError, KeyPath, Problem

Row = list[str]
Options = Mapping[str, str]
"""Each value that can be picked, with its words."""


@dataclass(frozen=True)
class Box:
    """`options` is given the box's row. With `open`, other values may be typed too."""

    label: str = ""
    options: Callable[[Row], Options] = lambda row: {}
    open: bool = False


@dataclass(frozen=True)
class Shape:
    """How a value is laid out in rows. With `many`, rows with the same keys make a list."""

    boxes: tuple[Box, ...] = (Box(),)
    many: bool = False
    least: int = 1
    most: int | None = None

    @property
    def grows(self) -> bool:
        return self.many or len(self.boxes) > 1

    def rows(self, value: Any) -> list[Row] | None:
        """None if the value has another shape, so that rows would lose part of it."""
        rows = [] if value is None else list(self._flatten(value, len(self.boxes) - 1))
        is_whole = all(len(row) == len(self.boxes) and all(row) for row in rows)
        return rows if is_whole else None

    def _flatten(self, value: Any, depth: int) -> Iterator[Row]:
        if depth and isinstance(value, dict):
            for key, item in value.items():
                yield from ([key, *rest] for rest in self._flatten(item, depth - 1))
            return
        for item in listed(value) if self.many else [value]:
            yield [item] if isinstance(item, str) else []

    def value(self, rows: Sequence[Row]) -> Any:
        """Rows that are only partly filled in are not part of it yet."""
        nest: dict[str, Any] = {}
        for *keys, item in filter(all, rows):
            *parents, last = "", *keys
            inner = nest
            for key in parents:
                inner = inner.setdefault(key, {})
            if last in inner and not self.many:
                raise InputError(Problem(f'"{last}" is given twice.', "Keep one."))
            inner[last] = [*inner.get(last, []), item] if self.many else item
        return nest.get("")


class Conditions(Shape):
    """A `where`: rows of a column, a test and a value."""

    def rows(self, value: Any) -> list[Row] | None:
        if isinstance(value, dict):
            value = {name: v if isinstance(v, dict) else {"is": v} for name, v in value.items()}
        return super().rows(value)

    def value(self, rows: Sequence[Row]) -> Any:
        where = super().value([[column, test or "is", item] for column, test, item in rows]) or {}
        for column, tests in where.items():
            short = {test: items if items[1:] else items[0] for test, items in tests.items()}
            where[column] = short["is"] if list(short) == ["is"] else short
        return where or None


class AsWritten(Shape):
    """One box of YAML, for a value that no rows can hold."""

    def rows(self, value: Any) -> list[Row]:
        return [] if value is None else [[spelling.inline(value)]]

    def value(self, rows: Sequence[Row]) -> Any:
        keys, _, misread = parse(f"value: {super().value(rows) or ''}", "")
        if misread:
            raise InputError(*misread)
        return keys.get("value")


@dataclass
class Control:
    """`follows` is the key that names the column whose values this one holds."""

    path: KeyPath
    shape: Shape
    rows: list[Row]
    label: str
    hint: str = ""
    example: Sequence[Row] = ()
    unset: str = ""
    """What an empty box means."""
    variant: int = 0
    basic: bool = True
    required: bool = False
    prose: bool = False
    follows: KeyPath | None = None
    endings: Sequence[str] = ()
    """Those of a file that can be dropped in, for a key that names one."""
    problems: list[Problem] = field(default_factory=list)

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path)) + (f"~{self.variant}" if self.variant else "")

    def posted(self, texts: Sequence[str]) -> list[Row]:
        width = len(self.shape.boxes)
        texts = [text.replace("\r\n", "\n") for text in texts]
        return [texts[at : at + width] for at in range(0, len(texts) - width + 1, width)]

    def meaning(self, rows: Sequence[Row]) -> Any:
        return self.shape.value([[text.strip() for text in row] for row in rows])

    def differs(self, rows: Sequence[Row]) -> bool:
        return repr(self.meaning(rows)) != repr(self.meaning(self.rows))

    @property
    def shown(self) -> list[Row]:
        """The rows, with an empty one to add to."""
        blank, rows = [""] * len(self.shape.boxes), self.rows
        wanted = max(self.shape.least, len(self.example) if not any(map(all, rows)) else 0)
        if self.shape.grows and (not rows or all(rows[-1])):
            wanted = max(wanted, len(rows) + 1)
        return rows + [blank] * (min(wanted, self.shape.most or wanted) - len(rows))


@dataclass
class Group:
    """A record's controls. One that is an item of a list can be removed.

    An optional one is `folded` away until it is used.
    """

    path: KeyPath
    label: str
    parts: list["Control | Group"]
    hint: str = ""
    basic: bool = True
    removable: bool = False
    folded: bool = False
    problems: list[Problem] = field(default_factory=list)

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))

    @property
    def needs_showing(self) -> bool:
        """Is anything under "more" at fault?"""
        return any(part.problems for part in walk([p for p in self.parts if not p.basic]))

    @property
    def filled(self) -> list[Control]:
        return [control for control in controls_in(self.parts) if control.rows]

    @property
    def filled_under_more(self) -> list[str]:
        more = (part for part in self.parts if not part.basic and part.path[-1] != "file")
        return [part.label for part in more if any(c.rows for c in controls_in([part]))]


Part = Control | Group


def walk(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from walk(part.parts) if isinstance(part, Group) else ()


def controls_in(parts: Sequence[Part]) -> list[Control]:
    return [part for part in walk(parts) if isinstance(part, Control)]


def labels_in(parts: Sequence[Part]) -> dict[str, str]:
    """Each key's label. Of two keys with one name, the outer wins."""
    innermost_first = sorted(walk(parts), key=lambda part: -len(part.path))
    return {str(part.path[-1]): part.label for part in innermost_first if part.label}
