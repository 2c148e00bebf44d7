"""Holds the words of one sentence against what the verdict allows."""

from collections.abc import Iterator
from functools import cached_property

from claimcheck.language import overreach
from claimcheck.language.advice import Adviser
from claimcheck.language.causes import causes_in
from claimcheck.language.direction import Comparison, comparisons_in
from claimcheck.language.stance import is_denied, is_hedged, is_question, voice_of
from claimcheck.language.subject import Passage
from claimcheck.language.words import Cue, Phrases, Span, overlaps
from claimcheck.model.remarks import Allowance, Remark
from claimcheck.model.rules import Words

_OF_THIS_SAMPLE = Cue(
    r"""slightly|somewhat|a (?:little|bit|touch)|marginally|narrowly|on average|averag\w+|
    in (?:the|this|one|a|our) (?:\w+ ){0,2}(?:sample|study|trial|test|data|survey|experiment)"""
)
_IN_GENERAL = Cue(
    r"""is|are|has|have|do|does|will|tends?|scores?|earns?|gets?|performs?|works?|makes?|
    outperforms|outscores|beats|raises|increases|cuts|reduces|lowers|improves|boosts|prevents|
    shows?|showed|shown|found|finds|means"""
)
_PAST = Cue(r"was|were|had|did|\w{3,}ed|got|rose|fell")


class WordLists:
    """The house rules' lists, ready to search."""

    def __init__(self, words: Words) -> None:
        self.reasons = words.banned
        self.banned = Phrases(words.banned)
        self.accusing = Phrases(words.accusing)
        self.certain = Phrases(words.certain)


class Wording:
    """What one passage asserts in its own voice. In a claim, every voice is its own."""

    def __init__(self, passage: Passage, allowance: Allowance, lists: WordLists) -> None:
        self.passage, self._allowance, self._lists = passage, allowance, lists
        self._finding = passage.subject.finding

    def is_own(self, span: Span, *, of_figures: bool = False) -> bool:
        """Figures put in the researchers' mouths are still the story's to get right."""
        voice = "own" if self.passage.is_claim else voice_of(self.passage.sentence, span)
        return voice == "own" or (of_figures and voice == "researchers")

    def asserts(self, span: Span, *, of_figures: bool = False) -> bool:
        sentence = self.passage.sentence
        if is_question(sentence) or is_denied(sentence, span) or is_hedged(sentence, span):
            return False
        return self.is_own(span, of_figures=of_figures)

    @cached_property
    def causes(self) -> list[Span]:
        return [span for span in causes_in(self.passage) if self.asserts(span)]

    @cached_property
    def accusations(self) -> list[Span]:
        found = overreach.accusations_in(self.passage, self._lists.accusing)
        return [span for span in found if self.asserts(span)]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        if self.passage.is_elsewhere or not self.passage.is_on_topic:
            return []
        return [c for c in comparisons_in(self.passage) if self.asserts(c.span, of_figures=True)]

    @cached_property
    def no_worse(self) -> list[Span]:
        found = overreach.no_worse_in(self.passage) if self._finding.margin is not None else []
        return [span for span in found if self.asserts(span)]

    @cached_property
    def samenesses(self) -> list[Span]:
        found = [s for s in overreach.samenesses_in(self.passage) if self.asserts(s)]
        return [span for span in found if not overlaps(span, self.no_worse)]

    def remarks(self, adviser: Adviser, *, is_qualified: bool) -> Iterator[Remark]:
        """At most one of each kind. `is_qualified` says that the sentence carries a caveat."""
        passage = self.passage
        banned = list(self._banned())
        for phrase, span in banned:
            yield adviser.remark("banned", passage, span, reason=self._lists.reasons[phrase])
        for span in self.accusations[:1]:
            yield adviser.remark("accusing", passage, span)
        for span in self.causes[:1] if not self._allowance.cause_shown else ():
            yield adviser.remark("causal", passage, span)
        certain = [s for s in self._certainties() if not overlaps(s, [at for _, at in banned])]
        for span in certain[:1]:
            yield adviser.remark("certain", passage, span)
        wrong_way = self._wrong_directions()
        for span in wrong_way[:1]:
            yield adviser.remark("wrong_direction", passage, span)
        yield from self._on_sameness(adviser)
        if not (certain or wrong_way or is_qualified or passage.is_claim):
            for span in self._unproven()[:1]:
                yield adviser.remark("certain", passage, span, "unproven")

    def _banned(self) -> Iterator[tuple[str, Span]]:
        sentence = self.passage.sentence
        for phrase, span in self._lists.banned.all(sentence.words):
            if self.passage.is_claim or not overlaps(span, sentence.quotations):
                yield phrase, span

    def _certainties(self) -> list[Span]:
        allowance = self._allowance
        settled = self._finding.outcome != "unclear" and allowance.rating in (
            None,
            "holds",
            "overstated",
        )
        is_firm = settled or allowance.figure_is_fact
        found = overreach.certainties_in(self.passage, self._lists.certain, is_firm=is_firm)
        return [span for span in found if self.asserts(span)]

    def _wrong_directions(self) -> list[Span]:
        true = self._true_directions()
        return [
            comparison.span
            for comparison in self.comparisons
            if true
            and comparison.direction not in (None, *true)
            and not (comparison.of_counts and comparison.direction == self._gap("count", ""))
        ]

    def _true_directions(self) -> set[int]:
        """Empty where the sentence is about parts of the data that it does not name."""
        passage = self.passage
        if len(passage.subgroups) == 1:
            name = passage.subgroups[0]
            return {gap for role in ("share", "level") if (gap := self._gap(role, name))}
        return set() if passage.is_broken_down else {self._finding.direction}

    def _gap(self, role: str, subgroup: str) -> int:
        facts = [f for f in self._finding.facts if (f.role, f.subgroup) == (role, subgroup)]
        values = {fact.side: fact.value for fact in reversed(facts)}
        return (values[0] > values[1]) - (values[0] < values[1]) if {0, 1} <= set(values) else 0

    def _on_sameness(self, adviser: Adviser) -> Iterator[Remark]:
        finding, passage = self._finding, self.passage
        if passage.is_broken_down or not self.samenesses:
            return
        span = self.samenesses[0]
        if finding.outcome == "unclear":
            yield adviser.remark("no_effect", passage, span)
        elif finding.outcome != "absent" and finding.margin is None:
            yield adviser.remark("wrong_direction", passage, span, "not_the_same")

    def _unproven(self) -> list[Span]:
        """Reporting who came out ahead is fair; saying who is ahead in general is not."""
        finding, text = self._finding, self.passage.sentence.text
        if self._allowance.figure_is_fact or self.passage.is_broken_down:
            return []
        if finding.margin is not None and (
            finding.outcome != "present" or self._allowance.rating == "fragile"
        ):
            return self.no_worse
        if finding.outcome not in ("unclear", "absent") or _OF_THIS_SAMPLE.find(text):
            return []
        general = _IN_GENERAL.find(text) and not _PAST.find(text)
        return [
            comparison.span
            for comparison in self.comparisons
            if general and self.is_own(comparison.span) and not any(map(str.isdigit, text))
        ]
