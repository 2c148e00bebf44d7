"""What a record's fields take, read off their annotations, for forms and guesses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from claimcheck.model.marks import Basic, FileName, Names, TableName, ValueOf


@dataclass(frozen=True)
class Takes:
    """One shape of value: `keys` levels of mapping, then a list if `many`, of `item`."""

    item: Any = str
    keys: tuple[Any, ...] = ()
    many: bool = False
    least: int = 1
    most: int | None = None

    @property
    def record(self) -> type[BaseModel] | None:
        """The item's record, unless it is one that is typed as a text, like an amount."""
        is_record = isinstance(self.item, type) and issubclass(self.item, BaseModel)
        return self.item if is_record and not _reads_text(self.item) else None


@dataclass(frozen=True)
class Key:
    """`names` is the type of column that it names, in the table that the key `table` names.

    `value_of` is the key that names the column which it holds values of. A key with `endings`
    names a file.
    """

    name: str
    title: str
    description: str
    shapes: tuple[Takes, ...]
    required: bool
    default: Any
    basic: bool
    names: str | None
    table: str
    value_of: str | None
    is_table: bool
    endings: tuple[str, ...]

    def fits(self, column_type: str) -> bool:
        return column_type == self.names or (self.names, column_type) == ("number", "count")


@cache
def keys_of(record: type[BaseModel]) -> dict[str, Key]:
    keys = {}
    for name, field in record.model_fields.items():
        annotation = field.rebuild_annotation()
        marks = list(_marks(annotation))
        keys[field.alias or name] = Key(
            name=field.alias or name,
            title=field.title or "",
            description=field.description or "",
            shapes=_distinct(list(_shapes(annotation))),
            required=field.is_required(),
            default=None if field.is_required() else field.default,
            basic=field.is_required() or Basic() in marks,
            names=next((mark.type for mark in marks if isinstance(mark, Names)), None),
            table=next((mark.table for mark in marks if isinstance(mark, Names)), "data"),
            value_of=next((mark.column for mark in marks if isinstance(mark, ValueOf)), None),
            is_table=TableName() in marks,
            endings=next((mark.endings for mark in marks if isinstance(mark, FileName)), ()),
        )
    return keys


def fixed_words(item: Any) -> tuple[str, ...]:
    """The only texts that an item can be, if they are few."""
    if item is bool:
        return ("true", "false")
    return tuple(map(str, get_args(item))) if get_origin(item) is Literal else ()


def _marks(annotation: Any) -> Iterator[Any]:
    yield from getattr(annotation, "__metadata__", ())
    for inner in get_args(annotation):
        yield from _marks(inner)


def _shapes(annotation: Any) -> Iterator[Takes]:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from (_sized(shape, inner[1:]) for shape in _shapes(inner[0]))
    elif origin in (Union, UnionType):
        yield from (shape for one in inner if one is not NoneType for shape in _shapes(one))
    elif origin is dict:
        key = next(_shapes(inner[0])).item
        yield from (Takes(s.item, (key, *s.keys), s.many) for s in _shapes(inner[1]))
    elif origin in (tuple, list):
        size = None if origin is list or ... in inner else len(inner)
        yield from (replace(s, many=True, least=size or 1, most=size) for s in _shapes(inner[0]))
    else:
        yield Takes(annotation)


def _sized(shape: Takes, marks: tuple[Any, ...]) -> Takes:
    for mark in marks if shape.many or shape.keys else ():
        least, most = getattr(mark, "min_length", None), getattr(mark, "max_length", None)
        shape = replace(shape, least=least or shape.least, most=most or shape.most)
    return shape


def _distinct(shapes: list[Takes]) -> tuple[Takes, ...]:
    """A list of one stands for a single value, and a text for any of several types."""
    by_layout: dict[object, Takes] = {}
    for shape in sorted(shapes, key=lambda shape: not shape.many):
        first = by_layout.setdefault(layout := (len(shape.keys), shape.record), shape)
        if first.item != shape.item:
            by_layout[layout] = replace(first, item=str)
    return tuple(by_layout.values())


@cache
def _reads_text(record: type[BaseModel]) -> bool:
    try:
        record.model_validate("1")
    except ValidationError as error:
        return error.errors()[0]["type"] != "model_type"
    return True
