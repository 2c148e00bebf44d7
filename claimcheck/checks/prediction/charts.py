"""A prediction's charts."""

from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common import charts
from claimcheck.checks.common.check import Setting
from claimcheck.checks.prediction.keys import PredictionKeys
from claimcheck.checks.prediction.trial import Trial
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars, Estimate, Figure, Mark, Plot
from claimcheck.model.findings import Outcome
from claimcheck.stats.estimate import Floats


def figures(
    check: PredictionKeys, data: Trial, outcome: Outcome, setting: Setting, say: Say
) -> Iterator[Figure]:
    yield _over_time(check, data, outcome, say) if data.clock else _scatter(data, outcome, say)
    yield _misses(data, say)
    if check.lineup:
        x, y = data.ours.predicted[data.start :], data.actual[data.start :]
        yield charts.scatter_lineup(x, y, setting, say, in_order=bool(data.clock))


def _over_time(check: PredictionKeys, data: Trial, outcome: Outcome, say: Say) -> Plot:
    assert data.clock
    years, shown = data.clock.years, data.ours.predicted
    if check.launched and data.fitted is not None:
        shown = np.r_[data.fitted, shown[data.start :]]
    launch = Mark(value=years[data.start], label=say("chart.launch"))
    return Plot(
        **charts.captions("chart.series", say, title=say(f"chart.titles.{outcome}")),
        y_axis=say("chart.axis"),
        dates=data.clock.grain != "number",
        traces=(
            charts.trace("line", years, data.actual, label=say("chart.actual")),
            charts.trace("line", years, shown, label=say("chart.predicted"), accent=True),
        ),
        marks=(launch,) if check.launched else (),
    )


def _scatter(data: Trial, outcome: Outcome, say: Say) -> Plot:
    ends = [data.actual.min(), data.actual.max()]
    dots = charts.trace("dots", data.ours.predicted, data.actual, accent=True)
    values = {"title": say(f"chart.titles.{outcome}"), "thinned": len(dots.x) < len(data.actual)}
    return Plot(
        **charts.captions("chart.scatter", say, **values),
        axis=say("chart.predicted"),
        y_axis=say("chart.axis"),
        traces=(dots, charts.trace("dashed", ends, ends, label=say("chart.perfect"))),
    )


def _misses(data: Trial, say: Say) -> Bars:
    def bar(label: str, misses: Floats, accent: bool = False) -> Estimate:
        size = float(np.sqrt(np.mean(misses**2)))
        return charts.row(label, size, "level", say, accent=accent)

    rows = [bar(say("chart.misses.ours"), data.misses(data.ours.predicted), accent=True)]
    rows += [
        bar(say(f"chart.rules.{name}"), data.misses(rule)) for name, rule in data.naive.items()
    ]
    if data.fitted is not None:
        rows.insert(0, bar(say("chart.misses.fit"), data.fitted - data.actual[: len(data.fitted)]))
    return Bars(**charts.captions("chart.misses", say), rows=tuple(rows))
