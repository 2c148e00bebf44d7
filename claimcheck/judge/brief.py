"""What the judge is handed, and what the claim amounts to once its words are read."""

from dataclasses import dataclass
from typing import Literal, get_args

from claimcheck.model.audit import DataSource
from claimcheck.model.base import Say
from claimcheck.model.case import Case
from claimcheck.model.check_spec import CheckSpec, Design
from claimcheck.model.findings import Expect, Finding, Fork
from claimcheck.model.remarks import Asserts, ClaimReading
from claimcheck.model.rules import Rules

Support = Literal["supported", "unsupported", "opposed"]
_STRENGTH: tuple[Asserts, ...] = get_args(Asserts)


@dataclass(frozen=True)
class Brief:
    """`checks` and `findings` are in the same order, with the main one first."""

    case: Case
    checks: tuple[CheckSpec, ...]
    findings: tuple[Finding, ...]
    data: tuple[DataSource, ...]
    reading: ClaimReading
    rules: Rules
    say: Say

    @property
    def main(self) -> Finding:
        return self.findings[0]

    @property
    def design(self) -> Design:
        return self.checks[0].design or self.case.design

    @property
    def asserts_by_key(self) -> Asserts:
        return self.case.claim.asserts or self.checks[0].asserts_by_default

    @property
    def asserts(self) -> Asserts:
        """The more of what the keys and the words say."""
        return max(self.asserts_by_key, self.reading.asserts or "number", key=_STRENGTH.index)

    @property
    def figure_is_fact(self) -> bool:
        """A figure from complete records is true or false, whatever chance might have done."""
        about_chance = self.main.margin or {"same", "chance"} & set(self.expectations)
        return self.asserts == "number" and self.design == "records" and not about_chance

    @property
    def expectations(self) -> tuple[Expect, ...]:
        """What the keys expect and what the words do. The claim has to meet both."""
        by_key, by_words = self.checks[0].stated_expectation, self.reading.direction
        if self.main.margin or by_key == "chance":
            by_words = None
        return tuple(dict.fromkeys(filter(None, (by_key, by_words)))) or ("different",)

    @property
    def claims_effect(self) -> bool:
        return not {"same", "chance"} & set(self.expectations)

    def support(self, expect: Expect) -> Support:
        """Is the main outcome the one expected, its opposite, or neither?"""
        main, wanted = self.main, {"higher": 1, "lower": -1}.get(expect)
        found = main.outcome in ("present", "reversed")
        if main.margin:
            return (
                "supported" if main.outcome == "present" else "opposed" if found else "unsupported"
            )
        if self.figure_is_fact:
            return "opposed" if wanted and wanted != main.direction else "supported"
        if expect == "chance":
            return "opposed" if found else "supported"
        if expect == "same":
            if main.outcome == "absent":
                return "supported"
            return "opposed" if found and self._plainly_apart() else "unsupported"
        if main.outcome == "absent" or (found and wanted and wanted != main.direction):
            return "opposed"
        return "supported" if found else "unsupported"

    @property
    def supported(self) -> bool:
        return all(self.support(expect) == "supported" for expect in self.expectations)

    @property
    def opposed(self) -> bool:
        return any(self.support(expect) == "opposed" for expect in self.expectations)

    def _plainly_apart(self) -> bool:
        if self.main.size is not None:
            return self.main.size == "matters"
        ratio = next((q for q in self.main.quantities.values() if q.role == "ratio"), None)
        band = 1 + self.rules.thresholds.plain_gap
        return ratio is not None and ((ratio.low or 0) > band or (ratio.high or band) < 1 / band)

    def is_marginal(self, index: int = 0) -> bool:
        """Clear of chance, but not by enough for an analysis chosen after seeing the data."""
        finding = self.findings[index]
        weak = finding.p is not None and finding.p > self.rules.thresholds.chance_unplanned
        found = finding.outcome == "present" or (
            finding.outcome == "reversed" and not finding.margin
        )
        return weak and found and not self.checks[index].planned

    def agrees(self, fork: Fork) -> bool:
        """Does a fork of the main check say the same? A gap the other way round does not."""
        main = self.main
        gap = fork.quantities.get(main.effect)
        if main.outcome == "present" and not main.margin and gap and gap * main.direction < 0:
            return False
        undecided = {"unclear", "absent"}
        either = "chance" in self.expectations and {fork.outcome, main.outcome} <= undecided
        return either or fork.outcome == main.outcome

    @property
    def votes(self) -> dict[str, list[Fork]]:
        """The main check's voting forks, by the choice that they vary."""
        choices: dict[str, list[Fork]] = {}
        for fork in self.main.forks:
            if fork.votes and not self.figure_is_fact:
                choices.setdefault(fork.choice, []).append(fork)
        return choices

    @property
    def failed_choices(self) -> dict[str, list[Fork]]:
        needed = self.rules.thresholds.forks_agreeing
        return {
            choice: forks
            for choice, forks in self.votes.items()
            if sum(map(self.agrees, forks)) < needed * len(forks)
        }

    @property
    def dissent(self) -> tuple[str, ...]:
        """Caveats from forks that have no vote but tell a different story."""
        if self.main.outcome not in ("present", "reversed"):
            return ()
        forks = (fork for fork in self.main.forks if fork.caveat and not fork.votes)
        return tuple(dict.fromkeys(fork.caveat for fork in forks if not self.agrees(fork)))

    @property
    def identifiable(self) -> bool:
        return bool(self.case.claim.names)

    def remarks(self, *codes: str) -> list[str]:
        """The claim's own words that have one of these faults."""
        return [remark.words for remark in self.reading.remarks if remark.code in codes]
