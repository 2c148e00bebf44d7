"""A casefile's keys, apart from its tables and checks."""

import re
from typing import Any, Literal, get_args

from pydantic import Field, field_validator, model_validator

from claimcheck.model.amounts import Amount
from claimcheck.model.base import Keyword, Number, Record, Several, Share, Text, Whole, keyword
from claimcheck.model.check_spec import CheckSpec, Design, TypedDesign
from claimcheck.model.findings import Outcome
from claimcheck.model.remarks import Asserts

FORMAT = 1
CHANCE = "chance"
CLAIM = "claim"

QuestionId = Literal[
    "rigour", "uncertainty", "summary",
    "source", "spin", "omitted",
    "context", "explanation", "relevance", "importance",
]  # fmt: skip
QUESTIONS: tuple[QuestionId, ...] = get_args(QuestionId)
Grade = Literal["sound", "concern", "serious", "open"]
Fit = Literal["consistent", "inconsistent", "neutral"]
_DONE = re.compile(r"\d|^(yes|true)\b|day\b", re.IGNORECASE)
_UNDONE = re.compile(
    r"^(no|false|never)\b|\b(not|never)( yet| been)* (asked|contacted|approached)"
    r"|\| (todo|tb[cd])\b",
    re.IGNORECASE,
)
Reliability = Literal["high", "medium", "low"]


class Claim(Record):
    text: Text
    by: Text | None = None
    date: Text | None = None
    url: Text | None = None
    asserts: Keyword[Asserts] | None = None
    names: Several[Text] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, typed: Any) -> Any:
        return {"text": typed} if isinstance(typed, str) else typed


class Expectation(Record):
    """What a hypothesis predicts of a check: an outcome, or an effect of some size."""

    outcome: Outcome | None = None
    size: Amount | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, typed: Any) -> Any:
        if not isinstance(typed, str):
            return typed
        if keyword(typed) in ("present", "absent", "reversed"):
            return {"outcome": keyword(typed)}
        if not any(character.isdigit() for character in typed):
            raise ValueError(
                f'"{typed}" is not a prediction. Write present, absent, reversed, or an effect '
                "such as 2x or -3 points."
            )
        return {"size": typed}


class Hypothesis(Record):
    id: Text
    text: Text | None = None
    is_claim: bool = False
    prior: Share | None = None
    expects: dict[str, Expectation] = {}
    test: Text | None = None


class Evidence(Record):
    text: Text
    source: Text | None = None
    reliability: Keyword[Reliability] = "medium"
    fits: dict[str, Keyword[Fit]] = {}
    likelihood: dict[str, Share] = {}


class Answer(Record):
    answer: Keyword[Grade]
    note: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, typed: Any) -> Any:
        return {"answer": typed} if isinstance(typed, str) else typed


class Comment(Record):
    party: Text = Field(alias="from")
    asked: Text | None = None
    reply: Text | None = None

    @property
    def was_asked(self) -> bool:
        """Only a date, a yes or a real reply counts: "pending" must not release a story."""
        if _UNDONE.search(f"{self.asked or ''} | {self.reply or ''}"):
            return False
        return bool(self.reply or _DONE.search(self.asked or ""))


class Stakes(Record):
    """Two costs, in any one unit."""

    acting_needlessly: Number = Field(gt=0)
    failing_to_act: Number = Field(gt=0)


class Case(Record):
    """`data` and `checks` are validated one by one, by the records that they belong to."""

    format: Whole = FORMAT
    title: Text | None = None
    claim: Claim
    design: TypedDesign = "records"
    hypotheses: Several[Hypothesis] = Field((), max_length=30)
    evidence: Several[Evidence] = Field((), max_length=200)
    questions: dict[Keyword[QuestionId], Answer] = {}
    comment: Several[Comment] = ()
    notes: Several[Text] = ()
    stakes: Stakes | None = None
    identify: bool = False
    seed: Whole = Field(1, ge=0, le=10**15)
    draws: Whole = Field(20_000, ge=99, le=1_000_000)

    @property
    def prose(self) -> str:
        """The casefile's own sentences, which show how it writes its labels."""
        texts = (item.text for items in (self.hypotheses, self.evidence) for item in items)
        return "\n".join(filter(None, (self.claim.text, self.title, *texts)))

    def design_of(self, check: CheckSpec) -> Design:
        given = self.design if "design" in self.model_fields_set else None
        return check.design or given or check.usual_design()

    @field_validator("format")
    @classmethod
    def _known_format(cls, number: int) -> int:
        if number != FORMAT:
            raise ValueError(
                f"this release reads format {FORMAT}, not {number}. Upgrade claimcheck."
            )
        return number
