"""Arranges a table into the sorted samples that each comparison tests."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from claimcheck.checks.common.columns import crossed, group_names
from claimcheck.checks.compare.keys import MOST_GROUPS, CompareKeys
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Labels, Rows
from claimcheck.stats.estimate import Codes, Floats, Mask
from claimcheck.stats.shuffle import Shuffled

_LARGEST = 1e60


@dataclass(frozen=True)
class RowByRow:
    """Two groups' rows, for a comparison within subgroups or with clusters left whole."""

    values: Floats
    in_first: Mask
    strata: Labels
    clusters: Codes | None
    keeps_rows: bool


@dataclass(frozen=True)
class Samples:
    """One comparison, of `first` against `second` or, if that is None, against zero.

    `shown` holds the two sides as the reader knows them. They differ from what is tested for
    pairs and benchmarks (the differences are) and for a spread (the distances from the middle are).
    `shuffles` keeps those already drawn, by their number, for the forks that read them again.
    """

    column: str
    names: tuple[str, str]
    first: Floats
    second: Floats | None
    shown: tuple[Floats, Floats]
    rows: RowByRow | None = None
    blanks: int = 0
    unit: str = ""
    shuffles: dict[int, Shuffled] = field(default_factory=dict, init=False)

    @property
    def tested(self) -> tuple[Floats, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


def every_comparison(check: CompareKeys, rows: Rows) -> list[Samples]:
    """One for each column of values and each pair of groups that the claim is about."""
    return [
        replace(samples, unit=check.unit or rows.units.get(samples.column or check.pairs[0], ""))
        for samples in _arranged(check, rows)
    ]


def _arranged(check: CompareKeys, rows: Rows) -> list[Samples]:
    for column in (*check.value, *check.pairs):
        if np.nanmax(np.abs(rows.numbers[column]), initial=0) > _LARGEST:
            remedy = "Look for a placeholder, or change the units."
            raise InputError(Problem(f'"{column}" holds a number beyond 10^60.', remedy))
    if check.pairs:
        one, other = (rows.numbers[column] * check.scale for column in check.pairs)
        units = [_units(check, rows, values, np.ones(len(one), bool)) for values in (one, other)]
        gaps = _enough(np.sort(_without_dust(*units)), check.pairs[0], check)
        names = check.pairs[0], check.pairs[1]
        return [Samples("", names, gaps, None, (np.sort(units[0]), np.sort(units[1])))]
    if check.benchmark:
        return [_against_benchmark(check, rows, column) for column in check.value]
    return [samples for column in check.value for samples in _between_groups(check, rows, column)]


def _without_dust(one: Floats, other: Floats) -> Floats:
    """Differences in which 0.3 − 0.1 and 0.5 − 0.3 are the same number, as they are on paper."""
    largest = max(np.abs(one).max(initial=0), np.abs(other).max(initial=0))
    return np.round(one - other, 13 - int(np.log10(largest))) if largest > 1e-60 else one - other


def _against_benchmark(check: CompareKeys, rows: Rows, column: str) -> Samples:
    assert check.benchmark
    values, fixed = rows.numbers[column] * check.scale, np.array([check.in_units(check.benchmark)])
    known = ~np.isnan(values)
    # Beside values such as 0.45, "40%" can only mean 0.4.
    if (
        check.benchmark.form == "percent"
        and not rows.units.get(column)
        and (np.abs(values[known]) <= 1).all()
    ):
        fixed /= 100
    units = _enough(np.sort(_units(check, rows, values, known)), column, check)
    gaps = _without_dust(units, fixed)
    return Samples(column, (column, ""), gaps, None, (units, fixed), blanks=int((~known).sum()))


def _between_groups(check: CompareKeys, rows: Rows, column: str) -> Iterator[Samples]:
    assert check.group
    names, codes = group_names(rows, check.group, MOST_GROUPS), rows.labels[check.group].codes
    values = rows.numbers[column] * check.scale
    known = ~np.isnan(values)
    clusters = rows.labels[check.cluster].codes.astype(np.intp) if check.cluster else None
    by_row = clusters is not None and _stays_by_row(check, clusters, codes)
    shown = []
    for code, name in enumerate(names):
        mine = known & (codes == code)
        units = _enough(np.sort(_units(check, rows, values, mine)), name, check)
        shown.append(np.sort(values[mine]) if by_row else units)
    tested = shown
    if check.statistic == "spread":
        tested = [np.sort(np.abs(_without_dust(x, np.median(x, keepdims=True)))) for x in shown]
    strata = crossed(rows, check.within)
    for i, j in combinations(range(len(names)), 2):
        if i and check.direction:
            return
        samples = Samples(column, (names[i], names[j]), tested[i], tested[j], (shown[i], shown[j]))
        if check.within or by_row:
            both = known & ((codes == i) | (codes == j))
            kept = Labels(strata.codes[both], strata.names)
            in_both = None if clusters is None else clusters[both]
            pair = RowByRow(values[both], codes[both] == i, kept, in_both, by_row)
            if not len(np.intersect1d(kept.codes[pair.in_first], kept.codes[~pair.in_first])):
                cause = f'no subgroup holds both "{names[i]}" and "{names[j]}".'
                remedy = "Choose a column whose labels cut across the groups."
                raise InputError(Problem(cause, remedy, ("within",)))
            samples = replace(samples, rows=pair)
        yield replace(samples, blanks=int((~known).sum()))


def _stays_by_row(check: CompareKeys, clusters: Codes, groups: Codes) -> bool:
    """Is the mean still of rows? One figure a cluster changes it, unless their sizes match."""
    shared = len(np.unique(clusters * (MOST_GROUPS + 1) + groups)) > len(np.unique(clusters))
    if shared and check.statistic != "mean":
        cause = (
            f'some "{check.cluster}" clusters hold several groups, so only means can be compared.'
        )
        raise InputError(Problem(cause, "Use the mean.", ("statistic",)))
    uneven = len(np.unique(np.unique(clusters, return_counts=True)[1])) > 1
    return shared or (uneven and check.statistic == "mean" and not check.combine)


def _units(check: CompareKeys, rows: Rows, values: Floats, kept: Mask) -> Floats:
    """The independent things: rows, or one figure for each cluster."""
    if not check.cluster:
        return values[kept]
    codes = rows.labels[check.cluster].codes[kept]
    sizes, sums = np.bincount(codes), np.bincount(codes, values[kept])
    return sums[sizes > 0] / (1 if check.combine == "sum" else sizes[sizes > 0])


def _enough(values: Floats, name: str, check: CompareKeys) -> Floats:
    if len(values) < 2:
        what = f'"{check.cluster}" cluster' if check.cluster else "value"
        cause = f'"{name}" has {"only one" if len(values) else "no"} {what}.'
        remedy = 'A comparison needs at least two in each group. Check "groups" and "where".'
        raise InputError(Problem(cause, remedy, ("groups" if check.groups else "value",)))
    return values
