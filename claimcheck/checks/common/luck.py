"""The kinds whose whole answer is a probability: how often would luck alone do this?"""

import re
from collections.abc import Iterator
from typing import ClassVar, Self

from claimcheck.checks.common.check import Check, Data, Setting
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Role, Shape

_LUCK = r"(?:a |an )?(?:\w+ )?(?:coincidence|chance|luck|fluke|accident)\b(?! of| that)"
_IS_LUCK = re.compile(
    r"(?i)\b(?:(?:just|only|mere(?:ly)?|pure(?:ly)?|simply|down to|explained by|nothing but|is|was"
    rf"|were|are|(?:could|may|might|can)(?: \w+)? (?:be|have been))(?: \w+ly)? {_LUCK}"
    r"|(?:chance|luck|coincidence)(?: alone)? (?:(?:can|could|would) (?:\w+ly |well )?)?explains?"
    r"|consistent with (?:\w+ )?(?:chance|luck)|bound to|to be expected|unsurprising|all the time)"
)
_NOTHING_ODD = re.compile(
    r"(?i)(?:\b(?:not|nothing|hardly)|n['’]t) (?:\w+ )?(?:surprising|unusual|remarkable|suspicious"
    rf"|strange|odd|unlikely|improbable)\b|\b(?:no|nothing) more than {_LUCK}"
)
# The prosecutor's fallacy: the odds of the evidence, given as the odds of the explanation.
_ODDS_OF_THE_CAUSE = re.compile(
    r"(?i)\b(?:chances?|probability|odds|likelihood) (?:that |of )?(?:[\w’']+ ){0,5}?"
    r"(?:innocen|guilt|(?:is|was|were|are|being) (?:\w+ )?(?:an? )?"
    r"(?:genuine|natural|coincidence|luck|accident|deliberate))"
    r"|% (?:certain|sure|likely to (?:be|have))"
)
_IS_NOT_LUCK = re.compile(
    r"(?i)\b(?:no|not|never|cannot|hardly|too|unlikely|more than)\b"
    r"|n['’]t\b"
)


class LuckCheck(Check[Data]):
    can_be_fact = False
    idle_keys: ClassVar[tuple[str, ...]] = ("matters", "combine", "out_of", "lineup", "called")

    def shape(self) -> Shape:
        return "figure"

    def role_of(self, quantity: str) -> Role:
        return "probability"

    def for_claim(self, claim: str) -> Self:
        """A sentence such as "it was just a coincidence" claims the opposite of the usual one."""
        plainly = _IS_LUCK.search(claim) and not _IS_NOT_LUCK.search(claim)
        says_luck = plainly or _NOTHING_ODD.search(claim)
        return self.changed(expect="chance") if says_luck and not self.expect else self

    def overstates(self, setting: Setting) -> str:
        return setting.say("fallacy") if _ODDS_OF_THE_CAUSE.search(setting.claim) else ""

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused(*self.idle_keys, why="the answer is a single probability")
        if self.expect in ("lower", "same"):
            remedy = 'Remove it, or write "expect: chance" if the claim is that it could be luck.'
            yield Problem(
                "this check asks only whether luck could explain it.", remedy, ("expect",)
            )
