"""Which side does a sentence put higher, in terms of what was measured?"""

from collections.abc import Iterator
from dataclasses import dataclass

from claimcheck.language.baselines import said_of
from claimcheck.language.benchmarks import against_benchmark
from claimcheck.language.counts import is_of_counts
from claimcheck.language.numerals import numerals_in
from claimcheck.language.passage import Passage
from claimcheck.language.subject import content
from claimcheck.language.thesaurus import UNWELCOME, WELCOME
from claimcheck.language.vocabulary import EVIDENCE, FILLER, GAP, GENERIC, GRADES, PEOPLE
from claimcheck.language.words import Cue, Span, overlaps

_A_LIMIT = r"(?= the (?:\w+ ){0,2}(?:limit|target|benchmark|threshold|standard|cap))"
_COMPARISON = Cue(
    rf"""(?P<up>more|higher|greater|larger|bigger|longer|likelier|exceed(?:s|ed)?|outnumber\w*|
    (?:leads?|led|tops|topped)(?! to)(?= \w+ (?:\w+ )?(?:on|in|by) )|out-?(?:earn|score)\w*|above|
    highest|longest|commoner|(?:steep|harsh|stiff|hefti)er|(?:over|tops?|breach\w*){_A_LIMIT})|
    (?P<down>less|fewer|lower|smaller|shorter|rarer|below|lowest|shortest|fewest|undercuts?|scarcer|
    (?:under|within|meets?){_A_LIMIT})|(?P<rise>ris(?:es?|en|ing)|rose|rais(?:e[sd]?|ing)|
    increas(?:e[sd]?|ing)|boost(?:s|ed)?|gr(?:ew|own|ows)|climb(?:s|ed)|jump(?:s|ed)|soar(?:s|ed)|
    surge[sd]|spiked|lengthen(?:s|ed)|swelled|ballooned|(?:sky)?rocket(?:s|ed)|leapt|shot up|
    crept up|lift(?:s|ed)|elevated|heighten(?:s|ed)|(?:went|gone|is|are|was|were|push\w+|drives?|
    drove) up(?! to))|(?P<fall>fell|fall(?:s|en|ing)?|drop(?:s|ped)?(?! out)|declin(?:es?|ed|
    ing)(?! to)|cuts?|decreas(?:e[sd]?|ing)|reduc(?:e[sd]?|ing|tion)|lower(?:s|ed|ing)|slash(?:es|
    ed)|shr[au]nk|plung(?:es|ed)|plummet(?:s|ed)|shorten(?:s|ed)|prevent(?:s|ed)|dip(?:s|ped)|eased|
    tumble[sd]|slump(?:s|ed)|slid|s[au]nk|dwindled|curb(?:s|ed)|trim(?:s|med)|(?:de|
    sup)press(?:es)?|deters?|discourages?|(?:went|gone|is|are|was|were) down)|(?P<good>better|
    (?<!at )best(?=\W*$)|superior|outperform(?:s|ed)?|beats?|outdid|prefer(?:s|red)|favou?r(?:s|ed)|
    ahead|on top|(?:the|an) (?:edge|advantage)|improve[sd]|stronger|easier|cleaner)|(?P<bad>worse|
    (?<=the )worst|inferior|underperform(?:s|ed)?|trail(?:s|ed|ing)?|lag(?:s|ged|ging)?|worsen(?:s|
    ed)|weaker|harder|disadvantaged?)|(?P<safe>safe(?:r|st)|healthie(?:r|st)|protect(?:s|ed))|
    (?P<unsafe>(?:risk|deadl)ie(?:r|st)|sicke(?:r|st))|(?P<most>(?<=the )most(?= \w)|
    most(?= at risk| (?:likely|prone) to| common (?:on|in|at|among))|(?:bears?|bore|borne|bearing|
    takes?|took) the brunt|hardest[ -]hit|hit hardest|likeliest)|(?P<least>(?<=the )least|
    (?<!at )least(?= at risk| (?:likely|prone) to| common (?:on|in|at|among)))|
    (?P<graded>faster|quicker|sooner|slower|cheaper|dearer|costlier|pricier|
    heavier|lighter|taller|richer|poorer)"""
)
_QUALITY = Cue(r"(?P<good>effective|successful)|(?P<safe>safe)|(?P<unsafe>dangerous|risky|harmful)")
_NOT_A_COMPARISON = Cue(
    r"""(?:more|less|fewer|greater) than (?:an? |half|\W?\d|one|two|three|four|five|twice|doubl|
    tripl|halv)\w*|(?:above|below) \W?\d+|more or less|(?:no|any) longer|(?:once|what's|
    what is) more|(?:more|larger|bigger|longer|better) (?:\w+ )?(?:research|data|stud\w+|trials?|
    evidence|work|samples?|tests?|information|recent\w*|important\w*)|(?:one|two|three) (?:more|
    fewer)|(?:fall|fell|falls) (?:ill|sick|short|within|outside|inside)"""
)
_BRINGS = Cue(
    r"""(?P<rise>caus(?:es?|ed)|leads? to|led to|triggers?)|(?P<unsafe>kills|harms|endangers)|
    (?P<safe>saves lives|(?:extends|prolongs) li[fv]es?)|
    (?P<good>works(?=[.!]|$)|helps)|(?P<fall>(?<=[%t] )effective)"""
)
_AT_MOST = Cue(
    r"(?:less than|no more than|under|within|at most|up to) \S+(?: percentage)?(?: \w+)?$"
)
_NOT = Cue(r"(?:no|non|not|\w+n't|never)(?: any| much| be| significantly)?$")
_INDIVIDUAL = Cue(
    r"""^(?:one|some|a few|(?:the )?(?:\w+ )?(?:best|top|worst|lowest|highest))
    \s(?!in |of |out |\d)\w+"""
)
_GAINED = Cue(r"(?P<rise>gain(?:s|ed)?|put on)|(?P<fall>los[et]s?|shed)")
_CHANGES = content("gain loss lost change")
_DEGREES = ("more", "less", "most", "least")
_SUPERLATIVES = ("safest", "riskiest", "deadliest", "healthiest", "sickest")
_A_CHOICE = PEOPLE | content("option choice time place")
_RANKED = Cue(r"at risk|(?:likely|prone) to|(?:often|common)(?=\W*$)")
_COMMON_AMONG = Cue(r"(?:often|common) (?:on|in|at|among)")
_A_PLURAL = Cue(r"(?:are|were|were (?:\w+ly|minor)|from|of|including|as)$")
_RACE = Cue(
    r"""(?P<owned>(?:lead|edge|advantage) for)|lead(?:s|ing)?|led|ahead|in front|beat(?:s|ing)|
    winning|(?:the|an) edge|(?P<behind>behind|trail(?:s|ed|ing)?|lag(?:s|ging)|losing)"""
)
_A_RANGE_OF_LEADS = Cue(r"anywhere|who is|whether|either")
_REVERSE = {"good": "bad", "safe": "unsafe", "unsafe": "safe"}


