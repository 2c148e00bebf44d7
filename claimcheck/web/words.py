"""The workbench's words for keys and choices, with a key's own name where it has none."""

import re
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

from claimcheck.render.desk import Desk


@dataclass(frozen=True)
class Words:
    desk: Desk

    def __call__(self, key: str, otherwise: str = "", /, **values: Any) -> str:
        try:
            return self.desk.say(f"web.{key}", **values)
        except KeyError:
            return otherwise

    def label(self, scope: str, name: str) -> str:
        return self(f"key.{scope}.{name}.label", spaced(name))

    def hint(self, scope: str, name: str, description: str = "") -> str:
        return self(f"key.{scope}.{name}.hint", description)

    def choice(self, key: str, word: str) -> str:
        return self(f"choice.{key}.{word}") or self(f"choice.any.{word}", spaced(word))


def spaced(name: str) -> str:
    return name.replace("_", " ").capitalize()


def with_examples(text: str) -> Markup:
    """A description whose `examples` stand out, without the brackets that a form does not need."""
    parts = re.split(r"`([^`]*)`", text)
    return Markup().join(
        Markup("<i>{}</i>").format(re.sub(r"[\[\]{}]", "", part)) if at % 2 else escape(part)
        for at, part in enumerate(parts)
    )
