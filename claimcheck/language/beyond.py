"""Words in a claim that plainly speak of something that the check did not measure.

A true claim is often put in other words than the label's, so nothing counts merely for being
unknown: both the label and the claim must name things known to differ.
"""

import re
from collections.abc import Iterator

from claimcheck.language.movements import PACE
from claimcheck.language.passage import Passage
from claimcheck.language.words import Cue, Span, level, stems

_ILLS = (
    "injury hurt wounded accident crash collision fracture concussion",
    "infection flu influenza polio covid measles malaria hiv cholera dengue virus pneumonia",
    "cancer tumour tumor leukaemia leukemia melanoma",
    "autism",
    "asthma",
    "diabetes",
    "dementia alzheimer",
    "depression anxiety",
    "obesity",
    "migraine headache",
    "infertility",
    "miscarriage",
    "stroke",
)
_FAMILIES = tuple(map(stems, _ILLS))
_ILL = frozenset().union(*_FAMILIES)
_SURVIVED = _ILL | stems("illness sickness hospitalisation hospitalization readmission complaint")
_FATAL = stems("death dead die died dying kill fatal fatality mortality survival survive lethal")
_DEATH = Cue(
    r"""kill(?:s|ed|ing)?|die[sd]?|dying|deaths?|mortality|fatalit(?:y|ies)|
    (?:sav(?:e[sd]?|ing)|cost(?:s|ing)?) lives"""
)
_AND = Cue(r"(?:and|or)(?: even)?$")
_BRINGS = Cue(
    r"""(?:caus(?:e[sd]?|ing)|triggers?|(?:leads?|led|linked) to|prevent(?:s|ed)?|risk of|
    (?:likely|likelier) to (?:get|develop|have)|gives? \w+)(?: an?| more)?"""
)
_LIKE_WITH_LIKE = Cue(
    r"""(?:for|in|doing|on) (?:doing )?(?:exactly )?(?:the same|equal|identical|comparable|
    equivalent)\s(?:work|jobs?|roles?|grades?|positions?|departments?)|(?:after|when|once)
    \s(?:adjusting|allowing|controlling|accounting) for|like[ -]for[ -]like"""
)
_MOVING = Cue(
    r"""ris(?:es?|en|ing)|rose|f[ae]ll(?:s|en|ing)?|(?:increas|decreas|declin)(?:e[sd]?|ing)|
    gr[eo]w(?:s|n|ing)?|(?:climb|worsen|widen)(?:s|ed|ing)?|dropp(?:ed|ing)|(?:go\w*|went) (?:up|
    down)|g[eo]t\w* (?:worse|better)"""
)
_TIME_AFTER_TIME = Cue(
    r"""(?:every|each) (?:year|month|quarter)|(?P<unit>year|month)[ -](?:after|by)[ -](?P=unit)|
    (?P<once>year[ -](?:on|over)[ -]year|over (?:time|the years))"""
)
_A_RECORD = Cue(
    r"""record[ -](?:high|low|level|number|rise|fall|breaking)\w*|(?<=a )record(?= \W?\d)|all-time|
    unprecedented|\w+est (?:\w+ ){0,2}(?:on record|ever|in history|since|
    in \S+ (?:years|decades?))"""
)
A_FORECAST = Cue(r"(?:will|(?:set|going|sure|certain|on course) to) (?:win|lose|be elected)")
_HAS_MOVED = Cue(
    r"rose|risen|(?:fell|fallen)(?! (?:ill|sick|victim|short|behind|into|as low))|"
    r"(?:in|de)creased|soared|(?:up|down) (?:from|on)"
)
_FIGURE = r"\d(?:[\d.,]*\d)?(?: (?:[mb]|tr)illion)?"
_UNITS = (
    (r"\$|dollars?", "£", "€|euros?", "¥|yen"),
    (
        "mm|millimet(?:re|er)s?",
        "cm|centimet(?:re|er)s?",
        "inch(?:es)?",
        "feet|ft",
        "met(?:re|er)s?",
    ),
    ("km|kilomet(?:re|er)s?", "miles?"),
    ("kg|kilo(?:gram)?s?", "lbs?", "grams?", "ton(?:ne)?s?"),
    ("° ?c|(?:degrees )?celsius", "° ?f|(?:degrees )?fahrenheit"),
)
_A_CHANGE = stems("change growth rise fall increase decrease gain loss trend annual yearly")


