"""How far two rates should move belief, under several priors."""

import math
from functools import partial

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured
from claimcheck.checks.rates.analysis import as_harms
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.model.base import Say
from claimcheck.model.findings import BayesFactor, Posterior
from claimcheck.stats import bayes
from claimcheck.stats.two_rates import Counts

_POSTERIOR_PRIORS = {"uniform": (1.0, 1.0), "jeffreys": (0.5, 0.5)}
_WEIGHTS = {"default": 1, "modest": 3, "small": 10}


def bayes_factors(
    check: RatesKeys, counts: Counts, main: Measured, say: Say
) -> tuple[BayesFactor, ...]:
    harms = as_harms(check, counts)
    events, totals = (harms.a, harms.c), (harms.n, harms.m)
    found: list[tuple[str, float]] = []
    if main.method == "mantel_haenszel":
        if main.test.se and 0 < counts.pooled < 1 and not check.margin:
            # Subgroups leave no two counts to integrate over, so the estimate stands in for them.
            spread = counts.pooled * (1 - counts.pooled)
            size, df = spread / main.test.se**2, sum(totals) - 2
            t = main.test.value / main.test.se
            factor = partial(bayes.t_test_factor, t, size, max(df, 1))
            return assembly.cauchy_factors(factor, check.direction, say, either=False)
    elif check.margin:
        for name, prior in _POSTERIOR_PRIORS.items():
            found.append((name, bayes.margin_factor(events, totals, prior, check.margin)))
    else:
        for name, weight in _WEIGHTS.items():
            prior = bayes.prior_for_rates(counts.pooled, weight)
            rare = name == "default" and not math.isclose(*prior)
            log10 = bayes.rates_factor(events, totals, prior, check.direction)
            found.append(("rare" if rare else name, log10))
        if check.direction:
            either = bayes.rates_factor(events, totals, bayes.prior_for_rates(counts.pooled))
            found.append(("either", either))
    return tuple(BayesFactor(prior=say(f"priors.{name}"), log10=log10) for name, log10 in found)


def posteriors(check: RatesKeys, counts: Counts, main: Measured, say: Say) -> tuple[Posterior, ...]:
    """The chance that the first group is worse by the margin, or that it is the way claimed."""
    if main.method == "mantel_haenszel":
        return ()
    harms = as_harms(check, counts)
    sign = 1 if check.margin else check.direction or (1 if counts.gap >= 0 else -1)
    found = []
    for name, prior in _POSTERIOR_PRIORS.items():
        pair = bayes.updated(prior, harms.a, harms.n), bayes.updated(prior, harms.c, harms.m)
        higher, lower = pair[::sign]
        found.append(
            Posterior(
                statement=say("rates.posterior", higher=sign > 0),
                prior=say(f"priors.{name}"),
                probability=bayes.chance_higher(higher, lower, check.margin),
            )
        )
    return tuple(found)
