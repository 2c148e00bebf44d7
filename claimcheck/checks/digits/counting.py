"""How many figures are odd, against how many chance would give."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scipy import special

from claimcheck.checks.common import assembly
from claimcheck.checks.common.cell_counts import Counted
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.base import Say
from claimcheck.model.findings import Fact, Flip, Role
from claimcheck.stats import round_shares
from claimcheck.stats.cells import Cells, beyond
from claimcheck.stats.estimate import Floats, Mask, Range, Tested, Z, valid_p
from claimcheck.stats.one_rate import at_least

BENFORD_SLACK = 0.08
"""Honest figures follow Benford's law only roughly: a Cohen's w this small is normal."""


@dataclass(frozen=True)
class Surplus:
    """Of `rows` figures, `seen` are of the sort in question. `sd` is the spread by chance."""

    rows: float
    seen: float
    due: float
    sd: float
    p: float

    @classmethod
    def of(cls, seen: int, chances: Floats) -> "Surplus":
        p = round_shares.upper_tail(seen, chances)
        return cls(len(chances), seen, float(chances.sum()), round_shares.spread(chances), p)

    @classmethod
    def among(cls, cells: Cells, digits: Mask) -> "Surplus":
        """Of the figures that have one of these digits."""
        seen, due = float(cells.observed[digits].sum()), float(cells.expected[digits].sum())
        share = min(due / cells.total, 1)
        p = valid_p(at_least(seen, cells.total, share))
        return cls(cells.total, seen, due, math.sqrt(due * (1 - share)), p)

    def measured(self, method: str) -> Measured:
        gap = round(self.seen - self.due, 9)
        # A real surplus varies too, which the spread under chance leaves out.
        reach = Z * math.sqrt(self.sd**2 + max(gap, 0) * (1 - self.seen / self.rows))
        ends = gap, max(gap - reach, min(gap, -self.due)), gap + reach
        quantities = {"excess": Range(*ends)}
        if self.due > 1e-6:
            quantities["ratio"] = Range(*(max(1 + end / self.due, 0) for end in ends))
        test = Tested(gap, self.p, ends[1], ends[2], self.sd or None)
        return Measured(method, test, quantities, one_sided=1, detail=self)

    def facts(self, say: Say) -> Iterator[Fact]:
        figures: dict[str, tuple[float, Role]] = {
            "rows": (self.rows, "total"),
            "odd": (self.seen, "count"),
            "usual": (self.due, "level"),
            "share": (self.seen / self.rows, "share"),
            "usual_share": (self.due / self.rows, "share"),
        }
        return (assembly.fact(*pair, say(f"facts.{name}"), say) for name, pair in figures.items())

    def flip(self, level: float, say: Say) -> Flip:
        """By the normal curve, so it is given as approximate."""
        line = self.due + 0.5 - float(special.ndtri(level)) * self.sd
        change = max(math.ceil(abs(self.seen - line)), 1)
        return Flip(text=say("flip", change=change, clear=self.p <= level))


def any_digit(
    counted: Counted, method: str | None, roughly: bool, draws: int, setting: Setting
) -> Measured:
    """Tests all the digits at once. The excess is the surplus of those that are too common.

    They are picked after the fact, so it has no range.
    """
    cells = counted.cells
    found = counted.test(method or counted.our_method, draws, setting)
    if roughly:
        p = max(found.test.p, beyond(cells.statistic, cells.df, cells.total * BENFORD_SLACK**2))
        found = Measured("rough_benford", replace(found.test, p=valid_p(p)))
    surplus = Surplus.among(cells, cells.observed > cells.expected)
    gap = surplus.seen - surplus.due
    return replace(
        found, test=Tested(gap, found.test.p), quantities={"excess": Range(gap)}, detail=surplus
    )