@dataclass(frozen=True)
class Comparison:
    """`direction` is 1 if the first side is said to be higher, -1 if lower, None if unclear.

    `of_counts` marks "more men than women", which may be true of heads and not of rates, and
    `only_of_counts` words that can mean nothing else.
    """

    span: Span
    direction: int | None
    of_counts: bool = False
    only_of_counts: bool = False


def groups_compared(passage: Passage) -> list[Comparison]:
    """The comparisons that a sentence makes about the finding, whether or not it asserts them."""
    if _INDIVIDUAL.find(passage.sentence.text) and not passage.has(GENERIC):
        return []
    found = [Comparison(span, way or None) for span, way in against_benchmark(passage)]
    found += _the_race(passage) if passage.subject.is_a_race else []
    settled = [comparison.span for comparison in found]
    for span, kind in cues_in(passage):
        if overlaps(span, settled):
            continue
        way = _way(passage, span, kind)
        side = said_of(passage, span, kind)
        if way is None or side is None or side > 1:
            continue
        counts = passage.sentence.text[slice(*span)] in ("more", "fewer") and not _is_of_rates(
            passage, span
        )
        only_counts = is_of_counts(passage, span)
        direction = way * (1 if side == 0 else -1) or None
        found.append(Comparison(span, direction, counts or only_counts, only_counts))
    return found


