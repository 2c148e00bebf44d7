"""Reads groups and subgroups off the columns of labels."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.rows import Labels, Rows
from claimcheck.stats.estimate import Codes, Floats, Mask


def group_names(rows: Rows, column: str, most: int) -> tuple[str, ...]:
    """The groups in a column, of which there must be from two to `most`."""
    names = rows.labels[column].names
    if not 2 <= len(names) <= most:
        cause = f'the column "{column}" has {len(names):,} labels in the rows used.'
        remedy = f'Name the groups to compare, as "groups: [A, B]". {suggest("", names)}'
        if len(names) < 2:
            cause, remedy = f'"{column}" holds only one group.', 'Check "where" and "group".'
        raise InputError(Problem(cause, remedy, ("group",)))
    return names


def indicators(labels: Labels) -> list[Floats]:
    """A column of ones and zeros for each label but the first."""
    return [(labels.codes == code) * 1.0 for code in range(1, len(labels.names))]


def crossed(rows: Rows, columns: Sequence[str]) -> Labels:
    """One label for each combination that occurs in these columns."""
    return combinations([rows.labels[column] for column in columns], len(rows.row_numbers))


def combinations(columns: Sequence[Labels], length: int) -> Labels:
    codes, names = np.zeros(length, np.intp), [""]
    for labels in columns:
        width = len(labels.names)
        found, codes = np.unique(codes * width + labels.codes, return_inverse=True)
        parts = ((names[code // width], labels.names[code % width]) for code in found)
        names = [", ".join(filter(None, part)) for part in parts]
    return Labels(codes, tuple(names))


def combined(values: Floats, codes: Codes, how: str | None) -> Floats:
    """Each period's or unit's total, or its average if `how` is `mean`."""
    totals = np.bincount(codes, values)
    return np.asarray(totals / np.bincount(codes) if how == "mean" else totals, dtype=float)


def meanings(rows: Rows, key: str, column: str, known: Mapping[str, int], choice: str) -> Codes:
    """What each row's label stands for, going by its first word: "Sale (partial)" is a sale."""
    labels = rows.labels[column]
    words = (fold(name).replace("(", " ").split()[0].removesuffix(".0") for name in labels.names)
    found = [known.get(word) or known.get(word.partition("-")[0]) for word in words]
    for name in (name for name, meaning in zip(labels.names, found, strict=True) if not meaning):
        cause = f'"{name[:60]}" in column "{column}" is not plainly {choice}.'
        remedy = 'Leave its rows out with "where", or say what it means under "merge".'
        raise InputError(Problem(cause, remedy, (key,)))
    return np.asarray(np.array(found)[labels.codes])


def refuse_rows(rows: Rows, wrong: Mask, key: str, column: str, fault: str, remedy: str) -> None:
    """Stops at the first of these rows, naming its number in the column."""
    for at in np.flatnonzero(wrong)[:1]:
        place = f"row {rows.row_numbers[at]} of {rows.origin}"
        cause = f'{place} has {rows.numbers[column][at]:,.15g} in "{column}", {fault}.'
        raise InputError(Problem(cause, remedy, (key,)))


def refuse_repeats(
    rows: Rows, codes: Codes, name: Callable[[int], str], key: str, remedy: str
) -> None:
    """Stops at the first period or unit that has more than one row."""
    sizes = np.bincount(codes)
    for code in np.flatnonzero(sizes > 1)[:1].tolist():
        first, second = rows.row_numbers[codes == code][:2]
        cause = (
            f"{name(code)} has {sizes[code]:,} rows in {rows.origin}, "
            f"starting with rows {first} and {second}."
        )
        raise InputError(Problem(cause, remedy, (key,)))
