"""The other windows and methods that could fairly have been chosen for a trend."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

import numpy as np

from claimcheck.checks.common import series_report
from claimcheck.checks.common.check import Setting, Variation
from claimcheck.checks.trend import analysis
from claimcheck.checks.trend.analysis import Stretch
from claimcheck.checks.trend.keys import TrendKeys
from claimcheck.model.errors import InputError

_NEAR = 3
_FAIR_SHARE = 0.15
_GRID = 7


def variations(check: TrendKeys, stretch: Stretch, setting: Setting) -> Iterator[Variation]:
    say, ours = check.speaking_of(stretch.whole, 0, setting), check.changed(method=None)
    yield from series_report.other_bases(stretch.whole, say)
    yield Variation("method", "least_squares", {"method": "least_squares"}, "independent")
    yield Variation("method", "random_walk", {"method": "random_walk"}, "harshest")
    clock = stretch.whole.clock
    main = analysis.measure(ours, stretch, setting, quick=True)
    for choice, other, no_vote in (*_nearby(stretch), *_windows(stretch)):
        if not other.can_be_fitted:
            continue
        names = {"first": other.start, "last": other.stop - 1, "pause": other.pause or 0}
        label = say(f"forks.{choice}", **{k: clock.name(at, say) for k, at in names.items()})
        with suppress(InputError):
            found = analysis.measure(ours, other, setting, quick=True)
            no_longer = len(other.series) <= len(stretch.series)
            if no_longer and series_report.is_only_weaker(ours, found, main, setting):
                no_vote = no_vote or "as_large"
            yield Variation(choice, fork_id(choice, other), {}, no_vote, "", label, found)


def fork_id(choice: str, stretch: Stretch) -> str:
    return f"{choice}_{stretch.start}_{stretch.stop}" + f"_{stretch.pause}" * bool(stretch.pause)


def _nearby(stretch: Stretch) -> Iterator[tuple[str, Stretch, str]]:
    """Each end moved a little. A move that changes much of the window asks another question."""
    length = stretch.stop - stretch.start
    stride = max(1, length // 50)
    ends = {"start": stretch.start, "stop": stretch.stop, "pause": stretch.pause}
    for end, at in ((end, at) for end, at in ends.items() if at is not None):
        side = stretch.stop - stretch.pause if stretch.pause and end != "start" else length
        for move in (move * stride for move in range(-_NEAR, _NEAR + 1) if move):
            other = stretch.moved(**{end: at + move})
            shorter = other.stop - other.start < length
            fair = abs(move) <= max(_FAIR_SHARE * side, 0 if shorter else 1)
            no_vote = "" if fair else "shorter" if shorter else "other_window"
            yield "end" if end == "stop" else end, other, no_vote


def grid(stretch: Stretch) -> list[int]:
    """Periods spread over all the rows, among them the two ends of the window."""
    count, ours = len(stretch.whole), (stretch.start, stretch.stop - 1)
    spread = np.linspace(0, count - 1, _GRID).round().astype(int).tolist()
    apart = [at for at in spread if min(abs(at - end) for end in ours) > count / _GRID / 2]
    return sorted({0, *ours, *apart, count - 1})


def _windows(stretch: Stretch) -> Iterator[tuple[str, Stretch, str]]:
    ends = grid(stretch) if stretch.pause is None else (0, len(stretch.whole) - 1)
    for first, last in combinations(ends, 2):
        if (first, last + 1) != (stretch.start, stretch.stop):
            yield "window", stretch.moved(start=first, stop=last + 1), "other_window"
    if stretch.pause is not None and stretch.stop < len(stretch.whole):
        yield "window", stretch.moved(stop=len(stretch.whole)), "other_window"
