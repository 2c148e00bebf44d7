"""A change between two periods: "doubled since 2019", "jobs rose by 223,000"."""

from collections.abc import Iterator

from claimcheck.checks.change import analysis, forks, report, words
from claimcheck.checks.change.keys import ChangeKeys
from claimcheck.checks.change.span import Span, span_of
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows


class Change(ChangeKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Span:
        return span_of(self, rows, setting)

    def measure(self, data: Span, setting: Setting) -> Measured | None:
        return analysis.measure(self, data, setting)

    def variations(self, data: Span, setting: Setting) -> Iterator[Variation]:
        return forks.variations(self, data, setting)

    def voice(self, data: Span, main: Measured, setting: Setting) -> Say:
        return words.voice(self, data, setting)

    def report(
        self, data: Span, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
