"""What share of a population would say yes, when the sample is lopsided?

Multilevel regression with post-stratification (Gelman and Little 1997): a logistic model gives a
share for each kind of person, and the population's own counts weight them. Each trait's effects
are drawn towards each other by an amount that the data set. The posterior is approximated as
normal about its peak (Laplace), so nothing is sampled.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from claimcheck.stats.estimate import Codes, Floats, Range, Z

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_VAGUE = 2.5
"""The prior standard deviation, in log odds, of an effect that is not pooled."""
_MOST_STEPS = 100
_SETTLED = 1e-3


@dataclass(frozen=True)
class Term:
    """One trait of every cell: which of `width` effects applies, and what it is multiplied by."""

    codes: Codes
    width: int
    pooled: bool = False
    values: Floats | None = None

    @classmethod
    def of_number(cls, values: Floats) -> "Term":
        centred = values - values.mean()
        return cls(np.zeros(len(values), np.intp), 1, values=centred / (2 * centred.std() or 1))


@dataclass(frozen=True)
class Model:
    """`spreads` holds each term's prior standard deviation, in log odds."""

    design: "csr_array"
    effects: Floats
    covariance: Floats
    spreads: Floats

    def shares(self, people: Floats, areas: Codes, count: int) -> list[Range]:
        """Each area's share, with limits by the delta method on the log-odds scale."""
        chances = special.expit(self.design @ self.effects)
        weights = people / np.maximum(np.bincount(areas, people, count), 1e-300)[areas]
        shares = np.clip(np.bincount(areas, weights * chances, count), 1e-12, 1 - 1e-12)
        slopes = _design([Term(areas, count, values=weights * chances * (1 - chances))])
        gradient = (slopes.T @ self.design).toarray() / (shares * (1 - shares))[:, None]
        margins = Z * np.sqrt((gradient @ self.covariance * gradient).sum(axis=1))
        low, high = (special.expit(special.logit(shares) + way * margins) for way in (-1, 1))
        return [Range(*ends) for ends in np.column_stack([shares, low, high]).tolist()]


def _design(terms: Sequence[Term]) -> "csr_array":
    from scipy.sparse import csr_array

    starts = np.cumsum([0, *(term.width for term in terms)])
    columns = np.column_stack([term.codes for term in terms]) + starts[:-1]
    ones = np.ones(len(columns))
    values = np.column_stack([ones if term.values is None else term.values for term in terms])
    ends = np.arange(len(columns) + 1) * len(terms)
    return csr_array((values.ravel(), columns.ravel(), ends), shape=(len(columns), starts[-1]))


def fit(terms: Sequence[Term], yes: Floats, asked: Floats, spreads: Floats | None = None) -> Model:
    """Fits cells' answers by Newton's method. Cells where nobody was asked are only predicted.

    Unless `spreads` fixes them, the pooled terms' spreads are updated along the way (Schall 1991).
    Their gamma prior keeps them off zero, which would claim that areas do not differ at all
    (Chung and others 2013).
    """
    terms = [Term(np.zeros(len(yes), np.intp), 1), *terms]
    design, seen = _design(terms), np.flatnonzero(asked)
    cells, yes, asked = design[seen], yes[seen], asked[seen]
    owner = np.repeat(np.arange(len(terms)), [term.width for term in terms])
    learnt = np.array([term.pooled and spreads is None for term in terms])
    if spreads is None:
        spreads = np.r_[2 * _VAGUE, np.where(learnt[1:], 0.3, _VAGUE)]
    effects = np.zeros(len(owner))
    for _ in range(_MOST_STEPS):
        chances, precision = special.expit(cells @ effects), spreads[owner] ** -2
        information = (cells.T * (asked * chances * (1 - chances))) @ cells
        covariance = np.linalg.inv(information.toarray() + np.diag(precision))
        step = covariance @ (cells.T @ (yes - asked * chances) - precision * effects)
        effects = effects + step / max(1, np.abs(step).max() / 2)
        earlier = spreads
        spreads = np.where(learnt, _spreads(effects, covariance, owner, spreads), spreads)
        if max(np.abs(step).max(), np.abs(spreads - earlier).max()) < _SETTLED:
            break
    return Model(design, effects, covariance, spreads)


def _spreads(effects: Floats, covariance: Floats, owner: Codes, spreads: Floats) -> Floats:
    """A step towards each spread's posterior peak, under a gamma prior of shape 2 and rate 2."""
    freedom = np.bincount(owner, 1 - np.diag(covariance) / spreads[owner] ** 2)
    squares = np.bincount(owner, effects**2) + spreads**2
    return np.asarray(np.sqrt(squares / (freedom + 2 * spreads)))
