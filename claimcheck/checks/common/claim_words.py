"""Words in a claim that stand in for a key which the casefile left out."""

import re
from collections.abc import Iterator
from contextlib import suppress

from claimcheck.model.amounts import Amount

MAJORITY = re.compile(
    r"(?i)(^\W*most(?! of the time)|\bmajority|\b(more than|over) half)\b(?! an? )"
)
_SHARE = re.compile(
    r"(?i)(?:(?:about|around|nearly|almost|over|more than|under|less than|fewer than) )?"
    r"(?<!\d[- ])(?<!\d)(?:\d[\d.]* ?(?:%|per ?cent)|\d+ (?:in|out of) \d(?:[\d,]*\d)?)"
)
_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
YEAR = r"\b(?:1[89]|20)\d\d\b"
YEARS_IN = {"century": 100, "decade": 10, "year": 1, "quarter": 1 / 4, "month": 1 / 12}
YEARS_IN |= {"week": 7 / 365.25, "day": 1 / 365.25}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
ORDINALS = {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
SUPERLATIVE = r"\b(?:(?!latest|interest|arrest|protest|forest|harvest)\w{3,}est|most|worst|best)\b"
_PLACE = re.compile(
    rf"(?i)\b(?:({_ORDINALS.replace(' ', '|')})|(\d+)(?:st|nd|rd|th))[- ]{SUPERLATIVE}"
)


def place_in(claim: str) -> Amount | None:
    """The 2 in "second highest"."""
    if not (found := _PLACE.search(claim)):
        return None
    place = ORDINALS[found[1].lower()] if found[1] else int(found[2])
    return Amount(text=found[0], value=place, step=1)


def shares_in(claim: str) -> Iterator[Amount]:
    """Each percentage or "1 in 8" that it gives."""
    in_digits = re.sub(r"\w+", lambda word: str(NUMBER_WORDS.get(word[0].lower(), word[0])), claim)
    for figure in _SHARE.findall(in_digits):
        with suppress(ValueError):
            yield Amount.model_validate(figure)
