"""A casefile as nested text, with the line of every key."""

import hashlib
import json
import os
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from numbers import Number
from pathlib import Path
from typing import Any

import webencodings

from claimcheck.casefile.yaml_text import parse
from claimcheck.model.errors import InputError, KeyPath, Problem

NAME = "case.yaml"
MOST_BYTES = 2_000_000


@dataclass(frozen=True)
class Document:
    """A `folder` of None is the current one."""

    keys: dict[str, Any]
    name: str
    sha256: str
    folder: Path | None = None
    lines: Mapping[KeyPath, int] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()

    def locate(self, problems: Iterable[Problem]) -> InputError:
        """An error that gives each problem's line and check, in the order of the file."""
        placed = sorted(map(self._place, problems), key=lambda pair: pair[0])
        return InputError(*(problem for _, problem in placed))

    def _place(self, problem: Problem) -> tuple[float, Problem]:
        if problem.place:
            return float("inf"), problem
        path = problem.path
        if path[:2] == ("data", 0) and not isinstance(self.keys.get("data"), list):
            path = ("data", *path[2:])
        known = (path[:end] for end in range(len(path), 0, -1) if path[:end] in self.lines)
        line = self.lines.get(next(known, ()), 0)
        place = [self.name, f"line {line}"] if line else [self.name]
        checks = self.keys.get("checks")
        if path[:1] == ("checks",) and len(path) > 1 and isinstance(checks, list):
            check = checks[int(path[1])]
            named = isinstance(check, dict) and (check.get("id") or check.get("kind"))
            place.append(f'check "{named}"' if named else f"check {int(path[1]) + 1}")
        return line, replace(problem, place=", ".join(place))


def from_path(path: Path) -> Document:
    """Reads `case.yaml`, given it or its folder."""
    file = path / NAME if os.path.isdir(path) else path  # noqa: PTH112  (never raises)
    return from_bytes(bytes_of(file), file)


def bytes_of(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            raw = stream.read(MOST_BYTES + 1)
    except OSError as error:
        cause = "there is no casefile here." if error.errno == 2 else f"{error.strerror}."
        remedy = f"Give a folder that holds {NAME}, or start one with `claimcheck new`."
        raise InputError(Problem(cause, remedy, place=str(file))) from None
    if len(raw) > MOST_BYTES:
        remedy = 'Move long tables to a file of their own, and name it under "data".'
        raise InputError(Problem("a casefile may be at most 2 MB.", remedy, place=str(file)))
    return raw


def text_of(raw: bytes, file: Path | str) -> str:
    try:
        text, _ = webencodings.decode(raw, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        problem = Problem("this is not UTF-8 text.", "Save the file with the encoding UTF-8.")
        raise InputError(replace(problem, place=f"{file}, line {line}")) from None
    return unicodedata.normalize("NFC", text)


def from_bytes(raw: bytes, file: Path) -> Document:
    keys, lines, problems = parse(text_of(raw, file), str(file))
    return Document(keys, str(file), hashlib.sha256(raw).hexdigest(), file.parent, lines, problems)


def from_dict(case: Mapping[str, Any], folder: Path | None = None) -> Document:
    """A dict shaped like `case.yaml`. Its values become text, as they are in the file."""
    keys = _as_text(case, ())
    digest = hashlib.sha256(json.dumps(keys, sort_keys=True).encode()).hexdigest()
    return Document(keys, "the case", digest, folder)


def _as_text(value: Any, path: KeyPath) -> Any:
    if isinstance(value, Mapping):
        return {
            _as_text(key, path): _as_text(item, (*path, str(key)))
            for key, item in value.items()
            if item is not None or "where" in path or "exclude" in path
        }
    if isinstance(value, list | tuple):
        return [_as_text(item, (*path, index)) for index, item in enumerate(value)]
    if value is None and "alternatives" in path:
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | Number | date | os.PathLike):
        return str(value)
    place = f"the case, {'.'.join(map(str, path))}"
    remedy = "Use text, numbers, lists and dicts, and pass DataFrames as `data`."
    raise InputError(Problem(f"a {type(value).__name__} cannot stand here.", remedy, place=place))
