"""Too many round percentages: the count, its forks and its charts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from claimcheck.checks.common import charts
from claimcheck.checks.common.check import Setting, Variation
from claimcheck.checks.digits.counting import Surplus
from claimcheck.model.base import Say
from claimcheck.model.figures import Figure, Plot, Trace
from claimcheck.stats import round_shares
from claimcheck.stats.digits import Wholes
from claimcheck.stats.estimate import Floats

_WITHIN = 5
"""A share is round within this many hundredths of a point."""


@dataclass(frozen=True)
class Percents:
    events: Wholes
    totals: Wholes
    _worked_out: dict[tuple[int, int], tuple[Floats, Floats]] = field(default_factory=dict)

    def chances(self, multiple: int, within: int) -> tuple[Floats, Floats]:
        if (key := (multiple, within)) not in self._worked_out:
            self._worked_out[key] = round_shares.chances(self.events, self.totals, *key)
        return self._worked_out[key]

    def surplus(self, multiple: int, within: int = _WITHIN, evenly: bool = False) -> Surplus:
        seen = int(round_shares.is_round(self.events, self.totals, multiple, within).sum())
        if evenly:
            return Surplus.of(seen, np.full(len(self.events), within / 50 / multiple))
        return Surplus.of(seen, self.chances(multiple, within)[0])

    def at_each(self, events: Wholes, multiple: int) -> Floats:
        """How many of these counts give each round percentage."""
        hit = round_shares.is_round(events, self.totals, multiple, _WITHIN)
        percents = round_shares.nearest_percent(events, self.totals, multiple)[hit]
        return np.bincount(percents // multiple, minlength=100 // multiple + 1).astype(float)


def variations(data: Percents, own: int, say: Say) -> Iterator[Variation]:
    yield Variation("method", "even_spread", {"method": "even_spread"}, "ignores_totals")
    for within in (3, 7, 10):
        label = say("forks.within", within=within / 100)
        found = data.surplus(own, within).measured("exact")
        yield Variation("nearness", f"within_{within}", {}, label=label, measured=found)
    for other in (multiple for multiple in (1, 5, 10) if multiple != own):
        label = say("forks.multiple", other=other)
        yield Variation(
            "multiple", f"multiple_{other}", {"multiple": other}, "another_question", label=label
        )


def figures(
    data: Percents, multiple: int, lineup: bool, setting: Setting, say: Say
) -> Iterator[Figure]:
    percents, due = np.arange(0, 101, multiple), data.chances(multiple, _WITHIN)[1]
    shown = (due >= due.max() / 500) | (data.at_each(data.events, multiple) > 0)

    def bars(events: Wholes) -> tuple[Trace, ...]:
        x, seen, usual = percents[shown], data.at_each(events, multiple)[shown], due[shown]
        return (
            charts.trace("bars", x, seen),
            charts.trace("bars", x, seen * (seen > usual + 3 * np.sqrt(usual) + 1), accent=True),
            charts.trace("line", x, usual, label=say("cells.expected")),
        )

    yield Plot(
        **charts.captions("chart.percents", say),
        traces=bars(data.events),
        axis=say("chart.percents.axis"),
        y_axis=say("cells.chart.y_axis"),
    )
    if lineup:
        shares = data.events / data.totals
        yield charts.plot_lineup(
            bars(data.events), lambda rng: bars(rng.binomial(data.totals, shares)), setting, say
        )
