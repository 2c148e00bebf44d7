"""The contract of a kind of check: prepare the data, measure, list the forks, report."""

import hashlib
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from claimcheck.model.base import Say
from claimcheck.model.check_spec import CheckSpec, Design
from claimcheck.model.errors import Problem
from claimcheck.model.findings import SIGNED, Finding, Fork, Outcome, Role, Side, Size
from claimcheck.model.remarks import Asserts
from claimcheck.model.roster import Roster
from claimcheck.model.rows import Need, Request, Tables
from claimcheck.model.rules import Thresholds
from claimcheck.model.table_spec import Where
from claimcheck.stats.estimate import Range, Tested
from claimcheck.stats.multiplicity import bonferroni
from claimcheck.stats.shuffle import Shuffled

Data = TypeVar("Data")
_MOST_DRAWS = 2_000_000
AVERAGED_COUNTS = Problem("counts cannot be averaged.", 'Use "sum", or remove it.', ("combine",))


@dataclass(frozen=True)
class Setting:
    """What a check knows of its casefile. `prose` shows how it writes its labels.

    `claim` is the claim's own sentence, for the main check only.
    """

    check_id: str
    seed: int
    draws: int
    design: Design
    asserts: Asserts
    prose: str
    thresholds: Thresholds
    say: Say
    claim: str = ""
    identify: bool = False
    roster: Roster = field(default_factory=Roster)
    tables: Tables | None = None

    def rng(self) -> np.random.Generator:
        """A fresh stream from the seed and the check's id, so the order of work changes nothing."""
        digest = hashlib.sha256(self.check_id.encode()).digest()
        return np.random.default_rng([self.seed, int.from_bytes(digest[:8])])

    def draws_for(self, tried: int) -> int:
        """More draws where the smallest p that they can reach would decide the rating."""
        needed = tried / self.thresholds.chance_unplanned
        return self.draws if self.draws >= 5 * needed else min(int(20 * needed), _MOST_DRAWS)

    def can_resolve(self, tried: int) -> bool:
        """Could any number of draws that we would make survive this many comparisons?"""
        return tried < _MOST_DRAWS * self.thresholds.chance_unplanned

    @property
    def is_fact(self) -> bool:
        """Does the claim only state a number in complete records?"""
        return self.asserts == "number" and self.design == "records"

    @property
    def asks_why(self) -> bool:
        return self.asserts in ("cause", "wrongdoing")


@dataclass(frozen=True)
class Measured:
    """One analysis. The sign of `test.value` is the direction found.

    `quantities` starts with the headline one, and is empty for a method that only tests. `family`
    counts the comparisons that this one was picked from. `one_sided` gives the sign that a
    one-sided p looks for. `margin_p` is set by a test against a margin: the p-value that the gap
    is beyond it.

    A kind with a rule of its own sets `outcome`, and one with no question of chance is not
    `tested`. `detail` carries the kind's working from `measure` to `report`.
    """

    method: str
    test: Tested
    quantities: Mapping[str, Range] = field(default_factory=dict)
    family: int = 1
    one_sided: int = 0
    margin_p: float | None = None
    shuffled: Shuffled | None = None
    hits: int | None = None
    draws: int | None = None
    false_alarm_rate: float | None = None
    outcome: Outcome | None = None
    tested: bool = True
    detail: Any = None

    @classmethod
    def untested(
        cls, method: str, quantities: Mapping[str, Range], outcome: Outcome, detail: Any = None
    ) -> "Measured":
        """An answer that has no p-value and points no way."""
        return cls(method, Tested(0, 1), quantities, outcome=outcome, tested=False, detail=detail)


@dataclass(frozen=True)
class Variation:
    """A fork, as the keys that it changes. A `no_vote` sentence says why it is only shown.

    Without a `label`, its words are the sentence `forks.ID`. A choice that no key expresses, such
    as leaving one row out, brings its own `measured`.
    """

    choice: str
    id: str
    keys: Mapping[str, Any]
    no_vote: str = ""
    caveat: str = ""
    label: str = ""
    measured: Measured | None = None


