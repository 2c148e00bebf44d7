"""Two measures that go together: "The more X, the more Y"."""

from claimcheck.checks.common.check import Measured
from claimcheck.checks.correlation import analysis, report, words
from claimcheck.checks.correlation.keys import CorrelationKeys
from claimcheck.checks.correlation.pairs import pairs
from claimcheck.model.base import Say


class Correlation(CorrelationKeys):
    prepare = pairs
    measure = analysis.measure
    variations = analysis.variations
    voice = words.voice
    report = report.report

    def effect_text(self, measured: Measured, say: Say) -> str:
        text = super().effect_text(measured, say)
        return text if "r" in measured.quantities else say("slope_only", text=text)
