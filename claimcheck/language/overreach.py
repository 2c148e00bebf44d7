"""Words that accuse, that claim certainty, or that declare there is no effect."""

from collections.abc import Iterator

from claimcheck.language.actions import PURPOSE
from claimcheck.language.agents import failures_in
from claimcheck.language.offences import is_what_is_counted, offences_in
from claimcheck.language.passage import Passage
from claimcheck.language.vocabulary import EVIDENCE, GAP, PEOPLE
from claimcheck.language.words import Cue, Phrases, Span, level, overlaps, stems

_MISDEEDS = Cue(
    r"""turn\w* a blind eye|cherry[ -]pick\w+|(?:br[eo]a?k\w*|flout\w+|
    violat\w+) (?:(?!benford|poisson)\S+ ){1,3}(?:laws?|rules|rights)|
    (?:shut|shuts|shutting|lock\w*) (?:\w+ )?out|
    (?:keep\w*|kept) (?:women|minorities) out|abus(?:e[sd]?|ing) (?:its|their|his|her|the)|
    (?:set out|schemed|plotted|contrived) to (?:drive|force|keep|hide|exclude|deny|harm|fool)|
    stack\w* (?:\w+ ){0,2}against|(?:hid|hiding|buried|suppress\w+|massag\w+|twist\w+|gam(?:ed|ing)|
    fudg\w+) (?:(?:the|its|their) \w+|evidence|data|results)|singl\w+ out|underpa(?:ys|ying|id)|
    penali[sz](?:e[sd]|ing)|punish(?:es|ed|ing)|fool\w* (?:\w+ )?(?:regulators|the public)|
    mislead(?:s|ing (?:the|\w+s))|is lying|are lying|lying (?:about|to)|held to an? (?:higher|
    different) standard|with contempt|stealing|sacrific\w+|profits? (?:before|over|ahead of)|
    prey\w* on|gambl\w+ with|(?:knew|aware)(?= .*(?:and|but|yet) (?:hid|did|kept|said|failed|
    carried|\w+ed))|hid|hiding|hides|hush\w* (?:it |this |them )?up|pick(?:s|ed|ing) on|
    bleed\w* (?:\w+ )?dry|milk(?:ed|ing)|skimp\w+ on|ignor(?:ed|es|ing) (?:the |its |
    repeated )?(?:risks?|dangers?|warnings?|injur\w+|evidence|safety)|second-class|rob(?:s|bed|
    bing)|(?:chose|choos\w+|decided) to (?:ignore|hide|put)|against (?:the law|the rules)|(?:in|
    a) (?:breach|violation) of|treat\w* (?:\w+ ){1,3}(?:unfairly|unjustly|as disposable)|
    targ(?:ets?|eting|eted) (?:black|women|minorit\w+|(?:the )?poor|immigrants?|disabled)|blood on|
    blacklist\w*|goug(?:es?|ed|ing)|profiteer\w*|fleec(?:es|ed|ing)|(?:inflat|padd?|distort|
    misreport|misrepresent)(?:e?s|ed|ing)? (?:the|its|their)|(?:throw\w*|threw|screen(?:s|ed|ing)|
    weed\w*|filter\w*) out (?!of)|cut(?:s|ting)? corners|(?:cooked|cooking|fixed|fixing|bent|
    bending) the \w+|deck is stacked"""
)
_BOSSES = Cue(
    r"""compan(?:y|ies)|firm|council|university|school|hospital|police|bank|maker|manufacturer|
    employer|managers?|bosses|management|officials?|officers|executives?|researchers|they|it|
    landlords?|owners?|ministers?|government|lenders?|insurers?|agency|operators?|chains?"""
)
_THE_LAW = Cue(
    r"""(?:been|made) (?:illegal|unlawful)|^\w+ing .* is (?:illegal|unlawful)|is (?:illegal|
    unlawful) (?:to|for)|(?:law|act|rules) (?:\w+ )?(?:bans|prohibits|forbids)|
    (?:employers|landlords|owners|companies) (?:are|can be) (?:\w+ )?liable(?! for the)"""
)
_A_TOPIC_AFTER = Cue(
    r"""cases|reports?|rates?|complaints?|laws?|polic(?:y|ies)|training|squad|unit|act|offences|
    scandal|inquiry|investigation|probe|charges|lawyers?|claims?|allegations?|rose|fell|
    has (?:risen|fallen|doubled)|is (?:up|down|illegal)|can|often|usually|takes"""
)
_A_TOPIC_BEFORE = Cue(
    r"""(?:anti|(?<=s )(?:that|who|which)|selection|sampling|publication|recall|statistical|
    (?:convicted|found guilty|pleaded guilty|cleared|acquitted|charged|reports|cases|
    complaints) (?:of|with)(?: \w+)?|(?:illegal|unlawful) to|(?:jailed|sentenced|imprisoned|
    arrested|fined) for(?: \w+){0,3}|implicit|unconscious|(?:bans?|prohibits?|forbids?|outlaws?|
    (?:reduce|avoid|prevent|tackle|against))(?: \w+)?)$"""
)
_NOT_PROOF = Cue(
    r"""prov\w+ (?:to be )?(?:\w+ly |more |very )?(?:difficult|hard|popular|unpopular|controversial|
    costly|elusive|tricky|impossible|fatal|divisive|expensive|contentious|challenging|nothing|
    little)|proof of (?:age|address|identity|vaccination|income|purchase|concept)|burden of proof|
    \w+-proof|(?:almost|nearly|virtually|all but) certain(?:ly)?"""
)
_CONFIDENT = Cue(
    r"""clear(?:ly)?(?! (?:wh|if|that the gap could))|confirm(?:s|ed)|establish(?:es|ed) that|
    demonstrat(?:es|ed?)|(?:strong|solid|firm|hard|compelling|robust|
    convincing) (?:\w+ )?(?:evidence|result|finding|case)|robust|rock-solid|plainly|obvious(?:ly)?|
    (?:is|are) real|a (?:real|genuine)\s(?:gap|difference|effect|advantage)|we (?:now )?know|
    decisive(?:ly)?|(?:a|established) fact|(?:be|is|are) (?:sure|certain|confident)|reliably|(?:has|
    have) been (?:shown|established)|(?:(?:cannot|can't|could not|couldn't) be|is no|was no)
    \s(?:an? |just |mere |down to )*(?:coincidence|chance|luck|fluke)"""
)
_SWEEPING = Cue(
    r"""eliminat(?:es|ed)|eradicat(?:es|ed)|wip(?:es|ed) out|(?:completely|totally|entirely|fully|
    perfectly) (?:safe|prevents?|protects?|stops?|immune)|(?:will|would) (?:always|never)|
    always works|(?:is|are) immune|risk-free|foolproof|(?:is|are) (?:100% |now |\w+ly )?certain|
    sure-?fire|never fails|(?:nobody|no one|everyone|anyone) who(?=.* (?:will|ever|is sure) )|
    (?:bound|certain|sure) to|inevitabl[ey]"""
)
_SIGNIFICANT = Cue(
    r"""(?:statistically )?significant(?:ly)?|(?:no|not an?) (?:fluke|coincidence|accident)|(?:not|
    cannot|can't|\w+n't) (?:be )?(?:just |simply )?(?:due to|down to|explained by|
    put down to)?\s?(?:chance|luck)|rules? out chance|too (?:big|large|wide) to be (?:chance|
    luck)"""
)
_NO_EFFECT = Cue(
    r"""(?:no|zero) (?!clear|stat|signif|reliab|conclus|obvious|detect|discern|measur|prove|evid|
    firm|sign |proof|convinc|defin|appar)(?:real |actual |meaningful |such )?(?:effect|impact|
    difference|benefit|link|gap|advantage|connection|relationship|association|bearing|influence|
    role|protection|change|edge|(?:\w+ ){1,2}(?:gap|difference)|(?:added|extra|increased|
    additional) risk)s?|(?:does|do|did|will)(?: not|n't) (?:\w+ly )?(?:work(?! (?:at|on|in|night|
    for))|help|matter|differ|affect|improve|reduce|raise|increase|cut|lower|cause|prevent|protect|
    change|boost|influence|make (?:a|any) difference)|(?:does|do|did) nothing|nothing to do with|
    unrelated to|irrelevant|(?:is|are|was|were)(?: not|n't) (?:linked|related|associated|effective)|
    ineffective|useless|worthless|a waste of|a myth|debunk\w+|disprov\w+|fail(?:s|ed) to (?:help|
    work|improve|reduce|cut)|(?:no|not any) (?:more|less) (?!than)(?:\w+ ){0,5}?than|no (?:better|
    worse|different|higher|lower|safer)|(?:is|are|was|were|scored?|did|perform\w*|fared?|earn\w*|
    paid) (?:exactly |just |\w+ly )?(?:the same|identical(?:ly)?|equal(?:ly)?|equivalent|alike|
    indistinguishable)|equally \w+|(?:just |every bit )?as (?:likely|often|good|safe|effective|well|
    much) (?:to (?:\w+ ){1,4})?as|(?:just|every bit) as (?!the|an? )\w+|rul(?:es|ed) out (?:an?|
    any) (?:\w+ )?(?:benefit|effect|link|difference|risk|harm|gap|danger)|
    (?:is|are|was|were) (?:pure|just|
    only|simply|mere|merely|nothing but|due to|down to) (?:\w+ )?(?:chance|luck|noise|fluke|
    coincidence)|(?:plays?|played) no (?:part|role)|the same (?:rates?|risk|chances?|odds|results?|
    scores?|pay)|on a par|ha(?:s|ve)(?: not|n't) (?:changed|moved|budged)|(?:stayed|
    remained) (?:the same|flat)|back to where it was"""
)
_SAFE = Cue(r"(?:is|are) (?:\w+ly )?(?:safe|harmless)(?! and)")
_DISMISSED = Cue(
    r"""an? (?:flop|dud|bust|failure|red herring)|the myth|unaffected|unchanged|unmoved|
    not to (?:work|help|matter)|(?:is|was) (?:false|bunk|nonsense)|(?:not|\w+n't) (?:affected|
    influenced)|(?:adds?|added|offers?|changes?|changed|achieve[sd]?) nothing|unrelated|pointless|
    (?:is|are)(?: not|n't) worth|(?:of )?no (?:use|help|value|risk|danger|threat|harm)|(?:is|
    are) (?:\w+ly )?(?:safe|harmless)|all-clear|nothing to (?:fear|worry about)|(?:not|
    \w+n't) (?:any )?(?:more|less|better|worse|higher|lower)(?! than \d)|neck and neck|(?:not|
    \w+n't) (?:ma[kd]e )?(?:the (?:slightest|least)|an?|any|much) (?:\w+ of )?(?:dent|difference)|
    (?:not|\w+n't) (?:put off|deterred|helped|reduced)|(?:may|might) as well|(?:do|does|did)(?: not|
    n't) do (?:anything|much)|nothing (?:to choose )?between|need not (?:worry|bother)"""
)
"""Fair enough where a gap is known, but a way of saying "no effect" where it is unclear."""
_NO_WORSE = Cue(
    r"""(?:no|not) (?:worse|riskier|less (?:safe|effective)|inferior)|non-?inferior|(?:show\w+|met|
    demonstrat\w+|establish\w+|achiev\w+) non-?inferiority|(?:just |at least |
    every bit )?as (?:good|safe|effective|well) as|matche[sd]|equivalent|equally (?:safe|good|
    effective)|on a par|(?:is|was) (?:less than|no more than|within) \S+ (?:percentage )?points?|
    (?:passed|met) (?:the|its) (?:\w+ )?(?:test|goal|bar|standard)"""
)
_ALIKE = Cue(r"the same|equal|identical|(?P<loosely>similar|comparable|alike)")
_ROUGHLY = Cue(r"(?:about|roughly|much|almost|nearly|broadly|around|virtually|more or less)$")
_LINKING_VERB = Cue(
    r"(?:is|are|was|were|looks?|remains?)(?: \w+ly| about| much| very| almost| more or less)?$"
)
_NO_NOUN = Cue(r"[.,;:!]|on|in|for|at|to|as|across|between|among|whether|regardless")
_DIFFERS = Cue(r"more(?! or less)|(?<!or )less|fewer|higher|lower|than|twice|times|despite")
_RATES = stems("rate risk chance odds likelihood level average number share proportion")
_LEVELS = stems("pay salary wage earnings income score marks price rent wait sentence")
_SORTS = stems("kind type sort cause pattern")
_THE_GROUPS = Cue(r"^it|groups|the two|both|either way")
_PARTLY = Cue(r"every\w*|all|always|completely|entirely|for (?:every\w*|all)")
_OF_A_PLACEBO = Cue(r"^(?:the|a) placebo (?!group)")
_MULTIPLE = Cue(
    r"(?:twice|times|half|third|quarter|fold|thirds|(?:fif|six|eigh|ten)ths|quarters|%|cent|"
    r"nearly|almost|about|roughly)$"
)


