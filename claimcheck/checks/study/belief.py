"""How far one study should move belief, and how much it is likely to exaggerate."""

import math
from collections.abc import Iterator
from functools import partial

from claimcheck.checks.common import assembly, effect_beliefs, effects
from claimcheck.checks.common.check import Measured
from claimcheck.checks.study.analysis import EVEN_ODDS, Published
from claimcheck.checks.study.keys import LEVELS, StudyKeys
from claimcheck.checks.study.routes import group_sizes
from claimcheck.model.base import Say
from claimcheck.model.findings import BayesFactor, Breakdown, Posterior
from claimcheck.stats import bayes, correlation, reported
from claimcheck.stats.estimate import LEVEL


def _as_t(data: Published, main: Measured) -> tuple[float, float, float] | None:
    """The result as a t statistic, with its size and degrees of freedom, if n is known."""
    found, statistic, way = data.result, data.result.statistic, math.copysign(1, main.test.value)
    n, one_group = sum(found.sizes), found.measure in LEVELS
    if statistic and (statistic.name == "t" or (statistic.name == "f" and statistic.df[0] == 1)):
        df = statistic.df[-1]
        n, one_group = n or int(df + 2 - one_group), one_group or n == df + 1
    elif statistic and statistic.df[:1] > (1,):
        return None
    else:
        df = n - 2 + one_group
    if df < 1:
        return None
    first, second = group_sizes(found) or (n / 2, n / 2)
    size = n if one_group else first * second / (first + second)
    return way * reported.t_of_p(main.test.p, df), size, df


def factors(check: StudyKeys, data: Published, main: Measured, say: Say) -> Iterator[BayesFactor]:
    """Under priors that suit the measure, and then the most that any fair prior could give."""
    if "false_positive_risk" not in main.quantities:
        return
    found, direction = data.result, check.direction if data.way_known else 0
    if data.bound:
        pass
    elif found.measure in effects.RATIO_MEASURES:
        yield from effect_beliefs.factors(main.test, effect_beliefs.ratio_priors(say), direction)
    elif found.measure == "r":
        n = sum(found.sizes) or (found.statistic and sum(found.statistic.df) + 2) or 0
        for name, width in {"any": 1, "modest": 1 / 3}.items() if n > 3 else ():
            log10 = correlation.factor(main.quantities["r"].value, n, width, direction)
            yield BayesFactor(prior=say(f"priors.{name}_r"), log10=log10)
    elif as_t := _as_t(data, main):
        factor = partial(bayes.t_test_factor, *as_t)
        yield from assembly.cauchy_factors(factor, direction, say, either=False)
    if main.test.value * direction >= 0:
        yield BayesFactor(prior=say("priors.ceiling"), log10=reported.largest_factor(main.test.p))


def posteriors(check: StudyKeys, main: Measured, say: Say) -> Iterator[Posterior]:
    """The false-positive risk at its lowest, for ideas more and less likely beforehand."""
    if "false_positive_risk" not in main.quantities:
        return
    best = reported.largest_factor(check.p_of(main))
    for prior in dict.fromkeys((check.prior or EVEN_ODDS, EVEN_ODDS, 0.1, 0.01)):
        yield Posterior(
            statement=say("posterior"),
            prior=say("priors.share", prior=prior),
            probability=reported.false_positive_risk(best, prior),
        )


def _that_matters(check: StudyKeys, data: Published) -> float | None:
    """`matters` on the worked scale, where it can be put there."""
    gap, is_ratio = check.gap_that_matters(), data.result.measure in effects.RATIO_MEASURES
    if not check.matters or is_ratio == (gap is not None):
        return None
    size = abs(check.matters.fraction)
    return gap or abs(math.log(size if check.matters.form == "ratio" else 1 + size))


def power(check: StudyKeys, data: Published, main: Measured, say: Say) -> Iterator[Breakdown]:
    """What a study of this precision would find if the truth were smaller than it reports."""
    se, seen = effect_beliefs.normal_se(main.test), abs(main.test.value)
    if not se or not seen or data.bound or not data.result.measure or not main.tested:
        return
    truths = {"same": seen, "half": seen / 2, "quarter": seen / 4}
    truths |= {"matters": size} if (size := _that_matters(check, data)) else {}
    line = reported.z_of(LEVEL / check.tried)
    rows = []
    for name, truth in truths.items():
        found, times = reported.power_and_exaggeration(truth / se, line)
        cells = say("power.found", found=found), say("power.times", times=times)
        rows.append((say(f"power.{name}"), *cells))
    yield assembly.breakdown("power", ("truth", "found", "times"), rows, say)
