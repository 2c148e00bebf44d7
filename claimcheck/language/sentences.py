"""Cuts a text into sentences and clauses, and finds its attributed quotations."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from claimcheck.language.words import Cue, Span, Word, level, listed, overlaps, words_in

LONGEST = 700
"""Longer runs are cut, so that the time stays linear in a text with no full stops."""

PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_STOP = re.compile(r"""[.!?…]{1,4}["'”’)\]]{0,3}(?=\s)|\n""")
_QUOTATION = re.compile(r""""[^"]+(?:"|$)|(?<![\w.,])'(?=\w)(?:[^']|'(?=\w)){1,600}'(?!\w)""")
_SHORT_FORMS = listed("mr mrs ms dr prof st vs v e.g i.e u.s u.k approx gov sen rep inc fig jr")
_RUNS_ON = listed(
    "a an the of to in on at for by with from and or but that than as is was were are said says "
    "not whether if among against"
)
_CLAUSE_BREAK = Cue(
    r"""[;—]|:(?!\d)| [–-]{1,2} |but|although|though|whereas|while|even so|
    , (?:and|so|yet|which|who|with|it|it's)|
    and (?=(?:it|this|that|they|there|the \w+ (?:is|are|was)) )"""
)
_SUBORDINATE = Cue(
    r"""where|when|even as|despite|because|with(?= \S+ (?:more|less|fewer))|(?:since|
    after)(?= (?:the|an?|its?|they) )"""
)
_AND = Cue(r"and(?! a half)|since|after")
_OPENING_CLAUSE = re.compile(
    r"(?:(?:even )?(?:al)?though|while|whereas|because|despite|since|when|after|with)\b.*?(?=, )"
)
_ASIDE = re.compile(
    r", (?:which|who|whose|where|including|however|though|of course)\b(?:[^,;]|,\d)*, "
    r"|—[^—]+—| – [^–]+ – "
)
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S*[^\s.,;:)]")
SPEECH = Cue(
    r"""said|says?|saying|(?:told|tells)(?! lies| a lie)|wrote|writes|according to|
    in the words of|put it|
    (?<!insurance )(?<!injury )(?<!compensation )claim(?:s|ed|ing)?|argu(?:e[sd]?|ing)|insist(?:s|
    ed|ing)?|alleg\w+|accus\w+|contend(?:s|ed)?|maintain(?:s|ed)|warn(?:s|ed)?|assert(?:s|ed|
    ions?)?|believe[sd]?|thinks?|assume[sd]?|(?:is|are|remains?) (?:convinced|adamant)|
    attribut(?:es|ed)|suspects?|fears?|complain(?:s|ed)?|declared|(?<!to )blame[sd]?|(?:tout|hail|
    brand|dismiss|reckon|recall)(?:s|es|ed)|(?:promise|advertise|praise)[sd]|boast(?:s|ed)|
    testified|sued|suing|lawsuit|(?:call(?:s|ed)|describe[sd]) (?:it|this|the)|(?:he|she|
    they) (?:added|asked|explained)|(?:stated|states|announced|reported|suggested|concluded) that|
    (?:view|opinion),|(?:idea|notion|theory|belief|suggestion|hypothesis|suspicion|charge|worry|
    concerns?) that"""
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
    def asides(self) -> list[Span]:
        """Insertions such as ", who are younger,", around which the clause carries on."""
        return [found.span() for found in _ASIDE.finditer(self.text)]

    @cached_property
    def clauses(self) -> list[Span]:
        cuts = [found.start() for found in _CLAUSE_BREAK.all(self.text)]
        cuts += [found.end()] if (found := _OPENING_CLAUSE.match(self.text)) else []
        cuts = [cut for cut in cuts if not self.is_aside(cut)]
        return list(pairwise(sorted({0, *cuts, len(self.text)})))

    @property
    def whole(self) -> Span:
        return 0, len(self.text)

    def clause_at(self, place: int) -> Span:
        around = (span for span in (*self.asides, *self.clauses) if span[0] <= place < span[1])
        return next(around, self.clauses[-1])

    def phrase_at(self, place: int) -> Span:
        """The part of a clause between words such as "and", "where" and "since"."""
        start, end = self.clause_at(place)
        cuts = [found.start() for found in _SUBORDINATE.all(self.text, start, end)]
        cuts += [self.text.find(", ", cut, end) for cut in cuts]
        cuts += [found.start() for found in _AND.all(self.text, start, end)]
        return max(c for c in (start, *cuts) if c <= place), min(
            [end, *(c for c in cuts if c > place)]
        )

    def is_subordinate(self, place: int) -> bool:
        """Is it in a part that has a subject of its own, as in "where rents are 10% lower"?"""
        return bool(_SUBORDINATE.opens(self.text, self.phrase_at(place)[0]))

    def is_aside(self, place: int) -> bool:
        return overlaps((place, place + 1), self.asides)

    def skips(self, place: int, stretch: Span) -> bool:
        """Is this place in an aside that the stretch passes over?"""
        return any(stretch[0] < start <= place < end <= stretch[1] for start, end in self.asides)

    def between(self, start: int, end: int) -> list[Word]:
        """The words that begin in this stretch, without its asides."""
        words = self.words[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return [w for w in words if not self.skips(w.start, (start, end))] if self.asides else words

    @cached_property
    def _starts(self) -> list[int]:
        return [word.start for word in self.words]

    def before(self, place: int, count: int) -> list[Word]:
        """Up to `count` words of the same clause that come before a place."""
        return self.between(self.clause_at(place)[0], place)[-count:]

    def after(self, place: int, count: int) -> list[Word]:
        """Up to `count` words of the same clause that follow a span ending here."""
        return self.between(place, self.clause_at(place - 1)[1])[:count]


def sentences_in(story: str) -> Iterator[Sentence]:
    speaking = False
    for paragraph in PARAGRAPH.finditer(story):
        written = paragraph[0]
        text = _ADDRESS.sub(lambda address: " " * len(address[0]), level(written))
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
