"""A model's record on cases that it had not seen: "Searches predict flu"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.prediction import analysis, report
from claimcheck.checks.prediction.keys import PredictionKeys
from claimcheck.checks.prediction.trial import Trial, trial
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Prediction(PredictionKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Trial:
        assert rows is not None
        return trial(self, rows, setting)

    def measure(self, data: Trial, setting: Setting) -> Measured | None:
        return analysis.measure(self, data)

    def variations(self, data: Trial, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data, setting)

    def voice(self, data: Trial, main: Measured, setting: Setting) -> Say:
        return report.voice(self, data, main, setting)

    def report(
        self, data: Trial, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
