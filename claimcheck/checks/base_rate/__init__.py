"""Base rates: "the test is 95% accurate, so he doped"."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Self

from claimcheck.checks.base_rate import claims, report
from claimcheck.checks.base_rate.evidence import Evidence, evidence
from claimcheck.checks.base_rate.keys import BaseRateKeys
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.model.base import Say
from claimcheck.model.findings import Outcome
from claimcheck.stats import updating
from claimcheck.stats.estimate import TIE, Range


def _measured(data: Evidence, shift: float = 0) -> Measured:
    """`shift` is added to the log odds, for another prior or other evidence."""
    sure = report.SURE
    chance = updating.posterior(data.prior, data.log_ratio + shift)
    outcome: Outcome = "present" if chance >= sure - TIE else "unclear"
    values = {
        "probability": chance,
        "false_discovery_rate": updating.posterior(1 - data.prior, -data.log_ratio - shift),
        **({"false_positive_rate": data.rates[1]} if data.rates else {}),
        "prior_needed": updating.prior_needed(sure, data.log_ratio),
    }
    quantities = {name: Range(value) for name, value in values.items()}
    return Measured.untested(
        "bayes", quantities, "reversed" if chance <= 1 - sure + TIE else outcome
    )


class BaseRate(BaseRateKeys):
    report = report.report

    def for_claim(self, claim: str) -> Self:
        subject = self.subject or claims.hypothesis_named(self, claim)
        expect = self.expect or ("chance" if claims.doubts(claim) else None)
        return self.changed(subject=subject, expect=expect)

    def prepare(self, rows: None, setting: Setting) -> Evidence:
        return evidence(self)

    def measure(self, data: Evidence, setting: Setting) -> Measured | None:
        return _measured(data)

    def variations(self, data: Evidence, setting: Setting) -> Iterator[Variation]:
        # Crossing the line of being sure matters only to a claim that is sure.
        stated = "stated" if claims.is_right(self, data, _measured(data), setting.claim) else ""
        for times in (0.1, 0.5, 2, 10):
            prior = updating.posterior(data.prior, math.log(times))
            yield Variation(
                "prior",
                f"prior-x{times:g}",
                {},
                stated if 0.5 <= times <= 2 else "far",
                label=setting.say("forks.prior", prior=prior),
                measured=_measured(data, math.log(times)),
            )
        supporting = sorted(math.log(ratio) for ratio in self.likelihood_ratios if ratio > 1)
        if repeats := sum(supporting[:-1]):
            measured = _measured(data, -repeats)
            yield Variation("overlap", "strongest", {}, "overlap", "overlap", measured=measured)

    def voice(self, data: Evidence, main: Measured, setting: Setting) -> Say:
        table = data.table
        return partial(
            setting.say,
            form="table" if table else "test" if data.rates else "ratios",
            label=self.label or "",
            subject=table.hypotheses[table.subject] if table else "",
            observed=table.outcomes[table.observed] if table else "",
            rival=table and table.rival,
            prior=data.prior,
            rates=data.rates,
            **{name: span.value for name, span in main.quantities.items()},
        )
