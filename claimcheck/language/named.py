"""Which figure does a clause name, where the finding is not a comparison of two groups?

Such a finding has many figures of one sort, so the one meant is told by the words of its label.
"""

import re

from claimcheck.language.known import Known
from claimcheck.language.passage import Passage
from claimcheck.language.subject import NAMES_NOTHING, content
from claimcheck.language.usage import MONTHS, Usage
from claimcheck.language.words import YEAR, Cue, Span

_A_PART = Cue(
    rf"""^(?:one|another|some) (?:of |[a-z]+ (?!of |in ))|among(?= (?:the )?(?:\w+,|\w+\W*$))|
    respondents|in the (?:survey|sample)(?=,)|since(?! \d)|now|today|later|{MONTHS}|
    (?:first|second|third|last|final|this|next) (?:\w+ )?(?:years?|quarter|months?|weeks?|days?)|
    the (?:year|month|week) (?:before|after)"""
)
A_PACE = Cue(r"(?:\S+ ){0,2}?(?:an?|per|each|every) (?:year|decade|month|week|day|head|person)")
_STANDING_OUT = Cue(r"luck\w*|chance|st(?:and|ood)s? out|suspicious\w*|unusual\w*|improbabl\w+")
_BARE = NAMES_NOTHING | content("change percentage")
_WITHIN = 4
"""A count or a level further out than this many times is taken to be of something else."""


def is_of_a_part(passage: Passage, span: Span) -> bool:
    """Is it about one case, one sort of people or one stretch of time, and the finding not?"""
    sentence, subject = passage.sentence, passage.subject
    ours = subject.prose + subject.said
    found = _A_PART.all(sentence.text, 0, sentence.clause_at(span[0])[1])
    return any(cue[0] == "among" or cue[0] not in ours for cue in found)


def kinship(passage: Passage, span: Span, figure: Known) -> tuple[float, int]:
    """What share of the telling words in the figure's label the clause has, and how many."""
    clause = passage.sentence.clause_at(span[0])
    text, label = passage.sentence.text[slice(*clause)], figure.source.label
    said = content(text) | _years(text)
    said |= passage.subject.label if passage.measured_in(*clause) else set()
    telling = (content(label) | _years(label)) - _BARE
    return len(telling & said) / len(telling) if telling else 1, len(telling & said)


def is_named(passage: Passage, usage: Usage, figure: Known, company: list[Usage]) -> bool:
    """Is the clause in the case's own words, with this number where the figure should be?"""
    sentence, span = passage.sentence, usage.numeral.span
    clause = sentence.clause_at(span[0])
    if passage.is_broken_down or passage.is_other_matter(span) or sentence.is_aside(span[0]):
        return False
    with_its_lead = (sentence.text[word.start : span[1]] for word in sentence.before(span[0], 1))
    if any(re.search(rf"{re.escape(s)}\b(?![.,]\d)", passage.subject.said) for s in with_its_lead):
        return False  # the check says so itself, as with "divisible by five"
    pace = A_PACE.opens(sentence.text, span[1])
    if pace and pace[0].split()[-1] not in figure.source.label:
        return False
    if usage.half and not any(other.numeral == usage.partner for other in company):
        return False
    if figure.name == "flagged":
        theirs = sentence.text.startswith(f" {passage.subject.finding.terms.get('many')}", span[1])
        return bool((usage.half or theirs) and _STANDING_OUT.find(sentence.text, *clause))
    size, stated = abs(figure.value), usage.numeral.value
    near = usage.use not in ("size", "gap") or size / _WITHIN <= stated <= size * _WITHIN
    called = figure.role == "ratio" or kinship(passage, span, figure)[0] > 0.6
    timely = _is_of_its_time(passage, clause, figure)
    return near and called and timely and is_in_the_cases_words(passage, clause, span)


def is_in_the_cases_words(passage: Passage, clause: Span, apart_from: Span) -> bool:
    """Two of the case's words, no other name, and at most one other word, which does not lead."""
    sentence, terms = passage.sentence, passage.subject.terms
    words = [w for w in sentence.between(*clause) if not apart_from[0] <= w.start < apart_from[1]]
    ours = [w for w in words if w.stem in terms or passage.measured_in(w.start, w.end)]
    others = [w for w in passage.strangers(*clause) if w in words and w not in ours]
    if len(ours) < 2 or len(others) > 1:
        return False
    return not any(w.start < ours[0].start or sentence.written[w.start].isupper() for w in others)


def _is_of_its_time(passage: Passage, clause: Span, figure: Known) -> bool:
    """A figure for one year needs that year; any other, no year that the case does not have."""
    said, its_own = _years(passage.sentence.text[slice(*clause)]), _years(figure.source.label)
    if its_own and figure.role == "level":
        return said == its_own
    return said <= _years(passage.subject.prose + passage.subject.said)


def _years(text: str) -> set[str]:
    return {year[0] for year in YEAR.all(text)}
