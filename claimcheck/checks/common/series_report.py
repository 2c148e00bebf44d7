"""The parts of a finding that every kind over time shares. `say` is from `speaking_of`."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from claimcheck.checks.common import assembly, charts
from claimcheck.checks.common.check import Check, Measured, Setting, Variation
from claimcheck.checks.common.series import Series, Working
from claimcheck.model.audit import Flag, LeftOut
from claimcheck.model.base import Say
from claimcheck.model.figures import Panels, Pin, Plot, Trace
from claimcheck.model.findings import Fact, Flip, Rival, Weakness
from claimcheck.stats import baseline
from claimcheck.stats.estimate import Floats, excludes_zero
from claimcheck.stats.series import fit

_MUCH_THE_SAME = 0.75
"""An estimate that keeps this share of its size has not been undone."""
_FEW = 40
_ENOUGH_TO_LOSE_ONE = 8
_MOST_IN_LINEUP = 150


def figures_of(series: Series, label: str = "", *, accent: bool = False) -> tuple[Trace, ...]:
    """The series as a line, with a dot for each period if there are few."""
    points = series.clock.years, series.values
    line = charts.trace("line", *points, label=label, accent=accent)
    return (line, charts.trace("dots", *points, accent=accent)) if len(series) <= _FEW else (line,)


def pin(series: Series, index: int, say: Say) -> Pin:
    """One period picked out, with its name and figure."""
    x, y = float(series.clock.years[index]), float(series.values[index])
    label = say("series.pin", name=series.clock.name(index, say, "short"), value=y)
    return Pin(x=x, y=y, label=label)


def chart(series: Series, traces: Sequence[Trace], say: Say, **fields: Any) -> Plot:
    """A plot over the series' own periods. `fields` holds the captions, pins and marks."""
    dates = series.clock.grain != "number"
    axes = {"y_axis": say("series.y_axis"), "axis": "" if dates else say("series.x_axis")}
    return Plot.model_validate({"traces": traces, "dates": dates} | axes | fields)


def unusual_baseline(series: Series, start: int, end: int, way: int, say: Say) -> list[Weakness]:
    """A weakness if the start is unusual in a way that flatters a rise (1) or a fall (-1)."""
    side = series.unusual(start, end)
    if not side or side == way:
        return []
    values = {
        "start": series.clock.name(start, say),
        "high": side > 0,
        "value": series.values[start],
        "usual": baseline.usual_level(series.values, series.clock.steps, start),
    }
    return [assembly.weakness("unusual_baseline", say, "start", "baseline", **values)]


def other_bases(series: Series, say: Say) -> Iterator[Variation]:
    """The fullest adjustment has the vote, so that two halves of it cannot outvote it."""
    for basis in (basis for basis in series.bases if basis != series.basis):
        fuller = series.basis == "raw" or basis == "both"
        yield Variation(
            "adjustment" if fuller else "unadjusted",
            basis,
            {"adjusted": basis},
            no_vote="" if basis == series.bases[-1] else "less_adjusted",
            caveat=basis if fuller else "",
            label=say(f"series.basis.{basis}"),
        )


def is_only_weaker(check: Check[Any], found: Measured, main: Measured, setting: Setting) -> bool:
    """Is a fork on less data unclear only for that reason, with much the same estimate?"""
    outcomes = [check.outcome_of(each, setting.thresholds) for each in (main, found)]
    weaker = outcomes == ["present", "unclear"]
    return weaker and found.test.value / main.test.value >= _MUCH_THE_SAME


def figure_for(series: Series, index: int, say: Say) -> Fact:
    label = say("series.figure_for", name=series.clock.name(index, say))
    return assembly.fact(float(series.values[index]), "level", label, say)


def flags(series: Series, say: Say) -> Iterator[Flag]:
    yield from series.flags
    clock = series.clock
    if clock.seasons is not None and 0.1 < np.ptp(clock.years) + clock.step <= 1.4:
        yield Flag(code="seasons", text=say("series.flags.seasons"), severity="concern")


