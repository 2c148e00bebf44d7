"""Counts the rows into cells, and works out what each was expected to hold."""

import re
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from claimcheck.checks.common.cell_counts import Counted
from claimcheck.checks.common.columns import combined
from claimcheck.checks.frequencies.keys import FrequenciesKeys
from claimcheck.model.audit import Flag, LeftOut
from claimcheck.model.base import Say, fold
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.rows import Rows
from claimcheck.stats.cells import Cells, poisson_cells
from claimcheck.stats.estimate import Floats, Mask

MOST_CELLS = 2_000_000
_MOST_CASES = 1e12
_WHOLE = re.compile(r"(>=|≥)? ?([0-9]{1,9})(?:\.0+)? ?(\+|or more|or over|and over|plus)?")


@dataclass(frozen=True)
class Tally:
    """`mean` is that of the fitted Poisson law, if there is one."""

    counted: Counted
    mean: float | None
    flags: tuple[Flag, ...]
    left_out: tuple[LeftOut, ...]


def tally(check: FrequenciesKeys, rows: Rows, say: Say) -> Tally:
    labels, (counts, columns) = rows.labels[check.category], _counts(check, rows)
    mean, kept = None, np.ones(len(counts), bool)
    if check.against == "poisson":
        counted, mean = _against_poisson(labels.names, counts[:, 0], say)
    elif check.against == "each_other":
        kept, used = counts.sum(1) > 0, counts.sum(0) > 0
        names = tuple(compress(labels.names, kept)), tuple(compress(columns, used))
        counted = Counted(Cells.crossed(counts[kept][:, used]), *names)
    else:
        counted, kept = _against_shares(check, rows, counts[:, 0])
    if counted.cells.df < 1 or (check.against == "each_other" and len(counted.columns) < 2):
        remedy = 'Check "where", or list every category under "expected".'
        raise InputError(Problem("there are too few categories to compare.", remedy, ("category",)))
    added = Flag(code="rows_added", text=say("flags.rows_added", rows=len(labels.codes)))
    flags = (added,) if check.count and not check.combine and _repeats(check, rows) else ()
    aside = rows.set_aside(~kept[labels.codes], "no_cases", say("left_out.no_cases"))
    return Tally(_renamed(counted, check), mean, flags, aside)


def _repeats(check: FrequenciesKeys, rows: Rows) -> bool:
    cells = rows.labels[check.category].codes.astype(np.int64) * MOST_CELLS
    return len(np.unique(cells + (rows.labels[check.by].codes if check.by else 0))) < len(cells)


def _renamed(counted: Counted, check: FrequenciesKeys) -> Counted:
    if not check.called:
        return counted
    known = (*counted.rows, *counted.columns, check.category, check.by or "")
    for name in (name for name in check.called if fold(name) not in map(fold, known)):
        cause = f'there is no category called "{name}".'
        raise InputError(Problem(cause, suggest(name, known), ("called", name)))
    rows, columns = (
        tuple(check.calls(name) or name for name in names)
        for names in (counted.rows, counted.columns)
    )
    return replace(counted, rows=rows, columns=columns)


def _counts(check: FrequenciesKeys, rows: Rows) -> tuple[Floats, tuple[str, ...]]:
    """Categories by the second category, and the second one's names."""
    first, second = rows.labels[check.category], rows.labels.get(check.by or "")
    columns = second.names if second else check.count if len(check.count) > 1 else ("",)
    if (size := len(first.names) * len(columns)) > MOST_CELLS:
        cause = f"the table would have {size:,} cells, and the most is {MOST_CELLS:,}."
        raise InputError(Problem(cause, 'Group the categories with "merge".', ("category",)))
    weights = [(rows.numbers[name] * check.scale).round() for name in check.count]
    weights = weights or [np.ones(len(first.codes))]
    if second:
        cell = first.codes.astype(np.intp) * len(columns) + second.codes
        counts = np.bincount(cell, weights[0], size).reshape(-1, len(columns)).astype(float)
    else:
        counts = np.column_stack([combined(each, first.codes, "sum") for each in weights])
    if np.min(weights) < 0 or not 0 < counts.sum() <= _MOST_CASES:
        remedy = "Counts cannot be negative, and must add up to between one and a trillion."
        raise InputError(Problem(f"the counts add up to {counts.sum():,.15g}.", remedy, ("count",)))
    return counts, columns


def _shares(check: FrequenciesKeys, rows: Rows) -> dict[str, float]:
    """The table's categories, then any that were expected and never occur."""
    labels = rows.labels[check.category]
    if column := check.shares_column:
        # With a row a case, each row repeats its category's share.
        shares = combined(rows.numbers[column], labels.codes, "sum" if check.count else "mean")
        return dict(zip(labels.names, shares, strict=True))
    if not isinstance(check.expected, dict):
        return dict.fromkeys(labels.names, 1.0)
    given = {fold(name): (name, share.fraction) for name, share in check.expected.items()}
    found = {name: given.pop(fold(name), (name, 0.0))[1] for name in labels.names}
    return found | dict(given.values())


def _against_shares(check: FrequenciesKeys, rows: Rows, counts: Floats) -> tuple[Counted, Mask]:
    """The cells, and which categories are kept: not those with neither a count nor a share."""
    by_name = _shares(check, rows)
    names, shares = list(by_name), np.array(list(by_name.values()))
    counts, kept = np.pad(counts, (0, len(names) - len(counts))), shares > 1e-15 * shares.max()
    if (wrong := (shares < 0) | (~kept & (counts > 0))).any():
        cause = f'"{names[wrong.argmax()]}" has no expected share above zero.'
        remedy = (
            'Give it one, or leave it out with "where". '
            'To compare two sets of counts, list both under "count".'
        )
        raise InputError(Problem(cause, remedy, ("expected",)))
    order, places = np.flatnonzero(kept), None
    if all(re.fullmatch(r"[0-9]{1,9}", name) for name in names):
        numbers = np.array(names, dtype=float)
        order = order[np.argsort(numbers[order], kind="stable")]
        places = numbers[order] if np.ptp(numbers) < 2 * len(order) else None
    expected = counts.sum() * shares[order] / shares[order].sum()
    cells = Cells(counts[order, None], expected[:, None])
    return Counted(cells, tuple(names[at] for at in order), places=places), kept


def _against_poisson(names: tuple[str, ...], counts: Floats, say: Say) -> tuple[Counted, float]:
    found = [_WHOLE.fullmatch(fold(name).replace(",", "")) for name in names]
    numbers = np.array([float(match[2]) if match else -1 for match in found])
    is_open = np.array([bool(match and (match[1] or match[3])) for match in found])
    if (wrong := (numbers < 0) | (is_open & (numbers < numbers.max()))).any():
        cause = f'"{names[wrong.argmax()]}" is not a number of events.'
        remedy = 'A Poisson law is for categories like 0, 1, 2 and, last of all, "7 or more".'
        raise InputError(Problem(cause, remedy, ("category",)))
    values, codes = np.unique(numbers, return_inverse=True)
    cells, starts, mean = poisson_cells(values, combined(counts, codes, "sum"), bool(is_open.any()))
    if len(starts) < 3:
        cause = "there are too few events to test a Poisson law."
        raise InputError(Problem(cause, "Add more periods, or use longer ones.", ("expected",)))
    ends = [*(starts[1:] - 1), None]
    rows = tuple(say("span", low=low, high=high) for low, high in zip(starts, ends, strict=True))
    one_each = np.diff(starts[1:]).max() == 1
    return Counted(
        cells, rows, places=np.append(starts[1] - 1, starts[1:]) if one_each else None
    ), mean
