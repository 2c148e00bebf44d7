"""The base of every record, and the scalar types that casefile keys share.

Casefile values arrive as text, so that `01001` and `2.50` keep their digits.
"""

import re
import unicodedata
from typing import Annotated, Any, Protocol, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

T = TypeVar("T")

DIGITS = r"(?:\d{1,3}(?:[, \u00a0\u202f_]\d{3})+|\d+)(?:\.\d+)?|\.\d+"
_NUMBER = re.compile(rf"[-+]?(?:{DIGITS})(?:[eE][-+]?\d{{1,2}})?")


class Record(BaseModel):
    """Frozen, with no unknown keys and no NaN or infinity."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )


class Say(Protocol):
    """Fills in the sentence that the templates keep under `key`."""

    def __call__(self, key: str, /, **values: Any) -> str: ...


def fold(text: str) -> str:
    """The form in which labels are compared: without case, stray spaces or split accents."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def plain_digits(text: str) -> str:
    """A typed number without its thousands separators."""
    return re.sub(r"[,\s_]", "", text)


def _number(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    text = typed.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise ValueError(f'"{typed}" is not a number. Write it like 1200 or 2.5.')
    return float(plain_digits(text))


def _share(typed: Any) -> Any:
    in_percent = isinstance(typed, str) and typed.strip().endswith("%")
    share = _number(typed.strip()[:-1]) / 100 if in_percent else _number(typed)
    if isinstance(share, int | float) and not 0 <= share <= 1:
        raise ValueError(f'"{typed}" is not between 0% and 100%. Write it like 30% or 0.3.')
    return share


def _listed(typed: Any) -> Any:
    return typed if isinstance(typed, list | tuple) else [typed]


def keyword(typed: Any) -> Any:
    """`Chi-squared` and `chi squared` both mean `chi_squared`."""
    return re.sub(r"[\s-]+", "_", fold(typed)) if isinstance(typed, str) else typed


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=5000)]
Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_number)]
Share = Annotated[float, BeforeValidator(_share)]
Several = Annotated[tuple[T, ...], BeforeValidator(_listed)]
"""A list, or one item standing for a list of one."""
Keyword = Annotated[T, BeforeValidator(keyword)]
"""One of a few fixed words, in any letter case."""