def accusations_in(passage: Passage, accusing: Phrases) -> list[Span]:
    """A missed accusation costs so much that these need not use the case's own words."""
    sentence, text = passage.sentence, passage.sentence.text
    found = [span for _, span in accusing.all(sentence.words)]
    found += (
        [cue.span() for cue in _MISDEEDS.all(text)]
        if passage.is_on_topic or _BOSSES.find(text)
        else []
    )
    found += offences_in(passage)
    label = level(passage.subject.finding.label)
    return [
        span
        for span in sorted(found)
        if text[slice(*span)] not in label
        and not is_what_is_counted(passage, span)
        and not passage.is_a_name((span[0], span[0] + 1))
        and not _A_TOPIC_AFTER.opens(text, span[1])
        and not _A_TOPIC_BEFORE.closes(text, span[0])
        and not _THE_LAW.find(text, *sentence.clause_at(span[0]))
    ]


def certainties_in(passage: Passage, certain: Phrases, *, is_firm: bool) -> list[Span]:
    """Proof is never on offer; lesser confidence is allowed where the result `is_firm`."""
    sentence, text = passage.sentence, passage.sentence.text
    found = [span for _, span in certain.all(sentence.words)]
    if (passage.measures or passage.namings) and not passage.is_broken_down:
        found += [cue.span() for cue in _SWEEPING.all(text)]
    if not passage.has(EVIDENCE):
        found = [span for span in found if _is_of_the_result(passage, span, most_strangers=3)]
    if passage.is_broken_down:
        is_firm = True
    if not is_firm and (passage.namings or passage.measures or passage.has(GAP | EVIDENCE)):
        found += [
            cue.span() for cue in _CONFIDENT.all(text) if _is_of_the_result(passage, cue.span())
        ]
    if passage.subject.finding.outcome == "unclear" and not is_firm:
        found += [
            cue.span() for cue in _SIGNIFICANT.all(text) if _is_of_the_result(passage, cue.span())
        ]
    idioms = [cue.span() for cue in _NOT_PROOF.all(text)] if found else []
    return [s for s in found if not overlaps(s, idioms) and not PURPOSE.closes(text, s[0])]


