"""The house rules. Their defaults and meanings are in `templates/house-rules.toml`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from claimcheck.model.base import Keyword, Record, Text

Fraction = Annotated[float, Field(gt=0, le=1)]


class Thresholds(Record):
    chance: float = Field(ge=0.0001, le=0.2)
    chance_unplanned: float = Field(ge=0.0001, le=0.2)
    forks_agreeing: Fraction
    close: Fraction
    coarse_rounding: Fraction
    plain_gap: Fraction
    false_alarm_excess: float = Field(ge=1)
    small_group: int = Field(ge=0)
    rows_lost_concern: Fraction
    rows_lost_serious: Fraction

    def cries_wolf(self, false_alarm_rate: float | None) -> bool:
        return (false_alarm_rate or 0) > self.chance * self.false_alarm_excess


class Weights(Record):
    high: float = Field(gt=0)
    medium: float = Field(gt=0)
    low: float = Field(gt=0)
    rules_out: float = Field(gt=0)
    prior_range: float = Field(ge=1)


class Band(Record):
    start: float = Field(alias="from", ge=1)
    words: Text


class Scales(Record):
    ordinary: tuple[Band, ...] = Field(min_length=1)
    courtroom: tuple[Band, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _rising_from_one(self) -> Self:
        for scale in (self.ordinary, self.courtroom):
            starts = [band.start for band in scale]
            if starts[0] != 1 or starts != sorted(starts):
                raise ValueError("a scale is out of order. Start it from 1 and let it rise.")
        return self


class Words(Record):
    banned: dict[str, Text]
    loaded: tuple[Text, ...]
    accusing: tuple[Text, ...]
    certain: tuple[Text, ...]


class Page(Record):
    paper: Keyword[Literal["a4", "letter", "legal"]]
    desk: str


class Rules(Record):
    name: Text
    version: Text
    thresholds: Thresholds
    evidence: Weights
    scales: Scales
    words: Words
    page: Page
