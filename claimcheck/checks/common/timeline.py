"""The keys of every kind that follows one figure over time, and how its rows become a series."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, field_validator

from claimcheck.checks.common import periods
from claimcheck.checks.common.check import AVERAGED_COUNTS, Check, Measured, Setting
from claimcheck.checks.common.clock import Clock, time_need
from claimcheck.checks.common.columns import combined
from claimcheck.checks.common.series import Basis, Series
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Keyword, Say, Text, keyword
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Shape
from claimcheck.model.marks import Basic, DateColumn, NumberColumn, ValueOf
from claimcheck.model.rows import Need, Rows
from claimcheck.stats.estimate import Codes, Floats

Period = Annotated[Text, ValueOf("time")]
_PER = re.compile(
    r"(?i)\b(per[ -](?!cent|year|month|week|day|decade|quarter|annum)\w|rates?\b(?! of (inf|gro))"
    r"|a head\b|for every\b|(relative to|(adjust|allow|account)\w* for) (the )?population)"
)
_PER_HEAD = re.compile(r"(?i)\bper[ -](head|capita|person|resident|pupil|student)")
_REAL = re.compile(
    r"(?i)\b(real[ -]terms|inflation[ -]adjusted|purchasing power"
    r"|real (wages?|pay|incomes?|earnings|spending|funding|value|prices?|cuts?|growth|gdp)"
    r"|(after|(adjust|allow|account)\w* for|than|with|outpac\w+|outstrip\w+) inflation"
    r"|(constant|today['’]s) (prices|money|dollars|pounds|euros))"
)
_ALREADY_REAL = re.compile(
    r"real|constant|chained|adjusted|inflation|\d{4} (prices|dollars|pounds)"
)
_ALREADY_PER = re.compile(r"per(?!cent|iod)|rate|head|cap|pc\b|average|mean|median")


class TimelineCheck(Check[Any]):
    """A kind adds its own keys for periods, such as `from`, and lists them in `named_periods`."""

    rival_ids: ClassVar[tuple[str, ...]] = ("recording_changed", "population_changed")

    time: DateColumn = Field(description="The column of years, quarters, months, dates or numbers.")
    value: NumberColumn = Field(description="The column of figures.")
    counts: Annotated[bool, Basic()] = Field(
        False, description="`true` if the figures count events, such as crashes."
    )
    per: NumberColumn | None = Field(
        None, description="A column to divide by, such as the population."
    )
    price_index: NumberColumn | None = Field(
        None, description="A column of prices, to remove inflation."
    )
    adjusted: Keyword[Literal["raw", "per", "price_index", "both"]] | None = Field(
        None,
        description="`true` if the claim is about the figure per head or after inflation; `per` "
        "or `price_index` for just one. Default: as the claim's words and number say.",
    )

    @field_validator("adjusted", mode="before")
    @classmethod
    def _yes_or_no(cls, typed: Any) -> Any:
        answers = {"true": "both", "yes": "both", "false": "raw", "no": "raw"}
        return answers.get(keyword(str(typed)), typed)

    def shape(self) -> Shape:
        return "change"

    def in_claims_units(self) -> Self:
        """With the claimed number's currency, and "9 per 100,000" as the figure 9 on that base."""
        claimed, out_of = dict(self.claimed), self.out_of
        for name, amount in self.claimed.items():
            if amount.form == "one_in" and " per " in amount.text:
                bare = {"form": "bare", "value": amount.part, "step": amount.part_step}
                claimed[name] = amount.model_copy(update=bare | {"round_figure": False})
                out_of = int(amount.value) if self.per else None
        return self.changed(
            claimed=claimed, out_of=out_of, unit=self.unit or self.claimed_unit or None
        )

    def unadjusted(self, claim: str, say: Say) -> str:
        """The claim says "in real terms" or "per head", and nothing shows that the figures are."""
        picked = [label for test in self.where.values() for label in test.one_of or ()]
        own = " ".join(map(str, (self.label, self.value, self.unit, self.data, *picked)))
        own = own.replace("_", " ").lower()
        if _REAL.search(claim) and not (self.price_index or _ALREADY_REAL.search(own)):
            return say("series.unadjusted.price_index")
        if _PER_HEAD.search(claim) and not (self.per or _ALREADY_PER.search(own)):
            return say("series.unadjusted.per")
        return ""

    def named_periods(self) -> tuple[str | None, ...]:
        return ()

    def needs(self) -> tuple[Need, ...]:
        whole = self.counts and self.scale == 1
        divisors = [(key, getattr(self, key)) for key in ("per", "price_index")]
        return (
            time_need(self.time, *self.named_periods()),
            Need("value", self.value, "count" if whole else "number"),
            *(Need(key, column, "number") for key, column in divisors if column),
        )

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        for key in ("value", "per", "price_index"):
            if getattr(self, key) == self.time:
                yield Problem(f'"{key}" and "time" are the same column.', "Change one.", (key,))
        given = {"raw": True, "per": self.per, "price_index": self.price_index}
        if self.adjusted and not given.get(self.adjusted, self.per or self.price_index):
            remedy = 'Name a column under "per" or "price_index".'
            yield Problem("there is nothing to adjust by.", remedy, ("adjusted",))
        if self.out_of and not self.per:
            yield Problem('"out_of" needs a column to divide by.', 'Add "per".', ("out_of",))
        if self.counts and self.price_index:
            remedy = 'Remove "price_index", or "counts" if these are sums of money.'
            yield Problem("counts of events have no prices.", remedy, ("price_index",))
        if self.counts and self.combine == "mean":
            yield AVERAGED_COUNTS

    def series(self, rows: Rows, setting: Setting, least: int = 2) -> Series:
        """Every period in the rows, on the raw basis. There must be `least` of them."""
        clock, codes = Clock.of(rows, self.time)
        periods.require(clock, least, "time")
        periods.require_one_row_each(rows, clock, codes, self.combine, setting.say)
        raw = combined(rows.numbers[self.value], codes, self.combine) * self.scale
        if self.counts:
            periods.refuse(raw < 0, clock, setting.say, "value", "a count cannot be negative")
        per, prices = (
            self._divisor(rows, key, clock, codes, setting.say) for key in ("per", "price_index")
        )
        small = per is not None and 0 < np.abs(raw / per).max() < 0.05
        unit = self.unit or rows.units.get(self.value, "")
        return Series(
            clock,
            raw,
            per,
            prices,
            out_of=self.out_of or (100_000 if small else 1),
            unit=setting.say("check.unit", unit=unit, column=self.value),
            flags=periods.flags(clock, codes, self.combine, setting.say),
            counts=self.counts,
            rows=np.bincount(codes),
        )

    def _divisor(self, rows: Rows, key: str, clock: Clock, codes: Codes, say: Say) -> Floats | None:
        if not (column := getattr(self, key)):
            return None
        each = rows.numbers[column]
        mean = combined(each, codes, "mean")
        # One population repeated on each of a period's rows is not to be added up.
        shared = key == "price_index" or np.allclose(each, mean[codes], rtol=1e-12, atol=0)
        divisor = mean if shared else combined(each, codes, self.combine)
        periods.refuse(divisor <= 0, clock, say, key, f'"{column}" must be above zero to divide by')
        return divisor

    def basis(
        self, series: Series, claim: str, fits: Callable[[Series], bool] = lambda _: False
    ) -> Basis:
        """Which figure is the claim about? The raw one, unless its keys, words or number differ.

        `fits` says whether the claimed number is right for the series on some basis.
        """
        if self.adjusted:
            return self.adjusted if self.adjusted in series.bases else series.bases[-1]
        words = f"{claim} {self.label or ''}"
        per = bool(self.per and _PER.search(words))
        if self.price_index and _REAL.search(words):
            return "both" if per else "price_index"
        if per:
            return "per"
        return next((basis for basis in series.bases if fits(series.on(basis))), "raw")

    def claims_one_of(self, measured: Measured) -> bool:
        """Is the claimed number one of this analysis's quantities?"""
        return any(
            amount.fits(self.written(amount, name, self.role_of(name), span.value))
            for key, amount in self.claimed.items()
            for name, span in measured.quantities.items()
            if key in ("", name)
        )

    def nearest(self, amount: Amount, found: Mapping[str, Quantity], *names: str) -> str:
        """Of quantities that the claim could fairly mean, the one nearest to its number."""

        def miss(name: str) -> tuple[bool, float]:
            written = self.written(amount, name, self.role_of(name), found[name].value)
            return not amount.fits(written), abs(written - amount.value)

        given = [name for name in names if name in found]
        fitting = (name for name in given if not miss(name)[0])
        return next(fitting, min(given, key=miss, default=names[0]))

    def speaking_of(self, series: Series, yardstick: float, setting: Setting) -> Say:
        """`say`, knowing `label`, `subject` (with "per head"), `period` and the number style."""
        label = self.label or setting.say("check.measure", column=self.value)
        known = {
            "basis": series.basis,
            "label": label,
            "column": self.value,
            "per": self.per or "",
            "out_of": series.out_of,
            "period": series.clock.noun(setting.say),
            "style": {"unit": series.unit, "yardstick": yardstick},
        }
        subject = setting.say("series.subject", **known)
        return partial(setting.say, subject=subject, **known)

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        values = [column.name for column in columns if column.type in ("number", "count")]
        for time in [column.name for column in columns if column.type == "date"][:2]:
            for value in values[:3]:
                yield {"time": time, "value": value}
                yield {"time": time, "value": value, "combine": "mean"}
