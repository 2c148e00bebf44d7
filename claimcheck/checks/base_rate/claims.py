"""What a claim about a test says: that it settles the matter, that it does not, or how often."""

import re

from claimcheck.checks.base_rate.evidence import Evidence
from claimcheck.checks.base_rate.keys import BaseRateKeys
from claimcheck.checks.common.check import Measured
from claimcheck.checks.common.claim_words import shares_in
from claimcheck.model.amounts import Amount
from claimcheck.model.base import fold

_SO = re.compile(r"\b(?:so|therefore|which means|meaning|but|yet)\b")
_WRONG = r"(?:false|wrong|innocent|mistaken|fluke|clean|healthy|(?:do|did|are|is) ?n[o'’]t)"
_DOUBTS = re.compile(
    r"\b(?:(?:does|do|need) ?n[o'’]t (?:\w+ )?(?:mean|prove|show)|"
    rf"(?:could|may|might) (?:\w+ )?(?:be )?(?:an? )?{_WRONG})\b"
)
_LIKELY = re.compile(
    r"(?<!as )(?<!less )(?<!not )(?<!more )(?<!most )(?<!very )(?<!ly )\b(?:probably|likely)\b"
)
_MOST = re.compile(r"(?<!the )\b(?:most|majority of)\b(?! (?:likely|probabl|certain))")
_OF_RESULTS = re.compile(r"\b(?:positives?|fail|flag|match)")
_NOT = re.compile(r"\b(?:d(?:id|o|oes)|is|are|was|were|ha[sd]|have) ?n[o'’]t\b(?! only)")
_CLEARED = re.compile(
    r"\b(?:is|are|was|were) ?(?:n[o'’]t |\w+ly )?(?:innocent|clean|healthy|a fluke|a false \w+)"
)
_BESIDES = re.compile(
    r"\b(?:who|that|which|if \w+) \w+ ?n[o'’]t|(?:\b(?:and|because|though)\b|;).*"
)
_A_CHANCE = re.compile(r"(?:%|cent) (?:chance|probab|likel|certain|sure)")


def _conclusion(claim: str) -> str:
    """What follows "so", or else the whole sentence."""
    return _SO.split(fold(claim))[-1]


def doubts(claim: str) -> bool:
    """Does it say that the evidence does not settle the matter?"""
    return bool(_DOUBTS.search(_conclusion(claim)))


def denies(check: BaseRateKeys, claim: str) -> bool:
    """Does it flatly say that the thing is not so, as in "he did not dope"?"""
    words = _BESIDES.sub("", _conclusion(claim))
    if check.expect:
        return False
    if check.table:
        subject = fold(check.subject or next(iter(check.table)))
        return bool(_NOT.search(words)) and not re.search(r"\bnot?\b", subject)
    return bool(_NOT.search(words)) != bool(_CLEARED.search(words))


def hypothesis_named(check: BaseRateKeys, claim: str) -> str | None:
    """The first in the table that the conclusion names. A letter has to be a capital."""
    words = _SO.split(re.sub(r"^A (?=[a-z])", "", claim))[-1]
    found = (
        (match.start(), -len(name), name)
        for name in check.table
        if (match := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.I * (len(name) > 2)))
    )
    return min(found, default=(None,))[-1]


def _states(amount: Amount, chance: float) -> bool:
    return amount.fits(amount.written(chance)) and not amount.flatters(amount.written(chance))


def is_right(check: BaseRateKeys, data: Evidence, main: Measured, claim: str) -> bool | None:
    """Does the claim state the probability that we find? None if it states none.

    With no `claimed`, a figure in its words counts if it is ours and cannot be one of the inputs.
    """
    found, words = {name: span.value for name, span in main.quantities.items()}, _conclusion(claim)
    meant = "false_discovery_rate" if re.search(rf"\b{_WRONG}\b", words) else "probability"
    claimed = {name or meant: amount for name, amount in check.claimed.items()}
    stated = list(shares_in(words))
    if not claimed and len(stated) == 1 and _A_CHANCE.search(words) and not doubts(claim):
        claimed = {meant: stated[0]}
    if answers := claimed.keys() & {"probability", "false_discovery_rate"}:
        right = all(_states(claimed[name], found[name]) for name in answers)
        sure = claimed.get("probability")
        modest = main.outcome == "present" and sure and 0.5 < sure.fraction < found["probability"]
        return None if modest and not right else right
    of_results = _OF_RESULTS.search(words)
    given = () if of_results else (data.prior, *(data.rates or ()))
    inputs = [x for rate in given for x in (rate, 1 - rate)]
    for amount in stated:
        if _states(amount, found[meant]) and not any(_states(amount, x) for x in inputs):
            return True
    mostly = (of_results and _MOST.search(words)) or (not stated and _LIKELY.search(words))
    return found[meant] > 0.5 if mostly else None
