"""The casefile keys of `timing`."""

from collections.abc import Iterator, Mapping
from datetime import date as Day
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field, ValidationError, field_validator

from claimcheck.checks.common.screen import ALLOWANCES, COUNTS
from claimcheck.checks.common.screen_luck import LuckScreen
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Record, Text, Whole, fold
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role
from claimcheck.model.marks import Basic, DateColumn, LabelColumn, NumberColumn, Table
from claimcheck.model.rows import Need, Request

if TYPE_CHECKING:
    from claimcheck.checks.timing.trades import Dealings  # noqa: F401

_BUYING = "buy buys bought purchase purchases purchased grant grants award acquired acquisition"
_SELLING = "sell sells sold sale sales disposed disposal disposition"
SIDES = dict.fromkeys(_BUYING.split(), 1) | dict.fromkeys(_SELLING.split(), -1)


class Prices(Record):
    data: Table = Field(description="The table of daily prices.")
    date: DateColumn = Field(description="Its column of dates.")
    price: NumberColumn = Field(description="Its closing prices, adjusted for splits.")
    ticker: LabelColumn | None = Field(None, description="Its column of stocks, if several.")
    market: NumberColumn | None = Field(None, description="Its column for a market index.")
    adjusted: bool = Field(False, description="`true` if jumps that look like splits are real.")


class Span(Record):
    start: Day = Field(alias="from")
    end: Day = Field(alias="to")


class TimingKeys(LuckScreen["Dealings"]):
    roles: ClassVar[Mapping[str, Role]] = {
        "gain": "change",
        "flagged_gain": "change",
        "trades": "total",
        **COUNTS,
    }
    quantity_names = tuple(roles)
    level_names = quantity_names[2:]
    effect_name = "gain"
    nouns = ("executive", "senator", "lawmaker", "official", "minister", "judge", "company", "fund")
    describing = (
        r"tim(?:ing|ed|ely)|before|ahead of|followed|preced|gain|return|r[io]se|f[ae]ll|beat|price"
        r"|\w*perform|better|best|well\b|lows?\b|peak|knack|money|profit"
    )
    opposite = (
        r"(?:bad|poor|worse|terrible)(?:ly)?[ -](?:luck|timed|timing)|unlucky|underperform\w*"
    )
    idle_keys = (*LuckScreen.idle_keys, "scale")
    rival_ids = ("preset_plan", "blackout", "dips", "public_news")
    methods = (*ALLOWANCES, "market", "weighted", "random_dates")

    date: DateColumn = Field(description="The column of trade dates.")
    prices: Prices = Field(description="`{data, date, price}`, and perhaps `ticker` and `market`.")
    side: Annotated[LabelColumn | None, Basic()] = Field(
        None, description="The column that says buy or sell. Default: a purchase or grant."
    )
    quantity: NumberColumn | None = Field(None, description="The column of each trade's size.")
    ticker: LabelColumn | None = Field(None, description="The column of stocks, if several.")
    window: Whole = Field(20, ge=1, le=500, description="The trading days that a gain is over.")
    blackout: Text | tuple[Span, ...] = Field(
        (), description="When trading was barred: `[{from, to}]`, or a yes/no column of the prices."
    )

    @field_validator("blackout", mode="plain")
    @classmethod
    def _column_or_spans(cls, typed: Any) -> str | tuple[Span, ...]:
        if isinstance(typed, str):
            return typed.strip() or ()
        try:
            return tuple(
                map(Span.model_validate, typed if isinstance(typed, list | tuple) else [typed])
            )
        except ValidationError:
            remedy = "Write it like [{from: 2024-03-15, to: 2024-04-30}]."
            raise ValueError(f"it is not a list of periods. {remedy}") from None

    @property
    def one_side(self) -> int | None:
        """For `side: sale`, which speaks of every row."""
        return SIDES.get(fold(self.side or ""))

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        theirs = found.get("flagged_gain")
        if theirs and amount.form == "percent" and amount.fits(100 * theirs.value):
            return "flagged_gain"
        return super().quantity_for(amount, found) or "gain"

    def gap_that_matters(self) -> float | None:
        return abs(self.matters.fraction) if self.matters else None

    def needs(self) -> tuple[Need, ...]:
        return (
            self.who_need(),
            Need("date", self.date, "date", by_day=True),
            *([Need("side", self.side, "label")] if self.side and not self.one_side else []),
            *([Need("ticker", self.ticker, "label")] if self.ticker else []),
            *(
                [Need("quantity", self.quantity, "number", may_be_blank=True)]
                if self.quantity
                else []
            ),
        )

    def other_tables(self) -> Mapping[str, Request]:
        prices = self.prices
        needs = [
            Need("date", prices.date, "date", by_day=True),
            Need("price", prices.price, "number"),
        ]
        if prices.ticker:
            needs.append(Need("ticker", prices.ticker, "label"))
        if prices.market:
            needs.append(Need("market", prices.market, "number"))
        if isinstance(self.blackout, str):
            needs.append(Need("blackout", self.blackout, "number", may_be_blank=True))
        return {"prices": Request(prices.data, tuple(needs))}

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self.matters and self.matters.form not in ("percent", "points"):
            yield Problem('"matters" is a gain.', 'Write it like "2%".', ("matters",))
        spans = () if isinstance(self.blackout, str) else self.blackout
        for at in (at for at, span in enumerate(spans) if span.start > span.end):
            yield Problem("it ends before it begins.", "Swap the dates.", ("blackout", at))
