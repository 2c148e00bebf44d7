"""Does a gap survive comparing like with like? Shared by every kind that takes `within`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from claimcheck.checks.common.charts import times
from claimcheck.checks.common.check import Variation
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.figures import Estimate, Intervals, Mark
from claimcheck.model.findings import Fork, Weakness
from claimcheck.stats.estimate import Range

MOST_SHOWN = 8
"""The largest subgroups are charted and tabled; all of them are in the estimate."""


@dataclass(frozen=True)
class Subgroups:
    """`shown` holds the largest subgroups' gaps, and `count` how many hold both groups."""

    crude: Range
    adjusted: Range
    shown: Sequence[tuple[str, Range]]
    count: int
    unmatched_rows: int

    @property
    def reverses(self) -> bool:
        return self.crude.value * self.adjusted.value < 0


def variations(adjusted: bool) -> Iterator[Variation]:
    if adjusted:
        yield Variation("subgroups", "crude", {"adjusted": False}, no_vote="crude")
    else:
        yield Variation("subgroups", "adjusted", {"adjusted": True}, caveat="subgroups")


def weaknesses(subgroups: Subgroups, say: Say) -> tuple[Weakness, ...]:
    if not subgroups.reverses:
        return ()
    clear = (subgroups.adjusted.low or 0) * (subgroups.adjusted.high or 0) > 0
    values = {"crude": subgroups.crude.value, "adjusted": subgroups.adjusted.value, "clear": clear}
    return (
        Weakness(
            code="reverses_within_subgroups",
            choice="subgroups",
            text=say("subgroups.reverses", **values),
            detail=say("subgroups.detail", **values),
            sentence=say("subgroups.sentence", **values),
            caveat=say("caveat.reverses"),
            headline=say("subgroups.headline", **values),
        ),
    )


def flags(subgroups: Subgroups, say: Say) -> Iterator[Flag]:
    for weakness in weaknesses(subgroups, say):
        yield Flag(code="simpsons_paradox", text=f"{weakness.text} {weakness.detail}")
    if subgroups.unmatched_rows:
        text = say("subgroups.unmatched", count=subgroups.unmatched_rows)
        yield Flag(code="unmatched_subgroups", text=text)


def chart(
    subgroups: Subgroups, forks: Sequence[Fork], outcome: str, say: Say, gap_key: str
) -> Intervals:
    def row(label: str, span: Range, **style: object) -> Estimate:
        text = say(gap_key, value=span.value)
        return Estimate.model_validate(vars(span) | {"label": label, "text": text} | style)

    same = all(fork.outcome == outcome for fork in forks if fork.choice == "subgroups")
    how = "reverses" if subgroups.reverses else "holds" if same else "changes"
    values = {"crude": subgroups.crude.value, "adjusted": subgroups.adjusted.value}
    section = say("subgroups.chart.each")
    return Intervals(
        title=say(f"subgroups.chart.{how}"),
        alt=say("subgroups.chart.alt", **values),
        note=say("subgroups.chart.note", shown=len(subgroups.shown), count=subgroups.count),
        axis=say("chart.gap_axis"),
        times=times(say),
        rows=(
            row(say("subgroups.chart.crude"), subgroups.crude, accent=True),
            row(say("subgroups.chart.adjusted"), subgroups.adjusted, accent=True),
            *(row(name, span, section=section) for name, span in subgroups.shown),
        ),
        marks=(Mark(value=0, label=say("chart.no_gap")),),
    )
