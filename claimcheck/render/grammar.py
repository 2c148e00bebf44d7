"""Capitals, full stops and lists, for fitting one piece of text inside another."""

import re
from collections.abc import Sequence

from claimcheck.render import lexicon


def opening(text: str) -> str:
    """With a capital letter, leaving names such as "eBay" and "pH" alone."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def closing(text: str) -> str:
    """Set inside a sentence: its first word loses its capital if it is surely not a name."""
    first = text.split()[0].lower() if text else ""
    ordinary = first in lexicon.PLURALS | lexicon.ARTICLES | lexicon.LEAD_INS
    return text[0].lower() + text[1:] if ordinary else text


def stop(text: str) -> str:
    """With a full stop, unless it already ends a sentence."""
    return text if re.search(r"[.!?][\"'”’)]?$", text) else f"{text}."


def unstop(text: str) -> str:
    """Without its full stop, to be quoted inside another sentence."""
    return text.removesuffix(".")


def bare(words: str) -> str:
    """A noun phrase without its article, as a chart's label."""
    return words.removeprefix("the ")


def listing(items: Sequence[str], joiner: str = "and") -> str:
    """As in "a", "a and b", "a, b and c"."""
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def an(noun: str) -> str:
    """With its article: "a gap", "an excess"."""
    return f"{'an' if noun[:1].lower() in 'aeio' or noun[:2] in ('un', 'up') else 'a'} {noun}"


def plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return {"person": "people"}.get(noun, noun + ("es" if re.search("(s|x|ch|sh)$", noun) else "s"))


def some(items: Sequence[str], most: int = 3) -> str:
    """A list of phrases that stays short however long it is."""
    rest = len(items) - most
    return "; ".join(items[:most]) + (f"; and {rest:,} more" if rest > 0 else "")
