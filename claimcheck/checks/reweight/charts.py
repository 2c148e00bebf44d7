"""A reweighted share's chart and tables."""

from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common import charts
from claimcheck.checks.reweight.survey import Survey
from claimcheck.model.base import Say
from claimcheck.model.figures import Estimate, Intervals, Mark
from claimcheck.model.findings import Breakdown

_MOST_GROUPS = 12
_MOST_AREAS = 60


def estimates(data: Survey, against: float | None, say: Say) -> Intervals:
    shares = {name: data.share(name, data.about) for name in ("raw", "post_stratified", "mrp")}
    rows = (
        Estimate(
            **vars(share.span),
            label=say(f"chart.rows.{name}"),
            text=say("format.share", value=share.value),
            accent=name == data.method,
        )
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
    return Breakdown(
        title=say("make_up.title"),
        columns=tuple(say("make_up.columns").split("|")),
        rows=tuple(rows),
        note=say("make_up.note", shown=_MOST_GROUPS, count=len(groups)),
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
    yield Breakdown(
        title=say("areas.title"),
        columns=(say("areas.first"), *say("areas.columns").split("|")),
        rows=tuple(rows),
        note=say("areas.note", shown=len(largest), count=len(labels.names)),
    )
