"""Which way does a sentence point, when it is about time, a ranking or a link, not two groups?"""

import re
from collections.abc import Iterator

from claimcheck.language.direction import Comparison, cues_in, groups_compared
from claimcheck.language.named import is_in_the_cases_words
from claimcheck.language.passage import Passage
from claimcheck.language.subject import content
from claimcheck.language.vocabulary import GAP, GENERIC, GRADES
from claimcheck.language.words import YEAR, Cue, Span, level, overlaps
from claimcheck.model.findings import Finding

_MOVING = Cue(
    r"""(?P<rise>(?:grow|climb|soar|surg|jump|mount|rocket|spiral|warm|swell|widen)(?:l?ing)|
    warmed|widened|mounted|spiral+ed|growth(?= of)|(?:an?|the) (?:\S+ )?(?:jump|surge|spike|gain)|
    upward|on the up|up(?= (?:by |from |on |\W?\d|a |nearly|almost|about|more|over|sharply|again))|
    (?:going|goes|trending|edged|ticked|been) up|(?:added|gained|adds)(?= (?:\w+ ){0,2}\W?\d)|
    gain\w*(?= support| ground)|
    (?:getting|got|become|becoming) (?:hott|warm|long|bigg)er)|
    (?P<fall>(?:shrink|dropp|plung|plummet|dwindl|tumbl|slid|cool|sink|narrow)ing|shrinks|cooled|
    narrowed|collapsed|downward|down(?= (?:by |from |on |\W?\d|a |nearly|almost|about|more|over|
    sharply|again))|(?:going|goes|trending|edged|come|came|coming|been) down|
    (?:lost|shed)(?= (?:\w+ ){0,2}\W?\d)|los[tie]\w*(?= support| ground)|in half)|
    (?P<good>improving)|(?P<bad>worsening|deteriorat\w+)"""
)
STOPPED = Cue(
    r"""(?:stopped|stalled|paused|halted|ended|plateaued|level+ed off|flatlined|flattened|
    stagnated|stagnant|stabili[sz]ed|(?:is|are|been|was|were) (?:flat|stable|steady|unchanged)|
    held steady|(?:barely|hardly|scarcely|little) (?:changed|moved|budged)|stayed (?:flat|the same)|
    remained (?:flat|steady|stable|unchanged))(?! the | an? )|
    no (?:\w+ )?(?:warming|rise|growth|increase|trend)"""
)
PACE = Cue(r"slow(?:ed|ing|s|down|er)|accelerat\w+|faster|fastest|sped up|speeding up")
_EXTREME = Cue(
    r"""(?P<up>(?:record|all-time|\w+-year|new|historic) highs?|(?:high|bigg|larg|great|hott|warm|
    wett|long|busi)est|(?<=the )most(?! \w+(?:ful|ive|ous|ent)\b)|never been (?:high|great|hott)er|
    tops?|topped|peak)|
    (?P<down>(?:record|all-time|\w+-year|new|historic) lows?|(?:low|few|small|cold|cool|dri|short|
    cheap)est|(?<=the )least(?! safe)|never been (?:lower|fewer)|bottom)|
    (?P<good>best|never been better)|(?P<bad>worst|never been worse)|(?P<safe>safest|healthiest)|
    (?P<unsafe>(?:deadl|risk)iest|most dangerous|least safe)"""
)
_AGAINST_THE_REST = Cue(
    r"""(?:(?P<up>above|higher than)|(?P<down>below|lower than))
    (?= (?:the )?(?:\w+ )?(?:average|rest|others?|elsewhere))"""
)
_NOT_ITS_PLACE = Cue(
    r"""its (?:\w+est|best|worst|own)|number of|most|fewest|
    (?:joint|second|third|\w+th|\d+(?:st|nd|rd))[ -](?:\w+est|best|worst)"""
)
_SIGNED_LINK = Cue(
    r"""(?P<up>positive(?:ly)? (?:correlat|link|relat|associat)\w+|
    (?:rises?|moves?|grows?) (?:in step )?with|go(?:es)? hand in hand|(?:rise|move|go up) together)|
    (?P<down>(?:negative|inverse)(?:ly)? (?:correlat|link|relat|associat)\w+)"""
)
_QUANTIFIER = Cue(
    rf"""(?P<up>more(?! likely| than)|higher|greater|larger|bigger|ris(?:es?|ing)|increas\w+|
    go(?:es)? up|longer|hotter|warmer|busier)|
    (?P<down>less(?! likely| than)|fewer|lower|smaller|fall(?:s|ing)?|decreas\w+|
    drops?|declines?|go(?:es)? down|shorter(?! than)|colder|cooler)|(?P<good>better)|
    (?P<bad>worse)|(?P<graded>{"|".join(GRADES)})"""
)
_SAME_TWICE = Cue(r"(\w{3,}er) \w+ (?:\w+ ){1,4}\1")
_WHICH_WAY = Cue(
    r"than|fell|rose|fallen|risen|dropped|(?:in|de)creased?|higher|lower|fewer|better|worse"
)
_GRADED = Cue(r"more|less|\w{3,}er \w+ (?:\w+ ){1,4}\w{3,}er")
_ANY_GAP = Cue(r"(?:differ|compar|var[iy]|gap|dispar|unequal|link|associat)\w*|vs|versus|against")
_ANY_EFFECT = Cue(
    r"(?:chang|correlat|relat|connect|predict|track|affect|influenc|depend)\w*|trend|goes with"
)
_DENIED = Cue(
    r"""(?:not|\w+n't|never|failed to) (?:been |actually |really )*(?:(?P<rise>ris(?:e|en|ing)|
    grow(?:n|ing)?|increas\w+|go(?:ne|ing)? up)|(?P<fall>fall(?:en|ing)?|reduc\w+|cut|declin\w+|
    decreas\w+|drop\w*|go(?:ne|ing)? down))(?: (?!as\b|enough|much|by\b|fast|every|so\b)
    [\w'-]+)*[.!]?$"""
)
_THEN = Cue(r"used to|ago|previously|back then|(?<=er )before")
_SIGNS = {"up": 1, "rise": 1, "down": -1, "fall": -1}


