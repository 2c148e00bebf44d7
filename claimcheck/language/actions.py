"""Verbs by which one of the things compared acts on the outcome: "cuts deaths", "harms staff"."""

import re
from collections.abc import Iterator

from claimcheck.language.agents import effects_in, is_agent, opens_with_act
from claimcheck.language.passage import Passage
from claimcheck.language.vocabulary import GENERIC, OUTCOMES, PEOPLE
from claimcheck.language.words import Cue, Span, listed, stems

PURPOSE = Cue(
    r"""(?<!shown )(?<!found )(?<!proven )(?<!known )(?<!proved )(?<!enough )(?<!likely )to
    (?: \w+ly)?$"""
)
_MOVES = Cue(
    r"""rais(?:e[sd]?|ing)|increas(?:e[sd]?|ing)|boost(?:s|ed|ing)?|cut(?:s|ting)?|reduc(?:e[sd]?|
    ing)|lower(?:s|ed|ing)?|(?:doubl|tripl|trebl|halv|improv|elevat|eas)(?:e[sd]?|ing)|(?:worsen|
    shorten|lengthen|heighten|lift|curb|depress|widen|affect|hamper)(?:s|ed|ing)?|slash(?:es|ed|
    ing)?|(?:push(?:es|ed|ing)?|brings?|brought|drags?|holds?|sends?|sent|speeds?|
    sped)(?: up| down| back)?|influenc(?:e[sd]|ing)|multipl(?:ies|ied)|inflat(?:es|ed|ing)|(?:shav|
    trimm?)(?:e?s|ed)|adds? to|slow(?:s|ed)"""
)
_DOES_TO = Cue(
    r"""kill(?:s|ing|ed)?|harm(?:s|ing|ed)?|hurt(?:s|ing)?|injur(?:es?|ing)|damag(?:es?|ing|ed)|
    sav(?:e[sd]?|ing)|protect(?:s|ed|ing)?|prevent(?:s|ed|ing)?|help(?:s|ed|ing)?|cure[sd]|
    endanger(?:s|ed|ing)?|maim(?:s|ing)?|(?:wards?|staves?) off|stop(?:s|ped)?|cost(?:s|ing)?|
    sickens?|shields?|keep(?:s|ing)?|kept|spare[sd]?|poison(?:s|ing)|deter(?:s|red)?|(?:wreck|ruin|
    destroy|harm|erod|devastat|undermin)(?:e?s|ed|ing|e)?|(?:is|are) (?:bad|good|dangerous|
    toxic) for|disadvantages|benefits|averts?|averted"""
)
_THE_RISK = Cue(r"(?:the|your|their|an? \w+'s) (?:risk|chances?|odds|likelihood)")
_WORKS = Cue(
    r"""(?:works|worked|is working|(?:is|was) (?:\w+ly )?effective|does the trick)
    (?= ?(?:[.,;:!]|$|and|but|against|wonders))"""
)
_NOT_A_SUBJECT = Cue(
    r"""(?:an?|the|their|its|his|her|of|with|at|in|for|from|no|any|all|is|are|was|were|be|been|
    face[sd]?|facing|show(?:s|ed)?|saw|see|seen|found|report\w*|suffer\w*|experienc\w+|runs?|ran|
    had|carr\w+|\d+|percent|cent|times|thirds?|quarters?|fifths?|get|gets|got|%)
    (?: \w+ly| much| far| now| still)?
    (?: almost| about| around| more than| less than| at least| (?:well |just )?(?:over|under))?$"""
)
_AN_AMOUNT = Cue(r"(?:(?:about|nearly|almost|over|at least|more than) )?\W?\d\S*|more|fewer|less")
_PREPOSITIONS = listed("by to from in among since for on at after over than when with as and but")
_HAS_AND = Cue(r"(?:ha(?:s|ve|d)|g[eo]ts?|with|face[sd]?) .*(?:and|but|yet)$")
_ONES_OWN = listed("a an their his her themselves")
_DECIDED = stems("spending budget price tax fees jobs funding rent staff pay wages")
_AT_STAKE = PEOPLE | GENERIC | stems("you them lives health body brain minds results babies")


def actions_in(passage: Passage) -> Iterator[Span]:
    text = passage.sentence.text
    for cue in _MOVES.all(text):
        # Whatever is said to move the outcome for one of the sides is offered as its cause.
        ours = passage.measures and (passage.namings or _THE_RISK.opens(text, cue.end()))
        acting = ours or _has_an_agent(passage, cue)
        if acting and _is_a_verb(passage, cue) and _moves_it(passage, cue):
            yield cue.span()
    for cue in _DOES_TO.all(text):
        if _is_a_verb(passage, cue) and _has_an_agent(passage, cue) and _acts_on_it(passage, cue):
            yield cue.span()
    for cue in _WORKS.all(text):
        if _has_an_agent(passage, cue) and not passage.is_other_matter(cue.span()):
            yield cue.span()
    if passage.subject.finding.shape in ("groups", "link"):
        yield from effects_in(passage)
    elif passage.subject.finding.shape == "change":
        yield from (span for span in effects_in(passage) if not _AN_AMOUNT.opens(text, span[1]))


