"""The casefile keys of `study`. Reported figures stay as text, so that their precision counts."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from claimcheck.checks.common.effects import RATIO_MEASURES, EffectCheck, measure_named
from claimcheck.checks.study import printed
from claimcheck.model.amounts import Amount, Probability
from claimcheck.model.base import Several, Text, Whole
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role
from claimcheck.model.marks import Basic
from claimcheck.model.rows import Need

LEVELS = ("share", "mean")
_MEASURES = (*RATIO_MEASURES, "reduction", "difference", "points", "cohens_d", "r", *LEVELS)
_RESULTS = ("estimate", "interval", "p", "statistic", "means")


def _reads_as(read: Callable[[str], object]) -> AfterValidator:
    def kept(typed: str) -> str:
        read(typed)
        return typed

    return AfterValidator(kept)


Figure = Annotated[Text, _reads_as(printed.figure)]
Size = Annotated[Whole, Field(ge=1, le=10**10)]


class StudyKeys(EffectCheck):
    quantity_names = (
        *("difference", *RATIO_MEASURES, "cohens_d", "r", *LEVELS, "statistic"),
        *("absolute_risk", "false_positive_risk"),
    )
    level_names = (*LEVELS, "statistic", "absolute_risk", "false_positive_risk")
    roles: ClassVar[Mapping[str, Role]] = {
        **EffectCheck.roles,
        **dict.fromkeys(("cohens_d", "statistic", "p"), "other"),
        **dict.fromkeys(("share", "absolute_risk"), "share"),
        "false_positive_risk": "probability",
        "r": "correlation",
        "mean": "level",
    }
    rival_ids = ("third_factor", "selective_reporting")
    methods = ("z", "one_sided")
    method_aliases: ClassVar[dict[str, str]] = {"z_test": "z", "one_tailed": "one_sided"}
    turns_on_direction = True

    estimate: Annotated[Figure | None, Basic()] = Field(
        None, description="The result as printed: `1.43`, `-0.19`, `37%`."
    )
    measure_: Annotated[Text | None, Basic()] = Field(
        None, alias="measure", description="What it is: `odds ratio`, `HR`, `difference`, `d`, `r`."
    )
    interval: Annotated[
        Annotated[Text, _reads_as(printed.interval), BeforeValidator(printed.joined)] | None,
        Basic(),
    ] = Field(None, description="Its limits: `[1.03, 1.98]`, `1.03 to 1.98`, `90% CI 2.1-4.0`.")
    se: Figure | None = Field(
        None, title="Standard error", description="Its standard error; for a ratio, of the log."
    )
    p: Annotated[Annotated[Text, _reads_as(printed.p_value)] | None, Basic()] = Field(
        None, title="p-value", description="The p-value as printed: `0.03`, `<0.05`, `ns`."
    )
    n: Annotated[Several[Size], Basic()] = Field(
        (),
        title="Participants",
        max_length=2,
        description="How many took part, or in each group: `[15, 15]`.",
    )
    statistic: Annotated[Text, _reads_as(printed.statistic)] | None = Field(
        None, description="The test as printed: `t(28) = 2.20`, `F(1, 28) = 4.8`, `r(62) = -.86`."
    )
    means: Several[Figure] = Field(
        (),
        max_length=2,
        description="One average, or two with the treated first. They may be percentages.",
    )
    sds: Several[Figure] = Field(
        (), title="Standard deviations", max_length=2, description="One for each mean."
    )
    benchmark: Figure | None = Field(None, description="The figure that one mean is set against.")
    whole_numbers: bool | None = Field(
        None, description="Is each answer a whole number? Then only some averages are possible."
    )
    baseline_risk: Probability | None = Field(
        None, description="The risk without the treatment: `6%`, `1 in 200`."
    )
    prior: Probability | None = Field(
        None, description="How likely a real effect was beforehand. Default: `50%`."
    )
    looks: Whole = Field(1, ge=1, le=200, description="How often it was tested as data came in.")

    @field_validator("measure_")
    @classmethod
    def _known_measure(cls, typed: str) -> str:
        return measure_named(typed, _MEASURES)

    @property
    def typed(self) -> list[printed.Figure]:
        """The result's own figures: its estimate, or else its means."""
        return [
            printed.figure(text) for text in ((self.estimate,) if self.estimate else self.means)
        ]

    @property
    def in_points(self) -> bool:
        """Is a difference here one between percentages?"""
        percent = any(figure.unit for figure in self.typed) and not self.sds
        return percent or self.measure_ in ("points", "share")

    def needs(self) -> tuple[Need, ...]:
        return ()

    def role_of(self, quantity: str) -> Role:
        of_rates = self.in_points or self.baseline_risk
        return "points" if quantity == "difference" and of_rates else self.roles[quantity]

    def states_ratio(self, name: str) -> bool:
        bare = self.claimed[name].form == "bare" and not name
        return self.measure_ in RATIO_MEASURES if bare else super().states_ratio(name)

    def needs_direction(self) -> bool:
        """A mean, a share or a bare figure may just repeat the source's; a change needs a way."""
        one_percentage = len(self.typed) == 1 and self.in_points and not self.measure_
        is_level = one_percentage or self.measure_ in LEVELS or len(self.means) == 1
        return not is_level and any(amount.form != "bare" for amount in self.claimed.values())

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        if not found:
            return ""
        headline = next(iter(found))
        if amount.form == "one_in" and "absolute_risk" in found:
            return "absolute_risk"
        if headline in LEVELS and amount.form != "ratio":
            return "difference" if amount.form == "points" and "difference" in found else headline
        if amount.form == "points" and "difference" in found:
            return "difference"
        if amount.form in ("percent", "ratio") or headline in RATIO_MEASURES:
            in_percent = amount.form == "percent" and (self.in_points or self.unit == "%")
            return super().quantity_for(amount, found) or (headline if in_percent else "ratio")
        return headline

    def gap_that_matters(self) -> float | None:
        gap = super().gap_that_matters()
        in_points = self.matters and self.matters.form == "points" and self.unit != "%"
        return gap / 100 if gap and in_points and self.role_of("difference") == "points" else gap

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from self.unused("data", "where", "combine", why="a study's figures are typed in")
        yield from self.unused("scale", why="the figures are taken just as they were printed")
        if not any(getattr(self, key) for key in _RESULTS):
            remedy = 'Give any of "estimate", "interval", "p", "statistic" and "means".'
            yield Problem("the check has no result to look at.", remedy, ("kind",))
        if self.sds and len(self.sds) not in (1, len(self.means)):
            yield Problem('"sds" does not match "means".', "Give one for each.", ("sds",))
        spreads = {"sds": self.sds, "se": (self.se,) if self.se else ()}
        for key, texts in spreads.items():
            if any(printed.figure(text).number.value <= 0 for text in texts):
                yield Problem("it must be above zero.", "Copy it with all its digits.", (key,))
        if not self.typed:
            yield from self.unused("se", "sds", why="there is no estimate or mean for it")
        if not self.means and self.measure_ != "mean":
            yield from self.unused("whole_numbers", why='there are no "means" to check')
        if len(self.means) == 2:
            yield from self.unused("benchmark", why="the two means are set against each other")
        for key in ("prior", "baseline_risk"):
            if getattr(self, key) in (0, 1):
                yield Problem("it must be between 0% and 100%.", "Write it like 10%.", (key,))
