"""Charts as numbers and roles. A few types serve every kind of check."""

from typing import Annotated, Literal

from pydantic import Field

from claimcheck.model.base import Record


class Chart(Record):
    """The title states the finding; `alt` says the same to someone who cannot see it.

    The axis shows values multiplied by `times`: 100 for percentage points.
    """

    title: str
    alt: str
    note: str = ""
    axis: str = ""
    times: float = 1


class Mark(Record):
    """A labelled line across the axis."""

    value: float
    label: str
    accent: bool = False


class Estimate(Record):
    """One row of a chart. Rows that share a `section` are set under it."""

    label: str
    value: float
    text: str
    low: float | None = None
    high: float | None = None
    section: str = ""
    accent: bool = False
    points: tuple[float, ...] = ()


class Intervals(Chart):
    """Estimates with their ranges and, where given, the values behind them."""

    type: Literal["intervals"] = "intervals"
    rows: tuple[Estimate, ...]
    marks: tuple[Mark, ...] = ()


class Bars(Chart):
    """Amounts from zero."""

    type: Literal["bars"] = "bars"
    rows: tuple[Estimate, ...]


class Distribution(Chart):
    """What chance gives. Each bar has the share of it that is as extreme as the real result."""

    type: Literal["distribution"] = "distribution"
    edges: tuple[float, ...]
    heights: tuple[float, ...]
    extreme: tuple[float, ...]
    marks: tuple[Mark, ...]


class Grid(Chart):
    """Neighbouring outcomes: a text in each cell, shaded where the test is passed."""

    type: Literal["grid"] = "grid"
    across: tuple[str, ...]
    down: tuple[str, ...]
    down_axis: str
    cells: tuple[tuple[str, ...], ...]
    shaded: tuple[tuple[bool, ...], ...]
    here: tuple[int, int]


class Icons(Chart):
    """For each row, `value` squares filled out of a thousand."""

    type: Literal["icons"] = "icons"
    rows: tuple[Estimate, ...]


class Lineup(Chart):
    """The real chart hidden among charts made by chance. `answer` counts from 1."""

    type: Literal["lineup"] = "lineup"
    panels: tuple[tuple[Estimate, ...], ...]
    answer: int


Figure = Annotated[
    Intervals | Bars | Distribution | Grid | Icons | Lineup, Field(discriminator="type")
]
