"""The keys of a `data:` block, and the `where` that picks rows."""

from pathlib import PurePosixPath
from typing import Any, Self

from pydantic import Field, model_validator

from claimcheck.model.base import Record, Several, Text


class Condition(Record):
    """What one column must hold for a row to be picked."""

    one_of: Several[str] | None = Field(None, alias="is")
    none_of: Several[str] = Field((), alias="not")
    start: Text | None = Field(None, alias="from")
    end: Text | None = Field(None, alias="to")
    contains: Several[Text] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_values(cls, typed: Any) -> Any:
        return typed if isinstance(typed, dict | Condition) else {"is": typed}


Where = dict[str, Condition]


class TableSpec(Record):
    """One table: where it is, where it came from and how to read it."""

    name: Text | None = Field(None, description="What checks call it. Default: the file's stem.")
    file: Text | None = Field(None, description="A file in the casefile's folder.")
    csv: str | None = Field(None, description="Rows typed inline, as a block.")
    source: Text | None = Field(None, description="Who published the data.")
    url: Text | None = Field(None, description="Where it came from. Never fetched.")
    retrieved: Text | None = Field(None, description="When it was obtained.")

    @model_validator(mode="before")
    @classmethod
    def _from_file_name(cls, typed: Any) -> Any:
        return {"file": typed} if isinstance(typed, str) else typed

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if self.file and self.csv:
            raise ValueError('a table has both "file" and "csv". Keep one.')
        return self

    @property
    def called(self) -> str:
        """The name that a check's `data` key uses."""
        if self.name or not self.file:
            return self.name or "data"
        return PurePosixPath(self.file.replace("\\", "/")).stem
