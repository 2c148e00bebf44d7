"""Reads the TOML files of a templates folder, and lays a desk's house rules over the defaults."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from claimcheck.model.bundled import bundled
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.rules import Rules

FILE = "house-rules.toml"


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        problem = Problem("the file is not UTF-8 text.", "Save it as UTF-8.", place=str(path))
    except OSError as error:
        problem = Problem(f"it cannot be read ({error.strerror}).", place=str(path))
    raise InputError(problem)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        remedy = 'Write each entry as name = "text" or name = 0.05.'
        raise InputError(Problem(f"{error}.", remedy, place=str(path))) from None


def load_rules(folder: Path | None) -> Rules:
    """The defaults, with whatever the desk's own file changes."""
    rules = read_toml(bundled("templates") / FILE)
    if folder is None or not (folder / FILE).exists():
        return Rules.model_validate(rules)
    own = {"name": "the desk's own"} | read_toml(folder / FILE)
    try:
        return Rules.model_validate(_overlay(rules, own))
    except ValidationError as error:
        problems = []
        for mistake in error.errors():
            *section, key = map(str, mistake["loc"])
            cause = f"{'.'.join((*section, key))}: {mistake['msg'].removeprefix('Value error, ')}."
            remedy = ""
            if mistake["type"] == "extra_forbidden":
                cause = f'there is no rule called "{key}".'
                remedy = suggest(key, rules.get(section[0], ()) if section else rules)
            problems.append(Problem(cause, remedy, place=str(folder / FILE)))
        raise InputError(*problems) from None


def _overlay(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _overlay(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in own.items()
    }
