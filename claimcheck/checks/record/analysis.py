"""Ranks a period, asks whether it stands out from the trend, and lists other fair rankings."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.common import series_report
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.record.keys import RecordKeys
from claimcheck.checks.record.standing import Standing, in_season
from claimcheck.model.base import Say
from claimcheck.model.findings import Outcome
from claimcheck.stats import change, series, summaries
from claimcheck.stats.estimate import Range, Tested

_CONTEXT = 60
"""The trend is fitted to at most this many periods: a long series seldom keeps to one line."""


def context(standing: Standing) -> slice:
    return slice(max(standing.at + 1 - _CONTEXT, 0), standing.at + 1)


def against_the_trend(standing: Standing) -> series.Fit | None:
    """How far the last period is from where the earlier ones were heading."""
    recent = standing.series[context(standing)]
    if len(recent) <= change.FEWEST_PERIODS:
        return None
    (y, in_logs), at = standing.series.steadied(counts=recent.counts), recent.clock.steps
    rounding = summaries.resolution(recent.raw) / np.sqrt(12)
    rounding /= recent.raw[-1] if in_logs and not recent.counts else recent.divisor[-1]
    least = recent.least_spread if recent.counts else rounding
    others = [at, *recent.clock.season_terms]
    return series.fit(y[context(standing)], at == at[-1], others, at, least_spread=least)


def measure(check: RecordKeys, standing: Standing, setting: Setting) -> Measured:
    """Present means that it stands out from the trend; absent, that it is no record at all."""
    lead = standing.value - float(standing.series.values[standing.rival])
    quantities = {
        "rank": Range(standing.rank),
        "value": Range(standing.value),
        "difference": Range(lead if standing.beyond[standing.rival] else 0),
    }
    fit = against_the_trend(standing)
    found = Measured("trend", Tested(standing.way, fit.p if fit else 1), quantities, detail=fit)
    stands_out = (
        fit and fit.value * standing.way > 0 and check.p_of(found) <= setting.thresholds.chance
    )
    outcome: Outcome = "present" if stands_out else "unclear"
    if standing.rank > 1 and not standing.is_placed(check.place):
        outcome = "absent"
    return replace(found, outcome=outcome, tested=fit is not None)


def variations(
    check: RecordKeys, standing: Standing, setting: Setting, say: Say
) -> Iterator[Variation]:
    for basis in series_report.other_bases(standing.series, say):
        changed = replace(standing, series=standing.series.on(basis.keys["adjusted"]))
        yield replace(basis, measured=measure(check, changed, setting))
    spans = {"whole": replace(standing, first=0), "later": replace(standing, with_later=True)}
    for name, longer in spans.items():
        if len(longer.others) > len(standing.others):
            found = measure(check, longer, setting)
            yield Variation("length", name, {}, "another_question", measured=found)
    seasonal, at = in_season(standing.series, standing.at)
    if standing.series.clock.grain in ("month", "quarter") and len(seasonal) < len(standing.series):
        first = int(
            np.searchsorted(seasonal.clock.starts, standing.series.clock.starts[standing.first])
        )
        if first < at:
            alike = measure(check, replace(standing, series=seasonal, at=at, first=first), setting)
            yield Variation("season", "season", {}, "another_question", measured=alike)
