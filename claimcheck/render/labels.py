"""Turns the labels in a spreadsheet into words that can stand in a sentence."""

import re
from collections.abc import Sequence

from claimcheck.render import lexicon
from claimcheck.render.grammar import bare, opening

_COMMON = lexicon.PLURALS | lexicon.MODIFIERS | lexicon.SINGULAR_THINGS
_COMMON_SHAPE = re.compile(
    r"(?!united|alfred)\w{4,}ed|non-\w+|\w{3,}(less|ists|ants|ees|ners|ters)"
)


def _is_ordinary(word: str, prose: str) -> bool:
    """Is it a common word rather than a name, going by how the casefile's own prose writes it?"""
    written = re.search(rf"\b{re.escape(word.removesuffix('s'))}(e?s)?\b", prose)
    return word in _COMMON or bool(written or _COMMON_SHAPE.fullmatch(word))


def _opens_ordinarily(label: str, prose: str) -> bool:
    first, *rest = label.lower().split() or [""]
    links = lexicon.QUALIFIERS | (lexicon.PREPOSITIONS if _is_plural(first) else frozenset())
    return _is_ordinary(first, prose) or bool(rest and rest[0] in links)


def _in_running_text(label: str, prose: str, others: Sequence[str]) -> str:
    """Night nurses and Night Shift lose their capitals; New York and Drug X keep them."""
    lower = label.lower()
    words = lower.split()
    if lower in lexicon.COMPASS or (_is_name(label, prose) and lower not in prose):
        return label
    if label[1:] == lower[1:] or (words[0] in lexicon.SINGULAR_THINGS and len(words[-1]) == 1):
        partners = (other for other in others if _is_partner(other.lower().split(), words))
        ordinary = any(_opens_ordinarily(one, prose) for one in (label, *partners))
    else:
        ordinary = all(len(word) > 2 and _is_ordinary(word, prose) for word in words)
    return lower if ordinary or re.fullmatch(r"(under|over|aged) \d.*", lower) else label


def _is_partner(other: list[str], words: list[str]) -> bool:
    """Ordinary thermostat is known by Smart thermostat, but Tesla cars not by Other cars."""
    return len(other) > 1 and len(words) > 1 and other[-1] == words[-1] and other[0] != "other"


def _is_name(label: str, prose: str) -> bool:
    return bool(re.search(rf"[a-z,] {re.escape(label)}\b", prose))


def _is_plural(word: str) -> bool:
    return word in lexicon.PLURALS or bool(re.search(r"\w\w[^su]s$", word))


def _coded(label: str, column: str, prose: str) -> str:
    """A letter or number takes the noun that the claim or the column gives it."""
    before = re.findall(rf"\b([A-Za-z]+) {re.escape(label)}\b", prose)
    nouns = (word.lower() for word in (*before, column))
    return f"{next((noun for noun in nouns if noun in lexicon.SINGULAR_THINGS), 'group')} {label}"


def _noun_after(label: str, prose: str, others: Sequence[str]) -> str:
    """The noun that the casefile puts after one-word labels: "drivers", for Black and White."""
    labels = {label, *others}
    if any(" " in one or _is_plural(one.lower()) for one in labels):
        return ""
    nouns = lexicon.PLURALS | lexicon.SINGULAR_THINGS - {"group"}
    after = [set(re.findall(rf"\b{re.escape(one.lower())} (\w+)", prose.lower())) for one in labels]
    return min(nouns.intersection(*after), default="")


