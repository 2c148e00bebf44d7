"""A series cut in two, and what the comparison of its halves allows for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from claimcheck.checks.common.series import Series
from claimcheck.stats.estimate import Floats, Mask

TRIGGER = 2
"""How many periods before the change are taken to be the bad spell that prompted it."""
ENOUGH_FOR_TREND = 6


@dataclass(frozen=True)
class Split:
    """`at` is the first period after. The `trigger` periods before it do not count as usual ones.

    `window` is where the series lies in `whole`.
    """

    whole: Series
    window: slice
    at: int
    control: Floats | None = None
    trend: bool = False
    seasons: bool = True
    trigger: int = 0

    @cached_property
    def series(self) -> Series:
        return self.whole[self.window]

    @cached_property
    def after(self) -> Mask:
        return np.arange(len(self.series)) >= self.at

    @property
    def has_baseline(self) -> bool:
        return self.at > self.trigger

    @cached_property
    def usual(self) -> Mask:
        """The periods to compare with: the bad spell itself, if there is nothing else."""
        return np.arange(len(self.series)) < self.at - self.trigger * self.has_baseline

    @cached_property
    def in_logs(self) -> bool:
        """A control of another size can be compared only in proportion."""
        if self.control is None or self.series.counts:
            return self.series.counts
        return bool(min(self.series.values.min(), self.control.min()) > 0)

    @cached_property
    def control_modelled(self) -> Floats:
        if self.control is None:
            return np.zeros(len(self.series))
        return np.log(self.control + self.series.counts / 2) if self.in_logs else self.control

    @cached_property
    def y(self) -> Floats:
        series = self.series
        own = np.log(series.values) if self.in_logs and not series.counts else series.modelled
        return own - self.control_modelled

    @cached_property
    def background(self) -> list[Floats]:
        """The terms for the trend and the seasons."""
        clock = self.series.clock
        seasonal = self.seasons and len(clock) > len(clock.season_terms) + 4
        return [*[clock.steps] * self.trend, *(clock.season_terms if seasonal else [])]

    @cached_property
    def others(self) -> list[Floats]:
        periods = np.arange(len(self.series))
        bad_spell = periods[~self.usual & ~self.after]
        return [*self.background, *((periods == index) * 1.0 for index in bad_spell)]

    @property
    def least_spread(self) -> float:
        """Counts with no control have an exact test for a floor instead."""
        series = self.series
        if series.counts:
            return (
                0.0
                if self.control is None
                else float(np.hypot(series.least_spread, (self.control.mean() + 1) ** -0.5))
            )
        return series.least_spread / float(series.values.mean() if self.in_logs else 1)

    def means(self, values: Floats) -> tuple[float, float]:
        """The average after, and over all the periods before."""
        return float(values[self.after].mean()), float(values[~self.after].mean())
