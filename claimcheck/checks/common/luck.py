"""What every check of luck shares: it can rule out chance, and no more."""

from collections.abc import Iterator
from typing import ClassVar, Self

from claimcheck.checks.common import luck_words
from claimcheck.checks.common.check import Check, Data, Setting
from claimcheck.checks.common.oddity_words import denies_a_pattern
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Role, Shape


class LuckCheck(Check[Data]):
    can_be_fact = False
    idle_keys: ClassVar[tuple[str, ...]] = ()
    """The common keys that mean nothing for the kind, and are refused."""
    can_show_none: ClassVar[bool] = True
    """Can it show that a pattern is absent, or only that luck could explain it?"""
    describing: ClassVar[str] = ""
    """A pattern for the words that describe what it measures, if a claim must have some."""
    opposite: ClassVar[str] = "(?!)"
    """A pattern for the words of a claim that points the way in which it does not look."""

    def shape(self) -> Shape:
        return "figure"

    def for_claim(self, claim: str) -> Self:
        """Finding a pattern must not bear out a claim that there is none."""
        if self.stated_expectation or not (denial := denies_a_pattern(claim)):
            return self
        if self.can_show_none:
            return self if self.claimed else self.changed(expect=denial)
        return self.changed(expect="chance")

    def overstates(self, setting: Setting) -> str:
        found = luck_words.overreach(setting.claim, self.describing, self.opposite)
        return setting.say(f"luck.overstates.{found[0]}", words=found[1]) if found else ""

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused(*self.idle_keys, why=f"{self.kind} has no use for it")
        if self.expect == "lower" and self.shape() == "figure":
            cause = f"{self.kind} looks only for more than luck would give."
            yield Problem(cause, 'Remove it, or write "expect: chance".', ("expect",))


class OddsCheck(LuckCheck[Data]):
    """The kinds whose whole answer is a probability: how often would luck alone do this?"""

    can_show_none = False
    idle_keys: ClassVar[tuple[str, ...]] = ("matters", "combine", "out_of", "lineup", "called")

    def role_of(self, quantity: str) -> Role:
        return "probability"

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self.expect == "same":
            cause = f"{self.kind} asks only whether luck could explain it."
            yield Problem(cause, 'Remove it, or write "expect: chance".', ("expect",))
