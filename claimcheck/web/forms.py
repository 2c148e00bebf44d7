"""Builds a record's controls from its own fields, so that no kind of check needs any web code."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel

from claimcheck.casefile.editing import get, listed
from claimcheck.model.base import fold
from claimcheck.model.check_spec import CheckSpec
from claimcheck.model.errors import KeyPath
from claimcheck.model.table_spec import Condition
from claimcheck.pipeline.fields import Key, Takes, fixed_words, keys_of
from claimcheck.tables.profile import ColumnProfile
from claimcheck.tables.view import TableView
from claimcheck.web.case import OpenCase
from claimcheck.web.controls import (
    AsWritten,
    Box,
    Conditions,
    Control,
    Group,
    Options,
    Part,
    Row,
    Shape,
    controls_in,
)

_PROSE = ("text", "note", "reply", "test", "csv")
# These mappings are nearly always given as their shorthand, which is simpler to fill in.
_SHORTHANDS = {
    "claimed": Takes(),
    **dict.fromkeys(("missing", "suppressed", "zero"), Takes(many=True)),
}


@dataclass(frozen=True)
class Form:
    """The controls of the record at `at`, whose columns are those of the table `table`.

    `scope` picks its words. `example` is a record like it, whose values are shown as examples.
    `choices` has the options of keys whose types do not give them, and `names` those of a
    mapping's own keys.
    """

    case: OpenCase
    record: type[BaseModel]
    at: KeyPath
    scope: str
    table: str | None = None
    example: Mapping[str, Any] = field(default_factory=dict)
    choices: Mapping[str, Options] = field(default_factory=dict)
    names: Mapping[str, Options] = field(default_factory=dict)

    @property
    def keys(self) -> dict[str, Key]:
        return keys_of(self.record)

    def typed(self, name: str) -> Any:
        return get(self.case.keys, (*self.at, name))

    def parts(self, *names: str, basic: bool | None = None) -> list[Part]:
        """The controls for these keys. `basic` overrules which go on the first screen."""
        found = [part for name in names for part in self._parts(self.keys[name])]
        return found if basic is None else [replace(part, basic=basic) for part in found]

    def _parts(self, key: Key) -> Iterator[Part]:
        """An empty key offers each of its usual shapes, and a filled one the first that fits."""
        value, usual = self.typed(key.name), self._usual_shapes(key)
        shapes = usual if value is None else dict.fromkeys((*usual, *key.shapes))
        fitting = [p for n, takes in enumerate(shapes) for p in self._fitting(key, takes, n, value)]
        if not fitting:
            yield self._control(key, AsWritten(), len(shapes))
        yield from fitting[:1]
        for other in fitting[1:] if value is None else ():
            yield replace(other, basic=False, label=self.case.words("otherwise", label=other.label))

    def _usual_shapes(self, key: Key) -> Sequence[Takes]:
        if key.name in _SHORTHANDS:
            return [_SHORTHANDS[key.name]]
        # With a table, values are picked from it. Without one, figures are typed beside them.
        suited = [takes for takes in key.shapes if bool(takes.keys) != bool(self.case.tables)]
        return suited if suited and (key.value_of or key.names) else key.shapes

    def _fitting(self, key: Key, takes: Takes, variant: int, value: Any) -> Iterator[Part]:
        if takes.record and not takes.keys:
            if all(isinstance(item, dict) for item in listed(value)):
                yield self._group(key, takes.record, many=takes.many)
        elif not takes.record and (shape := self._shape(key, takes)).rows(value) is not None:
            yield self._control(key, shape, variant)

    def _group(self, key: Key, record: type[BaseModel], *, many: bool) -> Group:
        at, label, example = (*self.at, key.name), self._label(key), self.example.get(key.name)
        inner = Form(self.case, record, at, self.scope, self.table)
        if many:
            count = len(listed(self.typed(key.name)))
            parts: list[Part] = [
                replace(inner, at=(*at, n)).group(f"{label} {n + 1}") for n in range(count + 1)
            ]
        else:
            inner = replace(inner, example=example if isinstance(example, dict) else {})
            parts = inner.parts(*inner.keys, basic=True)
        is_folded = not key.required and example is None
        # How to write its keys is no help beside their boxes.
        hint = re.sub(r"(^|: )`.*", "", self._hint(key))
        for control in controls_in(parts) if is_folded and not self.typed(key.name) else ():
            control.required = False
        return Group(at, label, parts, hint, key.basic or not is_folded, folded=is_folded)

    def group(self, label: str, *names: str) -> Group:
        """The record as an item of a list. Until it exists, only its first key is shown."""
        exists = get(self.case.keys, self.at) is not None
        names = names or tuple(sorted(self.keys, key=lambda name: not self.keys[name].required))
        parts = self.parts(*(names if exists else names[:1]), basic=True)
        for control in () if exists else controls_in(parts):
            control.required = False
        return Group(self.at, label, parts, removable=exists)

    def _control(self, key: Key, shape: Shape, variant: int) -> Control:
        words, example = self.case.words, self.example.get(key.name)
        default = str(key.default).lower() if isinstance(key.default, str | bool) else ""
        unset = words(f"unset.{key.name}", default and words.choice(key.name, default))
        picked = key.names or key.is_table or (key.value_of and self.case.tables)
        is_typed = not picked and not isinstance(shape, Conditions)
        return Control(
            path=(*self.at, key.name),
            shape=shape,
            rows=shape.rows(self.typed(key.name)) or [],
            label=self._label(key),
            hint=self._hint(key),
            example=(shape.rows(example) or []) if is_typed else [],
            unset=(self.table or "") if key.name == "data" and not key.required else unset,
            variant=variant,
            basic=key.basic or example is not None,
            required=key.required and not variant and key.name != "id",
            prose=key.name in _PROSE and self.scope != "check",
            follows=(*self.at, key.value_of) if key.value_of else None,
            endings=key.endings,
        )

    def _label(self, key: Key) -> str:
        return self.case.words.label(self.scope, key.name, key.title)

    def _hint(self, key: Key) -> str:
        """A kind that describes a common key afresh knows best. Other keys go by their labels."""
        common = keys_of(CheckSpec).get(key.name) if issubclass(self.record, CheckSpec) else None
        hint = key.description
        if not common or common.description == hint:
            hint = self.case.words.hint(self.scope, key.name, hint)
        return re.sub(r"`(\w+)`", lambda found: self._cited(found[1], key) or found[0], hint)

    def _cited(self, word: str, by: Key) -> str | None:
        """What the form calls a choice or a key that a description mentions."""
        for key in (by, *self.keys.values()):
            if any(word in fixed_words(takes.item) for takes in key.shapes):
                return f"`{self.case.words.choice(key.name, word)}`"
            if word in self.keys:
                return f"“{self._label(self.keys[word])}”"
        return None

    def _shape(self, key: Key, takes: Takes) -> Shape:
        words = self.case.words
        if takes.item is Condition:
            tests = {name: words.choice("test", name) for name in keys_of(Condition)}
            boxes = (
                Box(words("box.column"), lambda row: {name: name for name in self._columns(key)}),
                Box(words("box.test"), lambda row: tests),
                Box(words("box.value"), lambda row: self._values(key, row[0]), open=True),
            )
            return Conditions(boxes, many=True) if not takes.many else _Exclusions(boxes, many=True)
        names = [Box(words("box.name"), self._fixed(key, item)) for item in takes.keys]
        if names and (known := self.names.get(key.name)):
            names[0] = Box(words("box.name"), lambda row: known)
        elif names and key.value_of:
            names[0] = replace(self._box(key, str), label=words("box.name"), open=True)
        last = Box(words("box.value"), self._fixed(key, takes.item))
        last = last if names and not key.names else self._box(key, takes.item)
        return Shape((*names, last), takes.many, takes.least, takes.most)

    def _fixed(self, key: Key, item: Any) -> Callable[[Row], Options]:
        fixed = {word: self.case.words.choice(key.name, word) for word in fixed_words(item)}
        return lambda row: self.choices.get(key.name) or fixed

    def _box(self, key: Key, item: Any) -> Box:
        if key.names or key.is_table:
            tables = dict(zip(self.case.tables, self.case.tables, strict=True))
            columns = self._columns(key) if key.names else {}
            return Box(options=lambda row: {**columns, **(tables if key.is_table else {})})
        if key.value_of:
            naming = self.keys.get(key.value_of, key)
            column = str(get(self.typed(key.value_of), (0,)) or "")
            values, is_label = self._values(naming, column), naming.names == "label"
            return Box(options=lambda row: values, open=not is_label)
        return Box(options=self._fixed(key, item))

    def _view(self, key: Key) -> TableView | None:
        own = self.typed(key.table) if key.table in self.keys else None
        return self.case.view(own if isinstance(own, str) else self.table)

    def _columns(self, key: Key) -> Options:
        """Those of the right type come first. The others may only have been taken for another."""
        columns = view.profile.columns if (view := self._view(key)) else ()
        ranked = sorted(columns, key=lambda column: not key.fits(column.type))
        return {column.name: _with_a_glimpse(column) for column in ranked if column.type != "empty"}

    def _values(self, key: Key, column: str) -> Options:
        held = view.values.items() if (view := self._view(key)) else ()
        return {value: value for name, each in held if fold(name) == fold(column) for value in each}


def _with_a_glimpse(column: ColumnProfile) -> str:
    labels = ", ".join(label[:20] for label, _ in column.top[:2]) + "…" * (column.distinct > 2)
    return f"{column.name} ({' to '.join(column.span) if column.span else labels})"


class _Exclusions(Conditions):
    """A list of `where`s, each of one test: a row that meets any of them is left out."""

    def rows(self, value: Any) -> list[Row] | None:
        each = [Conditions.rows(self, where) for where in listed(value)]
        if any(rows is None or len(rows) != 1 for rows in each):
            return None
        return [row for rows in each for row in rows or ()]

    def value(self, rows: Sequence[Row]) -> Any:
        return list(filter(None, (Conditions.value(self, [row]) for row in rows))) or None
