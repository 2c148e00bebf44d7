"""One figure for each unit, and what can be said of those whose counts were withheld."""

from dataclasses import dataclass

import numpy as np

from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.columns import refuse_repeats, refuse_rows
from claimcheck.checks.common.screen import Members, Screenable
from claimcheck.checks.ranking.keys import RankingKeys
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats.estimate import Floats, Mask
from claimcheck.stats.league import League, averages

_FEWEST = 3


@dataclass(frozen=True)
class Units(Screenable):
    """`league` has the published counts. With some withheld, a unit's rate could reach its
    `ceilings` entry; `hidden` gives that for the units with no figure at all.

    `below` is what a suppressed count is taken to be under, and `unused` counts rows by reason.
    """

    members: Members
    league: League
    ceilings: Floats
    hidden: dict[str, float]
    below: int | None
    unit: str
    unused: dict[str, int]

    def rivals(self, member: int, side: int) -> list[str]:
        """Those that could be beyond this member, or level with it, for all that is published."""
        rates, names = self.league.rates, self.members.names
        if side > 0:
            could = (self.ceilings >= rates[member]) & (rates < rates[member])
            hidden = [name for name, most in self.hidden.items() if most >= rates[member]]
        else:
            could = (rates <= self.ceilings[member]) & (rates > rates[member])
            hidden = list(self.hidden)
        return [*hidden, *(names[at] for at in np.flatnonzero(could))]


def _columns(check: RankingKeys, rows: Rows) -> tuple[Floats, Floats]:
    """Each row's events, or its average times its size; and its size."""
    (key, column), measured = check.divisor, check.events or check.value or ""
    sizes, amounts = rows.numbers[column], rows.numbers[measured]
    refuse_rows(rows, sizes < 0, key, column, "which is below zero", "Correct the cell.")
    if check.value:
        if check.out_of:
            refuse_rows(
                rows, amounts < 0, "value", measured, "which is no rate", 'Remove "out_of".'
            )
        return amounts * sizes * check.scale / (check.out_of or 1), sizes
    sizes = sizes * check.scale
    remedy = (
        'Check that the columns are the right way round, and add "scale" if one is in thousands.'
    )
    if check.total:
        remedy += ' If one can have several events, give "exposure" in place of "total".'
    over = amounts > sizes if check.total else (amounts > 0) & (sizes == 0)
    refuse_rows(rows, over, "events", measured, f'which is more than its "{column}"', remedy)
    return amounts, sizes


def _slack(
    check: RankingKeys, rows: Rows, amounts: Floats, sizes: Floats
) -> tuple[Floats, int | None]:
    """The most that each row's withheld count could be, and the bound on suppressed ones.

    Agencies withhold the counts under some threshold, which the smallest one shown cannot be below.
    """
    unknown = np.isnan(amounts)
    slack = np.where(unknown, sizes if check.total else np.inf, 0)
    suppressed = rows.suppressed[check.events] if check.events else unknown & False
    if not suppressed.any() or not (check.suppressed_below or (amounts > 0).any()):
        return slack, None
    below = check.suppressed_below or int(amounts[amounts > 0].min())
    if below < 2:  # A count of 1 is shown, so size is not why the others are withheld.
        return slack, None
    return np.where(suppressed, np.minimum(slack, below - 1), slack), below


def _league(check: RankingKeys, amounts: Floats, sizes: Floats) -> League:
    if check.value and not check.out_of:
        # Rounded, so that equal averages stay equal after being weighted by their sizes.
        return averages(np.array([float(f"{value:.12g}") for value in amounts / sizes]), sizes)
    return League(amounts, sizes, "binomial" if check.total else "poisson")


def read(check: RankingKeys, rows: Rows, setting: Setting) -> Units:
    names, codes = rows.labels[check.who].names, rows.labels[check.who].codes
    if not check.combine:
        how = "sum" if check.events else "mean"
        remedy = f'Pick one period with "where", or add "combine: {how}".'
        refuse_repeats(rows, codes, lambda at: f'"{names[at]}"', "who", remedy)
    amounts, sizes = _columns(check, rows)
    members = check.members(rows)
    slack, below = _slack(check, rows, amounts, sizes)
    shown = ~np.isnan(amounts) & (sizes > 0)
    ranked = np.bincount(codes, shown) > 0
    _refuse_too_few(check, members, ranked)
    # A suppressed count is known to be small, so its row stays in the total. A blank's cannot.
    used = ranked[codes] & (
        shown | (rows.suppressed[check.events] if below and check.events else False)
    )

    def total(values: Floats) -> Floats:
        return np.bincount(codes, np.where(used | ~ranked[codes], values, 0)).astype(float)

    known, size, spare = total(np.nan_to_num(amounts)), total(sizes), total(slack)
    league = _league(check, known[ranked], size[ranked])
    headroom = spare / np.where(size, size, 1)
    return Units(
        members.only(ranked),
        league,
        league.rates + headroom[ranked],
        {members.names[at]: headroom[at] for at in np.flatnonzero(~ranked & (size > 0))},
        below,
        rows.units.get(check.value or "", ""),
        {"withheld": int((~used & (sizes > 0)).sum()), "empty": int((~used & (sizes == 0)).sum())},
    )


def _refuse_too_few(check: RankingKeys, members: Members, kept: Mask) -> None:
    if members.subject is not None and not kept[members.subject]:
        cause = f'"{check.subject}" has no published figure in the rows used, so it has no rank.'
        raise InputError(Problem(cause, "Ask the source for it, or add more years.", ("subject",)))
    if (count := int(kept.sum())) < _FEWEST:
        cause = f'a ranking needs at least three with figures, and "{check.who}" has {count}.'
        raise InputError(Problem(cause, 'To compare two, use "rates" or "compare".', ("who",)))
