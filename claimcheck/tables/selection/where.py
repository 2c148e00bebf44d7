"""Which rows a `where` picks, and which labels a casefile's words stand for."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, KeyPath, Problem, suggest
from claimcheck.model.table_spec import Condition, Where
from claimcheck.tables.audit.lookalikes import nearly_the_same
from claimcheck.tables.cells.dates import CERTAIN, DAY_FIRST, MONTH_FIRST, MONTHLY, Period
from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.numbers import read_number, read_numbers
from claimcheck.tables.cells.store import Mask, marked
from claimcheck.tables.cells.typed import label_key, under
from claimcheck.tables.mistakes import Mistakes
from claimcheck.tables.phrases import counted, printable, quoted, were
from claimcheck.tables.selection import faults
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column, Table
from claimcheck.tables.totals.pooling import grains

_TRUE, _FALSE = ("true", "yes", "y", "1"), ("false", "no", "n", "0")


def picked(table: Table, where: Where, among: Mask, path: KeyPath) -> Mask:
    """The rows that meet every condition. Only cells in `among` have to be readable."""
    rows = np.ones(table.size, bool)
    mistakes = Mistakes()
    # Ranges come last, so that they need not read cells in rows that are not picked anyway.
    for name, test in sorted(where.items(), key=lambda pair: bool(pair[1].start or pair[1].end)):
        with mistakes:
            here = (*path, name)
            rows &= _meets(table.column(name, here), test, among & rows, here)
    mistakes.stop_if_any()
    return rows


def doubts(ledger: Ledger, where: Where, among: Mask) -> list[Flag]:
    """Rows that a `where` passed over, though they may belong: it could not tell, or their label
    is nearly one that it picks.
    """
    flags, table = [], ledger.table
    for name, test in where.items():
        column = table.column(name, ())
        but_for_it = partial(_but_for, name, table, where, among)
        if test.one_of:
            chosen = _any_of(column, test.one_of, ())
            named = np.flatnonzero(chosen).tolist()
            flags += nearly_the_same(ledger, column, chosen, named, but_for_it)
        if not test.start and not test.end:
            continue
        dated = column.kind == "date"
        states = column.as_dates.states[column.spelt.codes] if dated else column.numbers[1]
        if not (unknown := among & (states > 0) & (states < State.DASH)).any():
            continue
        unknown &= but_for_it()
        if count := int(np.count_nonzero(unknown)):
            text = (
                f"{counted(count, 'row')} with no value in {quoted(column.name)} {were(count)} "
                f"not picked ({ledger.where(unknown)})."
            )
            flags.append(Flag(code="blank", text=text))
    return flags


def _but_for(name: str, table: Table, where: Where, among: Mask) -> Mask:
    """The rows that meet every condition but one."""
    rest = {other: where[other] for other in where if other != name}
    return among & picked(table, rest, among & False, ())


def labels_listed(table: Table, where: Where) -> list[tuple[Column, int]]:
    """The labels that a `where` picks by name."""
    words = ((table.column(name, ()), word) for name in where for word in where[name].one_of or ())
    return [(column, label) for column, word in words for label in _called(column, word)]


def _meets(column: Column, test: Condition, among: Mask, path: KeyPath) -> Mask:
    rows = np.ones(len(among), bool)
    if test.one_of is not None or test.none_of or test.contains:
        chosen = np.ones(len(column.as_labels.names), bool)
        if test.one_of is not None:
            chosen &= _any_of(column, test.one_of, path)
        if test.contains:
            chosen &= _containing(column, test.contains, path)
        rows = marked(chosen & ~_any_of(column, test.none_of, path), column.label_codes)
    if test.start or test.end:
        rows &= _between(column, test, among & rows, path)
    return rows


def _any_of(column: Column, words: Sequence[str], path: KeyPath) -> Mask:
    chosen = np.zeros(len(column.as_labels.names), bool)
    for labels in labels_called(column, words, path):
        chosen[labels] = True
    return chosen


def _containing(column: Column, parts: Sequence[str], path: KeyPath) -> Mask:
    labels = column.as_labels
    chosen = np.zeros(len(labels.names), bool)
    for part in map(label_key, parts):
        chosen[[label for key, label in labels.by_key.items() if part in key]] = True
    if not labels.counts[chosen].any():
        cause = f"nothing in column {quoted(column.name)} contains {quoted(parts[0])}."
        raise InputError(Problem(cause, "Check the spelling.", path))
    return chosen


def labels_called(column: Column, words: Sequence[str], path: KeyPath) -> list[list[int]]:
    """The labels that each word stands for. A word that stands for none is a mistake."""
    found = [_called(column, word) for word in words]
    labels = column.as_labels
    if unknown := [word for word, some in zip(words, found, strict=True) if not some]:
        commonest = np.argsort(-labels.counts, kind="stable")[:5000]
        names = [printable(labels.names[at]) for at in commonest if labels.counts[at]]
        cause = f"column {quoted(column.name)} of {column.origin} never holds"
        known = list(filter(None, names))
        raise InputError(
            *(Problem(f"{cause} {quoted(w)}.", suggest(w, known), path) for w in unknown)
        )
    return found


def _called(column: Column, word: str) -> list[int]:
    """By spelling; failing that, as the same number, or as a date in that period."""
    labels, key = column.as_labels, label_key(word)
    if not key:
        return [labels.by_key[""], *np.flatnonzero(labels.states == State.BLANK).tolist()]
    spelt = [labels.by_key[k] for k in _spellings(column, key) if k in labels.by_key]
    spelt = [label for label in spelt if labels.counts[label]][:1]
    if spelt and not (column.kind == "date" and _has_times(column)):
        return spelt
    if short := _without_its_state(column, key):
        return short
    texts, same = column.spelt.texts, np.zeros(0, bool)
    if column.kind == "number" and (value := _as_typed(word)) is not None:
        same = read_numbers(texts).under(column.as_numbers.mark) == value
    elif column.kind == "date" and (period := period_called(column, word)):
        if problems := faults.date_faults(
            column, marked(column.as_dates.in_doubt, column.spelt.codes)
        ):
            raise InputError(*problems)
        same = _within(column, period, period)
    alike = {int(labels.of_text[at]) for at in np.flatnonzero(same) if column.counts[at]}
    return spelt if spelt and ":" in word else sorted({*spelt, *alike})


def _without_its_state(column: Column, key: str) -> list[int]:
    """In a column of names like "Kent County, MI", the only one that "Kent County" could be."""
    labels = column.as_labels
    if column.kind in ("number", "date"):
        return []
    full = {name: at for name, at in labels.by_key.items() if ", " in name and labels.counts[at]}
    found = [at for name, at in full.items() if name.rpartition(", ")[0] == key]
    return found if len(found) == 1 and 2 * len(full) > np.count_nonzero(labels.counts) else []


def _spellings(column: Column, key: str) -> Sequence[str]:
    """In a column of nothing but true and false, or of 1 and 0, `yes` is either."""
    labels = column.as_labels
    held = np.flatnonzero((labels.counts > 0) & (labels.states == State.FINE))[:3].tolist()
    is_binary = all(label_key(labels.names[at]) in _TRUE + _FALSE for at in held)
    alike = next((words for words in (_TRUE, _FALSE) if key in words), ())
    return (key, *alike) if is_binary or key in ("true", "false") else (key,)


def _has_times(column: Column) -> bool:
    return any(":" in text for text in column.cells.texts)


def _as_typed(word: str) -> float | None:
    number = read_number(word)
    return number.likeliest if number else None


def period_called(column: Column, word: str) -> Period | None:
    """A period as the casefile typed it: in a form that is plain, or the way the column does."""
    readings = column.conventions.calendar.read(word) or column.conventions.plain.read(word)
    order = (CERTAIN, *column.as_dates.conventions, MONTHLY)
    if period := under(readings, order):
        return period
    if DAY_FIRST in readings and MONTH_FIRST in readings and len(set(readings.values())) > 1:
        return None
    return next(iter(readings.values()), None)


def _within(column: Column, first: Period | None, last: Period | None) -> Mask:
    """Distinct texts from one period to another. Where lengths are mixed, only of their length."""
    held = grains(column)
    bound = first or last
    inside = np.array(
        [
            bool(p and (not first or p.end > first.start) and (not last or p.start < last.end))
            for p in column.as_dates.periods
        ]
    )
    return inside & held[bound.grain] if bound and len(held) > 1 and bound.grain in held else inside


def _between(column: Column, test: Condition, among: Mask, path: KeyPath) -> Mask:
    words = [word for word in (test.start, test.end) if word]
    numbers = {word: _as_typed(word) for word in words}
    if column.kind in ("number", "empty") and None not in numbers.values():
        if problems := faults.number_faults(column, among):
            raise InputError(*problems)
        low, high = numbers.get(test.start or ""), numbers.get(test.end or "")
        values = column.numbers[0]
        return (values >= (-np.inf if low is None else low)) & (
            values <= (np.inf if high is None else high)
        )
    if column.kind == "label":
        cause = f"column {quoted(column.name)} holds labels, which have no order."
        raise InputError(Problem(cause, "List the ones to pick, as in [a, b].", path))
    periods = {word: period_called(column, word) for word in words}
    if unread := [word for word in words if not periods[word]]:
        cause = f"{quoted(unread[0])} is not plainly a {column.kind}."
        example = "1200 or 2.5" if column.kind == "number" else "2020, 2020-03 or 2020-03-09"
        raise InputError(Problem(cause, f"Write it like {example}.", path))
    if problems := faults.date_faults(column, among):
        raise InputError(*problems)
    inside = _within(column, periods.get(test.start or ""), periods.get(test.end or ""))
    return marked(inside, column.spelt.codes)
