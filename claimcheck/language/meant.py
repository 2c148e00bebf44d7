"""Is a number that matches nothing surely meant as one of the case's figures?

Stories are full of other numbers, and calling one of those wrong can kill a true claim, so the
answer is yes only when the words around it name what was measured.
"""

from claimcheck.language.known import Known
from claimcheck.language.named import A_PACE, is_named, is_of_a_part
from claimcheck.language.passage import Passage
from claimcheck.language.usage import Usage
from claimcheck.language.vocabulary import GAP, GENERIC, PEOPLE
from claimcheck.language.words import YEAR, Cue, Span

_EVERYONE = Cue(r"overall|in all|in total|altogether|of all|combined|across (?:both|all)")
_ENROLLED = Cue(
    r"""(?:enrol\w+|involv\w+|recruit\w+|randomi[sz]ed|cover(?:s|ed|ing)|includ(?:es|ed)|
    analy[sz]ed|examined|followed|tracked|based on|questioned|surveyed|polled|
    interviewed|(?:trial|study|analysis|sample|poll|survey|
    records) of)(?: all| the)?$"""
)
_TOOK_PART = Cue(r"(?:\w+ ){1,3}?(?:took part|applied|were (?:enrolled|recruited|randomi[sz]ed))")
_A_PART_OF = Cue(r"of (?:all |the |those |these |reported |recorded )*(?:who (?:were )?)?")
_OF_THE = Cue(r"of (?:all the|all|the|those|these) ")
_MAKE_UP = Cue(r"ma[kd]e up|makes up|account(?:s|ed)? for|represent\w*|compris\w+")
_OVER_TIME = Cue(
    r"""since|(?:over|in) the (?:past|last)|(?:from|on|than) (?:last year|\d{4})|by 20\d\d|
    in \w+ (?:decades?|generation)|in recent \w+|over (?:time|the years)"""
)
_IN_A_YEAR = Cue(r"(?:in|during) (?P<year>(?:19|20)\d\d)")
_CORRELATION_OF = Cue(r"(?:correlat\w+(?: [^\s,;]+){0,10}? (?:of|is|was|at)|r ?=)$")
_CORRELATED = Cue(r"correlat\w+")
_A_RATE_OF = Cue(r"rate(?: \w+){0,6}?(?:[,:]|,? (?:at|of|was|is))$")
_AN_END = Cue(
    r"""(?:r[oi]se|risen|f[ae]ll|fallen|gr[eo]wn?|went|gone|down|up(?= from)|\w+ly|(?:climb|jump|
    dropp|soar|surg|plung|(?:in|de)creas|declin|doubl|tripl|halv|ris|fall|grow)(?:ed|ing)
    |\S+%|per ?cent|third|quarter|half|(?<=in )\d{4}),? (?:from(?: [^,;]{1,35} to)?|to)$|
    (?:(?:is|are) now|stands? at)$"""
)
_A_PEAK = Cue(r"(?:(?:high|low|peak|record) of|a record|hit|reach(?:ed|ing)|stood at|, at)$")
_A_RATE = Cue(r"(?:\S+ )?(?:an?|per|each|every) (?:month|week|day|head|person|\d)")
_ONE_CASE = Cue(r"one|some|a few|top|highest|lowest|best|worst|maximum|minimum|senior|starting")


def is_called_a_correlation(passage: Passage, span: Span) -> bool:
    text = passage.sentence.text
    decimal = text[slice(*span)].rpartition(".")[0].endswith("0")
    return bool(
        _CORRELATED.opens(text, span[1]) or (decimal and _CORRELATION_OF.closes(text, span[0]))
    )


def is_meant(passage: Passage, usage: Usage, figure: Known, company: list[Usage]) -> bool:
    """`figure` is what it would be a mistake for; `company` is the sentence's right numbers."""
    span = usage.numeral.span
    if usage.use == "probability":
        return False
    of_groups = passage.subject.finding.shape == "groups"
    one_figure = passage.subject.is_a_race or not of_groups
    if one_figure and not passage.is_claim and is_of_a_part(passage, span):
        return False
    if not of_groups:
        if _is_meant_as_the_answer(passage, usage, figure, company):
            return True
        if passage.is_claim:
            its_rate = figure.name == "rate" and _is_meant_as_its_rate(passage, usage, company)
            return its_rate or _is_meant_as_an_end(passage, usage, figure)
        return is_named(passage, usage, figure, company)
    if passage.is_claim and passage.sentence.is_aside(span[0]):
        # A claim's own words all pass for the case's, so an aside must name the label.
        clause = passage.sentence.clause_at(span[0])
        if not (passage.subject.label and passage.measured_in(*clause)):
            return False
    if not company and _is_of_another_year(passage, span):
        return False
    if passage.is_broken_down and not figure.subgroup:
        return False
    if usage.half:
        return _is_meant_as_half(passage, usage, company)
    if figure.role in ("count", "total"):
        return _is_meant_as_count(passage, usage, figure)
    if passage.is_other_matter(span) or passage.is_beside_the_measure(span):
        return False
    if usage.use == "share":
        return _is_meant_as_share(passage, usage, company)
    if figure.role in ("level", "difference"):
        return _is_meant_as_level(passage, usage, figure, company)
    return _is_meant_as_effect(passage, usage, company)


