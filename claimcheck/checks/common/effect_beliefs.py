"""How far a published effect should move belief, under normal priors about no effect."""

import math
from collections.abc import Mapping

from claimcheck.model.base import Say
from claimcheck.model.findings import BayesFactor, Posterior, Role
from claimcheck.stats import reported
from claimcheck.stats.estimate import Tested, Z
from claimcheck.stats.trial_beliefs import Belief

Priors = Mapping[str, float]
"""Normal priors about no effect: the words for each, and its standard deviation."""


def ratio_priors(say: Say) -> Priors:
    """Each puts 95% of ratios within a number of times of 1, either way."""
    return {say("effects.priors.ratio", times=t): math.log(t) / Z for t in (3, 1.4, 10)}


def gap_priors(usual: float, role: Role, say: Say) -> Priors:
    reaches = {reach: say(f"format.{role}", value=reach) for reach in (usual, usual / 3, usual * 3)}
    return {say("effects.priors.gap", reach=text): reach / Z for reach, text in reaches.items()}


def normal_se(test: Tested) -> float | None:
    """The standard error at which a normal curve gives the test's own p, whatever its tails."""
    z = reported.z_of(test.p)
    return abs(test.value) / z if test.value and 0.1 < z < 30 else test.se


def factors(test: Tested, priors: Priors, direction: int) -> tuple[BayesFactor, ...]:
    return tuple(
        BayesFactor(prior=words, log10=reported.normal_factor(test.value, se, width, direction))
        for words, width in priors.items()
        if (se := normal_se(test))
    )


def beliefs(test: Tested, priors: Priors, say: Say) -> dict[str, Belief]:
    """What to believe of the effect with no view beforehand, and under each prior."""
    if not (se := normal_se(test)):
        return {}
    widths = {say("effects.priors.flat"): math.inf, **priors}
    return {
        words: Belief.normal(*reported.shrunk(test.value, se, w)) for words, w in widths.items()
    }


def posteriors(found: Mapping[str, Belief], side: int, say: Say) -> tuple[Posterior, ...]:
    statement = say("effects.posterior", higher=side >= 0)
    return tuple(
        Posterior(
            statement=statement,
            prior=words,
            probability=belief.higher if side >= 0 else 1 - belief.higher,
        )
        for words, belief in found.items()
    )
