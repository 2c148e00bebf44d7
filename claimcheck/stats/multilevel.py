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
class Share:
    """An estimated share, with its log odds and their standard error."""

    value: float
    odds: float
    error: float

    @property
    def span(self) -> Range:
        low, high = special.expit(self.odds + Z * self.error * np.array([-1, 1]))
        return Range(self.value, min(float(low), self.value), max(float(high), self.value))

    def errors_above(self, benchmark: float) -> float:
        return (self.odds - float(special.logit(benchmark))) / self.error


def weighted(yes: Floats, asked: Floats, people: Floats) -> Share | None:
    """Plain post-stratification, over the cells where someone was asked.

    Half an answer is added each way for the range alone, so that a unanimous cell still has one.
    """
    seen = asked > 0
    if not people[seen].sum():
        return None
    weights, smoothed = people[seen] / people[seen].sum(), (yes[seen] + 0.5) / (asked[seen] + 1)
    share, middle = weights @ (yes[seen] / asked[seen]), weights @ smoothed
    odds = special.logit(share if 0 < yes.sum() < asked.sum() and 0 < share < 1 else middle)
    error = np.sqrt(weights**2 @ (smoothed * (1 - smoothed) / asked[seen]))
    return Share(float(share), float(odds), float(error / (middle * (1 - middle))))


@dataclass(frozen=True)
class Model:
    """`spreads` holds each term's prior standard deviation, in log odds."""

    design: "csr_array"
    effects: Floats
    covariance: Floats
    spreads: Floats

    def shares(self, people: Floats, areas: Codes, count: int) -> list[Share]:
        """Each area's share, with its error by the delta method."""
        chances = special.expit(self.design @ self.effects)
        weights = people / np.maximum(np.bincount(areas, people, count), 1e-300)[areas]
        shares = np.clip(np.bincount(areas, weights * chances, count), 1e-12, 1 - 1e-12)
        slopes = _design([Term(areas, count, values=weights * chances * (1 - chances))])
        gradient = slopes.T @ self.design
        errors = np.sqrt(gradient.multiply(gradient @ self.covariance).sum(axis=1))
        table = np.column_stack([shares, special.logit(shares), errors / (shares * (1 - shares))])
        return [Share(*row) for row in table.tolist()]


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

    Put the widest term last, where it costs least. Unless `spreads` fixes them, the pooled terms'
    spreads are updated along the way (Schall 1991). Their gamma prior keeps them off zero, which
    would claim that areas do not differ at all (Chung and others 2013).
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
        covariance = _inverse(information.toarray() + np.diag(precision), terms[-1].width)
        step = covariance @ (cells.T @ (yes - asked * chances) - precision * effects)
        effects = effects + step / max(1, np.abs(step).max() / 2)
        earlier = spreads
        spreads = np.where(learnt, _spreads(effects, covariance, owner, spreads), spreads)
        if max(np.abs(step).max(), np.abs(spreads - earlier).max()) < _SETTLED:
            break
    return Model(design, effects, covariance, spreads)


def _inverse(matrix: Floats, width: int) -> Floats:
    """By blocks. No cell has two of the last term's effects, so its corner is diagonal."""
    corner, edge = np.diag(matrix)[-width:], matrix[:-width, -width:]
    lean = edge / corner
    top = np.linalg.inv(matrix[:-width, :-width] - lean @ edge.T)
    side = -top @ lean
    return np.block([[top, side], [side.T, np.diag(1 / corner) - lean.T @ side]])


def _spreads(effects: Floats, covariance: Floats, owner: Codes, spreads: Floats) -> Floats:
    """A step towards each spread's posterior peak, under a gamma prior of shape 2 and rate 2."""
    freedom = np.bincount(owner, 1 - np.diag(covariance) / spreads[owner] ** 2)
    squares = np.bincount(owner, effects**2) + spreads**2
    return np.asarray(np.sqrt(squares / (freedom + 2 * spreads)))
