"""A number as somebody stated it: `43%`, `2x`, `about 3 points`, `$1.2 billion`, `1 in 8`."""

import re
import unicodedata
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from claimcheck.model.base import DIGITS, Record, plain_digits

Form = Literal["bare", "percent", "points", "ratio", "one_in"]
Hedge = Literal["exactly", "about", "nearly", "more_than", "at_least", "less_than", "at_most"]

HEDGES: dict[str, Hedge] = {
    **dict.fromkeys(("about", "around", "roughly", "approximately", "some", "~"), "about"),
    **dict.fromkeys(("nearly", "almost", "just under", "close to"), "nearly"),
    **dict.fromkeys(("more than", "over", "just over", "above", ">"), "more_than"),
    **dict.fromkeys(("at least", "no less than", "no fewer than", ">=", "≥"), "at_least"),
    **dict.fromkeys(("less than", "fewer than", "under", "below", "<"), "less_than"),
    **dict.fromkeys(("at most", "up to", "no more than", "<=", "≤"), "at_most"),
}
MULTIPLIERS = {
    **dict.fromkeys(("thousand", "k"), 10**3),
    **dict.fromkeys(("million", "m", "mn"), 10**6),
    **dict.fromkeys(("billion", "bn", "b"), 10**9),
    **dict.fromkeys(("trillion", "tn"), 10**12),
}
_RATIO_WORDS = {
    **dict.fromkeys(("twice", "double", "doubled"), "2x"),
    **dict.fromkeys(("triple", "tripled"), "3x"),
    **dict.fromkeys(("half", "halved"), "0.5x"),
}
_FORMS: dict[Form, str] = {
    "points": r"(?:percentage[ -]|% ?)?(?:points?|pts?|pp)",
    "percent": r"%|per ?cent",
    "ratio": r"x|×|times|-?fold",
}
_HEDGE = "|".join(sorted(map(re.escape, HEDGES), key=len, reverse=True))
_HEDGED = re.compile(rf"(?P<hedge>{_HEDGE})?\s*(?P<rest>.*)")
_ONE_IN = re.compile(
    rf"(?P<part>{DIGITS})(?: (?:in|out of|per) (?:every )?| ?/ ?)"
    rf"(?P<whole>(?:{DIGITS})(?:e\+?\d{{1,2}})?)?(?:\^(?P<power>\d{{1,2}}))?"
    rf" ?(?:an? )?(?P<multiplier>{'|'.join(MULTIPLIERS)})?"
)
_ODDS = re.compile(
    rf"(?P<whole>{DIGITS}) ?(?P<multiplier>{'|'.join(MULTIPLIERS)})?[ -]to[ -]1(?: against)?"
)
_SMALL_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SMALL = re.compile(rf"\b(?:{'|'.join(_SMALL_NUMBERS)})\b")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_AMOUNT = re.compile(
    rf"(?P<sign>[-+])?\s*(?P<currency>[$£€¥₹])?\s*(?P<late_sign>-)?(?P<digits>{DIGITS})"
    rf"(?P<exponent>e[-+]?\d{{1,3}})?\s*(?P<multiplier>{'|'.join(MULTIPLIERS)})?\s*"
    rf"(?:{'|'.join(f'(?P<{form}>{words})' for form, words in _FORMS.items())})?"
)


