"""Does a gap survive comparing like with like? Shared by every kind that takes `within`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from claimcheck.checks.common.check import Variation
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.figures import Estimate, Intervals, Mark
from claimcheck.model.findings import Fork, Weakness
from claimcheck.stats.estimate import Range, excludes_zero

MOST_SHOWN = 8
"""The largest subgroups are charted and tabled; all of them are in the estimate."""


@dataclass(frozen=True)
class Subgroups:
    """The quantities overall and like with like.

    `shown` holds the largest subgroups' gaps, and `count` how many hold both groups.
    """

    overall: Mapping[str, Range]
    like_with_like: Mapping[str, Range]
    shown: Sequence[tuple[str, Range]]
    count: int
    unmatched_rows: int

    @property
    def crude(self) -> Range:
        return self.overall["difference"]

    @property
    def adjusted(self) -> Range:
        return self.like_with_like["difference"]

    @property
    def reverses(self) -> bool:
        return self.crude.value * self.adjusted.value < 0


def reversal(subgroups: Subgroups, say: Say) -> Weakness:
    values = {
        "crude": subgroups.crude.value,
        "adjusted": subgroups.adjusted.value,
        "clear": excludes_zero(subgroups.adjusted),
    }
    parts = ("text", "detail", "headline", "sentence", "caveat")
    said = {part: say(f"subgroups.{part}", **values) for part in parts}
    return Weakness(code="reverses_within_subgroups", choice="subgroups", **said)


def flags(subgroups: Subgroups, say: Say) -> Iterator[Flag]:
    if subgroups.reverses:
        found = reversal(subgroups, say)
        yield Flag(code="simpsons_paradox", text=f"{found.text} {found.detail}")
    if subgroups.unmatched_rows:
        text = say("subgroups.unmatched", count=subgroups.unmatched_rows)
        yield Flag(code="unmatched_subgroups", text=text)


def variations(adjusted: bool) -> Iterator[Variation]:
    if adjusted:
        yield Variation("subgroups", "crude", {"adjusted": False}, no_vote="crude")
    else:
        yield Variation("subgroups", "adjusted", {"adjusted": True}, caveat="subgroups")


def chart(
    subgroups: Subgroups,
    forks: Sequence[Fork],
    outcome: str,
    say: Say,
    gap_key: str,
    times: float = 1,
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
        times=times,
        rows=(
            row(say("subgroups.chart.crude"), subgroups.crude, accent=True),
            row(say("subgroups.chart.adjusted"), subgroups.adjusted, accent=True),
            *(row(name, span, section=section) for name, span in subgroups.shown),
        ),
        marks=(Mark(value=0, label=say("chart.no_gap")),),
    )
