"""Finds the numbers in a sentence, in digits or words, and the precision each is written at."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from claimcheck.language.sentences import Sentence
from claimcheck.language.spelled import CARDINAL, FRACTION, cardinal, fraction
from claimcheck.language.words import Cue, Span, overlaps
from claimcheck.model.amounts import HEDGES, Amount, Hedge

Shape = Literal["plain", "percent", "points", "ratio", "frequency"]

_HEDGES: dict[str, Hedge] = {
    **HEDGES,
    **dict.fromkeys(("an estimated", "near", "barely", "just about", "circa"), "about"),
    **dict.fromkeys(("approaching", "not quite", "just shy of", "just short of"), "nearly"),
    **dict.fromkeys(("upwards of", "in excess of", "well over", "greater than"), "more_than"),
    **dict.fromkeys(("as much as", "as many as", "as high as", "as low as"), "about"),
    **dict.fromkeys(("exceed", "exceeds", "exceeded", "longer than", "higher than"), "more_than"),
    **dict.fromkeys(("shorter than", "lower than", "smaller than"), "less_than"),
    **dict.fromkeys(("as little as", "as few as"), "about"),
}
_HEDGE = Cue(f"(?:{'|'.join(sorted(_HEDGES, key=len, reverse=True))})$")
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,12})?|\.\d{1,12}"
_NUMBER = Cue(
    rf"""(?P<fraction>{FRACTION})|
    (?P<multiple>twice|thrice|doubl(?:e[sd]?|ing)|(?:tripl|trebl|quadrupl)(?:e[sd]?|ing)|
    halv(?:e[sd]?|ing))|
    (?:(?P<currency>[$£€¥₹]) ?)?(?:(?<![\d.,])(?P<digits>{_DIGITS})(?![.,]?\d)
    (?P<size> ?(?:thousand|million|billion|trillion|bn)|(?<=\d)[km])?|(?P<spelled>{CARDINAL}))
    (?:[ -]?(?:(?P<points>percentage[ -]points?|points?|pts|pp)|(?P<percent>%|per ?cent|pc)|
    (?P<ratio>times|x|×|fold)|(?P<pence>cents?|pence|p))|(?<=\d)[cf])?"""
)
_MULTIPLES = {"tw": 2, "do": 2, "th": 3, "tr": 3, "qu": 4}
_OUT_OF = re.compile(r" (?:[a-z-]+ ){0,2}?(?:(?:in|out of|of|for)(?: every| each)|per|in|out of) ")
_HYPHENATED = re.compile(r"-in-")
_RANGE = re.compile(r" ?(?:to|and|-|–|or|against|versus|vs\.?),? ?|,? (?:against|compared \w+) ")
_FOR_EACH_POUND = Cue(r"(?:for|to|on|in|per) (?:every |each |the |a )?(?:dollar|pound|euro|[$£€]1)")
_NOT_A_MULTIPLE = Cue(r"down|blind\w*|check\w*|digits?|as an?|a (?:day|week|month|year)|daily")
_AS = Cue(r"as|the|that|those|their|its|what|more|less|higher|lower|greater|fewer|\w+er|\w+'s?")
_PART_OF_TIME = Cue(r"(?:of )?(?:an? |the )?(?:hour|day|year|century|decade|dozen|term|time|mile)")
_AFTER_A_CHANGE = (
    "since",
    "between",
    "over",
    "from",
    "to",
    "last",
    "this",
    "during",
    "on",
    "after",
)
_ORDINAL = Cue(r"(?:first|second|other|last|latter|the|fourth|third|final)$")


@dataclass(frozen=True)
class Numeral:
    """A stated number. A frequency ("16 per 100,000") is `amount` out of `per`.

    `loose` marks fractions in words, which nobody takes to be exact.
    """

    start: int
    end: int
    shape: Shape
    amount: Amount
    per: float = 1
    money: bool = False
    spelled: bool = False
    loose: bool = False

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def value(self) -> float:
        """On the scale of results: 43% is 0.43."""
        return self.amount.fraction / self.per

    def written_as(self, actual: float) -> float:
        """A result in the units that this number is written in."""
        if self.amount.form == "one_in":
            return self.amount.part / actual if actual > 0 else 0
        return actual * self.per * (100 if self.amount.form in ("percent", "points") else 1)


def numerals_in(sentence: Sentence) -> list[Numeral]:
    text = sentence.text
    found = [numeral for match in _NUMBER.all(text) if (numeral := _read(text, match))]
    joined = _share_units(text, list(_join_frequencies(text, found)))
    pounds = [unit.span() for unit in _FOR_EACH_POUND.all(text)] if len(joined) > 1 else []
    return [
        _with_hedge(text, numeral)
        for numeral in joined
        if not overlaps(numeral.span, pounds) and not _is_a_pronoun(text, numeral)
    ]


def _is_a_pronoun(text: str, numeral: Numeral) -> bool:
    """ "One worker" and "the two groups" state no figure."""
    words = text[slice(*numeral.span)]
    return words == "one" or (
        words == "two" and text.endswith(("the ", "these "), 0, numeral.start)
    )


def _read(text: str, found: re.Match[str]) -> Numeral | None:
    start, end = found.span()
    if found["fraction"]:
        return _fraction(text, found)
    if word := found["multiple"]:
        if _NOT_A_MULTIPLE.opens(text, end) or (word == "twice" and not _AS.opens(text, end)):
            return None
        halved = word.startswith("halv")
        value, step = (0.5, 0.2) if halved else (_MULTIPLES[word[:2]], 1)
        amount = Amount(text=word, value=value, step=step, form="ratio")
        return Numeral(start, end, "ratio", amount, spelled=True)
    if found["digits"] and start > 1 and text[start - 1] == "-" and text[start - 2].isalpha():
        return None if not text.endswith("-in-", 0, start) else _plain(text, found)
    return _plain(text, found)


def _plain(text: str, found: re.Match[str]) -> Numeral:
    digits = found["digits"] + (found["size"] or "") if found["digits"] else None
    amount = Amount.model_validate(digits or cardinal(found["spelled"]))
    numeral = Numeral(*found.span(), "plain", amount, 1, bool(found["currency"]), not digits)
    led_in = found["pence"] and _FOR_EACH_POUND.opens(text)
    if led_in or (
        (found["pence"] or found["currency"]) and _FOR_EACH_POUND.opens(text, found.end())
    ):
        per = 100 if found["pence"] else 1
        exact = amount.model_copy(update={"step": min(amount.step, 1), "round_figure": False})
        return replace(numeral, shape="ratio", amount=exact, per=per, money=False)
    occasions = amount.step >= 1 and not text.endswith("by ", 0, found.start())
    if found["ratio"] == "times" and occasions and not _AS.opens(text, found.end()):
        return numeral
    for shape in ("points", "percent", "ratio"):
        if found[shape]:
            return replace(numeral, shape=shape, amount=amount.model_copy(update={"form": shape}))
    return numeral


def _fraction(text: str, found: re.Match[str]) -> Numeral | None:
    start, end = found.span()
    share = fraction(found[0])
    if _ORDINAL.closes(text, start) or _PART_OF_TIME.opens(text, end):
        return None
    follows = "".join(text[end : end + 20].split()[:1])
    ordinal = found[0].startswith("a ") and follows.isalpha() and not _AS.opens(text, end)
    moved = text.endswith(
        ("by ", "up ", "down ", "nearly ", "almost ", "than ", "about "), 0, start
    )
    ordinal = ordinal and not (moved and follows in _AFTER_A_CHANGE)
    if ordinal and follows not in ("of", "in", "for", "were", "was", "are", "did", "had", "got"):
        return None  # "a third trial"
    percent = 100 * share
    amount = Amount(text=found[0], value=percent, step=min(percent / 4, 10), form="percent")
    return Numeral(start, end, "percent", amount, spelled=True, loose=True)


def _join_frequencies(text: str, numerals: list[Numeral]) -> Iterator[Numeral]:
    """Makes one number of "one in eight" and of "16 cases per 100,000"."""
    rest = numerals[::-1]
    while rest:
        part = rest.pop()
        joined = _frequency(text, part, rest[-1]) if rest else None
        if joined:
            rest.pop()
        yield joined or part


def _frequency(text: str, part: Numeral, whole: Numeral) -> Numeral | None:
    link = text[part.end : whole.start]
    if {part.shape, whole.shape} != {"plain"} or part.money or whole.money:
        return None
    top, bottom = part.amount.value, whole.amount.value
    if not (_OUT_OF.fullmatch(link) or _HYPHENATED.fullmatch(link)) or top > bottom or not bottom:
        return None
    if re.fullmatch(r"(?:19|20)\d\d", whole.amount.text) and "per" not in link:
        return None
    if top == 1 and bottom != 100 and "per" not in link:
        amount = whole.amount.model_copy(update={"form": "one_in"})
        return Numeral(part.start, whole.end, "frequency", amount)
    # "557 out of 1,835" is a count and its total, not a rate on a round base.
    if link.endswith("out of ") and bottom > 20 and f"{bottom:.0f}".rstrip("0") != "1":
        return None
    return Numeral(part.start, whole.end, "frequency", part.amount, per=bottom)


def _share_units(text: str, numerals: list[Numeral]) -> list[Numeral]:
    """In "from 57 to 16 per 100,000" and "11 to 17 points" one unit serves both numbers."""
    shared = list(numerals)
    for index in range(len(shared) - 1):
        first, second = shared[index : index + 2]
        if first.shape == "plain" and _RANGE.fullmatch(text, first.end, second.start):
            shared[index] = _in_units_of(first, second)
        elif first.per > 1 and second.shape == "plain" and _compares(text, first, second):
            shared[index + 1] = _in_units_of(second, first)
    return shared


def _compares(text: str, first: Numeral, second: Numeral) -> bool:
    lead_in = text[first.end : second.start].endswith((" to ", "against ", "with ", "versus "))
    return lead_in and not text.startswith((" of ", " out of "), second.end)


def _in_units_of(bare: Numeral, other: Numeral) -> Numeral:
    is_year = re.fullmatch(r"(?:19|20)\d\d", bare.amount.text)
    if other.amount.form == "one_in" or other.loose or bare.money or is_year:
        return bare
    amount = bare.amount.model_copy(update={"form": other.amount.form})
    return replace(bare, shape=other.shape, amount=amount, per=other.per)


def _with_hedge(text: str, numeral: Numeral) -> Numeral:
    found = _HEDGE.closes(text, numeral.start)
    if not found:
        return numeral
    words = found[0].strip()
    hedge = _HEDGES[words]
    if words == "up to" and re.search(
        r"(?:went|gone|goes|pushed|add\w*|from .*) $", text[: found.start()]
    ):
        return numeral
    if numeral.shape == "ratio" and numeral.spelled and numeral.amount.value < 1:
        # To "more than halve" is to end below a half, and to "nearly halve" is to end above it.
        flipped: dict[Hedge, Hedge] = {"more_than": "less_than", "at_least": "at_most"}
        hedge = flipped.get(hedge, "about")
    amount = numeral.amount.model_copy(update={"hedge": hedge})
    return replace(numeral, start=found.start(), amount=amount)
