"""Rows whose label says that they are totals, and how far the numbers bear that out."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import Ints, Mask, marked, tally
from claimcheck.tables.cells.typed import label_key
from claimcheck.tables.table import Column
from claimcheck.tables.totals.sums import Measure, accident_in_all
from claimcheck.tables.totals.words import Word, lists_countries, may_name_total, total_words

MOST_LABELS = 50_000
_LETTER = re.compile(r"[^\W\d]")
_LEVELS = {Word.GRAND: 3, Word.WORLD: 3, Word.SUBTOTAL: 1, Word.REGION: 1, Word.PERHAPS: 1}
"""A total's parts are the rows of a lower level. Other words are level 2, and plain rows 0."""


class Ground(Enum):
    ARITHMETIC = "arithmetic"
    LABEL = "label"
    DOUBT = "doubt"


@dataclass(frozen=True, eq=False)
class Total:
    """Rows that are made of `parts`, and the column whose label names them."""

    rows: Ints
    parts: Mask | slice
    ground: Ground
    column: Column | None
    is_place: bool = False
    """A region or bloc, which a reporter may well want beside other places."""


def labelled(
    columns: Sequence[Column], measures: Callable[[], Sequence[Measure]]
) -> Iterator[Total]:
    """`measures` is called only if there is a label to test, as it types whole columns."""
    worded = {column: _words(column) for column in columns if _has_total_word(column)}
    levels = {column: _levels(column, words) for column, words in worded.items()}
    for column, words in worded.items():
        is_part = levels[column] == 0
        others = [level == 0 for other, level in levels.items() if other is not column]
        parts, plain = (np.flatnonzero(m) for m in (is_part, np.all([is_part, *others], 0)))
        for word in dict.fromkeys(words.values()):
            chosen = np.zeros(len(column.as_labels.names), bool)
            chosen[[at for at in words if words[at] is word]] = True
            rows = np.flatnonzero(marked(chosen, column.label_codes))
            before = columns[: columns.index(column)]
            is_first = not any(c.kind == "label" and c.cells.text(int(rows[0])) for c in before)
            if ground := _Suspect(column, word, rows, parts, measures(), is_first).ground(plain):
                below = levels[column] < _LEVELS.get(word, 2)
                yield Total(rows, below, ground, column, word is Word.REGION)


@dataclass(frozen=True)
class _Suspect:
    """The rows of one column that share a telling word, against its plain rows."""

    column: Column
    word: Word
    rows: Ints
    parts: Ints
    measures: Sequence[Measure]
    is_first: bool
    """No label stands before the word in its row."""

    def ground(self, plain: Ints) -> Ground | None:
        """`plain` are the parts that are not totals in some other column either."""
        if not len(self.parts):
            return Ground.LABEL if self.word in (Word.GRAND, Word.TOTAL, Word.SUBTOTAL) else None
        for parts in (self.parts, plain):
            chance = accident_in_all(self.measures, self.rows, parts)
            if chance is not None and (chance < 0.05 or self.word not in (Word.PERHAPS, Word.ALL)):
                return Ground.ARITHMETIC
        return self._by_wording()

    def _by_wording(self) -> Ground | None:
        match self.word:
            case Word.GRAND | Word.REGION:
                return Ground.LABEL
            case Word.SUBTOTAL:
                return Ground.LABEL if self._name_their_groups else Ground.DOUBT
            case Word.TOTAL:
                placed = self._is_at_edge or (len(self.rows) > 1 and self._is_regular)
                plausible = self._is_large_enough or self._opens_its_rows
                return Ground.LABEL if placed and plausible else Ground.DOUBT
            case Word.WORLD if lists_countries(self.column.as_labels.names):
                return Ground.LABEL
            case Word.WORLD | Word.ALL:
                return Ground.DOUBT if self._is_regular and self._is_large_enough else None
            case Word.AVERAGE:
                return self._as_average()
            case _:
                says_total = self._keys[0].startswith("total")
                return (
                    Ground.DOUBT
                    if says_total and self._is_at_edge and self._is_large_enough
                    else None
                )

    @property
    def _keys(self) -> list[str]:
        names = self.column.as_labels.names
        return [
            label_key(names[at]) for at in np.unique(self.column.label_codes[self.rows]).tolist()
        ]

    @property
    def _is_at_edge(self) -> bool:
        return len(self.rows) == 1 and not self.parts[0] < self.rows[0] < self.parts[-1]

    @property
    def _opens_its_rows(self) -> bool:
        """Further along a row, `Total` may as well be a kind of loss or of eclipse."""
        return len(self.rows) == 1 and self.is_first

    @property
    def _name_their_groups(self) -> bool:
        """`North Total` beside `North` is a subtotal. `Hip replacement, total` is an operation."""
        known = self.column.as_labels.by_key
        groups = (key.removesuffix("total").strip(" ,:-") for key in self._keys)
        return all(group.startswith("sub") or group in known for group in groups)

    @property
    def _is_regular(self) -> bool:
        """Whether each group of rows has one. A mere category has as many rows as it likes."""
        labels = self.column.as_labels
        counts = tally(self.column.label_codes[self.parts], len(labels.names))
        if len(self.rows) == 1:
            return True
        if np.count_nonzero(counts) == 1 and labels.states[counts.argmax()] == State.FINE:
            return False  # Total and Partial
        return counts.max() == len(self.rows) or _closes_groups(self.column, self.rows)

    @property
    def _is_large_enough(self) -> bool:
        """A total of counts is at least its largest part. A rate can lie anywhere."""
        return any(
            not column.is_count or column.units[self.rows].max() >= column.units[self.parts].max()
            for column in self.measures
        )

    def _as_average(self) -> Ground | None:
        if len(self.rows) > 2 or self.rows[0] < self.parts[-1]:
            return None
        for column in self.measures:
            if abs(column.units[self.rows[0]] - column.units[self.parts].mean()) <= 0.5:
                return Ground.ARITHMETIC
        return None if all(column.is_count for column in self.measures) else Ground.DOUBT


def _words(column: Column) -> dict[int, Word]:
    labels = column.as_labels
    return {at: word for at, word in total_words(labels.names).items() if labels.counts[at]}


def _has_total_word(column: Column) -> bool:
    """Texts are in order of first appearance, so in a column of identifiers the ends will do."""
    texts = column.cells.texts
    texts = texts if len(texts) <= MOST_LABELS else [*texts[:500], *texts[-500:]]
    return any(map(may_name_total, filter(_LETTER.search, texts)))


def _levels(column: Column, words: dict[int, Word]) -> Ints:
    by_label = np.zeros(len(column.as_labels.names), np.int8)
    for at, word in words.items():
        by_label[at] = _LEVELS.get(word, 2)
    return by_label[column.label_codes]


def _closes_groups(column: Column, rows: Ints) -> bool:
    """Whether no other label occurs twice between one of these rows and the next."""
    named = column.as_labels.states[column.label_codes] == State.FINE
    group = np.searchsorted(rows, np.flatnonzero(named))
    pairs = group * len(column.as_labels.names) + column.label_codes[named]
    return bool((np.diff(rows) > 1).all()) and len(np.unique(pairs)) == len(pairs)
