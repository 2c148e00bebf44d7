"""What the judge is handed, and what the claim amounts to once its words are read."""

from dataclasses import dataclass
from typing import get_args

from claimcheck.judge.support import SIGNS, Support, support
from claimcheck.judge.votes import Votes
from claimcheck.model.audit import DataSource
from claimcheck.model.base import Say, fold
from claimcheck.model.case import Case
from claimcheck.model.check_spec import CheckSpec, Design
from claimcheck.model.findings import Expect, Finding
from claimcheck.model.remarks import Asserts, ClaimReading
from claimcheck.model.rules import Rules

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
    accusing_hypotheses: bool = False

    @property
    def main(self) -> Finding:
        return self.findings[0]

    @property
    def design(self) -> Design:
        return self.case.design_of(self.checks[0])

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
        level = self.expectation == "same" and not self.main.direction
        about_chance = self.main.margin or not (self.claims_effect or level)
        counted = self.design == "records" and self.checks[0].can_be_fact
        return self.asserts == "number" and counted and not about_chance

    @property
    def words_conflict(self) -> bool:
        """Do the words seem to say one thing and the keys another? Either could be the slip."""
        by_key, by_words = self.checks[0].stated_expectation, self.reading.direction
        definite = by_key in ("higher", "lower", "same") and not self.main.margin
        return definite and by_words not in (None, by_key)

    @property
    def expectation(self) -> Expect:
        """What the keys expect or, where they leave it open, what the words do."""
        by_key = self.checks[0].expectation
        leaves_open = by_key == "different" and not self.main.margin
        return self.reading.direction or by_key if leaves_open else by_key

    @property
    def direction_unchecked(self) -> bool:
        """Does the sentence say more than that there is a gap, with no way to tell what?

        Any gap at all would support it, even one that it denies.
        """
        known = self.checks[0].stated_expectation or self.main.margin or self.reading.direction
        return self.reading.leans and not known

    @property
    def figure_unchecked(self) -> bool:
        """A check that only works out a figure supports nothing until one is set against it."""
        stated = any(mention.status != "unchecked" for mention in self.reading.numbers)
        return self.main.is_a_figure and not (self.checks[0].claimed or stated)

    @property
    def claims_effect(self) -> bool:
        return self.expectation not in ("same", "chance")

    @property
    def refuted(self) -> str:
        """Why the figures themselves deny the sentence, if they do."""
        main, denies = self.main, self.reading.denies
        granted = self.reading.direction in SIGNS  # "crime fell, but fear has not fallen"
        if denies * main.direction > 0 and main.outcome in ("present", "reversed") and not granted:
            return self.say("rule.opposite.denied", rose=denies > 0)
        return main.refuted

    @property
    def support(self) -> Support:
        if self.refuted:
            return "opposed"
        if self.main.confirmed:
            return "supported"
        if self.figure_is_fact:
            wrong_way = SIGNS.get(self.expectation) not in (None, self.main.direction)
            return "opposed" if wrong_way else "supported"
        return support(self.main, self.expectation, self.rules.thresholds.plain_gap)

    @property
    def supported(self) -> bool:
        return self.support == "supported"

    @property
    def opposed(self) -> bool:
        return self.support == "opposed"

    @property
    def further(self) -> dict[str, Support]:
        """How each further check bears on the claim.

        One that expects nothing of its own, but measures the same thing for the same sides as the
        main check, is held to the main one's result. Any other such check settles nothing.
        """
        claim = next((h for h in self.case.hypotheses if h.is_claim), None)
        found: dict[str, Support] = {}
        for check, finding in zip(self.checks[1:], self.findings[1:], strict=True):
            expect = check.stated_expectation or self._carried_over(finding)
            predicted = claim and claim.expects.get(finding.id)
            if predicted and predicted.outcome == finding.outcome:
                found[finding.id] = "supported"
            elif finding.refuted or finding.confirmed:
                found[finding.id] = "opposed" if finding.refuted else "supported"
            elif expect or finding.margin:
                gap = self.rules.thresholds.plain_gap
                found[finding.id] = support(finding, expect or "different", gap)
            else:
                found[finding.id] = "unsupported"
        return found

    def _carried_over(self, finding: Finding) -> Expect | None:
        """What the claim expects of a check on the same thing, in that check's order of sides."""
        ours, theirs = ([fold(side.name) for side in f.sides] for f in (self.main, finding))
        alike = finding.shape == self.main.shape != "figure" and (ours or finding.label)
        if (
            not alike
            or finding.label not in ("", self.main.label)
            or theirs not in (ours, ours[::-1])
        ):
            return None
        if not self.claims_effect:
            return self.expectation
        sign = SIGNS.get(self.expectation, self.main.direction) * (1 if theirs == ours else -1)
        return "higher" if sign > 0 else "lower"

    def is_marginal(self, index: int = 0) -> bool:
        """Clear of chance, but not by enough for an analysis chosen after seeing the data."""
        finding = self.findings[index]
        weak = finding.p is not None and finding.p > self.rules.thresholds.chance_unplanned
        found = finding.outcome == "present" or (
            finding.outcome == "reversed" and not finding.margin
        )
        return weak and found and not (self.checks[index].planned or finding.confirmed)

    @property
    def votes(self) -> Votes:
        needed = self.rules.thresholds.forks_agreeing
        return Votes(self.main, needed, self.figure_is_fact, self.expectation == "chance")

    def table_of(self, finding: Finding) -> DataSource | None:
        return next((table for table in self.data if table.name == finding.table), None)

    @property
    def identifiable(self) -> bool:
        return bool(self.case.claim.names) or any(found.sensitive for found in self.findings)

    def remarks(self, *codes: str) -> list[str]:
        """The claim's own words that have one of these faults."""
        return [remark.words for remark in self.reading.remarks if remark.code in codes]
