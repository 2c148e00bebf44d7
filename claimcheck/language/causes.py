"""Where does a sentence say that one thing brings about the outcome?"""

import re
from collections.abc import Iterator

from claimcheck.language.subject import Passage
from claimcheck.language.vocabulary import GAP, GENERIC, UNWELCOME
from claimcheck.language.words import Cue, Span, level, overlaps, stems

_CONNECTIVE = Cue(
    r"""because(?: of)?|(?:due|owing|thanks|attributable) to|as a (?:direct )?(?:result|consequence)
    (?: of)?|(?:result|consequence|product|fault) of|(?:is|are|was|comes?|came|be) (?:\w+ )?down to|
    stem(?:s|med)? from|result(?:s|ed)? from|(?:is|was|that's|explains?) why|the (?:\w+ )?reason|
    (?:caused|driven|explained|fuell?ed|triggered|brought on|produced|created) by|for being|
    (?:effects?|impact|toll) of|on account of"""
)
_VERB = Cue(
    r"""caus(?:e[sd]?|ing)|(?:leads?|led|leading) (?:directly )?to|result(?:s|ed|ing)? in|
    trigger(?:s|ed|ing)?|driv(?:es?|ing)|drove|driver of|to blame|responsible for|culprit|
    (?:is|are|was|were|lies?|force|factor) behind|contribut(?:e[sd]?|ing) to|fuel(?:s|l?ed|l?ing)|
    spark(?:s|ed)|(?:brings?|brought) (?:about|on)|g[ia]ves? rise to|produc(?:es|ed)|breeds?|
    creat(?:es?|ed)|explains?(?= the)|accounts? for(?= the (?:\w+ )?(?:gap|diff))|induce[sd]?|
    (?:makes?|made|making|leaves?) (?:[\w-]+ ){1,3}?(?:more|less|ill|sick\w*|safer|unsafe|smarter|
    healthier|worse|better|fat\w*|prone|vulnerable|\w+ier)|
    put(?:s|ting)? (?:[\w-]+ ){1,4}?(?:at (?:\w+ )?risk|in (?:danger|hospital|harm))|
    (?:tak\w+|took) (?:a|its|their) (?:\w+ )?toll|pa(?:ys|id|ying) off|
    (?:gets?|getting) (?:\w+ ){1,2}(?:hurt|killed|injured)|
    (?:has|have|had) an? (?:\w+ )?(?:effect|impact) on"""
)
_DOES_TO = Cue(
    r"""kill(?:s|ing)?|harm(?:s|ing|ed)?|hurt(?:s|ing)?|injur(?:es?|ing)|damag(?:es?|ing|ed)|
    sav(?:e[sd]?|ing)|protect(?:s|ed|ing)?|prevent(?:s|ed|ing)?|help(?:s|ed|ing)?|cure[sd]|
    endanger(?:s|ed|ing)?|maim(?:s|ing)?|wards? off|stops|costs|sickens|shields?|keeps"""
)
_MOVES = Cue(
    r"""rais(?:e[sd]?|ing)|increas(?:e[sd]?|ing)|boost(?:s|ed|ing)?|cut(?:s|ting)?|
    reduc(?:e[sd]?|ing)|lower(?:s|ed|ing)?|(?:doubl|tripl|trebl|halv|improv|elevat)(?:e[sd]?|ing)|
    (?:worsen|shorten|lengthen|heighten|lift|curb|depress)(?:s|ed|ing)?|slash(?:es|ed|ing)?|
    (?:push(?:es|ed|ing)?|brings?|brought|drags?|holds?|sends?|sent) (?:up|down|back)|affects?"""
)
_WORKS = Cue(r"(?:works|worked|is working|(?:is|was) effective)(?= ?(?:[.,;:!]|$|and|but|better))")
_NOT_A_SUBJECT = Cue(
    r"""(?:an?|the|their|its|his|her|of|with|at|in|for|from|no|any|all|is|are|was|were|be|been|
    face[sd]?|facing|show(?:s|ed)?|saw|see|seen|found|report\w*|suffer\w*|experienc\w+|runs?|ran|
    had|carr\w+|\d+|percent|cent|times|get|got|%)(?: \w+ly| much| far| nearly| almost| about)?$"""
)
_PURPOSE = Cue(
    r"(?<!shown )(?<!found )(?<!proven )(?<!known )(?<!proved )(?<!enough )to(?: \w+ly)?$"
)
_AS_A_NOUN = Cue(r"(?:all|any|other|leading|common|good|same|many|possible|natural|root|no)$")
_BE = Cue(r"is|are|was|were|be|been|being")
_ADMINISTRATIVE = Cue(
    r"""cancel\w+|postpon\w+|delayed|reschedul\w+|declined|anonym\w+|be named|withheld|exclud\w+|
    left out|omitted|dropped from|chosen|interview\w*|meeting|conference|hearing|publish\w*|closed|
    withdr\w+|moved|missing|matters?|important|caution|careful\w*|hard to|difficult to|unavailable|
    cannot|can't|could not|observational|not random\w*|chance|sample|uncertain\w*|review"""
)
_DECIDED = stems("spending budget price tax fees fares jobs funding rent staff pay wages rates")
_PREPOSITIONS = re.compile(r"by|to|from|in|among|since|for|on|at|after|over|than|when|with|as")


