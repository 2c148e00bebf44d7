"""Does a gap survive comparing like with like? Shared by every kind that takes `within`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Check, Measured, Variation
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.figures import Estimate, Intervals, Mark
from claimcheck.model.findings import Fact, Finding, Fork, Weakness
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
    effect: str = "difference"

    @property
    def crude(self) -> Range:
        return self.overall[self.effect]

    @property
    def adjusted(self) -> Range:
        return self.like_with_like[self.effect]

    @property
    def reverses(self) -> bool:
        return self.crude.value * self.adjusted.value < 0


def _reversal(subgroups: Subgroups, say: Say) -> Weakness:
    values = {
        "crude": subgroups.crude.value,
        "adjusted": subgroups.adjusted.value,
        "clear": excludes_zero(subgroups.adjusted),
    }
    return assembly.weakness("reverses_within_subgroups", say, "subgroups", "subgroups", **values)


def _flags(subgroups: Subgroups, say: Say) -> Iterator[Flag]:
    if subgroups.reverses:
        found = _reversal(subgroups, say)
        yield Flag(code="simpsons_paradox", text=f"{found.text} {found.detail}")
    if subgroups.unmatched_rows:
        text = say("subgroups.unmatched", count=subgroups.unmatched_rows)
        yield Flag(code="unmatched_subgroups", text=text)


def _facts(subgroups: Subgroups, check: Check[Any], say: Say) -> Iterator[Fact]:
    for how, quantities in (("crude", subgroups.overall), ("adjusted", subgroups.like_with_like)):
        subgroup = say("subgroups.chart.adjusted") if how == "adjusted" else ""
        for name, span in quantities.items():
            label = say(f"subgroups.facts.{how}", what=say(f"quantities.{name}"))
            yield assembly.fact(span, check.role_of(name), label, say, subgroup=subgroup)


def added_to(
    finding: Finding, subgroups: Subgroups | None, check: Check[Any], main: Measured, say: Say
) -> Finding:
    """The finding, with what taking each subgroup separately shows."""
    if subgroups is None:
        return finding
    update: dict[str, Any] = {
        "flags": (*finding.flags, *_flags(subgroups, say)),
        "facts": (*finding.facts, *_facts(subgroups, check, say)),
    }
    # A margin is not about the gap's sign, and an adjusted figure has nothing to reverse.
    if subgroups.reverses and main.margin_p is None and main.test.value == subgroups.crude.value:
        update["weaknesses"] = (_reversal(subgroups, say), *finding.weaknesses)
    return finding.model_copy(update=update)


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
