"""The casefile keys of `poll`, and which question they ask."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from claimcheck.checks.common.check import Check, Measured
from claimcheck.checks.poll.wave import DesignEffect, PollShare, Shares, Size, Wave
from claimcheck.model import findings
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Keyword, Text, fold
from claimcheck.model.check_spec import Design
from claimcheck.model.errors import Problem, suggest
from claimcheck.model.findings import Expect, Quantity, Role, Shape
from claimcheck.model.marks import Basic
from claimcheck.model.rows import Need

Question = Literal["lead", "share", "benchmark", "change", "lead_change"]
_SHAPES: dict[Question, Shape] = {"lead": "groups", "benchmark": "groups", "share": "figure"}


class PollKeys(Check[None]):
    quantity_names = ("lead", "share", "difference", "ratio", "first", "second")
    level_names = ("share", "first", "second")
    roles: ClassVar[Mapping[str, Role]] = {
        "lead": "points",
        "share": "share",
        "difference": "points",
        "ratio": "ratio",
    }
    rival_ids = ("who_answered", "question_wording")
    methods = ("wald", "exact", "one_margin")
    method_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("z", "z_test", "normal"), "wald"),
        **dict.fromkeys(("binomial", "fisher", "sign"), "exact"),
        "margin_of_error": "one_margin",
    }

    n: Size = Field(title="People asked", description="How many people answered the question.")
    shares: Shares = Field(
        description="Each answer's share, `{A: 48%, B: 45%}`. The claim is about the first."
    )
    earlier: Annotated[Wave | None, Basic()] = Field(
        None, description="An earlier poll to compare with: `{n: 1000, shares: {A: 44%}}`."
    )
    benchmark: Annotated[PollShare | None, Basic()] = Field(
        None, description="A fixed share to compare the first with, such as `50%`."
    )
    design_effect: DesignEffect | None = Field(
        None, description="How much weighting widens the variance, such as `1.5`. Ask the pollster."
    )
    against: Text | None = Field(
        None, description="Whom the lead is over. Default: the one named, else the strongest."
    )
    about: Keyword[Question] | None = Field(
        None,
        description="`lead`, `share`, `benchmark`, `change` or `lead_change`. Default: as the "
        "other keys and the claim's words say.",
    )

    @property
    def now(self) -> Wave:
        return Wave(n=self.n, shares=self.shares, design_effect=self.design_effect)

    @property
    def before(self) -> Wave:
        assert self.earlier is not None
        effect = self.earlier.design_effect or self.design_effect
        return self.earlier.model_copy(update={"design_effect": effect})

    @property
    def first(self) -> str:
        return next(iter(self.shares))

    @property
    def rival(self) -> str:
        """Empty if only one answer is given."""
        others = list(self.shares)[1:]
        named = (name for name in others if self.against and fold(name) == fold(self.against))
        return next(named, None) or max(others, key=self.shares.__getitem__, default="")

    @property
    def questions(self) -> list[Question]:
        """Those that these keys can answer, the likeliest to be meant first."""
        both = self.earlier and self.rival and self.earlier.share_of(self.rival) is not None
        can: dict[Question, Any] = {
            "change": self.earlier,
            "benchmark": self.benchmark is not None,
            "lead": self.rival,
            "lead_change": both,
            "share": True,
        }
        return [question for question, given in can.items() if given]

    @property
    def question(self) -> Question:
        named = "lead" in self.claimed and "difference" not in self.claimed and self.rival
        return self.about or ("lead" if named else self.questions[0])

    def claims_of(self, quantity: str) -> list[Amount]:
        return [a for name, a in self.claimed.items() if self._quantity_named(name) == quantity]

    def needs(self) -> tuple[Need, ...]:
        return ()

    def shape(self) -> Shape:
        return _SHAPES.get(self.question, "change")

    def usual_design(self) -> Design:
        return "sample"

    @property
    def effect(self) -> str:
        """The name of the quantity that is tested."""
        return self.question if self.question in ("lead", "share") else "difference"

    def effect_of(self, measured: Measured) -> str:
        return self.effect if self.effect in measured.quantities else super().effect_of(measured)

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """A percentage is the figure that it is nearest to. A lead of 3% means 3 points."""
        if amount.form in ("ratio", "points") or amount.signed:
            relative = amount.form == "ratio" or (amount.form == "percent" and self.earlier)
            return "ratio" if relative else self.effect
        share = self.shares[self.first]
        figures = {"share": share}
        if self.question in ("lead", "lead_change"):
            figures["second"] = self.shares[self.rival]
            figures["lead"] = abs(share - figures["second"])
        if self.question == "change":
            figures["second"] = before = self.before.share_of(self.first) or 0
            name = "difference" if amount.form == "bare" else "ratio"
            figures[name] = abs(share - before) / (before if before and name == "ratio" else 1)
        stated = (
            amount.value / 100 if amount.form == "bare" and amount.value > 1 else amount.fraction
        )
        if amount.bound and amount.form != "bare" and stated >= 0.2:
            return "share"
        nearest = min(figures, key=lambda name: abs(figures[name] - stated))
        # The other side's share counts only where it is plainly the one that was quoted.
        if nearest == "second" and not amount.fits(amount.written(figures["second"])):
            return "share"
        return nearest

    @property
    def stated_expectation(self) -> Expect | None:
        """To state a lead is to say that the first is ahead."""
        leads = self.question == "lead" and self.claims_of("lead")
        return super().stated_expectation or ("higher" if leads else None)

    def needs_direction(self) -> bool:
        return self.question != "benchmark"

    def gap_that_matters(self) -> float | None:
        if (amount := self.matters) is None or amount.form == "ratio":
            return None
        return abs(
            amount.value / 100 if amount.form == "bare" and amount.value >= 1 else amount.fraction
        )

    def size_of(self, measured: Measured) -> findings.Size | None:
        effect = {"difference": measured.quantities[self.effect_of(measured)]}
        return super().size_of(replace(measured, quantities={**measured.quantities, **effect}))

    def mistakes(self) -> Iterator[Problem]:
        yield from self.now.mistakes(())
        why = "a poll's shares are typed in"
        yield from self.unused("data", "where", "combine", "scale", "out_of", why=why)
        if self.unit not in (None, "%"):
            yield from self.unused("unit", why="shares are percentages")
        if self.benchmark in (0, 1):
            remedy = "Give a share between 0% and 100%, such as 50%."
            yield Problem("no sample can be tested against all or none.", remedy, ("benchmark",))
        for key, names in (("called", self.called), ("against", filter(None, [self.against]))):
            for name in (name for name in names if self.now.share_of(name) is None):
                yield Problem(f'there is no answer "{name}".', suggest(name, self.shares), (key,))
        if self.earlier:
            yield from self.earlier.mistakes(("earlier",))
        if self.earlier and self.earlier.share_of(self.first) is None:
            cause = f'the earlier poll has no share for "{self.first}".'
            yield Problem(cause, "Spell the answers alike in both.", ("earlier", "shares"))
        elif self.question not in self.questions:
            remedy = f"With these keys it can be {', '.join(self.questions)}."
            yield Problem(f'there is no "{self.about}" to check.', remedy, ("about",))
        else:
            yield from super().mistakes()
            yield from self._nothing_to_compare()

    def _nothing_to_compare(self) -> Iterator[Problem]:
        bounded = any(amount.bound for amount in self.claimed.values())
        if self.question == "share" and self.expect not in (None, "different") and not bounded:
            remedy = 'Add a second share, "earlier" or "benchmark", or remove "expect".'
            yield Problem("there is nothing to compare the share with.", remedy, ("expect",))