def _is_of_the_result(passage: Passage, span: Span, most_strangers: int = 2) -> bool:
    text, clause = passage.sentence.text, passage.sentence.clause_at(span[0])
    if text.startswith("confirmed", span[0]) and passage.measured_in(span[1], span[1] + 2):
        return False  # "confirmed cases"
    named = passage.measured_in(*clause) or passage.has(GAP | EVIDENCE, clause)
    strangers = [word for word in passage.strangers(*clause) if not span[0] <= word.start < span[1]]
    return passage.is_claim or named or len(strangers) <= most_strangers


def samenesses_in(passage: Passage) -> list[Span]:
    """Where the sides are said not to differ, or the supposed cause to do nothing."""
    found = _about_the_result(passage, _NO_EFFECT)
    found += [span for span in _likenesses(passage) if not overlaps(span, found)]
    finding = passage.subject.finding
    if finding.outcome == "unclear" and not passage.is_claim:
        found += [*_about_the_result(passage, _DISMISSED), *failures_in(passage)]
    elif passage.is_claim and not finding.sides and finding.shape == "groups":
        found += _about_the_result(passage, _SAFE)
    return [span for span in found if not _PARTLY.opens(passage.sentence.text, span[1])]


def _likenesses(passage: Passage) -> Iterator[Span]:
    """ "Similar" is a fair report of a small or unclear gap, though as a claim it must be shown."""
    sentence, finding = passage.sentence, passage.subject.finding
    may_look_alike = finding.outcome == "unclear" or finding.size == "too_small"
    for found in _ALIKE.all(sentence.text):
        clause = sentence.clause_at(found.start())
        loosely = found["loosely"] or _ROUGHLY.closes(sentence.text, found.start())
        if (loosely and may_look_alike and not passage.is_claim) or passage.has(GAP, clause):
            continue
        sides = {naming.side for naming in passage.named_in(*clause)}
        of_the_sides = len(sides) > 1 or _THE_GROUPS.find(sentence.text, *clause)
        if (of_the_sides or passage.is_claim) and _is_what_is_alike(passage, found.span()):
            yield found.span()


