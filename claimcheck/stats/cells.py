"""Do counts fit their expected shares, or each other? Pearson's test, counted where it is unsafe.

Every case is taken to be independent of the rest. A table has a row for each category; the counts
for a test of fit are one column.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import special

from claimcheck.stats.estimate import LEVEL, LN10, TIE, Floats, Range, boundary, valid_p
from claimcheck.stats.one_rate import at_least

SAFE_CELL = 5
"""With every expected count at least this, the chi-squared curve can be trusted."""
_WORK = 6_000_000  # cells drawn in one test
_MOST_DRAWN_CELLS = 1500
_MOST_DRAWN_CASES = 10**9 - 1  # numpy's limit for hypergeometric draws


@dataclass(frozen=True)
class Cells:
    """Counts and what was expected of them, both as rows by columns.

    `slack` is a way in which a single column may depart from what was expected for free, as when
    a mean was fitted. Its share of the statistic is removed (Dzhaparidze and Nikulin 1974).
    """

    observed: Floats
    expected: Floats
    slack: Floats | None = None

    @classmethod
    def crossed(cls, observed: Floats) -> "Cells":
        """A table against its own margins."""
        return cls(observed, np.outer(observed.sum(1), observed.sum(0)) / observed.sum())

    @property
    def total(self) -> float:
        return float(self.observed.sum())

    @property
    def is_table(self) -> bool:
        return bool(self.observed.shape[1] > 1)

    @property
    def df(self) -> int:
        rows, columns = self.observed.shape
        return int((rows - 1) * max(columns - 1, 1) - (self.slack is not None))

    def pearson(self, counts: Floats) -> Floats:
        """The statistic of one table, or of each of a stack of them."""
        gaps = counts - self.expected
        statistic = (gaps**2 / self.expected).sum((-2, -1))
        if self.slack is not None:
            centred = self.slack - (self.slack * self.expected).sum() / self.total
            statistic -= (gaps * centred).sum((-2, -1)) ** 2 / (self.expected * centred**2).sum()
        return np.asarray(np.maximum(statistic, 0))

    @property
    def statistic(self) -> float:
        return float(self.pearson(self.observed))

    def chi_squared_p(self) -> float:
        return valid_p(special.chdtrc(self.df, self.statistic))

    def likelihood_p(self) -> float:
        """The G-test."""
        g = 2 * special.xlogy(self.observed, self.observed / self.expected).sum()
        return valid_p(special.chdtrc(self.df, max(g, 0)))

    def effect(self) -> Range:
        """Cohen's w, or for a table Cramér's V, with limits from the noncentral chi-squared."""
        statistic, per = self.statistic, self.total * max(min(self.observed.shape) - 1, 1)

        def limit(tail: float) -> float:
            def inside(shift: float) -> bool:
                return beyond(statistic, self.df, shift) <= tail

            return boundary(inside, 0, (math.sqrt(statistic) + 4) ** 2, 50)

        low, value, high = (
            math.sqrt(x / per) for x in (limit(LEVEL / 2), statistic, limit(1 - LEVEL / 2))
        )
        # A fit closer than chance gives would leave no width, so allow what chance alone adds.
        high = max(high, value, math.sqrt(special.chdtri(self.df, 0.5) / per))
        return Range(value, min(low, value), min(high, 1.0) if self.is_table else high)

    def draw(self, draws: int, rng: Generator) -> Floats:
        """Tables made by chance, with the same total and, where numpy can, the same margins."""
        if not self.is_table or self.total > _MOST_DRAWN_CASES:
            shares = self.expected.ravel() / self.expected.sum()
            counts = rng.multinomial(round(self.total), shares, draws)
            return counts.reshape(draws, *self.expected.shape).astype(float)
        return _same_margins(self.observed.astype(np.int64), draws, rng)

    def residuals(self) -> Floats:
        """Each cell's gap in standard errors (Haberman 1973)."""
        variance = self.expected * (1 - self.expected.sum(1, keepdims=True) / self.total)
        if self.is_table:
            variance = variance * (1 - self.expected.sum(0) / self.total)
        return np.asarray((self.observed - self.expected) / np.sqrt(np.maximum(variance, 1e-300)))

    def log10_factor(self, weight: float) -> float:
        """The Bayes factor for shares of their own, with a prior worth `weight` cases a cell.

        The prior is a Dirichlet centred on the expected shares. For a table it is Good's (1976)
        factor, with each row's total fixed.
        """
        counts = self.observed if self.is_table else self.observed.T
        shares = self.expected.sum(0 if self.is_table else 1) / self.total
        prior = weight * len(shares) * shares

        def log_beta(alphas: Floats) -> Floats:
            return np.asarray(special.gammaln(alphas).sum(-1) - special.gammaln(alphas.sum(-1)))

        own = (log_beta(prior + counts) - log_beta(prior)).sum()
        shared = log_beta(prior + counts.sum(0)) - log_beta(prior)
        return float(own - (shared if self.is_table else counts[0] @ np.log(shares))) / LN10