def causes_in(passage: Passage) -> list[Span]:
    """The causal words that are about the case, whether or not the sentence asserts them."""
    if passage.is_elsewhere or not passage.is_on_topic:
        return []
    text = passage.sentence.text
    found = [cue.span() for cue in _CONNECTIVE.all(text) if _explains(passage, cue)]
    found += [cue.span() for cue in _VERB.all(text) if _brings_about(passage, cue)]
    found += _actions(passage)
    label = level(passage.subject.finding.label)
    kept: list[Span] = []
    for span in sorted(found):
        if text[slice(*span)] not in label and not overlaps(span, kept):
            kept.append(span)
    return kept


def _names_the_outcome(passage: Passage) -> bool:
    """Is it about this case's result, rather than about injuries or pay at large?"""
    sentence = passage.sentence
    if passage.is_claim or passage.has(GAP - stems("effect link")):
        return True
    if passage.measures:
        definite = any(
            word.text in ("the", "these", "those", "extra", "more", "higher", "lower", "fewer")
            for span, _ in passage.measures
            for word in sentence.before(span[0], 2)
        )
        return bool(
            passage.namings
            or definite
            or passage.has(passage.subject.topic - passage.subject.measure)
        )
    outcome = passage.has(GENERIC | UNWELCOME | stems("better worse behind ahead results"))
    return bool(passage.namings and outcome)


def _explains(passage: Passage, cue: re.Match[str]) -> bool:
    sentence, text = passage.sentence, passage.sentence.text
    if not _names_the_outcome(passage) or text.startswith((" chance", " luck"), cue.end()):
        return False
    if passage.is_broken_down and passage.subject.subgroups and not passage.is_claim:
        return False  # explaining the reversal is arithmetic, not a claim of cause
    aside = _ADMINISTRATIVE.find(text, *sentence.clause_at(cue.start()))
    if aside and not passage.measured_in(*aside.span()) and not passage.is_claim:
        return False
    if cue[0].startswith(("effect", "impact", "toll")):
        return bool(_BE.find(text, max(0, cue.start() - 20), cue.start())) or cue[0][0] == "t"
    # "Deaths caused by fire" names what is counted.
    previous = sentence.before(cue.start(), 1)
    naming = previous and cue[0].endswith((" by", "due to")) and previous[0].text.endswith("s")
    counted = naming and passage.measured_in(previous[0].start, previous[0].end)
    return not counted or bool(passage.named_in(cue.end(), cue.end() + 12))


