"""Guesses a check from a table's columns and the names in the claim, never from its result."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from claimcheck.casefile.editing import get, listed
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
    values, named = values or {}, {}
    for column in columns:
        held = list(values.get(column.name, ()))
        if column.type == "date":  # A claim may give only the year of a month or a day.
            held = sorted({*re.findall(r"\d{4}", " ".join(held))} - set(held)) + held
        if column.type in ("label", "date") and (said := _said(held, claim)):
            named[column.name] = sorted(said, key=held.index) if column.type == "date" else said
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
    starters = starters or list(filter(None, [_by_type(keys, types)]))
    said = _said(types, claim)
    swapped = [new for guess in starters[:3] for new in _swaps(guess, keys, said, types)]
    labels = {name: found for name, found in named.items() if types[name] == "label"}
    periods = {name: found for name, found in named.items() if types[name] == "date"}
    mentions = Counter(said) + Counter({name: len(found) for name, found in labels.items()})
    ranked = sorted(starters + swapped, key=lambda g: -sum(mentions[c] for c in _columns(g, keys)))
    found: list[Guess] = []
    for guess in (_with_labels(guess, keys, labels) for guess in ranked):
        found += [_with_periods(guess, keys, periods, claim), guess]
    return list({repr(guess): guess for guess in found + ranked}.values())


def _by_type(keys: Mapping[str, Key], types: Mapping[str, str]) -> Guess:
    """For a kind with no guess of its own: a column of its name, or the first of its type."""
    guess: Guess = {}
    for name, key in keys.items():
        free = [column for column in types if column not in guess.values() and key.names]
        alike = [column for column in free if fold(column) == name]
        fitting = [column for column in free if key.required and key.fits(types[column])]
        guess |= {name: found[0]} if (found := alike or fitting) else {}
    return guess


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
        key = keys.get(name) if isinstance(column, str) else None
        if key and key.names in ("number", "count") and column not in said:
            unused = (other for other in said if other not in _columns(guess, keys))
            yield from (guess | {name: new} for new in unused if key.fits(types[new]))


def _with_labels(guess: Guess, keys: Mapping[str, Key], named: Mapping[str, list[str]]) -> Guess:
    """The claim's own groups and subject. Other labels that it names pick the rows."""
    fitted = dict(guess)
    for name, key in keys.items():
        if not (found := named.get(str(get(guess, (key.value_of or "", 0))))):
            continue
        if isinstance(old := guess.get(name), list):
            fitted[name] = list(dict.fromkeys([*found, *old]))[: len(old)]
        elif old or key.basic:
            fitted[name] = found[0]
    # Two columns may spell one thing, as a name and its code do, so each label picks once.
    columns = {found[0]: name for name, found in named.items() if name not in _columns(guess, keys)}
    where = {name: label for label, name in columns.items()}
    return fitted | ({"where": guess.get("where", {}) | where} if where else {})


def _with_periods(
    guess: Guess, keys: Mapping[str, Key], named: Mapping[str, list[str]], claim: str
) -> Guess:
    """Two periods in the claim are a start and an end. One is a start only after "since"."""
    dated = {n: key for n, key in keys.items() if str(guess.get(key.value_of or "")) in named}
    if not dated:
        return guess
    periods = named[guess[next(iter(dated.values())).value_of or ""]]
    is_start = periods[1:] or re.search(rf"(since|from) {re.escape(fold(periods[0]))}", fold(claim))
    start = next((name for name in ("from", "since") if name in dated and is_start), None)
    end = next((name for name in ("to", "at") if name in dated), None)
    ends = {start: periods[0]} if start else {}
    return guess | ends | ({end: periods[-1]} if end and (periods[1:] or not start) else {})