def _the_race(passage: Passage) -> Iterator[Comparison]:
    """Who is said to lead: the side named last before the word, or as in "a lead for Chen"."""
    text = passage.sentence.text
    for found in _RACE.all(text):
        start, end = passage.sentence.clause_at(found.start())
        before = passage.named_in(start, found.start())[-1:]
        owner = passage.named_in(found.end(), end)[:1] if found["owned"] else before
        if owner and owner[0].side < 2 and not _A_RANGE_OF_LEADS.find(text, start, end):
            way = -1 if found["behind"] else 1
            yield Comparison(found.span(), way * (1 - 2 * owner[0].side))


def _is_of_rates(passage: Passage, span: Span) -> bool:
    following = passage.sentence.after(span[1], 1)
    return not following or following[0].text in ("likely", "often", "than", "frequently", "common")


def cues_in(passage: Passage) -> Iterator[tuple[Span, str]]:
    """Each comparing word, and what sort it is."""
    sentence, text = passage.sentence, passage.sentence.text
    worded = list(_comparing_words(passage))
    yield from worded or _implied(passage)
    clauses = {sentence.clause_at(span[0]) for span, _ in worded}
    for numeral in numerals_in(sentence):
        part = numeral.loose and text.startswith((" as ", " the r"), numeral.end)
        is_multiple = (
            (numeral.shape == "ratio" or part)
            and numeral.value != 1
            and not passage.is_a_name(numeral.span)
        )
        if is_multiple and sentence.clause_at(numeral.start) not in clauses:
            moves = text[slice(*numeral.span)].endswith(("ed", "es", "ing"))
            yield numeral.span, (("rise", "fall") if moves else ("up", "down"))[numeral.value < 1]


def _implied(passage: Passage) -> Iterator[tuple[Span, str]]:
    """To say that one side causes the outcome is to say that it has more of it."""
    if passage.subject.later_side is not None:
        yield from _gains_and_losses(passage)
    for found in _BRINGS.all(passage.sentence.text):
        needs_object = found.lastgroup == "rise"
        has_object = passage.measured_in(found.end(), found.end() + 2)
        unnamed = passage.is_claim and not passage.namings
        if (passage.named_in(0, found.start()) or unnamed) and (has_object or not needs_object):
            yield found.span(), found.lastgroup or ""


def _gains_and_losses(passage: Passage) -> Iterator[tuple[Span, str]]:
    """As in "they lost weight", unless a loss or gain is itself what was measured."""
    if not passage.subject.label & _CHANGES:
        for found in _GAINED.all(passage.sentence.text):
            if passage.measured_in(found.end(), found.end() + 2):
                yield found.span(), found.lastgroup or ""


def _comparing_words(passage: Passage) -> Iterator[tuple[Span, str]]:
    text = passage.sentence.text
    taken = [found.span() for found in _NOT_A_COMPARISON.all(text)]
    for found in _COMPARISON.all(text):
        kind, span = found.lastgroup or "", found.span()
        if passage.is_a_name(span) or overlaps(span, taken) or _NOT.closes(text, found.start()):
            continue
        if passage.subject.finding.margin is not None and _AT_MOST.closes(text, found.start()):
            continue
        if found[0] in _DEGREES and (quality := _QUALITY.opens(text, found.end())):
            kind, span = quality.lastgroup or "", (found.start(), quality.end())
            kind = _REVERSE[kind] if found[0] in ("less", "least") else kind
            if found[0] in ("most", "least") and not _ranks_the_sides(passage, span[1]):
                continue
        elif kind in ("most", "least"):
            if found[0] == kind and not _ranks_the_measure(passage, found.end()):
                continue
            kind = "up" if kind == "most" else "down"
        elif (found[0] in _SUPERLATIVES and not _ranks_the_sides(passage, span[1])) or (
            found[0] in ("cuts", "falls", "drops") and _A_PLURAL.closes(text, found.start())
        ):
            continue
        yield span, kind


def _ranks_the_sides(passage: Passage, place: int) -> bool:
    """Tells "the most dangerous shift" from "the most dangerous job on the shift"."""
    ours = passage.subject.sides.stems | _A_CHOICE
    return all(w.text in FILLER or w.stem in ours for w in passage.sentence.after(place, 1))


