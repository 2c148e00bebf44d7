"""What the checks for an odd pattern share: a size, as well as a chance."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from scipy import special

from claimcheck.checks.common.check import AVERAGED_COUNTS, Data, Measured, Setting
from claimcheck.checks.common.luck import LuckCheck
from claimcheck.model.base import Say
from claimcheck.model.errors import Problem
from claimcheck.model.findings import BayesFactor
from claimcheck.model.rows import Need
from claimcheck.stats import bayes

MOST_FLAGGED = 200


class OddityCheck(LuckCheck[Data]):
    def count_need(self, key: str, column: str, weighs: bool = False) -> Need:
        """Counts in thousands need not be whole."""
        return Need(key, column, "count" if self.scale == 1 else "number", weighs=weighs)

    def gap_that_matters(self) -> float | None:
        """An effect that has no units is not scaled."""
        if self.matters and "ratio" not in self.quantity_names:
            return abs(self.matters.value)
        return super().gap_that_matters()

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        columns = [need.column for need in self.needs()]
        for need in [need for need in self.needs() if columns.count(need.column) > 1][1:2]:
            yield Problem(f'the column "{need.column}" is named twice.', "Change one.", (need.key,))
        if self.combine == "mean" and not getattr(self, "value", None):
            yield AVERAGED_COUNTS
        counted = "ratio" in self.quantity_names
        if self.matters and self.matters.form not in ("bare", *("percent", "ratio") * counted):
            remedy = 'Write it like "50" or "10%".' if counted else "Write it like 0.1."
            cause = f'"matters" is not a size of "{self.effect_name}".'
            yield Problem(cause, remedy, ("matters",))


def one_sided(
    measure: Callable[[int], Measured], side: int, tried: int, setting: Setting
) -> Measured:
    """Looks to one side. A result on the other is reported only if it is very clear.

    At the usual level on both sides, false alarms would be half as many again.
    """
    found = measure(side)
    if found.test.value * side < 0:
        opposite = measure(-side)
        if (p := 2 * opposite.test.p) * tried <= setting.thresholds.chance_unplanned:
            test = replace(opposite.test, p=p)
            return replace(opposite, test=test, one_sided=0, outcome="reversed")
    return found


def bayes_factors(main: Measured, se: float, side: int, say: Say) -> tuple[BayesFactor, ...]:
    """From the normal score that has the test's p-value, for an effect with this standard error."""
    sign = main.one_sided or float(np.sign(main.test.value))
    tail = main.test.p if main.one_sided else main.test.p / 2
    score = -sign * float(special.ndtri(min(tail, 1 - 1e-6)))
    return tuple(
        BayesFactor(
            prior=say(f"priors.effect.{name}", width=width),
            log10=bayes.t_test_factor(score, se**-2, bayes.KNOWN_ERROR, width, side),
        )
        for name, width in bayes.WIDTHS.items()
    )
