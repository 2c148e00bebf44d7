"""The casefile keys of `before_after`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from claimcheck.checks.common.timeline import Period, TimelineCheck
from claimcheck.model.amounts import Amount
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role
from claimcheck.model.marks import Basic, NumberColumn
from claimcheck.model.rows import Need


class BeforeAfterKeys(TimelineCheck):
    roles: ClassVar[Mapping[str, Role]] = {
        "ratio": "ratio",
        "difference": "difference",
        "raw_ratio": "ratio",
        "raw_difference": "difference",
        "before": "level",
        "after": "level",
    }
    quantity_names = tuple(roles)
    ratio_names = ("ratio", "raw_ratio")
    level_names = ("before", "after")
    rival_ids = ("regression_to_mean", "wider_trend", "other_change", "recording_changed")
    turns_on_direction = True
    estimates_cause = True
    methods = ("poisson", "t_test", "least_squares")
    method_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("exact", "binomial", "poisson_test"), "poisson"),
        **dict.fromkeys(("t", "ttest", "student"), "t_test"),
        **dict.fromkeys(("ols", "lm", "regression", "linear_regression"), "least_squares"),
    }

    at: Period = Field(description="The first period after the change.")
    control: Annotated[NumberColumn | None, Basic()] = Field(
        None, description="A column of the same figures for somewhere that had no such change."
    )
    picked_for_being_bad: Annotated[bool, Basic()] = Field(
        False, description="`true` if action was taken because the figures had just been bad."
    )
    effect: Amount | None = Field(
        None, description="A size to weigh against no change: `0.5x`, `halved`, `-30%`."
    )
    from_: Period | None = Field(None, alias="from", description="The first period to use.")
    to: Period | None = Field(None, description="The last period to use.")

    def named_periods(self) -> tuple[str | None, ...]:
        return self.at, self.from_, self.to

    def needs(self) -> tuple[Need, ...]:
        time, value, *rest = super().needs()
        control = [Need("control", self.control, value.type)] if self.control else []
        return time, value, *rest, *control

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """A claim may give the plain change or the one that allows for the trend and control."""
        ratios, gaps = ("ratio", "raw_ratio"), ("difference", "raw_difference")
        if amount.form in ("ratio", "percent"):
            return self.nearest(amount, found, *ratios)
        if amount.form == "points" or amount.signed or amount.in_full:
            return self.nearest(amount, found, *gaps)
        return self.nearest(amount, found, *ratios, *gaps) if found or amount.value < 1 else gaps[0]

    @property
    def weighed_ratio(self) -> float | None:
        """`effect` as the later figure over the expected one, unless it is in units."""
        effect = self.effect
        if effect and effect.form == "percent":
            return 1 + effect.fraction * (1 if effect.signed else self.direction)
        is_ratio = effect and effect.form in ("ratio", "bare") and not effect.signed
        return effect.value if effect and is_ratio and not effect.in_full else None

    @property
    def weighed_gap(self) -> float | None:
        if self.effect is None or self.weighed_ratio is not None:
            return None
        return self.in_units(self.effect) * (1 if self.effect.signed else self.direction)

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self.control in (self.value, self.time):
            cause = "the control must be a column of its own."
            yield Problem(cause, "Name the column for the place that had no change.", ("control",))
        elif self.control and (self.per or self.price_index):
            cause = "there is nothing to divide the control by."
            remedy = 'Work out both adjusted columns with "derive", and compare those.'
            yield Problem(cause, remedy, ("control",))
        if self.method == "poisson" and not self.counts:
            yield Problem('"poisson" is for counts.', 'Add "counts: true".', ("method",))
        if self.effect:
            yield from self._effect_mistakes(self.effect)

    def _effect_mistakes(self, effect: Amount) -> Iterator[Problem]:
        ratio, remedy = self.weighed_ratio, 'Write it like "0.5x", "-30%" or "+2 points".'
        if (effect.form == "percent" or ratio is None) and not (effect.signed or self.direction):
            yield Problem(f'"{effect.text}" does not say which way it goes.', remedy, ("effect",))
        elif self.weighed_gap == 0 or ratio == 1 or (ratio is not None and ratio <= 0):
            cause = f'"{effect.text}" is not a rise, or a fall short of 100%.'
            yield Problem(cause, remedy, ("effect",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        """No guess can know when the change came."""
        return iter(())
