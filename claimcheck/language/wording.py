"""Holds the words of one sentence against what the verdict allows."""

from collections.abc import Iterator
from functools import cached_property

from claimcheck.language import overreach
from claimcheck.language.advice import Adviser
from claimcheck.language.beyond import A_FORECAST
from claimcheck.language.causes import causes_in
from claimcheck.language.direction import Comparison
from claimcheck.language.movements import STOPPED, comparisons_in
from claimcheck.language.passage import ADJUSTMENTS, Passage
from claimcheck.language.stance import is_denied, is_hedged, is_question, refutation_of, voice_of
from claimcheck.language.words import Cue, Span, level, overlaps, phrases
from claimcheck.model.remarks import Allowance, Fault, Remark
from claimcheck.model.rules import Words

_OF_THIS_SAMPLE = Cue(
    r"""\d+|points? (?:to|towards?)|suggest\w*|leans?|so far|slightly|somewhat|a (?:little|bit|
    touch)|marginally|narrowly|on average|averag\w+|in (?:the|this|one|a|
    our) (?:\w+ ){0,2}(?:sample|study|trial|test|data|survey|experiment)"""
)
_TENSE = Cue(
    r"""(?P<present>is|are|has|have|do|does|will|tends?|get|earn|perform|\w{3,}s(?= \w+$)|
    outperforms?|outscores?|beats|raises|increases|cuts|reduces|lowers|improves|boosts|prevents)|
    (?P<past>was|were|had|did|\w{3,}ed|got|rose|fell|came|took|won|beat|saw)"""
)
_BY_ONE_METHOD = Cue(
    r"(?:under|by|using|with|on) (?:\S+ ){1,3}(?:method|test|calculation|analysis)"
)
_BOTH_WAYS = Cue(r"but|yet|(?:al)?though|while|then|before|cash|nominal|than")
_EVERY = Cue(r"every|all")
_MOST = Cue(r"each|most|within|(\w+)[ -]by[ -]\1")


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


