"""A figure's chart: its range if it is from a sample, else what it is made of."""

from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common import charts
from claimcheck.checks.common.check import Measured
from claimcheck.checks.figure import analysis
from claimcheck.checks.figure.column import Column
from claimcheck.checks.figure.keys import FigureKeys
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars, Estimate, Figure, Icons, Intervals, Mark, Plot
from claimcheck.stats import summaries

SHOWN = 5
_BINS = 40


def figures(check: FigureKeys, column: Column, main: Measured, say: Say) -> Iterator[Figure]:
    span = main.quantities["value"]
    if span.low is not None:
        yield _against_the_claim(check, main, say)
    if not column.is_total and np.ptp(column.ordered[0]) > 0 and main.detail != "share":
        yield _spread(column, say)
    elif main.detail == "share" and 0.001 <= span.value <= 1:
        text = say("chart.icons.row", value=span.value)
        row = Estimate(label=say("chart.name"), value=span.value, text=text, accent=True)
        yield Icons(rows=(row,), **charts.captions("chart.icons", say, value=span.value))
    elif is_made_of_parts(column):
        yield _parts(check, column, say)
    elif span.low is None:
        yield _beside_the_claim(check, column, main, say)


def is_made_of_parts(column: Column) -> bool:
    """Is it a total of several amounts, none of which offsets another?"""
    added = column.statistic == "sum" and column.wholes is None and len(column) > 1
    return added and column.amounts.min() >= 0 and column.part > 0


def _against_the_claim(check: FigureKeys, main: Measured, say: Say) -> Intervals:
    span, claimed = main.quantities["value"], analysis.claimed_value(check, main.detail)
    low, high = (say(f"format.{main.detail}", value=end) for end in (span.low, span.high))
    row = charts.row(say("chart.estimate"), span, main.detail, say, accent=True)
    return Intervals(
        rows=(row,),
        marks=() if claimed is None else (Mark(value=claimed, label=say("chart.claim")),),
        times=(check.out_of or 100) if main.detail == "share" else 1,
        axis=say("chart.axis", out_of=check.out_of),
        **charts.captions("chart.range", say, low=low, high=high),
    )


def _beside_the_claim(check: FigureKeys, column: Column, main: Measured, say: Say) -> Bars:
    text = check.effect_text(main, say)
    rows = [Estimate(label=say("chart.found"), value=column.value, text=text, accent=True)]
    claimed = analysis.claimed_value(check, main.detail)
    if check.amount and claimed is not None and not check.amount.fits(column.value / check.scale):
        rows.append(Estimate(label=say("chart.claim"), value=claimed, text=check.amount.text))
    if check.among and main.detail == "count":
        everyone = float(column.weights.sum()) * check.scale
        rows.append(charts.row(say("chart.everyone"), everyone, "count", say))
    return Bars(rows=tuple(rows), **charts.captions("chart.plain", say))


def _parts(check: FigureKeys, column: Column, say: Say) -> Bars:
    shown = len(column) if len(column) <= SHOWN + 1 else SHOWN
    largest = np.sort(np.argpartition(column.amounts, -shown)[-shown:])
    largest = largest[np.argsort(-column.amounts[largest], kind="stable")]
    parts = [(name_of(check, column, row, say), float(column.amounts[row])) for row in largest]
    if others := len(column) - shown:
        parts.append((say("chart.others", count=others), column.part - sum(p for _, p in parts)))
    rows = (
        Estimate(label=name, value=part, text=say("chart.parts.row", part=part), accent=at < shown)
        for at, (name, part) in enumerate(parts)
    )
    share = summaries.largest_parts(column.amounts, 1)[0]
    return Bars(rows=tuple(rows), **charts.captions("chart.parts", say, share=share))


def name_of(check: FigureKeys, column: Column, row: int, say: Say) -> str:
    if check.who and (names := column.rows.labels[check.who]).codes[row] >= 0:
        return names.names[int(names.codes[row])]
    return say("chart.row", number=column.rows.row_numbers[row])


def _spread(column: Column, say: Say) -> Plot:
    """A histogram. The furthest hundredth is left off where it would squash the rest."""
    values, weights = column.ordered
    low, high = float(values[0]), float(values[-1])
    inner = column.quantile(0.01), column.quantile(0.99)
    if 0 < 1.5 * (inner[1] - inner[0]) < high - low and column.statistic in ("mean", "median"):
        low, high = min(inner[0], column.mean), max(inner[1], column.mean)
    bins = min(_BINS, max(5, len(values) // 3))
    heights, edges = np.histogram(values - low, bins, (0, high - low), weights=weights)
    places = {"median": column.quantile(0.5), "mean": column.mean, column.statistic: column.value}
    beyond = int(np.count_nonzero((values < low) | (values > high)))
    told = {"mean": column.mean, "lowest": values[0], "highest": values[-1], "beyond": beyond}
    return Plot(
        traces=(charts.trace("bars", low + (edges[1:] + edges[:-1]) / 2, heights),),
        marks=tuple(
            Mark(value=at, label=say(f"chart.marks.{name}"), accent=name == column.statistic)
            for name, at in places.items()
        ),
        axis=say("chart.axis", out_of=None),
        y_axis=say("chart.spread.y_axis"),
        **charts.captions("chart.spread", say, **told),
    )
