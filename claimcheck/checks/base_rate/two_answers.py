"""The frequentist's and the Bayesian's answers side by side. They answer different questions."""

from collections.abc import Iterator
from itertools import compress

from claimcheck.checks.base_rate.evidence import Evidence, Table
from claimcheck.model.base import Say
from claimcheck.model.findings import Breakdown
from claimcheck.stats import updating


def tables(data: Evidence, level: float, say: Say) -> Iterator[Breakdown]:
    if data.table:
        yield from _shortlists(data.table, level, say)
    elif data.rates:
        yield _side_by_side("two_errors", say)


def _side_by_side(key: str, say: Say, **values: object) -> Breakdown:
    def line(row: str) -> tuple[str, ...]:
        return tuple(say(f"{key}.{row}.{side}", **values) for side in ("frequentist", "bayesian"))

    return Breakdown(
        title=say("sides.title"),
        columns=(say("sides.who"), say("sides.frequentist"), say("sides.bayesian")),
        rows=tuple((say(f"sides.{row}"), *line(row)) for row in ("asks", "answer", "needs")),
        note=say(f"{key}.note", **values),
    )


def _shortlists(table: Table, level: float, say: Say) -> Iterator[Breakdown]:
    """Confidence sets beside credible sets: for what was seen, for all else, and their records."""
    sets = (
        updating.confidence_sets(table.chances, level),
        updating.credible_sets(table.priors, table.chances, level),
    )
    lists = [
        [say("sets.list", names=list(compress(table.hypotheses, kept[:, at]))) for kept in sets]
        for at in range(len(table.outcomes))
    ]
    yield _side_by_side("two_lists", say, lists=lists[table.observed], level=level)
    schools = say("sets.confidence"), say("sets.credible")
    yield Breakdown(
        title=say("sets.title"),
        columns=(say("sets.outcome"), *schools),
        rows=tuple((name, *row) for name, row in zip(table.outcomes, lists, strict=True)),
    )
    records = zip(*(updating.coverage(table.chances, kept) for kept in sets), strict=True)
    yield Breakdown(
        title=say("sets.record"),
        columns=(say("sets.truth"), *schools),
        rows=tuple(
            (name, *(say("sets.share", share=min(share, 1)) for share in shares))
            for name, shares in zip(table.hypotheses, records, strict=True)
        ),
        note=say("sets.note", level=level),
    )
