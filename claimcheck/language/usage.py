"""What does a sentence use each number for, and which side does it pin it on?"""

import re
from dataclasses import dataclass
from typing import Literal

from claimcheck.language.numerals import Numeral, numerals_in
from claimcheck.language.passage import Passage
from claimcheck.language.vocabulary import GENERIC
from claimcheck.language.words import Cue

Use = Literal["share", "change", "ratio", "gap", "size", "probability", "label"]
"""A `label` is a year, date, age or duration; a `size` is a count or a level."""
Half = Literal["count", "total"]

_UP = "higher|more|greater|larger|bigger|longer|above|ahead|extra|additional|likelier|riskier"
_DOWN = "lower|less|fewer|smaller|shorter|below|behind|short of|cheaper|effective|efficacy"
_CHANGE_AFTER = Cue(
    rf"""(?:an? (?:year|hour|month|week) )?(?:(?P<up>{_UP}|increased?|rise|jump|boost|gain|surge)|
    (?P<down>{_DOWN}|reduc\w+|decrease|drop|fall|decline|cut|protection)|off|better|worse|safer|
    faster|slower|quicker|sooner|later|earlier|taller|heavier|lighter|dearer|over the|under the|
    apart|(?:\w+ ){{0,2}}(?:gap|difference|improvement|lead|advantage|penalty|
    premium))"""
)
_CHANGE_BEFORE = Cue(
    r"""(?:by|(?<!made )(?<!make )(?<!makes )up|down|rose|fell|grew|lost|gained|shed|add(?:s|ed)|
    shaved|jumped|dropped|climbed|declined|increased|decreased|risen|fallen|soared|surged|plunged|
    (?:gap|difference|reduction|increase|rise|fall|drop|efficacy|effectiveness|lead|advantage|
    shortfall)(?: \w+){0,6}? (?:of|was|is|at|to)|
    gap:)(?: just| only| an| a| a full| an average of| between| \S+ (?:to|and))?$"""
)
_RISING = Cue(
    rf"""{_UP}|up|rose|ris(?:es?|en|ing)|rais\w+|increas\w+|boost\w*|jump\w*|gr[eo]w\w*|
    climb\w*|soar\w*|surg(?:e[sd]?|ing)|exceed\w*"""
)
_FALLING = Cue(
    rf"{_DOWN}|down|fell|fall\w*|cut\w*|reduc\w+|lower\w+|drop\w*|declin\w+|decreas\w+|slash\w*"
)
_BY = Cue(r"by(?: just| only)?$")
_DIFFERING = Cue(r"beats?|le[ad]+s?|trail\w*|lag\w*|differ\w*|out\w+|worse\w*|better|improv\w+")
_AS_MUCH = Cue(r"as|that of|(?:of )?what|(?:of )?(?:the|that) (?:\w+ )?(?:rate|risk|chance|odds)")
_OF_THEIRS = Cue(r"(?:of )?(?:the |an? )?(?:\w+ ){0,2}\w+(?:'s|s')")
_A_SCORE = Cue(r"\d\S* to \d\S*")
_PREVENTED = Cue(r"(?:prevent|avert)(?:s|ed)?$")
_PROBABILITY_BEFORE = Cue(r"p(?:[ -]value)?(?: of| was| is)? ?[=<>≤]?$")
_ABOUT_CHANCE = Cue(
    r"""confiden(?:ce|t)|credible|interval|shuffl\w+|by chance|chance alone|luck|significance|
    probability that|chance that|simulat\w+|splits|draws|false alarms?|sure|certain|power|(?:gap|
    difference|result) .*(?:appears?|arises?|turns? up|occurs?)"""
)
MONTHS = "january|february|march|april|june|july|august|september|october|november|december"
_LABEL_BEFORE = Cue(
    rf"""(?:{MONTHS}|aged?|ages|phase|stage|type|grade|class|group|ward|page|table|figure|
    section|room|route|no\.|number|chapter|level|period|year|week|day|under|over)$"""
)
_TIME = Cue(
    rf"""(?:seconds?|minutes?|hours?|days?|weeks?|months?|years?|decades?|nights?)
    (?![ -](?:shift|work|staff))|{MONTHS}|[ap]\.?m|o'clock|:\d\d"""
)
_UNIT = Cue(r"dollars|pounds|euros|marks|kilo\w*|kg|grams|cm|inches|miles|degrees")
_OWNER = re.compile(r"(?: [a-z']+){0,2}? (?:of|for|among|in|on|with|at|under)(?: [a-z']+){0,4} | ")
_NEW_PART = Cue(r"[;,:]|against|compared|versus|vs|while|whereas|but|and|than|from|to")
_CONTRAST = Cue(r";|against|compared|versus|vs|while|whereas|but")
_BASELINE = Cue(r"(?:than|compared (?:with|to)|unlike|versus|against|as)(?: \w+){0,3}$")
_OUT_OF = re.compile(
    r"(?: [a-z-]+){0,3}? (?:out )?(?:of|among|in)(?: the| all| its| their| th[eo]se)? "
)


