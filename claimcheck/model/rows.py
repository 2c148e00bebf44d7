"""What a check asks of a table, and the typed columns that it gets back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from claimcheck.model.audit import Flag, LeftOut, RowCount
from claimcheck.model.errors import KeyPath
from claimcheck.model.outlines import Outline
from claimcheck.model.table_spec import Where

Grain = Literal["day", "week", "month", "quarter", "year"]
UNDATED = {"before": 0.0, "pre": 0.0, "after": 1.0, "post": 1.0}
"""Words for two periods that have no dates, and the place of each."""


@dataclass(frozen=True)
class Need:
    """One column that a check uses.

    `key` is the check's key that names it. A `count` is a number that is whole and not negative.
    `either` is read as a number if most of its cells are numbers, and otherwise as a label.
    `only` keeps the rows with these labels, in this order; `must_hold` names labels that have to
    occur without narrowing the rows. Either is an error at `labels_key` if one never occurs.
    `splits` marks the column whose groups are compared, so the audit can look for uneven gaps.
    `weighs` marks the column of how many people each row stands for, in which a loss is weighed.
    With `may_be_blank`, a row with no value here is kept, as NaN (NaT, or a label code of -1).
    `private` marks a column of people's names, which no output shows without `identify`.

    A `date` is any period: a day, week, month, quarter, year or fiscal year. Its `must_hold`
    names periods as the casefile typed them, and `Periods.named` gives their first days. Where
    years and months share a column, they also choose between the two. With `or_number`, a column of
    plain numbers (weeks 1 to 30) is read as a `number` instead, and "before" and "after" as a
    `label`. With `by_day` the dates are never pooled, so an unfinished year is no matter.
    """

    key: str
    column: str
    type: Literal["number", "count", "label", "date", "either"]
    only: tuple[str, ...] = ()
    must_hold: tuple[str, ...] = ()
    labels_key: str = ""
    splits: bool = False
    may_be_blank: bool = False
    weighs: bool = False
    private: bool = False
    or_number: bool = False
    by_day: bool = False


@dataclass(frozen=True)
class Request:
    """The rows that one check wants. `path` is the check's place in the casefile.

    `among` narrows nothing: the rows that meet it are marked in `Rows.among`. With no `table`, it
    is the only one apart from those in `besides`.
    """

    table: str | None
    needs: tuple[Need, ...]
    where: Where = field(default_factory=dict)
    path: KeyPath = ()
    besides: tuple[str, ...] = ()
    among: Where = field(default_factory=dict)
    shapes: str | None = None
    """A GeoJSON file, whose areas come back as `Rows.outlines`."""
    audited: bool = True
    """False for a fork, whose flags nobody reads."""


class Tables(Protocol):
    """What the casefile's tables are called and which columns they have."""

    def named(self, table: str) -> str | None:
        """The name of the table with this name or file, if there is one."""

    def headings(self, table: str) -> list[str]:
        """The names of a table's columns."""

    def holding(self, column: str) -> list[str]:
        """The names of the tables that have this column."""


@dataclass(frozen=True)
class Labels:
    """A column of labels: each row's index into `names`.

    `names` follows the need's `only`, spelt as it was there. Otherwise it holds the labels that
    occur, sorted, so that nothing depends on the order of the rows. `in_table` counts the labels in
    the whole column, before any rows were picked.
    """

    codes: NDArray[np.integer]
    names: tuple[str, ...]
    in_table: int = 0


@dataclass(frozen=True)
class Periods:
    """What a column of dates stands for.

    `grain` is the step between periods, so the first of each month is `month`. `spellings` gives
    each period as the table wrote it (`2019/20`), and `named` each of the need's `must_hold`.
    `ends` gives the day after each of those.
    """

    grain: Grain
    spellings: Mapping[np.datetime64, str]
    named: Mapping[str, np.datetime64]
    ends: Mapping[str, np.datetime64] = field(default_factory=dict)


@dataclass(frozen=True)
class Rows:
    """The usable rows, keyed by column as the need spelt it. All arrays have the same length.

    `dates` holds each period's first day, as `datetime64[D]`. `units` holds the sign that a
    column's numbers were written with, if any: `12%` is read as 12 with the unit `%`.
    `others` holds the rows of the check's further tables, by the key that names each.
    """

    table: str
    origin: str
    numbers: Mapping[str, NDArray[np.float64]]
    labels: Mapping[str, Labels]
    dates: Mapping[str, NDArray[np.datetime64]]
    row_numbers: NDArray[np.integer]
    count: RowCount
    flags: tuple[Flag, ...] = ()
    periods: Mapping[str, Periods] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    suppressed: Mapping[str, NDArray[np.bool_]] = field(default_factory=dict)
    """For a column that may be blank, the rows whose value the source withheld."""
    others: Mapping[str, "Rows"] = field(default_factory=dict)
    among: NDArray[np.bool_] | None = None
    outlines: tuple[Outline, ...] = ()

    def set_aside(
        self, aside: NDArray[np.bool_], code: str, why: str, lost: bool = False
    ) -> tuple[LeftOut, ...]:
        """The record of rows that a check cannot use; nothing if there are none."""
        first = tuple(np.sort(self.row_numbers[aside])[:5].tolist())
        left = LeftOut(code=code, why=why, count=int(aside.sum()), lost=lost, first_rows=first)
        return (left,) if first else ()
