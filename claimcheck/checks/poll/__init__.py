"""A poll: "she leads 48 to 45", "support has grown", "most agree"."""

from collections.abc import Iterator
from typing import Self

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.poll import analysis, report, sentence
from claimcheck.checks.poll.keys import PollKeys
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork


class Poll(PollKeys):
    def for_claim(self, claim: str) -> Self:
        return self.changed(**sentence.implied_keys(self, claim))

    def prepare(self, rows: None, setting: Setting) -> None:
        """Its figures are all in its keys."""

    def measure(self, data: None, setting: Setting) -> Measured | None:
        return analysis.measure(self)

    def variations(self, data: None, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, setting)

    def voice(self, data: None, main: Measured, setting: Setting) -> Say:
        return report.voice(self, main, setting)

    def report(
        self, data: None, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, main, forks, setting)
