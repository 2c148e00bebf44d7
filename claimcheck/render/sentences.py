"""Finds a sentence by its key: the desk's own, then the kind's, its family's and the shared one."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from claimcheck.model.bundled import bundled
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.render.house_rules import read_toml

# Every key in any other file starts with that file's name, so it is read only when needed.
_SHARED = ("checks", "verdict", "wording", "questions")


class Sentences:
    """The built-in sentences, with those in a desk's `sentences.toml` laid over them."""

    def __init__(self, folder: Path | None) -> None:
        path = folder / "sentences.toml" if folder else None
        self.own = _checked(path) if path and path.exists() else {}

    def text(self, key: str) -> str | None:
        return self.own.get(key, _built_in(key))

    def find(self, key: str, kind: str) -> str:
        """The key under which a kind of check keeps this sentence."""
        keys = [*(f"{owner}.{key}" for owner in _lineage(kind)), key]
        own = (name for name in keys if name in self.own)
        built_in = (name for name in keys if _built_in(name) is not None)
        return next(own, None) or next(built_in, key)


@cache
def _files() -> dict[str, Path]:
    root = bundled("templates")
    return {p.stem: p for p in (*root.glob("sentences/*.toml"), *root.glob("kinds/*.toml"))}


@cache
def _read(*names: str) -> dict[str, str]:
    return {key: text for name in names for key, text in _flatten(read_toml(_files()[name]))}


def _built_in(key: str) -> str | None:
    name = key.partition(".")[0]
    return (_read(name) if name in _files() and name not in _SHARED else _read(*_SHARED)).get(key)


@cache
def _lineage(kind: str) -> tuple[str, ...]:
    return (kind, *(_built_in(f"{kind}.families") or "").split()) if kind else ()


def _checked(path: Path) -> dict[str, str]:
    own = dict(_flatten(read_toml(path)))

    def is_known(key: str) -> bool:
        owner, _, rest = key.partition(".")
        return _built_in(key) is not None or (owner in _files() and _built_in(rest) is not None)

    if unknown := [key for key in own if not is_known(key)]:
        known = _read(*_files())
        raise InputError(
            *(
                Problem(f'there is no sentence called "{k}".', suggest(k, known, 3), (), str(path))
                for k in unknown
            )
        )
    return own


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flatten(entry, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", str(entry)
