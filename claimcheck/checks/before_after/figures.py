"""The charts of a before-and-after comparison."""

from dataclasses import replace

import numpy as np

from claimcheck.checks.before_after import analysis
from claimcheck.checks.before_after.split import Split
from claimcheck.checks.common import charts, series_report
from claimcheck.checks.common.check import Measured
from claimcheck.model.base import Say
from claimcheck.model.figures import Mark, Pin, Plot, Trace
from claimcheck.model.findings import Fork

_ENOUGH_TO_DRAW = 5


def with_step(split: Split, main: Measured, title: str, say: Say) -> Plot:
    """The figures, their average afterwards, and what would have been expected with no change."""
    series, years = split.series, split.series.clock.years
    edge = (years[split.at - 1] + years[split.at]) / 2
    later, end = years[split.after], years[-1] + series.clock.step / 2
    level, after = analysis.expected(split, main.test.value), main.quantities["after"].value
    x = np.array([edge, end] if split.control is not None else [years[0], edge, end])
    rise = _slope(split, main) * (x - later.mean())

    usual, seen = (at * np.exp(rise) if split.in_logs else at + rise for at in (level, after))
    traces = [
        *series_report.figures_of(series),
        charts.trace("dashed", x, usual, label=say("chart.expected")),
        charts.trace("line", x[-2:], seen[-2:], label=say("chart.after"), accent=True),
    ]
    captions = charts.captions("chart.step", say, title=title)
    marks = [Mark(value=edge, label=say("chart.mark"))]
    return series_report.chart(series, traces, say, **captions, marks=marks)


def _slope(split: Split, main: Measured) -> float:
    """The trend that was allowed for, a year."""
    if not (split.trend and main.detail):
        return 0.0
    terms = np.column_stack([*split.others, split.after, np.ones(len(split.y))])
    return float(np.linalg.lstsq(terms, split.y)[0][0]) / split.series.clock.step


def beside_control(split: Split, say: Say) -> list[Plot]:
    """Both series, with the control brought to the same level before the change."""
    if split.control is None:
        return []
    series, years = split.series, split.series.clock.years
    ours, theirs = (float(values[split.usual].mean()) for values in (series.values, split.control))
    matched = split.control * ours / theirs if split.in_logs else split.control + ours - theirs
    traces: list[Trace] = [
        *series_report.figures_of(replace(series, raw=matched), say("chart.control.line")),
        *series_report.figures_of(series, say("chart.control.ours"), accent=True),
    ]
    marks = [Mark(value=(years[split.at - 1] + years[split.at]) / 2, label=say("chart.mark"))]
    captions = charts.captions("chart.control", say, moved=split.means(split.control))
    return [series_report.chart(series, traces, say, **captions, marks=marks)]


def among_placebos(split: Split, main: Measured, placebos: list[Fork], say: Say) -> list[Plot]:
    if len(placebos) < _ENOUGH_TO_DRAW:
        return []
    name = (
        "ratio"
        if all("ratio" in q for q in (main.quantities, placebos[0].quantities))
        else "difference"
    )
    nothing, years = float(name == "ratio"), split.series.clock.years
    dates = [years[int(fork.id.removeprefix("placebo_"))] for fork in placebos]
    steps = [fork.quantities[name] - nothing for fork in placebos]
    real = main.quantities[name].value - nothing
    values = {"count": len(steps), "larger": sum(abs(step) >= abs(real) for step in steps)}
    plot = series_report.chart(
        split.series,
        [charts.trace("bars", dates, steps)],
        say,
        **charts.captions("chart.placebos", say, **values),
        pins=[Pin(x=years[split.at], y=real, label=say("chart.placebos.pin"))],
        y_axis=say("chart.placebos.y_axis", in_percent=bool(nothing)),
        y_times=100 if nothing else 1,
        part="forks",
    )
    return [plot]
