"""A screen tests everyone in a table, so some will look remarkable by luck. Who is left after that?

A kind supplies each member's own p-value. The allowance for their number is Holm's (1979).
"""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, TypeVar

import numpy as np
from pydantic import Field

from claimcheck.checks.common.check import Check, Measured, Setting, Variation
from claimcheck.model.base import Say, Text, fold
from claimcheck.model.findings import Role, Size
from claimcheck.model.marks import Basic, LabelColumn, ValueOf
from claimcheck.model.rows import Need, Rows
from claimcheck.stats import multiplicity
from claimcheck.stats.estimate import LEVEL, Codes, Floats, Mask, Range, Tested, Z

ALLOWANCES = ("holm", "bonferroni", "fdr", "uncorrected")
ALIASES = {"bh": "fdr", "benjamini_hochberg": "fdr", "false_discovery_rate": "fdr"}
COUNTS: dict[str, Role] = {"flagged": "count", "lucky": "count", "expected_lucky": "other"}
_CROWD_PRICE = 5
"""The crowd is a second way to find something, so it must be five times as surprising."""


@dataclass(frozen=True)
class Members:
    """Those screened: each one's name and first row in the table, and which is the subject.

    If they were picked out by `where`, `picked_from` is the number of people in the table.
    """

    names: tuple[str, ...]
    rows: Codes
    subject: int | None
    picked_from: int = 0

    def only(self, kept: Mask) -> "Members":
        """Some of them, who must include the subject."""
        names = tuple(name for name, keep in zip(self.names, kept, strict=True) if keep)
        subject = None if self.subject is None else int(kept[: self.subject].sum())
        return Members(names, self.rows[kept], subject, self.picked_from)


@dataclass(frozen=True)
class Screened:
    """For each member: `p` before any allowance, the true chance of its being 0.05 or less, and
    the effect. `sides` is given if a member can stand out in either direction, and `best` is
    the smallest p that each one's record could have reached.

    `quantities` are of the subject, or else of everyone. `crowd_p` tests everyone together.
    """

    members: Members
    p: Floats
    lucky: Floats
    effects: Floats
    errors: Floats
    crowd_p: float
    quantities: Mapping[str, Range]
    sides: Floats | None = None
    best: Floats | None = None
    working: Any = None


@dataclass(frozen=True)
class Sifted:
    """A screen after the allowance for `tried` comparisons, flagging at the threshold `line`."""

    screened: Screened
    adjusted: Floats
    tried: int
    line: float

    @cached_property
    def order(self) -> list[int]:
        """Most surprising first. Names play no part, so the order cannot give one away."""
        found = self.screened
        return list(np.lexsort((found.members.rows, -found.effects, found.p)).tolist())

    @cached_property
    def flagged(self) -> list[int]:
        return self.order[: np.count_nonzero(self.adjusted <= self.line)]

    @property
    def focus(self) -> int:
        """The subject, or else the most surprising member."""
        subject = self.screened.members.subject
        return self.order[0] if subject is None else subject

    @property
    def needed(self) -> float:
        """The p-value of their own that the focus needs, to be flagged."""
        ahead = min(self.order.index(self.focus), len(self.flagged))
        return self.line / (self.tried - ahead)

    @property
    def p(self) -> float:
        own, found = float(self.adjusted[self.focus]), self.screened
        if found.members.subject is not None:
            return own
        return min(own, found.crowd_p * _CROWD_PRICE * self.tried / len(found.p))

    @property
    def reachable(self) -> Mask:
        """Who could have been flagged, had their record been as remarkable as it could be."""
        best = self.screened.best
        could = np.ones(len(self.order), bool) if best is None else best * self.tried <= self.line
        return np.asarray(could | (self.adjusted <= self.line))

    @property
    def rests_on_focus(self) -> bool:
        return self.screened.members.subject is not None or self.flagged == [self.focus]

    @property
    def rests_on_crowd(self) -> bool:
        return bool(self.p <= self.line < self.adjusted[self.focus])


@dataclass(frozen=True, kw_only=True)
class Screenable:
    """A screen's data. It keeps each method's result, since every allowance starts from one."""

    results: dict[str | None, Screened | None] = field(default_factory=dict)


Data = TypeVar("Data", bound=Screenable)


def around(effect: float, error: float) -> Range:
    return Range(float(effect), float(effect - Z * error), float(effect + Z * error))


