"""Is this stretch of a sentence about the same thing as the finding?"""

import re
from dataclasses import dataclass, field
from functools import cached_property

from claimcheck.language import vocabulary
from claimcheck.language.sentences import Sentence
from claimcheck.language.sides import Naming
from claimcheck.language.subject import DOINGS, NAMES_NOTHING, Subject
from claimcheck.language.thesaurus import terms_in
from claimcheck.language.vocabulary import ELSEWHERE, FILLER, GAP, GENERIC, PEOPLE
from claimcheck.language.words import Cue, Span, Word, level, overlaps, stem, stems

_ESCAPED = Cue(
    r"""(?:(?:not|\w+n't|never|
    failed)(?: to)?(?: be| been| get| got| have| had| catch| need| suffer|
    \sdevelop| report| require)?|no|avoid\w*|escap\w+|free (?:of|from)|without|
    spared)(?: an?| any| the)?$"""
)
_BROKEN_DOWN = Cue(
    r"""within(?! \d| an? | (?:\w+ ){1,2}(?:hour|day|week|month|year|limit))|
    adjust\w*|account(?:ing|ed)? for|into account|controll\w+ for|allow\w+ for|
    like[ -](?:for|with)[ -]like|separately|broken down|subgroups?|(?:same|similar|comparable|
    equivalent)\s(?:jobs?|roles?|grades?|work|age|size)"""
)
ADJUSTMENTS = (
    Cue(r"per (?:head|person|capita|resident)|population"),
    Cue(r"real terms|inflation|(?:in )?today's money"),
)
_TOGETHER = Cue(r"across|combined|taken together|as a whole")
_MORE = Cue(r"(?:more|fewer) (?!cases)(\w+)")
_BACK_HERE = Cue(r"but|here|yet|;|whereas")
_COMPARED = Cue(r"\d\S*, (?:against|compared|well|far|above|below)")
_THINGS = Cue(
    r"""shots?|jabs?|vaccines?|drugs?|season|clinics?|wards?|offic(?:e|es|ers?)|polic(?:y|ies)|
    prevention|training|charit(?:y|ies)|specialists?|experts?|lawyers?|committee|rise"""
)
_EARLIER = ("ago", "before", "earlier", "previously")
_A_RATE = stems("rate risk average figure")
_PASSING = stems(
    """suffer experience develop need report face see saw seen stand stood came come went run ran
    reach end turn year annual now today time use according total full whopping mere"""
)


