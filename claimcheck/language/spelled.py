"""Numbers written in words."""

import re
from decimal import Decimal

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate(_SMALL)}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS, 2)}
_SIZES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7}
_PARTS |= {"eighth": 8, "ninth": 9, "tenth": 10}

_UNDER_100 = r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -](?:{}))?|{}".format(
    "|".join(_SMALL[1:10]), "|".join(reversed(_SMALL))
)
_SIZE = "|".join(_SIZES)
CARDINAL = (
    rf"(?:half a million|(?:a )?(?:{_SIZE})|{_UNDER_100})"
    rf"(?:[ -](?:{_SIZE})|(?<=[dn])(?<!en)(?: and)? (?:{_UNDER_100})){{0,5}}"
    r"(?:[ -]and[ -]a[ -]half)?"
)
FRACTION = (
    rf"(?:an?|one|two|three|four|five|seven|nine)[ -](?:{'|'.join(_PARTS)})s?(?! of a million)"
    r"|half(?! a million|-)"
)


def cardinal(words: str) -> str:
    """The digits for "two hundred and six" or "one and a half"."""
    if words.startswith("half a million"):
        return "500000"
    total, running = Decimal(0), Decimal(0)
    for word in re.split(r"[ -]", words):
        if word in ("dozen", "hundred"):
            running = (running or Decimal(1)) * _SIZES[word]
        elif word in _SIZES:
            total, running = total + (running or Decimal(1)) * _SIZES[word], Decimal(0)
        elif word == "half":
            running += Decimal("0.5")
        else:
            running += _VALUES.get(word, 0)
    return str(total + running)


def fraction(words: str) -> float:
    """The value of "half" or "two-thirds"."""
    *count, part = re.split(r"[ -]", words)
    return _VALUES.get("".join(count), 1) / _PARTS[part.removesuffix("s")]
