"""A trend: "it is rising", "the rise has stopped"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.trend import analysis, forks, report
from claimcheck.checks.trend.analysis import Stretch
from claimcheck.checks.trend.keys import TrendKeys
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Trend(TrendKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Stretch:
        return analysis.prepare(self, rows, setting)

    def measure(self, data: Stretch, setting: Setting) -> Measured | None:
        return analysis.measure(self, data, setting)

    def variations(self, data: Stretch, setting: Setting) -> Iterator[Variation]:
        return forks.variations(self, data, setting)

    def voice(self, data: Stretch, main: Measured, setting: Setting) -> Say:
        return report.voice(self, data, main, setting)

    def report(
        self, data: Stretch, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
