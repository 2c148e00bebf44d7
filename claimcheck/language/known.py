"""Every figure that a story could fairly quote from a finding, stated or derived."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from claimcheck.model.findings import Fact, Finding, Quantity, Role

Standing = Literal["estimate", "limit", "fork", "aside", "margin"]


@dataclass(frozen=True)
class Known:
    """One figure.

    Only an `estimate` is something that a story can get wrong; an `aside`, such as a side's
    share of all rows, can only be matched. `polarity` is -1 for the measure's complement.
    `of_counts` marks a ratio of events rather than of rates.
    `name` is a quantity's; a fact has none.
    """

    value: float
    role: Role
    source: Quantity
    side: int | None = None
    subgroup: str = ""
    polarity: int = 1
    standing: Standing = "estimate"
    of_counts: bool = False
    name: str = ""


def known_figures(finding: Finding) -> list[Known]:
    stated = [Known(q.value, q.role, q, name=name) for name, q in finding.quantities.items()]
    stated += [Known(f.value, f.role, f, f.side, f.subgroup) for f in finding.facts]
    limits = [
        replace(figure, value=limit, standing="limit")
        for figure in stated
        for limit in (figure.source.low, figure.source.high)
        if limit is not None
    ]
    forks = [
        Known(
            value,
            finding.quantities[name].role,
            finding.quantities[name],
            standing="fork",
            name=name,
        )
        for fork in finding.forks
        for name, value in fork.quantities.items()
        if name in finding.quantities
    ]
    return [
        *_set_margin_aside(stated, finding),
        *_derived(stated),
        *limits,
        *forks,
        *_chances(finding),
    ]


def _chances(finding: Finding) -> Iterator[Known]:
    """A story may quote the p-value of any method, such as the one that the source used."""
    for p, label in (
        (finding.p, finding.method),
        *((fork.p, fork.label) for fork in finding.forks),
    ):
        if p is not None:
            yield Known(p, "probability", Quantity(value=p, label=f"p, {label}"), standing="aside")


def _set_margin_aside(stated: list[Known], finding: Finding) -> Iterator[Known]:
    for figure in stated:
        is_margin = isinstance(figure.source, Fact) and abs(figure.value) == abs(
            finding.margin or math.inf
        )
        yield replace(figure, standing="margin") if is_margin else figure


def _derived(stated: list[Known]) -> Iterator[Known]:
    places: dict[tuple[Role, str, int | None], Known] = {}
    for figure in stated:
        places.setdefault((figure.role, figure.subgroup, figure.side), figure)
    for figure in stated:
        if figure.role in ("share", "probability") and 0 <= figure.value <= 1:
            yield replace(figure, value=1 - figure.value, polarity=-1)
        if figure.role == "count" and (
            total := places.get(("total", figure.subgroup, figure.side))
        ):
            yield replace(figure, value=total.value - figure.value, polarity=-1)
    for (role, subgroup, side), first in places.items():
        if side == 0 and (second := places.get((role, subgroup, 1))):
            yield from _between(first, second)


def _between(first: Known, second: Known) -> Iterator[Known]:
    """What follows from one figure for each side: their sum, gap and ratio."""
    a, b = first.value, second.value
    both = replace(first, side=None, standing="aside")
    if first.role in ("count", "total"):
        yield replace(both, value=a + b, standing="estimate")
        yield replace(both, value=abs(a - b))
        for part in (first, second) if a + b else ():
            yield replace(part, value=part.value / (a + b), role="share", standing="aside")
    elif first.role in ("share", "level"):
        if first.subgroup:
            gap: Role = "points" if first.role == "share" else "difference"
            yield replace(both, value=a - b, role=gap, standing="estimate")
        if a > 0 and b > 0 and first.subgroup:
            yield replace(both, value=a / b, role="ratio", standing="estimate")
        if first.role == "share" and a < 1 and b < 1:
            ratio = (1 - a) / (1 - b)
            yield replace(both, value=ratio, role="ratio", polarity=-1, standing="estimate")
