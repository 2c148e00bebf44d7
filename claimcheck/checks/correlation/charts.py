"""A link's charts and tables."""

from collections.abc import Iterator, Sequence

import numpy as np

from claimcheck.checks.common import charts, subgroups
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.correlation import analysis, strength, words
from claimcheck.checks.correlation.keys import CorrelationKeys
from claimcheck.checks.correlation.pairs import Pairs
from claimcheck.model.base import Say
from claimcheck.model.figures import Figure, Pin, Plot
from claimcheck.model.findings import Breakdown, Fork, Outcome
from claimcheck.stats.scores import standard

_LEAST_FOR_FIFTHS = 25
_MOST_PINS = 3


def figures(
    check: CorrelationKeys,
    data: Pairs,
    main: Measured,
    forks: Sequence[Fork],
    decisive: Sequence[int],
    setting: Setting,
    say: Say,
) -> Iterator[Figure]:
    outcome = check.outcome_of(main, setting.thresholds)
    if data.clock and check.time != check.x:
        yield _over_time(data, outcome, say)
    elif data.groups and data.raw.r * main.test.value < 0:
        yield _by_group(data, main, forks, outcome, say)
    pins = {at: words.name(check, data, at, say) for at in decisive if len(decisive) <= _MOST_PINS}
    yield _scatter(data, check.is_adjusted, pins, outcome, say)
    if check.is_adjusted and not data.clock:
        yield _scatter(data, False, {}, None, say)
    yield from _by_chance(data, main, say)
    if check.lineup:
        yield charts.scatter_lineup(
            data.line.x, data.line.y, setting, say, in_order=bool(data.clock)
        )


def _over_time(data: Pairs, outcome: Outcome, say: Say) -> Plot:
    assert data.clock
    years, points = data.clock.years, data.line.points
    return Plot(
        **charts.captions("chart.series", say, outcome=outcome),
        y_axis=say("chart.series.axis"),
        dates=data.clock.grain != "number",
        traces=(
            charts.trace("dashed", years, standard(points.x), label=say("chart.x")),
            charts.trace("line", years, standard(points.y), label=say("chart.y"), accent=True),
        ),
    )


def _scatter(
    data: Pairs, adjusted: bool, pins: dict[int, str], outcome: Outcome | None, say: Say
) -> Plot:
    """With `adjusted`, of what is left of x and y. With no outcome, it is not the one judged."""
    line = data.line if adjusted else data.raw
    x, y = (line.x, line.y) if adjusted else (line.points.x, line.points.y)
    ends, dots = np.array([x.min(), x.max()]), charts.trace("dots", x, y)
    heights, clear = y.mean() + line.slope * (ends - x.mean()), outcome in ("present", "reversed")
    fitted = charts.trace("line" if clear else "dashed", ends, heights, accent=True)
    values = {"outcome": outcome, "adjusted": adjusted, "thinned": len(dots.x) < len(x)}
    return Plot(
        **charts.captions("chart.scatter", say, **values),
        axis=say("chart.scatter.axis", **values),
        y_axis=say("chart.scatter.y_axis", **values),
        traces=(dots, fitted),
        pins=tuple(Pin(x=x[at], y=y[at], label=name) for at, name in pins.items()),
    )


def _by_group(
    data: Pairs, main: Measured, forks: Sequence[Fork], outcome: Outcome, say: Say
) -> Figure:
    (groups,) = data.groups.values()
    largest = np.argsort(-np.bincount(groups.codes), kind="stable")[: subgroups.MOST_SHOWN]
    each = ((at, analysis.ours(data.line.points, None, groups.codes == at)) for at in largest)
    shown = [(groups.names[at], found.quantities["r"]) for at, found in each if found]
    overall = (analysis.ours(data.raw.points, None) or main).quantities
    split = subgroups.Subgroups(overall, main.quantities, shown, len(groups.names), 0, "r")
    return subgroups.chart(split, forks, outcome, say, "format.correlation")


def _by_chance(data: Pairs, main: Measured, say: Say) -> tuple[Figure, ...]:
    """The exact distribution of r between unrelated measures, at the data's effective size."""
    n = max(strength.worth(data, main), 3)
    edges = np.linspace(-1, 1, 2051) * min(1, 6 / n**0.5)
    r = (edges[1:] + edges[:-1]) / 2
    weights = np.exp((n - 4) / 2 * np.log1p(-r * r))
    extreme = np.abs(r) >= abs(main.test.value)
    found = charts.by_chance(r, extreme, main.test.value, say, weights=weights / weights.sum())
    title = say("chart.chance.title", share=main.test.p)
    return tuple(chart.model_copy(update={"title": title}) for chart in found)


def fifths(data: Pairs) -> list[tuple[int, float, float]]:
    """The size and the average x and y of the fifth with the highest x, and of the lowest."""
    x, y = data.raw.points.x, data.raw.points.y
    low, high = np.quantile(x, [0.2, 0.8])
    ends = x >= high, x <= low
    # With many ties, a "fifth" would hold far more than that.
    if len(x) < _LEAST_FOR_FIFTHS or max(at.mean() for at in ends) > 1 / 3 or data.clock:
        return []
    return [(int(at.sum()), x[at].mean(), y[at].mean()) for at in ends]


def extremes(check: CorrelationKeys, data: Pairs, say: Say) -> Iterator[Breakdown]:
    """Regression to the mean: how far those that stand out in x stand out in y."""
    if not (ends := fifths(data)):
        return
    x, y = data.raw.points.x, data.raw.points.y
    names = say("extremes.rows").split("|")
    rows = [ends[0], (len(x), x.mean(), y.mean()), ends[1]]
    kept = (ends[0][2] - ends[1][2]) / y.std() / ((ends[0][1] - ends[1][1]) / x.std())
    yield Breakdown(
        title=say("extremes.title"),
        columns=tuple(say(f"extremes.{column}") for column in ("which", "count", "x", "y")),
        rows=tuple(
            (
                name,
                f"{size:,}",
                words.x_level(check, data, one, say),
                say("format.level", value=other),
            )
            for name, (size, one, other) in zip(names, rows, strict=True)
        ),
        note=say("extremes.note", kept=kept),
    )
