"""The forest plot: the largest studies, the rest together, and the pooled answer."""

from functools import partial

import numpy as np

from claimcheck.checks.common import charts, effects
from claimcheck.checks.common.check import Measured
from claimcheck.checks.meta import analysis
from claimcheck.checks.meta.keys import MetaKeys
from claimcheck.checks.meta.pool import Pool
from claimcheck.model.base import Say
from claimcheck.model.figures import Intervals
from claimcheck.stats.estimate import Range, normal_tested

ON_PAGE_ONE = 7
IN_FULL = 25


def forest(
    check: MetaKeys, data: Pool, main: Measured, most: int, title: str, say: Say
) -> Intervals:
    """At most `most` rows, and then the pooled one."""
    role, order = check.role_of(data.measure), data.largest_first
    shown = order if len(order) <= most else order[: most - 1]
    spans = [(data.names[study], _span(data, study)) for study in shown]
    if len(shown) < len(order):
        rest = data.only(~np.isin(np.arange(len(order)), shown))
        together = analysis.measure(rest, "peto" if data.sparse else "fixed_effect")
        assert together is not None
        spans.append((say("forest.rest", rest=len(rest.names)), together.quantities[data.measure]))
    rows = [charts.row(label, span, role, say) for label, span in spans]
    if pooled := main.quantities.get(data.measure):
        rows.append(charts.row(say("forest.pooled"), pooled, role, say, accent=True))
    return Intervals(
        title=title,
        alt=say("forest.alt", pooled=rows[-1].text if pooled else ""),
        note=say("forest.note", silent=data.count - len(order), peto=data.sparse),
        **effects.axis(role, partial(say, measure=data.measure)),
        rows=tuple(rows),
        tabled=True,
    )


def _span(data: Pool, study: int) -> Range:
    test = normal_tested(float(data.estimates[study]), float(data.variances[study]) ** 0.5)
    return effects.on_its_scale(test, data.measure)
