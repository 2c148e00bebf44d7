"""What a claim's own words say of those screened: how many, and what was in their minds."""

import re

from claimcheck.checks.common.claim_words import NUMBER_WORDS
from claimcheck.model.base import fold, plain_digits

_NUMBER = rf"\d+(?:,\d{{3}})*|{'|'.join(NUMBER_WORDS)}"
_MIND = re.compile(
    r"\b(knew|know(s|n|ing)?|(fore)?knowledge|foresaw|aware|suspicious(ly)?|secret\w*|tip(s|ped)|"
    r"tip-offs?|inside|tank(s|ed|ing)|thr[eo]wn?|fix(ed|ing)|back-?dat\w+|not trying|did not try|"
    r"no accident|heads-up|must have)\b"
)
_CLEARS = re.compile(
    r"\b((just|only|mere(ly)?|pure(ly)?|simply|nothing but) (good |bad |a )?"
    r"(luck|chance|coincidence)|cleared|innocent|exonerat\w+|nothing wrong)\b"
)


def _several(noun: str) -> str:
    adjectives = r"(?:(?!years|months|seasons)[a-z-]+ ){0,2}?"
    return rf"{adjectives}(?:{re.escape(noun.removesuffix('y'))}\w*s|people|insiders)\b"


def how_many(claim: str, noun: str, screened: int) -> int:
    """The length of the list in "four players" or "four of the 39 players"; 0 if there is none."""
    counted = rf"\b({_NUMBER}) (?:(?:out )?of (?:the )?(?:(?:{_NUMBER}) )?)?{_several(noun)}"
    numbers = (
        NUMBER_WORDS.get(word) or int(plain_digits(word))
        for word in re.findall(counted, fold(claim))
    )
    return next((number for number in numbers if number < screened), 0)


def of_most(claim: str, noun: str) -> bool:
    each = rf"(?:most|all|a majority) (?:of )?(?:the )?{_several(noun)}|every {re.escape(noun)}"
    return bool(re.match(rf"\W*(?:nearly |almost )?(?:{each})", fold(claim)))


def state_of_mind(claim: str) -> str:
    """A word for what someone knew or meant, which no record of results can show."""
    found = _MIND.search(fold(claim))
    return found[0] if found else ""


def clearing(claim: str) -> str:
    """Words that take the lack of a finding for a finding of innocence."""
    found = _CLEARS.search(fold(claim))
    return found[0] if found and not re.search(r"\b(could|may|might)\b", fold(claim)) else ""