def _adjusted(p: Floats, tried: int, allowance: str) -> Floats:
    if allowance == "fdr":
        return multiplicity.benjamini_hochberg(p, tried)
    if allowance == "holm":
        return multiplicity.holm(p, tried)
    return np.minimum(1, p * (tried if allowance == "bonferroni" else 1))


class Screen(Check[Data]):
    method_aliases = ALIASES
    nouns: ClassVar[tuple[str, ...]]
    """What its members are called: the first of these, unless the `who` column is another."""

    who: LabelColumn = Field(description="The column of names.")
    subject: Annotated[Text | None, ValueOf("who"), Basic()] = Field(
        None, description="The one that the claim is about. Everyone is still screened."
    )
    identify: bool | None = Field(None, description="`true` prints names in place of pseudonyms.")

    @abstractmethod
    def screen(self, data: Data, method: str | None, setting: Setting, /) -> Screened | None:
        """Everyone's own result by one of the kind's methods, or by ours. None if it cannot run."""

    @property
    def screens_people(self) -> bool:
        return True

    @property
    def noun(self) -> str:
        words = re.findall("[a-z]+", fold(self.who))
        named = (noun for noun in self.nouns if noun in words)
        return self.calls(self.who) or next(named, self.nouns[0])

    def withholds_names(self, identify: bool) -> bool:
        return self.screens_people and not (identify if self.identify is None else self.identify)

    def who_need(self) -> Need:
        subject = (self.subject,) if self.subject else ()
        return Need("who", self.who, "label", (), subject, "subject", private=self.screens_people)

    def members(self, rows: Rows) -> Members:
        labels = rows.labels[self.who]
        first = rows.row_numbers[np.unique(labels.codes, return_index=True)[1]]
        subject = labels.names.index(self.subject) if self.subject in labels.names else None
        # Cutting the table down to the suspects must not hide how many there were to suspect.
        tests = (test for column, test in self.where.items() if fold(column) == fold(self.who))
        picked = len(labels.names) == 1 or any(test.one_of or test.contains for test in tests)
        return Members(labels.names, first, subject, labels.in_table if picked else 0)

    def measure(self, data: Data, setting: Setting) -> Measured | None:
        allowance = self.method if self.method in ALLOWANCES else None
        own = None if allowance else self.method
        if own not in data.results:
            data.results[own] = self.screen(data, own, setting)
        if (found := data.results[own]) is None:
            return None
        tried = max(self.tried, len(found.p), found.members.picked_from)
        adjusted = _adjusted(found.p, tried, allowance or "holm")
        sifted = Sifted(found, adjusted, tried, setting.thresholds.chance)
        counts = len(sifted.flagged), int((found.p <= LEVEL).sum()), float(found.lucky.sum())
        quantities = {name: Range(float(n)) for name, n in zip(COUNTS, counts, strict=True)}
        return Measured(
            self.method or "holm",
            Tested(self._way(sifted), float(found.p[sifted.focus])),
            {**found.quantities, **quantities},
            family=len(found.p),
            one_sided=int(found.sides is None),
            detail=sifted,
        )

    def _way(self, sifted: Sifted) -> float:
        found = sifted.screened
        if found.sides is None:
            return 1
        return self.direction or 1 if self.subject is None else float(found.sides[sifted.focus])

    def p_of(self, measured: Measured) -> float:
        sifted: Sifted = measured.detail
        return sifted.p

    def comparisons(self, measured: Measured) -> int:
        sifted: Sifted = measured.detail
        return sifted.tried

    def size_of(self, measured: Measured) -> Size | None:
        """`matters` is set against the subject or, with none, the most surprising member."""
        sifted: Sifted = measured.detail
        if self.matters is None or sifted.rests_on_crowd:
            return None
        spans = self.effect_for(sifted.screened, sifted.focus)
        return super().size_of(replace(measured, quantities=spans))

    def effect_for(self, screened: Screened, member: int) -> Mapping[str, Range]:
        return {self.effect_name: around(screened.effects[member], screened.errors[member])}

    def effect_text(self, measured: Measured, say: Say) -> str:
        if self.subject or measured.family == 1:
            return super().effect_text(measured, say)
        return say("standing_out", number=len(measured.detail.flagged))

    def variations(self, data: Data, setting: Setting) -> Iterator[Variation]:
        ours = data.results.get(None)
        for allowance in ALLOWANCES[1:] if self.method or (ours and len(ours.p) > 1) else ():
            no_vote = "uncorrected" if allowance == "uncorrected" else ""
            yield Variation("allowance", allowance, {"method": allowance}, no_vote)
