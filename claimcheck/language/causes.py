"""Where does a sentence say that one thing brings about the outcome?"""

import re
from collections.abc import Iterator

from claimcheck.language.actions import PURPOSE, actions_in
from claimcheck.language.agents import is_agent
from claimcheck.language.passage import Passage
from claimcheck.language.thesaurus import UNWELCOME
from claimcheck.language.vocabulary import FILLER, GAP, GENERIC, PEOPLE
from claimcheck.language.words import Cue, Span, listed, overlaps, stems

_CONNECTIVE = Cue(
    r"""because(?: of)?|(?:due|owing|thanks|attributable) to|as a (?:direct )?(?:result|
    consequence)(?: of)?|(?:result|consequence|product|fault) of|(?:is|are|was|comes?|came|
    be) (?:\w+ )?down to|stem(?:s|med)? from|result(?:s|ed)? from|(?:is|was|that's|explains?) why|
    the (?:\w+ )?reason|(?:caused|driven|explained|fuell?ed|triggered|brought on|produced|
    created) by|for being|(?:effects?|impact|toll) of|the price of|owes? (?:\w+ ){1,3}to|
    on account of|on the (?:basis|grounds) of (?:their|his|her)|(?:an?|the) (?:side[ -]effect|
    symptom|legacy|by-?product) of|, so(?= (?:they|it|the|more|fewer) (?!may|might|could|can))|
    since(?= they (?!were|began|started|\w+ed\b))|therefore|hence|consequently|(?:arises?|arose|
    flows?|follows?|comes?) (?:\w+ly )?from(?= (?:work|be|\w+ing))|rooted in|(?:blamed on|traced to|
    put down to)|(?:deserves?|takes?|gets?) the credit"""
)
_VERB = Cue(
    r"""caus(?:e[sd]?|ing)|(?:leads?|led|leading) (?:directly )?to|result(?:s|ed|ing)? in|
    trigger(?:s|ed|ing)?|driv(?:es?|ing)|drove|driven(?! by)|driver of|adds? (?!up )(?:\S+ ){1,3}to|
    (?:holds?|holding|held) (?:\w+ ){1,2}back|to blame|responsible for|culprit|(?:is|are|was|were|
    lies?|force|factor) behind|contribut(?:e[sd]?|ing) to|fuel(?:s|l?ed|l?ing)|spark(?:s|ed)|
    (?:brings?|brought) (?:about|on)|g[ia]ves? rise to|produc(?:es|ed|ing)|breeds?|creat(?:es?|ed)|
    explains?(?= the)|accounts? for(?= (?:the (?:\w+ )?(?:gap|diff)|the \S+ (?:edge|lead|advantage)|
    \S+ (?:extra|excess|additional)))|induce[sd]?|determin(?:es|ed)|dictates|decides(?= wh)|
    giv(?:es?|ing) (?:you|people|them)|provokes?|translat(?:es?|ed) into|means? (?=more|fewer|
    higher|lower|less)|
    (?<!this )(?<!that )(?<!which )(?<!it )(?<!the )(?<!of )(?<!in )(?<!no )means(?! (?:of|were|
    are))|generat(?:es|ed|ing)|(?:a|key|major|main|big) factor in|plays? an? (?:\w+ )?(?:role|
    part) in|(?:makes?|made|making|leaves?(?! open)) (?:[\w-]+ ){1,3}?(?:more|less|ill|sick\w*|
    safer|unsafe|smarter|healthier|worse|better|fat\w*|prone|vulnerable|\w+ier)|
    (?<!this )(?<!that )(?<!which )ma(?:kes|de) (?:[\w-]+ ){1,3}?(?:the (?:\w+-)?(?:\w{3,}est|most|
    worst)|a record)|(?:push(?:es|ed)|sent|lifted|propelled) (?:[\w-]+ ){1,3}?to (?:an?|its|
    their) (?:record|new|all-time)|put(?:s|
    ting)? (?:[\w-]+ ){1,4}?(?:at (?:\w+ )?risk|in (?:danger|hospital|harm))|(?:tak\w+|took) (?:a|
    its|their) (?:\w+ )?toll|pa(?:ys|id|ying) off|(?:gets?|getting) (?:\w+ ){1,2}(?:hurt|killed|
    injured)|(?:has|have|had) an? (?:\w+ ){0,2}(?:effect|impact|influence) on|ma(?:kes?|de) (?:an?|
    all the) (?:\w+ )?difference"""
)
_AS_A_NOUN = Cue(r"(?:all|any|other|leading|common|good|same|many|possible|natural|root|no)$")
_THAT_IS_BECAUSE = Cue(
    r"""(?:that|this|it)(?:'s| is| was)(?: \w+ly| all)? (?:because|due to|down to|caused by)|
    the (?:\w+ )?(?:reason|cause|culprit|explanation)(?= is|:|\?)|blame(?= the)"""
)
_WHAT_IF = Cue(r"^(?:had|without) [^,]+, .*?(?P<then>would(?! be needed))")
_MAKES = Cue(r"makes?|made|making|leaves?|leaving|left|turns?|renders?|gets|sends|lands|will get")
_ANYONE = PEOPLE | stems("you your them us anyone everyone")
_EVERYDAY = Cue(
    r"""(?:add|driv|drove|produc|creat|contribut|result|generat|mean|translat|determin|giv)\w*|
    (?:is|are|was|were) behind"""
)
"""These have other senses, so the outcome must be their object."""
_THE_GAP = GAP - stems("effect link")
_OUTCOMES = GENERIC | UNWELCOME | stems("better worse safer behind ahead results suffering danger")
_PARTICULAR = listed("the these those extra more higher lower fewer less many so")
_BE = Cue(r"is|are|was|were|be|been|being")
_ADMINISTRATIVE = Cue(
    r"""cancel\w+|postpon\w+|delayed|reschedul\w+|declined|anonym\w+|be named|withheld|exclud\w+|
    left out|omitted|dropped from|chosen|interview\w*|meeting|conference|hearing|publish\w*|closed|
    withdr\w+|moved|missing|matters?|important|caution|careful\w*|hard to|difficult to|unavailable|
    cannot|can't|could not|observational|not random\w*|(?:by|be|to) chance|sample|uncertain\w*|
    review"""
)
_INFERS = ("means", "mean", "so", "therefore", "hence", "because", "since")


