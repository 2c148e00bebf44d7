"""A record's charts: the series with the mark to beat, and where the trend was heading."""

from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common import charts, series_report
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.record import analysis
from claimcheck.checks.record.keys import RecordKeys
from claimcheck.checks.record.standing import Standing
from claimcheck.model.base import Say
from claimcheck.model.figures import Figure, Plot, Trace
from claimcheck.stats.estimate import Floats, Z


def figures(
    check: RecordKeys, standing: Standing, main: Measured, setting: Setting, say: Say
) -> Iterator[Figure]:
    yield _whole_series(standing, say)
    if (fit := main.detail) is None:
        return
    recent = standing.series[analysis.context(standing)]
    y, in_logs = standing.series.steadied(counts=standing.series.counts)
    years = recent.clock.years
    # The last period has a term of its own, so the trend is what is left without it.
    trend = fit.fitted - fit.plain.value * (years == years[-1])

    def as_figures(steadied: Floats) -> Floats:
        return np.exp(np.minimum(steadied, y.max() + 3)) if in_logs else steadied

    low, high = (as_figures(trend + side * Z * fit.spread) for side in (-1, 1))
    traces = charts.trace("band", years, high, low), *series_report.figures_of(recent)
    captions = charts.captions("chart.trend", say, stands_out=main.outcome == "present")
    pin = series_report.pin(standing.series, standing.at, say)
    yield series_report.chart(recent, traces, say, pins=(pin,), part="chance", **captions)
    if check.lineup:

        def by_chance(rng: np.random.Generator) -> tuple[Trace, ...]:
            return (charts.trace("line", years, as_figures(rng.normal(trend, fit.spread))),)

        yield charts.plot_lineup(
            (charts.trace("line", years, recent.values),), by_chance, setting, say
        )


def _whole_series(standing: Standing, say: Say) -> Plot:
    """From well before the claim's own span, and far enough back to show what last beat it."""
    series, at = standing.series, standing.at
    beaten = standing.last_beaten if standing.rank == 1 else None
    start = min(standing.first, at if beaten is None else beaten)
    shown = series[max(start - (at - start) // 4 - 3, 0) :]
    other = standing.overtaken or (standing.rival if beaten is None else beaten)
    grey = series_report.pin(series, other, say).model_copy(update={"accent": False})
    return series_report.chart(
        shown,
        series_report.figures_of(shown),
        say,
        pins=(series_report.pin(series, at, say), grey),
        **charts.captions("chart.series", say),
    )
