"""Before and after: "the stoplight cut accidents"."""

from claimcheck.checks.before_after import analysis, forks, report
from claimcheck.checks.before_after.keys import BeforeAfterKeys
from claimcheck.checks.before_after.split import Split
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.base import Say


class BeforeAfter(BeforeAfterKeys):
    prepare = analysis.prepare
    variations = forks.variations
    voice = report.voice
    report = report.report

    def measure(self, data: Split, setting: Setting) -> Measured:
        return analysis.measure(data, self.method)

    def effect_text(self, measured: Measured, say: Say) -> str:
        """In percent where there is a ratio, which is how readers take a rise or a cut."""
        if ratio := measured.quantities.get("ratio"):
            return say("format.signed", text=say("format.change", value=ratio.value - 1))
        return super().effect_text(measured, say)
