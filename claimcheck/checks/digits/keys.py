"""The casefile keys of `digits`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from claimcheck.checks.common import cell_counts
from claimcheck.checks.common.oddity import OddityCheck
from claimcheck.model.base import Keyword, Whole
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Role
from claimcheck.model.marks import Basic, CountColumn, NumberColumn
from claimcheck.model.rows import Need

_MULTIPLES = {"round_percent": (1, 2, 5, 10, 20, 25, 50), "last": (2, 5, 10), "benford": ()}


class DigitsKeys(OddityCheck[Any]):
    quantity_names = ("excess", "ratio")
    roles: ClassVar[dict[str, Role]] = {"excess": "difference", "ratio": "ratio"}
    effect_name = "excess"
    describing = r"round|digit|end(?:s|ed|ing)|benford|whole|integer|multiple|zero|five|exact|even"
    opposite = r"too few (?:\w+ ){0,3}round|(?:fewer|avoid\w*) round"
    rival_ids = ("rounding", "rules", "recording")
    methods = (*cell_counts.METHODS, "even_spread")
    method_aliases: ClassVar[dict[str, str]] = cell_counts.ALIASES | {"uniform": "even_spread"}
    idle_keys = ("out_of", "called", "combine", "scale")
    analysis_keys = ("method", "multiple")

    test: Keyword[Literal["last", "round_percent", "benford"]] = Field(
        description="`last` digits, `round_percent` for shares, or `benford` for first digits."
    )
    value: Annotated[NumberColumn | None, Basic()] = Field(
        None, description="For `last` and `benford`: the column of figures."
    )
    events: Annotated[CountColumn | None, Basic()] = Field(
        None, description="For `round_percent`: the column of counts, such as votes won."
    )
    total: Annotated[CountColumn | None, Basic()] = Field(
        None, description="For `round_percent`: the column of totals."
    )
    multiple: Whole | None = Field(
        None,
        description="What counts as round: `5` for multiples of 5. Default: any whole percentage, "
        "or for `last` what the claim says, or else any digit that is too common.",
    )
    smallest_total: Whole | None = Field(
        None,
        ge=1,
        description="For `round_percent`: smaller totals are set aside. Default: 100 if some "
        "shares are over 99% and most totals reach 100, else 1.",
    )

    @property
    def round_multiple(self) -> int | None:
        """The multiple that counts as round; None if any digit may be the odd one."""
        return self.multiple or (1 if self.test == "round_percent" else None)

    def needs(self) -> tuple[Need, ...]:
        columns = {"value": self.value, "events": self.events, "total": self.total}
        return tuple(
            Need(key, column, "number" if key == "value" else "count")
            for key, column in columns.items()
            if column
        )

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        given = {need.key for need in self.needs()}
        if self.test == "round_percent" and given != {"events", "total"}:
            cause = "small totals favour round percentages, so the test needs the counts."
            yield Problem(cause, 'Give "events" and "total", and no "value".', ("test",))
        elif self.test != "round_percent" and given not in ({"value"}, {"events"}):
            yield Problem(f'"{self.test}" tests one column.', 'Name it under "value".', ("test",))
        if self.multiple is not None and self.multiple not in (usable := _MULTIPLES[self.test]):
            remedy = f"Choose from {', '.join(map(str, usable))}." if usable else "Remove it."
            cause = f'"{self.test}" cannot look for multiples of {self.multiple}.'
            yield Problem(cause, remedy, ("multiple",))
        if self.smallest_total and self.test != "round_percent":
            yield Problem('it is only for "round_percent".', "Remove it.", ("smallest_total",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        for column in reversed(columns):
            if column.type in ("count", "number"):
                yield {"test": "last", "value": column.name}
