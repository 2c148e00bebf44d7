"""Two or more groups' values: "Class A scores higher"."""

from collections.abc import Iterator

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.compare import analysis, report, words
from claimcheck.checks.compare.family import Family, choose
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import every_comparison
from claimcheck.model.base import Say
from claimcheck.model.rows import Rows


class Compare(CompareKeys):
    revision = 2
    report = report.report

    def prepare(self, rows: Rows, setting: Setting) -> Family:
        return choose(self, every_comparison(self, rows), setting)

    def measure(self, data: Family, setting: Setting) -> Measured | None:
        return analysis.measure(self, data.chosen, setting, data.size)

    def variations(self, data: Family, setting: Setting) -> Iterator[Variation]:
        return analysis.variations(self, data.chosen, setting)

    def voice(self, data: Family, main: Measured, setting: Setting) -> Say:
        return words.voice(self, data.chosen, main, setting)

    def effect_text(self, measured: Measured, say: Say) -> str:
        """Two methods measure something other than a gap, and say so."""
        text = super().effect_text(measured, say)
        if (name := self.effect_of(measured)) in ("ratio", "distance"):
            return say(f"compare.effect.{name}", text=text)
        return text
