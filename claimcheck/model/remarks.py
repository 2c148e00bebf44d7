"""What the evidence allows a text to say, and what a reading of the text found."""

from typing import Literal

from claimcheck.model.base import Record
from claimcheck.model.findings import Finding

Asserts = Literal["number", "pattern", "cause", "wrongdoing"]
Rating = Literal["holds", "overstated", "fragile", "unproven", "contradicted"]
Fault = Literal[
    "wrong_number",
    "wrong_direction",
    "percent_for_points",
    "odds_as_risk",
    "relative_only",
    "causal",
    "accusing",
    "certain",
    "no_effect",
    "missing_caveat",
    "banned",
]


class Allowance(Record):
    """The limits that a verdict sets on a story. The first finding is the main one.

    `cause_shown` lets causal verbs pass. `figure_is_fact` marks a number from complete records,
    where chance is beside the point; a figure that `is_counted` has no sampling error to be
    close by. `caveats` lists what a story must own up to: `cause` (the
    figures do not show why), `chance`, `subgroups`, `fragile` and `wrongdoing`. `sentence` and
    `caveat` are the suggested wording, offered as rewrites. `topic` is the casefile's own prose
    (claim, title), which tells which sentences of a story are about the case.
    """

    findings: tuple[Finding, ...]
    rating: Rating | None = None
    cause_shown: bool = False
    figure_is_fact: bool = False
    is_counted: bool = False
    caveats: tuple[str, ...] = ()
    sentence: str = ""
    caveat: str = ""
    names: tuple[str, ...] = ()
    topic: tuple[str, ...] = ()


class Remark(Record):
    """A fault in a text. `start` and `end` are character offsets."""

    code: Fault
    start: int
    end: int
    words: str
    why: str
    rewrite: str


class Mention(Record):
    """A number in a text. `about` and `actual` say what it was matched to, if anything.

    A `close` one misses by under the house rule, or is inside the interval; it `exaggerates` if
    it makes the effect look larger. An `attributed` one is someone else's, and never a fault.
    An `incidental` one only sets the scene: a year, part of a name, or how many were looked at.
    """

    start: int
    end: int
    words: str
    status: Literal["right", "close", "wrong", "unchecked"]
    about: str = ""
    actual: str = ""
    exaggerates: bool = False
    is_effect: bool = False
    attributed: bool = False
    incidental: bool = False


class Review(Record):
    remarks: tuple[Remark, ...]
    numbers: tuple[Mention, ...]


class ClaimReading(Review):
    """What a claim's own words assert, whatever its keys say.

    `direction` is said of the main finding's first side. `loaded` lists words that spin, and
    `beyond` those that speak of something the check did not measure. One that `leans` says
    more than that there is an effect, whether or not its direction could be read.
    """

    asserts: Asserts | None = None
    asserting_words: str = ""
    direction: Literal["higher", "lower", "same"] | None = None
    denies: int = 0
    """1 if it flatly denies a rise, -1 a fall."""
    leans: bool = False
    loaded: tuple[str, ...] = ()
    beyond: tuple[str, ...] = ()
    typical: str = ""
    """A word that makes it about the typical case, which an average may not be."""
