"""Draws each type of figure: one accent colour, labels on the data, and no legends."""

from collections.abc import Callable, Sequence
from typing import Any

from claimcheck.model.figures import Figure
from claimcheck.render.charts import counts, curve, estimates, maps, plots, tree
from claimcheck.render.charts.canvas import Canvas, chart_style

_DRAWINGS: dict[str, Callable[[Any], Canvas]] = {
    "intervals": estimates.intervals,
    "bars": estimates.bars,
    "lineup": estimates.lineup,
    "distribution": counts.distribution,
    "grid": counts.grid,
    "tree": tree.tree,
    "icons": counts.icons,
    "map": maps.shaded,
    "plot": plots.plot,
    "panels": plots.panels,
    "curve": curve.curve,
}


def draw(charts: Sequence[Figure], style: str | None = None) -> list[bytes]:
    """Each figure as SVG. `style` is the path of a desk's matplotlib style file."""
    with chart_style(style):
        return [_DRAWINGS[figure.type](figure).svg() for figure in charts]
