"""A record: "the highest in 30 years", "an all-time low"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.record import analysis, report
from claimcheck.checks.record.keys import RecordKeys
from claimcheck.checks.record.standing import Standing, standing_of
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Record(RecordKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Standing:
        return standing_of(self, rows, setting)

    def measure(self, data: Standing, setting: Setting) -> Measured:
        return analysis.measure(self, data, setting)

    def variations(self, data: Standing, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data, setting, report.voice(self, data, setting))

    def voice(self, data: Standing, main: Measured, setting: Setting) -> Say:
        return report.voice(self, data, setting)

    def report(
        self, data: Standing, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
