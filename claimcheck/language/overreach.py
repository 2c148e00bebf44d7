"""Words that accuse, that claim certainty, or that declare there is no effect."""

from claimcheck.language.subject import Passage
from claimcheck.language.vocabulary import EVIDENCE, GAP
from claimcheck.language.words import Cue, Phrases, Span, level, overlaps

_INSTITUTION = Cue(
    r"""(?:the|its) (?:\w+ )?(?:university|company|firm|council|school|hospital|police|force|bank|
    maker|manufacturer|employer|factory|plant|college|agency|department|office|board|system|
    process)|managers?|bosses|management|officials?|officers|executives?|researchers|this|they|it"""
)
_A_TOPIC_AFTER = Cue(
    r"""cases|reports?|rates?|complaints?|laws?|polic(?:y|ies)|training|squad|unit|act|offences|
    lawyers?|claims?|allegations?|rose|fell|has (?:risen|fallen|doubled)|is (?:up|down|illegal)"""
)
_A_TOPIC_BEFORE = Cue(
    r"""(?:anti|selection|sampling|publication|recall|statistical|(?:convicted|guilty|cleared|
    acquitted|charged|reports|cases|complaints|victims) (?:of|with)(?: \w+)?|(?:illegal|
    unlawful) to|(?:bans?|prohibits?|forbids?|outlaws?|(?:reduce|avoid|prevent|tackle|
    against))(?: \w+)?)$"""
)
_NOT_PROOF = Cue(
    r"""prov\w+ (?:to be )?(?:\w+ly |more |very )?(?:difficult|hard|popular|unpopular|controversial|
    costly|elusive|tricky|impossible|fatal|divisive|expensive|contentious|challenging|nothing|
    little)|proof of (?:age|address|identity|vaccination|income|purchase|concept)|burden of proof|
    \w+-proof"""
)
_CONFIDENT = Cue(
    r"""clear(?:ly)?(?! (?:wh|if|that the gap could))|confirm(?:s|ed)|establish(?:es|ed) that|
    demonstrat(?:es|ed?)|(?:strong|solid|firm|hard|compelling|robust|
    convincing) (?:\w+ )?(?:evidence|result|finding|case)|robust|rock-solid|plainly|obvious(?:ly)?|
    (?:is|are) real|a (?:real|genuine)\s(?:gap|difference|effect|advantage)|we (?:now )?know|
    decisive(?:ly)?|(?:a|established) fact|(?:be|is|are) (?:sure|certain|confident)|reliably|(?:has|
    have) been (?:shown|established)"""
)
_SIGNIFICANT = Cue(
    r"""(?:statistically )?significant(?:ly)?|(?:no|not an?) (?:fluke|coincidence|accident)|(?:not|
    cannot|can't|\w+n't) (?:be )?(?:just |simply )?(?:due to|down to|explained by|
    put down to)?\s?(?:chance|luck)|rules? out chance|too (?:big|large|wide) to be (?:chance|
    luck)"""
)
_NO_EFFECT = Cue(
    r"""(?:no|zero) (?:real |actual |meaningful |such )?(?:effect|impact|difference|benefit|link|
    gap|advantage|connection|relationship|association|bearing|influence|role|protection|change|edge|
    (?:\w+ ){1,2}(?:gap|difference)|(?:added|extra|increased|additional) risk)s?|(?:does|do|did|
    will)(?: not|n't) (?:\w+ly )?(?:work(?! (?:at|on|in|night|for))|help|matter|differ|affect|
    improve|reduce|raise|increase|cut|lower|cause|prevent|protect|change|boost|influence|make (?:a|
    any) difference)|(?:does|do|did) nothing|nothing to do with|unrelated to|irrelevant|(?:is|are|
    was|were)(?: not|n't) (?:linked|related|associated|effective)|ineffective|useless|worthless|
    a waste of|a myth|debunk\w+|disprov\w+|fail(?:s|ed) to (?:help|work|improve|reduce|cut)|(?:no|
    not any) (?:more|less) (?:\w+ ){0,5}?than|no (?:better|worse|different|higher|lower|safer)|
    (?:is|are|was|were|scored?|did|perform\w*|fared?|earn\w*|paid) (?:exactly |just |
    \w+ly )?(?:the same|identical(?:ly)?|equal(?:ly)?|equivalent|alike|indistinguishable)|
    equally \w+|(?:just |every bit )?as (?:likely|often|good|safe|effective|well|
    much) (?:to (?:\w+ ){1,4})?as|the same (?:rates?|risk|chances?|odds|results?|scores?|pay)|
    on a par"""
)
_NO_WORSE = Cue(
    r"""(?:no|not) (?:worse|riskier|less (?:safe|effective)|inferior)|non-?inferior(?:ity)?|
    (?:just |at least |every bit )?as (?:good|safe|effective|well) as|matche[sd]|equivalent|
    equally (?:safe|good|effective)|on a par"""
)
_MULTIPLE = Cue(
    r"(?:twice|times|half|third|quarter|fold|thirds|%|cent|nearly|almost|about|roughly)$"
)


