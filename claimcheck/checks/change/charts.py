"""A change's charts: the series, the change from every start, and what noise alone would draw."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from claimcheck.checks.change import analysis, forks, words
from claimcheck.checks.change.keys import ChangeKeys
from claimcheck.checks.change.span import Span
from claimcheck.checks.common import charts, series_report
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars, Figure, Mark, Panels, Plot, Trace
from claimcheck.stats import change
from claimcheck.stats.estimate import Floats, Z

_RECENT = 12
_FEWEST_CHANGES = 4
_NOISE_PANELS = 5
_MOST_BARS = 60


def figures(
    check: ChangeKeys, span: Span, main: Measured, setting: Setting, say: Say
) -> Iterator[Figure]:
    step_by_step = span.error and span.end - span.start == 1 and span.end >= _FEWEST_CHANGES
    if step_by_step and span.series.basis == "raw":
        yield _against_the_margin(span, say)
        yield _noise_alone(span, setting, say)
    elif len(span.series) == 2 and span.series.values.min() >= 0:
        yield _two_figures(span, say)
    else:
        yield _series(span, say)
    if (error := analysis.ordinary_error(main)) and (
        span.error or span.ratio or not span.steadied[1]
    ):
        in_logs = main.method != "margin" and span.steadied[1]
        told = partial(say, p=main.test.p, in_logs=in_logs)
        yield from charts.bell(main.test.value, error, told, 100 if in_logs else 1, in_logs=in_logs)
    if not np.ptp(span.series.values):
        return
    if not span.error and len(starts := forks.others(span)[0]) > 3:
        yield _from_every_start(span, starts, say)
    if check.lineup and error and len(span.series) > 2:
        yield _lineup(span, main, error, setting, say)


def _two_figures(span: Span, say: Say) -> Bars:
    rows = (
        charts.row(
            span.series.clock.name(at, say, "short"), figure, "level", say, accent=at == span.end
        )
        for at, figure in ((span.start, span.earlier), (span.end, span.later))
    )
    return Bars(rows=tuple(rows), **charts.captions("chart.two", say))


def _series(span: Span, say: Say) -> Plot:
    """Enough of the series on either side to show what is ordinary."""
    reach = max(span.end - span.start, _RECENT * (1 if span.series.clock.seasons is None else 2))
    shown = slice(max(span.start - reach, 0), span.end + max(reach, _RECENT) + 1)
    series, fullest = span.series[shown], span.series.on(span.series.bases[-1])
    stated = say("chart.stated") if fullest.basis != series.basis else ""
    traces = series_report.figures_of(series, stated)
    if fullest.basis != series.basis:
        # Drawn from the same starting figure, so that the two lines share an axis.
        rescaled = span.series.divisor[span.start] / fullest.divisor[span.start]
        line = fullest.values[shown] / rescaled
        label = say("chart.adjusted", how=fullest.basis)
        traces += (charts.trace("dashed", series.clock.years, line, label=label, accent=True),)
    pins = tuple(series_report.pin(span.series, at, say) for at in (span.start, span.end))
    other = fullest.values[span.end] - fullest.values[span.start]
    unusual = span.series.unusual(span.start, span.end)
    told = {
        "adjusted": fullest.basis if fullest.basis != series.basis else "",
        "reverses": other * span.gap < 0,
        "unusual": unusual if unusual * span.gap < 0 else 0,
    }
    captions = charts.captions("chart.series", say, **told)
    return series_report.chart(series, traces, say, pins=pins, **captions)


def _from_every_start(span: Span, starts: np.typing.NDArray[np.intp], say: Say) -> Plot:
    values, years = span.series.values, span.series.clock.years
    relative = (
        words.percent_of(span) is not None and values[starts].min() > 0 and span.series.unit != "%"
    )
    changes = span.later / values[starts] - 1 if relative else span.later - values[starts]
    x, own = years[starts], starts == span.start
    traces = [
        charts.trace("line", x, changes),
        charts.trace("dots", x[own], changes[own], accent=True),
    ]
    if len(starts) <= _MOST_BARS:
        traces = [
            charts.trace("bars", x, changes * (own == ours), accent=ours) for ours in (False, True)
        ]
    told = {"count": len(starts), "agreeing": int(np.count_nonzero(changes * span.gap > 0))}
    return series_report.chart(
        span.series,
        traces,
        say,
        y_axis=say("chart.starts.y_axis", relative=relative),
        y_times=100 if relative else 1,
        part="forks",
        **charts.captions("chart.starts", say, **told),
    )


def _recent_changes(span: Span) -> tuple[Floats, Floats]:
    recent = slice(max(span.end - _RECENT, 0), span.end + 1)
    return span.series.clock.years[recent][1:], np.diff(span.series.raw[recent])


def _against_the_margin(span: Span, say: Say) -> Plot:
    (years, changes), margin = _recent_changes(span), Z * span.error
    reach = np.array([years[0], years[-1]]) + span.series.clock.step * np.array([-0.6, 0.6])
    traces = (
        charts.trace("band", reach, [margin] * 2, [-margin] * 2, label=say("chart.margin.band")),
        charts.trace("bars", years, changes * (years < years[-1])),
        charts.trace("bars", years, changes * (years == years[-1]), accent=True),
    )
    return series_report.chart(
        span.series,
        traces,
        say,
        y_axis=say("chart.margin.y_axis"),
        **charts.captions("chart.margin", say, margin=margin),
    )


def _noise_alone(span: Span, setting: Setting, say: Say) -> Panels:
    """The real changes, beside what the survey would report if every change were the same."""
    (years, changes), rng = _recent_changes(span), setting.rng()
    steady = float(changes.mean())

    def panel(heights: Floats, *, real: bool) -> Plot:
        bars = charts.trace("bars", years, heights, accent=real)
        title = say("chart.noise.real" if real else "chart.noise.simulated")
        level = Mark(value=steady, label="")
        return Plot(title=title, alt="", traces=(bars,), levels=(level,))

    simulated = rng.normal(steady, span.error, (_NOISE_PANELS, len(changes)))
    told = {
        "steady": steady,
        "p": change.steady_growth_p(changes, span.error),
        "count": len(changes),
    }
    panels = (panel(changes, real=True), *(panel(each, real=False) for each in simulated))
    return Panels(panels=panels, **charts.captions("chart.noise", say, **told))


def _lineup(span: Span, main: Measured, error: float, setting: Setting, say: Say) -> Panels:
    near = slice(max(span.start - forks.NEAR, 0), span.end + forks.NEAR + 1)
    series, (y, in_logs) = span.series[near], span.steadied
    if main.method == "margin":
        y, in_logs = span.series.values, False
    level = float(y[near].mean())

    def by_chance(rng: np.random.Generator) -> tuple[Trace, ...]:
        drawn = rng.normal(level, error / np.sqrt(2), len(series))
        return (charts.trace("line", series.clock.years, np.exp(drawn) if in_logs else drawn),)

    real = (charts.trace("line", series.clock.years, series.values),)
    return charts.plot_lineup(real, by_chance, setting, say)
