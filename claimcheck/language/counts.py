"""Does a sentence compare numbers of events, where the check compared rates?"""

from claimcheck.language.passage import Passage
from claimcheck.language.vocabulary import GENERIC, PEOPLE
from claimcheck.language.words import Cue, Span

_HOW_MANY = Cue(r"(?:more|fewer|as many|the most|the fewest)(?! than| likely| often| common)")
_THE_NUMBER = Cue(r"(?:the|total) number of")
_TALLIED = Cue(
    r"""(?P<who>[\w']+) (?:ha[sd]|recorded|logged|saw|reported|(?<=there )(?:were|are))
    (?: far| many| slightly)?$"""
)
_PER_HEAD = Cue(
    r"per|proportion\w*|relative\w*|for (?:its|their) size|for (?:every|each)|adjust\w*"
)


def is_of_counts(passage: Passage, span: Span) -> bool:
    """Only where it is plain: "night workers have more accidents" may well mean each of them."""
    sentence, text = passage.sentence, passage.sentence.text
    clause = sentence.clause_at(span[0])
    if not passage.subject.counts or passage.is_broken_down or _PER_HEAD.find(text):
        return False
    if passage.has(GENERIC, clause):
        return False
    if _THE_NUMBER.find(text, *clause):
        return passage.measured_in(*clause)
    cue = _HOW_MANY.opens(text, span[0]) or _HOW_MANY.opens(text, span[1])
    if not cue:
        return False
    if passage.named_in(cue.end(), cue.end() + 6):
        # "More women than men were hired" counts heads.
        return not sentence.before(span[0], 1) and len(passage.named_in(*clause)) > 1
    tallied = _TALLIED.closes(text, span[0])
    if not tallied or not passage.measured_in(cue.end(), cue.end() + 2):
        return False
    earlier = clause[0], tallied.end("who")
    return not (tallied["who"].endswith("s") or passage.has(PEOPLE, earlier))