def comparisons_in(passage: Passage) -> list[Comparison]:
    """What a sentence says of the finding's direction, whether or not it asserts it."""
    match passage.subject.finding.shape:
        case "groups":
            return groups_compared(passage)
        case "change":
            return _changes(passage)
        case "standing":
            return _standings(passage)
        case "link":
            return list(_links(passage))
    return _changes(passage) if passage.subject.is_a_pause and not passage.is_claim else []


def leans(text: str, finding: Finding, gives_figures: bool, asserts_why: bool) -> bool:
    """Does a claim say more than that there is some gap, change or link?"""
    if finding.shape in ("figure", "standing"):
        return False
    if _WHICH_WAY.find(text) or (finding.shape != "groups" and _GRADED.find(text)):
        return True
    if gives_figures or _ANY_GAP.find(text):
        return False
    if finding.shape != "groups":
        return not _ANY_EFFECT.find(text)
    names = (level(side.name) for side in finding.sides if len(side.name) > 2)
    return not asserts_why and any(name in text for name in names)


def denied_move(text: str, finding: Finding) -> int:
    """1 for "it has not risen", -1 for "it did not fall". "Not as fast" grants the rise."""
    denial = _DENIED.find(text.strip()) if finding.shape == "change" else None
    return _SIGNS[denial.lastgroup or ""] if denial else 0


def _text(passage: Passage) -> str:
    return passage.sentence.text


def _way(passage: Passage, span: Span, kind: str) -> int | None:
    """1 if the words mean more of the measure, -1 if less, None if that cannot be told."""
    welcome = passage.subject.welcome
    if kind in _SIGNS:
        named = passage.measured_in(*passage.sentence.clause_at(span[0]))
        return _SIGNS[kind] * ((named and passage.polarity(span)) or 1)
    good = {"good": 1, "bad": -1, "safe": 1, "unsafe": -1}.get(kind, 0)
    return good * (welcome or -(kind in ("safe", "unsafe"))) or None


def _the_point(passage: Passage, cues: list[tuple[Span, str]]) -> list[Comparison]:
    """The words said of the measure or, in a claim that never names it, the first of them."""
    sentence = passage.sentence
    cues = [(span, kind) for span, kind in sorted(cues) if not passage.is_a_name(span)]
    cues = [(span, kind) for span, kind in cues if not sentence.is_aside(span[0])]
    main = [cue for cue in cues if not sentence.is_subordinate(cue[0][0])]
    named = [cue for cue in main or cues if passage.measured_in(*sentence.phrase_at(cue[0][0]))]
    if passage.is_claim:
        named = named[:1] or main[:1]
    return [Comparison(span, _way(passage, span, kind)) for span, kind in named]