def accusations_in(passage: Passage, accusing: Phrases) -> list[Span]:
    sentence, text = passage.sentence, passage.sentence.text
    found = [span for _, span in accusing.all(sentence.words)]
    if not found or passage.is_elsewhere:
        return []
    if not (passage.is_on_topic or passage.has(EVIDENCE) or _INSTITUTION.find(text)):
        return []
    label = level(passage.subject.finding.label)
    return [
        span
        for span in found
        if text[slice(*span)] not in label
        and not _A_TOPIC_AFTER.opens(text, span[1])
        and not _A_TOPIC_BEFORE.closes(text, span[0])
    ]


def certainties_in(passage: Passage, certain: Phrases, *, is_firm: bool) -> list[Span]:
    """Proof is never on offer; lesser confidence is allowed where the result `is_firm`."""
    sentence, text = passage.sentence, passage.sentence.text
    about_it = (
        passage.is_on_topic or passage.has(EVIDENCE) or text.startswith(("this", "it", "that"))
    )
    if passage.is_elsewhere or not about_it:
        return []
    found = [span for _, span in certain.all(sentence.words)]
    if not is_firm and (passage.namings or passage.measures or passage.has(GAP | EVIDENCE)):
        found += [
            cue.span() for cue in _CONFIDENT.all(text) if _is_of_the_result(passage, cue.span())
        ]
    if passage.subject.finding.outcome == "unclear":
        found += [
            cue.span() for cue in _SIGNIFICANT.all(text) if _is_of_the_result(passage, cue.span())
        ]
    idioms = [cue.span() for cue in _NOT_PROOF.all(text)] if found else []
    return [span for span in found if not overlaps(span, idioms)]


def _is_of_the_result(passage: Passage, span: Span) -> bool:
    clause = passage.sentence.clause_at(span[0])
    if passage.is_broken_down or (
        passage.measured_in(span[1], span[1] + 2)
        and passage.sentence.text.startswith("confirmed", span[0])
    ):
        return False
    named = passage.measured_in(*clause) or passage.has(GAP, clause)
    return passage.is_claim or named or len(passage.strangers(*clause)) <= 3


def samenesses_in(passage: Passage) -> list[Span]:
    """Where the sides are said not to differ, or the supposed cause to do nothing."""
    return _about_the_result(passage, _NO_EFFECT)


def no_worse_in(passage: Passage) -> list[Span]:
    return _about_the_result(passage, _NO_WORSE)


def _about_the_result(passage: Passage, cue: Cue) -> list[Span]:
    sentence, found = passage.sentence, []
    if passage.is_elsewhere or not (
        passage.is_on_topic or passage.has(EVIDENCE) or sentence.text.startswith("it ")
    ):
        return []
    for match in cue.all(sentence.text):
        start, end = span = match.span()
        if _MULTIPLE.closes(sentence.text, start) or passage.is_other_matter(span):
            continue
        clause = sentence.clause_at(start)
        strangers = [w for w in passage.strangers(*clause) if not start <= w.start < end]
        after = [word for word in strangers if word.start >= end]
        if passage.measured_in(*clause) or (
            len(strangers) <= 4 and len(after) <= (not match[0].endswith("same"))
        ):
            found.append(span)
    return found
