"""One figure for each period, as the table gives it and per head or after inflation."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from claimcheck.checks.common.clock import Clock
from claimcheck.model.audit import Flag
from claimcheck.stats import baseline
from claimcheck.stats.estimate import TIE, Codes, Floats, Mask
from claimcheck.stats.series import Fit

Basis = Literal["raw", "per", "price_index", "both"]


@dataclass(frozen=True)
class Series:
    """`raw` is multiplied by `scale` already. `basis` says which figure `values` is.

    Figures per head are for every `out_of` of `per`. Real ones are in the last period's prices.
    """

    clock: Clock
    raw: Floats
    per: Floats | None = None
    prices: Floats | None = None
    out_of: int = 1
    basis: Basis = "raw"
    unit: str = ""
    flags: tuple[Flag, ...] = ()
    counts: bool = False
    rows: Codes | None = None
    """How many rows of the table each period has."""

    def __len__(self) -> int:
        return len(self.raw)

    def __getitem__(self, part: slice | Mask) -> Self:
        per, prices = (None if each is None else each[part] for each in (self.per, self.prices))
        return replace(self, clock=self.clock[part], raw=self.raw[part], per=per, prices=prices)

    @property
    def bases(self) -> list[Basis]:
        """The figures that these columns can give, the most adjusted last."""
        per, real = self.per is not None, self.prices is not None
        given: dict[Basis, bool] = {"raw": True, "per": per, "price_index": real}
        given["both"] = per and real
        return [basis for basis, can in given.items() if can]

    def on(self, basis: Basis) -> Self:
        return replace(self, basis=basis)

    @cached_property
    def divisor(self) -> Floats:
        """What `raw` is divided by to give `values`."""
        divisor = np.ones(len(self))
        if self.per is not None and self.basis in ("per", "both"):
            divisor = divisor * self.per / self.out_of
        if self.prices is not None and self.basis in ("price_index", "both"):
            divisor = divisor * self.prices / self.prices[-1]
        return divisor

    @cached_property
    def values(self) -> Floats:
        return self.raw / self.divisor

    @property
    def logs(self) -> Floats:
        """Counts as the series engine takes them. The half lets a count be zero."""
        return np.log((self.raw + 0.5) / self.divisor)

    @cached_property
    def modelled(self) -> Floats:
        return self.logs if self.counts else self.values

    @cached_property
    def least_spread(self) -> float:
        """The noise that `modelled` must have, however neatly it lines up: counting or rounding."""
        if self.counts:
            return float((self.raw.mean() + 1) ** -0.5)
        gaps = np.diff(np.unique(self.values))
        gaps = gaps[gaps > TIE * np.abs(self.values).max()]
        return float(gaps.min() / 12**0.5) if len(gaps) else 0.0

    @property
    def yardstick(self) -> float:
        """A movement that the figures should be written finely enough to show."""
        whole = np.array_equal(self.values, self.values.round())
        return max(float(np.ptp(self.values)) / 2, 10.0 * whole)

    def steadied(self, *, counts: bool) -> tuple[Floats, bool]:
        """The figures on the scale where their noise is steadiest, and whether that is logs."""
        if counts:
            return self.logs, True
        return (np.log(self.values), True) if self.values.min() > 0 else (self.values, False)

    def unusual(self, start: int, end: int) -> int:
        """1 if the baseline `start` of a change up to `end` is unusually high, -1 if low, else 0.

        A December is judged among Decembers, so that an ordinary season is not called unusual.
        """
        seasons, kept = self.clock.seasons, np.arange(len(self))
        if seasons is not None and self.clock.grain in ("month", "quarter"):
            alike = np.flatnonzero(seasons == seasons[start])
            if end in alike:
                kept = alike
        first, last = (int(at) for at in np.searchsorted(kept, (start, end)))
        return baseline.unusual(self.values[kept], self.clock.steps[kept], first, last)


@dataclass(frozen=True)
class Working:
    """The series engine's fit of `term` to `y`. `way` is the sign that makes it the effect."""

    fit: Fit
    y: Floats
    term: Floats
    others: list[Floats]
    way: int = 1
