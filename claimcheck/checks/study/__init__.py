"""A press release or an abstract, with no raw data: what a friendly statistician would say."""

from dataclasses import replace

from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.study import analysis, report
from claimcheck.checks.study.analysis import Published
from claimcheck.checks.study.keys import StudyKeys
from claimcheck.model.findings import Size
from claimcheck.stats.multiplicity import bonferroni
from claimcheck.stats.reported import p_after_peeking


class Study(StudyKeys):
    variations = analysis.variations
    voice = report.voice
    report = report.report

    def prepare(self, rows: None, setting: Setting) -> Published:
        return analysis.read(self)

    def measure(self, data: Published, setting: Setting) -> Measured | None:
        return analysis.measured(self, data)

    def p_of(self, measured: Measured) -> float:
        return bonferroni(p_after_peeking(measured.test.p, self.looks), self.tried)

    def size_of(self, measured: Measured) -> Size | None:
        """A plain `matters` is on the study's own scale, even if that is d or r."""
        scales = (measured.quantities.get(name) for name in ("difference", "cohens_d", "r"))
        own = {"difference": span} if (span := next(filter(None, scales), None)) else {}
        return super().size_of(replace(measured, quantities={**measured.quantities, **own}))
