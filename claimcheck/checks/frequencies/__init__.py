"""Counts by category, against their expected shares or a second category: "the die is loaded"."""

from collections.abc import Iterator
from functools import partial

from claimcheck.checks.common import assembly, cell_counts, cell_report
from claimcheck.checks.common.cell_counts import Counted
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.frequencies.keys import FrequenciesKeys
from claimcheck.checks.frequencies.tally import Tally, tally
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows
from claimcheck.stats.cells import Cells


class Frequencies(FrequenciesKeys):
    def prepare(self, rows: Rows, setting: Setting) -> Tally:
        return tally(self, rows, setting.say)

    def measure(self, data: Tally, setting: Setting) -> Measured:
        counted = data.counted
        if self.method == "known_mean":
            known = Cells(counted.cells.observed, counted.cells.expected)
            return Counted(known, counted.rows).test("chi_squared", 0, setting)
        draws = setting.draws_for(self.tried)
        return counted.test(self.method or counted.our_method, draws, setting)

    def variations(self, data: Tally, setting: Setting) -> Iterator[Variation]:
        yield from cell_counts.variations(data.counted)
        if data.mean is not None:
            yield Variation("method", "known_mean", {"method": "known_mean"}, "mean_was_fitted")

    def voice(self, data: Tally, main: Measured, setting: Setting) -> Say:
        say, column = setting.say, self.count[0] if len(self.count) == 1 else ""
        return partial(
            say,
            label=self.label or self.unit or say("counted", column=column, against=self.against),
            heading=say("events") if data.mean else self.words_for(self.category, say),
            by=self.words_for(self.by, say) if self.by else "",
            against=self.against,
            total=data.counted.cells.total,
            mean=data.mean,
        )

    def report(
        self, data: Tally, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        say, counted = self.voice(data, main, setting), data.counted
        family = "table" if self.against == "each_other" else "fit"
        fields = cell_report.fields(self, counted, main, family, setting, say)
        if data.mean:
            fields["facts"] += (assembly.fact(data.mean, "level", say("facts.mean"), say),)
        fields |= {
            "left_out": data.left_out,
            "label": say("label"),
            "limits": assembly.limits(say, "independent", self.against, "why"),
            "method_notes": (
                say(f"methods.{main.method}", draws=main.draws),
                say("methods.effect", df=counted.cells.df, statistic=counted.cells.statistic),
            ),
        }
        return assembly.finding(self, main, forks, setting, say, data.flags, **fields)
