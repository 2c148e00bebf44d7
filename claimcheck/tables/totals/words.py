"""Labels that announce a row made of other rows."""

import re
from collections.abc import Sequence
from enum import Enum

from claimcheck.model.base import fold


class Word(Enum):
    """How a label suggests a total, and how far that alone can be trusted."""

    GRAND = "grand"
    TOTAL = "total"
    SUBTOTAL = "subtotal"
    WORLD = "world"
    REGION = "region"
    ALL = "all"
    """`All` is also an answer in a survey, so the numbers have a say."""
    AVERAGE = "average"
    PERHAPS = "perhaps"
    """`Total knee replacement`, `All Saints`: a total only if the numbers say so."""


_TOTAL = "totals?|totale|totaux|totaal|totalt|insgesamt|gesamt|zusammen|summe|sum|итого|всего"
_EVERYONE = (
    "ages|persons|people|races|sexes|genders|groups|areas|regions|states|countries|counties|causes"
    "|items|industries|sectors|categories|types|offen[cs]es|crimes|years|students"
    "|schools|households|adults|workers|employees|respondents|departments|districts|occupations"
)
_PATTERNS = {
    Word.GRAND: r"(grand|overall) totals?|total g[eé]n[eé]ral|gesamtergebnis",
    Word.TOTAL: rf"({_TOTAL})( ?[,:(\[-].*| all\b.*|\d|\W*)|all ({_EVERYONE})|both sexes",
    Word.SUBTOTAL: r"sub[- ]?totals?\b.*|.*[ ,(:-](sub-?)?totals?\)?:?|totals? for .*",
    Word.WORLD: r"world|wld|owid_wrl|worldwide|global",
    Word.ALL: r"all|\(all\)|overall|ensemble|combined|national|nationwide|statewide|citywide",
    Word.AVERAGE: r"((national|overall|grand) )?(average|mean|median|avg)\W*",
    Word.PERHAPS: r"(totals?|all|sum of)\b.*",
}
_WORDS = {word: re.compile(pattern) for word, pattern in _PATTERNS.items()}
_ANY = re.compile("|".join(_PATTERNS.values()))
_NAME = re.compile(r"total,? (energies|inc|ltd|llc|plc|se|s\.?a|corp|knee|hip)\b.*")
"""Firms and operations."""
_BLOC = re.compile(
    r"(.*,)? ?((eu|ea|eea)[- ]?\d\d(_\d{4}| \(.*)?|eu|efta|euro ?(area|zone)\b.*|european union\b.*"
    r"|oecd\b.*|g7|g20|\w\w_tot)"
)
_MEMBER = re.compile(r"(.*,)? ?(de|deu|germany|fr|fra|france|it|ita|italy|es|esp|spain)\b.*")
# The groups of countries that the World Bank and Our World in Data list among the countries.
_REGION = re.compile(
    r"africa|asia|europe|oceania|(north|south) america|south asia|arab world|sub-saharan africa.*"
    r"|(east asia|europe|latin america|middle east|central europe)(,| &| and) .*|.*small states"
    r"|africa (east|west)ern .*|.*\b(high|middle|low)[- ]income\b.*|.*demographic dividend"
    r"|(ida|ibrd) .*|.*\((ida|excl).*|fragile and conflict.*|heavily indebted.*|least developed.*"
)


def may_name_total(label: str) -> bool:
    key = fold(label)
    return bool(_ANY.fullmatch(key) or _BLOC.fullmatch(key))


def lists_countries(labels: Sequence[str]) -> bool:
    return sum(bool(_MEMBER.fullmatch(fold(label))) for label in labels) >= 2


def total_words(labels: Sequence[str]) -> dict[int, Word]:
    """Which of one column's labels suggest a total.

    The EU is one only beside its members, and Africa only beside the world and its countries.
    """
    keys = [fold(label) for label in labels]
    words = {
        at: next(word for word, pattern in _WORDS.items() if pattern.fullmatch(key))
        for at, key in enumerate(keys)
        if _ANY.fullmatch(key) and not _NAME.fullmatch(key)
    }
    regions = [at for at, key in enumerate(keys) if _BLOC.fullmatch(key)]
    if regions and not lists_countries(keys):
        regions = []
    if regions or Word.WORLD in words.values():
        wider = [at for at, key in enumerate(keys) if _REGION.fullmatch(key)]
        regions += wider if len(keys) > 3 * len(wider) else []
    return words | dict.fromkeys(regions, Word.REGION)
