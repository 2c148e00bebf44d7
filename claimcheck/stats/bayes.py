"""How far should belief move? Bayes factors and posteriors, by integration and in logs.

`direction` is 1 or -1 for a claim that the first side is higher or lower, and 0 for either.
"""

import math

import numpy as np
from scipy import special

from claimcheck.stats.estimate import LN10, SMALLEST_P, Floats, Tested

Beta = tuple[float, float]
WIDTHS = {"default": math.sqrt(0.5), "small": 0.2, "large": 1.4}
"""Cauchy priors on a standardised effect: half of effects are smaller than this."""
KNOWN_ERROR = 1e6
"""Degrees of freedom that make a t-test a z-test."""


def log_sum(logs: Floats) -> Floats:
    """The log of a sum along the last axis, from the logs of its terms."""
    top = logs.max(-1)
    return np.asarray(top + np.log(np.exp(logs - top[..., None]).sum(-1)))


def t_with(test: Tested, df: float) -> float:
    """The t statistic that has this test's sign and two-sided p."""
    return math.copysign(special.stdtrit(df, max(test.p, 1e-100) / 2), test.value)


def t_test_factor(t: float, size: float, df: float, width: float, direction: int = 0) -> float:
    """log10 of the Bayes factor under a Cauchy prior on the standardised effect.

    `size` is n, or n₁n₂/(n₁+n₂) for two groups (Rouder and others 2009). The Cauchy is a mixture
    of normals with variance g; given g, the effect's sign follows a t distribution.
    """
    log_g, step = np.linspace(-14, 16 + math.log1p(t * t / size), 500, retstep=True)
    g = np.exp(log_g)
    shrink = 1 / (1 + size * g)
    logs = math.log(width * step / math.sqrt(2 * math.pi)) - log_g / 2 - width**2 / (2 * g)
    logs += np.log(shrink) / 2 + (df + 1) / 2 * (
        math.log1p(t * t / df) - np.log1p(t * t * shrink / df)
    )
    if direction:
        reach = direction * t * np.sqrt((1 - shrink) * (df + 1) / (df + t * t * shrink))
        logs += math.log(2) + _log_t_cdf(reach, df + 1)
    return float(log_sum(logs)) / LN10


def _log_t_cdf(x: Floats, df: float) -> Floats:
    cdf = special.stdtr(df, x)
    density = -special.betaln(df / 2, 0.5) - math.log(df) / 2 - (df + 1) / 2 * np.log1p(x * x / df)
    far_tail = density + np.log((df + x * x) / (df * np.maximum(np.abs(x), 1)))
    return np.where(cdf > SMALLEST_P, np.log(np.maximum(cdf, SMALLEST_P)), far_tail)


def updated(prior: Beta, events: int, total: int) -> Beta:
    return prior[0] + events, prior[1] + total - events


def _variance(beta: Beta) -> float:
    return beta[0] * beta[1] / (sum(beta) ** 2 * (sum(beta) + 1))


def chance_higher(first: Beta, second: Beta, by: float = 0.0) -> float:
    """The probability that the first rate exceeds the second by more than `by`."""
    if _variance(first) < _variance(second):
        # Integrate over the narrower one, by taking both rates' complements.
        return chance_higher(second[::-1], first[::-1], by)
    a, b = second
    logits = math.log(a / b) + math.sqrt(1 / a + 1 / b) * np.linspace(-40, 40, 4001)
    logs = a * special.log_expit(logits) + b * special.log_expit(-logits)
    weights = np.exp(logs - logs.max())
    room = np.clip(special.expit(-logits) - by, 0, 1)
    above = special.betainc(first[1], first[0], room)
    return float(min(1.0, weights @ above / weights.sum()))


def rates_factor(
    events: tuple[int, int], totals: tuple[int, int], prior: Beta, direction: int = 0
) -> float:
    """log10 of the Bayes factor for two rates against one shared rate (Gunel and Dickey 1974)."""
    first, second = (updated(prior, e, n) for e, n in zip(events, totals, strict=True))
    shared = 2 * prior[0] - 1, 2 * prior[1] - 1
    prior_at_no_gap = special.betaln(*shared) - 2 * special.betaln(*prior)
    both = updated(shared, sum(events), sum(totals))
    log = prior_at_no_gap + special.betaln(*first) + special.betaln(*second) - special.betaln(*both)
    if direction:
        tail = chance_higher(first, second) if direction > 0 else chance_higher(second, first)
        if tail > SMALLEST_P:
            log += math.log(2 * tail)
        else:
            # Far into the wrong tail, its mass is the density at no gap times variance / gap.
            gap = abs(first[0] / sum(first) - second[0] / sum(second))
            log = prior_at_no_gap + math.log(2 * (_variance(first) + _variance(second)) / gap)
    return float(log) / LN10


def margin_factor(
    events: tuple[int, int], totals: tuple[int, int], prior: Beta, margin: float
) -> float:
    """log10 of the Bayes factor for the first rate's excess being under `margin`, not over."""

    def log_odds(first: Beta, second: Beta) -> float:
        inside, beyond = chance_higher(second, first, -margin), chance_higher(first, second, margin)
        return math.log10(max(inside, SMALLEST_P)) - math.log10(max(beyond, SMALLEST_P))

    first, second = (updated(prior, e, n) for e, n in zip(events, totals, strict=True))
    return log_odds(first, second) - log_odds(prior, prior)


def prior_for_rates(pooled: float, weight: float = 1.0) -> Beta:
    """Uniform, unless the outcome is rare: then centred on five times the pooled rate.

    A uniform prior spends nearly all its weight on rates that a rare event never has, and so
    reports strong evidence for chance from 20 against 40 cases in 10,000 each.
    """
    mean = min(0.5, 5 * max(min(pooled, 1 - pooled), 1e-12)) if 0 < pooled < 1 else 0.5
    rare = weight, weight * (1 - mean) / mean
    return rare if pooled <= 0.5 else rare[::-1]
