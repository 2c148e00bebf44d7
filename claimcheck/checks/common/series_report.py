"""The parts of a finding that every kind over time shares. `say` is from `speaking_of`."""

from collections.abc import Iterator, Sequence
from typing import Any

from claimcheck.checks.common import assembly, charts
from claimcheck.checks.common.check import Variation
from claimcheck.checks.common.series import Series
from claimcheck.model.base import Say
from claimcheck.model.figures import Pin, Plot, Trace
from claimcheck.model.findings import BayesFactor, Weakness
from claimcheck.stats import baseline, bayes
from claimcheck.stats.series import Fit

_FEW = 40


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
    return Plot(traces=tuple(traces), dates=dates, **axes | fields)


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
    return [assembly.weakness("unusual_baseline", say, "start", "series.baseline", **values)]


def other_bases(series: Series, say: Say) -> Iterator[Variation]:
    """Per head and after inflation, which have a vote. The raw figure has none against those."""
    for basis in (basis for basis in series.bases if basis != series.basis):
        fuller = series.basis == "raw" or basis == "both"
        yield Variation(
            "adjustment",
            basis,
            {"adjusted": basis},
            no_vote="" if fuller else "less_adjusted",
            caveat=basis if fuller else "",
            label=say(f"series.basis.{basis}"),
        )


def bayes_factors(fit: Fit, direction: int, say: Say) -> tuple[BayesFactor, ...]:
    priors = {name: (width, direction) for name, width in bayes.WIDTHS.items()}
    priors |= {"either": (bayes.WIDTHS["default"], 0)} if direction else {}
    return tuple(
        BayesFactor(prior=say(f"priors.effect.{name}"), log10=fit.factor(*prior))
        for name, prior in priors.items()
    )
