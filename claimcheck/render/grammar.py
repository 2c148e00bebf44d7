"""Turns the labels in a spreadsheet into words that can stand in a sentence."""

import re
from collections.abc import Sequence

_PEOPLE = frozenset(("men", "women", "children", "people", "staff", "police"))
# Labels that are capitalised only because they head a row, and are not names.
_COMMON_PLURALS = frozenset(
    """adults applicants boys cases controls cyclists drivers employees executives females girls
    graduates homeowners immigrants locals males managers non-smokers nonsmokers nurses others
    owners patients pupils renters residents smokers students teachers teenagers tenants visitors
    voters weekdays weekends workers days nights shifts schools hospitals""".split()  # noqa: SIM905
)
_COMMON_MODIFIERS = frozenset(
    """after before control day drug exposed female high intervention large low male new night
    no none old older other placebo private public rest rural small standard treated treatment
    unexposed untreated unvaccinated urban vaccinated vaccine yes young younger""".split()  # noqa: SIM905
)
_GENERIC_COLUMNS = frozenset(
    """case cases count event events flag n no number outcome result status total true val value
    values var variable yes false""".split()  # noqa: SIM905
)
_PAST_VERBS = frozenset(
    "had got won lost left took went made fell paid sent held hurt sold caught dead alive".split()  # noqa: SIM905
)
_ACTIVE = frozenset(
    """agreed applied attended complained crashed died dropped escaped failed fell finished got
    graduated had improved left lost passed recovered relapsed reoffended replied responded
    returned succeeded survived took voted went won""".split()  # noqa: SIM905
)
_FOLLOWS_A_VERB = frozenset(
    "a an the to in on of at by for from with within after before out up off their it".split()  # noqa: SIM905
)


def opening(text: str) -> str:
    """With a capital letter, leaving names such as "eBay" and "pH" alone."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def stop(text: str) -> str:
    """With a full stop, unless it already ends a sentence."""
    return text if re.search(r"[.!?][\"'”’)]?$", text) else f"{text}."


def unstop(text: str) -> str:
    """Without its full stop, to be quoted inside another sentence."""
    return text.removesuffix(".")


def closing(text: str) -> str:
    """A sentence set after a colon: its first word loses its capital if it is surely not a name."""
    first = text.split()[0].lower() if text else ""
    ordinary = _PEOPLE | _COMMON_PLURALS | _FOLLOWS_A_VERB | {"taking", "counting", "some", "more"}
    return text[0].lower() + text[1:] if first in ordinary else text


def bare(words: str) -> str:
    """A noun phrase without its article, as a chart's label."""
    return words.removeprefix("the ")


def summarised(label: str, statistic: str) -> str:
    """The start of a sentence that gives an average, for a singular or a plural label."""
    if statistic == "median":
        plural = re.search(r"[^su]s$", label.split(" of ")[0])
        if not label or re.search(r"\b(average|mean|median)\b", label):
            return "The median was"
        return f"{'Median' if plural else 'The median'} {bare(label)} {'were' if plural else 'was'}"
    if re.search(r"\b(average|mean)\b", label, re.IGNORECASE):
        return f"{opening(label)} came to"
    return f"{opening(label)} averaged" if label else "The average was"


def listing(items: Sequence[str], joiner: str = "and") -> str:
    """ "a", "a and b", "a, b and c"."""
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def _in_running_text(label: str, prose: str) -> str:
    """The label in lower case if it is ordinary words, going by how `prose` writes them."""
    lower = label.lower()
    words = lower.split()
    known = _PEOPLE | _COMMON_PLURALS | _COMMON_MODIFIERS | {"group", "shift", "arm", "care"}
    if all(word in known for word in words) or re.search(rf"\b{re.escape(lower)}(e?s)?\b", prose):
        return lower
    # "Night nurses" is in sentence case; "New York" and "Texas Rangers" are names.
    if len(words) > 1 and label[1:] == lower[1:] and words[0] in known:
        return lower
    return label


def side(label: str, column: str = "", prose: str = "") -> str:
    """A group's label as a noun phrase: "women", "class A", "the placebo group", "Bristol"."""
    label = " ".join(label.replace("_", " ").split())
    if re.fullmatch(r"(19|20)\d\d", label):
        return label
    if re.fullmatch(r"[A-Za-z]?\d*|[-+<>\d.–]+", label):
        noun = column.lower() if column.isalpha() and len(column) > 2 else "group"
        if not re.search(rf"\b{noun} {re.escape(label)}\b", prose, re.IGNORECASE):
            named = re.search(rf"\b([A-Za-z]{{4,}}) {re.escape(label)}\b(?! ?[a-z]+ing)", prose)
            kinds = ("class", "school", "team", "ward", "district", "site", "plant", "department")
            noun = next((n for n in (named[1].lower() if named else "", noun) if n in kinds), "")
        return f"{noun or 'group'} {label}"
    words = _in_running_text(label, prose)
    head, last = words.split()[0], words.split()[-1]
    if not words.islower():
        return words
    plural = last in _PEOPLE or bool(re.search(r"[^su]s$", last))
    if (plural and last != "yes") or head in ("the", "a", "an", "those", "everyone", "all"):
        return words
    if last in ("group", "arm", "shift", "team", "class", "rest"):
        return f"the {words}"
    return (
        f"the “{words}” group" if words in ("yes", "no", "true", "false") else f"the {words} group"
    )


def measure(column: str) -> str:
    """A column's name as words for what it measures, or nothing if it is only a code."""
    words = " ".join(re.sub(r"\s*[(\[].*[)\]]$", "", column).replace("_", " ").split())
    if not re.fullmatch(r"[^\W\d]{3,}(?: [^\W\d]{2,}){0,3}", words):
        return ""
    if words.lower() in _GENERIC_COLUMNS or re.search(r"[a-z][A-Z]", words):
        return ""
    return words if words.isupper() and len(words) <= 4 else words.lower()


def is_predicate(label: str) -> bool:
    """Is it "admitted" or "needed a second operation", rather than "recorded burglaries"?"""
    first, *rest = label.lower().split() or [""]
    if first in ("was", "were", "did"):
        return True
    verb = first in _PAST_VERBS or (first.endswith("ed") and not first.endswith("eed"))
    return verb and (
        not rest
        or first in ("had", "got", "won", "took", "went", "fell")
        or rest[0] in _FOLLOWS_A_VERB
    )


def rate_of(label: str) -> str:
    """The rate that a label stands for, as a singular noun phrase without its article."""
    if not label:
        return "rate"
    if is_predicate(label):
        first, *rest = label.lower().split()
        takes_object = bool(rest) and rest[0] in ("a", "an", "the", "their", "it")
        if first in ("dead", "alive"):
            return f"share recorded as {label}"
        active = first in _ACTIVE or first in ("was", "were", "did") or takes_object
        return f"share that {label}" if active else f"share {label}"
    label = re.sub(r"^[Tt]he ", "", label)
    if re.search(r"\b(rate|risk|share|chance|proportion)( of\b|$)", label):
        return label
    if re.search(r"\b(rates|risks)$", label):
        return label[:-1]
    return f"rate of {label}"
