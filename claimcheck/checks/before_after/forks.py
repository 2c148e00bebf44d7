"""The other ways to compare before with after, and the dates at which nothing happened."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from claimcheck.checks.before_after import analysis
from claimcheck.checks.before_after.keys import BeforeAfterKeys
from claimcheck.checks.before_after.split import ENOUGH_FOR_TREND, TRIGGER, Split
from claimcheck.checks.common import series_report
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.stats import series
from claimcheck.stats.estimate import LEVEL, Range, Tested

_MOST_PLACEBOS = 30
_SPARE = 4
_STANDS_OUT = 1.5


def variations(check: BeforeAfterKeys, split: Split, setting: Setting) -> Iterator[Variation]:
    say, clock = check.speaking_of(split.whole, 0, setting), split.series.clock

    def other(choice: str, name: str, no_vote: str = "", **changes: Any) -> Variation:
        changed = replace(split, **changes)
        found = analysis.measure(changed, bounded=check.matters is not None)
        periods = {"first": 0, "at": changed.at, "last": -1}
        names = {key: changed.series.clock.name(at, say) for key, at in periods.items()}
        label = say(f"forks.{name}", **names)
        return Variation(choice, name, {}, no_vote, "" if no_vote else name, label, found)

    yield from series_report.other_bases(split.whole, say)
    yield from [Variation("method", "poisson", {"method": "poisson"}, "poisson")] * check.counts
    if len(clock) > 2:
        for method in ("t_test", "least_squares")[: 1 + bool(split.others or check.method)]:
            yield Variation("method", method, {"method": method}, "independent")
    if split.trend:
        yield other("trend", "no_trend", "ignores_trend", trend=False)
    elif split.usual.sum() >= 3:
        yield other("trend", "with_trend", "" if _was_trending(split) else "no_sign", trend=True)
    if split.series.clock.season_terms:
        yield other("season", "no_seasons", "ignores_seasons", seasons=False)
    if split.control is not None:
        trend = split.at >= ENOUGH_FOR_TREND
        yield other("control", "no_control", "ignores_control", control=None, trend=trend)
    if split.trigger:
        yield other("regression_to_mean", "with_trigger", "ignores_trigger", trigger=0)
    elif split.at > TRIGGER:
        no_vote = "" if _came_after_a_bad_spell(split) else "ordinary_spell"
        yield other("regression_to_mean", "no_trigger", no_vote, trigger=TRIGGER)
    for name, at in (("earlier", split.at - 1), ("later", split.at + 1)):
        if split.trigger < at < len(clock):
            yield other("date", name, "another_date", at=at)
    main = analysis.measure(split, bounded=check.matters is not None)
    for name, changes in _narrower(split):
        fork = other("window", name, **changes)
        weaker = fork.measured and series_report.is_only_weaker(check, fork.measured, main, setting)
        yield replace(fork, no_vote="as_large" if weaker else "", caveat="")
    for at, found in placebos(split):
        label = say("forks.placebo", at=clock.name(at, say))
        yield Variation("placebo", f"placebo_{at}", {}, "placebo", "", label, found)


def _narrower(split: Split) -> Iterator[tuple[str, dict[str, Any]]]:
    """Without the first or the last few periods, where a side can spare them."""
    start, stop, control = split.window.start, split.window.stop, split.control
    if cut := int(split.usual.sum()) // _SPARE:
        later = {"window": slice(start + cut, stop), "at": split.at - cut}
        yield "later_start", later | {"control": None if control is None else control[cut:]}
    if cut := int(split.after.sum()) // _SPARE:
        earlier = {"window": slice(start, stop - cut)}
        yield "earlier_end", earlier | {"control": None if control is None else control[:-cut]}


def _earlier_trend(split: Split) -> series.Fit | None:
    steps = split.series.clock.steps[split.usual]
    others = [term[split.usual] for term in replace(split, trend=False).background]
    return series.fit(split.y[split.usual], steps, others, steps)


def _was_trending(split: Split) -> bool:
    """Was it already moving, or drawing away from its control, the way that it later went?

    Ordinary regression is used, since here it is missing a trend that would do the harm.
    """
    trend = _earlier_trend(split)
    step = split.y[split.after].mean() - split.y[split.usual].mean()
    return bool(trend and trend.plain.p <= LEVEL and trend.plain.value * step > 0)


def _came_after_a_bad_spell(split: Split) -> bool:
    """Did the last two periods stand out from the ones before, opposite to the later change?"""
    apart = replace(split, trigger=TRIGGER)
    spell = (~apart.usual & ~apart.after) * 1.0
    fit = series.fit(split.y, spell, [*split.background, split.after], split.series.clock.steps)
    step = split.y[split.after].mean() - split.y[split.at - TRIGGER : split.at].mean()
    return bool(fit and -np.sign(step) * fit.plain.value > _STANDS_OUT * fit.spread)


def placebos(split: Split) -> Iterator[tuple[int, Measured]]:
    """The same test at other dates, with the real step allowed for."""
    count, steps = len(split.series), split.series.clock.steps
    edge = max(2, count // 20)  # A step with little on one side is mostly noise.
    dates = np.unique(np.linspace(edge, count - edge, _MOST_PLACEBOS).round().astype(int))
    level = float(split.series.values.mean())
    for at in (at for at in dates.tolist() if abs(at - split.at) > 1 and count > 5):
        others = [*split.others, split.after]
        floor = split.least_spread or split.series.least_spread
        if fit := series.fit(split.y, np.arange(count) >= at, others, steps, least_spread=floor):
            gap = level * np.expm1(fit.value) if split.in_logs else fit.value
            ratio = {"ratio": Range(max(0, 1 + gap / level))} if level > 0 else {}
            yield (
                at,
                Measured("series", Tested(fit.value, fit.p), ratio | {"difference": Range(gap)}),
            )
