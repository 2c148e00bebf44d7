"""Reads a table into studies that can be pooled."""

import re
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress

import numpy as np

from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.columns import refuse_rows
from claimcheck.checks.common.effects import RATIO_MEASURES
from claimcheck.checks.meta.keys import MetaKeys
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import trials
from claimcheck.stats.estimate import Floats, Mask, Z
from claimcheck.stats.trials import Trials

MOST_STUDIES = 20_000
_MOST_PEOPLE = 1e10
_LARGEST_LOG = 30
_OF_RISK = re.compile(r"(?i)\b(risk|odds|likel|hazard)")


@dataclass(frozen=True)
class Pool:
    """The studies that bear on the effect, each with its estimate (a ratio's log) and variance.

    With counts, `every_trial` also holds those in which everyone fared alike.
    """

    measure: str
    names: tuple[str, ...]
    estimates: Floats
    variances: Floats
    every_trial: Trials | None = None
    rows_added: bool = False

    @property
    def count(self) -> int:
        return len(self.every_trial.a) if self.every_trial else len(self.names)

    @property
    def sparse(self) -> bool:
        return bool(self.every_trial and self.every_trial.sparse)

    @cached_property
    def largest_first(self) -> np.typing.NDArray[np.intp]:
        return np.argsort(self.variances, kind="stable")

    @cached_property
    def exact(self) -> trials.Conditional | None:
        return trials.conditional(self.every_trial) if self.every_trial else None

    def only(self, kept: Mask) -> "Pool":
        counts = self.every_trial and self.every_trial.only(self.every_trial.telling).only(kept)
        names = tuple(compress(self.names, kept))
        return Pool(self.measure, names, self.estimates[kept], self.variances[kept], counts)


def pool(check: MetaKeys, rows: Rows, setting: Setting) -> Pool:
    studies = rows.labels[check.study]
    repeated = np.bincount(studies.codes)[studies.codes] > 1
    if repeated.any() and not check.combine:
        name = studies.names[studies.codes[repeated][0]]
        remedy = 'Give each its own name, or pick one with "where"'
        remedy += ', or add "combine: sum".' if check.events else "."
        raise InputError(Problem(f'"{name}" has more than one row.', remedy, ("study",)))
    if len(studies.names) > MOST_STUDIES:
        cause = f"there are {len(studies.names):,} studies, and the most is {MOST_STUDIES:,}."
        raise InputError(Problem(cause, "Check that the column names studies.", ("study",)))
    if len(studies.names) < 2:
        remedy = f'Check it with "kind: {"rates" if check.events else "study"}".'
        raise InputError(Problem("one study cannot be pooled.", remedy, ("study",)))
    return _of_counts(check, rows) if check.events else _of_estimates(check, rows, setting.claim)


def _of_counts(check: MetaKeys, rows: Rows) -> Pool:
    studies = rows.labels[check.study]
    for events, total in zip(check.events, check.total, strict=True):
        people = rows.numbers[total]
        remedy = 'Check that "events" and "total" both list the treated arm first.'
        too_many = rows.numbers[events] > people
        refuse_rows(rows, too_many, "events", events, f'which is more than "{total}"', remedy)
        odd, remedy = (people == 0) | (people > _MOST_PEOPLE), 'Correct it, or use "exclude".'
        refuse_rows(rows, odd, "total", total, "but an arm holds from 1 to 10 billion", remedy)
    a, c, n, m = (rows.numbers[column] for column in (*check.events, *check.total))
    every = Trials(*(np.bincount(studies.codes, column).astype(float) for column in (a, n, c, m)))
    telling = every.only(every.telling)
    if len(telling.a) < 2:
        which = "all but one" if len(telling.a) else "all"
        cause = f"in {which} of the trials, everyone had the same outcome."
        remedy = 'There is nothing to pool. Check the columns, or use "kind: rates" on one trial.'
        raise InputError(Problem(cause, remedy, ("events",)))
    each = trials.peto(telling) if every.sparse else trials.each_trial(telling, "odds_ratio")
    names = tuple(compress(studies.names, every.telling))
    return Pool("odds_ratio", names, *each, every, rows_added=len(a) > len(every.a))


def _of_estimates(check: MetaKeys, rows: Rows, claim: str) -> Pool:
    assert check.estimate
    figures = np.array([rows.numbers[column] for column in (check.estimate, *check.interval)])
    refuse = partial(refuse_rows, rows, key="estimate", column=check.estimate)
    about_one = 0 < figures[0].min() <= 1 <= figures[0].max()
    if about_one and _OF_RISK.search(claim) and not (check.given_as or check.unit):
        remedy = 'Add "measure: ratio" (or odds ratio, or log odds ratio) or "measure: difference".'
        cause = "it is not clear whether no effect would be 1 or 0."
        raise InputError(Problem(cause, remedy, ("estimate",)))
    if check.interval:
        outside = np.median(figures, axis=0) != figures[0]
        refuse(outside, fault="which is outside its own interval", remedy="Check the source.")
    if check.given_as in RATIO_MEASURES:
        remedy = f'If the column holds logs, write "measure: log {check.given_as}".'
        fault = "but a ratio and its limits must be above zero"
        refuse(figures.min(0) <= 0, fault=fault, remedy=remedy)
        figures = np.log(figures)
    errors = rows.numbers[check.se] if check.se else np.ptp(figures[1:], axis=0) / (2 * Z)
    remedy = "Every study needs some uncertainty. Copy the figures with all their digits."
    refuse(errors <= 0, fault="but its standard error is not above zero", remedy=remedy)
    sizes = np.maximum(np.abs(figures[0]), errors)
    limit = _LARGEST_LOG if check.headline in RATIO_MEASURES else 1e30
    odd = (sizes > limit) | (errors < max(1e-30, 1e-12 * sizes.max()))
    refuse(odd, fault="and it or its error is too extreme to pool", remedy="Check the units.")
    studies = rows.labels[check.study]
    order = np.argsort(studies.codes)
    estimates, errors = figures[0, order] * check.scale, errors[order] * check.scale
    return Pool(check.headline, studies.names, estimates, errors**2)