def described(whole: Series, window: slice, say: Say) -> dict[str, Any]:
    """A finding's label and unit, and the rows that lie outside the periods analysed."""
    outside = 0 if whole.rows is None else int(whole.rows.sum() - whole.rows[window].sum())
    left_out = LeftOut(code="other_periods", why=say("series.outside"), count=outside)
    return {
        "label": say("series.label"),
        "unit": whole.unit,
        "left_out": [left_out] if outside else [],
    }


def method_note(series: Series, working: Working, say: Say) -> str:
    seasons = bool(series.clock.season_terms)
    return say("series.method", phi=working.fit.phi, counts=series.counts, seasons=seasons)


def flip(
    check: Check[Any], series: Series, main: Measured, setting: Setting, say: Say, times: float = 1
) -> Flip | None:
    """One period, if the result rests on it; else how much smaller or larger it would have to be.

    Moving the figures along the term tested moves its limits by as much, so the second is exact.
    """
    test, chance = main.test, setting.thresholds.chance / check.tried
    clear, working = test.p <= chance, main.detail
    if test.low is None or test.high is None:
        return None
    if clear and working and working.fit.value and len(series) >= _ENOUGH_TO_LOSE_ONE:
        for index in _most_telling(working):
            y, term, at, *others = (
                np.delete(column, index)
                for column in (working.y, working.term, series.clock.steps, *working.others)
            )
            # Losing any period costs a little certainty. One that decides also moves the estimate.
            without = fit(y, term, others, at)
            if (
                without
                and without.p > chance
                and without.value / working.fit.value < _MUCH_THE_SAME
            ):
                return Flip(text=say("series.flip", name=series.clock.name(index, say)), rows=1)
    if check.tried > 1 or clear != excludes_zero(test) or not test.value:
        return None
    nearest = test.low if test.value > 0 else test.high
    # `share` is the same move in proportion, for a test of logs.
    sizes = {"by": abs(nearest) * times, "share": np.expm1(-np.clip(nearest, -50, 50))}
    return Flip(text=say("flip", clear=clear, gap=test.value, **sizes))


def _most_telling(working: Working) -> list[int]:
    pull = (working.y - working.fit.fitted) * (working.term - working.term.mean())
    return np.argsort(-pull * np.sign(working.fit.value))[:2].tolist()  # type: ignore[no-any-return]


def lineup(series: Series, working: Working, setting: Setting, say: Say) -> Panels:
    """The series among others with noise like its own, and all its terms but the one tested."""
    found, stride = working.fit, -(-len(series) // _MOST_IN_LINEUP)
    x, steps = series.clock.years[::stride], np.diff(series.clock.steps[::stride]).round()
    usual = (found.fitted - found.plain.value * (working.term - working.term.mean()))[::stride]
    kept = np.r_[0, found.phi ** np.maximum(steps, 1)]

    def drawn(y: Floats) -> tuple[Trace, ...]:
        return (charts.trace("line", x, y, accent=True),)

    def by_chance(rng: np.random.Generator) -> tuple[Trace, ...]:
        noise = rng.normal(size=len(x)) * np.sqrt(1 - kept**2)
        for index in range(1, len(x)):
            noise[index] += kept[index] * noise[index - 1]
        return drawn(
            usual + (noise - noise.mean()) / noise.std() * (working.y[::stride] - usual).std()
        )

    return charts.plot_lineup(drawn(working.y[::stride]), by_chance, setting, say)


def rivals(check: Check[Any], series: Series, say: Say) -> tuple[Rival, ...]:
    """A larger population explains no rate, percentage or temperature."""
    is_a_total = series.basis in ("raw", "price_index") and not series.unit.startswith(("%", "°"))
    usual = assembly.usual_rivals(check, say)
    return tuple(rival for rival in usual if is_a_total or rival.id != "population_changed")