def _is_meant_as_its_rate(passage: Passage, usage: Usage, company: list[Usage]) -> bool:
    """As in "Northgate had the highest death rate, at 45%"."""
    rivals = any(other.use == usage.use for other in company)
    led_in = _A_RATE_OF.closes(passage.sentence.text, usage.numeral.start)
    return usage.use == "share" and bool(led_in) and not rivals


def _is_meant_as_an_end(passage: Passage, usage: Usage, figure: Known) -> bool:
    """In a claim that it "rose from 410 to 790" or "hit a high of 790", each is one of ours.

    One that is ten times out or more may be in other units.
    """
    cue = {"change": _AN_END, "standing": _A_PEAK}.get(passage.subject.finding.shape)
    if not (cue and figure.role == "level" and figure.value):
        return False
    sentence, (start, end) = passage.sentence, usage.numeral.span
    near = 1 / 10 < usage.numeral.amount.value / abs(figure.value) < 10
    in_other_terms = passage.is_other_matter((start, end)) or _A_RATE.opens(sentence.text, end)
    return near and not in_other_terms and bool(cue.closes(sentence.text, start))


def _is_meant_as_the_answer(
    passage: Passage, usage: Usage, figure: Known, company: list[Usage]
) -> bool:
    """Is it given as the total, the change or whatever else the check set out to find?

    In a claim anything else stays unchecked, which is enough to keep it from being published.
    """
    finding, sentence, span = passage.subject.finding, passage.sentence, usage.numeral.span
    is_effect = usage.use in ("change", "ratio", "gap")
    answers = finding.quantities.values() if is_effect else [finding.quantities[finding.headline]]
    if figure.source not in answers or figure.role == "probability" or usage.half:
        return False
    rivals = [other for other in company if other.use == usage.use]
    beside = sentence.is_aside(span[0]) or sentence.is_subordinate(span[0])
    if (
        rivals
        or beside
        or passage.is_of_another(span)
        or passage.is_broken_down
        or A_PACE.opens(sentence.text, span[1])
    ):
        return False
    if figure.role in ("level", "difference", "count", "total"):
        if not abs(figure.value) / 4 <= usage.numeral.amount.value <= abs(figure.value) * 4:
            return False
    elif figure.role == "share" and usage.numeral.amount.fits(
        usage.numeral.written_as(1 - figure.value)
    ):
        return False  # it may be the rest, in other words
    if passage.is_claim:
        return not passage.is_beside_the_measure(span) or not passage.measures
    clause = sentence.clause_at(span[0])
    named = passage.measured_in(*clause) and len(passage.strangers(*clause)) <= 3
    if figure.source.label.startswith("total") and passage.has(GENERIC, clause):
        return False  # an average, where the check added up
    return named and not _is_of_another_year(passage, span) and not passage.is_other_matter(span)


def is_part_of_the_events(passage: Passage, usage: Usage) -> bool:
    """As in "half of the injuries were cuts", which is neither a rate nor a share of the rows."""
    sentence, end = passage.sentence, usage.numeral.end
    part_of = _OF_THE.opens(sentence.text, end)
    if usage.use != "share" or not part_of:
        return False
    stop = sentence.clause_at(usage.numeral.start)[1]
    later = [at[0] for at, sign in passage.measures if sign and end <= at[0] < stop]
    return later == [part_of.end()]


def _is_of_another_year(passage: Passage, span: Span) -> bool:
    """A story's figure for a year that the case never mentions is not the case's to fault."""
    sentence, subject = passage.sentence, passage.subject
    dated = _IN_A_YEAR.find(sentence.text, *sentence.clause_at(span[0]))
    if passage.is_claim or not dated or passage.is_a_name(dated.span("year")):
        return False
    ours = [int(year[0]) for year in YEAR.all(subject.prose + subject.finding.phrasing.plain)]
    return not (ours and min(ours) <= int(dated["year"]) <= max(ours))


