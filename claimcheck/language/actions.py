"""Verbs by which one of the things compared acts on the outcome: "cuts deaths", "harms staff"."""

import re
from collections.abc import Iterator

from claimcheck.language.subject import Passage
from claimcheck.language.vocabulary import FILLER, GENERIC, PEOPLE
from claimcheck.language.words import Cue, Span, Word, listed, stems

PURPOSE = Cue(
    r"""(?<!shown )(?<!found )(?<!proven )(?<!known )(?<!proved )(?<!enough )(?<!likely )to
    (?: \w+ly)?$"""
)
_MOVES = Cue(
    r"""rais(?:e[sd]?|ing)|increas(?:e[sd]?|ing)|boost(?:s|ed|ing)?|cut(?:s|ting)?|reduc(?:e[sd]?|
    ing)|lower(?:s|ed|ing)?|(?:doubl|tripl|trebl|halv|improv|elevat|eas)(?:e[sd]?|ing)|(?:worsen|
    shorten|lengthen|heighten|lift|curb|depress|widen|affect|hamper)(?:s|ed|ing)?|slash(?:es|ed|
    ing)?|(?:push(?:es|ed|ing)?|brings?|brought|drags?|holds?|sends?|sent|
    speeds?)(?: up| down| back)?|influenc(?:e[sd]|ing)|multipl(?:ies|ied)|adds? to|slow(?:s|ed)"""
)
_DOES_TO = Cue(
    r"""kill(?:s|ing)?|harm(?:s|ing|ed)?|hurt(?:s|ing)?|injur(?:es?|ing)|damag(?:es?|ing|ed)|
    sav(?:e[sd]?|ing)|protect(?:s|ed|ing)?|prevent(?:s|ed|ing)?|help(?:s|ed|ing)?|cure[sd]|
    endanger(?:s|ed|ing)?|maim(?:s|ing)?|(?:wards?|staves?) off|stop(?:s|ped)?|cost(?:s|ing)?|
    sickens?|shields?|keep(?:s|ing)?|kept|spare[sd]?|poison(?:s|ing)|deter(?:s|red)?|wrecks?|ruins?|
    disadvantages|benefits|averts?|averted"""
)
_WORKS = Cue(
    r"""(?:works|worked|is working|(?:is|was) (?:\w+ly )?effective|does the trick)
    (?= ?(?:[.,;:!]|$|and|but|against|wonders))"""
)
_NOT_A_SUBJECT = Cue(
    r"""(?:an?|the|their|its|his|her|of|with|at|in|for|from|no|any|all|is|are|was|were|be|been|
    face[sd]?|facing|show(?:s|ed)?|saw|see|seen|found|report\w*|suffer\w*|experienc\w+|runs?|ran|
    had|carr\w+|\d+|percent|cent|times|get|gets|got|%)
    (?: \w+ly| much| far| nearly| almost| about)?$"""
)
_PREPOSITIONS = listed("by to from in among since for on at after over than when with as and but")
_AUXILIARIES = listed("is are has have will would can does do really actually also itself you")
_TOWARDS = listed("more fewer less higher lower extra the your you of through into up down off")
_DECIDED = stems("spending budget price tax fees jobs funding rent staff pay wages")
_AT_STAKE = PEOPLE | GENERIC | stems("you them lives health body brain results babies")
_REMEDIES = stems("treatment programme program scheme policy method therapy")
_DESCRIBING = stems(
    """record log report show see saw seen post register suffer experience face average achieve
    account make made link associate tie connect correlate relate carry involve lead led top rank
    remain go goes went come came stand stood run ran tend seem appear look track count cover
    include list contain produce receive give gave end finish notch tally beat outperform match"""
)
_NOT_AN_ACT = listed(
    """according during following including comparing looking taking adjusting allowing accounting
    regarding considering nothing something everything anything speaking writing counting
    excluding leaving pooling breaking splitting assuming reporting measuring"""
)


def actions_in(passage: Passage) -> Iterator[Span]:
    text = passage.sentence.text
    for cue in _MOVES.all(text):
        if _is_a_verb(passage, cue) and _has_an_agent(passage, cue) and _moves_it(passage, cue):
            yield cue.span()
    for cue in _DOES_TO.all(text):
        if _is_a_verb(passage, cue) and _has_an_agent(passage, cue) and _acts_on_it(passage, cue):
            yield cue.span()
    for cue in _WORKS.all(text):
        if _has_an_agent(passage, cue) and not passage.is_other_matter(cue.span()):
            yield cue.span()
    yield from _unlisted_verb(passage)


