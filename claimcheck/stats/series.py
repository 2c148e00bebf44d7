"""Does a term explain a series, when each period resembles the one before?

The model is y = Xβ + AR(1) noise. The autocorrelation φ is averaged over, not estimated and then
treated as known, which is what keeps false alarms down in short series. At each φ the effect has a
t distribution, weighted by the restricted likelihood (Zellner and Tiao 1964; Harville 1974).
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from claimcheck.stats.bayes import log_sum
from claimcheck.stats.estimate import LEVEL, LN10, TIE, Floats, Tested, boundary, t_tested, valid_p

# Closer together near 1, where a long daily series needs them. The last is the random walk.
_EDGES = -np.cos(np.linspace(0, math.pi, 121))
PHI = np.append((_EDGES[1:] + _EDGES[:-1]) / 2, 1 - 1e-9)


@dataclass(frozen=True)
class Prior:
    """The probabilities of a random `walk` and, failing that, of `independent` periods.

    The rest is spread over -1 < φ < 1 in proportion to (1 - φ) to the power `lean`.
    """

    walk: float = 0.0
    independent: float = 0.0
    lean: float = 0.0

    @classmethod
    def suiting(cls, periods: int, by_length: Mapping[int, tuple[float, float]]) -> Self:
        """A flat prior cries wolf in the shortest series and misses real effects in longer ones.

        `by_length` gives `independent` and `lean` at some lengths. Its figures come from
        simulations at φ = 0.7, and keep false alarms under 10%, or 7% from 20 periods.
        """
        columns = zip(*by_length.values(), strict=True)
        return cls(0, *(float(np.interp(periods, list(by_length), each)) for each in columns))

    @property
    def logs(self) -> Floats:
        rest = np.diff(_EDGES) * (1 - PHI[:-1]) ** self.lean
        zero = np.abs(PHI[:-1]) < 0.02
        rest = rest / rest.sum() * (1 - self.independent) + zero / zero.sum() * self.independent
        return np.asarray(special.xlogy(1, np.append(rest * (1 - self.walk), self.walk)))


FLAT, WALK = Prior(), Prior(walk=1)


@dataclass(frozen=True)
class Fit:
    """The effect of one term: a mixture of t distributions, one for each autocorrelation."""

    weights: Floats
    centres: Floats
    errors: Floats
    df: int
    plain: Tested
    """Least squares, as if every period were independent."""
    fitted: Floats
    """The least-squares fit of all the terms."""
    spread: float
    """The standard deviation of the series around `fitted`."""
    unit: float
    """An effect that moves the series by one `spread` over the term's whole range."""
    noise: Floats
    """The standard deviation of the noise at each φ."""
    evidence: float
    """The log of the restricted likelihood, which compares designs with as many terms."""

    @property
    def value(self) -> float:
        value = float(self.weights @ self.centres)
        return value if abs(value) > 1e-4 * self.errors.min() else 0.0

    @property
    def phi(self) -> float:
        return float(self.weights @ PHI)

    @property
    def p(self) -> float:
        return self.p_at(0.0)

    def beyond(self, effect: float, side: int) -> float:
        """The probability that the effect is above (1) or below (-1) this one."""
        reach = side * (self.centres - effect) / self.errors
        return float(self.weights @ special.stdtr(self.df, reach))

    def p_at(self, effect: float) -> float:
        """The two-sided p against an effect of this size."""
        tail = self.beyond(effect, 1 if effect > self.value else -1)
        return valid_p(2 * min(tail, 1 - tail))

    def limit(self, side: int) -> float:
        margins = special.stdtrit(self.df, 1 - LEVEL / 2) * self.errors
        each = side * (self.centres + side * margins)[self.weights > 1e-9]
        return boundary(
            lambda effect: self.beyond(effect, side) > LEVEL / 2,
            side * float(each.min()),
            side * float(each.max()),
            30,
        )

    def tested(self) -> Tested:
        """The effect with its interval, which costs ten times what `value` and `p` do."""
        return Tested(self.value, self.p, self.limit(-1), self.limit(1))

    def log_density(self, effects: Floats) -> Floats:
        """The log likelihood of each effect, up to a constant."""
        kept = self.weights > 0
        t = (effects[:, None] - self.centres[kept]) / self.errors[kept]
        logs = np.log(self.weights[kept]) - np.log(self.errors[kept])
        return log_sum(logs - (self.df + 1) / 2 * np.log1p(t * t / self.df))

    def factor(self, width: float, direction: int = 0, unit: float | None = None) -> float:
        """log10 of the Bayes factor for an effect against none, under a Cauchy prior.

        Half of the prior is within `width` units of zero. `direction` keeps one side of it.
        """
        scale, stretch = width * (unit or self.unit), np.sinh(np.linspace(-10, 10, 301))
        error = float(self.weights @ self.errors)
        effects = np.unique(np.r_[scale * stretch, error * stretch, self.value + error * stretch])
        effects = effects[direction * effects >= 0]
        logs = self.log_density(effects) - np.log(math.pi * scale * (1 + (effects / scale) ** 2))
        area = np.trapezoid(np.exp(logs - logs.max()), effects) * (2 if direction else 1)
        return float(logs.max() + math.log(area) - self.log_density(np.zeros(1))[0]) / LN10


