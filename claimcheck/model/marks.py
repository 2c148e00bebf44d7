"""What a key's value refers to, so that a form can offer choices without knowing the kind."""

from dataclasses import dataclass
from typing import Annotated, Literal

from claimcheck.model.base import Text


@dataclass(frozen=True)
class Names:
    """The key names a column of this type.

    The column is in the check's own table, or in the one that the key `table` beside it names.
    """

    type: Literal["number", "count", "label", "date", "any"]
    table: str = "data"


@dataclass(frozen=True)
class ValueOf:
    """The key holds a value from the column that the key `column` names."""

    column: str


@dataclass(frozen=True)
class TableName:
    """The key names one of the casefile's tables."""


@dataclass(frozen=True)
class FileName:
    """The key names a file in the casefile's folder, which has one of these endings."""

    endings: tuple[str, ...]


@dataclass(frozen=True)
class Basic:
    """An optional key that most claims of the kind need."""


NumberColumn = Annotated[Text, Names("number")]
CountColumn = Annotated[Text, Names("count")]
LabelColumn = Annotated[Text, Names("label")]
DateColumn = Annotated[Text, Names("date")]
Table = Annotated[Text, TableName()]