def beyond(statistic: float, df: int, shift: float) -> float:
    """The upper tail of the noncentral chi-squared, by Sankaran's (1963) formula when far out."""
    if statistic + shift < 1e4 and (tail := 1 - special.chndtr(statistic, df, shift)) > 1e-10:
        return float(tail)
    mean, spread = df + shift, df + 2 * shift
    h = 1 - 2 * mean * (df + 3 * shift) / (3 * spread**2)
    p, m = spread / mean**2, (h - 1) * (1 - 3 * h)
    top = (statistic / mean) ** h - (1 + h * p * (h - 1 - (2 - h) * m * p / 2))
    return float(special.ndtr(-top / (h * math.sqrt(2 * p) * (1 + m * p / 2))))


def _same_margins(table: np.typing.NDArray[np.int64], draws: int, rng: Generator) -> Floats:
    """Deals each row's cases from what is left of the columns."""
    tables = np.empty((*table.shape, draws))
    left = np.repeat(table.sum(0)[:, None], draws, axis=1)
    for row, cases in enumerate(table.sum(1)):
        others = left.sum(0)
        for column in range(table.shape[1]):
            others -= left[column]
            dealt = rng.hypergeometric(left[column], others, cases)
            tables[row, column], cases = dealt, cases - dealt
            left[column] -= dealt
    return tables.transpose(2, 0, 1)


def _rarest_pooled(cells: Cells) -> Cells:
    """The commonest categories and one for the rest, chosen without looking at the fit."""
    observed, expected = cells.observed, cells.expected
    shorter = min(*observed.shape, math.isqrt(_MOST_DRAWN_CELLS))
    for _ in ("rows", "columns"):
        most = shorter if len(observed) < observed.shape[1] else _MOST_DRAWN_CELLS // shorter
        order = np.argsort(-expected.sum(1), kind="stable")
        starts = np.arange(min(most, len(order)))
        observed, expected = (np.add.reduceat(x[order], starts).T for x in (observed, expected))
    return Cells(observed, expected)


def simulated(cells: Cells, draws: int, rng: Generator) -> tuple[int, int] | None:
    """How many tables made by chance fit as badly, and of how many. None if too many cases."""
    if cells.total > _MOST_DRAWN_CASES:
        return None
    if cells.observed.size > _MOST_DRAWN_CELLS and cells.slack is None:
        cells = _rarest_pooled(cells)
    draws = min(draws, _WORK // cells.observed.size)
    by_chance = cells.pearson(cells.draw(draws, rng))
    return int((by_chance >= cells.statistic * (1 - TIE) - TIE).sum()), draws


def cell_p(cells: Cells) -> Floats:
    """Each cell's own two-sided p: twice its smaller binomial tail.

    In a table the exact tail is hypergeometric, which varies less, so the binomial is drawn from
    the cell's smaller margin and errs towards caution.
    """
    seen, trials = cells.observed, np.full(cells.observed.shape, cells.total)
    if cells.is_table:
        trials = np.minimum(seen.sum(1, keepdims=True), seen.sum(0))
    share = np.minimum(cells.expected / trials, 1)
    above, below = at_least(seen, trials, share), at_least(trials - seen, trials, 1 - share)
    return np.asarray(np.minimum(1, 2 * np.minimum(above, below)))


def poisson_cells(values: Floats, counts: Floats, open_top: bool) -> tuple[Cells, Floats, float]:
    """Sorted whole `values` against a Poisson law: the cells, where each starts, and the mean.

    With `open_top` the last value means "this many or more". Neighbours are pooled until each cell
    expects five cases, and each end one (Cochran 1954).
    """
    total, top = counts.sum(), values[-1]
    mean = plain = float(values @ counts / total)
    for _ in range(200 if open_top and top and plain else 0):
        inside = mean * _poisson_tail(top - 1, mean) / max(_poisson_tail(top, mean), 1e-300)
        mean = plain + float(max(inside - top, 0) * counts[-1] / total)
    reach = 10 * math.sqrt(mean) + 20
    cuts = np.unique(np.linspace(max(1, mean - reach), mean + reach, 400).astype(np.int64))
    starts, before = [0.0], 0.0
    for cut in cuts[cuts <= top] if open_top else cuts:
        below = total * (1 - _poisson_tail(cut, mean))
        if below - before >= (SAFE_CELL if before else 1) and total - below >= 1:
            starts, before = [*starts, float(cut)], below
    edges = np.array(starts)
    shares = -np.diff([*(_poisson_tail(edge, mean) for edge in edges), 0])
    slopes = -np.diff(
        [*(_poisson_tail(edge - 1, mean) - _poisson_tail(edge, mean) for edge in edges), 0]
    )
    observed = np.bincount(np.searchsorted(edges, values, "right") - 1, counts, len(edges))
    columns = (x[:, None] for x in (observed.astype(float), total * shares, slopes / shares))
    return Cells(*columns), edges, mean


def _poisson_tail(count: float, mean: float) -> float:
    return float(special.gammainc(count, mean)) if count > 0 else 1.0
