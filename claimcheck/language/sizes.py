"""Words in a claim that state a size with no number: "most", "all", "an order of magnitude"."""

import math
from collections.abc import Iterator
from typing import Literal

from claimcheck.language.known import Known
from claimcheck.language.matching import Match, Status
from claimcheck.language.numerals import Numeral, numerals_in
from claimcheck.language.options import Option
from claimcheck.language.passage import Passage
from claimcheck.language.usage import Usage
from claimcheck.language.vocabulary import FILLER, PEOPLE
from claimcheck.language.words import Cue, Span, listed, overlaps, stems
from claimcheck.model.amounts import Amount

_PORTION = Cue(
    r"""(?P<nearly_all>(?:almost|nearly|virtually|practically) (?:all|every))|
    (?P<all>all|every(?: single)?)|(?P<vast>(?:the|an?) (?:vast|great|overwhelming|large) majority)|
    (?P<most>most|(?:the|a) majority|the bulk)|(?P<minority>(?:only )?a minority)"""
)
_MULTIPLE = Cue(
    r"""(?P<orders>orders of magnitude)|(?P<order>an order of magnitude)|
    (?P<many>(?:many|several) times(?= (?:as|more|less|higher|lower|greater|the) ))"""
)
_TRUE_OF = {
    "all": (0.995, 1),
    "nearly_all": (0.85, 1),
    "vast": (0.65, 1),
    "most": (math.nextafter(0.5, 1), 1),
    "minority": (0, 0.5),
    "orders": (50, math.inf),
    "order": (7, math.inf),
    "many": (2.5, math.inf),
}
"""The least and the greatest figure that each can fairly describe."""
_QUALIFIED = Cue(
    r"""more|less|fewer|than|as|\w+er(?= (?:rate|risk))|who|that|which|if|when|could|can|may|
    might|risk|\d+"""
)
_OF_TIME = Cue(r"nights|days|(?:night|day|week|year)(?=,| \w+s (?:are|were|get))")
_NEGATED = Cue(r"not|\w+n't|no|never|without")
_LEADING_IN = listed("of the all those")
_BEFORE_A_CLAUSE = listed("that but says said say shows show found")
_LINKING = stems("happen occur take place came come suffer escape avoid never ends end work")


def sizes_in(passage: Passage, figures: list[Known], close: float) -> Iterator[Match]:
    """`close` is how far a figure may miss, as a share of the size stated, and be near the mark."""
    text = passage.sentence.text
    if passage.is_broken_down:
        return
    plain = [f for f in figures if not f.subgroup and f.standing in ("estimate", "aside")]
    for found in _PORTION.all(text):
        if portion := _portion(passage, found.span(), plain) or _answer(
            passage, found.start(), plain
        ):
            yield _match(found.span(), found.lastgroup or "", Option(portion, portion.value), close)
    ratio = next((f for f in plain if f.role == "ratio" and f.polarity > 0 and f.value > 0), None)
    for found in _MULTIPLE.all(text):
        beside = passage.is_other_matter(found.span()) or passage.sentence.is_aside(found.start())
        if ratio and not beside:
            option = Option(ratio, max(ratio.value, 1 / ratio.value), inverted=ratio.value < 1)
            yield _match(found.span(), found.lastgroup or "", option, close)


def _portion(passage: Passage, span: Span, figures: list[Known]) -> Known | None:
    """The rate in "most night workers were hurt", or the part in "most injuries were at night"."""
    sentence, subject = passage.sentence, passage.subject
    rest = span[1], sentence.clause_at(span[0])[1]
    measures = [(at, sign) for at, sign in passage.measures if sign and rest[0] <= at[0] < rest[1]]
    namings = passage.named_in(*rest)
    if not (subject.label and measures) or len({naming.side for naming in namings}) > 1:
        return None
    if not _opens_its_clause(passage, span[0]) or not _says_no_more(passage, rest):
        return None
    (at, polarity), side = measures[0], namings[0].side if namings else None
    if _OF_TIME.opens(sentence.text, span[1]):
        return None
    first = next(word for word in sentence.between(*rest) if word.text not in _LEADING_IN)
    of_events = first.start == at[0]
    # "Most night shifts have an injury" counts shifts, and the check counted people.
    if not of_events and not passage.has(PEOPLE, (span[1], at[0])):
        return None
    if of_events and (side is None or polarity < 0):
        return None
    shares = (f for f in figures if (f.role, f.side, f.polarity) == ("share", side, polarity))
    return next((f for f in shares if f.source.role == ("count" if of_events else "share")), None)


def _answer(passage: Passage, place: int, figures: list[Known]) -> Known | None:
    """Where the whole check is one share, "most people ..." can mean nothing else."""
    finding, sentence = passage.subject.finding, passage.sentence
    # A check gives the rest only when the claim is about them.
    headline = finding.quantities.get("rest") or finding.quantities[finding.headline]
    if finding.shape == "groups" or headline.role != "share" or place:
        return None
    if _NEGATED.find(sentence.text) or numerals_in(sentence):
        return None
    polarity = passage.polarity((place, place)) or 1
    return next((f for f in figures if f.source == headline and f.polarity == polarity), None)


def _opens_its_clause(passage: Passage, place: int) -> bool:
    earlier = passage.sentence.before(place, 1)
    return not earlier or earlier[0].text in _BEFORE_A_CLAUSE


def _says_no_more(passage: Passage, stretch: Span) -> bool:
    """Does it name a group and the measure, and nothing that could change what is counted?"""
    measures = [at for at, _ in passage.measures]
    return not _QUALIFIED.find(passage.sentence.text, *stretch) and all(
        word.text in FILLER
        or word.stem in PEOPLE | _LINKING | passage.subject.sides.stems
        or passage.is_a_name((word.start, word.end))
        or overlaps((word.start, word.end), measures)
        for word in passage.sentence.between(*stretch)
    )


def _match(span: Span, size: str, option: Option, close: float) -> Match:
    least, greatest = _TRUE_OF[size]
    is_share = option.known.role == "share"
    shape: Literal["percent", "ratio"] = "percent" if is_share else "ratio"
    amount = Amount(text=size, value=least * (100 if is_share else 1), step=1, form=shape)
    usage = Usage(Numeral(*span, shape, amount, spelled=True), "share" if is_share else "ratio")
    status: Status = "right" if least <= option.value <= greatest else "wrong"
    if status == "wrong" and least * (1 - close) <= option.value <= greatest * (1 + close):
        status = "close"
    return Match(usage, status, option, exaggerates=status != "right")
