"""Does the story assert these words itself, or does it ask, deny, hedge or attribute them?"""

from typing import Literal

from claimcheck.language.sentences import SPEECH, Sentence
from claimcheck.language.words import Cue, Span, overlaps

Voice = Literal["own", "researchers", "others"]

_DENIAL = Cue(
    r"""not|\w+n't|cannot|no|never|nothing|none|neither|nor|nobody|hardly|whether|if|unless|
    un(?:clear|known|certain|able|proven|likely)|too (?:early|soon|small|few|weak|close)|fail(?:s|
    ed)? to (?:show|prove|find|establish|demonstrate|confirm|settle)|short of|far from|(?:little|
    scant|insufficient|lacks?|without) (?:\w+ )?(?:evidence|proof|sign|reason|knowing)|
    without \w+ing|(?:hard|difficult|impossible|wrong|tempting|premature|mistake|easy) to|
    rather than|instead of|(?:myth|misconception|fallacy|untrue|false) that|
    (?:caution|warn)\w* against|(?:careful|wary) (?:about|of)|a (?:stretch|
    leap)|yet to|remains to|den(?:y|ies|ied|ying)|disput(?:e[sd]?|ing)|(?<!any )(?<!all )doubts?|
    reject(?:s|ed)? (?:the|any|that)|questions?|before (?:any|we|conclud|say|claim)\w*|to (?:test|
    see|find out|know|check|determine|establish|show|prove)|(?:way|long way) from|(?:examine|
    investigate|ask|asks|asked|explore|know|learn) (?:what|why|how)"""
)
_NO_DENIAL = Cue(
    r"""(?:no|little|beyond|without|not in) (?:\w+ )?(?:doubts?|question|denying|dispute)|
    not (?:only|just|merely)|(?:no|not an?|not) (?:coincidence|accident|fluke|surprise|wonder)|
    (?:cannot|can't) be (?:denied|doubted)|no (?:fewer|less|more) than|nothing (?:but|short of)|
    (?:who|(?<=s )that) (?:did |do |does |were |had |have )?(?:not|never|\w+n't)|not surprising\w*|
    (?:with|given|had|having|got) no (?!effect|impact)|no matter|if you|(?:nobody|
    no one) can (?:deny|doubt)|make no mistake|no[ -]shows?|(?:is|are|was|were|be|been|being|gets?|
    got) denied|den(?:y|ies|ied)(?= \d| (?:more|fewer|\w+ to|loans|claims (?:at|from)|bail)\b)"""
)
_DENIED_AFTERWARDS = Cue(
    r"""(?:(?:is|are|was|has|have|can|could) ?(?:not|n't|never|yet to)|can't)(?: \w+){0,2} (?:shown|
    proved|proven|established|found|known|clear|supported|inferred|true|demonstrated|borne out|
    concluded|said|ruled|the only)|(?:is|are|was|remains?) (?:\w+ )?(?:un(?:proven|clear|known|
    supported|founded|tested)|lacking|elusive|false|wrong|speculation|an open question|
    one possib\w+|one of several|a possibility)|is (?:\w+ )?(?:hard|difficult|impossible) to|(?:may|
    might|could) (?:be|play|explain|have)"""
)
_HEDGE = Cue(
    r"""(?<!in )may|might|could|perhaps|possibl[ey]|possibility|potential(?:ly)?|maybe|(?:appear|
    seem)\w*|apparent(?:ly)?|hint(?:s|ed)?|reportedly|supposedly|suspected|one (?:explanation|
    theory)|looks? like|consistent with|in theory|conceivabl[ey]|plausibl[ey]|speculat\w+|
    at first (?:glance|sight)|on the (?:face|surface)|hop(?:e[sd]?|ing)|(?:aim|design|intend|mean|
    expect|suppos)\w* to"""
)
_REFUTED = Cue(
    r"(?:an? (?:\w+ )?(?:myth|misconception|fallacy)|(?:not|\w+n't) true|untrue|false)(?= that)"
)
_THE_IDEA = Cue(r"(?:idea|notion|belief|claim) that")
_IS_FALSE = Cue(r"(?<=is )(?:a myth|false|untrue|wrong|not true)")
_WISH = Cue(
    r"""(?:aim(?:s|ed|ing)?|hop(?:e[sd]?|ing)|plan(?:s|ned|ning)?|pledg(?:e[sd]?|ing)|vow(?:s|ed)?|
    promis(?:e[sd]?|ing)|intends?|seek(?:s|ing)?|sought|tr(?:y|ies|ying)|(?:aim|goal|target|
    ambition) (?:is|was)) to|want(?:s|ed)?|would like|(?:call(?:s|ed|ing)?|push(?:es|ed|ing)?|
    aim(?:s|ed|ing)?) for|demand(?:s|ed|ing)|(?:target|goal|aim|ambition) of"""
)
_THOSE_WHO = Cue(r"who$")
_AS_IT_IS = Cue(
    r"""[,(]|because|after|since|as|that|which|who|where|when|why|given|now|current\w*|know|
    explain\w*|answers|is|are|was|were|had|has|(?:from|the|its|their)(?= $)"""
)
_NEW_VERB = Cue(r"[,(]|and|who|which")
_TURN = Cue(r";|but|however|yet|although|though|in fact|and the (?:data|figures|records|numbers)")
_EVIDENCE = Cue(
    r"""data|figures|numbers|statistics|study|analysis|results?|records|trial|evidence|findings|
    research|we|our|(?:safe|fair|right|correct) to|right(?:ly)?|confirm\w*|vindicat\w+|
    prov(?:es?|ed|ing)|bears? out"""
)
_RESEARCHERS = Cue(r"researchers?|authors?|scientists?|investigators?|statisticians?|analysts?")
_PERSON = Cue(r"spokes\w+|leader|director|chief|sponsor|critics?|dr|professor|lawyers?|maker")


