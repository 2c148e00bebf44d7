"""The keys of every kind that compares groups of rows, overall or like with like."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from claimcheck.checks.common.check import Check, Setting
from claimcheck.model.base import Say, Several, fold
from claimcheck.model.errors import Problem, suggest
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

    def _called(self, name: str) -> str | None:
        return next((words for key, words in self.called.items() if fold(key) == fold(name)), None)

    def sides(self, names: Sequence[str], setting: Setting) -> tuple[Side, ...]:
        context = {"column": self.group or "", "prose": setting.prose, "others": names}
        return tuple(
            Side(
                name=name,
                words=self._called(name) or setting.say("check.side", name=name, **context),
            )
            for name in names
        )

    def subgroup_words(self, say: Say) -> str:
        """What follows "each" when the rows are split into subgroups."""
        nouns = [self._called(name) or say("check.subgroup", column=name) for name in self.within]
        return say("check.within", nouns=nouns)

    def uncalled(self, sides: Sequence[str]) -> Iterator[Problem]:
        """A mistake for each key of `called` that is none of these sides, nor a subgroup column."""
        names = (*sides, *self.within)
        for key in self.called:
            if fold(key) not in map(fold, names):
                cause = f'"{key}" is not one of the check\'s groups or subgroup columns.'
                yield Problem(cause, suggest(key, names), ("called", key))
