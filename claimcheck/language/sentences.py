"""Cuts a text into sentences and clauses, and finds its attributed quotations."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from claimcheck.language.words import Cue, Span, Word, level, listed, words_in

LONGEST = 700
"""Longer runs are cut, so that the time stays linear in a text with no full stops."""

_PARAGRAPH = re.compile(r"[^\n]*\S[^\n]*(?:\n[^\n]*\S[^\n]*)*|[^\n]+")
_STOP = re.compile(r"""[.!?…]{1,4}["'”’)\]]{0,3}(?=\s)|\n""")
_QUOTATION = re.compile(r""""[^"]+(?:"|$)|(?<![\w.,])'(?=\w)(?:[^']|'(?=\w)){1,600}'(?!\w)""")
_SHORT_FORMS = listed("mr mrs ms dr prof st vs v e.g i.e u.s u.k approx gov sen rep inc fig jr")
_RUNS_ON = listed(
    "a an the of to in on at for by with from and or but that than as is was were are said says "
    "not whether if among against"
)
_CLAUSE_BREAK = Cue(
    r"""[;—]|:(?!\d)| [–-]{1,2} |but|although|though|whereas|while|however|even so|
    , (?:and|so|yet|which|who|with)|and (?=(?:it|this|that|they|there|the \w+ (?:is|are|was)) )"""
)
SPEECH = Cue(
    r"""said|says?|saying|told|tells|wrote|writes|according to|in the words of|put it|
    (?<!insurance )(?<!injury )(?<!compensation )claim(?:s|ed|ing)?|argu(?:e[sd]?|ing)|
    insist(?:s|ed|ing)?|alleg\w+|accus\w+|contend(?:s|ed)?|maintain(?:s|ed)|warn(?:s|ed)?|
    assert(?:s|ed|ions?)?|believe[sd]?|thinks?|suspects?|fears?|complain(?:s|ed)?|declared|
    (?<!to )blame[sd]?|tout(?:s|ed)|boast(?:s|ed)|testified|sued|suing|lawsuit|
    (?:call(?:s|ed)|describe[sd]) (?:it|this|the)|(?:he|she|they) (?:added|asked|explained)|
    (?:stated|states|announced|reported|suggested|concluded) that|(?:view|opinion),|
    (?:idea|notion|theory|belief|suggestion|hypothesis|suspicion|charge|worry|concerns?) that"""
)


@dataclass(frozen=True)
class Sentence:
    """`text` is `written` in level form. Spans count from `start`, its place in the story."""

    start: int
    written: str
    text: str
    quotations: tuple[Span, ...] = ()

    @cached_property
    def words(self) -> list[Word]:
        return words_in(self.text)

    @cached_property
    def clauses(self) -> list[Span]:
        cuts = [found.start() for found in _CLAUSE_BREAK.all(self.text)]
        return list(pairwise(sorted({0, *cuts, len(self.text)})))

    @property
    def whole(self) -> Span:
        return 0, len(self.text)

    def clause_at(self, place: int) -> Span:
        return next((span for span in self.clauses if place < span[1]), self.clauses[-1])

    def between(self, start: int, end: int) -> list[Word]:
        """The words that begin in this stretch."""
        first, last = (bisect_left(self.words, at, key=lambda w: w.start) for at in (start, end))
        return self.words[first:last]

    def before(self, place: int, count: int) -> list[Word]:
        """Up to `count` words of the same clause that come before a place."""
        return self.between(self.clause_at(place)[0], place)[-count:]

    def after(self, place: int, count: int) -> list[Word]:
        """Up to `count` words of the same clause that follow a span ending here."""
        return self.between(place, self.clause_at(place - 1)[1])[:count]


def sentences_in(story: str) -> Iterator[Sentence]:
    speaking = False
    for paragraph in _PARAGRAPH.finditer(story):
        written, text = paragraph[0], level(paragraph[0])
        quotations = [found.span() for found in _QUOTATION.finditer(text)]
        # A quotation may run on into a paragraph that does not name the speaker again.
        runs_on: bool = speaking and text.lstrip().startswith(('"', "'"))
        if quotations and not runs_on and not _names_a_speaker(text, quotations):
            quotations = []
        speaking = bool(quotations)
        for start, end in _sentence_spans(written):
            first = bisect_left(quotations, start, key=lambda span: span[1])
            last = bisect_left(quotations, end, key=lambda span: span[0])
            inside = tuple((a - start, b - start) for a, b in quotations[first:last])
            yield Sentence(paragraph.start() + start, written[start:end], text[start:end], inside)


def _names_a_speaker(text: str, quotations: list[Span]) -> bool:
    introduced = any(text[max(0, start - 2) : start] == ": " for start, _ in quotations)
    # The verb may be any at all in `"It works," Dr A noted.`
    signed = any(text[end - 2 : end - 1] == "," for _, end in quotations)
    return introduced or signed or bool(SPEECH.find(text))


def _sentence_spans(paragraph: str) -> Iterator[Span]:
    stops = [stop.end() for stop in _STOP.finditer(paragraph) if _ends_sentence(paragraph, stop)]
    for start, end in pairwise([0, *stops, len(paragraph)]):
        while start < end:
            cut = end
            if end - start > LONGEST:
                cut = max(paragraph.rfind(" ", start, start + LONGEST), start + LONGEST // 2)
            piece = paragraph[start:cut]
            if piece.strip():
                yield cut - len(piece.lstrip()), start + len(piece.rstrip())
            start = cut


def _ends_sentence(paragraph: str, stop: re.Match[str]) -> bool:
    following = paragraph[stop.end() : stop.end() + 40].lstrip()[:1]
    last_word = "".join(paragraph[max(0, stop.start() - 20) : stop.start()].lower().split()[-1:])
    if stop[0] == "\n":
        # A headline or list item ends with its line; wrapped prose does not.
        fresh = following.isupper() or following in '-*•"“'
        return fresh and last_word not in _RUNS_ON and not last_word.endswith(",")
    return not following.islower() and not (stop[0] == "." and last_word in _SHORT_FORMS)
