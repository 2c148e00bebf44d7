"""How often would trades on other dates have been timed as well?

Trades close together are one decision, so they move together: each such block is shifted round the
calendar, independently of the others. The blocks' distributions are convolved, not simulated.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from math import prod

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
    """Each stock's daily scores, the common day on which they `start` and, if trading was ever
    barred, the days when it was `open`.
    """

    scores: list[Floats]
    start: Codes
    open: list[Mask] | None = None

    @cached_property
    def common(self) -> "Calendar":
        """Every stock over the same days, and shut where it has no scores.

        Stocks move together, so a shift must take them all to the same dates.
        """
        ends = self.start + [len(scores) for scores in self.scores]
        pads = list(zip(self.start.tolist(), (ends.max() - ends).tolist(), strict=True))
        if not np.any(pads):
            return self
        is_open = self.open or [np.ones(len(scores), bool) for scores in self.scores]
        scores, is_open = (list(map(np.pad, each, pads)) for each in (self.scores, is_open))
        return Calendar(scores, self.start * 0, is_open)

    def _shifted(self, series: list[Floats] | list[Mask], kind: type) -> NDArray[np.generic]:
        """Indexed by stock, day and shift."""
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
        calendar = self
        if stock.min() != stock.max():
            calendar, day = self.common, day + self.start[stock]
        days = len(calendar.scores[stock[0]])
        total, allowed = np.zeros(days, np.float32), np.ones(days, bool)
        for part in _parts(len(day)):
            where = stock[part], day[part], slice(days)
            total += weight[part].astype(np.float32) @ calendar.shifted_scores[where]
            if calendar.shifted_open is not None:
                is_open = calendar.shifted_open[where]
                allowed &= is_open[is_open[:, 0]].all(0)
        return np.asarray(np.rint(total[allowed]).astype(np.intp))


@dataclass(frozen=True)
class Timed:
    """For each person: the one-sided `p`, the true chance of its being 0.05 or less, the smallest
    p that their trades could have reached, and how many separate `blocks` they fall in.
    """

    p: Floats
    lucky: Floats
    best: Floats
    blocks: NDArray[np.intp]


class _Block:
    """The totals of one shape of block under every shift, and their distribution."""

    def __init__(self, totals: NDArray[np.intp]) -> None:
        self.totals = totals - totals.min()
        self.chances = np.bincount(self.totals) / len(totals)
        self.reach, self.best = len(self.chances) - 1, float(self.chances[-1])
        self._transforms: dict[int, NDArray[np.complex128]] = {}

    def transform(self, size: int) -> NDArray[np.complex128]:
        if size not in self._transforms:
            self._transforms[size] = np.fft.rfft(self.chances, size)
        return self._transforms[size]


def _blocks(trades: Trades, calendar: Calendar, starts: Codes) -> Iterator[tuple[_Block, int]]:
    """Each block, and its real total. Small ones of the same shape share their working."""
    known: dict[object, _Block] = {}
    stocks, days, weights = (
        column.tolist() for column in (trades.stock, trades.day, trades.weight)
    )
    for start, end in pairwise([*starts.tolist(), len(days)]):
        stock, own = stocks[start], slice(start, end)
        shared = end - start < 3 and calendar.open is None and stock == stocks[end - 1]
        origin = days[start] if shared else 0
        shape = (stock, days[end - 1] - origin, *weights[own]) if shared else None
        if (block := known.get(shape)) is None:
            totals = calendar.totals(
                trades.stock[own], trades.day[own] - origin, trades.weight[own]
            )
            block = _Block(totals)
            if shared and len(known) < _MOST_KEPT:
                known[shape] = block
        yield block, block.totals.item(origin)


def _tail(blocks: list[tuple[_Block, int]]) -> tuple[float, float, float]:
    """One person's p, chance of looking lucky and best possible p."""
    reach = sum(block.reach for block, _ in blocks)
    size = 1 << max(reach.bit_length(), 1)
    product = np.ones(size // 2 + 1, complex)
    for block, _ in blocks:
        product *= block.transform(size)
    from_top = np.cumsum(np.fft.irfft(product, size)[reach::-1])
    lucky, best = int(from_top.searchsorted(LEVEL, "right")), prod(b.best for b, _ in blocks)
    p = from_top[reach - sum(real for _, real in blocks)]
    return min(max(p, best, _FLOOR), 1), from_top[lucky - 1] if lucky else 0, best


def well_timed(trades: Trades, calendar: Calendar, apart: int) -> Timed:
    """Trades by one person less than `apart` days from the last are in the same block."""
    order = np.lexsort((trades.weight, trades.stock, trades.when, trades.who))
    trades = trades[order]
    starts = np.flatnonzero(
        np.append(True, (np.diff(trades.who) > 0) | (np.diff(trades.when) >= apart))
    )
    counts = np.bincount(trades.who[starts])
    # A person's scale is arbitrary, and a block of thousands would need millions of steps.
    heaviest = np.maximum.reduceat(
        np.add.reduceat(np.abs(trades.weight), starts), np.cumsum(counts) - counts
    )
    scales = np.maximum(heaviest / _HEAVIEST, 1)
    trades = replace(trades, weight=trades.weight / scales[trades.who])
    blocks = _blocks(trades, calendar, starts)
    found = np.array([_tail(list(islice(blocks, count))) for count in counts.tolist()])
    return Timed(found[:, 0], np.maximum(found[:, 1], 0), found[:, 2], counts)


def crowd_p(trades: Trades, calendar: Calendar) -> float:
    """Were everyone's trades, taken together, well timed? Colleagues trade on the same days, so
    all the trades are shifted as one. Those that land on a barred day sit that shift out.
    """
    day, calendar = trades.day + calendar.start[trades.stock], calendar.common
    days = len(calendar.scores[0])
    places, which = np.unique(trades.stock.astype(int) * days + day, return_inverse=True)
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
