"""The workbench's words for keys and choices, with a key's own name where it has none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from claimcheck.model.errors import Problem
from claimcheck.render.desk import Desk

_BRACKETS = r"[\[\]{}]"
_KEY = r'"(?P<key>\w+)(?P<value>: [^"]*)?"'


@dataclass(frozen=True)
class Words:
    desk: Desk

    def __call__(self, key: str, otherwise: str = "", /, **values: Any) -> str:
        try:
            return self.desk.say(f"web.{key}", **values)
        except KeyError:
            return otherwise

    def label(self, scope: str, name: str, title: str = "") -> str:
        return title or self(f"key.{scope}.{name}.label", spaced(name))

    def hint(self, scope: str, name: str, description: str = "") -> str:
        return self(f"key.{scope}.{name}.hint", description)

    def choice(self, key: str, word: str) -> str:
        return self(f"choice.{key}.{word}") or self(f"choice.any.{word}", spaced(word))


def spaced(name: str) -> str:
    return name.replace("_", " ").capitalize()


def with_examples(text: str) -> Markup:
    """A description with its `examples` set as little boxes, one for each item of a list."""
    parts = re.split(r"`([^`]*)`", text)
    return Markup().join(_boxed(part) if at % 2 else part for at, part in enumerate(parts))


def _boxed(example: str) -> Markup:
    items = re.split(", |: ", re.sub(_BRACKETS, "", example)) if example[:1] in "[{" else [example]
    return Markup(" ").join(Markup("<i>{}</i>").format(item) for item in items)


def without_yaml(problem: Problem, labels: Mapping[str, str]) -> Problem:
    """A message about a casefile as one about the form: keys get their labels, and no brackets."""

    def reworded(found: re.Match[str]) -> str:
        if found["key"] in labels:
            return f"“{labels[found['key']]}”" + re.sub(_BRACKETS, "", found["value"] or "")
        return found[0] if found[0][1:] else ""

    cause = re.sub(r'^"\w+": ', "", problem.cause).replace("missing. Add it.", "not filled in.")
    cause = re.sub(rf'^{_KEY}|"[^"]*"|{_BRACKETS}', reworded, cause)
    if problem.remedy.startswith(("Did you mean", "Choose from")):  # These quote the table.
        return replace(problem, cause=cause)
    remedy = re.sub(rf'{_KEY}|"[^"]*"|{_BRACKETS}', reworded, problem.remedy)
    return replace(problem, cause=cause, remedy=remedy)
