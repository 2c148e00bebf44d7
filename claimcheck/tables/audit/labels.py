"""Labels that were read as one, answers that are no answer, and codes that lost their zeros."""

import re

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.tables.audit.lookalikes import MOST_COMPARED, nearly_the_same
from claimcheck.tables.cells.markers import State, usual_meaning
from claimcheck.tables.cells.store import Ints, Mask, tally
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.phrases import listed, printable, quoted
from claimcheck.tables.selection.extracting import Use, among
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column

_CODE = re.compile(r"zip|fips|postal|post ?code|plz|geoid|(^|[ _])(ags|code)$", re.I)


def findings(ledger: Ledger, use: Use) -> list[Flag]:
    column = use.column
    counts = column.counts
    if not ledger.kept.all():
        counts = tally(among(column.spelt.codes, ledger.kept), len(counts))
    if len(counts) > MOST_COMPARED:
        return []
    labels = column.as_labels
    in_use = np.bincount(labels.of_text, counts, len(labels.names)) > 0
    return [
        *_read_as_one(column, counts),
        *nearly_the_same(ledger, column, in_use, use.named_labels, lambda: ledger.picked),
        *(_no_answers(use, in_use) if use.need.must_hold else []),
        *lost_zeros(column),
    ]


def unanswered(use: Use, in_use: Mask) -> list[int]:
    """Where one label is the event, "unknown" would count as its not having happened."""
    labels = use.column.as_labels
    return [
        at
        for at in np.flatnonzero(in_use & (labels.states == State.FINE)).tolist()
        if at not in use.named_labels
        and usual_meaning(name := labels.names[at]) is not None
        and (label_key(name) in ("unknown", "missing") or not name.isalpha())
    ]


def _no_answers(use: Use, in_use: Mask) -> list[Flag]:
    markers = [use.column.as_labels.names[at] for at in unanswered(use, in_use)]
    names = list(map(quoted, markers))
    if not names:
        return []
    text = (
        f"In {quoted(use.column.name)}, rows with {listed(names)} were counted like any other "
        f"answer. If they have none, add missing: [{', '.join(names)}] to the table."
    )
    fixes = ({"missing": {use.column.name: markers}},)
    return [Flag(code="placeholder", text=text, severity="concern", fixes=fixes)]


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
