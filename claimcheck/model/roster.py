"""The people whom a casefile screens, and what its outputs call them instead of their names."""

import calendar
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, product
from string import ascii_uppercase
from typing import Any, TypeVar

from pydantic import BaseModel

from claimcheck.model.base import fold
from claimcheck.model.errors import Problem

T = TypeVar("T")
Key = tuple[str, ...]
_WORD = re.compile(r"[^\W_]+")
_QUOTES = '"“”'
_PROSE_BEFORE, _PROSE_AFTER = re.compile(r"(^|[ (])$"), re.compile(r"[.,;:?)]*( |$)")
_PREFIX = re.compile(r"\b([OD]['’]|(Mrs?|Ms|Dr)\.? )$")
_BODIES = frozenset(("inc", "llc", "llp", "lp", "ltd", "plc", "corp", "trust", "fund", "holdings"))
_NOT_NAMES = frozenset(("the", "of", "and", "in", "on", "at", "to", "an", "no", "one", "he", "it"))


@dataclass(frozen=True)
class Named:
    """One way in which a table spells a person's `name`, and the first row that has it."""

    spelling: str
    name: str
    row: int


_ANYONE = Named("", "", 0)
"""For a surname that several people have."""


def _key(words: Iterable[str]) -> Key:
    """The same for "DOE, Jane" and "Jane Doe", with or without accents."""
    return tuple(sorted(word.lower() if word.isascii() else _unaccented(word) for word in words))


def _unaccented(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word).casefold()))


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


class Roster:
    """One for a casefile, so that a pseudonym means the same person in all of its checks."""

    def __init__(self, unlisted: Callable[[int], str] = str) -> None:
        """`unlisted` gives the words for someone with no pseudonym, from their row."""
        self._unlisted, self._letters = unlisted, _letters()
        self._people: dict[Key, Named] = {}
        self._lengths: set[int] = set()
        self._parts: set[str] = set()
        self._alone: dict[Key, Named] = {}
        self._in_lower_case: set[str] = set()
        self._nouns: set[str] = set()
        self._pseudonyms: dict[str, str] = {}

    def withhold(self, people: Iterable[Named]) -> None:
        for person in people:
            if key := _key(_words(person.spelling)):
                self._people.setdefault(key, person)
                self._lengths.add(len(key))
                self._parts.update(key)

    def withhold_parts(self, text: str, *, is_a_name: bool = False) -> None:
        """A surname or first name alone counts as a name, once a reporter has typed it in `text`.

        Unless the text `is_a_name`, the word needs a capital and must not be part of a firm's name.
        """
        typed = (word for word in _words(text) if is_a_name or not word.islower())
        for part in self._parts.intersection(_key(w for w in typed if w.isalpha() and len(w) > 1)):
            owners = {
                person.name: person
                for key, person in self._people.items()
                if part in key and (is_a_name or _BODIES.isdisjoint(key))
            }
            # "Trader" in "Trader 7" is nobody's name.
            if 0 < len(owners) <= max(3, len(self._people) / 2) and part not in _NOT_NAMES:
                self._alone[part,] = next(iter(owners.values())) if len(owners) == 1 else _ANYONE
                self._lengths.add(1)
                self._in_lower_case.update([part] * is_a_name)

    def pseudonym(self, name: str, noun: str) -> str:
        """Letters go in the order of asking, skipping any that could be taken for a real name."""
        name = fold(name)
        self._nouns.update(_key(_words(noun)))
        while name not in self._pseudonyms:
            letters = next(self._letters)
            made = f"{noun[:1].upper()}{noun[1:]} {letters}"
            if not {_key([letters]), _key(_words(made))} & self._people.keys():
                self._pseudonyms[name] = made
        return self._pseudonyms[name]

    def _stands_for_a_name(self, text: str, start: int, end: int) -> bool:
        """Not in "May 2019", nor in "the price rose"; but in "price_trades.csv"."""
        found, before, after = text[start:end], text[:start], text[end:]
        if found in calendar.month_name and re.search(r"\d", before[-2:] + after[:2]):
            return False
        in_prose = _PROSE_BEFORE.search(before) and _PROSE_AFTER.match(after) and found != text
        return not found.islower() or (_key([found])[0] in self._in_lower_case and not in_prose)

    def _match(self, text: str, words: list[re.Match[str]]) -> Named | None:
        key = _key(word[0] for word in words)
        person = self._people.get(key)
        start, end = words[0].start(), words[-1].end()
        found = text[start:end]
        if not person and key in self._alone and key[0] not in self._nouns:
            return self._alone[key] if self._stands_for_a_name(text, start, end) else None
        if not person:
            return None
        if len(found) < 3 or not any(map(str.isalpha, found)):
            # A number or an initial is a name only where a message quotes it.
            is_quoted = start > 0 and text[start - 1] in _QUOTES and text[end : end + 1] in _QUOTES
            return person if is_quoted else None
        is_ordinary_word = len(key) == 1 and found.islower() and found not in person.spelling
        return None if is_ordinary_word else person

    def named_in(self, text: str) -> Iterator[tuple[int, int, Named]]:
        """Where each name starts and ends, in a text that is in Unicode's composed form."""
        words, at = list(_WORD.finditer(text)), 0
        while at < len(words):
            runs = (words[at : at + length] for length in sorted(self._lengths, reverse=True))
            run, person = next(((r, p) for r in runs if (p := self._match(text, r))), ([], None))
            if person:
                yield run[0].start(), run[-1].end(), person
            at += len(run) or 1

    def hide(self, text: str) -> str:
        """The text with each name replaced by its pseudonym or, failing that, by its row."""
        if self._parts.isdisjoint(_key(_words(text))):
            return text
        text, pieces, done = unicodedata.normalize("NFC", text), [], 0
        for start, end, person in self.named_in(text):
            instead = self._pseudonyms.get(fold(person.name)) or self._unlisted(person.row)
            pieces += [_PREFIX.sub("", text[done:start]), instead]
            done = end
        return "".join([*pieces, text[done:]])

    def hide_in(self, value: T) -> T:
        """A copy of a record, however deep, with every name in it hidden."""
        return self._hidden(value) if self._people else value

    def hide_in_problem(self, problem: Problem) -> Problem:
        return replace(problem, cause=self.hide(problem.cause), remedy=self.hide(problem.remedy))

    def _hidden(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.hide(value)
        if isinstance(value, BaseModel):
            return value.model_copy(update={name: self._hidden(held) for name, held in value})
        if isinstance(value, dict):
            return {self._hidden(name): self._hidden(held) for name, held in value.items()}
        return type(value)(map(self._hidden, value)) if type(value) in (tuple, list) else value
