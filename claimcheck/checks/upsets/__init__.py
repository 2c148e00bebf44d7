"""Upsets: "he lost too many that he should have won".

The odds are taken as each match's true chances, and matches as independent.
"""

from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common.check import Setting, Variation
from claimcheck.checks.common.screen import Screened, around
from claimcheck.checks.upsets import matches, report
from claimcheck.checks.upsets.keys import UpsetsKeys
from claimcheck.checks.upsets.matches import Matches
from claimcheck.model.rows import Rows
from claimcheck.stats import losses, screening
from claimcheck.stats.estimate import LEVEL, Range

_ESTABLISHED = 10


class Upsets(UpsetsKeys):
    voice = report.voice
    report = report.report

    def prepare(self, rows: Rows, setting: Setting) -> Matches:
        data = matches.read(self, rows)
        matches.select(self, data, None)  # refuses thresholds that leave nobody
        return data

    def screen(self, data: Matches, method: str | None, setting: Setting) -> Screened:
        chosen = matches.select(self, data, method)
        lost, expected = chosen.total(chosen.lost), chosen.total(chosen.chances)
        variances = chosen.total(chosen.chances * (1 - chosen.chances))
        p, lucky = losses.losing_runs(chosen.who, chosen.chances, lost.astype(int))
        whose = slice(None) if chosen.members.subject is None else [chosen.members.subject]
        quantities = {
            "excess_losses": around((lost - expected)[whose].sum(), variances[whose].sum() ** 0.5),
            "losses": Range(lost[whose].sum()),
            "expected_losses": Range(expected[whose].sum()),
            "matches": Range(chosen.total()[whose].sum()),
        }
        # Matches picked because the odds moved are lost more often than the first odds said, by
        # honest players too: the odds moved on news.
        crowd = screening.more_than_luck(int((p <= LEVEL).sum()), lucky) if not self.moved else 1.0
        effects, errors = lost - expected, np.sqrt(variances)
        return Screened(chosen.members, p, lucky, effects, errors, crowd, quantities)

    def variations(self, data: Matches, setting: Setting) -> Iterator[Variation]:
        yield from super().variations(data, setting)
        if max(len(self.odds), len(self.closing_odds)) > 1:
            yield Variation("bookmaker", "largest", {"method": "largest"}, "largest")
        if self.odds:
            yield Variation("margin", "face_value", {"method": "face_value"}, "face_value")
        if self.closing_odds:
            yield Variation("odds", "closing", {"method": "closing"}, caveat="closing")
        for times in (0.5, 1.5) if self.least_move else ():
            move = times * (self.least_move or 0)
            label, keys = setting.say("forks.moved", move=move), {"moved": f"{100 * move:g} points"}
            yield Variation(
                "thresholds", f"moved-{times}", keys, "fewer" * (times > 1), label=label
            )
        least = 1 if self.at_least > 1 else _ESTABLISHED
        if not self.subject and np.bincount(data.who).min() < max(self.at_least, least):
            label, no_vote = setting.say("forks.at_least", least=least), "fewer" * (least > 1)
            yield Variation("thresholds", "at_least", {"at_least": least}, no_vote, label=label)