def _standings(passage: Passage) -> list[Comparison]:
    """In a story, only what is said of the subject itself, or of the year of the record."""
    finding, text = passage.subject.finding, _text(passage)
    found = [*_EXTREME.all(text), *(_AGAINST_THE_REST.all(text) if finding.sides else ())]
    cues = [(cue.span(), cue.lastgroup or "") for cue in found]
    if passage.is_claim:
        return _the_point(passage, cues)
    labels = " ".join(quantity.label for quantity in finding.quantities.values())
    owners = [n.start for n in passage.namings]
    owners += [year.start() for year in YEAR.all(text) if year[0] in labels]
    said = []
    for span, kind in cues:
        start, end = passage.sentence.phrase_at(span[0])
        own = any(start <= place < span[0] for place in owners) and not _NOT_ITS_PLACE.find(text)
        if own and is_in_the_cases_words(passage, (start, end), span):
            said.append(Comparison(span, _way(passage, span, kind)))
    return said


def _changes(passage: Passage) -> list[Comparison]:
    text = _text(passage)
    cues = [(cue.span(), cue.lastgroup or "") for cue in _MOVING.all(text)]
    taken = [span for span, _ in cues]
    cues += [
        (span, kind)
        for span, kind in cues_in(passage)
        if not overlaps(span, taken) and not text[slice(*span)].endswith("est")
    ]
    cues = [cue for cue in cues if _is_of_the_whole_period(passage, cue[0])]
    return [
        Comparison(found.span, found.direction and -found.direction)
        if _looks_back(passage, found.span)
        else found
        for found in _the_point(passage, cues)
    ]


def _is_of_the_whole_period(passage: Passage, span: Span) -> bool:
    """Not its pace or its end, nor in a story some other year or way of counting."""
    text, clause = _text(passage), passage.sentence.clause_at(span[0])
    if STOPPED.find(text, *clause) or PACE.find(text, *clause):
        return False
    if passage.is_claim:
        return True
    ours = passage.subject.prose + passage.subject.finding.phrasing.plain
    other_year = any(year[0] not in ours for year in YEAR.all(text, *clause))
    return not (other_year or passage.is_other_matter(span) or passage.is_of_another(span))


def _looks_back(passage: Passage, span: Span) -> bool:
    """As in "it was higher in 2010 than today", which says that it fell."""
    text, (start, end) = _text(passage), passage.sentence.clause_at(span[0])
    if not re.fullmatch(r"\w+er|more|less|worse", text[slice(*span)]):
        return False
    than = text.find(" than ", span[0], end)
    first, second = (YEAR.find(text, *part) for part in ((start, than), (than, end)))
    if than > 0 and first:
        return first[0] < second[0] if second else bool(re.search(r"now|today", text[than:end]))
    return bool(_THEN.find(text, start, than if than > 0 else end))


def _graded(passage: Passage, word: str) -> int:
    """0 unless a measure is on the word's own scale: "poorer" is less income, but more poverty."""
    way, scale = GRADES.get(word, (0, frozenset()))
    names = (f"{side.name} {side.words}" for side in passage.subject.finding.sides)
    return way if scale & content(" ".join(names).replace("_", " ")) else 0


def _links(passage: Passage) -> Iterator[Comparison]:
    text = _text(passage)
    if not (passage.is_claim or passage.measures or passage.has(GAP | GENERIC)):
        return
    cues = [cue for cue in _QUANTIFIER.all(text) if not passage.is_a_name(cue.span())]
    if signed := _SIGNED_LINK.find(text):
        yield Comparison(signed.span(), _SIGNS[signed.lastgroup or ""])
    elif twice := _SAME_TWICE.find(text):
        yield Comparison(twice.span(1), 1)
    elif len(cues) == 2 and (passage.is_claim or not passage.is_broken_down):
        first = _SIGNS.get(cues[0].lastgroup or "") or _graded(passage, cues[0][0])
        second = _graded(passage, cues[1][0]) or _way(
            passage, cues[1].span(), cues[1].lastgroup or ""
        )
        yield Comparison((cues[0].start(), cues[1].end()), first * (second or 0) or None)
