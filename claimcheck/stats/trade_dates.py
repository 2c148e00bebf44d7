"""How often would trades on other dates have been timed as well?

Trades close together are one decision, so they move together: each such block is shifted round the
calendar, independently of the others. The blocks' distributions are convolved, not simulated.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from claimcheck.stats.estimate import LEVEL, Codes, Floats, Mask

_STEPS = 12
"""Scores are rounded to this many steps a standard deviation, real and shifted ones alike."""
_FLOOR = 1e-13
"""Smaller tails are lost in the rounding error of the Fourier transform."""
_HEAVIEST = 12
_MOST_KEPT = 4_000
_AT_ONCE = 2_000


def day_scores(daily: Floats, window: int) -> Floats:
    """Each day's log return over the next `window` days, in units of those days' own movement.

    Without that scaling, whoever trades in turbulent times would look extraordinary.
    """
    runs = sliding_window_view(daily, window)
    return np.asarray(runs.sum(1) / np.maximum(np.sqrt(np.einsum("ij,ij->i", runs, runs)), 1e-12))


def _parts(count: int) -> list[slice]:
    return [slice(start, start + _AT_ONCE) for start in range(0, count, _AT_ONCE)]


@dataclass(frozen=True)
class Trades:
    """`day` counts within the `stock`'s own scores, and `when` on a calendar common to all stocks.

    `weight` is positive for a purchase and negative for a sale, and at most 1 in size.
    """

    who: Codes
    stock: Codes
    day: Codes
    when: Codes
    weight: Floats

    def __getitem__(self, which: Codes | Mask) -> "Trades":
        return Trades(*(column[which] for column in vars(self).values()))


@dataclass(frozen=True)
class Calendar:
    """Each stock's daily scores and, if trading was ever barred, the days when it was `open`."""

    scores: list[Floats]
    open: list[Mask] | None = None

    def _shifted(self, series: list[Floats] | list[Mask], kind: type) -> NDArray[np.generic]:
        """Indexed by stock, day and shift. A shorter series comes round sooner."""
        days = max(map(len, series))
        twice: NDArray[np.generic] = np.array([np.resize(one, 2 * days) for one in series], kind)
        return sliding_window_view(twice, days, axis=1)

    @cached_property
    def shifted_scores(self) -> NDArray[np.float32]:
        return self._shifted([one * _STEPS for one in self.scores], np.float32)  # type: ignore[return-value]

    @cached_property
    def shifted_open(self) -> Mask | None:
        return self._shifted(self.open, bool) if self.open else None  # type: ignore[return-value]

    def totals(self, stock: Codes, day: Codes, weight: Floats) -> NDArray[np.intp]:
        """A block's total score under every allowed shift, the first being no shift."""
        total = np.zeros(self.shifted_scores.shape[-1], np.float32)
        for part in _parts(len(day)):
            total += weight[part].astype(np.float32) @ self.shifted_scores[stock[part], day[part]]
        if self.shifted_open is not None:
            is_open = self.shifted_open[stock, day]
            total = total[is_open[is_open[:, 0]].all(0)]
        return np.asarray(np.rint(total).astype(np.intp))


@dataclass(frozen=True)
class Timed:
    """For each person: the one-sided `p`, the true chance of its being 0.05 or less, the smallest
    p that their trades could have reached, and how many separate `blocks` they fall in.
    """

    p: Floats
    lucky: Floats
    best: Floats
    blocks: NDArray[np.intp]


