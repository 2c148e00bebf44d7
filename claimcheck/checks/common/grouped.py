"""The keys of every kind that compares groups of rows, overall or like with like."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from claimcheck.checks.common.check import Check, Setting
from claimcheck.model.base import Say, Several
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Side
from claimcheck.model.marks import Basic, LabelColumn
from claimcheck.model.rows import Need

WHICH_FIRST = Problem(
    "it is not clear which group comes first.",
    'Add "groups: [A, B]", with the one that the claim is about first.',
    ("group",),
)


def no_subgroups(key: str) -> Problem:
    return Problem("there are no subgroups to adjust for.", 'Add "within".', (key,))


class GroupedCheck(Check[Any]):
    rival_ids = ("third_factor", "selection", "recording")
    analysis_keys = ("method", "adjusted")

    group: Annotated[LabelColumn | None, Basic()] = Field(
        None, description="The column that names each row's group."
    )
    within: Several[LabelColumn] = Field(
        (), description="Columns of subgroups: compare like with like."
    )
    adjusted: bool | None = Field(
        None, description="Lead with the gap within subgroups? Default: only for a cause."
    )

    @property
    def asks_why_matters(self) -> bool:
        return bool(self.within) and self.adjusted is None

    def leads_adjusted(self, setting: Setting) -> bool:
        """Is this the like-for-like analysis? A named method is an analysis of its own."""
        wanted = setting.asks_why if self.adjusted is None else self.adjusted
        return bool(self.within) and wanted and not self.method

    def subgroup_needs(self) -> list[Need]:
        return [Need("within", column, "label") for column in self.within]

    def sides(self, names: Sequence[str], setting: Setting) -> tuple[Side, ...]:
        return self.named_sides(names, self.group or "", setting)

    def subgroup_words(self, say: Say) -> str:
        """What follows "each" when the rows are split into subgroups."""
        nouns = [self.calls(name) or say("check.subgroup", column=name) for name in self.within]
        return say("check.within", nouns=nouns)

    def miscalled(self, sides: Sequence[str]) -> Iterator[Problem]:
        return self.uncalled((*sides, *self.within), "the check's groups or subgroup columns")
