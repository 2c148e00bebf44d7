"""The casefile keys of `upsets`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field

from claimcheck.checks.common.screen import ALIASES, ALLOWANCES, COUNTS
from claimcheck.checks.common.screen_luck import LuckScreen
from claimcheck.model.base import Several, Share, Text, Whole
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Role
from claimcheck.model.marks import Basic, LabelColumn, NumberColumn
from claimcheck.model.rows import Need

if TYPE_CHECKING:
    from claimcheck.checks.upsets.matches import Matches  # noqa: F401

_POINTS = re.compile(r"(\d*\.?\d+) ?(%|(?:percentage )?points?|pp)?")
_ODDS = ("odds", "opponent_odds", "closing_odds")


class UpsetsKeys(LuckScreen["Matches"]):
    roles: ClassVar[Mapping[str, Role]] = {
        "excess_losses": "difference",
        "losses": "count",
        "expected_losses": "level",
        "matches": "total",
        **COUNTS,
    }
    quantity_names = tuple(roles)
    level_names = quantity_names[1:]
    effect_name = "excess_losses"
    nouns = ("player", "team", "club", "wrestler", "boxer", "fighter", "jockey", "horse")
    describing = r"los[tei]|defeat|upset|beaten|\w*perform"
    opposite = r"(?<!have )w[oi]ns? (?:\w+ )?(?:more|too)|los[te]s? (?:\w+ )?(?:fewer|less)"
    rival_ids = ("injury", "mispriced", "effort")
    methods = (*ALLOWANCES, "largest", "closing", "face_value")
    method_aliases = ALIASES | {"median": "holm", "max": "largest", "extreme": "largest"}

    won: LabelColumn = Field(description="The column that says whether the player won: yes or no.")
    probability: Annotated[NumberColumn | None, Basic()] = Field(
        None, description="The column of each match's chance of being won."
    )
    odds: Annotated[Several[NumberColumn], Basic()] = Field(
        (), description="Or the player's opening odds: a column, or one for each bookmaker."
    )
    opponent_odds: Several[NumberColumn] = Field((), description="The opponent's, likewise.")
    closing_odds: Several[NumberColumn] = Field((), description="The player's last odds, likewise.")
    margin: Share = Field(
        0.05, description="The bookmaker's margin, where the opponent's odds do not show it."
    )
    moved: Text | None = Field(
        None, description="Keeps matches whose odds moved this far against the player: `10 points`."
    )
    at_least: Whole = Field(1, ge=1, description="Screens only players with this many matches.")

    @property
    def least_move(self) -> float | None:
        """`moved` as a fraction; None if it is not given, or names a column."""
        if not (found := _POINTS.fullmatch(self.moved or "")):
            return None
        return float(found[1]) / (100 if found[2] or float(found[1]) >= 1 else 1)

    def needs(self) -> tuple[Need, ...]:
        needs = [self.who_need(), Need("won", self.won, "label")]
        if self.probability:
            needs.append(Need("probability", self.probability, "number"))
        if self.moved and self.least_move is None:
            needs.append(Need("moved", self.moved, "number"))
        columns = ((key, column) for key in _ODDS for column in getattr(self, key))
        return (*needs, *(Need(key, name, "number", may_be_blank=True) for key, name in columns))

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if bool(self.probability) == bool(self.odds):
            remedy = 'Give either "probability" or "odds".'
            yield Problem("it is not clear what each match's chances were.", remedy, ("odds",))
            return
        if self.probability:
            yield from self.unused("opponent_odds", why="a probability has no margin in it")
        else:
            yield from self.unused("scale", why="odds have no units")
        for key in _ODDS[1:]:
            if self.odds and len(getattr(self, key)) not in (0, 1, len(self.odds)):
                cause = f'"{key}" does not have a column for each one in "odds".'
                yield Problem(cause, "List the bookmakers in the same order in both.", (key,))
        if self.least_move is not None and not self.closing_odds:
            cause = "how far the odds moved cannot be told from the opening ones alone."
            yield Problem(cause, 'Add "closing_odds".', ("moved",))
        if self.matters and self.matters.form != "bare":
            yield Problem('"matters" is a number of losses.', "Write it like 5.", ("matters",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        names = [c.name for c in columns if c.type == "label" and c.distinct > 2]
        results = [c.name for c in columns if c.distinct == 2]
        numbers = [c.name for c in columns if c.type == "number"]
        for key in ("probability", "odds") if names and results and numbers else ():
            yield {"who": names[0], "won": results[0], key: numbers[0]}
