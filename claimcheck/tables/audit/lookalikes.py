"""Labels that were kept apart, but may be two spellings of one."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product

import numpy as np

from claimcheck.model.audit import Flag, Severity
from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import Mask
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.phrases import quoted
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column

MOST_COMPARED = 50_000
_MOST_PAIRS = 200_000
_FEW_LABELS = 12
"""Among more labels than this, two real ones are often a letter apart: Iran and Iraq."""
_SIZEABLE = 0.1
_NUMBERING = re.compile(r".?.|.*\d.*|[ivx]+[abc]?")


def nearly_the_same(
    ledger: Ledger, column: Column, in_use: Mask, named: Sequence[int], picked: Callable[[], Mask]
) -> list[Flag]:
    """Also among rows left out as another group: a misspelling puts them there.

    `named` are the labels that the check asks for. `picked` gives the rows that it would use, if
    they had such a label.
    """
    labels = column.as_labels
    held = np.flatnonzero((labels.counts > 0) & (labels.states == State.FINE)).tolist()
    if len(held) > MOST_COMPARED:
        return []
    names, counts = [labels.names[at] for at in held], labels.counts[held].tolist()
    asked = set(named)
    beside = list(_beside(names, counts, [n for n, at in enumerate(held) if at in asked]))
    alike = [*((one, other) for one, other, _ in beside), *_lookalikes(names, counts)]
    pairs = {
        " and ".join(sorted([quoted(names[one]), quoted(names[other])])): sorted(
            (one, other), key=lambda at: (held[at] not in asked, -counts[at])
        )
        for one, other in alike
        if in_use[held[one]] or in_use[held[other]]
    }
    if not pairs:
        return []
    likely = [(held[one], held[other]) for one, other, is_likely in beside if is_likely]
    missed = _missed(ledger, column, likely, picked()) if likely else ""
    shown = "; ".join(list(pairs)[:3]) + (f"; {len(pairs) - 3:,} more" if len(pairs) > 3 else "")
    text = (
        f"{quoted(column.name)} has labels that look alike but were kept apart: {shown}. "
        f'{missed}If they mean the same, list them under "merge".'
    )
    fixes = tuple(
        {"merge": {column.name: {names[kept]: [names[other]]}}}
        for kept, other in list(pairs.values())[:3]
    )
    severity: Severity = "serious" if missed else "concern"
    return [Flag(code="similar_labels", text=text, severity=severity, fixes=fixes)]


def _missed(ledger: Ledger, column: Column, pairs: Sequence[tuple[int, int]], rows: Mask) -> str:
    """Says so if a named label's other spellings hold a sizeable share of its group."""
    names = column.as_labels.names
    sizes = np.bincount(column.label_codes[rows], ledger.people(rows), len(names))
    strays: dict[int, float] = {}
    for label, other in pairs:
        strays[label] = strays.get(label, 0) + sizes[other]
    for label, size in strays.items():
        if size and size >= _SIZEABLE * (whole := size + sizes[label]):
            unit = f"in {quoted(ledger.weight.name)}" if ledger.weight else "rows"
            return f"{quoted(names[label])} may be missing {size:,.0f} of its {whole:,.0f} {unit}. "
    return ""


def _beside(
    names: Sequence[str], counts: Sequence[int], named: Sequence[int]
) -> Iterator[tuple[int, int, bool]]:
    """A named label, one like it that is not named, and whether they are likely to be the same."""
    if not named or len(named) * len(names) > _MOST_PAIRS:
        return
    keys = [label_key(name) for name in names]
    stems, few = [_stem(key) for key in keys], len(names) <= _FEW_LABELS
    for one, other in product(named, sorted(set(range(len(names))) - set(named))):
        if stems[one] and stems[one] == stems[other]:
            if re.findall(r"\d+", keys[one]) == re.findall(r"\d+", keys[other]):
                yield one, other, True
        elif _is_one_edit(keys[one], keys[other]) and not _are_numbered(keys[one], keys[other]):
            fewer, more = sorted([counts[one], counts[other]])
            if few or more >= 2 * fewer:
                yield one, other, few and fewer < more  # a panel has as many rows of each


def _stem(key: str) -> str:
    """The skeleton, in the singular."""
    singular = re.sub(r"(?<=[a-z]{2}[^\Ws])s\b", "", key.replace("'", ""))
    return _skeleton(re.sub(r"men\b", "man", singular))


def _is_one_edit(one: str, other: str) -> bool:
    """A letter added, changed, or swapped with the next. Not the first: Typical and Atypical."""
    if one == other or one[:1] != other[:1] or abs(len(one) - len(other)) > 1:
        return False
    same = next(at for at in range(len(one) + 1) if one[: at + 1] != other[: at + 1])
    short, long = sorted([one[same:], other[same:]], key=len)
    is_swap = short == long[1::-1] + long[2:]
    return is_swap or (same + len(long) > 3 and long[1:] in (short, short[1:]))


def _are_numbered(one: str, other: str) -> bool:
    """Class A and Class B; Ward 11 and Ward 12; Stage III and Stage IIIa."""
    return any(map(_NUMBERING.fullmatch, set(one.split()) ^ set(other.split())))


def _skeleton(name: str) -> str:
    """Without accents, spaces or punctuation, but with the signs that tell A+ from A- and <5."""
    if re.fullmatch(r"-?\d+\.\d+", name):
        return name.rstrip("0").rstrip(".")
    letters = unicodedata.normalize("NFKD", label_key(name).replace("&", "and"))
    return re.sub(r"(?<=[^\W\d])-(?=[^\W\d])|(?<!\d)\.|[^\w+<>=≤≥$£€%.-]|_", "", letters)


def _lookalikes(names: Sequence[str], counts: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Pairs that differ only in punctuation, and rare labels one slip away from a common one."""
    first_with: dict[str, int] = {}
    for at, name in enumerate(names):
        if (skeleton := _skeleton(name)) and first_with.setdefault(skeleton, at) != at:
            yield first_with[skeleton], at
    keys = [label_key(name) for name in names] if len(names) <= 100 else []
    for common, rare in ((a, b) for a in range(len(keys)) for b in range(len(keys))):
        if counts[common] >= 5 * counts[rare] and _is_slip(keys[common], keys[rare]):
            yield common, rare


def _is_slip(one: str, other: str) -> bool:
    if _are_numbered(one, other):
        return False
    return abs(len(one) - len(other)) < 2 and SequenceMatcher(None, one, other).ratio() >= 0.85
