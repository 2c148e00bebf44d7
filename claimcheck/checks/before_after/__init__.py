"""Before and after: "the stoplight cut accidents"."""

from collections.abc import Iterator

from claimcheck.checks.before_after import analysis, forks, report
from claimcheck.checks.before_after.keys import BeforeAfterKeys
from claimcheck.checks.before_after.split import Split
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class BeforeAfter(BeforeAfterKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Split:
        return analysis.prepare(self, rows, setting)

    def measure(self, data: Split, setting: Setting) -> Measured:
        return analysis.measure(data, self.method)

    def variations(self, data: Split, setting: Setting) -> Iterator[Variation]:
        return forks.variations(self, data, setting)

    def voice(self, data: Split, main: Measured, setting: Setting) -> Say:
        return report.voice(self, data, main, setting)

    def report(
        self, data: Split, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)

    def effect_text(self, measured: Measured, say: Say) -> str:
        """In percent where there is a ratio, which is how readers take a rise or a cut."""
        if ratio := measured.quantities.get("ratio"):
            return say("format.signed", text=say("format.change", value=ratio.value - 1))
        return super().effect_text(measured, say)
