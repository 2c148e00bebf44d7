"""The casefile keys of `ranking`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import Field

from claimcheck.checks.common.claim_words import place_in
from claimcheck.checks.common.screen import ALLOWANCES, COUNTS, Screen
from claimcheck.checks.ranking import words
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Whole
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role, Shape
from claimcheck.model.marks import Basic, CountColumn, NumberColumn
from claimcheck.model.rows import Need

if TYPE_CHECKING:
    from claimcheck.checks.ranking.units import Units  # noqa: F401

_PLACES = """place hospital county district state country city town borough council authority region
    province area municipality ward neighbourhood neighborhood constituency precinct school college
    university trust clinic practice prison jail force department agency court company firm airline
    airport station store branch plant site team home"""
_PEOPLE = (
    "surgeon doctor physician nurse teacher officer judge driver employee worker player person"
)
_DIVISORS = ("total", "expected", "exposure")


class RankingKeys(Screen["Units"]):
    roles: ClassVar[Mapping[str, Role]] = {
        **dict.fromkeys(("rank", "rank_from_bottom"), "rank"),
        **dict.fromkeys(("rate", "shrunken_rate", "highest", "lowest"), "share"),
        **dict.fromkeys(("ratio", "spread", "shrunken_spread"), "ratio"),
        "difference": "points",
        **COUNTS,
    }
    quantity_names = tuple(roles)
    level_names = tuple(name for name in roles if name not in ("ratio", "difference"))
    ratio_names = ("ratio",)
    turns_on_direction = True
    nouns = (*_PLACES.split(), *_PEOPLE.split())
    rival_ids = ("case_mix", "recording", "bad_spell")
    methods = (*ALLOWANCES, "funnel")

    events: Annotated[CountColumn | None, Basic()] = Field(
        None, description="The column of counts."
    )
    total: Annotated[NumberColumn | None, Basic()] = Field(
        None, description="The column of how many they are out of."
    )
    expected: NumberColumn | None = Field(None, description="Or of how many were expected.")
    exposure: NumberColumn | None = Field(
        None, description="Or of what they happened over, such as miles or bed-days."
    )
    value: NumberColumn | None = Field(None, description="Without counts: the column of averages.")
    size: NumberColumn | None = Field(None, description="How many each average is of.")
    suppressed_below: Whole | None = Field(
        None, ge=1, description="Counts under this are withheld. Default: the smallest shown."
    )

    @property
    def screens_people(self) -> bool:
        return self.identify is False or self.noun in _PEOPLE.split()

    @property
    def divisor(self) -> tuple[str, str]:
        """The key, and the column, that gives each unit's size."""
        return next((key, name) for key in (*_DIVISORS, "size") if (name := getattr(self, key)))

    @property
    def in_shares(self) -> bool:
        """A value is a rate of events if `out_of` says what it is per."""
        return bool(self.total or (self.out_of and not self.expected))

    def shape(self) -> Shape:
        return "standing" if self.subject else "figure"

    def role_of(self, quantity: str) -> Role:
        role = self.roles[quantity]
        if self.in_shares or role not in ("share", "points"):
            return role
        return "difference" if role == "points" else "ratio" if self.expected else "level"

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        if not self.subject:
            top = found.get("highest")
            as_share = top and amount.form == "percent" and amount.fits(amount.written(top.value))
            return "highest" if as_share or amount.form == "one_in" else "spread"
        if amount.form == "bare" and amount.value % 1 == 0 and not amount.in_full:
            from_bottom = found.get("rank_from_bottom")
            is_low = from_bottom and from_bottom.value == amount.value and self.direction < 0
            return "rank_from_bottom" if is_low else "rank"
        if amount.form == "percent" and (amount.signed or not self.in_shares):
            return "rate" if self.value and not amount.signed else "ratio"
        return {"ratio": "ratio", "points": "difference"}.get(amount.form, "rate")

    def gap_that_matters(self) -> float | None:
        gap = super().gap_that_matters()
        if gap is None or self.matters is None or not self.in_shares:
            return gap
        bare = self.matters.form == "bare"
        return abs(self.matters.fraction) / ((self.out_of or 100) if bare else 1)

    def for_claim(self, claim: str) -> Self:
        keys: dict[str, Any] = {}
        way = words.way_of(claim, f"{self.events or self.value} {self.label or ''}")
        if way and not self.stated_expectation:
            keys["expect"] = "higher" if way > 0 else "lower"
        if not self.claimed and (place := place_in(claim)):
            way = way or self.direction or (-1 if place.text.lower().endswith("lowest") else 1)
            keys["claimed"] = {"rank" if way > 0 else "rank_from_bottom": place}
        return self.changed(**keys) if self.subject else self

    def needs(self) -> tuple[Need, ...]:
        key, column = self.divisor
        if self.events:
            amounts = Need("events", self.events, "count", may_be_blank=True)
        else:
            amounts = Need("value", self.value or "", "number", may_be_blank=True)
        return self.who_need(), amounts, Need(key, column, "number")

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        given = {key for key in ("events", *_DIVISORS, "value", "size") if getattr(self, key)}
        if given not in ({"value", "size"}, *({"events", key} for key in _DIVISORS)):
            remedy = 'Give "events" with "total", "expected" or "exposure"; or "value" with "size".'
            yield Problem("it is not clear what to rank by.", remedy, ("who",))
        elif self.combine == ("mean" if self.events else "sum"):
            cause = "counts cannot be averaged." if self.events else "averages cannot be added up."
            yield Problem(cause, f'Use "{"sum" if self.events else "mean"}".', ("combine",))
        if self.expected:
            yield from self.unused(
                "out_of", "unit", why="the result is a ratio to what was expected"
            )
        for name in (
            self.claimed.keys() & {"rank", "rate", "ratio", "difference"}
            if not self.subject
            else ()
        ):
            yield Problem(f'whose "{name}" is it?', 'Name one as "subject".', ("claimed", name))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        labels = sorted((c for c in columns if c.type == "label"), key=lambda c: -c.distinct)
        counts = [column.name for column in columns if column.type == "count"][-4:]
        for who in labels[:1]:
            for events, total in permutations(counts[::-1], 2):
                yield {"who": who.name, "events": events, "total": total, "combine": "sum"}
