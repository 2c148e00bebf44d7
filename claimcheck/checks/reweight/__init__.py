"""A share of a population, from a lopsided sample: "56% in Wyoming agree"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.reweight import analysis, report
from claimcheck.checks.reweight.cells import cells
from claimcheck.checks.reweight.keys import ReweightKeys
from claimcheck.checks.reweight.survey import Survey, survey
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Reweight(ReweightKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Survey:
        assert rows is not None
        return survey(self, cells(self, rows))

    def measure(self, data: Survey, setting: Setting) -> Measured | None:
        return analysis.measure(self, data, setting.claim)

    def variations(self, data: Survey, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data)

    def voice(self, data: Survey, main: Measured, setting: Setting) -> Say:
        return report.voice(self, data, main, setting)

    def report(
        self, data: Survey, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
