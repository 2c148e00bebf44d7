"""The casefile keys of `rates`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator

from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.grouped import WHICH_FIRST, GroupedCheck, no_subgroups
from claimcheck.model.amounts import Amount
from claimcheck.model.base import DIGITS, Keyword, Several, Text, fold, plain_digits
from claimcheck.model.errors import Problem
from claimcheck.model.marks import Basic, CountColumn, LabelColumn, ValueOf
from claimcheck.model.rows import Need
from claimcheck.stats.rate_tests import DIFFERENCE_TESTS, MARGIN_TESTS

MOST_PEOPLE = 10**10
_GOOD = re.compile(
    r"\b(surviv|cur(e|ed|es)\b|recover|succe[se]|pass(ed|es)?\b|heal(ed|ing)|remission|alive|graduat)",
    re.IGNORECASE,
)
_COUNTS = re.compile(rf"({DIGITS})\s*(?:/|of|in|out of)\s*({DIGITS})")


def typed_counts(text: str) -> tuple[float, float] | None:
    """Events and total from "68/855" or "68 of 855"."""
    found = _COUNTS.fullmatch(text.strip())
    return (float(plain_digits(found[1])), float(plain_digits(found[2]))) if found else None


class RatesKeys(GroupedCheck):
    quantity_names = ("ratio", "difference", "odds_ratio", "first", "second")
    roles = {"ratio": "ratio", "difference": "points", "odds_ratio": "odds_ratio"}
    methods = (*(DIFFERENCE_TESTS | MARGIN_TESTS), "unconditional", "mantel_haenszel")
    method_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("chi_square", "chi2", "chisq", "pearson", "z", "z_test"), "chi_squared"),
        **dict.fromkeys(("barnard", "exact_unconditional"), "unconditional"),
        **dict.fromkeys(("score",), "farrington_manning"),
        **dict.fromkeys(("exact", "fisher_exact"), "fisher"),
        **dict.fromkeys(("mh", "cmh"), "mantel_haenszel"),
    }

    groups: Annotated[dict[str, str] | tuple[str, ...], ValueOf("group"), Basic()] = Field(
        (),
        description="The two groups, the claim's first: labels in the `group` column, "
        "or with no table each one's events out of its total, `{A: 68/855}`.",
    )
    events: Annotated[CountColumn | None, Basic()] = Field(
        None, description="The column of event counts."
    )
    total: Annotated[CountColumn | None, Basic()] = Field(None, description="The column of totals.")
    outcome: Annotated[LabelColumn | None, Basic()] = Field(
        None, description="With a row a person: the outcome's column."
    )
    event: Annotated[Several[Text], ValueOf("outcome"), Basic()] = Field(
        (), description="The label in `outcome` that counts as an event."
    )
    no_worse_than: Amount | None = Field(
        None, description="A margin such as `3 points`. Replaces `expect`."
    )
    better: Keyword[Literal["higher", "lower"]] = Field(
        "lower", description="For `no_worse_than`: `higher` if the events are good ones."
    )

    @field_validator("groups", mode="plain")
    @classmethod
    def _two_groups(cls, typed: Any) -> dict[str, str] | tuple[str, ...]:
        texts = [*typed, *typed.values()] if isinstance(typed, dict) else typed
        listed = isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)
        if not listed or len(typed) != 2 or len({fold(name) for name in typed}) != 2:
            raise ValueError(
                "it needs two different groups. Write {A: 68/855, B: 67/956}, or [A, B] with a "
                '"group" column.'
            )
        return typed if isinstance(typed, dict) else tuple(typed)

    def _as_gap(self, amount: Amount | None) -> float | None:
        """A bare 0.5 could be half a point or fifty, so it is a gap only with `out_of`."""
        if amount and amount.form == "bare" and self.out_of:
            return abs(amount.value) / self.out_of
        return abs(amount.fraction) if amount and amount.form in ("points", "one_in") else None

    def gap_that_matters(self) -> float | None:
        return self._as_gap(self.matters)

    @property
    def margin(self) -> float:
        """How much worse the first group may be, as a gap between fractions; 0 if not set."""
        return self._as_gap(self.no_worse_than) or 0.0

    def needs_direction(self) -> bool:
        return self.no_worse_than is None

    def leads_adjusted(self, setting: Setting) -> bool:
        return self.method == "mantel_haenszel" or super().leads_adjusted(setting)

    @property
    def source_fork(self) -> str | None:
        """The source's method under the name that it has with, or without, a margin."""
        scores = ("chi_squared", "farrington_manning")
        return scores[bool(self.margin)] if self.method in scores else self.method

    def needs(self) -> tuple[Need, ...]:
        if not self.group:
            return ()
        group = Need(
            "group", self.group, "label", tuple(self.groups), labels_key="groups", splits=True
        )
        if self.outcome:
            counts = [Need("outcome", self.outcome, "label", (), self.event, "event")]
        else:
            counts = [
                Need(key, getattr(self, key), "count", weighs=key == "total")
                for key in ("events", "total")
            ]
        return (group, *counts, *self.subgroup_needs())

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        yield from (
            self._typed_mistakes() if isinstance(self.groups, dict) else self._table_mistakes()
        )
        yield from self.miscalled(tuple(self.groups)) if self.groups else ()
        named = " ".join(filter(None, (self.label, self.events, self.outcome, *self.event)))
        if self.no_worse_than and "better" not in self.model_fields_set and _GOOD.search(named):
            cause = "a margin takes the events to be bad ones, but these sound good."
            remedy = 'Add "better: higher", or "better: lower" if they are bad.'
            yield Problem(cause, remedy, ("no_worse_than",))
        yield from self.count_mistakes()
        if self.no_worse_than and not 0 < self.margin < 1:
            cause = f'"{self.no_worse_than.text}" is not a gap in percentage points.'
            yield Problem(cause, 'Write the margin like "3 points".', ("no_worse_than",))
        elif self.no_worse_than and self.expect:
            yield Problem('"no_worse_than" replaces "expect".', "Remove one.", ("expect",))
        elif not self.within and (self.adjusted or self.method == "mantel_haenszel"):
            yield no_subgroups("adjusted" if self.adjusted else "method")
        elif self.source_fork in (DIFFERENCE_TESTS.keys() ^ MARGIN_TESTS.keys()):
            usable = MARGIN_TESTS if self.margin else DIFFERENCE_TESTS
            if self.source_fork not in usable:
                having = "with" if self.margin else "without"
                cause = f'"{self.method}" cannot be used {having} "no_worse_than".'
                yield Problem(cause, f"Choose from {', '.join(usable)}.", ("method",))

    def _typed_mistakes(self) -> Iterator[Problem]:
        assert isinstance(self.groups, dict)
        for key in ("group", "events", "total", "outcome", "event", "within", "where", "data"):
            if getattr(self, key):
                cause = f'"{key}" refers to a table, but the counts are typed under "groups".'
                yield Problem(cause, "Remove it, or list the groups as [A, B].", (key,))
        for name, text in self.groups.items():
            if counts := typed_counts(text):
                fault = count_fault(*(count * self.scale for count in counts))
            else:
                fault = f'"{text}", which is not events/total', "Write it like 68/855."
            if fault:
                yield Problem(f'"{name}" has {fault[0]}.', fault[1], ("groups", name))

    def _table_mistakes(self) -> Iterator[Problem]:
        if not self.group:
            remedy = 'Write "groups: {A: 68/855, B: 67/956}", or name a "group" column.'
            yield Problem("the check has no counts to compare.", remedy, ("groups",))
            return
        given = {key for key in ("events", "total", "outcome", "event") if getattr(self, key)}
        if given not in ({"events", "total"}, {"outcome", "event"}):
            remedy = 'Give "events" and "total", or with a row a person "outcome" and "event".'
            yield Problem("it is not clear what to count.", remedy, ("group",))
        if not self.groups and (self.direction or self.no_worse_than):
            yield WHICH_FIRST

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        labels = [column for column in columns if column.type == "label" and column.distinct > 1]
        counts = [column.name for column in columns if column.type == "count"][:4]
        for group in sorted(labels, key=lambda column: column.distinct)[:2]:
            groups = {"group": group.name, "groups": [label for label, _ in group.top[:2]]}
            for outcome in reversed(columns):
                if outcome.distinct == len(outcome.top) == 2 and outcome is not group:
                    event = max(label for label, _ in outcome.top)
                    yield groups | {"outcome": outcome.name, "event": event}
            for total, events in product(counts, reversed(counts)):
                yield from [groups | {"events": events, "total": total}] if events != total else []


def count_fault(events: float, total: float) -> tuple[str, str] | None:
    """What is wrong with these counts, and the remedy."""
    if max(events, total) < 0.5:
        return "a total of 0", "A rate needs somebody in the group."
    if events > total:
        remedy = "Events cannot outnumber the total. Check that they are the right way round."
        return f"{events:,.15g} events in a total of {total:,.15g}", remedy
    if any(abs(count - round(count)) > 1e-6 for count in (events, total)):
        return f"{events:,.15g} in {total:,.15g}", "Give whole counts, not percentages or weights."
    if total > MOST_PEOPLE:
        return f"a total of {total:,.15g}", "The most is 10 billion. Check the units."
    return None
