"""What a check found. Judging and rendering read nothing else."""

from typing import Literal

from claimcheck.model.audit import Flag, RowCount
from claimcheck.model.base import Record
from claimcheck.model.figures import Figure

Outcome = Literal["present", "absent", "reversed", "unclear"]
Expect = Literal["higher", "lower", "different", "same", "chance"]
Size = Literal["matters", "too_small", "unsure"]
Role = Literal[
    "share",  # a rate or proportion, as a fraction
    "points",  # a gap between two shares, as a fraction
    "level",  # an average or other figure, in the data's units
    "difference",  # a gap between two levels
    "ratio",  # the first side over the second
    "odds_ratio",
    "count",  # events
    "total",  # people or rows
    "probability",  # a p-value or a posterior probability
    "change",  # a rise or fall, as a fraction of where it began
    "correlation",
    "rank",  # 1 is the highest
    "period",  # a time, as a decimal year
    "other",
]
RATIOS = ("ratio", "odds_ratio")
SIGNED = ("points", "difference", "change", "correlation")
Shape = Literal[
    "groups",  # the first side is higher or lower than the second
    "change",  # it rose or fell
    "standing",  # it is the highest or the lowest
    "link",  # the more of one, the more or less of the other
    "figure",  # it points no way: a total, a probability, an oddity
]
"""The sort of sentence that a check answers, which is how a claim's words are read."""


class Quantity(Record):
    """A number, with 95% limits where it has them. `text` is how the memo writes it."""

    value: float
    low: float | None = None
    high: float | None = None
    role: Role = "other"
    label: str = ""
    text: str = ""
    range_text: str = ""


class Fact(Quantity):
    """A further number that a story may quote. `side` indexes the finding's sides."""

    side: int | None = None
    subgroup: str = ""


class Side(Record):
    """One of the things compared: its label in the data, and the words that sentences use."""

    name: str
    words: str


class Fork(Record):
    """The same check under another choice. One with no vote says why in `note`.

    `p_alone` is its p-value before any allowance for other comparisons.
    """

    choice: str
    label: str
    outcome: Outcome
    value: float | None
    p: float | None
    p_alone: float | None = None
    direction: int = 0
    id: str = ""
    text: str = ""
    votes: bool = True
    note: str = ""
    caveat: str = ""
    quantities: dict[str, float] = {}
    false_alarm_rate: float | None = None


class Chance(Record):
    """Evidence of the p-value type: how often chance alone does as much.

    `p` is before any allowance for the `tried` comparisons. `hits` of `draws` are given when
    arrangements were counted (`exact`) or sampled.
    """

    p: float
    tried: int = 1
    one_sided: bool = False
    hits: int | None = None
    draws: int | None = None
    exact: bool = False
    text: str = ""


class BayesFactor(Record):
    """Evidence of the likelihood-ratio type, for the pattern against its absence."""

    prior: str
    log10: float


class Posterior(Record):
    """Evidence of the posterior type: the probability of a statement under a stated prior."""

    statement: str
    prior: str
    probability: float


class Flip(Record):
    """The smallest change to the data that changes the outcome; `rows` is its size, if counted."""

    text: str
    rows: int | None = None


class Weakness(Record):
    """A reason, particular to a kind of check, for calling a result fragile.

    `code` becomes the verdict's rule. `text` and `detail` are for the editor. For readers, the
    `headline` replaces the usual one, and `sentence` is added to the usual one. `choice` names the
    forks whose disagreement it already explains.
    """

    code: str
    text: str
    detail: str
    headline: str
    sentence: str
    caveat: str
    choice: str = ""


class Rival(Record):
    """A usual other explanation, and the reporting step that would test it."""

    id: str
    text: str
    test: str
    ruled_out_by_randomizing: bool = False


class Avoid(Record):
    words: str
    why: str


class Breakdown(Record):
    """A small table of text for the memo. The first column names the rows."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


class Phrasing(Record):
    """The ways to say a finding. The judge picks among them and adds the caveats.

    `plain` states the figures with no inference, and `found` with what the test shows. `caveat`
    goes with either, whatever the verdict.
    """

    question: str
    plain_headline: str
    plain: str
    found_headline: str
    found: str
    uncertainty: str
    method: str
    caveat: str = ""


class Finding(Record):
    """One check's result.

    `headline` names the quantity that a bare `claimed` refers to. `effect` names the one whose
    sign is the direction found, and `standard_error` belongs to it. `size` sets the interval
    against `matters`. With a `margin`, present means "no worse than".

    `way` is the direction found, if not the effect's sign. `refuted` says why the figures as they
    stand deny the sentence, as a second place denies a record. A `sensitive` finding casts
    suspicion on people, named or not. `terms` are words for the judge's sentences to use, and
    `revision` rises whenever the kind's method changes. `confirmed` marks a sentence that only
    states the figure found, and so is borne out whatever the outcome.
    """

    id: str
    kind: str
    method: str
    outcome: Outcome
    expect: Expect
    quantities: dict[str, Quantity]
    headline: str
    effect: str
    standard_error: float | None = None
    p: float | None
    log10_bayes_factor: float | None
    forks: tuple[Fork, ...] = ()
    flagged: tuple[str, ...] = ()
    rows: RowCount
    flags: tuple[Flag, ...] = ()

    table: str | None = None
    other_tables: tuple[str, ...] = ()
    label: str = ""
    unit: str = ""
    sides: tuple[Side, ...] = ()
    facts: tuple[Fact, ...] = ()
    margin: float | None = None
    size: Size | None = None
    source_method: str | None = None
    chance: Chance | None = None
    bayes_factors: tuple[BayesFactor, ...] = ()
    posteriors: tuple[Posterior, ...] = ()
    flip: Flip | None = None
    weaknesses: tuple[Weakness, ...] = ()
    rivals: tuple[Rival, ...] = ()
    limits: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    breakdowns: tuple[Breakdown, ...] = ()
    method_notes: tuple[str, ...] = ()
    formula: str = ""
    phrasing: Phrasing
    revision: int = 1
    shape: Shape = "groups"
    way: int | None = None
    effect_text: str = ""
    refuted: str = ""
    confirmed: bool = False
    overstates: str = ""
    """Why the sentence says more than this kind of check can show, whatever its outcome."""
    sensitive: bool = False
    withholds_names: bool = False
    avoid: tuple[Avoid, ...] = ()
    asks: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    terms: dict[str, str] = {}

    @property
    def tried(self) -> int:
        """How many comparisons its p-value allows for."""
        return self.chance.tried if self.chance else 1

    @property
    def direction(self) -> int:
        """1 if the first side came out higher, -1 if lower, 0 if they are level."""
        gap = self.quantities[self.effect].value if self.way is None else self.way
        return (gap > 0) - (gap < 0)

    @property
    def is_a_figure(self) -> bool:
        """Is the answer just a total, an average or a share, with nothing to set it against?"""
        plain = self.quantities[self.headline].role in ("level", "share", "count", "total")
        return plain and self.shape == "figure" and self.p is None

    def is_matched_by(self, fork: Fork) -> bool:
        """Does the fork have this outcome, and in the same direction?"""
        opposite = self.outcome == "present" and fork.direction * self.direction < 0
        return fork.outcome == self.outcome and (bool(self.margin) or not opposite)
