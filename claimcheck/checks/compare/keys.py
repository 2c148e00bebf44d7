"""The casefile keys of `compare`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from claimcheck.checks.common.grouped import WHICH_FIRST, GroupedCheck, no_subgroups
from claimcheck.model.amounts import Amount
from claimcheck.model.base import Keyword, Several, fold
from claimcheck.model.errors import Problem
from claimcheck.model.marks import Basic, LabelColumn, NumberColumn, ValueOf
from claimcheck.model.rows import Need

MOST_GROUPS = 60
Statistic = Literal["mean", "median", "spread", "distribution"]


class CompareKeys(GroupedCheck):
    quantity_names = ("difference", "ratio", "cohens_d", "overlap", "first", "second")
    roles = {
        "difference": "difference",
        "ratio": "ratio",
        "cohens_d": "other",
        "overlap": "other",
        "distance": "other",
    }
    methods = (
        *("shuffle", "classroom", "welch", "student", "bootstrap", "bootstrap_t", "median"),
        *("ranks", "signs", "trimmed", "logs", "kolmogorov_smirnov", "skew_corrected"),
    )
    method_aliases: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("t", "t_test", "ttest", "paired_t"), "welch"),
        **dict.fromkeys(("mann_whitney", "wilcoxon", "brunner_munzel"), "ranks"),
        **dict.fromkeys(("permutation", "randomization"), "classroom"),
        "mean": "shuffle",
        "sign": "signs",
        "ks": "kolmogorov_smirnov",
    }

    value: Annotated[Several[NumberColumn], Basic()] = Field(
        (), max_length=200, description="The column of values. A list tests them as one family."
    )
    groups: Annotated[Several[str], ValueOf("group"), Basic()] = Field(
        (), max_length=MOST_GROUPS, description="The labels to compare, `[A, B]`. Default: all."
    )
    pairs: Several[NumberColumn] = Field((), description="Two columns measured on the same rows.")
    benchmark: Amount | None = Field(None, description="A fixed figure to compare `value` with.")
    statistic: Keyword[Statistic] = Field(
        "mean", description="`mean`, `median`, `spread` or `distribution`."
    )
    cluster: LabelColumn | None = Field(
        None, description="The column that ties rows together, such as a family or a school."
    )

    def needs(self) -> tuple[Need, ...]:
        needs = [Need("pairs", column, "number") for column in self.pairs]
        several = len(self.value) > 1
        needs += [Need("value", column, "number", may_be_blank=several) for column in self.value]
        if self.group:
            needs += [Need("group", self.group, "label", self.groups, (), "groups", splits=True)]
        needs += self.subgroup_needs()
        return (*needs, *([Need("cluster", self.cluster, "label")] if self.cluster else []))

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        given = {key for key in ("value", "group", "pairs", "benchmark") if getattr(self, key)}
        if given not in ({"value", "group"}, {"pairs"}, {"value", "benchmark"}):
            remedy = 'Give "value" and "group", or "pairs", or "value" and "benchmark".'
            yield Problem("it is not clear what to compare.", remedy)
            return
        if self.groups or self.pairs:
            yield from self.miscalled((*self.groups, *self.pairs))
        for key in ("value", "groups", "pairs"):
            names = getattr(self, key)
            if len(set(map(fold, names))) < len(names):
                yield Problem(f'"{key}" names the same thing twice.', "Remove one.", (key,))
        if len(self.pairs) not in (0, 2) or len(self.groups) == 1:
            key = "pairs" if self.pairs else "groups"
            yield Problem(f'"{key}" needs two names.', "Write it like [first, second].", (key,))
        if self.group and not self.groups and self.direction:
            yield WHICH_FIRST
        for key in () if self.group else ("groups", "within"):
            if getattr(self, key):
                yield Problem(f'"{key}" needs a "group" column.', "Remove it.", (key,))
        if not self.group and self.statistic in ("spread", "distribution"):
            cause = f"a {self.statistic} can be compared only between groups."
            yield Problem(cause, "Use mean or median.", ("statistic",))
        if self.within and self.statistic != "mean":
            remedy = 'Use the mean, or give each subgroup a check of its own with "where".'
            yield Problem("only means can be compared within subgroups.", remedy, ("within",))
        if self.adjusted and not self.within:
            yield no_subgroups("adjusted")

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        numbers = [c for c in columns if c.type in ("number", "count") and c.distinct > 2]
        numbers.sort(key=lambda column: column.type == "number")
        labels = [c for c in columns if c.type == "label" and c.distinct > 1 and c.top[1][1] > 1]
        values = [column.name for column in reversed(numbers)][:3]
        for group in sorted(labels, key=lambda column: column.distinct)[:2]:
            names = [label for label, _ in group.top[:2]]
            yield from ({"value": v, "group": group.name, "groups": names} for v in values)
        yield from ({"value": value, "benchmark": 0} for value in values)
