"""The keys of a `data:` block, and the `where` that picks rows."""

import re
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, Self

from pydantic import AliasChoices, BeforeValidator, Field, model_validator

from claimcheck.model.base import Keyword, Record, Several, Text

SERIOUS_FINDINGS = (
    "placeholder",
    "truncated",
    "duplicates",
    "uneven_missing",
    "suppressed",
    "similar_labels",
)
EVERY_COLUMN = "*"


class Condition(Record):
    """What one column must hold for a row to be picked."""

    one_of: Several[str] | None = Field(default=None, alias="is")
    none_of: Several[str] = Field(default=(), alias="not")
    start: Text | None = Field(default=None, alias="from")
    end: Text | None = Field(default=None, alias="to")
    contains: Several[Text] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_values(cls, typed: Any) -> Any:
        return typed if isinstance(typed, dict | Condition) else {"is": typed}


Where = dict[str, Condition]


def _as_run(rows: list[str]) -> str:
    """`[4, 5, 6]` is 4-6. `[4, 9]` could be two rows or six, so it is left to be refused."""
    if rows and rows[0].isdecimal() and rows == [str(int(rows[0]) + n) for n in range(len(rows))]:
        return f"{rows[0]}-{rows[-1]}"
    return ", ".join(rows).join("[]")


class Span(Record):
    """A run of rows, numbered as a spreadsheet shows them. With no `last` it runs to the end."""

    first: int
    last: int | None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, typed: Any) -> Any:
        if isinstance(typed, dict) and "from" in typed and typed.keys() <= {"from", "to"}:
            typed = f"{typed['from']}-{typed.get('to', '')}"
        if isinstance(typed, dict | Span):
            return typed
        if isinstance(typed, list | tuple):
            typed = _as_run(list(map(str, typed)))
        digits = str(typed).replace(",", "").strip()
        found = re.fullmatch(r"([0-9]{1,9})(?:\s*(-|–|to|:)\s*([0-9]{0,9}))?", digits)
        if not found:
            raise ValueError(f'"{typed}" is not a row or a run of rows. Write it like 7 or 7-482.')
        last = found[3] if found[2] else found[1]
        return {"first": int(found[1]), "last": int(last) if last else None}

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.first < 1 or (self.last is not None and self.last < self.first):
            raise ValueError("rows count from 1, lowest first. Write them like 7 or 7-482.")
        return self


class Unpivot(Record):
    """Turns a column for each period into a row for each period."""

    names: Text = Field(default="period", description="The new column that holds the old headings.")
    values: Text = Field(default="value", description="The new column that holds their cells.")
    columns: Several[Text] = Field(
        default=(), description="Default: every column headed by a period."
    )


def _by_column(typed: Any) -> Any:
    return typed if isinstance(typed, dict) else {EVERY_COLUMN: typed}


def _merges(typed: Any) -> Any:
    """Accepts `{Men: [M]}` and `[[Men, M]]`, for every column or under a column's name."""

    def is_lists(value: Any) -> bool:
        return isinstance(value, list) and all(isinstance(item, list) and item for item in value)

    def named(groups: Any) -> Any:
        return {str(group[0]): group[1:] for group in groups} if is_lists(groups) else groups

    if isinstance(typed, dict) and all(isinstance(v, dict) or is_lists(v) for v in typed.values()):
        return {column: named(groups) for column, groups in typed.items()}
    return {EVERY_COLUMN: named(typed)}


def _paired(typed: Any) -> Any:
    names = [typed] if isinstance(typed, str) else typed
    return {str(name): name for name in names} if isinstance(names, list | tuple) else names


def _plural(typed: Any) -> Any:
    return typed.strip().lower().removesuffix("s") + "s" if isinstance(typed, str) else typed


Markers = Annotated[dict[str, Several[str]], BeforeValidator(_by_column)]
Merges = Annotated[dict[str, dict[str, Several[str]]], BeforeValidator(_merges)]
PeriodKind = Annotated[
    Literal["years", "quarters", "months", "weeks", "days"], BeforeValidator(_plural)
]


