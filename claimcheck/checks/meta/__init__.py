"""Pooled studies: "trials show 43% more heart attacks"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.meta import analysis, report
from claimcheck.checks.meta.keys import MetaKeys
from claimcheck.checks.meta.pool import Pool, pool
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Meta(MetaKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Pool:
        assert rows is not None
        return pool(self, rows, setting.claim)

    def measure(self, data: Pool, setting: Setting) -> Measured | None:
        return analysis.measure(data, self.method)

    def variations(self, data: Pool, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data, setting.say)

    def voice(self, data: Pool, main: Measured, setting: Setting) -> Say:
        return report.voice(self, data, main, setting)

    def report(
        self, data: Pool, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
