"""One poll's figures as they are typed: how many were asked, and each answer's share."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationInfo

from claimcheck.model.amounts import Amount
from claimcheck.model.base import Number, Record, Share, Text, Whole, fold
from claimcheck.model.errors import KeyPath, Problem

MOST_ANSWERS = 50


def _share(typed: Any) -> Any:
    """A share may be typed as a count out of a whole, such as 90/100."""
    if isinstance(typed, str) and any(mark in typed for mark in ("/", " of ", " in ")):
        counts = typed.replace(" out of ", " of ").replace(" of ", " in ")
        return TypeAdapter(Amount).validate_python(counts).fraction if counts[0] != "0" else 0
    return typed


def _in_percent(typed: Any, info: ValidationInfo) -> Any:
    """`{A: 48, B: 45}` is in percent, unless so few were asked that it could be a head count."""
    texts = list(map(str, typed.values())) if isinstance(typed, dict) else []
    if not texts or not all(re.fullmatch(r"\d\d?(\.\d+)?", text) for text in texts):
        return typed
    total, n = sum(map(float, texts)), (info.data or {}).get("n", 0)
    if max(map(float, texts)) <= 1 or (n != 100 and total <= n < 200):
        return typed
    return {name: f"{share}%" for name, share in typed.items()}


PollShare = Annotated[Share, BeforeValidator(_share)]
Size = Annotated[Whole, Field(ge=1, le=10**10)]
Shares = Annotated[
    dict[Text, PollShare],
    Field(min_length=1, max_length=MOST_ANSWERS),
    BeforeValidator(_in_percent),
]
DesignEffect = Annotated[Number, Field(ge=0.1, le=100)]


class Wave(Record):
    n: Size = Field(description="How many people answered.")
    shares: Shares = Field(description="Each answer's share.")
    design_effect: DesignEffect | None = Field(None, description="Default: the later poll's.")

    @property
    def size(self) -> float:
        """How many interviews, chosen purely at random, would tell as much."""
        return max(self.n / (self.design_effect or 1), 1)

    def share_of(self, name: str) -> float | None:
        return next((s for key, s in self.shares.items() if fold(key) == fold(name)), None)

    def mistakes(self, path: KeyPath) -> Iterator[Problem]:
        # Each share may have been rounded up by half a point.
        if (total := sum(self.shares.values())) > 1 + 0.005 * len(self.shares) + 1e-9:
            remedy = "Check them. If people could give several answers, check one at a time."
            yield Problem(f"the shares add up to {total:.0%}.", remedy, (*path, "shares"))
        if len(set(map(fold, self.shares))) < len(self.shares):
            yield Problem("an answer is listed twice.", "List each once.", (*path, "shares"))
