"""One figure: "it cost $12 billion", "one in eight"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.figure import analysis, report, words
from claimcheck.checks.figure.column import Column, column_of
from claimcheck.checks.figure.keys import FigureKeys
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Figure(FigureKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Column:
        assert rows is not None
        return analysis.as_claimed(self, column_of(self, rows))

    def measure(self, data: Column, setting: Setting) -> Measured:
        return analysis.measure(self, data, setting)

    def variations(self, data: Column, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data, setting)

    def voice(self, data: Column, main: Measured, setting: Setting) -> Say:
        return words.voice(self, data, main, setting)

    def report(
        self, data: Column, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
