"""Guesses a check from a table's columns and the names in the claim, never from its result."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from claimcheck.casefile.editing import listed
from claimcheck.checks import KINDS
from claimcheck.model.base import fold
from claimcheck.pipeline.fields import Key, keys_of
from claimcheck.tables.profile import ColumnProfile

Guess = dict[str, Any]
UNCONFIRMED = {"answer": "serious", "note": "The check is still claimcheck's first guess."}
"""The answer to the question of rigour that holds a story until its guess is confirmed."""
_MOST_STARTERS = 40


def guesses(
    kinds: Sequence[str],
    columns: Sequence[ColumnProfile],
    claim: str = "",
    values: Mapping[str, Sequence[str]] | None = None,
) -> Iterator[Guess]:
    """Best first. `values` has each column's labels or periods, to look for in the claim."""
    named = {name: said for name, held in (values or {}).items() if (said := _said(held, claim))}
    found = [{"kind": k} | guess for k in kinds for guess in _of_kind(k, columns, claim, named)]
    yield from found
    # A table whose rows cannot be pooled, as with totals among their parts, can start from a few.
    for column in [column for column in columns if column.type == "label"][:1]:
        few = {"where": {column.name: [label for label, _ in column.top]}}
        yield from (guess | few for guess in found if "where" not in guess)


def _of_kind(
    kind: str, columns: Sequence[ColumnProfile], claim: str, named: Mapping[str, list[str]]
) -> list[Guess]:
    keys, types = keys_of(KINDS[kind]), {column.name: column.type for column in columns}
    starters = list(islice(KINDS[kind].starters(columns), _MOST_STARTERS))
    said = _said(types, claim)
    swapped = [new for guess in starters[:3] for new in _swaps(guess, keys, said, types)]
    mentions = Counter(said) + Counter({n: len(named[n]) for n in named if types[n] == "label"})
    ranked = sorted(starters + swapped, key=lambda g: -sum(mentions[c] for c in _columns(g, keys)))
    fitted = [_with_values(guess, keys, named, types) for guess in ranked]
    return fitted + [guess for guess in ranked if guess not in fitted]


def _said(names: Iterable[str], claim: str) -> list[str]:
    """The names that the claim has, in its order. "Guinea" is not in "Papua New Guinea"."""
    words, found = fold(claim).replace("-", " "), {}
    for name in sorted(names, key=len, reverse=True):
        plain = fold(name).replace("-", " ").replace("_", " ")
        if len(plain) < 3 or plain not in words:
            continue
        if match := re.search(rf"(?<!\w){re.escape(plain)}s?(?!\w)", words):
            found[match.start()] = name
            words = words[: match.start()] + "\0" * len(match[0]) + words[match.end() :]
    return [found[at] for at in sorted(found)]


def _columns(guess: Guess, keys: Mapping[str, Key]) -> set[str]:
    used = (listed(value) for name, value in guess.items() if name in keys and keys[name].names)
    return {column for columns in used for column in columns if isinstance(column, str)}


def _swaps(
    guess: Guess, keys: Mapping[str, Key], said: Sequence[str], types: Mapping[str, str]
) -> Iterator[Guess]:
    """The guess with a column of figures that the claim names, in place of one that it does not."""
    for name, column in guess.items():
        wants = keys[name].names if name in keys and isinstance(column, str) else None
        if wants in ("number", "count") and column not in said:
            unused = (other for other in said if other not in _columns(guess, keys))
            yield from (guess | {name: new} for new in unused if types[new] in (wants, "count"))


def _with_values(
    guess: Guess, keys: Mapping[str, Key], named: Mapping[str, list[str]], types: Mapping[str, str]
) -> Guess:
    """The claim's own groups, periods and subject. Other labels that it names pick the rows."""
    fitted, left = dict(guess), {column: list(found) for column, found in named.items()}
    for name, key in keys.items():
        column = guess.get(key.value_of or "")
        if not isinstance(column, str) or not (found := left.get(column)):
            continue
        if isinstance(old := guess.get(name), list):
            fitted[name] = list(dict.fromkeys([*found, *old]))[: len(old)]
        elif types[column] == "date" and old:
            found.remove(earliest := min(found))
            fitted[name] = earliest
        elif types[column] == "label" and (old or key.basic):
            fitted[name] = found.pop(0)
    unused = named.keys() - _columns(guess, keys)
    where = {name: named[name][0] for name in named if name in unused and types[name] == "label"}
    return fitted | ({"where": where} if where else {})