def causes_in(passage: Passage) -> list[Span]:
    """The causal words that are about the case, whether or not the sentence asserts them."""
    text = passage.sentence.text
    found = _explanation_of_the_last(passage)
    if not passage.is_on_topic:
        return found
    found += [cue.span() for cue in _CONNECTIVE.all(text) if _explains(passage, cue)]
    found += [
        cue.span("then")
        for cue in _WHAT_IF.all(text)
        if passage.namings and passage.measured_in(cue.start("then"), len(text))
    ]
    found += [cue.span() for cue in _VERB.all(text) if _brings_about(passage, cue)]
    found += actions_in(passage)
    found += _made_so(passage)
    finding = passage.subject.finding
    if finding.shape == "figure" and finding.quantities[finding.headline].role == "probability":
        # "A positive test means that you are ill" draws a conclusion, and names no cause.
        found = [span for span in found if text[slice(*span)].strip(", ") not in _INFERS]
    kept: list[Span] = []
    for span in sorted(found):
        if not passage.is_a_name((span[0], span[0] + 1)) and not overlaps(span, kept):
            kept.append(span)
    return kept


def _explanation_of_the_last(passage: Passage) -> list[Span]:
    """As in "That is because ...", straight after the finding or opening the text."""
    last, cue = passage.previous, _THAT_IS_BECAUSE.opens(passage.sentence.text)
    if not cue or _ADMINISTRATIVE.find(passage.sentence.text) or _is_arithmetic(passage, 0):
        return []
    reported = last is None or (last.measures and last.namings) or last.has(_THE_GAP)
    return [cue.span()] if reported else []


def _is_arithmetic(passage: Passage, place: int) -> bool:
    """To explain why a gap reverses among subgroups is not to claim a cause."""
    carries_on = place < 10 and passage.previous is not None and passage.previous.is_broken_down
    in_parts = passage.is_broken_down or carries_on
    return bool(in_parts and passage.subject.subgroups and not passage.is_claim)


