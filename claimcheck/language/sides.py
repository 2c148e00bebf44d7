"""Where does a sentence name each of the things compared?"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from claimcheck.language.sentences import Sentence
from claimcheck.language.thesaurus import SAME_GROUP
from claimcheck.language.vocabulary import EVIDENCE, FILLER
from claimcheck.language.words import (
    YEAR,
    Cue,
    Word,
    level,
    listed,
    overlaps,
    stem,
    stems,
    words_in,
)
from claimcheck.model.findings import Side

Mark = tuple[str, bool]
"""A stem, and whether it is negated, as in "unvaccinated" or "non-smokers"."""

_WITHOUT = Cue(
    r"""(?:non|no|never|(?:without|outside(?: of)?|(?:away|far) from|skipped|
    lack(?:s|ed|ing)?|(?:not|\w+n't|never) (?:been )?(?:get|got|
    given|receive\w*|take|taking|taken|have|had|use|using|on|in|work|attend|join|sent|wear\w*|wore|
    offered|assigned)|(?:who|that) \w+ ?(?:not|n't)|(?<=s )not)(?: the| an?| any)?)$"""
)
_THE_REST = Cue(
    r"""(?:those|people|\w+s) (?:(?:who|that) (?:did|do|were|are|had|have) ?(?:not|n't)|
    (?:who \w+ )?without(?: it| one)?)(?=[.,;]|$)|the (?:rest|others)(?! of)|every(?:one|
    body) else"""
)
_NEGATOR = Cue(r"non|no(?=-)|(?P<wide>no|not|without|never|outside)")
_INITIALS = {"f": "female", "m": "male"}
_IN_ONE_WORD = Cue(
    r"(?P<poor>low(?:er)?[ -]income)|(?P<rich>high(?:er)?[ -]income)|(?P<private>for[ -]profit)"
)
_EARLIER = Cue(r"before|earlier|baseline|pre(?:test)?|previous|last year|then")
_LATER = Cue(r"(?:after|later|post(?:[ -]?test)?|follow[ -]?up|this year|now)$")
_UNITS_OF_TIME = stems("day night week month year")
_COUNTING = listed("per a each every one two three four five six seven ten few last next these")
_TELLING = listed("new higher lower more less larger smaller before after")


class Naming(NamedTuple):
    side: int
    start: int
    end: int


class SideFinder:
    """Knows each side by the words of its name that the others lack, and their synonyms."""

    def __init__(self, sides: Sequence[Side], label: str) -> None:
        # A column set against a benchmark goes by the measure's own name, which names no side.
        nameless = Side(name="", words="")
        sides = [nameless if level(label) in map(level, (s.name, s.words)) else s for s in sides]
        own = [_marks(side.name) | _marks(side.words) for side in sides]
        for marks, side in zip(own, sides, strict=True):
            if found := _IN_ONE_WORD.opens(level(side.name)):
                marks |= _marks(found.lastgroup or "")
        if sorted(level(side.name) for side in sides) == list(_INITIALS):
            for marks, side in zip(own, sides, strict=True):
                marks |= _marks(_INITIALS[level(side.name)])
        self._count = len(sides)
        self.words = {word.text for side in sides for word in words_in(level(side.name))}
        self.words -= {word.text for word in words_in(level(label))}
        self._sides: dict[Mark, int] = {}
        for index, marks in enumerate(own):
            others = set().union(*own[:index], *own[index + 1 :])
            self._sides |= dict.fromkeys(marks - others, index)
        self._learn_phrases(sides)
        self.stems = frozenset(root for marks in own for root, _ in marks)
        for (root, negated), index in list(self._sides.items()):
            for names in SAME_GROUP:
                if root in names and not names & self.stems - {root}:
                    self._sides |= {(name, negated): index for name in names}

    def _learn_phrases(self, sides: Sequence[Side]) -> None:
        phrases = [(phrase, index) for index, side in enumerate(sides) for phrase in _phrases(side)]
        # "North" beside "North East" has no word of its own, so it is known by its whole name.
        phrases += [
            (name, index)
            for index, side in enumerate(sides)
            if index not in self._sides.values()
            and (name := level(side.name)).isalpha()
            and name not in FILLER
        ]
        uses = Counter(phrase for phrase, _ in phrases)
        self._phrases = {phrase: index for phrase, index in phrases if uses[phrase] == 1}
        longest_first = sorted(self._phrases, key=len, reverse=True)
        self._phrase_cue = Cue("|".join(map(re.escape, longest_first)))

    def all(self, sentence: Sentence) -> list[Naming]:
        """Each naming in order; adjacent words that name one side are one naming."""
        in_full = list(self._in_full(sentence))
        by_word = [
            n for n in self._by_word(sentence) if not overlaps(n[1:], (f[1:] for f in in_full))
        ]
        found: list[Naming] = []
        for naming in sorted((*in_full, *by_word), key=lambda naming: naming.start):
            if found and found[-1].side == naming.side and naming.start - found[-1].end <= 1:
                found[-1] = found[-1]._replace(end=naming.end)
            else:
                found.append(naming)
        if self._count == 2 and found and (rest := _THE_REST.find(sentence.text, found[-1].end)):
            found.append(Naming(1 - found[-1].side, *rest.span()))
        return found

    def _in_full(self, sentence: Sentence) -> Iterator[Naming]:
        """Names such as "Under 30" and "Double room", whose single words would mislead."""
        for found in self._phrase_cue.all(sentence.text) if self._phrases else ():
            side = self._phrases[found[0]]
            negated = self._count == 2 and _WITHOUT.closes(sentence.text, found.start())
            yield Naming(1 - side if negated else side, *found.span())

    def _by_word(self, sentence: Sentence) -> Iterator[Naming]:
        negated_up_to = -1
        for index, word in enumerate(sentence.words):
            known = (m for m in ((word.stem, False), _unprefixed(word)) if self._knows(m[0]))
            if not (mark := next(known, None)) or not _is_name(sentence, index):
                continue
            root, negated = mark
            # One "not" covers the whole of "not sent a text".
            link = sentence.text[negated_up_to : word.start] if negated_up_to >= 0 else None
            carried = link in (" ", " a ", " an ", " the ") and (root, True) in self._sides
            without = _WITHOUT.closes(sentence.text, word.start)
            if carried or without or sentence.text.startswith("-free", word.end):
                negated, negated_up_to = True, word.end
            start = without.start() if without else word.start
            if (root, negated) in self._sides:
                yield Naming(self._sides[root, negated], start, word.end)
            elif self._count == 2:
                yield Naming(1 - self._sides[root, not negated], start, word.end)

    def _knows(self, root: str) -> bool:
        return (root, True) in self._sides or (root, False) in self._sides


def later_side(sides: Sequence[Side]) -> int | None:
    """Which of two sides is the later period, if they are periods."""
    if len(sides) != 2:
        return None
    first, second = names = [level(side.name).replace("_", " ") for side in sides]
    if (a := YEAR.find(first)) and (b := YEAR.find(second)) and a[0] != b[0]:
        return int(b[0] > a[0])
    earlier = [1 - index for index, name in enumerate(names) if _EARLIER.find(name)]
    later = [index for index, name in enumerate(names) if _LATER.opens(name)]
    return next(iter(earlier or later), None)


def _unprefixed(word: Word) -> Mark:
    for prefix in ("non", "un"):
        if word.text.startswith(prefix) and len(word.text) > len(prefix) + 4:
            return stem(word.text.removeprefix(prefix)), True
    return word.stem, False


def _phrases(side: Side) -> set[str]:
    name, words = (" ".join(level(text).split()) for text in (side.name, side.words))
    words = words.removeprefix("the ")
    phrases = {name} if " " in name else {words, name}
    phrases |= {word for word in name.split() if "-" in word}  # "five-day" of "five-day week"
    rest = {"elsewhere"} if name.startswith(("other", "all other", "rest", "the rest")) else set()
    return {phrase for phrase in phrases if phrase and not phrase.isalnum()} | rest


def _marks(name: str) -> set[Mark]:
    text = level(name)
    words = words_in(text)
    telling = [
        word
        for word in words
        if word.text not in FILLER
        or word.text in _TELLING
        or (word is words[-1] and word.text == "a")
    ]
    # "Without" negates the rest of the name, and "non" only the next word.
    scopes = [(n.end(), len(text) if n["wide"] else n.end() + 2) for n in _NEGATOR.all(text)]
    return {
        (root, prefixed or overlaps((word.start, word.end), scopes))
        for word in telling
        if not _NEGATOR.opens(word.text)
        for root, prefixed in [_unprefixed(word)]
    }


def _is_name(sentence: Sentence, index: int) -> bool:
    """Tells "class A" from "a class", "day staff" from "30 days", "new stent" from "new study"."""
    words, word = sentence.words, sentence.words[index]
    previous = words[index - 1].text if index else ""
    following = words[index + 1] if index + 1 < len(words) else None
    if word.text.removesuffix("'s") == "a":
        article = not index and word.text == "a" and following and following.text not in FILLER
        return sentence.written[word.start] == "A" and not article
    if word.text.isdigit():
        return bool(YEAR.opens(word.text))
    counted = previous in _COUNTING or previous.isdigit()
    if word.stem in _UNITS_OF_TIME and counted and words[index - 1].end + 1 == word.start:
        return bool(following and following.text.startswith(("shift", "work")))
    if word.text in _TELLING:
        return bool(
            following and following.stem not in EVIDENCE and following.text not in FILLER
        ) or (previous == "the" and not (following and following.stem in EVIDENCE))
    return True
