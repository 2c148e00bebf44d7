"""What a claim about a test says: that it settles the matter, that it does not, or how often."""

import re
from contextlib import suppress

from claimcheck.checks.base_rate.evidence import Evidence
from claimcheck.checks.base_rate.keys import BaseRateKeys
from claimcheck.checks.common.check import Measured
from claimcheck.model.amounts import Amount
from claimcheck.model.base import fold

_SO = re.compile(r"\b(?:so|therefore|which means|meaning|but|yet)\b")
_WRONG = r"(?:false|wrong|innocent|mistaken|fluke|clean|healthy|(?:do|did|are|is) ?n[o'’]t)"
_DOUBTS = re.compile(
    r"\b(?:(?:does|do|need) ?n[o'’]t (?:\w+ )?(?:mean|prove|show)|"
    rf"(?:could|may|might|probably) (?:\w+ )?(?:be )?(?:an? )?{_WRONG})\b"
)
_MOST = re.compile(r"(?<!the )\b(?:most|majority of)\b(?! (?:likely|probabl|certain))")
_OF_RESULTS = re.compile(r"\b(?:positives?|fail|flag|match)")
_CHANCE = re.compile(
    r"(?:(?:about|around|nearly|almost|over|more than|under|less than|fewer than) )?"
    r"(?:\d[\d.]* ?(?:%|per ?cent)|\d+ (?:in|out of) \d(?:[\d,]*\d)?)"
)


def _conclusion(claim: str) -> str:
    """What follows "so", or else the whole sentence."""
    return _SO.split(fold(claim))[-1]


def doubts(claim: str) -> bool:
    """Does it say that the evidence does not settle the matter?"""
    return bool(_DOUBTS.search(_conclusion(claim)))


def _states(amount: Amount, chance: float) -> bool:
    return amount.fits(amount.written(chance)) and not amount.flatters(amount.written(chance))


def is_right(check: BaseRateKeys, data: Evidence, main: Measured, claim: str) -> bool | None:
    """Does the claim state the probability that we find? None if it states none.

    With no `claimed`, a figure in its words counts if it is ours and cannot be one of the inputs.
    """
    found, words = {name: span.value for name, span in main.quantities.items()}, _conclusion(claim)
    meant = "false_discovery_rate" if re.search(rf"\b{_WRONG}\b", words) else "probability"
    claimed = {name or meant: amount for name, amount in check.claimed.items()}
    if answers := claimed.keys() & {"probability", "false_discovery_rate"}:
        right = all(_states(claimed[name], found[name]) for name in answers)
        stated = claimed.get("probability")
        modest = (
            main.outcome == "present" and stated and 0.5 < stated.fraction < found["probability"]
        )
        return None if modest and not right else right
    of_results = _OF_RESULTS.search(words)
    given = () if of_results else (data.prior, *(data.rates or ()))
    inputs = [x for rate in given for x in (rate, 1 - rate)]
    for figure in _CHANCE.findall(words):
        with suppress(ValueError):
            amount = Amount.model_validate(figure)
            if _states(amount, found[meant]) and not any(_states(amount, x) for x in inputs):
                return True
    return found[meant] > 0.5 if of_results and _MOST.search(words) else None