def _ranks_the_measure(passage: Passage, place: int) -> bool:
    """Tells "the most injuries" from "the most recent figures" and "the most common injury"."""
    if where := _COMMON_AMONG.opens(passage.sentence.text, place):
        return bool(passage.named_in(where.end(), where.end() + 12))
    return passage.measured_in(place, place + 2) or bool(
        _RANKED.opens(passage.sentence.text, place)
    )


def _way(passage: Passage, span: Span, kind: str) -> int | None:
    """1 if the words mean more of the measure, -1 if less, 0 if that cannot be told.

    None if they compare something else.
    """
    sentence, welcome = passage.sentence, passage.subject.welcome
    clause = sentence.clause_at(span[0])
    favours = sentence.text.startswith(("favo", "prefer"), span[0])
    if passage.is_other_matter(span) or (not favours and _is_about_the_gap(passage, span)):
        return None
    if kind == "graded":
        way, scale = GRADES[sentence.text[slice(*span)]]
        named = passage.subject.measure | content(passage.subject.finding.unit)
        return way if scale & named else None
    if kind in ("safe", "unsafe"):
        # What makes a thing unsafe is taken to be what was counted, unless the keys may disagree.
        known = welcome if passage.subject.label else min(welcome, 0)
        unsure = not passage.subject.label and passage.subject.finding.expect != "different"
        return (1 if kind == "safe" else -1) * (known or (0 if unsure else -1))
    if kind in ("good", "bad"):
        strangers = [w for w in passage.strangers(span[1], clause[1]) if w.start >= span[1]]
        vague = len(strangers) > 2 or sentence.text.startswith(("easier", "harder"), span[0])
        if vague and not passage.measured_in(*clause):
            return None
        return (1 if kind == "good" else -1) * welcome
    polarity = _polarity(passage, span, kind)
    if polarity:
        return polarity * (1 if kind in ("up", "rise") else -1)
    # The claim's own word, such as "productive", is about the finding whichever way it runs.
    following = sentence.after(span[1], 1)
    own_words = passage.subject.topic - passage.subject.sides.stems - PEOPLE
    return 0 if following and following[0].stem in own_words else None


def _is_about_the_gap(passage: Passage, span: Span) -> bool:
    """ "The gap is larger" and "a smaller study" compare no sides."""
    near = [*passage.sentence.before(span[0], 3), *passage.sentence.after(span[1], 1)]
    following = passage.sentence.after(span[1], 1)
    near = [word for word in near if word.text != "linked"]
    return any(word.stem in GAP for word in near) or any(w.stem in EVIDENCE for w in following)


def _polarity(passage: Passage, span: Span, kind: str) -> int:
    sentence = passage.sentence
    clause = sentence.clause_at(span[0])
    following = sentence.after(span[1], 4)
    of_size = sentence.text[slice(*span)] in ("larger", "bigger", "smaller", "longer", "shorter")
    if of_size and not (passage.measured_in(*clause) or passage.has(GENERIC, clause)):
        return 0
    # In "more likely to smoke" or "longer hours", the next words say what is compared.
    for word in following:
        if word.text in ("than", "in", "among", "for", "on", "with", "at", "by", "after", "since"):
            break
        if passage.measured_in(word.start, word.end):
            break
        if word.text in ("often", "frequently") and passage.measured_in(clause[0], span[0]):
            break
        if passage.strangers(word.start, word.end) and not passage.measured_in(
            word.end, following[-1].end + 12
        ):
            return _by_valence(passage, clause) if passage.is_claim else 0
    if passage.subject.is_ambiguous and passage.subject.finding.expect != "different":
        return 0  # `expect` says which way the counts run; without it there are only the words
    polarity = passage.polarity(span)
    if not polarity and passage.is_claim:
        return _by_valence(passage, clause) or int(kind in ("rise", "fall"))
    return polarity


def _by_valence(passage: Passage, clause: Span) -> int:
    """Deaths and strokes move together, and against survival, whatever the exact word."""
    said = passage.has(WELCOME, clause) - passage.has(UNWELCOME, clause)
    return said * passage.subject.welcome
