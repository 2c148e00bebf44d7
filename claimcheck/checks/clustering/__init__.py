"""Whether neighbouring areas are alike: "cancer clusters in the east"."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import special

from claimcheck.checks.clustering import report
from claimcheck.checks.clustering.areas import Areas, areas
from claimcheck.checks.clustering.keys import ClusteringKeys
from claimcheck.checks.common import oddity
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.model.base import Say
from claimcheck.model.rows import Rows
from claimcheck.stats import moran
from claimcheck.stats.estimate import Floats, Range, Tested, valid_p
from claimcheck.stats.neighbours import Links
from claimcheck.stats.scores import share_below

_FORK_DRAWS = 999


class Clustering(ClusteringKeys):
    report = report.report

    def prepare(self, rows: Rows, setting: Setting) -> Areas:
        return areas(self, rows, setting.say)

    def measure(self, data: Areas, setting: Setting) -> Measured:
        links = data.links(data.nearest_count(self.neighbours))
        if self.method != "normal":
            return self._shuffled(data.scores, links, setting.draws_for(self.tried), setting)
        value, z = moran.textbook(data.values, links)
        test = Tested(z, valid_p(special.ndtr(-z)))
        return Measured("normal", test, {"morans_i": Range(value)}, one_sided=1)

    def _shuffled(self, scores: Floats, links: Links, draws: int, setting: Setting) -> Measured:
        alike = moran.likeness(scores, links, draws, setting.rng())

        def looking(side: int) -> Measured:
            return Measured(
                "shuffle",
                Tested(alike.value - alike.by_chance, alike.p(side), se=alike.se),
                {"morans_i": Range(alike.value, *alike.limits)},
                one_sided=side,
                hits=alike.hits(side),
                draws=None if alike.drawn is None else len(alike.drawn.T),
                detail=links,
            )

        return oddity.one_sided(looking, 1, self.tried, setting)

    def variations(self, data: Areas, setting: Setting) -> Iterator[Variation]:
        test = partial(self._shuffled, draws=_FORK_DRAWS * self.tried, setting=setting)
        own, count = data.nearest_count(self.neighbours), len(data.names)
        if data.shared_corners:
            name, links = (
                ("touching", data.links(0)) if own else ("share_a_border", data.links(0, 2))
            )
            yield Variation("neighbourhood", name, {}, measured=test(data.scores, links))
        for other in (4, 8, 12) if count >= 36 else (3, 4, 5, 8):
            if other != own and other <= count / 3:
                label = setting.say("forks.nearest", count=other)
                found = test(data.scores, data.links(other))
                yield Variation(
                    "neighbourhood", f"nearest_{other}", {}, label=label, measured=found
                )
        found = test(share_below(data.scores), data.links(own))
        yield Variation("summary", "ranks", {}, "another_question", "few_areas", measured=found)
        yield Variation("method", "normal", {"method": "normal"}, "textbook")

    def voice(self, data: Areas, main: Measured, setting: Setting) -> Say:
        say, is_rate = setting.say, data.sizes is not None
        label = self.label or say("check.measure", column=self.value or self.events)
        rare = is_rate and np.median(data.values) < 0.01
        style = {
            "out_of": self.out_of or (100_000 if rare else None),
            "unit": say("check.unit", unit=self.unit or data.unit, column=self.value or ""),
            "yardstick": float(data.values.std()),
        }
        return partial(
            say,
            style=style,
            label=label,
            what=say("what", label=label, is_rate=is_rate),
            is_rate=is_rate,
            areas=len(data.names),
            places=say("places", column=self.who),
        )