def is_question(sentence: Sentence) -> bool:
    return sentence.text.rstrip("\"') ").endswith("?")


def is_denied(sentence: Sentence, span: Span) -> bool:
    """Is it under a "not", "whether" or "too early to say" in its own clause?"""
    text, (start, end) = sentence.text, sentence.clause_at(span[0])
    if denials := _earlier(_DENIAL, sentence, span):
        idioms = [found.span() for found in _NO_DENIAL.all(text, start, end)]
        if any(not overlaps(denial, idioms) for denial in denials):
            return True
    later = _DENIED_AFTERWARDS.find(text, span[1], end)
    return bool(later and not _NEW_VERB.find(text, span[1], later.start()))


def refutation_of(sentence: Sentence, span: Span) -> Span | None:
    """Words such as "a myth that", which say that this is false and not merely unshown."""
    start, end = sentence.clause_at(span[0])
    found = _REFUTED.find(sentence.text, start, span[0])
    if not found and _THE_IDEA.find(sentence.text, start, span[0]):
        found = _IS_FALSE.find(sentence.text, span[1], end)
    return found.span() if found else None


def is_wished(sentence: Sentence, span: Span) -> bool:
    """Is it a target, a wish or a demand, rather than something that happened?"""
    wishes = _earlier(_WISH, sentence, span)
    if not wishes or _THOSE_WHO.closes(sentence.text, wishes[-1][0]):
        return False
    return not _AS_IT_IS.find(sentence.text, wishes[-1][1], span[0])


def is_hedged(sentence: Sentence, span: Span) -> bool:
    start = sentence.clause_at(span[0])[0]
    # What follows from a mere possibility is one too.
    follows = start > 0 and sentence.text.startswith((", which", ", so"), start)
    return bool(
        _earlier(_HEDGE, sentence, span) or (follows and is_hedged(sentence, (start - 1, start)))
    )


def _earlier(cue: Cue, sentence: Sentence, span: Span) -> list[Span]:
    stretch = sentence.clause_at(span[0])[0], span[0]
    found = (match.span() for match in cue.all(sentence.text, *stretch))
    return [at for at in found if not sentence.skips(at[0], stretch)]


def voice_of(sentence: Sentence, span: Span) -> Voice:
    """Whose words are these? "The figures say" is the story's own voice."""
    if overlaps(span, sentence.quotations):
        return "others"
    text = sentence.text
    for verb in SPEECH.all(text):
        if not _covers(text, verb.span(), span):
            continue
        speaker = _speaker(sentence, verb.span())
        if _RESEARCHERS.find(speaker):
            return "researchers"
        if _PERSON.find(speaker) or not _EVIDENCE.find(speaker):
            return "others"
    return "own"


def _covers(text: str, verb: Span, span: Span) -> bool:
    """Speech runs on to the next "but", and a closing "she said" reaches back."""
    if verb[0] <= span[0]:
        return not _TURN.find(text, verb[1], span[0])
    comma = text.rfind(",", span[1], verb[0] + 1)
    closing = comma >= 0 and not text[comma:].startswith((", as ", ", and ", ", which ", ", who "))
    tail = len(text[verb[1] :].split()) <= 12 or "," in text[verb[1] :]
    return closing and tail and not _TURN.find(text, comma, verb[0])


def _speaker(sentence: Sentence, verb: Span) -> str:
    comma = sentence.text.rfind(",", 0, verb[0])
    words = sentence.between(comma + 1, verb[0])[-4:]
    if not words or sentence.text.startswith("according", verb[0]):
        stop = sentence.text.find(",", verb[1])
        words = sentence.between(verb[1], stop if stop > 0 else len(sentence.text))[:5]
    return " ".join(word.text for word in words)