def side(label: str, column: str = "", prose: str = "", others: Sequence[str] = ()) -> str:
    """A group's label as a noun phrase: "women", "class A", "the placebo group", "Bristol"."""
    label = " ".join(label.replace("_", " ").split())
    if re.fullmatch(r"(19|20)\d\d", label):
        return label
    if re.fullmatch(r"[<>]\d+|\d+\+|\d+[-–]\d+", label):
        return f"the {label} group"
    if re.fullmatch(r"[A-Za-z]?\d*|[-+\d.]+", label):
        return _coded(label, column, prose)
    phrase = _in_running_text(label, prose, others)
    if noun := _noun_after(label, prose, others):
        return f"{phrase} {noun}" if noun in lexicon.PLURALS else f"the {phrase} {noun}"
    words = phrase.split()
    if not phrase.islower() or words[0] in lexicon.ARTICLES | {
        "those",
        "everyone",
        "all",
        "elsewhere",
    }:
        return phrase
    if _is_plural(words[0]) or _is_plural(words[-1]):
        return phrase
    if words[0] in lexicon.SINGULAR_THINGS and re.fullmatch(r"\d+|[a-z]", words[-1]):
        return f"{words[0]} {label.split()[-1]}"
    if words[-1] in lexicon.SINGULAR_THINGS:
        return f"the {phrase}"
    return (
        f"the “{phrase}” group"
        if words[0] in ("yes", "no", "not", "true", "false")
        else f"the {phrase} group"
    )


def spaced(column: str) -> str:
    """A column's name with its run-together words parted: "ThirtyDaySurvival"."""
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", column)


def measure(column: str) -> str:
    """A column's name as words for what it measures, or nothing if it is a code or a unit."""
    words = " ".join(re.sub(r"\s*[(\[].*[)\]]$", "", column).replace("_", " ").split())
    if not re.fullmatch(r"[^\W\d]{3,}(?: [^\W\d]{2,}){0,3}", words) or re.search(
        "[a-z][A-Z]", words
    ):
        return ""
    if words.lower() in lexicon.EMPTY_COLUMNS | lexicon.UNITS:
        return ""
    return words if words.isupper() and len(words) <= 4 else words.lower()


def unit_in(column: str) -> str:
    """The unit, when that is all that a column's name says."""
    return column.lower() if column.lower() in lexicon.UNITS else ""


def unit_sign(unit: str) -> str:
    """The sign for a unit that has one."""
    return lexicon.SIGNS.get(unit.lower(), unit)


def subgroup(column: str) -> str:
    """What one label of this column is, to follow "each": "department", "age group"."""
    words = measure(column)
    if not words:
        return f"“{column}” group"
    singular = re.sub(r"(?<=\w\w[^su])s$", "", re.sub(r"ies$", "y", words))
    return f"{words} group" if words.split()[-1] in lexicon.ATTRIBUTES else singular


def rate_of(label: str) -> str:
    """The rate that a label stands for, as a singular noun phrase without its article."""
    if not label:
        return "rate"
    first, *rest = label.lower().split()
    past = first in lexicon.IRREGULAR_PAST or (first.endswith("ed") and not first.endswith("eed"))
    # "Admitted" and "needed a second operation" are said of people; "recorded burglaries" is not.
    stands_alone = not rest or rest[0] in lexicon.ARTICLES | lexicon.PREPOSITIONS
    if first in lexicon.PLAINLY_VERBS or (past and stands_alone):
        active = first in lexicon.ACTIVE_VERBS or (rest and rest[0] in lexicon.ARTICLES)
        return f"share {'that ' if active else ''}{label[0].lower()}{label[1:]}"
    if first == "being" or (first.endswith("ing") and rest and rest[0] in lexicon.ARTICLES):
        return f"likelihood of {label}"
    label = re.sub(r"^[Tt]he ", "", label)
    if re.search(r"\b(rate|risk|share|chance|proportion)( of\b|$)", label):
        return label
    return label[:-1] if re.search(r"\b(rates|risks)$", label) else f"rate of {label}"


def agreeing(label: str, singular: str, plural: str) -> str:
    """The verb that goes with a label: "crashes were", "spending on schools was"."""
    head = re.split(r" (?:of|in|per|for|at|on|to|by|from|that) ", label)[0].split()[-1]
    return plural if _is_plural(head) else singular


def summarised(label: str, statistic: str) -> str:
    """The start of a sentence that gives an average, for a singular or a plural label."""
    word = "median" if statistic == "median" else "average"
    if not label:
        return f"The {word} was"
    if re.search(r"\b(average|mean|median)\b", label, re.IGNORECASE):
        return "The median was" if word == "median" else f"{opening(label)} came to"
    if agreeing(label, "", "plural"):
        return f"Median {bare(label)} were" if word == "median" else f"{opening(label)} averaged"
    return f"The {word} {bare(label)} was"