def _brings_about(passage: Passage, cue: re.Match[str]) -> bool:
    sentence, text = passage.sentence, passage.sentence.text
    start, end = sentence.clause_at(cue.start())
    if _PURPOSE.closes(text, cue.start()) and cue[0] != "to blame":
        return False
    if cue[0] in ("cause", "causes") and (
        _AS_A_NOUN.closes(text, cue.start()) or text.startswith((" for ", " and effect"), cue.end())
    ):
        return False
    if cue[0].startswith("caused") and text.startswith(" by", cue.end()):
        return False  # read as a connective
    if re.match(r"driv|drove|produc|creat|contribut|result|(?:is|are|was|were) behind", cue[0]):
        # These have everyday senses, so the outcome must be their object.
        reach = min(end, cue.end() + 45)
        return passage.measured_in(cue.end(), reach) or passage.has(
            GAP | GENERIC, (cue.end(), reach)
        )
    if passage.is_claim:
        return True
    outcome_follows = passage.measured_in(cue.start(), end) or passage.has(GAP, (start, end))
    if _ADMINISTRATIVE.find(text, cue.end(), end) and not outcome_follows:
        return False
    idiom = (" " in cue[0] and not cue[0].endswith((" to", " for"))) or cue[0] in (
        "to blame",
        "culprit",
    )
    return _names_the_outcome(passage) or bool(idiom and passage.named_in(start, cue.start()))


def _actions(passage: Passage) -> Iterator[Span]:
    """Verbs with the outcome or its sufferers as their object: "cuts deaths", "harms staff"."""
    text = passage.sentence.text
    for cue in _MOVES.all(text):
        if _is_a_verb(passage, cue) and _moves_the_outcome(passage, cue):
            yield cue.span()
    for cue in _DOES_TO.all(text):
        following = passage.sentence.after(cue.end(), 4)
        if not following or not _is_a_verb(passage, cue):
            continue
        has_object = not _PREPOSITIONS.fullmatch(following[0].text)
        if (
            has_object
            and _has_an_agent(passage, cue)
            and _acts_on_the_case(passage, cue, following[-1].end)
        ):
            yield cue.span()
    for cue in _WORKS.all(text):
        if _has_an_agent(passage, cue) and not passage.is_other_matter(cue.span()):
            yield cue.span()


def _acts_on_the_case(passage: Passage, cue: re.Match[str], reach: int) -> bool:
    if cue[0].startswith(("cost", "keep", "stop", "help")):
        named = passage.named_in(cue.end(), cue.end() + 3)
        return bool(named) or passage.measured_in(cue.end(), reach + 15)
    return not passage.has(stems("money time cash pounds dollars"), (cue.end(), reach))


def _is_a_verb(passage: Passage, cue: re.Match[str]) -> bool:
    """Tells "shifts double the risk" from "they face double the risk"."""
    text = passage.sentence.text
    if _PURPOSE.closes(text, cue.start()):
        return False
    before = _NOT_A_SUBJECT.closes(text, cue.start())
    if before and not (cue[0].endswith("ing") and _BE.opens(before[0])):
        return bool(passage.named_in(before.start(), before.end()))
    previous = passage.sentence.before(cue.start(), 1)
    if previous and previous[0].text in ("have", "has") and not cue[0].startswith("cut"):
        return cue[0].endswith("ed")
    return bool(previous)


def _has_an_agent(passage: Passage, cue: re.Match[str]) -> bool:
    start = passage.sentence.clause_at(cue.start())[0]
    pronoun = any(
        w.text in ("it", "this", "they", "which") for w in passage.sentence.before(cue.start(), 2)
    )
    agents = passage.subject.topic - passage.subject.measure | stems(
        "treatment programme program scheme policy method"
    )
    return bool(
        passage.is_claim
        or pronoun
        or passage.named_in(start, cue.start())
        or passage.has(agents, (start, cue.start()))
    )


def _moves_the_outcome(passage: Passage, cue: re.Match[str]) -> bool:
    if not _has_an_agent(passage, cue):
        return False
    for word in passage.sentence.after(cue.end(), 5):
        if _PREPOSITIONS.fullmatch(word.text) or word.text[0].isdigit():
            return False
        if word.stem in _DECIDED - GENERIC and not passage.named_in(0, cue.start()):
            return False  # "the council cut spending" is an act, not an effect
        if word.stem in GENERIC or passage.measured_in(word.start, word.end):
            return (
                not passage.sentence.text.startswith(("their", "its"), cue.end() + 1)
                or word.stem in GENERIC
            )
    return False
