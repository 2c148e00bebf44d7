"""Pooled studies: "trials show 43% more heart attacks"."""

from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.meta import analysis, report
from claimcheck.checks.meta.keys import MetaKeys
from claimcheck.checks.meta.pool import Pool, pool


class Meta(MetaKeys):
    prepare = pool
    variations = analysis.variations
    voice = report.voice
    report = report.report

    def measure(self, data: Pool, setting: Setting) -> Measured | None:
        return analysis.measure(data, self.method)
