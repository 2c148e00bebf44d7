"""What the kinds that weigh published effects share: measures, arms and absolute risks."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, field_validator

from claimcheck.checks.common.check import Check, Measured, Setting
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Say, Text, fold
from claimcheck.model.errors import Problem, suggest
from claimcheck.model.figures import Mark
from claimcheck.model.findings import RATIOS, Quantity, Role, Side
from claimcheck.model.marks import Basic
from claimcheck.stats.estimate import Range, Tested

_SPELLINGS = {
    "odds_ratio": r"or|odds|odds ratio",
    "ratio": r"i?rr|pr|smr|(risk|(incidence )?rate|prevalence) ratio|relative (risk|rate)|ratio"
    r"|ratio of (rate )?ratios",
    "hazard_ratio": r"hr|hazard( ratio)?",
    "reduction": r"(vaccine )?(efficacy|effectiveness)|ve|rrr|(relative (risk )?)?reduction",
    "difference": r"w?md|b|beta|slope|coefficient|change|gap|(mean )?difference( in means)?",
    "points": r"rd|ard|(absolute )?risk difference|(percentage )?points",
    "cohens_d": r"d|g|smd|cohens d|hedges g|effect size|standardi[sz]ed mean difference",
    "r": r"r|pearsons? r|correlation( coefficient)?",
    "share": r"share|proportion|percent(age)?|prevalence",
    "mean": r"mean|average",
}
RATIO_MEASURES = ("ratio", "odds_ratio", "hazard_ratio")
_LARGEST_LOG = 60
_SURVIVES = re.compile(
    r"\b(surviv|liv(e[sd]?|ing) longer|(extend|prolong)\w* (\w+ )?li[fv]e)", re.IGNORECASE
)


def measure_named(typed: str, known: Sequence[str]) -> str:
    """The measure that a name or an abbreviation such as `HR` stands for."""
    words = re.sub(r"['’.]|\s*\(.*\)", "", re.sub(r"[_-]", " ", fold(typed)))
    words = re.sub(r"^((un)?adjusted|pooled) |^a(?=[orh]r$)", "", words)
    name = next((name for name in known if re.fullmatch(_SPELLINGS[name], words)), None)
    if name is None:
        raise ValueError(f'there is no measure called "{typed}". {suggest(words, known)}')
    return name


class EffectCheck(Check[Any]):
    """A check of an effect that others measured, in a first arm against a second."""

    can_be_fact = False
    ratio_names = RATIO_MEASURES
    roles: ClassVar[Mapping[str, Role]] = {
        "odds_ratio": "odds_ratio",
        "ratio": "ratio",
        "hazard_ratio": "ratio",
        "difference": "difference",
    }

    measure_: Text | None = Field(None, alias="measure")
    groups: Annotated[tuple[Text, ...], Basic()] = Field(
        (),
        max_length=2,
        description="What sentences call the two arms, the treated one first: `[A, placebo]`.",
    )

    @field_validator("groups", mode="before")
    @classmethod
    def _two(cls, typed: Any) -> Any:
        if not isinstance(typed, list | tuple) or len({fold(str(n)) for n in typed}) != 2:
            raise ValueError("it needs the names of two arms. Write [Drug X, placebo].")
        return tuple(dict.fromkeys(typed))

    @property
    def given_as(self) -> str | None:
        """The measure that the estimates are in, if known."""
        return self.measure_

    def for_claim(self, claim: str) -> Self:
        """Better survival is a lower hazard, since what a hazard ratio counts is deaths."""
        of_deaths = self.given_as in ("hazard_ratio", "log_hazard_ratio")
        return (
            self.changed(label="death")
            if of_deaths and not self.label and _SURVIVES.search(claim)
            else self
        )

    def arms(self) -> tuple[str, ...]:
        return self.groups

    def sides(self, setting: Setting) -> tuple[Side, ...]:
        return self.named_sides(self.arms(), "", setting)

    def effect_of(self, measured: Measured) -> str:
        return next(iter(measured.quantities), "")

    def size_in_words(self, main: Measured, say: Say) -> str:
        """As in "the odds ratio is 1.43"."""
        what = say(f"quantities.{self.effect_of(main)}")
        return say("effects.figure", what=what, text=self.effect_text(main, say))

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """A relative figure may be of either ratio: whichever it is nearer."""
        ratios = {name: q.value for name, q in found.items() if q.role in RATIOS and q.value}
        if amount.form == "points" or not ratios:
            return ""
        stated = amount.value
        if amount.form == "percent":
            stated = 1 + amount.fraction * (1 if amount.signed else self.direction)
        return min(ratios, key=lambda name: abs(ratios[name] - stated))

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused("lineup", why="nothing is shuffled or simulated")
        yield from self.uncalled(self.arms(), 'the arms in "groups"')

    def speaking_of(self, measure: str, label: str, setting: Setting, **style: Any) -> Say:
        """`say`, knowing the measure, the arms and what was measured."""
        a, b = [side.words for side in self.sides(setting)] or ("", "")
        known = {"measure": measure, "label": label, "a": a, "b": b}
        known["subject"] = setting.say("effects.subject", **known)
        return partial(setting.say, style={"unit": self.unit or ""} | style, **known)


def on_its_scale(effect: Tested | Range, measure: str) -> Range:
    """An effect as it is quoted. A ratio was worked in logs."""
    if measure not in RATIO_MEASURES:
        return Range(effect.value, effect.low, effect.high)
    low, high = (
        None if end is None or abs(end) > _LARGEST_LOG else math.exp(end)
        for end in (effect.low, effect.high)
    )
    return Range(math.exp(min(max(effect.value, -_LARGEST_LOG), _LARGEST_LOG)), low, high)


def in_words(effect: Range, say: Say) -> dict[str, str]:
    """An effect as a clause, such as "the odds were about 43% higher", and its range in words."""
    bounded = effect.low is not None and effect.high is not None
    return {
        "size": say("effects.size", value=effect.value),
        "reach": say("effects.reach", low=effect.low, high=effect.high) if bounded else "",
    }


def risk_after(baseline: float, ratio: Range, measure: str) -> Range:
    """The risk that a ratio leads to. An odds or hazard ratio is not a ratio of risks."""

    def risk(times: float) -> float:
        if measure == "odds_ratio":
            return baseline * times / (1 - baseline + baseline * times)
        return (
            1 - (1 - baseline) ** times if measure == "hazard_ratio" else min(1, baseline * times)
        )

    return ratio.through(risk)


def out_of(*risks: float) -> int | None:
    """The round number of people in which rare risks show as whole cases; None for percentages."""
    highest = max(risks)
    return 10 ** min(9, math.ceil(math.log10(5 / highest))) if 0 < highest < 0.05 else None


def axis(role: Role, say: Say, nothing: float = 0) -> dict[str, Any]:
    """The fields that a chart of estimates takes from their measure."""
    return {
        "axis": say("effects.axis"),
        "log": role in RATIOS,
        "times": 100 if role in ("points", "share") else 1,
        "marks": (Mark(value=1 if role in RATIOS else nothing, label=say("effects.nothing")),),
    }
