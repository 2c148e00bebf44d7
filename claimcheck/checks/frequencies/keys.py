"""The casefile keys of `frequencies`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator

from claimcheck.checks.common import cell_counts
from claimcheck.checks.common.oddity import OddityCheck
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Say, Several, Text, fold
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Role
from claimcheck.model.marks import Basic, LabelColumn, Names
from claimcheck.model.rows import Need

_EQUAL = ("equal", "uniform", "even")


class FrequenciesKeys(OddityCheck[Any]):
    quantity_names = ("effect",)
    roles: ClassVar[dict[str, Role]] = {"effect": "other"}
    effect_name = "effect"
    rival_ids = ("yardstick", "batches", "recording")
    methods = (*cell_counts.METHODS, "known_mean")
    method_aliases: ClassVar[dict[str, str]] = cell_counts.ALIASES
    idle_keys = ("out_of",)

    category: LabelColumn = Field(description="The column of categories.")
    count: Annotated[Several[Text], Names("count"), Basic()] = Field(
        (),
        description="The column of counts, unless each row is one case. A list of columns, "
        "`[boys, girls]`, stands for a second category.",
    )
    expected: Annotated[dict[str, Amount] | Text | None, Basic()] = Field(
        None,
        description="Each category's share, `{A: 50%, B: 1/6}`; a column of shares or counts; or "
        "`poisson`. Default: equal shares.",
    )
    by: LabelColumn | None = Field(None, description="A second category, to test for a link.")

    @field_validator("expected", mode="plain")
    @classmethod
    def _shares_or_word(cls, typed: Any) -> dict[str, Amount] | str:
        if isinstance(typed, str) and typed.strip():
            return typed.strip()
        if not isinstance(typed, dict) or not 2 <= len(typed) == len(set(map(fold, typed))):
            raise ValueError(
                'give each category once with its share, {A: 25%, B: 75%}, or "poisson".'
            )
        shares = {name: _share(share) for name, share in typed.items()}
        total = sum(share.fraction for share in shares.values())
        are_odds = all(share.form == "bare" and share.value >= 1 for share in shares.values())
        if not are_odds and abs(total - 1) > 0.025:
            raise ValueError(f"the shares add up to {total:.1%}, not 100%. Give every category.")
        return shares

    @property
    def against(self) -> Literal["each_other", "equal", "poisson", "shares"]:
        """What the counts are set against."""
        if self.by or len(self.count) > 1:
            return "each_other"
        word = fold(self.expected) if isinstance(self.expected, str) else ""
        if not self.expected or word in _EQUAL:
            return "equal"
        return "poisson" if word == "poisson" else "shares"

    @property
    def shares_column(self) -> str | None:
        named = self.expected if isinstance(self.expected, str) else None
        return named if self.against == "shares" else None

    def words_for(self, column: str, say: Say) -> str:
        """What sentences call one label of a column."""
        return self.called.get(column) or say("heading", column=column)

    def needs(self) -> tuple[Need, ...]:
        return (
            Need("category", self.category, "label"),
            *([Need("by", self.by, "label")] if self.by else []),
            *(
                self.count_need("count", column, weighs=len(self.count) == 1)
                for column in self.count
            ),
            *([Need("expected", column, "number")] if (column := self.shares_column) else []),
        )

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self.by and len(self.count) > 1:
            yield Problem('a list of "count" columns replaces "by".', "Remove one.", ("by",))
        if self.against == "each_other" and self.expected:
            cause = "with a second category, the table's own totals say what to expect."
            yield Problem(cause, 'Remove "expected", or the second category.', ("expected",))
        if self.scale != 1 and not self.count:
            yield Problem('"scale" needs a column of counts.', 'Add "count".', ("scale",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        counts = [column.name for column in columns if column.type == "count"]
        for column in sorted(columns, key=lambda column: column.type != "label"):
            if 1 < column.distinct <= 100:
                others = [name for name in counts if name != column.name][-1:]
                yield from ({"category": column.name, "count": name} for name in others)
                yield {"category": column.name}


def _share(typed: Any) -> Amount:
    with suppress(ValueError):
        if (share := Amount.model_validate(typed)).fraction > 0:
            return share
    raise ValueError(f'"{typed}" is not a share above zero. Write it like 25%, 0.25 or 1/4.')
