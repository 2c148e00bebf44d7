"""The workbench's words for keys and choices, with a key's own name where it has none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from claimcheck.checks import KINDS
from claimcheck.model.errors import Problem
from claimcheck.pipeline.catalogue import entry
from claimcheck.render.desk import Desk

_BRACKETS = r"[\[\]{}]"
_NESTED = r"[\[{][^\]}]*[\]}]+"
_SETTING = re.compile(
    rf"""(?P<verb>\b(?:[Aa]dd|[Ww]rite|[Uu]se|[Tt]ry|with|as\ in)\ )?
    (?:"(?P<quoted>\w+):\ (?P<text>[^"]*)"
      |(?P<bare>\b\w+):\ (?P<value>{_NESTED}|"[^"]*"|[^\s,]*[^\s,.]))
    |"(?P<key>[^"]*)"|(?P<example>{_NESTED})""",
    re.VERBOSE,
)
_OPENINGS = {"as in ": "by setting {}", "with ": "by setting {}", "": "{} set"}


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
    """A message about a casefile as one about the form.

    Keys get their labels, and values to type go in backticks, for `with_examples`.
    """
    cause = re.sub(r'^"\w+": ', "", problem.cause).replace("missing. Add it.", "not filled in.")
    cause = re.sub(r'^"(\w+)"', lambda key: _labelled(key[1], labels), cause)
    # The first two quote the table, and a formula's brackets have to be typed.
    if problem.remedy.startswith(("Did you mean", "Choose from")) or "derive" in problem.path:
        return replace(problem, cause=cause)
    remedy = _SETTING.sub(lambda found: _reworded(found, labels), problem.remedy)
    return replace(problem, cause=cause, remedy=remedy)


def _labelled(key: str, labels: Mapping[str, str]) -> str:
    return f"“{labels[key]}”" if key in labels else f'"{key}"'


def _reworded(found: re.Match[str], labels: Mapping[str, str]) -> str:
    if found["example"]:
        return f"`{found['example']}`"
    if found["key"] is not None:
        return _labelled(found["key"], labels)
    key, verb = found["quoted"] or found["bare"], found["verb"] or ""
    value = (found["text"] or found["value"] or "").strip('"')
    if key == "kind" and value in KINDS:
        return f"{verb}the kind of claim that asks “{entry(value).answers}”"
    if key not in labels:
        return found[0]
    opening = _OPENINGS.get(verb, "set {}")
    setting = f"{opening.format(_labelled(key, labels))} to `{'Yes' if value == 'true' else value}`"
    return f"S{setting[1:]}" if found[0][0].isupper() else setting
