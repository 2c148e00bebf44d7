"""What a claim's own words say of those screened: who, how many, and what was in their minds."""

import re
from collections.abc import Iterator, Sequence

from claimcheck.checks.common.claim_words import NUMBER_WORDS
from claimcheck.model.base import fold, plain_digits

_NUMBER = rf"\d+(?:,\d{{3}})*|{'|'.join(NUMBER_WORDS)}"
_MIND = re.compile(
    r"\b(knew|know(s|n|ing)?|(fore)?knowledge|foresaw|aware|suspicious(ly)?|secret\w*|tip(s|ped)|"
    r"tip-offs?|inside|tank(s|ed|ing)|thr[eo]wn?|fix(ed|ing)|back-?dat\w+|not trying|did not try)\b"
)
_ONLY_LUCK = re.compile(
    r"\b(just|only|mere(ly)?|pure(ly)?|simply|down to|could (well )?be|explained by|was|were|is|"
    r"no better than|no worse than|nothing but) (good |bad |a )?(luck|chance|coincidence)\b"
)
_CLEARS = re.compile(
    r"\b((just|only|mere(ly)?|pure(ly)?|simply|nothing but) (good |bad |a )?"
    r"(luck|chance|coincidence)|cleared|innocent|exonerat\w+|nothing wrong)\b"
)
_DENIAL = re.compile(r"\b(not|never|cannot|too|unlikely|hardly|beyond|more than)\b|n['’]t\b")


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


def named_in(claim: str, names: Sequence[str]) -> Iterator[int]:
    """Names count up to any comma, so that "Kent County" finds "Kent County, MI"."""
    claim = fold(claim)
    for member, name in enumerate(fold(name.partition(",")[0]) for name in names):
        plain = len(name) > 2 and not name.isdigit() and name in claim
        yield from [member] if plain and re.search(rf"\b{re.escape(name)}\b", claim) else []


def state_of_mind(claim: str) -> str:
    """A word for what someone knew or meant, which no record of results can show."""
    found = _MIND.search(fold(claim))
    return found[0] if found else ""


def says_only_luck(claim: str) -> bool:
    return bool(_ONLY_LUCK.search(fold(claim)) and not _DENIAL.search(fold(claim)))


def clearing(claim: str) -> str:
    """Words that take the lack of a finding for a finding of innocence."""
    found = _CLEARS.search(fold(claim))
    return found[0] if found and not re.search(r"\b(could|may|might)\b", fold(claim)) else ""
