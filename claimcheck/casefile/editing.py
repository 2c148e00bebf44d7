"""Reads and sets keys by their full paths, whichever shorthand the casefile uses.

`("data", 0, "file")` finds `data: pay.csv`. A shorthand is spelt out only when it has to be.
"""

from typing import Any

from claimcheck.model.base import keyword
from claimcheck.model.errors import KeyPath


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _shorthand(path: KeyPath) -> str | None:
    """The key that a bare text stands for here."""
    match path:
        case ("claim",):
            return "text"
        case ("data", int()):
            return "file"
        case ("questions", str()):
            return "answer"
    return None


def _keyed(value: Any, path: KeyPath) -> dict[str, Any]:
    if isinstance(value, str) and (key := _shorthand(path)):
        return {key: value}
    return dict(value) if isinstance(value, dict) else {}


def _spelt(name: str, keys: dict[str, Any], path: KeyPath) -> str:
    return next((key for key in keys if path == ("questions",) and keyword(key) == name), name)


def get(value: Any, path: KeyPath) -> Any:
    for depth, step in enumerate(path):
        if isinstance(step, int):
            value = next(iter(listed(value)[step:]), None)
        else:
            keys = _keyed(value, path[:depth])
            value = keys.get(_spelt(step, keys, path[:depth]))
    return value


def put(value: Any, path: KeyPath, new: Any, _at: KeyPath = ()) -> Any:
    """A copy with `new` at `path`. None takes the key out, and whatever that leaves empty."""
    if not path:
        return new
    step, inner = path[0], (path[1:], new, (*_at, path[0]))
    if isinstance(step, int):
        items = list(listed(value))
        item = put(get(items, (step,)), *inner)
        # An item whose last key is cleared keeps its place, or the next would be edited instead.
        item = {} if item is None and path[1:] and items[step + 1 :] else item
        items[step : step + 1] = [] if item is None else [item]
        stands_alone = value is not None and not isinstance(value, list) and len(items) == 1
        return items[0] if stands_alone else items or None
    keys = _keyed(value, _at)
    name = _spelt(step, keys, _at)
    keys[name] = put(keys.get(name), *inner)
    keys = {key: item for key, item in keys.items() if item is not None}
    if not isinstance(value, dict) and list(keys) == [_shorthand(_at)]:
        return next(iter(keys.values()))
    return keys or None
