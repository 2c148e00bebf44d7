"""Does a sentence put the measure above or below a fixed figure, such as a target?"""

from collections.abc import Iterator

from claimcheck.language.numerals import numerals_in
from claimcheck.language.passage import Passage
from claimcheck.language.words import Cue, Span

_AGAINST_IT = Cue(
    r"""(?P<negated>(?:not|\w+n't|never|no longer|fail(?:s|ed|ing)? to) (?:being |been )?)?
    (?:(?P<under>under|below|beneath)|(?P<over>over|above|beyond|exceed(?:s|ed|ing)?)|
    (?P<meets>within|inside|meet(?:s|ing)?|met|hit(?:s|ting)?|achiev(?:e[sd]?|ing)|
    compl(?:y|ies|ied|ying) with|beat(?:s|ing)?)|(?P<misses>outside|miss(?:es|ed|ing)?|
    breach(?:es|ed|ing)?|short of))\s(?:the|its|their|an?|this|that)\s(?:\S+ ){0,3}?
    (?:(?P<ceiling>limit|cap|maximum|ceiling)|(?P<floor>minimum|floor)|target|benchmark|threshold|
    standard|goal|guideline)"""
)
_SETS_IT = Cue(r"target|goal|limit|standard|should|must|supposed|meant|requires?|promis\w+")
_IS_IT = Cue(r"(?:\w+ )?(?:target|goal|standard)")
_WITHIN = Cue(r"within$")
_SOME_OF_THEM = Cue(
    r"some|few|many|most|all|every|no|none|one|\w+ in \w+ (?=\w+s)|%|per ?cent|half|third|quarter"
)
_BOUNDS = {"less_than": -1, "at_most": -1, "more_than": 1, "at_least": 1}


def against_benchmark(passage: Passage) -> Iterator[tuple[Span, int]]:
    """The words, and 1 if they put the measure above it, -1 if below, 0 if that cannot be told."""
    sentence, benchmark = passage.sentence, passage.subject.benchmark
    if benchmark is None:
        return
    quoted = [n for n in numerals_in(sentence) if benchmark in (n.value, n.amount.value)]
    if not (passage.is_claim or passage.measures or quoted):
        return
    for found in _AGAINST_IT.all(sentence.text):
        # A target is a floor for what is welcome, and a ceiling for what is not.
        good = -1 if found["ceiling"] else 1 if found["floor"] else passage.subject.welcome
        if not good and found["meets"] in ("within", "inside"):
            good = -1
        way = -1 if found["under"] else 1 if found["over"] else good if found["meets"] else -good
        if _is_of_the_whole(passage, found.start()):
            yield found.span(), -way if found["negated"] else way
    for numeral in quoted:
        way = -1 if _WITHIN.closes(sentence.text, numeral.start) else 0
        way = _BOUNDS.get(numeral.amount.hedge, way)
        clause = sentence.clause_at(numeral.start)
        states_it = _SETS_IT.find(sentence.text, clause[0], numeral.start) or _IS_IT.opens(
            sentence.text, numeral.end
        )
        if way and not states_it and _is_of_the_whole(passage, numeral.start):
            yield numeral.span, way


def _is_of_the_whole(passage: Passage, place: int) -> bool:
    """ "Some waits are under 30 minutes" says nothing of the average."""
    sentence = passage.sentence
    return not _SOME_OF_THEM.find(sentence.text, sentence.clause_at(place)[0], place)
