"""Which rows are totals of other rows, by their labels and by their arithmetic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

import numpy as np

from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import EMPTY, Ints, Mask, marked, tally
from claimcheck.tables.table import Column, Table
from claimcheck.tables.totals import sums
from claimcheck.tables.totals.sums import Measure
from claimcheck.tables.totals.words import Word, may_name_total, total_words

SURE, WORTH_ASKING = 1e-4, 5e-3
"""Chances of an accident below which an unlabelled sum is left out, and is asked about."""
OUTLINE_ROWS, UNLABELLED_ROWS, MOST_LABELS = 5_000, 1_000_000, 50_000
_LEVELS = {Word.GRAND: 3, Word.WORLD: 3, Word.SUBTOTAL: 1, Word.REGION: 1, Word.PERHAPS: 1}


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


@dataclass(frozen=True, eq=False)
class Overlap:
    """A total that the other rows exceed, so that some of those must be subtotals."""

    total: Total
    measure: Measure


class Totals:
    """The totals of one table. `used` names the columns whose sums matter most."""

    def __init__(self, table: Table, used: Sequence[Column]) -> None:
        self._table, self._used = table, used
        self._columns = [c for c in table.columns.values() if c.position is not None]
        self._columns = [c for c in self._columns if c.unmatched is None]
        self.overlaps: list[Overlap] = []
        self.found = list(self._labelled())
        self.found.extend(self._outlined())
        self.found += self.unlabelled(~self._taken)

    @property
    def _taken(self) -> Mask:
        taken = np.zeros(self._table.size, bool)
        for total in self.found:
            taken[total.rows] = True
        return taken

    @cached_property
    def _measures(self) -> list[Measure]:
        spare = self._columns[::-1] if self._table.size <= OUTLINE_ROWS * 4 else []
        columns = dict.fromkeys([*(c for c in self._used if c in self._columns), *spare])
        numeric = (column for column in columns if column.kind == "number")
        return [sums.measure(c.name, c.numbers[0]) for c, _ in zip(numeric, range(8), strict=False)]

    @cached_property
    def _label_columns(self) -> list[Column]:
        return [c for c in self._columns if len(c.cells.texts) <= MOST_LABELS and c.kind == "label"]

    def _labelled(self) -> Iterator[Total]:
        worded = {}
        for column in self._columns:
            if _has_total_word(column):
                labels = column.as_labels
                words = total_words(labels.names)
                worded[column] = {at: word for at, word in words.items() if labels.counts[at]}
        levels = {column: _levels(column, words) for column, words in worded.items()}
        for column, words in worded.items():
            elsewhere = [level > 0 for other, level in levels.items() if other is not column]
            plain = ~np.logical_or.reduce([np.zeros(self._table.size, bool), *elsewhere])
            for word in dict.fromkeys(words.values()):
                chosen = np.zeros(len(column.as_labels.names), bool)
                chosen[[at for at in words if words[at] is word]] = True
                rows = np.flatnonzero(marked(chosen, column.label_codes))
                if ground := self._ground(column, word, rows, levels[column] == 0, plain):
                    parts = levels[column] < _LEVELS.get(word, 2)
                    yield Total(rows, parts, ground, column, word is Word.REGION)

    def _ground(
        self, column: Column, word: Word, rows: Ints, is_part: Mask, plain: Mask
    ) -> Ground | None:
        """Why rows with a telling label are a total, if they are."""
        parts = np.flatnonzero(is_part)
        if not len(parts):
            return Ground.LABEL if word in (Word.GRAND, Word.TOTAL, Word.SUBTOTAL) else None
        for some in (parts, parts[plain[parts]]):
            chance = sums.accident_in_all(self._measures, rows, some)
            if chance is not None and (chance < 0.05 or word not in (Word.PERHAPS, Word.ALL)):
                return Ground.ARITHMETIC
        return self._ground_without_sum(column, word, rows, parts)

    def _ground_without_sum(
        self, column: Column, word: Word, rows: Ints, parts: Ints
    ) -> Ground | None:
        at_edge = len(rows) == 1 and not parts[0] < rows[0] < parts[-1]
        # In a table of totals each group has one. A mere category has as many rows as it likes.
        commonest = tally(column.label_codes[parts], len(column.as_labels.names)).max()
        regular = len(rows) == 1 or commonest == len(rows) or _closes_groups(column, rows)
        largest = [m.units[rows].max() >= m.units[parts].max() for m in self._measures]
        too_small = bool(largest) and not any(largest) and all(m.is_count for m in self._measures)
        if word in (Word.GRAND, Word.SUBTOTAL, Word.REGION):
            return Ground.LABEL
        if word is Word.TOTAL:
            return Ground.LABEL if regular and (at_edge or len(rows) > 1) else Ground.DOUBT
        if word is Word.WORLD:
            among_countries = Word.REGION in total_words(column.as_labels.names).values()
            if among_countries or (regular and not too_small):
                return Ground.LABEL if among_countries or at_edge else Ground.DOUBT
        if word is Word.ALL and regular and largest and not too_small:
            return Ground.DOUBT
        if word is Word.AVERAGE and len(rows) <= 2 and rows[0] > parts[-1]:
            return self._ground_of_average(rows, parts)
        is_total = column.cells.text(int(rows[0])).strip().casefold().startswith("total")
        return Ground.DOUBT if word is Word.PERHAPS and is_total and at_edge else None

    def _ground_of_average(self, rows: Ints, parts: Ints) -> Ground | None:
        for column in self._measures:
            if abs(column.units[rows[0]] - column.units[parts].mean()) <= 0.5:
                return Ground.ARITHMETIC
        return None if all(column.is_count for column in self._measures) else Ground.DOUBT

    def _outlined(self) -> list[Total]:
        """Subtotals with ordinary names, such as `Religion` above the religions."""
        if self._table.size > UNLABELLED_ROWS or not self._label_columns:
            return []
        rest = np.flatnonzero(~self._taken)
        overlap = self._overlap(rest)
        names = max(self._label_columns, key=lambda column: len(column.cells.texts))
        if 4 < len(rest) <= OUTLINE_ROWS and (overlap or len(names.cells.texts) > len(rest) / 2):
            for outline in self._outlines(rest, (2, 1) if overlap else (2,)):
                if _is_borne_out(outline, rest, overlap):
                    if overlap:
                        at = self.found.index(overlap.total)
                        self.found[at] = replace(overlap.total, ground=Ground.ARITHMETIC)
                    return [
                        Total(rest[[at]], _between(rest, run), Ground.ARITHMETIC, names)
                        for at, run in sorted(outline.runs.items(), key=lambda r: -len(r[1]))
                    ]
        self.overlaps += [overlap] if overlap else []
        return []

    def _overlap(self, rest: Ints) -> Overlap | None:
        tops = [total for total in self.found if len(total.rows) == 1 and len(rest)]
        if any(total.ground is Ground.ARITHMETIC for total in tops):
            return None
        for total in tops:
            for column in self._measures:
                top, others = column.units[total.rows[0]], column.units[rest]
                if column.is_count and others.max() <= top < others.sum() / 1.2:
                    return Overlap(total, column)
        return None

    def _outlines(self, rest: Ints, fewest: Sequence[int]) -> Iterator[sums.Outline]:
        counts = [column for column in self._measures if column.is_count]
        choices = [counts] * (len(counts) > 1) + [[column] for column in self._measures[:3]]
        for fewest_parts in fewest:
            for columns in choices:
                yield from sums.outlines(
                    [c.units[rest] for c in columns], fewest_parts=fewest_parts
                )

    def unlabelled(self, among: Mask) -> list[Total]:
        """A label, or a last row, that holds exactly half of a column: the sum of all the rest."""
        if self._table.size > UNLABELLED_ROWS or np.count_nonzero(among) < 3:
            return []
        rows = np.flatnonzero(among & ~self._taken)
        for column, is_it in self._halves(rows) if len(rows) >= 3 else ():
            totals, parts = rows[is_it], rows[~is_it]
            each = len(parts) / len(totals)
            chance = sums.accident_in_all(self._measures, totals, parts) or 1
            # Of many rows, it is rare for one to be anywhere near the sum of the others.
            chance *= 0.5 ** (min(each, 10) - 2)
            unnamed = len(totals) == 1 and self._is_unnamed(int(totals[0]), parts)
            if each >= 2 and chance < (0.2 if unnamed else WORTH_ASKING):
                if unnamed or (column and chance < SURE):
                    return [Total(totals, slice(None), Ground.ARITHMETIC, column)]
                if column or (len(self._columns) == 1 and chance < SURE):
                    return [Total(totals, slice(None), Ground.DOUBT, column)]
        return []

    def _halves(self, rows: Ints) -> Iterator[tuple[Column | None, Mask]]:
        for numbers in self._measures:
            units = numbers.units[rows]
            whole = float(units.sum())
            near = sums.slack(whole / 2, len(rows))
            # Values that cancel out make any row near half of nothing.
            if abs(whole) < 0.5 * np.abs(units).sum() or not whole:
                continue
            for column in self._label_columns:
                codes = column.label_codes[rows]
                counts, summed = np.bincount(codes), np.bincount(codes, units)
                for label in np.flatnonzero(np.abs(2 * summed - whole) <= near)[:3]:
                    if counts[label] == counts.max() and _adds_up_in_turn(codes, units, label):
                        yield column, codes == label
            if abs(2 * units[-1] - whole) <= near:
                yield None, rows == rows[-1]

    def _is_unnamed(self, row: int, parts: Ints) -> bool:
        first = self._columns[0].cells.codes
        return bool(first[row] == EMPTY and (first[parts] != EMPTY).all())


def _has_total_word(column: Column) -> bool:
    """Texts are in order of first appearance, so in a column of identifiers the ends will do."""
    texts = column.cells.texts
    texts = texts if len(texts) <= MOST_LABELS else [*texts[:500], *texts[-500:]]
    return any(
        may_name_total(text)
        for text in texts
        if not text[-2:].strip(".,").isdigit() or text[:1].isalpha()
    )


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


def _adds_up_in_turn(codes: Ints, units: np.ndarray, label: int) -> bool:
    """Where every label has a row for each year, say, the total must hold in each of them."""
    counts = np.bincount(codes)
    size = counts[label]
    if size == 1 or np.count_nonzero(counts) > 8:
        return True
    if (counts[counts > 0] != size).any():
        return False
    in_turn = units[np.argsort(codes, kind="stable")].reshape(-1, size)
    return bool((np.abs(in_turn.sum(0) - 2 * units[codes == label]) <= 2).all())


def _between(rows: Ints, run: range) -> slice:
    return slice(int(rows[run.start]), int(rows[run.stop - 1]) + 1)


def _is_borne_out(outline: sums.Outline, rest: Ints, overlap: Overlap | None) -> bool:
    """Either the remaining rows now make the grand total, or subtotals tile the whole table."""
    if overlap is None:
        tiles = len(outline.runs) > 1 and outline.covered >= 0.8 * len(rest)
        return tiles and outline.accident < SURE / 10
    units = overlap.measure.units
    leaves = np.delete(rest, list(outline.runs))
    return bool(units[leaves].sum() == units[overlap.total.rows[0]])
