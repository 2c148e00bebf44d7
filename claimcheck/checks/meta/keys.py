"""The casefile keys of `meta`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import permutations
from typing import Annotated, Any, ClassVar

from pydantic import Field, field_validator

from claimcheck.checks.common.effects import RATIO_MEASURES, EffectCheck, measure_named
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Several, Text, fold
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Quantity, Role
from claimcheck.model.marks import Basic, CountColumn, LabelColumn, NumberColumn
from claimcheck.model.rows import Need

COUNT_METHODS = ("peto", "mantel_haenszel", "exact", "continuity_correction", "summed")
_FORMS = ({"events", "total"}, {"estimate", "se"}, {"estimate", "interval"})
_LOGGED = re.compile(r"(?:log|ln)[ _(-]*([^)]+)\)?")
_TREATED = re.compile(r"t|tr?t|tx|treat(ed|ment)?|exp|int")
_CONTROL = re.compile(r"c|ctr?l|con|controls?")


def _measure(typed: str) -> str:
    if logged := _LOGGED.fullmatch(fold(typed)):
        return f"log_{measure_named(logged[1], RATIO_MEASURES)}"
    name = measure_named(typed, (*RATIO_MEASURES, "difference", "cohens_d"))
    return "difference" if name == "cohens_d" else name


class MetaKeys(EffectCheck):
    quantity_names = ("odds_ratio", "ratio", "difference", "hazard_ratio")
    rival_ids = ("publication_bias", "flawed_studies", "recording")
    methods = ("fixed_effect", "random_effects", *COUNT_METHODS)
    method_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(
            ("fixed", "fixed_effects", "common_effect", "inverse_variance"), methods[0]
        ),
        **dict.fromkeys(("random", "random_effect", "dersimonian_laird", "dl"), methods[1]),
        **dict.fromkeys(("mh", "m_h", "cmh"), "mantel_haenszel"),
    }

    study: LabelColumn = Field(description="The column that names each study.")
    events: Annotated[Several[CountColumn], Basic()] = Field(
        (), max_length=2, description="The two columns of event counts: `[treated, control]`."
    )
    total: Annotated[Several[CountColumn], Basic()] = Field(
        (), max_length=2, description="The two columns of totals, in the same order."
    )
    estimate: NumberColumn | None = Field(
        None, description="In place of counts: the column of each study's effect."
    )
    se: NumberColumn | None = Field(
        None, description="The column of standard errors. For a ratio, they are of its log."
    )
    interval: Several[NumberColumn] = Field(
        (), max_length=2, description="In place of `se`: the two columns of 95% limits."
    )
    measure_: Text | None = Field(
        None,
        alias="measure",
        description="What `estimate` is, unless its name says: `odds ratio`, `log HR`, `d`.",
    )

    @field_validator("measure_")
    @classmethod
    def _known_measure(cls, typed: str) -> str:
        return _measure(typed)

    @property
    def given_as(self) -> str | None:
        """A column called "OR" or "log_hr" says what it holds."""
        with suppress(ValueError):
            return self.measure_ or _measure(self.estimate or "")
        return None

    @property
    def headline(self) -> str:
        return "odds_ratio" if self.events else (self.given_as or "difference").removeprefix("log_")

    def role_of(self, quantity: str) -> Role:
        return "points" if self.events and quantity == "difference" else self.roles[quantity]

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        if amount.form == "points":
            return "difference"
        return super().quantity_for(amount, found) or self.headline

    def gap_that_matters(self) -> float | None:
        gap = super().gap_that_matters()
        if gap is None or not self.events or not self.matters:
            return gap
        bare = self.matters.form == "bare"
        return gap / (self.out_of or 1) if bare else abs(self.matters.fraction)

    def column_words(self) -> tuple[str, list[str]]:
        """The words that the columns of events share, and those that each has to itself."""
        first, second = (re.findall(r"[^\W_]+", column) for column in self.events)
        shared = [word for word in first if word in second]
        own = [" ".join(word for word in words if word not in shared) for words in (first, second)]
        return " ".join(shared), own

    def arms(self) -> tuple[str, ...]:
        if self.groups or len(self.events) != 2:
            return self.groups
        shared, own = self.column_words()
        names = [fold(name) for name in own]
        backwards = _CONTROL.fullmatch(names[0]) or _TREATED.fullmatch(names[1])
        usual = ("control", "treated") if backwards else ("treated", "control")
        coded = (len(n) < 3 or _TREATED.fullmatch(n) or _CONTROL.fullmatch(n) for n in names)
        return tuple(
            default if is_code or not shared else name
            for name, default, is_code in zip(own, usual, coded, strict=True)
        )

    def needs(self) -> tuple[Need, ...]:
        counts = [Need(key, c, "count") for key in ("events", "total") for c in getattr(self, key)]
        columns = [("estimate", self.estimate), ("se", self.se)]
        columns += [("interval", column) for column in self.interval]
        numbers = [Need(key, column, "number") for key, column in columns if column]
        return (Need("study", self.study, "label"), *counts, *numbers)

    def mistakes(self) -> Iterator[Problem]:
        given = {key for form in _FORMS for key in form if getattr(self, key)}
        if given not in _FORMS:
            remedy = 'Give "events" and "total", or "estimate" with "se" or "interval".'
            yield Problem("it is not clear what to pool.", remedy, ("study",))
            return
        yield from super().mistakes()
        for key in ("events", "total", "interval"):
            columns = getattr(self, key)
            like = "low, high" if key == "interval" else "treated, control"
            if columns and (len(columns) != 2 or (key != "total" and len(set(columns)) != 2)):
                yield Problem("it needs two columns.", f"Write [{like}].", (key,))
        yield from self._count_mistakes() if self.events else self._estimate_mistakes()

    def _count_mistakes(self) -> Iterator[Problem]:
        yield from self.unused("scale", "unit", why="the trials' own counts are pooled")
        if self.measure_:
            remedy = "Remove it: counts give the odds ratio, the ratio and the difference."
            yield Problem('"measure" describes an "estimate" column.', remedy, ("measure",))
        yield from self.count_mistakes()

    def _estimate_mistakes(self) -> Iterator[Problem]:
        yield from self.unused(
            "combine", "out_of", why="each study has one estimate, and no counts"
        )
        if self.method in COUNT_METHODS:
            remedy = "Choose fixed_effect or random_effects."
            yield Problem(f'"{self.method}" needs counts of events.', remedy, ("method",))
        is_ratio = self.headline in RATIO_MEASURES
        if is_ratio:
            yield from self.unused("scale", "unit", why="a ratio has no units")
        elif any(
            name in RATIO_MEASURES
            or a.form == "ratio"
            or (a.form == "percent" and self.unit != "%")
            for name, a in self.claimed.items()
        ):
            remedy = 'Add "measure: odds ratio", or "log odds ratio" if the column holds logs.'
            cause = "the claim is relative, but the estimates are read as differences."
            yield Problem(cause, remedy, ("claimed",))
        if self.matters and is_ratio != (self.gap_that_matters() is None):
            like = "10% or 1.2x" if is_ratio else "the estimates, as a plain number"
            cause = '"matters" is not on the scale of the estimates.'
            yield Problem(cause, f"Write it like {like}.", ("matters",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        labels = [column for column in columns if column.type == "label"]
        counts = [column.name for column in columns if column.type == "count"]
        numbers = [column.name for column in columns if column.type == "number"]
        for study in sorted(labels, key=lambda column: -column.distinct)[:1]:
            half = len(counts) // 2
            pairs = [[counts[i], counts[i + half]] for i in range(half)]
            pairs += [counts[i : i + 2] for i in range(0, 2 * half, 2)]
            for events, total in permutations(pairs[:6], 2):
                yield {"study": study.name, "events": events, "total": total}
            for estimate, se in permutations(numbers[:3], 2):
                yield {"study": study.name, "estimate": estimate, "se": se}
