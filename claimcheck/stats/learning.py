"""What can predictors say about rows that the model has not seen? Nested cross-validation.

Rows are dealt into blocks, and every fit is made from the blocks' cross-products, so the data are
passed over once. The model and its penalty are chosen without the rows that it is scored on.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from claimcheck.stats.estimate import Codes, Floats, Mask
from claimcheck.stats.regression import orthonormal
from claimcheck.stats.scores import standard

FAMILIES = ("ridge", "lasso", "polynomial", "least_squares")
_RIDGE = np.r_[1e9, np.logspace(2, -4, 13)]
_LASSO = np.logspace(-0.1, -2, 7)
_LASSO_STEPS = 120
_MOST_FOR_CURVES = 20
_WORTH_IT = 0.95
"""A later family is chosen over an earlier one only if it cuts the error to this share."""

Split = tuple[frozenset[int], int]
"""The blocks to learn from, and the block to predict."""


@dataclass(frozen=True)
class Learnt:
    """One family's predictions, NaN where a row was only learnt from.

    `freedom` is the average of tr(H²) over its fits: how much the fit itself follows the noise.
    """

    predicted: Floats
    freedom: float


@dataclass(frozen=True)
class Lessons:
    """Each family's predictions, and under `best` those of the family that each split preferred."""

    by_family: dict[str, Learnt]
    favourite: str


def _standard(predictors: Floats) -> Floats:
    return standard(predictors - predictors[0])  # so that a constant column is exactly zero


def _features(predictors: Floats) -> Floats:
    """Standardised predictors, then their squares and cubes if there are few of them."""
    z = _standard(predictors)
    if z.shape[1] > _MOST_FOR_CURVES:
        return z
    tame = np.clip(z, -3, 3)  # so that a curve is not followed far beyond the data
    return np.hstack([z, tame**2, tame**3])


def _ridge(gram: Floats, reach: Floats, penalties: Floats) -> tuple[Floats, Floats]:
    """Coefficients (fit, feature, penalty) and tr(H²) (fit, penalty)."""
    values, vectors = np.linalg.eigh(gram)
    values = np.maximum(values, 0)[:, :, None]
    shrunk = (vectors.mT @ reach) / (values + penalties)
    return vectors @ shrunk, ((values / (values + penalties)) ** 2).sum(axis=1)


def _lasso(gram: Floats, reach: Floats) -> tuple[Floats, Floats]:
    """The same by accelerated proximal gradient (Beck and Teboulle 2009)."""
    step = 1 / np.maximum(np.linalg.eigvalsh(gram)[:, -1:, None], 1e-9)
    cut = step * np.abs(reach).max(axis=1, keepdims=True) * _LASSO
    ahead = found = np.zeros((*reach.shape[:2], len(_LASSO)))
    for count in range(_LASSO_STEPS):
        moved = ahead + step * (reach - gram @ ahead)
        earlier, found = found, moved - np.clip(moved, -cut, cut)
        ahead = found + count / (count + 3) * (found - earlier)
    return found, np.count_nonzero(found, axis=1).astype(float)


def _candidates(products: Floats, count: int) -> tuple[Floats, Floats, list[str]]:
    """Every model fitted to each of `products`: weights on (1, features), freedom and family."""
    means = products[:, :1, 1:] / products[:, :1, :1]
    covariance = products[:, 1:, 1:] / products[:, :1, :1] - means.mT * means
    gram, reach = covariance[:, :-1, :-1], covariance[:, :-1, -1:]
    straight = gram[:, :count, :count], reach[:, :count]
    ridge = _ridge(*straight, np.r_[_RIDGE, 1e-9])
    fits = [ridge, _lasso(*straight)]
    names = [*["ridge"] * len(_RIDGE), "least_squares", *["lasso"] * len(_LASSO)]
    for width in range(2 * count, gram.shape[1] + 1, count):
        fits.append(_ridge(gram[:, :width, :width], reach[:, :width], _RIDGE))
        names += ["polynomial"] * len(_RIDGE)
    padded = [np.pad(w, ((0, 0), (0, gram.shape[1] - w.shape[1]), (0, 0))) for w, _ in fits]
    slopes = np.concatenate(padded, axis=2)
    weights = np.concatenate([means[:, :, -1:] - means[:, :, :-1] @ slopes, slopes], axis=1)
    return weights, np.hstack([freedom for _, freedom in fits]), names


def _choices(errors: Floats, names: Sequence[str]) -> dict[str, int]:
    """Each family's model with the least error, and the best of them all."""
    chosen = {
        family: int(np.where(np.equal(names, family), errors, np.inf).argmin())
        for family in FAMILIES
        if family in names
    }
    best = chosen["ridge"]
    for at in (chosen[family] for family in ("lasso", "polynomial") if family in chosen):
        best = at if errors[at] < _WORTH_IT * errors[best] else best
    return chosen | {"best": best}


def least_squares(predictors: Floats, actual: Floats) -> Floats:
    """The fit to the very rows that it was made from, which is what flatters a model."""
    basis = orthonormal(_standard(predictors) / np.sqrt(len(actual)))
    return np.asarray(actual.mean() + basis @ (basis.T @ actual))


def learn(predictors: Floats, actual: Floats, blocks: Codes, splits: Sequence[Split]) -> Lessons:
    """Predicts each split's block. Within a split, each block in turn is left out to tune."""
    centre, spread = actual.mean(), actual.std() or 1.0
    table = np.column_stack(
        [np.ones(len(actual)), _features(predictors), (actual - centre) / spread]
    )
    members: list[Mask] = [blocks == block for block in range(int(blocks.max()) + 1)]
    products = np.array([table[rows].T @ table[rows] for rows in members])
    sets = list(dict.fromkeys(train - {out} for train, _ in splits for out in (-1, *sorted(train))))
    summed = np.array([products[sorted(train)].sum(axis=0) for train in sets])
    weights, freedom, names = _candidates(summed, predictors.shape[1])

    def error(train: frozenset[int], block: int) -> Floats:
        misses = np.vstack([weights[sets.index(train)], -np.ones(len(names))])
        return np.asarray((misses * (products[block] @ misses)).sum(axis=0))

    chosen = [
        _choices(np.sum([error(t - {out}, out) for out in t], axis=0), names) for t, _ in splits
    ]

    def learnt(family: str) -> Learnt:
        predicted, used = np.full(len(actual), np.nan), []
        for (train, block), choice in zip(splits, chosen, strict=True):
            fit, rows = sets.index(train), members[block]
            predicted[rows] = centre + spread * table[rows, :-1] @ weights[fit, :, choice[family]]
            used.append(freedom[fit, choice[family]])
        return Learnt(predicted, float(np.mean(used)))

    winners = [names[choice["best"]] for choice in chosen]
    return Lessons({name: learnt(name) for name in chosen[0]}, max(FAMILIES, key=winners.count))
