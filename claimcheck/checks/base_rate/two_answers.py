"""The frequentist's and the Bayesian's answers side by side. They answer different questions."""

from collections.abc import Iterator
from itertools import compress

from claimcheck.checks.base_rate.evidence import Evidence, Table
from claimcheck.model.base import Say
from claimcheck.model.findings import Breakdown
from claimcheck.stats import updating
from claimcheck.stats.estimate import Mask


def tables(data: Evidence, level: float, say: Say) -> Iterator[Breakdown]:
    if data.table:
        yield from _of_table(data.table, level, say)
    elif data.rates:
        yield _side_by_side("two_errors", say)


def _side_by_side(key: str, say: Say, **values: object) -> Breakdown:
    schools = "frequentist", "bayesian"

    def cell(row: str, school: str) -> str:
        return say(f"sides.{row}", text=say(f"{key}.{row}.{school}", **values))

    return Breakdown(
        title=say("sides.title"),
        columns=tuple(say(f"sides.{school}") for school in schools),
        rows=tuple(tuple(cell(row, s) for s in schools) for row in ("asks", "answer", "needs")),
        note=say(f"{key}.note", **values),
    )


def _sets(table: Table, level: float) -> tuple[Mask, Mask]:
    return (
        updating.confidence_sets(table.chances, level),
        updating.credible_sets(table.priors, table.chances, level),
    )


def shortlists(table: Table, level: float, say: Say) -> list[list[str]]:
    """For each outcome, the confidence set and the credible set in words."""
    sets = _sets(table, level)
    return [
        [say("sets.list", names=list(compress(table.hypotheses, kept[:, at]))) for kept in sets]
        for at in range(len(table.outcomes))
    ]


def _of_table(table: Table, level: float, say: Say) -> Iterator[Breakdown]:
    """The shortlists for what was seen, for every outcome, and how often each is right."""
    sets, lists = _sets(table, level), shortlists(table, level, say)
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
