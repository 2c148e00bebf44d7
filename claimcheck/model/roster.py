"""The people whom a casefile screens, and what its outputs call them instead of their names."""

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


@dataclass(frozen=True)
class Named:
    """One way in which a table spells a person's `name`, and the first row that has it."""

    spelling: str
    name: str
    row: int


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
        self._subjects: dict[Key, Named] = {}
        self._pseudonyms: dict[str, str] = {}

    def withhold(self, people: Iterable[Named]) -> None:
        for person in people:
            if key := _key(_words(person.spelling)):
                self._people.setdefault(key, person)
                self._lengths.add(len(key))
                self._parts.update(key)

    def withhold_parts(self, name: str, noun: str) -> None:
        """For the person that a claim is about, whom a reporter also calls by surname alone."""
        words = _words(name)
        if not (person := self._people.get(_key(words))):
            return
        for part in _key(word for word in words if word.isalpha() and len(word) > 1):
            # "Trader" in "Trader 7" is nobody's name.
            shared = sum(part in key for key in self._people) > max(3, len(self._people) / 2)
            if not shared and part not in _key(_words(noun)):
                self._subjects[part,] = person
                self._lengths.add(1)

    def pseudonym(self, name: str, noun: str) -> str:
        """Letters go in the order of asking, skipping any that could be taken for a real name."""
        name = fold(name)
        while name not in self._pseudonyms:
            letters = next(self._letters)
            made = f"{noun[:1].upper()}{noun[1:]} {letters}"
            if not {_key([letters]), _key(_words(made))} & self._people.keys():
                self._pseudonyms[name] = made
        return self._pseudonyms[name]

    def _match(self, text: str, words: list[re.Match[str]]) -> Named | None:
        key = _key(word[0] for word in words)
        person = self._people.get(key)
        start, end = words[0].start(), words[-1].end()
        found = text[start:end]
        if len(key) == 1 and key in self._subjects and not found.islower():
            return self._subjects[key]
        if not person:
            return None
        if len(found) < 3 or not any(map(str.isalpha, found)):
            # A number or an initial is a name only where a message quotes it.
            is_quoted = start > 0 and text[start - 1] in _QUOTES and text[end : end + 1] in _QUOTES
            return person if is_quoted else None
        is_ordinary_word = len(key) == 1 and found.islower() and found not in person.spelling
        return None if is_ordinary_word else person

    def hide(self, text: str) -> str:
        """The text with each name replaced by its pseudonym or, failing that, by its row."""
        if self._parts.isdisjoint(_key(_words(text))):
            return text
        text = unicodedata.normalize("NFC", text)
        words, pieces, done, at = list(_WORD.finditer(text)), [], 0, 0
        while at < len(words):
            runs = (words[at : at + length] for length in sorted(self._lengths, reverse=True))
            run, person = next(((r, p) for r in runs if (p := self._match(text, r))), ([], None))
            if person:
                instead = self._pseudonyms.get(fold(person.name))
                pieces += [text[done : run[0].start()], instead or self._unlisted(person.row)]
                done = run[-1].end()
            at += len(run) or 1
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
