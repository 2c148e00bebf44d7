"""A column's distinct texts read as numbers, dates or labels, under one convention throughout."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from claimcheck.model.base import fold
from claimcheck.tables.cells.conventions import Conventions
from claimcheck.tables.cells.dates import CERTAIN, RIVALS, Calendar, Period, Readings
from claimcheck.tables.cells.markers import NO_LABEL, WITHHELD, Markers, State
from claimcheck.tables.cells.numbers import Numerals, read_numbers
from claimcheck.tables.cells.store import STORED, Cells, Floats, Ints, Mask

States = NDArray[np.uint8]
_TRUTH = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
_INVISIBLE = re.compile("[\x00\u00ad\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class AsNumbers:
    """Each field but `mark` has an entry for each distinct text. `in_doubt` marks those that the
    two decimal marks read differently, where nothing says which is meant.
    """

    values: Floats
    states: States
    written: Numerals
    in_doubt: Mask
    mark: str


@dataclass(frozen=True)
class AsDates:
    """`conventions` are those that the column proved or the casefile chose."""

    periods: Sequence[Period | None]
    states: States
    readings: Sequence[Readings]
    in_doubt: Mask
    conventions: tuple[str, ...]


@dataclass(frozen=True)
class AsLabels:
    """`of_text` gives each distinct text's label; the other fields have an entry for each label."""

    of_text: Ints
    names: Sequence[str]
    counts: Ints
    states: States
    by_key: Mapping[str, int]


def as_numbers(cells: Cells, markers: Markers, conventions: Conventions) -> AsNumbers:
    texts = cells.texts
    written = read_numbers(texts)
    settled = conventions.mark or written.mark or conventions.usual_mark
    mark = settled or "."
    values = written.under(mark).copy()
    states = np.zeros(len(texts), np.uint8)
    only_words = cells.numbers is None and not written.is_number[1:].any()
    for code in np.flatnonzero(np.isnan(values)).tolist():
        meaning = markers.meaning(texts[code])
        if meaning is None and only_words and fold(texts[code]) in _TRUTH:
            values[code] = _TRUTH[fold(texts[code])]
        elif meaning is State.FINE:
            values[code] = 0
        elif meaning is State.DASH and conventions.dash_is_missing:
            states[code] = State.BLANK
        else:
            states[code] = State.UNREADABLE if meaning is None else meaning
    return AsNumbers(values, states, written, written.reads_two_ways & (not settled), mark)


def as_dates(texts: Sequence[str], markers: Markers, calendar: Calendar) -> AsDates:
    readings = [{} if markers.declared(text) else calendar.read(text) for text in texts]
    readings[STORED] = {}
    chosen = [_settle(readings, rivals, calendar.prefers) for rivals in RIVALS]
    conventions = (CERTAIN, *filter(None, chosen))
    unsettled = {name for pair, one in zip(RIVALS, chosen, strict=True) if not one for name in pair}
    periods = [under(cell, (*conventions, *sorted(unsettled))) for cell in readings]
    states = [
        State.FINE if period else _no_date(markers.meaning(text))
        for text, period in zip(texts, periods, strict=True)
    ]
    in_doubt = [len({p for name, p in cell.items() if name in unsettled}) > 1 for cell in readings]
    return AsDates(periods, np.array(states, np.uint8), readings, np.array(in_doubt), conventions)


def under(readings: Readings, conventions: Sequence[str]) -> Period | None:
    return next((readings[name] for name in conventions if name in readings), None)


def _no_date(meaning: State | None) -> State:
    return State.BLANK if meaning is State.DASH else meaning or State.UNREADABLE


def _settle(cells: Sequence[Readings], rivals: tuple[str, str], prefers: Sequence[str]) -> str:
    """The convention that the cells prove, else the preferred one, else nothing."""
    one, other = rivals
    lead = sum((one in cell) - (other in cell) for cell in cells)
    if lead or any((one in cell) != (other in cell) for cell in cells):
        return one if lead >= 0 else other
    return next((name for name in prefers if name in rivals), "")


def tidy(text: str) -> str:
    """A label or heading as it is shown."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def label_key(text: str) -> str:
    """The form in which labels are compared: `Men.` is `men`, and `2010.0` is `2010`."""
    key = fold(_INVISIBLE.sub("", text)).replace("’", "'")
    if "." in key:
        return re.sub(r"^(-?\d+)\.00?$|(?<=[^\W\d])\.$", r"\1", key)
    return key


def _merged(merges: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The name for each merged label. Entries that share a label are one group, so that
    `{M: Men, male: Men}` means the same as `{Men: [M, male]}`.
    """
    merged: dict[str, str] = {}
    for name, rest in merges.items():
        group = {label_key(label): label for label in (name, *rest)}
        shared = [key for key in group if key in merged]
        joined = {merged[key] for key in shared}
        keys = [*group, *(key for key in merged if merged[key] in joined)]
        merged |= dict.fromkeys(keys, group[shared[0]] if shared else name)
    return merged


def as_labels(
    texts: Sequence[str], counts: Ints, markers: Markers, merges: Mapping[str, Sequence[str]]
) -> AsLabels:
    """Each label takes its commonest spelling, or the one that `merge` gives it."""
    merged = _merged(merges)
    by_key: dict[str, int] = {}
    names: list[str] = []
    of_text = np.zeros(len(texts), np.int32)
    rows = counts.tolist()
    for code in sorted(range(len(texts)), key=lambda code: (-rows[code], texts[code])):
        key = label_key(texts[code])
        head = label_key(merged[key]) if key in merged else key
        if head not in by_key:
            by_key[head] = len(names)
            names.append(merged.get(key) or tidy(texts[code]))
        of_text[code] = by_key[head]
    by_key |= {key: by_key[label_key(n)] for key, n in merged.items() if label_key(n) in by_key}
    totals = np.bincount(of_text, counts, len(names)).astype(np.int64)
    of_text = of_text.astype(np.min_scalar_type(-len(names)))
    return AsLabels(of_text, names, totals, _label_states(names, totals, by_key, markers), by_key)


def _label_states(
    names: Sequence[str], counts: Ints, by_key: Mapping[str, int], markers: Markers
) -> States:
    states = np.zeros(len(names), np.uint8)
    states[[by_key[key] for key in map(label_key, NO_LABEL) if key in by_key]] = State.BLANK
    states[[by_key[key] for key in WITHHELD if key in by_key]] = State.SUPPRESSED
    if "na" in by_key and names[by_key["na"]] == "NA":
        others = list(compress(names, (states == State.FINE) & (counts > 0)))
        if others and all(re.fullmatch("[A-Z]{2,5}", name) for name in others):
            states[by_key["na"]] = State.FINE  # among codes it is Namibia, or North America
    if markers.missing or markers.suppressed:
        for label, name in enumerate(names):
            states[label] = markers.declared(name) or states[label]
    return states
