"""Reduces a test, a list of likelihood ratios or a table to a prior and the weight of evidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from claimcheck.checks.base_rate.keys import MOST_IN_TABLE, BaseRateKeys
from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.stats import updating
from claimcheck.stats.estimate import Floats

_ROUNDING = 0.02


@dataclass(frozen=True)
class Table:
    """Each hypothesis (a row) has a chance of each outcome. An unnamed last one is the rest."""

    hypotheses: tuple[str, ...]
    outcomes: tuple[str, ...]
    chances: Floats
    priors: Floats
    subject: int
    observed: int

    @property
    def after(self) -> list[tuple[str, float]]:
        """Each hypothesis's probability, given what was seen."""
        chances = updating.posteriors(self.priors, self.chances)[:, self.observed]
        return list(zip(self.hypotheses, chances.tolist(), strict=True))

    @property
    def rival(self) -> tuple[str, float]:
        """The likeliest of the others."""
        others = (pair for place, pair in enumerate(self.after) if place != self.subject)
        return max(others, key=lambda pair: pair[1])


@dataclass(frozen=True)
class Evidence:
    """`rates` are how often the evidence turns up when the claim is true, and when it is false."""

    prior: float
    log_ratio: float
    rates: tuple[float, float] | None = None
    table: Table | None = None


def evidence(check: BaseRateKeys) -> Evidence:
    if check.table:
        table = _table(check)
        seen = table.chances[:, table.observed]
        others = np.arange(len(table.priors)) != table.subject
        otherwise = float(np.average(seen[others], weights=table.priors[others]))
        rates = float(seen[table.subject]), otherwise
        return Evidence(
            float(table.priors[table.subject]), _weight(*rates, "observed"), rates, table
        )
    assert isinstance(check.prior, float)
    if check.sensitivity is None:
        return Evidence(check.prior, sum(map(math.log, check.likelihood_ratios)))
    rates = check.sensitivity, _false_alarms(check, check.prior, check.sensitivity)
    return Evidence(check.prior, _weight(*rates, "sensitivity"), rates)


def _weight(if_true: float, if_false: float, key: str) -> float:
    if not if_true and not if_false:
        cause = "on these figures the evidence could never be seen."
        raise InputError(Problem(cause, "Check them, or add the missing explanation.", (key,)))
    with np.errstate(divide="ignore"):
        return float(np.log(if_true) - np.log(if_false))


def _false_alarms(check: BaseRateKeys, prior: float, sensitivity: float) -> float:
    if check.positive_rate is None:
        return (
            1 - check.specificity
            if check.specificity is not None
            else check.false_positive_rate or 0
        )
    rate = round((check.positive_rate - prior * sensitivity) / (1 - prior), 14)
    if not 0 <= rate <= 1:
        remedy = f"The real cases alone make up {100 * prior * sensitivity:.3g}%. Check the three."
        cause = "it does not fit the prior and the sensitivity."
        raise InputError(Problem(cause, remedy, ("positive_rate",)))
    return rate


def _place(name: str, names: Sequence[str], key: str) -> int:
    folded = [fold(known) for known in names]
    if fold(name) not in folded:
        raise InputError(Problem(f'"{name}" is not in the table.', suggest(name, names), (key,)))
    return folded.index(fold(name))


def _table(check: BaseRateKeys) -> Table:
    hypotheses = tuple(check.table)
    outcomes = tuple({fold(name): name for row in check.table.values() for name in row}.values())
    if (
        len({fold(name) for name in hypotheses}) < max(2, len(hypotheses))
        or len(outcomes) > MOST_IN_TABLE
    ):
        remedy = f"Give two or more, each named once, with at most {MOST_IN_TABLE} outcomes."
        raise InputError(Problem("the table's hypotheses cannot be compared.", remedy, ("table",)))
    in_percent = any(cell.fraction > 1 for row in check.table.values() for cell in row.values())
    chances = np.array([_row(check, name, outcomes, in_percent) for name in hypotheses])
    rest = 1 - chances.sum(1, keepdims=True)
    if rest.max() > _ROUNDING:
        chances = np.hstack([chances, np.maximum(rest, 0)])
    subject = _place(check.subject, hypotheses, "subject") if check.subject else 0
    observed = _place(check.observed or "", outcomes, "observed")
    return Table(
        hypotheses, outcomes, chances, _priors(check, hypotheses, subject), subject, observed
    )


def _row(check: BaseRateKeys, name: str, outcomes: Sequence[str], in_percent: bool) -> Floats:
    """If any plain number in the table is above 1, all its plain numbers are percentages."""
    cells = {fold(outcome): cell for outcome, cell in check.table[name].items()}
    if missing := [outcome for outcome in outcomes if fold(outcome) not in cells]:
        cause = f'"{name}" has no chance for "{missing[0]}".'
        raise InputError(Problem(cause, "Give one, even if it is 0.", ("table", name)))
    typed = [cells[fold(outcome)] for outcome in outcomes]
    row = np.array([c.fraction / (100 if in_percent and c.form == "bare" else 1) for c in typed])
    if row.min() < 0 or row.max() > 1 or row.sum() > 1 + _ROUNDING:
        cause = f'the chances for "{name}" add up to {100 * row.sum():.4g}%, or one is negative.'
        remedy = "Each row is one hypothesis, with its chance of each outcome: 100% at most in all."
        raise InputError(Problem(cause, remedy, ("table", name)))
    return row


def _priors(check: BaseRateKeys, hypotheses: Sequence[str], subject: int) -> Floats:
    """Hypotheses with no prior of their own share what is left."""
    given = check.prior if isinstance(check.prior, dict) else {}
    if isinstance(check.prior, float):
        given = {hypotheses[subject]: check.prior}
    priors = np.full(len(hypotheses), np.nan)
    for name, prior in given.items():
        priors[_place(name, hypotheses, "prior")] = prior
    left, blank = 1 - np.nansum(priors), np.isnan(priors)
    priors[blank] = max(left, 0) / max(blank.sum(), 1)
    if abs(priors.sum() - 1) > _ROUNDING or not 0 < priors[subject] < priors.sum():
        remedy = "Make them add up to 100%, with some for the subject and some for the rest."
        raise InputError(Problem("the priors cannot be used.", remedy, ("prior",)))
    return np.asarray(priors / priors.sum())