@dataclass(frozen=True)
class Usage:
    """A number in its sentence.

    `heading` is 1 for "more" and -1 for "less". `partner` is the other half of "557 of 1,835",
    and `half` says which half this is.
    """

    numeral: Numeral
    use: Use
    side: int | None = None
    heading: int = 0
    partner: Numeral | None = None
    half: Half | None = None


def usages_in(passage: Passage) -> list[Usage]:
    numerals = [
        numeral
        for numeral in numerals_in(passage.sentence)
        if not passage.is_a_name((numeral.end - 1, numeral.end))
    ]
    text, usages = passage.sentence.text, []
    for index, numeral in enumerate(numerals):
        previous = numerals[index - 1] if index else None
        following = numerals[index + 1] if index + 1 < len(numerals) else None
        use, heading = _use(passage, numeral, following)
        sided = use in ("share", "size") and passage.subject.finding.shape == "groups"
        side = _side(passage, numeral, previous, following) if sided else None
        if use == "size" and following and _is_out_of(text, numeral, following):
            side = _side(passage, following, None, None) if sided and side is None else side
            usages.append(Usage(numeral, use, side, 0, following, "count"))
        elif use == "size" and following and _is_total_first(text, numeral, following):
            usages.append(Usage(numeral, use, side, 0, following, "total"))
        elif use == "size" and usages and usages[-1].partner == numeral:
            half: Half = "total" if usages[-1].half == "count" else "count"
            usages.append(Usage(numeral, use, usages[-1].side, 0, previous, half))
        else:
            usages.append(Usage(numeral, use, side, heading))
    return usages


def _is_out_of(text: str, part: Numeral, whole: Numeral) -> bool:
    counts = part.shape == whole.shape == "plain" and not (part.money or _is_year(whole))
    linked = _OUT_OF.fullmatch(text, part.end, whole.start)
    return bool(counts and linked and part.value <= whole.value)


def _is_total_first(text: str, whole: Numeral, part: Numeral) -> bool:
    """As in "Of the 600 on nights, 216 were hurt"."""
    led_in = text[: whole.start] in ("of ", "of the ", "out of ", "among ", "among the ")
    counts = part.shape == "plain" and not part.money and part.value <= whole.value
    return led_in and counts and text.endswith((", ", ", only ", ", just "), 0, part.start)


def _is_year(numeral: Numeral) -> bool:
    return not numeral.money and bool(re.fullmatch(r"(?:1[89]|20)\d\d", numeral.amount.text))


def _use(passage: Passage, numeral: Numeral, following: Numeral | None) -> tuple[Use, int]:
    text, (start, end) = passage.sentence.text, numeral.span
    if _PROBABILITY_BEFORE.closes(text, start):
        return "probability", 0
    if following and text[end : following.start].strip() in ("to", "and", "-", "–"):
        end = following.end  # in a range, the words after the second number speak for both
    if numeral.shape == "plain" and _is_label(passage, numeral, end):
        return "label", 0
    changed, heading = _change(passage, start, _past_unit(passage, numeral, end))
    if numeral.shape == "ratio" or (
        numeral.shape == "percent" and _is_a_multiple(passage, numeral)
    ):
        return "ratio", 0
    if numeral.shape == "points":
        in_percent = "percentage" in text[start:end]
        return "gap" if changed or in_percent or not _has_levels(passage) else "size", heading
    if numeral.shape in ("percent", "frequency") and _PREVENTED.closes(text, start):
        return "change" if numeral.per <= 10 else "gap", -1
    if numeral.shape == "percent" and changed and passage.subject.is_a_race:
        # "By 54% to 38%" gives the two shares, and "a 3% lead" means points.
        return ("share", 0) if _A_SCORE.find(text, max(start - 9, 0), end + 9) else ("gap", heading)
    if numeral.shape == "percent" and changed:
        return "change", heading
    if changed or text[start:end].count(" more ") or text[start:end].count(" fewer "):
        return "gap", heading
    if numeral.shape == "plain":
        return "size", 0
    chancy = _ABOUT_CHANCE.find(text, *passage.sentence.clause_at(start))
    return "probability" if chancy else "share", 0


