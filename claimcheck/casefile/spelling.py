"""Writes nested text as YAML that reads back as the same text."""

import json
import re
from typing import Any

from claimcheck.casefile.yaml_text import NULLS

_PLAIN = re.compile(r"([^\W_]|[$£€“‘]|[-+.]\d)[^:#\[\]{}]*(?<! )")
_WIDTH = 80


def scalar(text: str, *, in_brackets: bool = True) -> str:
    if not text.isprintable():
        # JSON's strings are YAML's too, once what cannot be printed is escaped.
        quoted = json.dumps(text, ensure_ascii=False)
        return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
    if _PLAIN.fullmatch(text) and text not in NULLS and not (in_brackets and "," in text):
        return text
    return "'" + text.replace("'", "''") + "'"


def inline(value: Any, *, in_brackets: bool = False) -> str:
    """On one line."""
    if isinstance(value, dict):
        pairs = (f"{scalar(key)}: {inline(item, in_brackets=True)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(inline(item, in_brackets=True) for item in value)}]"
    return scalar(str(value), in_brackets=in_brackets)


def block(value: dict[str, Any] | list[Any], indent: int = 0) -> str:
    """A line for each key or item, each starting with a line break."""
    margin = "\n" + " " * indent
    if isinstance(value, dict):
        return "".join(
            f"{margin}{scalar(key)}:{after_key(item, indent)}" for key, item in value.items()
        )
    items = (
        block(item, indent + 2).lstrip() if item and isinstance(item, dict) else inline(item)
        for item in value
    )
    return "".join(f"{margin}- {item}" for item in items)


def after_key(value: Any, indent: int) -> str:
    """What follows the colon of a key that stands at this indent."""
    if isinstance(value, dict | list) and value and (not indent or len(inline(value)) > _WIDTH):
        return block(value, indent + 2)
    if isinstance(value, str) and _is_paragraphs(value):
        margin = "\n" + " " * (indent + 2)
        ending = "" if value.endswith("\n") else "-"
        return f" |{ending}" + "".join(margin + line for line in value.splitlines())
    return f" {inline(value)}"


def _is_paragraphs(text: str) -> bool:
    lines = text.removesuffix("\n").split("\n")
    return len(lines) > 1 and all(line.isprintable() and line[:1].strip() for line in lines)
