"""Which rows and cells differ between two states of a table, in whatever order the rows come."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from claimcheck.tables.as_read import ROW

Source = Callable[[], Iterator[list[str]]]
"""Gives the headings and then the rows, as often as it is called."""
Row = tuple[str, tuple[str, ...]]
"""A row's number in its file, and its cells."""

MOST_EXAMPLES = 10
_LONGEST_KEY = 3
_WITHHELD = "[a name]"


@dataclass
class RowChanges:
    """`examples` describes the first few changes."""

    columns_added: list[str]
    columns_removed: list[str]
    rows_added: int = 0
    rows_removed: int = 0
    rows_changed: int = 0
    examples: list[str] = field(default_factory=list)


def row_changes(before: Source, after: Source, private: Collection[str] = ()) -> RowChanges:
    """Rows are paired by the leading columns that tell them apart, or else by their numbers.

    The cells of `private` columns are compared, but not quoted.
    """
    old, new = _headings(before), _headings(after)
    shared = [name for name in old if name in new and name != ROW]
    changes = RowChanges([n for n in new if n not in old], [n for n in old if n not in new])
    removed, added = _unmatched(before, after, shared)
    width = _key_width(before, after, shared) if removed and added else 0

    def quoted(cells: Sequence[str]) -> dict[str, str]:
        pairs = zip(shared, cells, strict=False)
        return {name: _WITHHELD if name in private and cell else cell for name, cell in pairs}

    unpaired = defaultdict(list)
    for number, cells in removed:
        unpaired[cells[:width] or number].append((number, cells))
    for number, cells in added:
        if earlier := unpaired.get(cells[:width] or number):
            changes.rows_changed += 1
            key = f" ({_listed(quoted(cells[:width]))})" if width else ""
            was = earlier.pop(0)[1]
            edited = (name for name, a, b in zip(shared, was, cells, strict=True) if a != b)
            _note(changes, f"Row {number}{key}: {_edits(edited, quoted(was), quoted(cells))}")
        else:
            changes.rows_added += 1
            _note(changes, f"Row {number} is new: {_listed(quoted(cells))}")
    for number, cells in chain(*unpaired.values()):
        changes.rows_removed += 1
        _note(changes, f"The old row {number} is gone: {_listed(quoted(cells))}")
    return changes


def _headings(source: Source) -> list[str]:
    """A heading that comes again is numbered, so that each column has a name of its own."""
    seen: Counter[str] = Counter()
    names = []
    for name in next(source()):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _rows(source: Source, columns: Sequence[str]) -> Iterator[Row]:
    places = [*map(_headings(source).index, columns)]
    rows = source()
    next(rows)
    return ((row[0], tuple(map(row.__getitem__, places))) for row in rows)


def _unmatched(before: Source, after: Source, columns: Sequence[str]) -> tuple[list[Row], ...]:
    """The rows that each has and the other lacks. Of the rest, only hashes are ever held."""
    surplus = Counter(hash(cells) for _, cells in _rows(before, columns))
    surplus.subtract(hash(cells) for _, cells in _rows(after, columns))
    was, now = ([r for r in _rows(s, columns) if surplus[hash(r[1])]] for s in (before, after))
    return _only_in(was, now), _only_in(now, was)


def _only_in(one: Sequence[Row], other: Sequence[Row]) -> list[Row]:
    """Of several rows that are alike, one that has not moved is not the one that changed."""
    unmoved = set(one) & set(other)
    spare = Counter(row[1] for row in other if row not in unmoved)
    found = []
    for number, cells in (row for row in one if row not in unmoved):
        spare[cells] -= 1
        if spare[cells] < 0:
            found.append((number, cells))
    return found


def _key_width(before: Source, after: Source, columns: Sequence[str]) -> int:
    widths = range(1, min(_LONGEST_KEY, len(columns) - 1) + 1)
    keys = (w for w in widths if all(_is_key(side, columns[:w]) for side in (before, after)))
    return next(keys, 0)


def _is_key(source: Source, columns: Sequence[str]) -> bool:
    seen = set()
    for count, (_, cells) in enumerate(_rows(source, columns), 1):
        seen.add(hash(cells))
        if len(seen) < count:
            return False
    return True


def _note(changes: RowChanges, example: str) -> None:
    if len(changes.examples) < MOST_EXAMPLES:
        changes.examples.append(example if len(example) <= 300 else f"{example[:299]}…")


def _listed(cells: dict[str, str]) -> str:
    return ", ".join(filter(None, cells.values()))


def _edits(columns: Iterable[str], was: dict[str, str], now: dict[str, str]) -> str:
    return "; ".join(f"{c} was {was[c] or 'blank'}, now {now[c] or 'blank'}" for c in columns)