def _is_a_multiple(passage: Passage, numeral: Numeral) -> bool:
    """Tells "half the rate" and "88% of men's pay" from "half the men"."""
    text = passage.sentence.text
    if _AS_MUCH.opens(text, numeral.end):
        return (
            numeral.loose
            or not text.startswith(" as ", numeral.end)
            or text.startswith((" as much", " as likely"), numeral.end)
        )
    owned = _OF_THEIRS.opens(text, numeral.end)
    reach = (owned.end(), owned.end() + 8) if owned else (0, 0)
    return passage.has(GENERIC, reach) or (_has_levels(passage) and passage.measured_in(*reach))


def _past_unit(passage: Passage, numeral: Numeral, end: int) -> int:
    """Where the words go on after "25 minutes" or "23 kg"."""
    text, unit = passage.sentence.text, passage.subject.finding.unit.lower()
    if numeral.shape != "plain":
        return end
    if unit and text.startswith(f" {unit} ", end):
        return end + 1 + len(unit)
    found = _TIME.opens(text, end) or _UNIT.opens(text, end)
    return found.end() if found else end


def _has_levels(passage: Passage) -> bool:
    return any(fact.role == "level" for fact in passage.subject.finding.facts)


def _is_label(passage: Passage, numeral: Numeral, end: int) -> bool:
    text = passage.sentence.text
    if text.endswith(("every ", "per ", "each "), 0, numeral.start):
        return True
    if _is_year(numeral):
        return not (passage.named_in(end, end + 2) or text.startswith(" of ", end))
    if unit := _TIME.opens(text, end):
        timed = passage.is_in_unit((numeral.start, end)) and _has_levels(passage)
        return not timed or text.startswith(("-", " old"), unit.end()) or text[end] == "-"
    labelled = _LABEL_BEFORE.closes(text, numeral.start) and float(numeral.value).is_integer()
    clock = text[numeral.start - 1 : numeral.start] in (":", "/") or text.startswith("/", end)
    return bool(clock or (labelled and numeral.value < 100 and not text.startswith(" of", end)))


def _change(passage: Passage, start: int, end: int) -> tuple[bool, int]:
    """Is the number the size of a change or gap, and is that up or down?"""
    text = passage.sentence.text
    if after := _CHANGE_AFTER.opens(text, end):
        return True, bool(after["up"]) - bool(after["down"])
    if text.endswith("in half", 0, end):
        return True, -1
    before = _CHANGE_BEFORE.closes(text, start)
    if (
        not before
        or passage.is_a_name((before.start(), before.start() + 1))
        or passage.named_in(end, end + 5)
    ):
        return False, 0
    opening = passage.sentence.clause_at(start)[0]
    if _BY.closes(text, start) and not _is_by_how_much(text, opening, start, end):
        return False, 0
    ways = [(cue.start(), 1) for cue in _RISING.all(text, opening, start)]
    ways += [(cue.start(), -1) for cue in _FALLING.all(text, opening, start)]
    return True, max(ways)[1] if ways else 0


def _is_by_how_much(text: str, opening: int, start: int, end: int) -> bool:
    """Tells "fell by 8%" from "was needed by 8% of patients"."""
    moved = any(cue.find(text, opening, start) for cue in (_RISING, _FALLING, _DIFFERING))
    return moved and not text.startswith(" of ", end)


def _side(
    passage: Passage, numeral: Numeral, previous: Numeral | None, following: Numeral | None
) -> int | None:
    """The side in "30% of women" or "women's rate was 30%"; None unless that is plain."""
    text, (start, end) = passage.sentence.text, numeral.span
    if "respectively" in text:
        return None
    for naming in passage.named_in(end, following.start if following else len(text))[:1]:
        if _OWNER.fullmatch(text, end, naming.start) and not _NEW_PART.find(
            text, end, naming.start
        ):
            together = passage.named_in(naming.end, naming.end + 6)
            return None if together else naming.side
    opening = max(
        [previous.end if previous else 0, *(c.end() for c in _CONTRAST.all(text, 0, start))]
    )
    earlier = passage.named_in(opening, start)
    if earlier and text[start - 1] == "(" and text.startswith(")", end):
        return earlier[-1].side
    if len({naming.side for naming in earlier}) != 1 or text.endswith("from ", 0, start):
        return None
    owned_later = previous and _OWNER.fullmatch(text, previous.end, earlier[0].start)
    if _BASELINE.closes(text, earlier[0].start) or (owned_later and text[start - 1] != "("):
        return None
    return earlier[0].side