def _is_a_verb(passage: Passage, cue: re.Match[str]) -> bool:
    """Tells "shifts double the risk" from "they face double the risk"."""
    text = passage.sentence.text
    if PURPOSE.closes(text, cue.start()):
        return False
    before = _NOT_A_SUBJECT.closes(text, cue.start())
    if before and not (cue[0].endswith("ing") and before[0].startswith(("is", "are", "been"))):
        return bool(passage.named_in(before.start(), before.end()))
    if cue[0] in ("double", "triple", "treble") and text.endswith(", ", 0, cue.start()):
        return False
    if cue[0] == "lower" and _HAS_AND.closes(text, cue.start()):
        return False
    previous = passage.sentence.before(cue.start(), 1)
    if previous and previous[0].text in ("have", "has"):
        return cue[0].endswith("ed") or cue[0].startswith(("cut", "sent", "brought", "cost"))
    return bool(previous) or (cue[0].endswith("ing") and cue.start() > 0)


def _has_an_agent(passage: Passage, cue: re.Match[str]) -> bool:
    """Is it the case's supposed cause that acts, rather than something else in the story?"""
    sentence = passage.sentence
    earlier = sentence.before(cue.start(), 2)
    if passage.is_claim or any(word.text in ("it", "this", "they", "which") for word in earlier):
        return True
    finding = passage.subject.finding
    if finding.shape == "figure" and finding.p is not None and passage.measured_in(*cue.span()):
        return True  # where deaths are under suspicion, whatever "killed" is being blamed
    start = sentence.clause_at(cue.start())[0] if earlier else 0
    if passage.named_in(start, cue.start()) or opens_with_act(passage):
        return True
    # The cause may also come last: "parents can prevent it by limiting screens".
    means = sentence.text.find(" by ", cue.end())
    words = sentence.between(start, cue.start()) + sentence.after(means + 1, 4 if means > 0 else 0)
    return any(is_agent(passage, word) for word in words)


def _moves_it(passage: Passage, cue: re.Match[str]) -> bool:
    """Is the outcome the verb's object, as it is not in "injuries rose by a third"?"""
    text = passage.sentence.text
    own = text.startswith((" their", " its"), cue.end())
    for word in passage.sentence.after(cue.end(), 5):
        if word.text == "off" or (word.text in ("up", "down") and passage.is_claim):
            return True  # "shaved ten minutes off", "sped things up"
        if word.text in _PREPOSITIONS or (word.text[0].isdigit() and " off " not in text):
            return False
        if word.stem in _DECIDED and not passage.named_in(0, cue.start()):
            return False  # "the council cut spending" is an act, not an effect
        if word.stem in GENERIC | OUTCOMES:
            return True
        if passage.measured_in(word.start, word.end):
            return not own
    return False


def _acts_on_it(passage: Passage, cue: re.Match[str]) -> bool:
    following = passage.sentence.after(cue.end(), 5)
    if not following:
        return cue[0] in ("kills", "kill", "harms", "maims")
    if following[0].text in _PREPOSITIONS | {"of", "more", "less"}:
        return False
    finding = passage.subject.finding
    counted = finding.shape != "groups" and not finding.sensitive
    counted = counted and (finding.shape != "figure" or finding.p is None)
    if counted and cue[0].startswith(("kill", "injur", "hurt", "cost")):
        # "Crashes killed 1,700 people" is what the records count.
        return not _AN_AMOUNT.opens(passage.sentence.text, cue.end()) and cue[0][:4] != "cost"
    if passage.measured_in(*cue.span()) and not cue[0].endswith(("s", "ing")):
        # "Players hurt a knee" and "crashes killed 12" only report the outcome.
        own = following[0].text in _ONES_OWN and not any(w.stem in _AT_STAKE for w in following[:2])
        if own or following[0].text.isdigit():
            return False
    if cue[0].startswith(("cost", "keep", "kept", "stop", "help", "benefit")):
        if any(word.stem in PEOPLE for word in passage.sentence.before(cue.start(), 1)):
            return False  # "workers keep getting hurt"
        if following[0].text[0].isdigit():
            return False  # a price
        first = cue.end(), following[: 2 if following[0].text in ("a", "an") else 1][-1].end
        harmed = passage.named_in(*first) or passage.has(PEOPLE, first)
        return bool(harmed) or passage.measured_in(cue.end(), following[-1].end)
    reach = cue.end(), following[-1].end
    return bool(
        passage.measured_in(*reach) or passage.named_in(*reach) or passage.has(_AT_STAKE, reach)
    )
