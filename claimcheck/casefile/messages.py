"""Turns pydantic's errors into a cause and a remedy."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from claimcheck.model.errors import KeyPath, Problem, suggest

_BOUNDS = {
    "greater_than": ("gt", "more than"),
    "greater_than_equal": ("ge", "at least"),
    "less_than": ("lt", "less than"),
    "less_than_equal": ("le", "at most"),
}
_SHAPES = {
    "string_type": "takes one value, not a list or keys. If it is text, put it in 'single quotes'.",
    "dict_type": "needs keys under it. Write them like {name: value}.",
    "model_type": "needs keys under it. Write them like {name: value}.",
    "tuple_type": "needs a list. Write it like [first, second].",
    "string_too_short": "is empty. Fill it in or remove it.",
    "string_too_long": "is over 5,000 characters long. Shorten it.",
    "bool_parsing": "is neither true nor false. Write one of those.",
    "bool_type": "is neither true nor false. Write one of those.",
    "int_from_float": "is not a whole number. Round it.",
}


def explain(
    error: ValidationError, model: type[BaseModel], at: KeyPath, also: tuple[str, ...] = ()
) -> Iterator[Problem]:
    """`at` is the record's own path, and `also` names keys that are validated elsewhere."""
    mistakes = error.errors()
    places = [mistake["loc"] for mistake in mistakes]
    meant = set()
    for mistake in sorted(mistakes, key=lambda mistake: mistake["type"] == "missing"):
        path = tuple(part for part in mistake["loc"] if part not in ("", "[key]"))
        key = next((part for part in reversed(at + path) if isinstance(part, str)), "case")
        if mistake["type"] == "extra_forbidden":
            known = (*_keys_at(model, path[:-1]), *(also if len(path) == 1 else ()))
            cause, remedy = f'there is no key called "{key}".', suggest(key, known, 40)
            meant |= {(*path[:-1], name) for name in known if remedy == f'Did you mean "{name}"?'}
        elif mistake["type"] == "missing" and path in meant:
            continue
        elif mistake["type"] == "too_short" and any(p[:-1] == path for p in places):
            continue  # Its items were refused, and each has its own message.
        else:
            cause, remedy = _describe(mistake, key), ""
        yield Problem(cause, remedy, at + path)


def _describe(mistake: ErrorDetails, key: str) -> str:
    kind, typed, context = mistake["type"], mistake["input"], mistake.get("ctx", {})
    if kind == "missing":
        return f'"{key}" is missing. Add it.'
    if kind == "value_error":
        said = str(context["error"])
        return f'"{key}": {said}' if mistake["loc"] else said
    if kind == "literal_error":
        choices = re.findall(r"'([^']+)'", context["expected"])
        if mistake["loc"][-1:] == ("[key]",):
            return f'there is no key called "{key}". {suggest(key, choices)}'
        return f'"{key}" cannot be "{typed}". {suggest(str(typed), choices)}'
    if kind in _BOUNDS:
        bound, words = _BOUNDS[kind]
        return f'"{key}" is out of range. Make it {words} {context[bound]:,.15g}.'
    if kind in ("too_long", "too_short"):
        words, bound = ("most", "max_length") if kind == "too_long" else ("least", "min_length")
        return f'"{key}" has the wrong number of items. Give at {words} {context[bound]}.'
    return f'"{key}" ' + _SHAPES.get(kind, f"cannot be used. {mistake['msg']}.")


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    for part in path:
        for name, field in model.model_fields.items():
            if part == (field.alias or name):
                model = next(_records_in(field.annotation), model)
                break
    return [field.alias or name for name, field in model.model_fields.items()]


def _records_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _records_in(inner)
