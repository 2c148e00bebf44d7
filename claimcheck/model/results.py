"""The whole of `results.json`: everything that a memo shows, so it renders without the data."""

from typing import Literal

from pydantic import Field

from claimcheck.model.audit import DataSource
from claimcheck.model.base import Record
from claimcheck.model.case import FORMAT, Claim, Fit, Grade, QuestionId, Reliability
from claimcheck.model.check_spec import Design
from claimcheck.model.findings import Avoid, Finding
from claimcheck.model.remarks import Asserts, Rating
from claimcheck.model.rules import Rules
from claimcheck.model.sign_off import Action as Action
from claimcheck.model.sign_off import SignOff

NumberStatus = Literal["right", "close", "wrong", "none"]
Mark = Literal["pass", "warn", "fail", "none"]
Standing = Literal["standing", "weakened", "ruled_out"]


class Reason(Record):
    """A rule that applies, and the rating that it gives."""

    rule: str
    rating: Rating
    text: str


class Verdict(Record):
    """`reasons` starts with the one that decided. `held` says what turned the action to waiting."""

    rating: Rating
    action: Action
    number: NumberStatus
    rule: str
    reasons: tuple[Reason, ...]
    held: tuple[str, ...]
    asserts: Asserts
    judged_on_words: str
    cause_shown_by: Literal["randomization", "evidence"] | None
    figure_is_fact: bool


class NumberCheck(Record):
    """One stated number against the data. A probability is reported on but never `counts`."""

    claimed: str
    status: Literal["right", "close", "wrong"]
    text: str
    exaggerates: bool = False
    counts: bool = True


class Answer(Record):
    """One of the four questions on page one."""

    id: Literal["number", "chance", "forks", "rivals"]
    question: str
    mark: Mark
    answer: str
    detail: str


class Wording(Record):
    """`caveats` names what a story has to own up to."""

    headline: str
    sentence: str
    caveat: str
    methods: str
    avoid: tuple[Avoid, ...]
    questions_for_source: tuple[str, ...]
    caveats: tuple[str, ...]


class Question(Record):
    number: int
    id: QuestionId
    group: str
    name: str
    asks: str
    answer: Grade
    why: str
    graded_by: Literal["computed", "reporter", "both", "nobody"]
    ask: str = ""
    whom: str = ""


class Score(Record):
    """The tally for each group of questions. There is no total."""

    tally: dict[str, dict[Grade, int]]
    weakest: QuestionId | None


class Rank(Record):
    """A hypothesis. `against` is the weight of the evidence that is inconsistent with it."""

    id: str
    text: str
    standing: Standing
    is_claim: bool
    automatic: bool
    rank: int
    against: float
    why: str
    test: str
    prior: float | None = None
    probability: float | None = None
    probability_low: float | None = None
    probability_high: float | None = None


class Item(Record):
    """A row of the matrix. Items with the same `origin` count once."""

    label: str
    text: str
    source: str
    origin: str
    reliability: Reliability
    fits: dict[str, Fit]
    likelihood: dict[str, float] = {}
    discriminates: bool = False
    note: str = ""


class Matrix(Record):
    items: tuple[Item, ...]
    hangs_on: str
    next_step: str
    probabilities: str
    stakes: str
    stakes_threshold: float | None


class Reply(Record):
    party: str
    asked: bool
    text: str


class Practice(Record):
    rule: str
    text: str


class Belief(Record):
    """A check's Bayes factors in the house's words, in the order of `bayes_factors`."""

    text: str
    strengths: tuple[str, ...]


class Provenance(Record):
    """`fingerprint` covers the inputs, the seed and the rules."""

    fingerprint: str
    inputs: dict[str, str]
    versions: dict[str, str]
    seed: int
    draws: int
    house_rules: Rules


class Judgement(Record):
    verdict: Verdict
    wording: Wording
    answers: tuple[Answer, ...]
    numbers: tuple[NumberCheck, ...]
    beliefs: dict[str, Belief]
    questions: tuple[Question, ...]
    score: Score
    hypotheses: tuple[Rank, ...]
    matrix: Matrix
    before_publishing: tuple[str, ...]
    replies: tuple[Reply, ...]
    legal_read: str
    practice: tuple[Practice, ...]


class Results(Judgement):
    format: int = FORMAT
    title: str | None
    claim: Claim
    design: Design
    findings: tuple[Finding, ...] = Field(min_length=1)
    data: tuple[DataSource, ...]
    provenance: Provenance
    sign_off: SignOff | None = None

    @property
    def rating(self) -> Rating:
        """The desk's last word: an editor's while it stands, else the verdict's."""
        return self._last_word.rating

    @property
    def action(self) -> Action:
        return self._last_word.action

    @property
    def _last_word(self) -> SignOff | Verdict:
        return self.sign_off if self.sign_off and not self.sign_off.lapsed else self.verdict
