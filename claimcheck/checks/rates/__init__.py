"""Two rates: "twice as likely", "no worse than the old one"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.rates import analysis, report, words
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import Tally, tally
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Rates(RatesKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Tally:
        return tally(self, rows)

    def measure(self, data: Tally, setting: Setting) -> Measured | None:
        return analysis.measure(self, data, setting)

    def variations(self, data: Tally, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data, setting)

    def voice(self, data: Tally, main: Measured, setting: Setting) -> Say:
        return words.voice(self, data, main, setting)

    def report(
        self, data: Tally, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