class WordLists:
    """The house rules' lists, ready to search."""

    def __init__(self, words: Words) -> None:
        self.reasons = words.banned
        self.banned = phrases(tuple(words.banned))
        self.accusing = phrases(words.accusing)
        self.certain = phrases(words.certain)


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
        return not self.passage.is_elsewhere(span) and self.is_own(span, of_figures=of_figures)

    @cached_property
    def causes(self) -> list[Span]:
        return [span for span in causes_in(self.passage) if self.asserts(span)]

    @cached_property
    def accusations(self) -> list[Span]:
        found = overreach.accusations_in(self.passage, self._lists.accusing)
        return [span for span in found if self.asserts(span)]

    @cached_property
    def _compared(self) -> list[Comparison]:
        return comparisons_in(self.passage) if self.passage.is_on_topic else []

    @cached_property
    def comparisons(self) -> list[Comparison]:
        stated = (c for c in self._compared if not refutation_of(self.passage.sentence, c.span))
        return [c for c in stated if self.asserts(c.span, of_figures=True)]

    @cached_property
    def _refutations(self) -> dict[Span, bool]:
        """Words that call a comparison false, and whether the data plainly run against it too."""
        finding = self._finding
        clear = finding.outcome in ("present", "reversed")
        return {
            span: clear and comparison.direction == -finding.direction
            for comparison in self._compared
            if comparison.direction
            and (span := refutation_of(self.passage.sentence, comparison.span))
            and self.asserts(span)
        }

    @property
    def directions(self) -> set[int]:
        """What is said of the first side's figure: 1 for higher, -1 for lower, 0 for the same.

        Counts that run against the rates say nothing of it.
        """
        said = {c.direction for c in self.comparisons if c.direction and not self._is_apart(c)}
        if any(self._refutations.values()):
            said.add(self._finding.direction)
        return said | {0} if self.samenesses and self._finding.margin is None else said

    def _is_apart(self, comparison: Comparison) -> bool:
        return comparison.only_of_counts and self._gap("count", "") != self._finding.direction

    @cached_property
    def miscounts(self) -> list[Span]:
        """Comparisons of counts that are true only of the rates."""
        apart = filter(self._is_apart, self.comparisons)
        return [c.span for c in apart if c.direction not in (None, self._gap("count", ""))]

    @cached_property
    def no_worse(self) -> list[Span]:
        found = overreach.no_worse_in(self.passage) if self._finding.margin is not None else []
        return [span for span in found if self.asserts(span)]

    @cached_property
    def samenesses(self) -> list[Span]:
        if self._finding.p is None and self._finding.shape == "figure":
            return []
        found = overreach.samenesses_in(self.passage)
        if self._finding.shape == "change" and (self.passage.is_claim or self.passage.measures):
            found += [cue.span() for cue in STOPPED.all(self.passage.sentence.text)]
        found = [span for span in found if self.asserts(span)]
        found = [span for span in found if not overlaps(span, self._refutations)]
        found += [span for span, is_right in self._refutations.items() if not is_right]
        return [span for span in found if not overlaps(span, self.no_worse)]

    def remarks(self, adviser: Adviser) -> Iterator[Remark]:
        """One for each banned phrase, and at most one of every other kind."""
        passage = self.passage
        banned = list(self._banned())
        for phrase, span in banned:
            yield adviser.remark("banned", passage, span, reason=self._lists.reasons[phrase])
        certain = [s for s in self._certainties() if not overlaps(s, [at for _, at in banned])]
        cause_shown = self._allowance.cause_shown and self._finding.outcome == "present"
        found: dict[Fault, list[Span]] = {
            "accusing": self.accusations,
            "causal": [] if cause_shown else self.causes,
            "certain": certain,
            "wrong_direction": self._wrong_directions(),
        }
        yield from (adviser.remark(code, passage, at[0]) for code, at in found.items() if at)
        if self.miscounts and not found["wrong_direction"]:
            yield adviser.remark("wrong_direction", passage, self.miscounts[0], "wrong_count")
        yield from self._on_sameness(adviser)

    def unproven(self, adviser: Adviser) -> list[Remark]:
        """For a sentence with no other fault and no caveat: is it put as settled fact?"""
        failed = self._allowance.rating in ("unproven", "contradicted")
        spans = (failed and self.the_claim) or self._generalisations()
        return [adviser.remark("certain", self.passage, span, "unproven") for span in spans[:1]]

    def _banned(self) -> Iterator[tuple[str, Span]]:
        sentence = self.passage.sentence
        for phrase, span in self._lists.banned.all(sentence.words):
            if self.passage.is_claim or not overlaps(span, sentence.quotations):
                yield phrase, span

    def _certainties(self) -> list[Span]:
        allowance = self._allowance
        settled = self._finding.outcome != "unclear" and allowance.rating != "fragile"
        is_firm = settled or allowance.figure_is_fact
        found = overreach.certainties_in(self.passage, self._lists.certain, is_firm=is_firm)
        if self.passage.is_claim and self._finding.margin is not None and not self.no_worse:
            # A test of "no worse than" cannot show that either side is the better.
            found += [comparison.span for comparison in self.comparisons]
        if self.passage.subject.is_a_race and not self.passage.is_claim:
            found += [cue.span() for cue in A_FORECAST.all(self.passage.sentence.text)]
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
        """Empty where the sentence is about parts of the data that cannot be told."""
        passage, text = self.passage, self.passage.sentence.text
        if self._finding.shape != "groups":
            return {way for way in self._ways_moved() if way}
        if not passage.is_broken_down:
            return {self._finding.direction}
        names = passage.subgroups or passage.subject.subgroups
        gaps = [self._gap("share", name) or self._gap("level", name) for name in names]
        if len(passage.subgroups) == 1:
            return set(gaps) - {0}
        if passage.subgroups or not gaps or len(self.comparisons) > 1 or "overall" in text:
            return set()
        if _EVERY.find(text):
            return set(gaps) if len(set(gaps)) == 1 else {0}
        lopsided = _MOST.find(text) and abs(sum(gaps)) == len(gaps)
        return set(gaps) if lopsided else set()

    def _ways_moved(self) -> Iterator[int]:
        """Which way the figures run, on the basis that the sentence uses, such as per head."""
        passage, finding = self.passage, self._finding
        text = passage.sentence.text
        if passage.is_broken_down:
            basis = [bool(cue.find(text)) for cue in ADJUSTMENTS]
            for fact in finding.facts if any(basis) and not _BOTH_WAYS.find(text) else ():
                if fact.role == "ratio" and basis == [
                    bool(c.find(fact.label)) for c in ADJUSTMENTS
                ]:
                    yield _sign(fact.value - 1)
        elif passage.subject.is_a_pause:
            slopes = (q for name, q in finding.quantities.items() if name != finding.effect)
            yield from () if _BOTH_WAYS.find(text) else (_sign(slope.value) for slope in slopes)
        elif finding.shape != "standing":
            yield finding.direction
        elif finding.sides or finding.outcome == "present":
            yield from () if passage.is_claim else (finding.direction,)

    def _gap(self, role: str, subgroup: str) -> int:
        facts = [f for f in self._finding.facts if (f.role, f.subgroup) == (role, subgroup)]
        values = {fact.side: fact.value for fact in reversed(facts)}
        return _sign(values[0] - values[1]) if {0, 1} <= set(values) else 0

    def _on_sameness(self, adviser: Adviser) -> Iterator[Remark]:
        finding, passage = self._finding, self.passage
        if passage.is_broken_down or not self.samenesses:
            return
        span = self.samenesses[0]
        if finding.outcome == "unclear":
            yield adviser.remark("no_effect", passage, span)
        elif finding.outcome != "absent" and finding.margin is None:
            yield adviser.remark("wrong_direction", passage, span, "not_the_same")

    def _generalisations(self) -> list[Span]:
        """Reporting who came out ahead is fair; saying who is ahead in general is not."""
        finding, text = self._finding, self.passage.sentence.text
        if self._allowance.figure_is_fact or self.passage.is_broken_down:
            return []
        failed = finding.outcome != "present" or self._allowance.rating == "fragile"
        if self.passage.subject.is_a_pause and failed and self.passage.is_on_topic:
            return [cue.span() for cue in STOPPED.all(text) if self.asserts(cue.span())]
        if self.no_worse and failed and not _BY_ONE_METHOD.find(text):
            return self.no_worse
        if finding.outcome not in ("unclear", "absent") or _OF_THIS_SAMPLE.find(text):
            return []
        spans = (comparison.span for comparison in self.comparisons)
        return [span for span in spans if self.is_own(span) and self._is_present_tense(span)]

    def _is_present_tense(self, span: Span) -> bool:
        verbs = list(_TENSE.all(self.passage.sentence.text))
        governing = [verb for verb in verbs if verb.start() < span[1]][-1:] or verbs[:1]
        # With no verb that shows its tense, as in "women cross their arms", it is the present.
        return not governing or governing[0].lastgroup == "present"

    @cached_property
    def the_claim(self) -> list[Span]:
        """The claim's own sentence, put as fact."""
        allowance, text = self._allowance, self.passage.sentence.text
        if not allowance.topic:
            return []
        claim = level(allowance.topic[0]).strip(" .!")
        span = text.find(claim), text.find(claim) + len(claim)
        return [span] if claim and span[0] >= 0 and self.asserts(span) else []