def beyond_in(passage: Passage) -> Iterator[Span]:
    label, sentence = level(passage.subject.finding.label), passage.sentence
    found = [*_another_sort(passage), *_other_units(passage)]
    if passage.subject.label:
        found += [*_deaths(passage), *_other_ills(passage), *_trends(passage)]
        found += _adjusted(passage) if passage.subject.finding.shape == "groups" else []
    for span in found:
        own_name = passage.is_a_name(span) or sentence.text[slice(*span)] in label
        if not (own_name or sentence.is_aside(span[0]) or sentence.is_subordinate(span[0])):
            yield span


def _other_units(passage: Passage) -> Iterator[Span]:
    """Figures given only in another unit of the same sort, such as centimetres for inches."""
    text, unit = passage.sentence.text, level(passage.subject.finding.unit)
    for units in _UNITS:
        if ours := next((one for one in units if re.fullmatch(one, unit)), None):
            others = [] if _figures_in(ours, text) else _figures_in("|".join(units), text)
            yield from others


def _figures_in(units: str, text: str) -> list[Span]:
    pattern = rf"{_FIGURE} ?(?:{units})(?![a-z])|(?<![a-z])(?:{units}){_FIGURE}"
    return [found.span() for found in re.finditer(pattern, text)]


def _another_sort(passage: Passage) -> Iterator[Span]:
    """A change shows no record, and a total no change."""
    finding, cues = passage.subject.finding, []
    if finding.shape == "change":
        cues = [_A_RECORD, PACE]
    elif passage.subject.is_a_race:
        cues = [A_FORECAST]
    elif finding.is_a_figure:
        extreme = finding.quantities[finding.headline].label.startswith(("highest", "lowest"))
        cues = [_HAS_MOVED] if extreme else [_A_RECORD, _HAS_MOVED]
    yield from (found.span() for cue in cues for found in cue.all(passage.sentence.text))


def _stands_for_the_measure(passage: Passage, place: int) -> bool:
    """In "cuts flu, a leading cause of death" the deaths are only background."""
    text = passage.sentence.text
    joined = _AND.closes(text, place)
    return not passage.measures or bool(
        joined and any(at[1] + 1 == joined.start() for at, _ in passage.measures)
    )


def _deaths(passage: Passage) -> Iterator[Span]:
    label = passage.subject.label
    if label & _SURVIVED and not label & _FATAL:
        found = _DEATH.all(passage.sentence.text)
        yield from (cue.span() for cue in found if _stands_for_the_measure(passage, cue.start()))


def _other_ills(passage: Passage) -> Iterator[Span]:
    ours = frozenset().union(*(family for family in _FAMILIES if family & passage.subject.label))
    if not ours or passage.measures:
        return
    for cue in _BRINGS.all(passage.sentence.text):
        for word in passage.sentence.after(cue.end(), 1):
            if word.stem in _ILL - ours:
                yield word.start, word.end


def _adjusted(passage: Passage) -> Iterator[Span]:
    """A like-with-like figure backs such words if it leads, or plainly agrees with the total."""
    finding = passage.subject.finding
    effect = finding.quantities[finding.effect]
    for fact in finding.facts:
        if fact.subgroup and fact.side is None and fact.role == effect.role:
            ends = (fact.low or 0, fact.high or 0)
            if fact.value == effect.value or all(end * effect.value > 0 for end in ends):
                return
    yield from (cue.span() for cue in _LIKE_WITH_LIKE.all(passage.sentence.text))


def _trends(passage: Passage) -> Iterator[Span]:
    """Two groups show no trend, and two periods show only one step of it."""
    subject, text = passage.subject, passage.sentence.text
    if len(subject.finding.sides) != 2 or stems(subject.finding.label) & _A_CHANGE:
        return
    for cue in _TIME_AFTER_TIME.all(text):
        moving = _MOVING.find(text, passage.sentence.clause_at(cue.start())[0], cue.start())
        if not moving or passage.is_a_name(moving.span()) or passage.measured_in(*moving.span()):
            continue
        is_near = len(passage.sentence.between(moving.end(), cue.start())) <= 3
        if is_near and not (cue["once"] and subject.later_side is not None):
            yield moving.start(), cue.end()