def _made_so(passage: Passage) -> Iterator[Span]:
    """As in "screens are making teenagers depressed"."""
    for cue in _MAKES.all(passage.sentence.text):
        after = passage.sentence.after(cue.end(), 6)
        following = [w for w in after if w.text.isalpha() and w.text not in _PARTICULAR][:4]
        whom = following and (following[0].stem in _ANYONE or passage.named_in(*following[0][2:]))
        if whom and passage.measured_in(following[0].end, following[-1].end):
            yield cue.span()


def _names_the_outcome(passage: Passage) -> bool:
    """Is it about this case's result, rather than about injuries or pay at large?"""
    sentence, subject = passage.sentence, passage.subject
    if passage.is_claim or passage.has(_THE_GAP):
        return True
    if not passage.measures:
        return bool(passage.namings and passage.has(_OUTCOMES))
    earlier = (word for span, _ in passage.measures for word in sentence.before(span[0], 3))
    particular = any(word.text in _PARTICULAR for word in earlier)
    return bool(
        passage.namings
        or particular
        or passage.has((subject.topic | subject.sides.stems) - subject.measure)
    )


def _explains(passage: Passage, cue: re.Match[str]) -> bool:
    sentence, text = passage.sentence, passage.sentence.text
    if not _names_the_outcome(passage) or text.startswith((" chance", " luck"), cue.end()):
        return False
    one_person = (
        text.startswith((" he ", " she ", " his ", " her "), cue.end()) and not passage.namings
    )
    if one_person or _is_arithmetic(passage, cue.start()):
        return False
    aside = _ADMINISTRATIVE.find(text, *sentence.clause_at(cue.start()))
    if aside and not passage.measured_in(*aside.span()) and not passage.is_claim:
        return False
    if cue[0] in (", so", "therefore", "hence", "consequently"):
        return passage.measured_in(cue.end(), len(text))
    if cue[0].startswith(("effect", "impact", "toll")):
        return bool(_BE.find(text, *sentence.clause_at(cue.start()))) and passage.has(
            passage.subject.measure | _THE_GAP
        )
    # "Deaths caused by fire" names what is counted.
    previous = sentence.before(cue.start(), 1)
    naming = previous and cue[0].endswith((" by", "due to")) and previous[0].text.endswith("s")
    counted = naming and previous[0].text not in FILLER and previous[0].stem not in GAP
    return not counted or bool(passage.named_in(cue.end(), cue.end() + 12))


def _brings_about(passage: Passage, cue: re.Match[str]) -> bool:
    text = passage.sentence.text
    start, end = passage.sentence.clause_at(cue.start())
    if _is_another_sense(text, cue):
        return False
    outcome_follows = passage.measured_in(cue.start(), end) or passage.has(_THE_GAP, (start, end))
    if _EVERYDAY.opens(text, cue.start()):
        reach = cue.end(), min(end, cue.end() + 45)
        pushes = passage.is_claim and text.startswith((" up ", " down "), cue.end())
        return pushes or passage.measured_in(*reach) or passage.has(GAP | GENERIC, reach)
    if passage.is_claim or outcome_follows:
        return True
    if _ADMINISTRATIVE.find(text, cue.end(), end):
        return False
    if cue[0].startswith(("caus", "lead", "led", "trigger", "spark", "fuel", "responsible")):
        # What is caused is not the measure, so it must be harm of some kind, or go unsaid.
        harm = passage.has(
            _OUTCOMES, (cue.end(), min(end, cue.end() + 16))
        ) or not passage.strangers(cue.end(), end)
        return harm and _names_the_outcome(passage)
    if cue[0].startswith(("mak", "made", "leave")):
        on_people = passage.has(_ANYONE, cue.span()) or passage.named_in(*cue.span())
        return bool(on_people or passage.has(_OUTCOMES, (cue.start(), end)))
    return _names_the_outcome(passage) or bool(
        passage.named_in(start, cue.start())
        or any(is_agent(passage, word) for word in passage.sentence.before(cue.start(), 2))
    )


def _is_another_sense(text: str, cue: re.Match[str]) -> bool:
    if cue[0] in ("cause", "causes") and _AS_A_NOUN.closes(text, cue.start()):
        return True
    if cue[0].startswith("caus") and text.startswith((" for ", " and effect", " by"), cue.end()):
        return True  # "caused by" is read as a connective
    return cue[0] != "to blame" and bool(PURPOSE.closes(text, cue.start()))