def _is_a_verb(passage: Passage, cue: re.Match[str]) -> bool:
    """Tells "shifts double the risk" from "they face double the risk"."""
    text = passage.sentence.text
    if PURPOSE.closes(text, cue.start()):
        return False
    before = _NOT_A_SUBJECT.closes(text, cue.start())
    if before and not (cue[0].endswith("ing") and before[0].startswith(("is", "are", "been"))):
        return bool(passage.named_in(before.start(), before.end()))
    previous = passage.sentence.before(cue.start(), 1)
    if previous and previous[0].text in ("have", "has"):
        return cue[0].endswith("ed") or cue[0].startswith(("cut", "sent", "brought", "cost"))
    return bool(previous) or (cue[0].endswith("ing") and cue.start() > 0)


def _has_an_agent(passage: Passage, cue: re.Match[str]) -> bool:
    sentence, subject = passage.sentence, passage.subject
    earlier = sentence.before(cue.start(), 2)
    if passage.is_claim or any(word.text in ("it", "this", "they", "which") for word in earlier):
        return True
    stretch = (sentence.clause_at(cue.start())[0] if earlier else 0), cue.start()
    agents = subject.topic - subject.measure | _REMEDIES
    return bool(
        passage.named_in(*stretch) or passage.has(agents, stretch) or _opens_with_act(passage)
    )


def _moves_it(passage: Passage, cue: re.Match[str]) -> bool:
    """Is the outcome the verb's object, as it is not in "injuries rose by a third"?"""
    own = passage.sentence.text.startswith((" their", " its"), cue.end())
    for word in passage.sentence.after(cue.end(), 5):
        if word.text in _PREPOSITIONS or word.text[0].isdigit():
            return False
        if word.stem in _DECIDED and not passage.named_in(0, cue.start()):
            return False  # "the council cut spending" is an act, not an effect
        if word.stem in GENERIC or word.text in ("results", "outcomes"):
            return True
        if passage.measured_in(word.start, word.end):
            return not own
    return False


def _acts_on_it(passage: Passage, cue: re.Match[str]) -> bool:
    following = passage.sentence.after(cue.end(), 5)
    if not following or following[0].text in _PREPOSITIONS | {"of", "more", "less"}:
        return False
    if cue[0].startswith(("cost", "keep", "kept", "stop", "help", "benefit")):
        if any(word.stem in PEOPLE for word in passage.sentence.before(cue.start(), 1)):
            return False  # "workers keep getting hurt"
        first = cue.end(), following[0].end
        harmed = passage.named_in(*first) or passage.has(PEOPLE, first)
        return bool(harmed) or passage.measured_in(cue.end(), following[-1].end)
    reach = cue.end(), following[-1].end
    return bool(
        passage.measured_in(*reach) or passage.named_in(*reach) or passage.has(_AT_STAKE, reach)
    )


def _opens_with_act(passage: Passage) -> bool:
    """Is the subject something that one does, as in "Working nights ..."?"""
    first = passage.sentence.words[0]
    is_act = first.text.endswith("ing") and len(first.text) > 4 and first.text not in _NOT_AN_ACT
    return is_act and not passage.measured_in(first.start, first.end)


def _unlisted_verb(passage: Passage) -> Iterator[Span]:
    """Any verb but a describing one in "the night shift VERBS more injuries".

    English has more ways to say "causes" than a list can hold, and few to say "has".
    """
    sentence = passage.sentence
    for naming in passage.namings[:1]:
        words = sentence.after(naming.end, 8)
        while words and words[0].stem in passage.subject.sides.stems:
            words = words[1:]
        led_in = [word for word in words if word.text in _AUXILIARIES]
        words = [word for word in words if word not in led_in]
        if not words or not _is_the_subject(passage, naming.start):
            return
        verb, *rest = words
        inflected = verb.text.endswith(("s", "ing") if led_in else "s") and "'" not in verb.text
        plain = verb.text in FILLER or verb.stem in _DESCRIBING | PEOPLE | GENERIC
        unknown = verb.text == "gets" or (not plain and passage.strangers(verb.start, verb.end))
        if inflected and unknown and _leads_to_the_measure(passage, rest):
            yield verb.start, verb.end


def _is_the_subject(passage: Passage, place: int) -> bool:
    earlier = passage.sentence.before(place, 3)
    return _opens_with_act(passage) or all(w.text in ("the", "your", "that") for w in earlier[-2:])


def _leads_to_the_measure(passage: Passage, words: list[Word]) -> bool:
    """Only "more", "the" or people may come between, so that the verb cannot be a noun."""
    for index, word in enumerate(words):
        if passage.measured_in(word.start, word.end):
            return index > 0
        if word.text not in _TOWARDS and word.stem not in PEOPLE | GENERIC:
            return False
    return False
