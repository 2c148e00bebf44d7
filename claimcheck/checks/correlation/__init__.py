"""Two measures that go together: "The more X, the more Y"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.correlation import analysis, report, words
from claimcheck.checks.correlation.keys import CorrelationKeys
from claimcheck.checks.correlation.pairs import Pairs, pairs
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Correlation(CorrelationKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Pairs:
        assert rows is not None
        return pairs(self, rows, setting)

    def measure(self, data: Pairs, setting: Setting) -> Measured | None:
        return analysis.measure(self, data, setting)

    def variations(self, data: Pairs, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data, setting)

    def effect_text(self, measured: Measured, say: Say) -> str:
        text = super().effect_text(measured, say)
        return text if "r" in measured.quantities else say("slope_only", text=text)

    def voice(self, data: Pairs, main: Measured, setting: Setting) -> Say:
        return words.voice(self, data, main, setting)

    def report(
        self, data: Pairs, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
