"""An editor's decision on one exact state of a case."""

from typing import Literal

from claimcheck.model.base import Record, Text
from claimcheck.model.remarks import Rating

Action = Literal["publish", "reword", "report_further", "do_not_publish"]


class Decision(Record):
    """`rating` and `action` are the editor's, and it `overrides` if they are not the memo's."""

    by: Text
    at: Text
    reason: Text
    rating: Rating
    action: Action
    overrides: bool


class Seen(Record):
    """What the editor had in front of them. `wording` is a hash."""

    fingerprint: str
    inputs: dict[str, str]
    verdict: str
    wording: str


class Entry(Decision):
    """A decision as the casefile keeps it."""

    seen: Seen


class SignOff(Decision):
    """The latest decision. `lapsed` says what has changed since, and is empty while it stands."""

    lapsed: str = ""
