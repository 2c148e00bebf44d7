"""A record: "the highest in 30 years", "an all-time low"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.record import analysis, report
from claimcheck.checks.record.keys import RecordKeys
from claimcheck.checks.record.standing import Standing, standing_of
from claimcheck.model.base import Say


class Record(RecordKeys):
    prepare = standing_of
    measure = analysis.measure
    report = report.report

    def variations(self, data: Standing, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data, setting, report.voice(self, data, setting))

    def voice(self, data: Standing, main: Measured, setting: Setting) -> Say:
        return report.voice(self, data, setting)
