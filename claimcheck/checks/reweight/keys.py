"""The casefile keys of `reweight`, and which table each column is to be found in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from claimcheck.checks.common.check import Check
from claimcheck.checks.common.claim_words import MAJORITY
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Several, Share, Text, fold
from claimcheck.model.check_spec import Design
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Shape
from claimcheck.model.marks import Basic, LabelColumn, Names, Table, ValueOf
from claimcheck.model.rows import Need, Request, Tables

_MINORITY = re.compile(r"(?i)\b(a minority|(less than|fewer than|under) half)\b")
_FOR = r"(agree|support|back|approv|want|favou?r)\w*"
_SAYS = r"(say|think|believ)\w*\b(?! (that )?they)"
_OPINION = re.compile(
    rf"(?i)(?P<against>(\bnot|n['’]t) ({_FOR}|{_SAYS})|(?<=\w )against"
    rf"|\b(oppos|reject|disagree|disapprov)\w*)|\b({_FOR}|{_SAYS})"
)


class ReweightKeys(Check[Any]):
    quantity_names = ("share", "difference", "raw_share", "rest")
    level_names = ("share", "raw_share", "rest")
    roles = {**dict.fromkeys(level_names, "share"), "difference": "points"}
    can_be_fact = False
    rival_ids = ("who_answered", "question_wording", "population_figures")
    methods = ("mrp", "post_stratified", "raw")
    method_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("poststratified", "post_stratification", "weighted"), "post_stratified"),
        **dict.fromkeys(("poststratification", "post_stratify", "poststratify"), "post_stratified"),
        "multilevel": "mrp",
        "unweighted": "raw",
    }

    outcome: LabelColumn = Field(description="The sample's column of answers: 1 or 0, yes or no.")
    event: Several[Annotated[str, ValueOf("outcome")]] = Field(
        (), description="The answers that count as yes, if they are written some other way."
    )
    by: Several[LabelColumn] = Field(
        title="Traits to match",
        min_length=1,
        max_length=12,
        description="The traits to match on. Both tables have them.",
    )
    population: Table = Field(description="The table of how many people there are of each kind.")
    size: Annotated[Text, Names("number", table="population")] = Field(
        description="Its column of head counts, or of shares."
    )
    area: Annotated[LabelColumn | None, Basic()] = Field(
        None, description="The column of places in both tables, for an estimate of each."
    )
    predictors: Several[Text] = Field(
        (), max_length=30, description="Columns that describe each area, or a table of them."
    )
    subject: Annotated[Text | None, ValueOf("area"), Basic()] = Field(
        None, description="The area that the claim is about. Default: the whole population."
    )
    benchmark: Share | None = Field(
        None, gt=0, lt=1, description="A share to set it against. “Most” implies 50%."
    )

    def shape(self) -> Shape:
        return "figure"

    def usual_design(self) -> Design:
        return "sample"

    def for_claim(self, claim: str) -> Self:
        if self.benchmark or not (MAJORITY.search(claim) or _MINORITY.search(claim)):
            return self
        above = bool(MAJORITY.search(claim)) != self.is_about_the_rest(claim)
        return self.changed(benchmark=0.5, expect=self.expect or ("higher" if above else "lower"))

    def is_about_the_rest(self, claim: str) -> bool:
        """Does the claim speak of those who did not say yes, as "most oppose it" does?"""
        said, asked = _OPINION.search(claim), self.opinion_counted
        return bool(said and said["against"]) and not (asked and asked["against"])

    @property
    def opinion_counted(self) -> re.Match[str] | None:
        """The word in the keys that says whether a yes is for or against."""
        words = " ".join(("is", *self.event, self.label or "", self.outcome))
        return _OPINION.search(words.replace("_", " "))

    @property
    def traits(self) -> tuple[str, ...]:
        """`by` and then `area`, each once."""
        columns = {
            fold(column): column for column in self.by if fold(column) != fold(self.area or "")
        }
        return (*columns.values(), *([self.area] if self.area else []))

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        rest = found.get("rest")
        return "rest" if rest and amount.fits(amount.written(rest.value)) else ""

    def gap_that_matters(self) -> float | None:
        if self.matters is None:
            return None
        size = abs(self.matters.fraction)
        return size / 100 if size >= 1 else size

    def _trait_needs(self) -> Iterator[Need]:
        return (Need("area" if c == self.area else "by", c, "label") for c in self.traits)

    def needs(self) -> tuple[Need, ...]:
        outcome = Need("outcome", self.outcome, "label", must_hold=self.event, labels_key="event")
        return (outcome, *self._trait_needs())

    def other_tables(self) -> Mapping[str, Request]:
        needs = (Need("size", self.size, "number", weighs=True), *self._trait_needs())
        return {"population": Request(self.population, needs)}

    def refined(self, requests: dict[str, Request], tables: Tables) -> dict[str, Request]:
        """Finds the sample and the predictors, and narrows the population as `where` does."""
        sample, people = requests["data"], requests["population"]
        if not (population := tables.named(self.population)):
            return {"population": people}  # which is refused, by its name
        answered = [name for name in tables.holding(self.outcome) if name != population]
        if not self.data and len(answered) == 1:
            sample = replace(sample, table=answered[0])
        shared = {c: test for c, test in self.where.items() if population in tables.holding(c)}
        found = {"data": sample, "population": replace(people, where=shared)}
        keys = {tables.named(sample.table or ""): "data", population: "population"}
        for column, holders in self._predictors(tables):
            for table in [name for name in holders if name in keys] or holders[:1] or [population]:
                key = keys.get(table, f"predictors: {table}")
                by = (need for need in self._trait_needs() if table in tables.holding(need.column))
                request = found.get(key) or Request(
                    table, tuple(by), path=(*sample.path, "predictors")
                )
                need = Need("predictors", column, "either", may_be_blank=True)
                found[key] = replace(request, needs=(*request.needs, need))
        return found

    def _predictors(self, tables: Tables) -> Iterator[tuple[str, list[str]]]:
        """Each predictor's column, and the tables that hold it."""
        for name in self.predictors:
            columns = [(name, holders := tables.holding(name))]
            if not holders and (table := tables.named(name)):
                columns = [(column, [table]) for column in tables.headings(table)]
            yield from (pair for pair in columns if fold(pair[0]) not in map(fold, self.traits))

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        why = "each row is one person’s answer"
        yield from self.unused("combine", "lineup", "scale", "unit", why=why)
        if fold(self.outcome) in map(fold, (*self.traits, *self.predictors)):
            cause = f'"{self.outcome}" cannot be used to adjust itself.'
            yield Problem(cause, 'Take it out of "by" and "predictors".', ("outcome",))
        if self.data and fold(self.data) == fold(self.population):
            cause = "the sample and the population are the same table."
            yield Problem(cause, "List both under data, each with its name.", ("population",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        """The sample's keys. The population is another table, which only the reporter can name."""
        for outcome in (column.name for column in reversed(columns) if column.distinct == 2):
            by = [c.name for c in columns if c.name != outcome and 2 <= c.distinct <= 12]
            yield from [{"outcome": outcome, "by": by[:4]}] if by else []
