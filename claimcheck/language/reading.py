"""Reads a text sentence by sentence, then asks what the whole of it leaves out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from claimcheck.language.advice import Adviser
from claimcheck.language.beyond import beyond_in
from claimcheck.language.caveats import caveats_in, missing_caveats
from claimcheck.language.known import known_figures
from claimcheck.language.matching import Match, Matcher
from claimcheck.language.movements import denied_move, leans
from claimcheck.language.named import is_of_a_part
from claimcheck.language.passage import Passage
from claimcheck.language.sentences import Sentence, sentences_in
from claimcheck.language.sizes import sizes_in
from claimcheck.language.stance import is_denied, is_question
from claimcheck.language.subject import Subject
from claimcheck.language.usage import usages_in
from claimcheck.language.wording import Wording, WordLists
from claimcheck.language.words import Cue, Span, level, phrases
from claimcheck.model.base import Say
from claimcheck.model.remarks import Allowance, Asserts, ClaimReading, Mention, Remark, Review
from claimcheck.model.rules import Rules

_LINKED = Cue(r"link(?:s|ed)?|associat\w+|tied to|connected|correlat\w+|gap|(?:may|might) \w+")
_TYPICAL = Cue(r"median|typical(?:ly)?|most|usually")


@dataclass(frozen=True)
class _Number:
    """A number as matched to one finding; `stated` is false if it is denied or someone else's."""

    passage: Passage
    match: Match
    attributed: bool
    stated: bool


class _Reader:
    def __init__(self, allowance: Allowance, rules: Rules, say: Say, *, is_claim: bool) -> None:
        self._allowance, self._rules, self._is_claim = allowance, rules, is_claim
        self._lists = WordLists(rules.words)
        self._subjects = [Subject(finding, allowance) for finding in allowance.findings]
        self._figures = {subject: known_figures(subject.finding) for subject in self._subjects}
        self.adviser = Adviser(allowance, say)
        self.wordings: list[Wording] = []
        self.numbers: list[_Number] = []
        self.remarks: list[Remark] = []
        self.caveats: set[str] = set()
        self.beyond: list[str] = []

    def read(self, text: str) -> None:
        for sentence in sentences_in(text):
            passages = self._passages(sentence)
            wording = Wording(passages[0], self._allowance, self._lists)
            given = set() if self._is_claim else caveats_in(passages[0])
            self.caveats |= given
            self.wordings.append(wording)
            found = [*wording.remarks(self.adviser), *self._read_numbers(passages, wording)]
            if not (found or self._is_claim or given & {"chance", "fragile"}):
                found = wording.unproven(self.adviser)
            self.remarks += found
            if self._is_claim:
                self.beyond += _unmeasured(passages, wording)

    def _passages(self, sentence: Sentence) -> list[Passage]:
        """The sentence as read for each finding, the likeliest first."""
        previous = self.wordings[-1].passage if self.wordings else None
        passages = [Passage(sentence, s, previous=previous) for s in self._subjects]
        if self._is_claim:
            return [replace(passages[0], is_claim=True), *passages[1:]]
        return sorted(passages, key=lambda p: -p.closeness) if passages[1:] else passages

    def _read_numbers(self, passages: list[Passage], wording: Wording) -> Iterator[Remark]:
        for passage, match in self._matches(passages):
            span = match.usage.numeral.span
            own = wording.is_own(span, of_figures=True)
            doubted = is_question(passage.sentence) or is_denied(passage.sentence, span)
            if doubted and match.status != "right":
                match = Match(match.usage, "unchecked")
            self.numbers.append(_Number(passage, match, not own, own and not doubted))
            # How a close number bears on a claim is for the verdict to say.
            faulty = match.slip or match.status == "wrong"
            if own and (faulty or (match.status == "close" and not self._is_claim)):
                yield self.adviser.on_number(passage, match)

    def _matches(self, passages: list[Passage]) -> list[tuple[Passage, Match]]:
        """A number is right if any finding bears it out, and wrong only for the likeliest."""
        best: dict[Span, tuple[Passage, Match]] = {}
        for passage in passages:
            if not (usages := usages_in(passage)):
                continue
            matcher = Matcher(passage, self._figures[passage.subject], self._rules.thresholds)
            for match in matcher.all(usages):
                span = match.usage.numeral.span
                rescues = span in best and match.status == "right" != best[span][1].status
                if passage is passages[0] or (rescues and _may_be_about(passage, passages[0])):
                    best[span] = passage, match
        main, close = passages[0], self._rules.thresholds.close
        plainly = main.subject.finding.shape == "figure" and not main.strangers(
            *main.sentence.whole
        )
        if self._is_claim or (plainly and main.measures and not is_of_a_part(main, (0, 0))):
            for match in sizes_in(main, self._figures[main.subject], close):
                best[match.usage.numeral.span] = main, match
        return [best[span] for span in sorted(best)]

    def mentions(self) -> tuple[Mention, ...]:
        return tuple(
            self.adviser.mention(number.passage, number.match, attributed=number.attributed)
            for number in self.numbers
        )

    def in_order(self) -> tuple[Remark, ...]:
        return tuple(sorted(self.remarks, key=lambda remark: (remark.end, remark.start)))


