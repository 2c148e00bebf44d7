"""Rankings: "the worst hospital in the country".

Some unit has to come last, and small ones swing furthest. A unit stands out only if it is beyond
both chance and the real differences among the others.
"""

from collections.abc import Iterator, Mapping

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.common.screen import Screened
from claimcheck.checks.ranking import analysis, report, units
from claimcheck.checks.ranking.keys import RankingKeys
from claimcheck.checks.ranking.units import Units
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.rows import Rows
from claimcheck.stats.estimate import Range


class Ranking(RankingKeys):
    def prepare(self, rows: Rows | None, setting: Setting) -> Units:
        assert rows is not None
        return units.read(self, rows)

    def screen(self, data: Units, method: str | None, setting: Setting) -> Screened | None:
        return analysis.screen(self, data, method, setting)

    def effect_for(self, screened: Screened, member: int) -> Mapping[str, Range]:
        league = screened.working.league
        return analysis.against_others(league, member, screened.errors[member])

    def variations(self, data: Units, setting: Setting) -> Iterator[Variation]:
        yield from super().variations(data, setting)
        yield Variation("model", "funnel", {"method": "funnel"}, "funnel")

    def voice(self, data: Units, main: Measured, setting: Setting) -> Say:
        return report.voice(self, data, main, setting)

    def report(
        self, data: Units, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        return report.report(self, data, main, forks, setting)
