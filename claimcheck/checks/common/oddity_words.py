"""What a claim says about a pattern: that there is none, or where in the data it lies."""

import re
from collections.abc import Iterable

from claimcheck.checks.common.claim_words import NUMBER_WORDS
from claimcheck.model.base import fold

_UP = re.compile(r"\b(more|most|many|high(er|est)?|favou?r\w*|peaks?|commone(r|st)|excess)\b")
_DOWN = re.compile(
    r"\b(fewer|fewest|less|(?<!at )least|too few|low(er|est)?(?!-)|rare(r|st|ly)?)\b"
)
_CONTRAST = re.compile(r"\b(than|compared (with|to)|unlike|rather|but|while|whereas)\b.*")
_NOT = r"(?:\b(?:no|not|never|neither|nothing|hardly|cannot)\b|n['’]t\b)"
_IS = r"(?:is|are|was|were|be|been|seems?|looks?) (?:\w+ly |all |just |about |much )?"
_CHANCE = r"(?:chance|coincidence|luck|fluke|random(?:ness)?)"
_YARDSTICK = rf"(?:{_CHANCE}|poisson|benford|expect\w+|predict\w+|mendel\w*|fair)"
_LIKE_CHANCE = re.compile(
    rf"\b(?:(?:{_IS}|by |to |at )(?:a |pure |mere |bad |(?<=just )good )?{_CHANCE}"
    rf"(?! of| that)"
    rf"|(?:just|only|merely|simply|nothing but) (?:an? )?(?:\w+ )?{_CHANCE}(?! of| that)"
    rf"|{_CHANCE}(?: alone)? (?:(?:can|could|would) (?:\w+ly |well )?)?explains?"
    r"|bound to|to be expected|unsurprising|all the time"
    rf"|randomly|as expected|{_IS}poisson"
    rf"|(?:(?:follow|fit|match|obey|conform)(?:e?s|ed)?|in line with|consistent with|within)"
    rf" (?:\S+ ){{0,3}}{_YARDSTICK})\b"
)
_NO_PATTERN = re.compile(
    rf"\b(?:{_IS}(?:fair|unbiased|uniform|independent|unrelated|the same)|evenly|uniformly"
    r"|equally (?:likely|often|common))\b"
)
_AGAINST = re.compile(
    rf"{_NOT}|\b(too|than|beyond|far from|unlikely|improbable|odds"
    r"|only(?! (an? )?(coinc|luck|fluke))|(?<=\d )times?|once|million|fail\w*"
    r"|hard|difficult|impossible|implausible|beats?|outperform\w*|def(y|ie[sd])|rule[sd]? out)\b"
)
_INSTEAD = re.compile(r"(rather than|(,| and) not) .*")
_PATTERN = (
    r"(?:loaded|biased|cluster\w*|differ\w*|var(?:y|ies|ied)|link\w*|associat\w*|relat\w*|depend\w*"
    r"|pattern|excess|too (?:many|few|often)|unusual|odd|uneven\w*|more|fewer|concentrated"
    r"|higher|lower|above|below|exceed\w*|depart\w*|deviat\w*|favou?r\w*)\b"
)
_NO_SIGN = re.compile(
    rf"\b(no|little) (\w+ )?(sign|evidence) (of|that) .*?\b{_PATTERN}"
    rf"|\bno (better|worse) than {_CHANCE}|\b(no|nothing) more than (an? )?(\w+ )?{_CHANCE}"
    rf"|{_NOT} (\w+ )?(surprising|remarkable|suspicious|strange|unlikely|improbable)\b"
    r"|^\W*(no|none|nobody|not one)\b(?!.*\b(can|could|would|other|as|explain\w*)\b)"
    r"(?!.* that \w+ (had|has|was)).*"
    r"\b(unusual\w*|than (the odds|expected|chance|luck)|too (many|often)|st(ood|ands?) out)"
)
_DENIED = re.compile(rf"{_NOT} (?!only|one)(\w+ ){{0,2}}{_PATTERN}")
_THAN_CHANCE = re.compile(
    r"\b(more|less)( \w+){0,3} than (by )?(\w+ ){0,2}(chance|luck|expect\w+)\b"
)
_WHICH_WAY = re.compile(
    r"\b(than|(more|less|most|least) (likely|often|common)|(high|low)e(r|st)|worst|best"
    r"|ris(es?|en|ing)|rose|f[ae]ll(s|en|ing)?(?! on| in)"
    r"|gr[eo]w(n|s|ing)?|(in|de)creas\w+|favou?r\w*)\b"
)
_NUMERALS = ("zero", *NUMBER_WORDS)


def denies_a_pattern(claim: str) -> str | None:
    """`chance` for "it follows a Poisson law", `same` for "the die is fair" or "is not loaded"."""
    text = fold(claim)
    if _NO_SIGN.search(text):
        return "chance"
    if _DENIED.search(text):
        return "chance" if re.search(_CHANCE, text) else "same"
    if _AGAINST.search(_INSTEAD.sub("", text)):
        return None
    if _LIKE_CHANCE.search(text):
        return "chance"
    return "same" if _NO_PATTERN.search(text) and not re.search(rf"\b{_PATTERN}", text) else None


def before_contrast(claim: str) -> str:
    """What follows "than" is only the comparison."""
    return _CONTRAST.sub("", claim)


def singled_out(claim: str, names: Iterable[str]) -> tuple[list[int], int]:
    """Which of these names a claim is about, and whether it calls them high (1) or low (-1)."""
    text = before_contrast(fold(claim))
    found = [index for index, name in enumerate(map(fold, names)) if _is_named(name, text)]
    return found, bool(_UP.search(text)) - bool(_DOWN.search(text))


def _is_named(name: str, text: str) -> bool:
    """A digit counts only as in "sixes" or "lands on 6", and other numbers not at all."""
    if re.fullmatch("[0-9]", name):
        word = _NUMERALS[int(name)]
        after = rf"\b(on|with|(?:end|start|begin)\w* in|face|number|digit) (an? )?({name}|{word})\b"
        return bool(re.search(rf"\b{word}e?s\b|{after}(?![,.]\d|%)", text))
    stem = name.removesuffix("s")
    if len(name) < 3 or name[0].isdigit() or stem not in text:
        return False
    return bool(re.search(rf"\b{re.escape(stem)}(e?s)?(?!\w)", text))


def says_which_way(claim: str) -> bool:
    """Does it say more than that there is a pattern?"""
    return bool(_WHICH_WAY.search(_THAN_CHANCE.sub("", fold(claim))))