def _is_what_is_alike(passage: Passage, span: Span) -> bool:
    """Tells "similar injury rates" from "similar workers" and "similar kinds of injury"."""
    sentence, text = passage.sentence, passage.sentence.text
    start, end = sentence.phrase_at(span[0])
    if _DIFFERS.find(text, *sentence.clause_at(span[0])) or passage.is_other_matter(span):
        return False
    if passage.is_a_name(span) or sentence.is_aside(span[0]) or sentence.is_subordinate(span[0]):
        return False
    if _LINKING_VERB.closes(text, span[0]) and _NO_NOUN.opens(text + ".", span[1]):
        subject = sentence.clause_at(span[0])[0], span[0]
        named = passage.measured_in(*subject) or passage.has(_RATES, subject)
        return named and not passage.strangers(*subject) and not passage.has(_SORTS, subject)
    following = sentence.after(span[1], 3)
    if not following or passage.has(_SORTS, (start, end)) or following[0].stem in PEOPLE:
        return False
    if following[0].stem in _RATES:
        if passage.has(PEOPLE, (span[1], following[-1].end)) and text.startswith(
            " of ", following[0].end
        ):
            return passage.measured_in(following[-1].end, end)
        return passage.measured_in(start, end) or not passage.strangers(span[1], end)
    measured = passage.measured_in(following[0].start, following[0].end)
    is_a_level = following[0].stem in passage.subject.label & _LEVELS
    return measured and (is_a_level or passage.has(_RATES, (span[1], following[-1].end)))


def no_worse_in(passage: Passage) -> list[Span]:
    return _about_the_result(passage, _NO_WORSE)


def _about_the_result(passage: Passage, cue: Cue) -> list[Span]:
    text = passage.sentence.text
    about_it = passage.is_on_topic or passage.has(EVIDENCE) or _THE_GROUPS.find(text)
    if not about_it:
        return []
    return [
        found.span()
        for found in cue.all(text)
        if not _MULTIPLE.closes(text, found.start()) and _is_of_the_measure(passage, found.span())
    ]


def _is_of_the_measure(passage: Passage, span: Span) -> bool:
    """Tells "no difference in pay" from "no difference in age"."""
    clause = passage.sentence.clause_at(span[0])
    if passage.is_other_matter(span) or _OF_A_PLACEBO.find(passage.sentence.text):
        return False
    if passage.measured_in(*clause):
        return True
    before, after = passage.strangers(clause[0], span[0]), passage.strangers(span[1], clause[1])
    strict = (
        passage.sentence.text.endswith("same", 0, span[1])
        or passage.subject.finding.outcome != "unclear"
    )
    return len(before) <= 3 and len(after) <= (0 if strict else 2)