def fit(
    y: Floats,
    term: ArrayLike,
    others: Sequence[ArrayLike] = (),
    at: Floats | None = None,
    *,
    least_spread: float = 0.0,
    prior: Prior = FLAT,
) -> Fit | None:
    """The effect of `term` on `y`, allowing for a constant and for `others`.

    `at` places each value in time, ascending, with 1 the usual step. `least_spread` is noise that
    is known to be there, such as that of counting. None means that the data cannot say: nothing
    is left over to measure the noise with, or the other terms already account for this one.
    """
    column = np.asarray(term, dtype=float)
    basis, length = _basis(len(y), [*others, column])
    df = len(y) - basis.shape[1]
    if df < 1 or not length:
        return None
    centred = y - y.mean()
    loadings = basis.T @ centred
    left = centred - basis @ loadings
    # A series that fits exactly is given noise just above floating-point error.
    exact = TIE * (float(np.abs(centred).max()) or 1.0) + 1e-13 * float(np.abs(y).max())
    spread = max(math.sqrt(left @ left / df), exact)
    products, log_scale = _whitened(np.column_stack([basis, left / spread]), at)
    products[:, -1, -1] += TIE * products[:, -2, -2]
    root = np.linalg.cholesky(products)
    logs = np.log(np.diagonal(root, axis1=1, axis2=2))
    likelihood = log_scale - logs[:, :-1].sum(axis=1) - df * logs[:, -1]
    posterior = likelihood + prior.logs
    weights = np.exp(posterior - posterior.max())
    value, step = loadings[-1] / length, spread / length / root[:, -2, -2]
    errors = step * root[:, -1, -1] / math.sqrt(df)
    return Fit(
        weights=weights / weights.sum(),
        centres=value + step * root[:, -1, -2],
        errors=np.maximum(errors, max(least_spread, exact) / length),
        df=df,
        plain=t_tested(value, spread / length, df),
        fitted=y - left,
        spread=spread,
        unit=max(spread, least_spread) / float(np.ptp(column)),
        noise=spread * root[:, -1, -1] / math.sqrt(df),
        evidence=float(math.log(weights.sum()) + posterior.max() - df * math.log(spread)),
    )


def _basis(n: int, terms: Sequence[ArrayLike]) -> tuple[Floats, float]:
    """Orthonormal columns for a constant and the terms, and the length new in the last term.

    A term that repeats earlier ones, such as a month that never occurs, is passed over.
    """
    basis, length = np.full((n, 1), 1 / math.sqrt(max(n, 1))), 0.0
    for term in terms:
        new = np.asarray(term, dtype=float)
        whole = float(np.linalg.norm(new))
        for _ in range(2):  # The second pass removes the first one's rounding error.
            new = new - basis @ (basis.T @ new)
        length = float(np.linalg.norm(new))
        if length > 1e-10 * whole:
            basis = np.column_stack([basis, new / length])
        else:
            length = 0.0
    return basis, length


def _whitened(columns: Floats, at: Floats | None) -> tuple[Floats, Floats]:
    """At each φ, the Prais-Winsten cross-products and the log of the transform's determinant.

    Across a gap of d periods the correlation is φ to the power d. Steps of one length share their
    sums, so the data are passed over once, not once for each φ.
    """
    steps = np.ones(len(columns) - 1) if at is None else np.maximum(np.diff(at), 1e-3)
    whole = (np.abs(steps - steps.round()) < TIE) & (steps < 32)
    # Odd lengths are rounded, by under 5%, so that there are few of them.
    steps = np.where(whole, steps.round(), np.exp(np.log(steps).round(1)))
    products = np.tile(np.outer(columns[0], columns[0]), (len(PHI), 1, 1))
    log_scale = np.zeros(len(PHI))
    changes = np.diff(columns, axis=0)
    for step in np.unique(steps):
        change, earlier = changes[steps == step], columns[:-1][steps == step]
        rho = np.abs(PHI) ** step * np.where(PHI < 0, math.cos(math.pi * step), 1)
        # Written in changes, which stay accurate as φ nears 1.
        fade, cross = (1 - rho)[:, None, None], change.T @ earlier
        sums = change.T @ change + fade * (cross + cross.T) + fade**2 * (earlier.T @ earlier)
        products += sums / (fade * (2 - fade))
        log_scale -= len(change) * np.log((1 - rho) * (1 + rho)) / 2
    return products, log_scale