def _is_meant_as_effect(passage: Passage, usage: Usage, company: list[Usage]) -> bool:
    span = usage.numeral.span
    clause = passage.sentence.clause_at(span[0])
    strangers = [w for w in passage.strangers(*clause) if not span[0] <= w.start < span[1]]
    if passage.is_claim and any(
        other.use in ("ratio", "change", "gap")
        and passage.sentence.phrase_at(other.numeral.start) != passage.sentence.phrase_at(span[0])
        for other in company
    ):
        return False
    compares_groups = passage.subject.finding.sides and passage.subject.later_side is None
    over_time = _OVER_TIME.find(passage.sentence.text, *clause)
    if compares_groups and over_time and over_time[0] not in passage.subject.prose:
        return False
    if passage.measured_in(*clause):
        return bool(passage.namings) or len(strangers) <= 3 or passage.is_claim
    if passage.has(GAP, clause) or usage.numeral.shape == "points":
        return len(strangers) <= 2
    # One unknown word may be the measure's synonym, if something else points to the measure.
    sides = {naming.side for naming in passage.namings}
    pointed = len(sides) > 1 or (sides and passage.is_in_unit(span)) or passage.has(GENERIC, clause)
    return len(strangers) <= bool(pointed)


def _is_meant_as_share(passage: Passage, usage: Usage, company: list[Usage]) -> bool:
    text, (start, end) = passage.sentence.text, usage.numeral.span
    clause = passage.sentence.clause_at(start)
    part_of = _A_PART_OF.opens(text, end)
    if part_of and any(at[0] == part_of.end() and sign for at, sign in passage.measures):
        return False  # "40% of the injuries" is not a rate of injury
    # Nor is "women, 41% of applicants", where the side comes first and the whole follows.
    in_apposition = (
        part_of
        and text.endswith((", ", "are ", "were "), 0, start)
        and usage.side is not None
        and not passage.named_in(end, end + 25)
    )
    if in_apposition or _MAKE_UP.find(text, clause[0], start):
        return False
    if usage.side is not None and any(o.use == "share" and o.side is not None for o in company):
        return True
    said_of_ours = bool(passage.namings or passage.subgroups or _EVERYONE.find(text))
    said_of_ours = said_of_ours or not passage.strangers(*clause)
    if passage.measured_in(*clause):
        return bool(said_of_ours)
    strangers = [word for word in passage.strangers(*clause) if not start <= word.start < end]
    named = passage.measures or passage.has(GENERIC) or passage.is_claim
    named = named or (passage.subject.is_a_race and text.endswith((" on ", " at "), 0, start))
    return bool(said_of_ours and named and len(strangers) <= passage.has(GENERIC, clause))


def _is_meant_as_level(passage: Passage, usage: Usage, figure: Known, company: list[Usage]) -> bool:
    span, text = usage.numeral.span, passage.sentence.text
    clause = passage.sentence.clause_at(span[0])
    stretch = 10 if figure.role == "difference" else 2.5
    if not abs(figure.value) / stretch <= usage.numeral.amount.value <= abs(figure.value) * stretch:
        return False
    if figure.role == "difference":
        return _is_meant_as_effect(passage, usage, company)
    counted = any(w.stem in PEOPLE for w in passage.sentence.after(span[1], 2)[:1])
    if counted or passage.named_in(span[1], span[1] + 2):
        return False
    averaged = passage.has(GENERIC)
    if not averaged and _ONE_CASE.find(text, *clause):
        return False
    owned = usage.side is not None or (averaged and (passage.namings or passage.is_claim))
    in_kind = passage.is_in_unit(span) and len(passage.strangers(*clause)) <= 2
    named = passage.measures or averaged or in_kind
    return bool((owned or not passage.subject.finding.sides) and named)


def _is_meant_as_half(passage: Passage, usage: Usage, company: list[Usage]) -> bool:
    """In "600 of 1,835", one right half vouches for the other."""
    if not any(other.numeral == usage.partner for other in company):
        return False
    clause = passage.sentence.clause_at(usage.numeral.start)
    return bool(passage.measured_in(*clause) or len(passage.strangers(*clause)) <= 1)


def _is_meant_as_count(passage: Passage, usage: Usage, figure: Known) -> bool:
    sentence, numeral = passage.sentence, usage.numeral
    if not figure.value / 4 <= numeral.value <= figure.value * 4:
        return False
    following = sentence.after(numeral.end, 2)
    reach = following[-1].end if following else numeral.end
    people = passage.named_in(numeral.end, reach) or passage.has(PEOPLE, (numeral.end, reach))
    enrolled = _ENROLLED.closes(sentence.text, numeral.start)
    if figure.role == "total":
        return bool(people and (enrolled or _TOOK_PART.opens(sentence.text, numeral.end)))
    clause = sentence.clause_at(numeral.start)
    counted = people or passage.measured_in(numeral.end, reach)
    plain = passage.measured_in(*clause) and len(passage.strangers(*clause)) <= 2
    return bool(counted and plain and (usage.side is not None or _EVERYONE.find(sentence.text)))
