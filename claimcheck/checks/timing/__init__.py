"""Timing: "executives' good luck".

Each person's trades are set against the same trades on other dates. That assumes only that, for
someone who knew nothing, other dates would have been as likely.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.timing import analysis, report, trades
from claimcheck.checks.timing.keys import TimingKeys
from claimcheck.checks.timing.trades import Dealings
from claimcheck.stats.estimate import Range

_WINDOWS = {0.25: "another_question", 0.5: "", 0.75: "", 1.5: "", 3: "another_question"}
"""Multiples of the window. A rise within a month need not show in a week, or last a quarter."""


class Timing(TimingKeys):
    prepare = trades.read
    screen = analysis.screen
    voice = report.voice
    report = report.report

    def measure(self, data: Dealings, setting: Setting) -> Measured | None:
        measured = super().measure(data, setting)
        if not measured or self.subject or measured.family == 1 or not measured.detail.flagged:
            return measured
        theirs = np.isin(data.trades.who, measured.detail.flagged)
        gain = Range(analysis.gains(self, data, self.method == "market")[theirs].mean())
        first, *rest = measured.quantities.items()
        return replace(measured, quantities=dict([first, ("flagged_gain", gain), *rest]))

    def variations(self, data: Dealings, setting: Setting) -> Iterator[Variation]:
        yield from super().variations(data, setting)
        windows = {round(times * self.window): no_vote for times, no_vote in _WINDOWS.items()}
        for window, no_vote in windows.items():
            if 0 < window <= 500 and window != self.window:
                label, keys = setting.say("forks.window", days=window), {"window": window}
                yield Variation(
                    "window", f"window-{window}", keys, no_vote, "window" * (not no_vote), label
                )
        if self.prices.market:
            yield Variation("market", "market", {"method": "market"}, caveat="market")
        if self.quantity:
            yield Variation("size", "weighted", {"method": "weighted"}, "another_question")
        yield Variation("dates", "random_dates", {"method": "random_dates"}, "random_dates")
