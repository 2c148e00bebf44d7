"""Words, their stems, and the two ways of looking for them: cues and listed phrases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

Span = tuple[int, int]

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_LOOKALIKES = str.maketrans("’‘“”−‑‐\u00a0\u202f\u2009\n\r\t", "''\"\"---      ")
_ADDED = re.compile(r"(?<=...)(?:ness|(?<!p)(?<!like)ly)$")
_ENDINGS = ("ation", "ating", "ated", "ied", "ing", "ion", "ial", "ate", "ed", "er", "al", "e")


class Word(NamedTuple):
    text: str
    stem: str
    start: int
    end: int


class Cue:
    """A pattern of whole words, in which white space at the start of a line is only layout.

    It is compiled when first used, since every run reads a claim and few need every cue.
    """

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        pattern = "".join(line.lstrip() for line in self._pattern.splitlines())
        return re.compile(rf"(?:(?<!\w)|(?!\w))(?:{pattern})(?:(?!\w)|(?<!\w))")

    def find(self, text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        return self._regex.search(text, start, len(text) if end is None else end)

    def all(self, text: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
        return self._regex.finditer(text, start, len(text) if end is None else end)

    def opens(self, text: str, start: int = 0) -> re.Match[str] | None:
        """A match at the first word from `start` on."""
        while text[start : start + 1] in (" ", "-"):
            start += 1
        return self._regex.match(text, start)

    def closes(self, text: str, end: int) -> re.Match[str] | None:
        """A match that runs up to the last word before `end`. The pattern must end in `$`."""
        while end and text[end - 1] in " -":
            end -= 1
        return self._regex.search(text, max(0, end - 80), end)


def level(text: str) -> str:
    """Lower case with plain quotes and spaces, and every character still in its place."""
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = "".join(letter.lower()[0] for letter in text)
    return lowered.translate(_LOOKALIKES)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """What "injury", "injuries" and "injured" share. Crude, but the same for story and case."""
    word = word.removesuffix("'s")
    if len(word) > 3 and not word.endswith(("ss", "us", "is")):
        word = word[:-3] + "y" if word.endswith("ies") and len(word) > 4 else word.removesuffix("s")
    word = _ADDED.sub("", word)
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("eed"):
            word = word.removesuffix(ending)
            break
    word = word.removesuffix("y") if len(word) > 3 else word
    word = word.removesuffix("er") if len(word) > 4 else word  # "recovered" as for "recover"
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def words_in(levelled: str) -> list[Word]:
    return [Word(found[0], stem(found[0]), *found.span()) for found in _WORD.finditer(levelled)]


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


def stems(words: str) -> frozenset[str]:
    return frozenset(word.stem for word in words_in(level(words)))


def overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


class Phrases:
    """A desk's list of words and phrases, found in any ordinary inflection."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, list[set[str]]]]] = {}
        for phrase in sorted(phrases, key=len, reverse=True):
            forms = [_inflections(word.text) for word in words_in(level(phrase))]
            for first in forms[0] if forms else ():
                self._by_first_word.setdefault(first, []).append((phrase, forms))

    def all(self, words: Sequence[Word]) -> Iterator[tuple[str, Span]]:
        """Each phrase found, as it was listed, and where."""
        for index, first in enumerate(words):
            for phrase, forms in self._by_first_word.get(first.text, ()):
                run = words[index : index + len(forms)]
                if sum(w.text in f for w, f in zip(run, forms, strict=False)) == len(forms):
                    yield phrase, (first.start, run[-1].end)
                    break


@lru_cache(maxsize=16)
def phrases(listed: tuple[str, ...]) -> Phrases:
    return Phrases(listed)


def _inflections(word: str) -> set[str]:
    if len(word) < 4:
        return {word, word + "s"}
    root = word.removesuffix("e")
    forms = {word + ending for ending in ("", "s", "'s", "ly", "n")}
    forms |= {root + ending for ending in ("es", "ed", "ing", "ion", "ory", "ers")}
    return forms | {word[:-1] + "ies", word[:-1] + "ied"} if word.endswith("y") else forms


YEAR = Cue(r"(?:1[89]|20)\d\d")
