"""Labels that were read as one, labels that perhaps should be, and codes that lost their zeros."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.tables.cells.markers import State, usual_meaning
from claimcheck.tables.cells.store import Ints, Mask, tally
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.phrases import listed, printable, quoted
from claimcheck.tables.selection.extracting import Use, among
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column

_CODE = re.compile(r"zip|fips|postal|post ?code|plz|geoid|(^|[ _])(ags|code)$", re.I)
_MOST_COMPARED = 50_000


def findings(ledger: Ledger, use: Use) -> list[Flag]:
    column = use.column
    counts = column.counts
    if not ledger.kept.all():
        counts = tally(among(column.spelt.codes, ledger.kept), len(counts))
    if len(counts) > _MOST_COMPARED:
        return []
    labels = column.as_labels
    in_use = np.bincount(labels.of_text, counts, len(labels.names)) > 0
    return [
        *_read_as_one(column, counts),
        *nearly_the_same(column, in_use),
        *(_no_answers(use, in_use) if use.need.must_hold else []),
        *lost_zeros(column),
    ]


def _no_answers(use: Use, in_use: Mask) -> list[Flag]:
    """Where one label is the event, "unknown" would count as its not having happened."""
    labels = use.column.as_labels
    names = [
        quoted(name)
        for at in np.flatnonzero(in_use & (labels.states == State.FINE)).tolist()
        if at not in use.named_labels
        and usual_meaning(name := labels.names[at]) is not None
        and (label_key(name) in ("unknown", "missing") or not name.isalpha())
    ]
    if not names:
        return []
    text = (
        f"In {quoted(use.column.name)}, rows with {listed(names)} were counted like any other "
        f"answer. If they have none, add missing: [{', '.join(names)}] to the table."
    )
    return [Flag(code="placeholder", text=text, severity="concern")]


def _visible(text: str) -> str:
    """A spelling with its stray spaces showing."""
    return re.sub(r"^ +| +$|  +", lambda run: "␣" * len(run[0]), printable(text[:60]))


def _read_as_one(column: Column, counts: Ints) -> list[Flag]:
    labels = column.as_labels
    spellings: dict[int, list[str]] = {}
    in_use = (counts > 0) & (labels.states[labels.of_text] == State.FINE)
    for code in np.flatnonzero(in_use).tolist():
        spellings.setdefault(int(labels.of_text[code]), []).append(column.spelt.texts[code])
    merged = sorted(sorted(set(texts)) for texts in spellings.values() if len(set(texts)) > 1)
    if not merged:
        return []
    text = f"In {quoted(column.name)}, {listed(map(_visible, merged[0]))} were read as one group."
    if others := ["/".join(map(_visible, texts[:4])) for texts in merged[1:]]:
        text += f" So were {listed(others, 3)}."
    return [Flag(code="merged_labels", text=text)]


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
    differing = set(one.split()) ^ set(other.split())
    if any(len(word) < 3 or re.search(r"\d", word) for word in differing):
        return False  # Class A and Class B; Ward 11 and Ward 12
    return abs(len(one) - len(other)) < 2 and SequenceMatcher(None, one, other).ratio() >= 0.85


def nearly_the_same(column: Column, in_use: Mask) -> list[Flag]:
    """Also among rows left out as another group: a misspelling puts them there."""
    labels = column.as_labels
    held = np.flatnonzero((labels.counts > 0) & (labels.states == State.FINE))
    if len(held) > _MOST_COMPARED:
        return []
    names = [labels.names[at] for at in held.tolist()]
    pairs = dict.fromkeys(
        " and ".join(sorted([quoted(names[one]), quoted(names[other])]))
        for one, other in _lookalikes(names, labels.counts[held].tolist())
        if in_use[held[one]] or in_use[held[other]]
    )
    if not pairs:
        return []
    shown = "; ".join(list(pairs)[:3]) + (f"; {len(pairs) - 3:,} more" if len(pairs) > 3 else "")
    text = (
        f"{quoted(column.name)} has labels that look alike but were kept apart: {shown}. "
        'If they mean the same, list them under "merge".'
    )
    return [Flag(code="similar_labels", text=text, severity="concern")]


def lost_zeros(column: Column) -> list[Flag]:
    """A column of codes in which some are a digit short, as 01001 is once it becomes 1001."""
    if not _CODE.search(column.name):
        return []
    texts = (text.strip() for text, n in zip(column.spelt.texts, column.counts, strict=True) if n)
    codes = [text for text in texts if text.isdigit()]
    length = max(map(len, codes), default=0)
    short = sorted(code for code in codes if len(code) < length)
    if length < 4 or not short or any(len(code) < length - 2 for code in short):
        return []
    text = (
        f"Some codes in {quoted(column.name)} are shorter than the rest, so a spreadsheet may have "
        f"dropped their leading zeros: {short[0]} may be {short[0].zfill(length)}."
    )
    return [Flag(code="leading_zeros", text=text, severity="concern")]