@dataclass(frozen=True)
class Passage:
    """One sentence, read with one finding in mind. In a claim, everything is about the case."""

    sentence: Sentence
    subject: Subject
    is_claim: bool = False
    previous: "Passage | None" = field(default=None, compare=False, repr=False)

    @cached_property
    def namings(self) -> list[Naming]:
        return self.subject.sides.all(self.sentence)

    @cached_property
    def _names(self) -> list[Span]:
        label = self.subject.label_cue.all(self.sentence.text) if self.subject.finding.label else ()
        return [*((n.start, n.end) for n in self.namings), *(found.span() for found in label)]

    def is_a_name(self, span: Span) -> bool:
        """Is it part of the label or of a side's name, like "lower" in "lower back pain"?"""
        return overlaps(span, self._names)

    @cached_property
    def measures(self) -> list[tuple[Span, int]]:
        """Where the measure is named (1), its complement (-1), or only their setting (0)."""
        text, subject = self.sentence.text, self.subject
        passed_over = FILLER | subject.sides.words  # "voters" are not a case's "voting"
        named = (t for t in terms_in(self.sentence.words) if text[slice(*t[0])] not in passed_over)
        sides = [(naming.start, naming.end) for naming in self.namings]
        found = []
        for span, root in named:
            same = root in subject.measure or root in subject.halves
            sign = subject.sense * (same - (root in subject.opposite))
            # In "a flu shot" the measure only describes one of the sides.
            describes = text[span[1] : span[1] + 1] == " " and _THINGS.opens(text, span[1])
            if sign and not describes and not overlaps((span[0], span[0] + 1), sides):
                escaped = _ESCAPED.closes(text, span[0]) or text[span[1] + 1 :].startswith("free")
                found.append((span, (root not in subject.setting) * (-sign if escaped else sign)))
        return found

    @cached_property
    def subgroups(self) -> list[str]:
        """The subgroups named. A one-letter name counts only as a capital after a word."""
        return [
            name
            for name in self.subject.subgroups
            if (
                re.search(rf"(?<=\w ){re.escape(name)}\b", self.sentence.written)
                if len(name) <= 2
                else re.search(
                    rf"(?<!\w){re.escape(level(name))}(?:s|e?r)?(?!\w)", self.sentence.text
                )
            )
        ]

    @cached_property
    def is_broken_down(self) -> bool:
        """Is it about parts of the data, or an adjusted figure, rather than the plain total?"""
        text = self.sentence.text
        # In "departments turned women away" they are who acted, not how the data are split.
        later = self.sentence.words[0].end if self.sentence.words else 0, len(text)
        split = self.has(self.subject.split_by, later) and not _TOGETHER.find(text)
        adjusted = self.subject.finding.shape != "groups" and any(c.find(text) for c in ADJUSTMENTS)
        return bool(self.subgroups or split or adjusted or _BROKEN_DOWN.find(text))

    @cached_property
    def _elsewhere(self) -> list[int]:
        found = () if self.is_claim else ELSEWHERE.all(self.sentence.text)
        ranked = self.subject.finding.shape == "standing" and self.subject.finding.sides
        return [
            cue.start()
            for cue in found
            if cue[0] not in self.subject.prose and not self.is_a_name(cue.span())
            if self.subject.finding.shape != "change" or not cue[0].endswith(_EARLIER)
            if not (ranked and cue[0].startswith(("other", "nation", "elsewhere")))
            if self.subject.benchmark is None or not cue[0].endswith(("target", "goal"))
        ]

    def is_elsewhere(self, span: Span) -> bool:
        """Are these words about another place, time or study?"""
        if not self._elsewhere:
            return False
        end = self.sentence.clause_at(span[0])[1]
        turns = [turn.start() for turn in _BACK_HERE.all(self.sentence.text, 0, span[0])]
        return any(
            max(turns, default=0) <= place < end
            and (place < span[0] or not _COMPARED.find(self.sentence.text, span[1], place))
            for place in self._elsewhere
        )

    @cached_property
    def is_on_topic(self) -> bool:
        named = self.namings or self.measures
        return bool(self.is_claim or named or self.has(self.subject.topic | GAP | GENERIC))

    @cached_property
    def closeness(self) -> int:
        """How well the sentence fits this finding, to choose among several."""
        said = {word.stem for word in self.sentence.words}
        sides = {naming.side for naming in self.namings}
        return 2 * len(said & self.subject.label) + bool(self.measures) + len(sides)

    def has(self, roots: frozenset[str], span: Span | None = None) -> bool:
        words = self.sentence.between(*span) if span else self.sentence.words
        return any(word.stem in roots for word in words)

    def named_in(self, start: int, end: int) -> list[Naming]:
        return [naming for naming in self.namings if start <= naming.start < end]

    def measured_in(self, start: int, end: int) -> bool:
        return any(start <= span[0] < end for span, _ in self.measures)

    def is_in_unit(self, span: Span) -> bool:
        """Is this number given in the measure's own unit, such as minutes?"""
        finding = self.subject.finding
        units = stems(f"{finding.unit} {finding.label}".replace("_", " "))
        if not finding.unit and self.subject.measure & vocabulary.TIME:
            units |= vocabulary.TIME
        return any(word.stem in units for word in self.sentence.after(span[1], 1))

    def strangers(self, start: int, end: int) -> list[Word]:
        """The words in a stretch that have nothing to do with the case."""
        subject = self.subject
        known = (subject.topic, subject.sides.stems, NAMES_NOTHING, DOINGS, PEOPLE, _PASSING)
        taken = [(n.start, n.end) for n in self.namings] + [span for span, _ in self.measures]
        return [
            word
            for word in self.sentence.between(start, end)
            if word.text not in FILLER
            and not word.text[0].isdigit()
            and not any(word.stem in roots for roots in (*known, vocabulary.EVIDENCE))
            and not overlaps((word.start, word.end), taken)
        ]

    def is_beside_the_measure(self, span: Span) -> bool:
        """As in "cuts cholesterol by 30% and prevents strokes", for a case about strokes."""
        phrase = self.sentence.phrase_at(span[0])
        if phrase == self.sentence.clause_at(span[0]) or self.has(GAP | GENERIC, phrase):
            return False
        if not self.subject.label:
            return self.is_claim and self.sentence.is_subordinate(span[0])
        named = overlaps(phrase, (at for at, _ in self.measures))
        before, after = (
            self.sentence.between(phrase[0], span[0]),
            self.sentence.between(span[1], phrase[1]),
        )
        foreign = any(
            word.text not in FILLER
            and word.stem not in DOINGS | _PASSING | PEOPLE
            and not word.text.isdigit()
            and not self.is_a_name((word.start, word.end))
            for word in (*before, *after)
        )
        return bool(self.measures or self.is_claim) and not named and foreign

    def is_of_another(self, span: Span) -> bool:
        """As in "library spending fell", in a story about spending on parks."""
        start, end = self.sentence.clause_at(span[0])
        said = {word.stem for word in self.sentence.words}
        if self.is_claim or self.subject.label <= said or len(self.subject.label) < 2:
            return False
        return any(self.measured_in(w.end + 1, w.end + 2) for w in self.strangers(start, end)[:1])

    def is_other_matter(self, span: Span) -> bool:
        """Does the clause give a price, a budget or the like, where the case measures none?"""
        if self.is_beside_the_measure(span) and self.sentence.is_subordinate(span[0]):
            return True
        ours = self.subject.measure | self.subject.sides.stems
        clause = self.sentence.clause_at(span[0])
        others = [w for w in self.sentence.between(*clause) if w.text in vocabulary.OTHER_MATTERS]
        others = [word for word in others if word.stem not in ours]
        if not others:
            heads = _MORE.find(self.sentence.text, *clause)  # as in "20% fewer nurses"
            return bool(heads and stem(heads[1]) in PEOPLE and not self.measured_in(*clause))
        # "Of the women who applied, 20% were admitted" is still about admissions.
        nearest = min(abs(word.start - span[0]) for word in others)
        later = [at[0] for at, _ in self.measures if span[1] <= at[0] < clause[1]]
        return not later and all(abs(at[0] - span[0]) > nearest for at, _ in self.measures)

    def _names_something_else(self, span: Span) -> bool:
        """The claim's "go home" is on topic in a case about deaths, yet is not the measure."""
        clause, subject = self.sentence.clause_at(span[0]), self.subject
        if any(not overlaps((w.start, w.end), [span]) for w in self.strangers(*clause)):
            return True
        own_words = subject.topic - subject.sides.stems - PEOPLE - GAP
        words = (w for w in self.sentence.between(*clause) if not span[0] <= w.start < span[1])
        lower_case = (w for w in words if not self.sentence.written[w.start].isupper())
        return not self.has(_A_RATE, clause) and any(w.stem in own_words for w in lower_case)

    def polarity(self, span: Span) -> int:
        """Is what is counted here the measure (1), its complement (-1), or something else (0)?"""
        start, end = self.sentence.clause_at(span[0])
        if self.is_other_matter(span):
            return 0
        near = [(at, sign) for at, sign in self.measures if start <= at[0] < end]
        if not near and self._names_something_else(span):
            return 0
        if near := near or self.measures:
            near = [measure for measure in near if measure[1]] or near
            return min(near, key=lambda m: max(m[0][0] - span[1], span[0] - m[0][1]))[1]
        return int(self.is_on_topic)
