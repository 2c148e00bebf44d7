"""Charts as numbers and roles. A few types serve every kind of check."""

from typing import Annotated, Literal

from pydantic import Field

from claimcheck.model.base import Record

Part = Literal["answer", "chance", "belief", "forks", "flip"]


class Chart(Record):
    """The title states the finding; `alt` says the same to someone who cannot see it.

    The axis shows values multiplied by `times`: 100 for percentage points. `part` is the part of
    the memo that it belongs in, unless it is a check's first chart.
    """

    title: str
    alt: str
    note: str = ""
    axis: str = ""
    times: float = 1
    part: Part = "answer"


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
    """Estimates with their ranges and, where given, the values behind them.

    With `tabled`, each row's text is set in a column on the right.
    """

    type: Literal["intervals"] = "intervals"
    rows: tuple[Estimate, ...]
    marks: tuple[Mark, ...] = ()
    log: bool = False
    tabled: bool = False


class Bars(Chart):
    """Amounts from zero."""

    type: Literal["bars"] = "bars"
    rows: tuple[Estimate, ...]


class Distribution(Chart):
    """What chance gives. Each bar has the share of it that is as extreme as the real result."""

    type: Literal["distribution"] = "distribution"
    part: Part = "chance"
    edges: tuple[float, ...]
    heights: tuple[float, ...]
    extreme: tuple[float, ...]
    marks: tuple[Mark, ...]


class Grid(Chart):
    """Neighbouring outcomes: a text in each cell, shaded where the test is passed."""

    type: Literal["grid"] = "grid"
    part: Part = "flip"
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
    part: Part = "chance"
    panels: tuple[tuple[Estimate, ...], ...]
    answer: int


class Trace(Record):
    """Points joined by a line, or shown as dots or bars. A band runs from `low` up to `y`."""

    style: Literal["line", "dashed", "dots", "bars", "band"]
    x: tuple[float, ...]
    y: tuple[float, ...]
    low: tuple[float, ...] = ()
    label: str = ""
    accent: bool = False


class Pin(Record):
    """One point, picked out and labelled."""

    x: float
    y: float
    label: str
    accent: bool = True


class Plot(Chart):
    """A series, a scatter or a funnel. With `dates`, x is in decimal years.

    `marks` stand upright at an x, and `levels` lie flat at a y. `axis` and `times` belong to x.
    """

    type: Literal["plot"] = "plot"
    traces: tuple[Trace, ...]
    pins: tuple[Pin, ...] = ()
    marks: tuple[Mark, ...] = ()
    levels: tuple[Mark, ...] = ()
    y_axis: str = ""
    y_times: float = 1
    dates: bool = False
    log_x: bool = False
    log_y: bool = False


class Panels(Chart):
    """Small plots on one scale, each under its own title. In a lineup, `answer` is the real one."""

    type: Literal["panels"] = "panels"
    part: Part = "chance"
    panels: tuple[Plot, ...]
    answer: int | None = None


class Choice(Record):
    key: str
    value: str


class Specification(Record):
    """One combination's estimate. `choices` indexes the curve's."""

    value: float
    low: float | None
    high: float | None
    clear: bool
    ours: bool
    choices: tuple[int, ...]


class Curve(Chart):
    """Every combination's estimate in rising order, above the choices that made it."""

    type: Literal["curve"] = "curve"
    part: Part = "forks"
    specifications: tuple[Specification, ...]
    choices: tuple[Choice, ...]
    levels: tuple[Mark, ...] = ()


class Map(Chart):
    """Areas in five shades, or a lineup of such maps in which `answer` is the real one.

    An outline is rings of whole numbers, "x y x y;x y x y", with y counted upwards. A panel has a
    digit for each outline: 0 for no figure, then 1 to 5. `steps` are the four figures between them.
    """

    type: Literal["map"] = "map"
    outlines: tuple[str, ...]
    panels: tuple[str, ...]
    steps: tuple[str, ...] = ()
    answer: int | None = None


class Branch(Record):
    """So many cases, and how they divide."""

    label: str
    text: str
    accent: bool = False
    branches: tuple["Branch", ...] = ()


class Tree(Chart):
    """A frequency tree: a round number of cases, split and split again."""

    type: Literal["tree"] = "tree"
    root: Branch


Figure = Annotated[
    Intervals | Bars | Distribution | Grid | Icons | Lineup | Plot | Panels | Curve | Tree | Map,
    Field(discriminator="type"),
]
