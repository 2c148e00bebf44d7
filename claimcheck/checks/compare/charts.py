"""The charts of a comparison."""

from collections.abc import Iterator, Mapping

import numpy as np

from claimcheck.checks.common import charts, subgroups
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.compare import analysis
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import Samples
from claimcheck.model.base import Say
from claimcheck.model.figures import Estimate, Figure, Intervals, Mark
from claimcheck.model.findings import Phrasing
from claimcheck.stats import means
from claimcheck.stats.estimate import Floats, Range

_MOST_DOTS = 90


def _strip(
    values: Floats, label: str, accent: bool, check: CompareKeys, say: Say, most: int
) -> Estimate:
    middle = float(values.mean() if check.statistic == "mean" else np.median(values))
    return Estimate(
        label=label,
        value=middle,
        text=say("compare.chart.middle", value=middle),
        accent=accent,
        points=charts.spread_out(values, most),
    )


def strips(check: CompareKeys, samples: Samples, phrasing: Phrasing, say: Say) -> Intervals:
    sides = samples.shown[:1] if check.benchmark else samples.shown
    fixed = Mark(value=samples.shown[1][0], label=say("compare.chart.benchmark"))
    return Intervals(
        title=phrasing.found_headline,
        alt=phrasing.plain,
        note=say("compare.chart.note", thinned=max(map(len, sides)) > _MOST_DOTS),
        axis=say("compare.chart.axis"),
        rows=tuple(
            _strip(values, say("chart.side", side=side), side == 0, check, say, _MOST_DOTS)
            for side, values in enumerate(sides)
        ),
        marks=(fixed,) if check.benchmark else (),
    )


def further(
    check: CompareKeys, samples: Samples, main: Measured, setting: Setting, say: Say
) -> Iterator[Figure]:
    if shuffled := main.shuffled:
        yield from charts.by_chance(shuffled.gaps, shuffled.extreme, main.test.value, say)
    if not check.lineup:
        return

    def panel(*groups: Floats) -> tuple[Estimate, ...]:
        return tuple(_strip(np.sort(x), "", not i, check, say, 25) for i, x in enumerate(groups))

    def by_chance(rng: np.random.Generator) -> tuple[Estimate, ...]:
        if samples.second is None:
            return panel(samples.first * rng.choice([-1, 1], len(samples.first)))
        mixed = rng.permutation(np.concatenate(samples.tested))
        return panel(*np.split(mixed, [len(samples.first)]))

    yield charts.lineup(panel(*samples.tested), by_chance, setting, say)


def by_subgroup(
    check: CompareKeys, samples: Samples, setting: Setting
) -> subgroups.Subgroups | None:
    if not check.within or not (rows := samples.rows):
        return None

    def gap(adjusted: bool) -> Mapping[str, Range]:
        found = analysis.measure(check.changed(method=None, adjusted=adjusted), samples, setting, 1)
        assert found is not None
        return found.quantities

    codes, count = rows.strata.codes, len(rows.strata.names)
    first, second = (
        np.bincount(codes[side], minlength=count) for side in (rows.in_first, ~rows.in_first)
    )
    matched = (first > 0) & (second > 0)
    largest = np.argsort(-(first + second) * matched, kind="stable")[: subgroups.MOST_SHOWN]
    shown = []
    for code in sorted(largest[matched[largest]]):
        one, other = (
            rows.values[(codes == code) & side] for side in (rows.in_first, ~rows.in_first)
        )
        enough = min(len(one), len(other)) > 1 and rows.clusters is None
        found = means.welch(one, other).span if enough else Range(one.mean() - other.mean())
        shown.append((rows.strata.names[code], found))
    unmatched = int((first + second)[~matched].sum())
    return subgroups.Subgroups(gap(False), gap(True), shown, int(matched.sum()), unmatched)