class _Blocks:
    """The blocks' distributions. Blocks of one shape, wherever they start, share theirs."""

    def __init__(self, trades: Trades, calendar: Calendar) -> None:
        self._trades, self._calendar = trades, calendar
        self._known: dict[object, tuple[NDArray[np.intp], int, Floats, dict[int, Floats]]] = {}
        self._columns = [c.tolist() for c in (trades.stock, trades.day, trades.weight)]

    def at(self, start: int, end: int) -> tuple[int, Floats, dict[int, Floats]]:
        """A block's real total above its lowest, the chance of each total, and its transforms."""
        stocks, days, weights = (column[start:end] for column in self._columns)
        moves = self._calendar.open is None and min(stocks) == max(stocks)
        origin = days[0] if moves else 0
        shape = (*stocks, *[day - origin for day in days], *weights)
        if (known := self._known.get(shape)) is None:
            trades = self._trades
            totals = self._calendar.totals(
                trades.stock[start:end], trades.day[start:end] - origin, trades.weight[start:end]
            )
            if moves:
                totals = totals[: len(self._calendar.scores[stocks[0]])]
            lowest = int(totals.min())
            known = totals, lowest, np.bincount(totals - lowest) / len(totals), {}
            if end - start < 3 and len(self._known) < _MOST_KEPT:
                self._known[shape] = known
        return int(known[0][origin]) - known[1], known[2], known[3]

    def tail(self, edges: list[int]) -> tuple[float, float, float]:
        """One person's p, chance of looking lucky and best possible p."""
        blocks = [self.at(start, end) for start, end in pairwise(edges)]
        reach = sum(len(chances) - 1 for _, chances, _ in blocks)
        size = 1 << max(reach.bit_length(), 1)
        product, best = np.ones(size // 2 + 1, complex), 1.0
        for _, chances, transforms in blocks:
            if size not in transforms:
                transforms[size] = np.fft.rfft(chances, size)  # type: ignore[assignment]
            product *= transforms[size]
            best *= chances[-1]
        from_top = np.cumsum(np.fft.irfft(product, size)[reach::-1])
        lucky = int(np.searchsorted(from_top, LEVEL, "right"))
        p = from_top[reach - sum(real for real, _, _ in blocks)]
        return min(max(p, best, _FLOOR), 1), from_top[lucky - 1] if lucky else 0, best


def well_timed(trades: Trades, calendar: Calendar, apart: int) -> Timed:
    """Trades by one person less than `apart` days from the last are in the same block."""
    order = np.lexsort((trades.weight, trades.stock, trades.when, trades.who))
    trades = trades[order]
    starts = np.flatnonzero(
        np.append(True, (np.diff(trades.who) > 0) | (np.diff(trades.when) >= apart))
    )
    counts = np.bincount(trades.who[starts])
    firsts = [0, *np.cumsum(counts).tolist()]
    # A person's scale is arbitrary, and a block of thousands would need millions of steps.
    heaviest = np.maximum.reduceat(np.add.reduceat(np.abs(trades.weight), starts), firsts[:-1])
    scales = np.maximum(heaviest / _HEAVIEST, 1)
    trades = replace(trades, weight=trades.weight / scales[trades.who])
    edges, blocks = [*starts.tolist(), len(order)], _Blocks(trades, calendar)
    found = np.array([blocks.tail(edges[first : last + 1]) for first, last in pairwise(firsts)])
    return Timed(found[:, 0], np.maximum(found[:, 1], 0), found[:, 2], counts)


def crowd_p(trades: Trades, calendar: Calendar) -> float:
    """Were everyone's trades, taken together, well timed? Colleagues trade on the same days, so
    all the trades are shifted as one. Those that land on a barred day sit that shift out.
    """
    days = max(map(len, calendar.scores))
    places, which = np.unique(trades.stock.astype(int) * days + trades.day, return_inverse=True)
    weights = np.bincount(which, trades.weight)
    total, counted = np.zeros(days), np.zeros(days)
    for part in _parts(len(places)):
        where = np.divmod(places[part], days)
        is_open = True if calendar.shifted_open is None else calendar.shifted_open[where]
        scores = calendar.shifted_scores[where]
        total += weights[part] @ (scores * is_open)
        counted += np.abs(weights[part]) @ np.broadcast_to(is_open, scores.shape)
    average = total / np.maximum(counted, 1e-9)
    return float(np.mean(average >= average[0] - 1e-6))