class Check(CheckSpec, Generic[Data]):
    """A kind of check. Its fields are its casefile keys.

    A step may be a function from one of the kind's modules, which takes the check first.
    """

    revision: ClassVar[int] = 1
    """Raised whenever a change to the method could change a result."""
    roles: ClassVar[Mapping[str, Role]] = {}
    effect_name: ClassVar[str] = "difference"
    """The quantity that `matters` and the forks' table refer to, where a result has it."""
    reads_table: ClassVar[bool] = False
    """True if it needs rows even when it names no column."""
    turns_on_direction: ClassVar[bool] = False
    """Is it another analysis if the claim says lowest, not highest? Then its words are heeded."""
    analysis_keys: ClassVar[tuple[str, ...]] = ("method",)
    """Keys that `prepare` does not read, so that forks which change them share its work."""

    @abstractmethod
    def needs(self) -> tuple[Need, ...]:
        """The columns used; none if the figures are in the keys."""

    def marks(self) -> Where:
        """The rows to be marked in `Rows.among`."""
        return {}

    def map_file(self) -> str | None:
        """The GeoJSON file whose areas are to be in `Rows.outlines`."""
        return None

    def withholds_names(self, identify: bool) -> bool:
        """Are the labels of its private columns kept out of the results, given the case's key?"""
        return False

    def other_tables(self) -> Mapping[str, Request]:
        """What it wants of further tables, by the key that names each."""
        return {}

    def refined(self, requests: dict[str, Request], tables: Tables) -> dict[str, Request]:
        """The requests, its own under `data`, once it is known which table has which column."""
        return requests

    def for_claim(self, claim: str) -> Self:
        """The main check, with any keys that the claim's own words imply."""
        return self

    def overstates(self, setting: Setting) -> str:
        """Why the claim's words say more than this kind can show, whatever it finds."""
        return ""

    @abstractmethod
    def prepare(self, rows: Any, setting: Setting, /) -> Data:
        """Arranges the `Rows`, which are None for a check that reads no table.

        The paths of an InputError start inside the check.
        """

    @abstractmethod
    def measure(self, data: Data, setting: Setting, /) -> Measured | None:
        """Runs `method`, or ours if that is None. None if the method cannot run on this data."""

    @abstractmethod
    def variations(self, data: Data, setting: Setting, /) -> Iterator[Variation]:
        """The other choices that could fairly have been made."""

    @abstractmethod
    def voice(self, data: Data, main: Measured, setting: Setting, /) -> Say:
        """`say`, already knowing this check's sides, label and number style."""

    @abstractmethod
    def report(
        self, data: Data, main: Measured, forks: tuple[Fork, ...], setting: Setting, /
    ) -> Finding:
        """Everything that the memo shows of this check."""

    def gap_that_matters(self) -> float | None:
        """`matters` in the units of the effect, unless it was given as a ratio or percentage."""
        if self.matters is None or self.matters.form in ("percent", "ratio"):
            return None
        return abs(self.in_units(self.matters))

    def named_sides(self, names: Sequence[str], column: str, setting: Setting) -> tuple[Side, ...]:
        """What sentences call the labels that are compared."""
        side = partial(setting.say, "check.side", column=column, prose=setting.prose, others=names)
        return tuple(Side(name=name, words=self.calls(name) or side(name=name)) for name in names)

    def count_mistakes(self) -> Iterator[Problem]:
        """Common keys that make no sense for events out of totals."""
        if self.combine == "mean":
            yield AVERAGED_COUNTS
        if self.matters and self.matters.form == "bare" and not self.out_of:
            remedy = 'Write it like "2 points" or "10%".'
            yield Problem('"matters" has no unit.', remedy, ("matters",))

    def role_of(self, quantity: str) -> Role:
        return self.roles[quantity]

    def effect_of(self, measured: Measured) -> str:
        names = measured.quantities
        return self.effect_name if self.effect_name in names else next(iter(names), "")

    def effect_text(self, measured: Measured, say: Say) -> str:
        """How one analysis's effect is written in the table of forks."""
        if not (name := self.effect_of(measured)):
            return ""
        role = self.role_of(name)
        text = say(f"format.{role}", value=measured.quantities[name].value)
        return say("format.signed", text=text) if role in SIGNED else text

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        """Guesses at keys that would run on a table with these inspected columns, best first."""
        return iter(())

    @property
    def source_fork(self) -> str | None:
        """The id of the fork that runs the source's method."""
        return self.method

    @property
    def asks_why_matters(self) -> bool:
        """Would the analysis differ if the claim were about cause?"""
        return False

    def comparisons(self, measured: Measured) -> int:
        return max(self.tried, measured.family)

    def p_of(self, measured: Measured) -> float:
        """The p-value after allowing for everything that was looked at."""
        return bonferroni(measured.test.p, self.comparisons(measured))

    def size_of(self, measured: Measured) -> Size | None:
        """Is the whole interval beyond `matters`, or inside it? None without `matters`."""
        if self.matters is None:
            return None
        if (gap := self.gap_that_matters()) is not None:
            span, band = measured.quantities.get(self.effect_name), (-gap, gap)
        else:
            ratios = (measured.quantities.get(name) for name in self.ratio_names)
            span, size = next(filter(None, ratios), None), abs(self.matters.fraction)
            if self.matters.form == "percent":
                size = 1 - size if self.direction < 0 and size < 1 else 1 + size
            band = min(size, 1 / size), max(size, 1 / size)
        low = -np.inf if span is None or span.low is None else span.low
        high = np.inf if span is None or span.high is None else span.high
        if band[0] < low and high < band[1]:
            return "too_small"
        return "matters" if low >= band[1] or high <= band[0] else "unsure"

    def outcome_of(self, measured: Measured, thresholds: Thresholds) -> Outcome:
        """A large p is unclear, never absent: that takes an interval inside `matters`."""
        if measured.outcome:
            return measured.outcome
        clear = self.p_of(measured) <= thresholds.chance
        if measured.margin_p is not None:
            beyond = bonferroni(measured.margin_p, self.tried) <= thresholds.chance
            return "present" if clear else "reversed" if beyond else "unclear"
        if self.size_of(measured) == "too_small":
            return "absent"
        if not clear or measured.test.value == 0:
            return "unclear"
        return "reversed" if measured.test.value * self.direction < 0 else "present"
