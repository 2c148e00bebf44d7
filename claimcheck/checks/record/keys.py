"""The casefile keys of `record`."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from claimcheck.checks.common.check import Measured
from claimcheck.checks.common.timeline import Period, TimelineCheck
from claimcheck.checks.record.boast import Boast
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Keyword
from claimcheck.model.check_spec import HEADLINE
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role, Shape, Size
from claimcheck.model.marks import Basic

_HIGHEST_BARE_RANK = 10
_OPENING_YEAR = re.compile(r"(?:In )?((?:19|20)\d\d)(?:,| (?:was|is|had|has|saw|set)\b)")
_IS_A_CHANGE = re.compile(r"(?i)change|chg|growth|rise|increase|gain|fall|drop|inflation|return")


class RecordKeys(TimelineCheck):
    asserts_by_default = "number"
    quantity_names = level_names = ("rank", "value", "difference")
    roles: ClassVar[Mapping[str, Role]] = {
        "rank": "rank",
        "value": "level",
        "difference": "difference",
    }
    effect_name = "rank"
    turns_on_direction = True

    at: Annotated[Period | None, Basic()] = Field(
        None,
        title="Record period",
        description="The period that is said to set the record. Default: the latest.",
    )
    since: Annotated[Period | None, Basic()] = Field(
        None, description="How far back the claim goes. Default: as its words say, or the start."
    )
    same_season: bool | None = Field(
        None, description="`true` sets a July against other Julys only. Default: as the words say."
    )

    moves: Keyword[Literal["rises", "falls"]] | None = Field(
        None,
        description="Ranks each period's rise or fall, not its figure. Default: as the words say.",
    )

    def shape(self) -> Shape:
        return "standing"

    def named_periods(self) -> tuple[str | None, ...]:
        return self.at, self.since

    @property
    def way(self) -> int:
        """1 for a highest, -1 for a lowest."""
        return self.direction or 1

    def for_claim(self, claim: str) -> Self:
        """The kind itself claims a place, so there is always a number to check."""
        if not claim:
            return self
        check, boast = self.in_claims_units(), Boast.of(claim)
        claimed = dict(check.claimed)
        if amount := claimed.pop(HEADLINE, None):
            is_the_span = amount.form == "bare" and amount.value == boast.years
            its_place = amount.form == "bare" and amount.value == boast.place.value
            name = "rank" if its_place else self.quantity_for(amount, {})
            quoted = name == "rank" and not its_place and f" {amount.text} " in f"{claim[:-1]} "
            claimed |= {} if is_the_span else {"value" if quoted else name: amount}
        # Until it is known which end is meant, no place is wrong.
        unsure = boast.is_a_judgement and not self.expect and boast.place.value == 1
        place = {} if unsure and not boast.place.bound else {"rank": boast.place}
        check = check.changed(claimed=place | claimed)
        if self.combine and not self.at and (year := _OPENING_YEAR.match(claim)):
            check = check.changed(at=year[1])  # so that months are made into years
        if boast.move and not (self.moves or _IS_A_CHANGE.search(f"{self.label} {self.value}")):
            return check.changed(moves="rises" if boast.move > 0 else "falls", expect="higher")
        return check

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        whole = amount.form == "bare" and not amount.in_full and not re.search("[. ]", amount.text)
        is_a_place = 1 <= amount.value <= _HIGHEST_BARE_RANK or amount.text.endswith(
            ("st", "nd", "rd", "th")
        )
        return "rank" if whole and is_a_place else "value"

    @property
    def place(self) -> Amount:
        """The rank that is claimed."""
        named = (a for name, a in self.claimed.items() if self._quantity_named(name) == "rank")
        return next(named, Amount(text="1", value=1, step=1))

    def size_of(self, measured: Measured) -> Size | None:
        """Does it beat the old record by `matters`?"""
        if self.matters is None or "difference" not in measured.quantities:
            return None
        gap, value = (measured.quantities[name].value for name in ("difference", "value"))
        least = self.gap_that_matters() or abs(self.matters.fraction * (value - gap))
        return "matters" if abs(gap) >= least else "too_small"

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused("called", why="there are no groups")
        if self.expect == "same":
            remedy = 'Write "expect: higher" for a highest, or "lower" for a lowest.'
            yield Problem("a record cannot be the same.", remedy, ("expect",))
        for amount in (a for a in self.claimed.values() if a.form == "ratio"):
            remedy = 'Give the figure or its rank. For a multiple, use the kind "change".'
            yield Problem(f'"{amount.text}" compares two figures.', remedy, ("claimed",))
