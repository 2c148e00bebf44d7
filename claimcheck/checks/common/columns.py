"""Reads groups and subgroups off the columns of labels."""

from collections.abc import Sequence

import numpy as np

from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.rows import Labels, Rows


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


def crossed(rows: Rows, columns: Sequence[str]) -> Labels:
    """One label for each combination that occurs in these columns."""
    codes, names = np.zeros(len(rows.row_numbers), np.intp), [""]
    for column in columns:
        labels = rows.labels[column]
        width = len(labels.names)
        found, codes = np.unique(codes * width + labels.codes, return_inverse=True)
        parts = ((names[code // width], labels.names[code % width]) for code in found)
        names = [", ".join(filter(None, part)) for part in parts]
    return Labels(codes, tuple(names))
