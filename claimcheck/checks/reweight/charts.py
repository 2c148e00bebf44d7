"""A reweighted share's chart and tables."""

from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common import assembly, charts
from claimcheck.checks.reweight.survey import Survey
from claimcheck.model.base import Say
from claimcheck.model.figures import Intervals, Mark
from claimcheck.model.findings import Breakdown

_MOST_GROUPS = 12
_MOST_AREAS = 60


def estimates(data: Survey, against: float | None, say: Say) -> Intervals:
    shares = {name: data.share(name, data.about) for name in ("raw", "post_stratified", "mrp")}
    rows = (
        charts.row(say(f"chart.rows.{name}"), share.span, "share", say, accent=name == data.method)
        for name, share in shares.items()
        if share and (name != "post_stratified" or not data.is_thin)
    )
    mark = Mark(value=against or 0.5, label=say("chart.mark"))
    return Intervals(
        **charts.captions("chart", say),
        axis=say("chart.axis"),
        times=100,
        rows=tuple(rows),
        marks=(mark,) if against else (),
    )


def make_up(data: Survey, say: Say) -> Breakdown:
    """The groups whose share of the sample is furthest from their share of the population."""
    cells, groups = data.cells, []
    for column, labels in cells.traits.items():
        for name, yes, asked, people in zip(labels.names, *cells.totals(labels), strict=True):
            ours, theirs = asked / cells.asked.sum(), people / cells.people.sum()
            shares = (ours, theirs, yes / asked if asked else None)
            groups.append((abs(ours - theirs), (column, name), shares))
    groups.sort(key=lambda group: -group[0])
    rows = (
        (
            say("make_up.group", column=column, name=name),
            *(say("make_up.share", value=share) for share in shares),
        )
        for _, (column, name), shares in groups[:_MOST_GROUPS]
    )
    return assembly.breakdown(
        "make_up",
        ("group", "sample", "population", "yes"),
        rows,
        say,
        shown=_MOST_GROUPS,
        count=len(groups),
    )


def areas(data: Survey, say: Say) -> Iterator[Breakdown]:
    if not data.area:
        return
    cells, labels = data.cells, data.cells.traits[data.area]
    yes, asked, people = cells.totals(labels)
    shares = data.model.shares(cells.people, labels.codes, len(labels.names))
    largest = np.argsort(-people, kind="stable")[: min(_MOST_AREAS, np.count_nonzero(people))]
    rows = (
        (
            labels.names[at],
            f"{asked[at]:,.0f}",
            say("format.share", value=yes[at] / asked[at]) if asked[at] else "",
            say("format.share", value=shares[at].value),
            say("areas.range", **vars(shares[at].span)),
        )
        for at in np.sort(largest)
    )
    columns = "area", "answers", "raw", "estimate", "range"
    yield assembly.breakdown(
        "areas", columns, rows, say, shown=len(largest), count=len(labels.names)
    )
