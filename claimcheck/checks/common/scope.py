"""Which years and which rows a check is confined to, so that its sentence can say so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from claimcheck.checks.common import assembly
from claimcheck.model.base import Say
from claimcheck.model.check_spec import CheckSpec
from claimcheck.model.findings import Weakness

_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_IN_A_YEAR = re.compile(rf"\b(?:in|during|for) ({_YEAR.pattern})\b(?![-/–])", re.IGNORECASE)
_ANSWERS = re.compile(r"(?i)true|false|yes|no|.")
_CODES = re.compile(r"(?i)|(?:total|all)\b.*|\S*[\d_,]\S*|[\d\W]+")


@dataclass(frozen=True)
class Scope:
    """`years` is one year, the first and last of several, or empty if the keys do not say."""

    years: tuple[int, ...]
    labels: tuple[str, ...]

    @classmethod
    def of(cls, check: CheckSpec, column: str | None) -> "Scope":
        """From `where`, and from the name of the column if that is a year."""
        spans, labels = [[column or ""]], []
        for name, test in check.where.items():
            picked = list(test.one_of or ())
            spans.append(picked if len(picked) == 1 else [test.start or "", test.end or ""])
            if len(picked) == 1 and _ANSWERS.fullmatch(picked[0]):
                labels.append(f"{name} “{picked[0]}”")
            elif len(picked) == 1 and not _CODES.fullmatch(picked[0]):
                labels += picked
        years = [span for span in spans if all(map(_YEAR.fullmatch, span))]
        ends = dict.fromkeys(map(int, years[0])) if len(years) == 1 else {}
        return cls(tuple(ends), tuple(labels))

    def period(self, say: Say, label: str) -> str:
        """Words such as "in 2019", unless the label already has a year."""
        return "" if _YEAR.search(label) else say("scope.period", years=self.years)

    def another_year(self, claim: str, say: Say) -> Iterator[Weakness]:
        """The sentence is about one year and the rows are from another."""
        if self.years and (said := _IN_A_YEAR.search(claim)):
            named = map(int, _YEAR.findall(claim))
            if not any(self.years[0] <= year <= self.years[-1] for year in named):
                ours = self.period(say, "")
                yield assembly.weakness("another_year", say, said=said[1], ours=ours)
