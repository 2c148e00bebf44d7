"""Rankings: "the worst hospital in the country".

Some unit has to come last, and small ones swing furthest. A unit stands out only if it is beyond
both chance and the real differences among the others.
"""

from collections.abc import Iterator, Mapping

from claimcheck.checks.common.check import Setting, Variation
from claimcheck.checks.common.screen import Screened
from claimcheck.checks.ranking import analysis, report, units
from claimcheck.checks.ranking.keys import RankingKeys
from claimcheck.checks.ranking.units import Units
from claimcheck.stats.estimate import Range


class Ranking(RankingKeys):
    prepare = units.read
    screen = analysis.screen
    voice = report.voice
    report = report.report

    def effect_for(self, screened: Screened, member: int) -> Mapping[str, Range]:
        league = screened.working.league
        return analysis.against_others(league, member, screened.errors[member])

    def variations(self, data: Units, setting: Setting) -> Iterator[Variation]:
        yield from super().variations(data, setting)
        yield Variation("model", "funnel", {"method": "funnel"}, "funnel")