class Amount(Record):
    """A stated number with the precision that it was stated at.

    `value` and `step` are in the units written: `43%` is 43 with a step of 1, and `1 in 8` is
    the 8. `round_figure` marks trailing zeros, which are taken as rounding.
    """

    text: str
    value: float
    step: float
    form: Form = "bare"
    hedge: Hedge = "exactly"
    signed: bool = False
    round_figure: bool = False
    in_full: bool = False
    part: float = 1
    part_step: float = 1

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, typed: Any) -> Any:
        return _parse(typed) if isinstance(typed, str) else typed

    @property
    def fraction(self) -> float:
        """The value on the scale of results: 43% and 43 points are 0.43, 1 in 8 is 0.125."""
        if self.form == "one_in":
            return self.part / self.value
        return self.value / 100 if self.form in ("percent", "points") else self.value

    @property
    def currency(self) -> str:
        """The sign that it was written with, if any."""
        return next((sign for sign in self.text if unicodedata.category(sign) == "Sc"), "")

    @property
    def bound(self) -> int:
        """1 if it says that the truth is above it, as "more than" does; -1 if below; else 0."""
        return {"more_than": 1, "at_least": 1, "less_than": -1, "at_most": -1}.get(self.hedge, 0)

    def written(self, chance: float) -> float:
        """A share or probability in this amount's own terms: 0.125 is 8 for "1 in 8"."""
        if self.form == "one_in":
            return self.part / chance if chance else 0.0
        return chance * 100 if self.form == "percent" else chance

    def fits(self, actual: float, slack: float = 0.1) -> bool:
        """Is this a true way to state `actual`, given in the units written?

        `slack` is how far "about" and "nearly" stretch, as a share of the stated value.
        """
        stated, step = self.value, self.step
        if stated < 0:
            stated, actual = -stated, -actual
        if self.form == "one_in":
            if actual <= 0:
                return False
            # "More than 1 in 8" bounds the share, and "3 in 10" rounds the 3 rather than the 10.
            if self.part != 1 or self.hedge not in ("exactly", "about"):
                stated, actual = self.part, self.part * self.value / actual
                step = self.part_step if self.part != 1 else 0
            else:
                # The zero of "1 in 10" is not rounding enough to cover 1 in 6.
                step = min(step, 0.4 * stated)
        dust = min(1e-9 * max(stated, step), (step or stated) / 1000)
        off = actual - stated
        rounds_to_it = -step / 2 - dust <= off < step / 2 - dust
        match self.hedge:
            case "exactly":
                return rounds_to_it
            case "about":
                return rounds_to_it or abs(off) <= slack * stated + dust
            case "nearly":
                return -max(slack * stated, min(step / 2, 2 * slack * stated)) - dust <= off <= dust
            case "more_than":
                return off > dust
            case "at_least":
                return off >= -dust
            case "less_than":
                return off < -dust and actual >= 0
            case "at_most":
                return off <= dust and actual >= 0

    def flatters(self, actual: float, most: float = 0.2) -> bool:
        """Does it fit only by rounding so coarse that it misleads, as "2x" does for 1.5?"""
        if self.hedge not in ("exactly", "about") or self.form == "one_in" or actual == 0:
            return False
        if self.form == "ratio" and self.value < 1:
            return abs(actual) > self.value * (1 + most)
        coarse = self.round_figure or self.form == "ratio"
        return coarse and abs(self.value) > abs(actual) * (1 + most)


def _parse(typed: str) -> dict[str, Any]:
    text = " ".join(typed.casefold().replace("−", "-").replace("–", "-").split())
    text = _SMALL.sub(lambda word: str(_SMALL_NUMBERS.index(word[0]) + 1), text)
    hedged = _HEDGED.fullmatch(text)
    assert hedged is not None
    rest = _RATIO_WORDS.get(hedged["rest"], _ORDINAL.sub("", hedged["rest"]))
    common = {"text": typed.strip(), "hedge": HEDGES.get(hedged["hedge"] or "", "exactly")}
    if (found := _ONE_IN.fullmatch(rest)) and (found["whole"] or found["multiplier"]):
        whole = _digits(found["whole"] or "1", MULTIPLIERS.get(found["multiplier"] or "", 1))
        if found["power"] and whole["value"] < 1000:
            whole["value"] **= int(found["power"])
            whole["step"] = whole["value"] / 1000
        part = float(plain_digits(found["part"]))
        if 0 < part <= whole["value"]:
            step = min(1, _digits(found["part"], 1)["step"])
            return common | whole | {"form": "one_in", "part": part, "part_step": step}
    elif found := _ODDS.fullmatch(rest):
        whole = _digits(found["whole"], MULTIPLIERS.get(found["multiplier"] or "", 1))
        return common | whole | {"form": "one_in", "value": whole["value"] + 1}
    elif found := _AMOUNT.fullmatch(rest):
        multiplier = MULTIPLIERS.get(found["multiplier"] or "", 1)
        digits = _digits(found["digits"] + (found["exponent"] or ""), multiplier)
        sign = found["sign"] or found["late_sign"]
        return common | digits | {
            "value": -digits["value"] if sign == "-" else digits["value"],
            "form": next((form for form in _FORMS if found[form]), "bare"),
            "signed": bool(sign),
            "in_full": multiplier > 1 or bool(found["currency"]),
        }  # fmt: skip
    raise ValueError(
        f'"{typed}" cannot be read as a number. Write it like 43%, 2x, 3 points, -14%, '
        "$1.2 billion, 1 in 8 or more than 500."
    )


def _digits(typed: str, multiplier: int) -> dict[str, Any]:
    digits = plain_digits(typed)
    number = Decimal(digits)
    exponent = int((number if "." in digits else number.normalize()).as_tuple().exponent)
    return {
        "value": float(number * multiplier),
        "step": float(Decimal(10) ** exponent * multiplier),
        "round_figure": exponent > 0,
    }


def _probability(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    amount = Amount.model_validate(typed)
    exact = amount.hedge in ("exactly", "about") and amount.form in ("bare", "percent", "one_in")
    if not exact or not 0 <= amount.fraction <= 1:
        raise ValueError(f'"{typed}" is not a probability. Write it like 2%, 0.02 or 1 in 50.')
    return amount.fraction


Probability = Annotated[float, BeforeValidator(_probability), Field(ge=0, le=1)]
