"""The charts of a ranking: the funnel, and how far each place could move."""

from collections.abc import Callable

import numpy as np

from claimcheck.checks.common import charts, screen_report
from claimcheck.checks.common.screen import Sifted
from claimcheck.checks.ranking import analysis
from claimcheck.checks.ranking.analysis import Table
from claimcheck.checks.ranking.units import Units
from claimcheck.model.base import Say
from claimcheck.model.figures import Estimate, Intervals, Mark, Plot
from claimcheck.stats import league as leagues

_MOST_RANKED = 8
_LONG_TABLE = 50
"""Beyond this place, an even scale would shrink the leaders' ranges to dots."""


def funnel(sifted: Sifted, times: float, name: Callable[[int], str], say: Say) -> Plot:
    table: Table = sifted.screened.working
    league = table.league
    sizes = np.geomspace(league.sizes.min() * 0.9, league.sizes.max() * 1.1, 24)
    line = sifted.line / sifted.tried
    high, low = (leagues.limits(league, sizes, table.ordinary, line, side) for side in (1, -1))
    return Plot(
        **charts.captions("chart.funnel", say),
        axis=say("chart.funnel.axis"),
        y_axis=say("chart.funnel.y_axis"),
        y_times=times,
        log_x=bool(sizes[-1] > 20 * sizes[0]),
        traces=(
            charts.trace("band", sizes, high, low),
            *screen_report.dots(sifted, league.sizes, league.rates),
        ),
        pins=screen_report.pins(sifted, league.sizes, league.rates, name),
        levels=(Mark(value=league.pooled, label=say("chart.funnel.level")),),
    )


def ranks(
    data: Units, sifted: Sifted, side: int, name: Callable[[int], str], say: Say
) -> Intervals:
    """The units at the end of the table that the finding is about, with the focus among them."""
    leaders = np.argsort(-side * data.league.rates, kind="stable")[:_MOST_RANKED].tolist()
    rows = []
    for member in dict.fromkeys([*leaders, sifted.focus]):
        span = analysis.rank_range(data, sifted.screened.working, member)
        text = say("chart.ranks.text", low=span.low, high=span.high)
        accent = member == sifted.focus
        rows.append(Estimate(label=name(member), text=text, accent=accent, **vars(span)))
    own = next(row for row in rows if row.accent)
    return Intervals(
        **charts.captions("chart.ranks", say, low=own.low, high=own.high),
        axis=say("chart.ranks.axis"),
        rows=tuple(rows),
        log=max(row.high or 0 for row in rows) > _LONG_TABLE,
    )