class Reading(Record):
    """Where a table is, where it came from and how its cells are read."""

    name: Text | None = Field(
        default=None, description="What checks call it. Default: the file's stem."
    )
    file: Text | None = Field(default=None, description="A file in the casefile's folder.")
    csv: str | None = Field(default=None, description="Rows typed inline, as a block.")
    source: Text | None = Field(default=None, description="Who published the data.")
    url: Text | None = Field(default=None, description="Where it came from. Never fetched.")
    retrieved: Text | None = Field(default=None, description="When it was obtained.")
    publishable: bool = Field(
        default=False, description="Whether the public edition may show its rows and names."
    )
    sheet: Text | None = Field(
        default=None, description="A workbook's sheet, by name or by number."
    )
    header: Span | None = Field(
        default=None, description="The row, or rows, with the column names."
    )
    columns: Several[Text] = Field(
        default=(),
        description="Column names, where the file has none. With `header`, they replace its.",
    )
    rows: Span | None = Field(default=None, description="The rows that hold data, such as 7-482.")
    encoding: Text | None = Field(default=None, description="Such as windows-1252. Default: UTF-8.")
    locale: Text | None = Field(
        default=None, description="Whose way of writing numbers and dates, such as de or en-GB."
    )
    dates: Text | None = Field(
        default=None, description="How dates are written: DD/MM/YYYY, %d %b %y, fiscal or excel."
    )
    missing: Markers = Field(default={}, description="Further markers that mean there is no value.")
    suppressed: Markers = Field(
        default={}, description="Further markers that mean a value was withheld."
    )
    zero: Markers = Field(default={}, description="Markers that mean zero.")
    merge: Merges = Field(
        default={}, description="Labels that mean the same, such as {Men: [M, male]}."
    )
    exclude: Several[Where] = Field(
        default=(), description="A `where`, or several, for rows to leave out."
    )
    unpivot: Unpivot | None = Field(
        default=None, description="For a table with periods as columns."
    )

    @model_validator(mode="before")
    @classmethod
    def _no_header(cls, typed: Any) -> Any:
        said = str(typed.get("header", "")).lower() if isinstance(typed, dict) else ""
        if said not in ("none", "false", "no", "0") or typed["header"] is None:
            return typed
        if not typed.get("columns"):
            raise ValueError(
                'a table with no header needs names. Add "columns", as in [year, pay].'
            )
        return typed | {"header": None}

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if self.file and self.csv:
            raise ValueError('a table has both "file" and "csv". Keep one.')
        if self.header and self.header.last is None:
            raise ValueError('"header" has no last row. Write it like 4 or 4-6.')
        if self.header and self.rows and self.rows.first <= (self.header.last or 0):
            raise ValueError('"rows" takes in the header. Start it on a later row.')
        return self

    @property
    def called(self) -> str:
        """The name that a check's `data` key uses."""
        if self.name or not self.file:
            return self.name or "data"
        return PurePosixPath(self.file.replace("\\", "/")).stem


class Join(Reading):
    """Another table, whose columns are added to the rows with the same key."""

    data: Text | None = Field(
        default=None,
        validation_alias=AliasChoices("data", "table", "with"),
        description="The other table's name, if it is listed under `data`. Else give its `file`.",
    )
    on: Annotated[dict[str, Text], BeforeValidator(_paired)] = Field(
        validation_alias=AliasChoices("on", "key", "by"),
        min_length=1,
        description="The key column, a list of them, or {ours: theirs}.",
    )

    @model_validator(mode="after")
    def _one_other(self) -> Self:
        if bool(self.data) == bool(self.file or self.csv):
            raise ValueError('a join needs one other table. Give either "data" or "file".')
        return self


class TableSpec(Reading):
    """One table: how it is read, and what is added to it."""

    periods: PeriodKind | None = Field(
        default=None, description="Which to use where years, quarters and months share a column."
    )
    totals: Keyword[Literal["leave_out", "keep"]] = Field(
        default="leave_out", description="`keep` says that no row is a total of others."
    )
    derive: dict[str, Text] = Field(
        default={},
        description="New columns by arithmetic, such as {rate: deaths / population * 1000}.",
    )
    join: Several[Join] = Field(
        default=(), description="Other tables to take columns from, by key."
    )
    confirmed: Several[Keyword[str]] = Field(
        default=(),
        description="Codes of serious audit findings that you have checked and found harmless.",
    )

    @model_validator(mode="before")
    @classmethod
    def _from_file_name(cls, typed: Any) -> Any:
        return {"file": typed} if isinstance(typed, str) else typed

    @model_validator(mode="after")
    def _known_findings(self) -> Self:
        for code in self.confirmed:
            if code not in SERIOUS_FINDINGS:
                known = ", ".join(SERIOUS_FINDINGS)
                raise ValueError(f'"{code}" is not a finding to confirm. Choose from {known}.')
        return self
