"""Who stands out in a league table, and how sure each place in it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.screen import Screened, around
from claimcheck.checks.ranking.keys import RankingKeys
from claimcheck.checks.ranking.units import Units
from claimcheck.model.base import fold
from claimcheck.stats import league as leagues
from claimcheck.stats import shrinkage, two_rates
from claimcheck.stats.estimate import LEVEL, TIE, Floats, Range, Z
from claimcheck.stats.league import League
from claimcheck.stats.shrinkage import Spread

_DRAWS, _FEWEST_DRAWS, _MOST_FIGURES = 1_000, 80, 2_000_000
_WIDEST_SPREAD = 50
_ENDS = (LEVEL / 2, 1 - LEVEL / 2)
_SINGLES_OUT = re.compile(r"outlier|stand(s|ing)? out|stood out|singled|abnormal|unusual")


@dataclass(frozen=True)
class Table:
    """`ordinary` is the spread among those that do not stand out. `draws` are of the true rates,
    a row for each draw, and `shrunken` is each unit's likeliest one.
    """

    league: League
    ordinary: Spread
    shrunken: Floats
    draws: Floats

    def true_ranks(self, member: int) -> Floats:
        return np.asarray(1.0 + (self.draws > self.draws[:, [member]]).sum(1))


def rank_of(rates: Floats, member: int, side: int = 1) -> int:
    """Those that tie share the best of their places."""
    return 1 + int((side * (rates - rates[member]) > TIE * abs(rates[member])).sum())


def level_with(rates: Floats, member: int) -> int:
    """How many others tie with this one."""
    return len(rates) + 1 - rank_of(rates, member) - rank_of(rates, member, -1)


def rank_range(data: Units, table: Table, member: int) -> Range:
    """Each withheld count that could be above this one lowers the worst place it could have."""
    rank = rank_of(data.league.rates, member)
    low, high = np.quantile(table.true_ranks(member), _ENDS, method="nearest")
    last = len(data.league.rates) + len(data.hidden)
    return Range(rank, min(low, rank), min(max(high, rank) + len(data.rivals(member, 1)), last))


def _cautious(data: Units) -> League:
    """A count that is partly withheld is taken to be as ordinary as it could be."""
    league = data.league
    if league.family == "average":
        return league
    rates = np.clip(league.pooled, league.rates, data.ceilings)
    return replace(
        league, amounts=np.where(rates > league.rates, rates * league.sizes, league.amounts)
    )


def _evened(values: Floats) -> Iterator[Floats]:
    """Scales that undo skew: waits and prices have a floor, and scores can pile up at a ceiling."""
    if values.min() >= 0:
        yield np.log(values) if values.min() else np.sqrt(values)
    if np.count_nonzero(values == values.max()) >= max(3, len(values) / 20):
        yield -np.sqrt(values.max() - values)


def _standing_out(league: League, subject: int | None) -> tuple[Floats, Spread]:
    """An average must stand out on every fair scale."""
    p, ordinary = leagues.standing_out(league, subject)
    for values in _evened(league.amounts) if league.family == "average" else ():
        other = leagues.standing_out(leagues.averages(values, league.sizes), subject)[0]
        p = np.copysign(np.maximum(np.abs(p), np.abs(other)), p)
    return p, ordinary


def _errors(league: League, ordinary: Spread) -> Floats:
    if league.family == "average":
        return np.sqrt(ordinary.weights @ ordinary.noise / league.sizes)
    rates = (league.amounts + 1) / (league.sizes + 2 * (league.family == "binomial"))
    return np.sqrt(rates * (1 - rates * (league.family == "binomial")) / league.sizes)


def others_rates(league: League) -> Floats:
    """For each unit, the rate of all the others taken together."""
    amounts = league.rates * league.sizes
    return np.asarray((amounts.sum() - amounts) / (league.sizes.sum() - league.sizes))


def against_others(league: League, member: int, error: float) -> dict[str, Range]:
    rate, others = league.rates[member], others_rates(league)[member]
    spans = {"difference": around(rate - others, error)}
    if others > 0 and rate >= 0:
        low, high = max(rate - Z * error, 0), rate + Z * error
        spans["ratio"] = Range(rate / others, low / others, high / others)
    return spans


def _rate(data: Units, member: int, error: float) -> Range:
    league = data.league
    events, size = league.amounts[member], league.sizes[member]
    if league.family == "average":
        return around(events, error)
    if league.family == "binomial" and size % 1 == 0:
        return two_rates.rate_range(int(events), int(size))
    low, high = np.nan_to_num(special.gammaincinv([events, events + 1], _ENDS)) / size
    return Range(events / size, min(low, events / size), high)


def _with_limits(value: float, draws: Floats) -> Range:
    low, high = np.quantile(draws, _ENDS)
    return Range(float(value), min(low, value), max(high, value))


def _of_subject(data: Units, table: Table, subject: int, error: float) -> dict[str, Range]:
    return {
        "rank": rank_range(data, table, subject),
        "rank_from_bottom": Range(rank_of(data.league.rates, subject, -1)),
        "rate": _rate(data, subject, error),
        "shrunken_rate": _with_limits(table.shrunken[subject], table.draws[:, subject]),
        **against_others(data.league, subject, error),
    }


def _of_table(rates: Floats, draws: Floats) -> dict[str, Range]:
    found = {"spread": Range(rates.max() / rates.min())} if rates.min() > 0 else {}
    if rates.max() > 0 and draws.min() > 0:
        spreads = draws.max(1) / draws.min(1)
        # With few events the true rates are barely bounded, and their ratio says nothing.
        if np.median(spreads) <= 2 * found.get("spread", Range(_WIDEST_SPREAD)).value:
            found["shrunken_spread"] = _with_limits(float(np.median(spreads)), spreads)
    return found | {"highest": Range(rates.max()), "lowest": Range(rates.min())}


def _quantities(check: RankingKeys, data: Units, table: Table, errors: Floats) -> dict[str, Range]:
    whole = _of_table(data.league.rates, table.draws)
    if (subject := data.members.subject) is None:
        return whole
    asked = {name: span for name, span in whole.items() if name in (*check.claimed, "spread")}
    return _of_subject(data, table, subject, errors[subject]) | asked


def screen(
    check: RankingKeys, data: Units, method: str | None, setting: Setting
) -> Screened | None:
    league = _cautious(data)
    if method == "funnel":
        ours = data.results.get(None) or screen(check, data, None, setting)
        if ours is None or league.family == "average":
            return None
        p = league.alone()
        return replace(ours, p=np.abs(p), sides=np.sign(p))
    # In order of size and figure, so that the draws do not depend on what the units are called.
    order = np.lexsort((league.amounts, league.sizes))
    p, ordinary = _standing_out(league, data.members.subject)
    (values, variances), spread = league.estimates(), league.spread()
    count = int(np.clip(_MOST_FIGURES // len(p), _FEWEST_DRAWS, _DRAWS))
    draws = shrinkage.true_figures(values[order], variances[order], spread, count, setting.rng())
    shrunken = league.rate_at(shrinkage.shrunken(values, variances, spread)[0])
    table = Table(data.league, ordinary, shrunken, league.rate_at(draws[:, np.argsort(order)]))
    errors = _errors(league, ordinary)
    # That units differ is no support for a claim that one of them is an outlier.
    crowd = 1.0 if _SINGLES_OUT.search(fold(setting.claim)) else leagues.all_alike(league)
    return Screened(
        data.members,
        np.abs(p),
        np.full(len(p), LEVEL),
        data.league.rates - others_rates(data.league),
        errors,
        crowd,
        _quantities(check, data, table, errors),
        sides=np.sign(p),
        working=table,
    )
