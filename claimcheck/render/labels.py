"""Turns the labels in a spreadsheet into words that can stand in a sentence."""

import re

from claimcheck.render import lexicon
from claimcheck.render.grammar import bare, opening

_COMMON = lexicon.PLURALS | lexicon.MODIFIERS | lexicon.SINGULAR_THINGS


def _is_ordinary(word: str, prose: str) -> bool:
    """Is it a common word rather than a name, going by how the casefile's own prose writes it?"""
    participle = len(word) > 6 and word.endswith("ed")
    return word in _COMMON or participle or bool(re.search(rf"\b{re.escape(word)}(e?s)?\b", prose))


def _in_running_text(label: str, prose: str) -> str:
    """ "Night nurses" and "Night Shift" lose their capitals; "New York" and "Drug X" keep them."""
    lower = label.lower()
    words = lower.split()
    coded = len(words) == 2 and len(words[1]) == 1 and words[0] in lexicon.SINGULAR_THINGS
    sentence_case = (coded or label[1:] == lower[1:]) and _is_ordinary(words[0], prose)
    ages = re.fullmatch(r"(under|over|aged) \d.*", lower)
    ordinary = all(len(word) > 2 and _is_ordinary(word, prose) for word in words)
    return lower if sentence_case or ages or (ordinary and not _is_name(label, prose)) else label


def _is_name(label: str, prose: str) -> bool:
    return bool(re.search(rf"[a-z,] {re.escape(label)}\b", prose))


def _is_plural(word: str) -> bool:
    return word in lexicon.PLURALS or bool(re.search(r"\w\w[^su]s$", word))


def _coded(label: str, column: str, prose: str) -> str:
    """A letter or number takes the noun that the claim or the column gives it."""
    before = re.findall(rf"\b([A-Za-z]+) {re.escape(label)}\b", prose)
    nouns = (word.lower() for word in (*before, column))
    return f"{next((noun for noun in nouns if noun in lexicon.SINGULAR_THINGS), 'group')} {label}"


def side(label: str, column: str = "", prose: str = "") -> str:
    """A group's label as a noun phrase: "women", "class A", "the placebo group", "Bristol"."""
    label = " ".join(label.replace("_", " ").split())
    if re.fullmatch(r"(19|20)\d\d", label):
        return label
    if re.fullmatch(r"[A-Za-z]?\d*|[-+<>\d.–]+", label):
        return _coded(label, column, prose)
    phrase = _in_running_text(label, prose)
    words = phrase.split()
    if not phrase.islower() or words[0] in lexicon.ARTICLES | {"those", "everyone", "all"}:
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


def summarised(label: str, statistic: str) -> str:
    """The start of a sentence that gives an average, for a singular or a plural label."""
    says_so = re.search(r"\b(average|mean|median)\b", label, re.IGNORECASE)
    if statistic == "median":
        if not label or says_so:
            return "The median was"
        plural = _is_plural(label.split(" of ")[0].split()[-1])
        return f"Median {bare(label)} were" if plural else f"The median {bare(label)} was"
    if says_so:
        return f"{opening(label)} came to"
    return f"{opening(label)} averaged" if label else "The average was"
