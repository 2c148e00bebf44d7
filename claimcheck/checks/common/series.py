"""One figure for each period, as the table gives it and per head or after inflation."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from claimcheck.checks.common.clock import Clock
from claimcheck.model.audit import Flag
from claimcheck.stats import baseline
from claimcheck.stats.estimate import Floats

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

    def __len__(self) -> int:
        return len(self.raw)

    def __getitem__(self, part: slice) -> Self:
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