def _unmeasured(passages: list[Passage], wording: Wording) -> list[str]:
    """The words that go beyond every one of the checks."""
    main, *others = passages
    spans = {span for span in beyond_in(main) if wording.asserts(span)}
    for other in others:
        if other.subject.label or other.subject.finding.shape != main.subject.finding.shape:
            spans &= set(beyond_in(other))
    phrases = ((start, _end_of_phrase(main, end)) for start, end in wording.miscounts)
    return [main.sentence.written[slice(*span)] for span in sorted({*spans, *phrases})]


def _end_of_phrase(passage: Passage, place: int) -> int:
    """Takes in what is counted, as in "more injuries"."""
    named = [(naming.start, naming.end) for naming in passage.namings]
    named += [span for span, _ in passage.measures]
    return min((end for start, end in named if start >= place), default=place)


def _may_be_about(other: Passage, likeliest: Passage) -> bool:
    """Another finding's figure cannot excuse a number that is plainly given for this one."""
    return other.closeness >= likeliest.closeness or not likeliest.measures or bool(other.measures)


def review(text: str, allowance: Allowance, rules: Rules, say: Say) -> Review:
    """Where does a story say more than the evidence allows, or something else?"""
    reader = _Reader(allowance, rules, say, is_claim=False)
    reader.read(text)
    if relative := _relative_only(reader.numbers):
        span = relative.match.usage.numeral.span
        reader.remarks.append(reader.adviser.remark("relative_only", relative.passage, span))
    missing = missing_caveats(text, reader.caveats, allowance)
    if missing and (passage := _first_statement(reader)):
        whole = passage.sentence.whole
        reader.remarks.append(
            reader.adviser.remark("missing_caveat", passage, whole, missing=missing)
        )
    return Review(remarks=reader.in_order(), numbers=reader.mentions())


def _relative_only(numbers: list[_Number]) -> _Number | None:
    """The first relative risk, if no absolute one is given anywhere."""
    matched = [(n, n.match.option.known) for n in numbers if n.match.option]
    if any(
        known.role in ("share", "points", "count")
        and known.standing in ("estimate", "limit")
        and not n.match.slip
        for n, known in matched
    ):
        return None
    relative = (
        number
        for number, known in matched
        if known.role in ("ratio", "odds_ratio")
        and number.stated
        and any(fact.role == "share" for fact in number.passage.subject.finding.facts)
    )
    return next(relative, None)


def _first_statement(reader: _Reader) -> Passage | None:
    """The first sentence in which the story itself reports the finding."""
    with_figures = {
        number.passage.sentence.start
        for number in reader.numbers
        if number.stated and (option := number.match.option)
        if option.known.role not in ("total", "other", "probability")
        and option.known.standing == "estimate"
    }
    for wording in reader.wordings:
        passage = wording.passage
        worded = wording.comparisons or wording.causes or wording.no_worse or _links(wording)
        if worded or wording.the_claim or passage.sentence.start in with_figures:
            return passage
    return None


def _links(wording: Wording) -> bool:
    passage = wording.passage
    link = passage.namings and passage.measures and _LINKED.find(passage.sentence.text)
    return bool(link and wording.asserts(link.span()))


def read_claim(text: str, allowance: Allowance, rules: Rules, say: Say) -> ClaimReading:
    """What does a claim's own sentence assert, whoever is said to have said it?"""
    reader = _Reader(allowance, rules, say, is_claim=True)
    reader.read(text)
    asserts, asserting_words = _strongest_assertion(reader.wordings)
    gives_figures = any(number.match.status == "right" for number in reader.numbers)
    loaded = phrases(rules.words.loaded)
    spinning = (
        wording.passage.sentence.written[slice(*span)]
        for wording in reader.wordings
        for _, span in loaded.all(wording.passage.sentence.words)
    )
    return ClaimReading(
        remarks=reader.in_order(),
        numbers=reader.mentions(),
        asserts=asserts,
        asserting_words=asserting_words,
        direction=_claimed_direction(reader.wordings),
        denies=denied_move(level(text), allowance.findings[0]),
        leans=leans(level(text), allowance.findings[0], gives_figures, bool(asserts)),
        loaded=tuple(dict.fromkeys(spinning)),
        beyond=tuple(dict.fromkeys(reader.beyond)),
        typical=next((found[0] for found in _TYPICAL.all(level(text))), ""),
    )


def _strongest_assertion(wordings: list[Wording]) -> tuple[Asserts | None, str]:
    for wording in wordings:
        for span in wording.accusations:
            return "wrongdoing", wording.passage.sentence.written[slice(*span)]
    for wording in wordings:
        for span in wording.causes:
            return "cause", wording.passage.sentence.written[slice(*span)]
    return None, ""


def _claimed_direction(wordings: list[Wording]) -> Literal["higher", "lower", "same"] | None:
    """None unless every comparison in the claim points the same way."""
    said = {way for w in wordings if not w.passage.subgroups for way in w.directions}
    if len(said) != 1:
        return None
    return "same" if 0 in said else "higher" if 1 in said else "lower"
