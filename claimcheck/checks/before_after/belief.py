"""How far should belief move: towards a change of any size, or of the size that was named?"""

import math

import numpy as np
from scipy import special

from claimcheck.checks.before_after import analysis
from claimcheck.checks.before_after.keys import BeforeAfterKeys
from claimcheck.checks.before_after.split import Split
from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.findings import BayesFactor
from claimcheck.stats.estimate import LN10

_NO_SIGN_OF_MORE = 0.2


def bayes_factors(
    check: BeforeAfterKeys, split: Split, main: Measured, say: Say
) -> tuple[BayesFactor, ...]:
    """With an `effect`, the likelihood ratio for that size comes first.

    Counting luck alone is the leading assumption only where the counts show no sign of more.
    """
    fit = main.detail.fit if main.detail else None
    any_size = assembly.cauchy_factors(fit.factor, check.direction, say) if fit else ()
    if check.effect is None or main.method in ("no_baseline", "untestable"):
        return any_size
    effect, logs = _weighed(check, split, main), {}
    if fit:
        logs["measured"] = float(np.diff(fit.log_density(np.array([0, effect])))[0])
    elif main.test.se:
        logs["assumed"] = effect * (main.test.value - effect / 2) / main.test.se**2
    if split.series.counts and split.control is None:
        later, earlier, exposure = analysis.totals(split, fit)
        # Given the total, the later count is binomial, whatever the underlying rate.
        totals = math.log1p(exposure * math.exp(effect)) - math.log1p(exposure)
        counting = {"counting": later * effect - (later + earlier) * totals}
        logs = counting | logs if fit and _could_be_poisson(split) else logs | counting
    named = (BayesFactor(prior=say(f"priors.{k}"), log10=log / LN10) for k, log in logs.items())
    return (*named, *any_size)


def _weighed(check: BeforeAfterKeys, split: Split, main: Measured) -> float:
    """`effect` on the scale that was tested."""
    level = analysis.expected(split, main.test.value)
    ratio, gap = check.weighed_ratio, check.weighed_gap
    if gap is not None and not split.in_logs:
        return gap
    ratio = ratio or (1 + (gap or 0) / level if level > 0 else 0)
    if ratio <= 0 or (level <= 0 and not split.in_logs):
        cause = "an effect of this size cannot be applied to these figures."
        remedy = 'Give counts a ratio, as "0.5x", and figures near zero a signed change, as "-2".'
        raise InputError(Problem(cause, remedy, ("effect",)))
    return math.log(ratio) if split.in_logs else level * (ratio - 1)


def _could_be_poisson(split: Split) -> bool:
    """Fisher's dispersion test, within the periods before and within those after."""
    series, spread, df = split.series, 0.0, -2
    for side in (split.usual, split.after):
        expected = series.divisor[side] * series.raw[side].sum() / series.divisor[side].sum()
        spread += ((series.raw[side] - expected) ** 2 / np.maximum(expected, 1e-9)).sum()
        df += side.sum()
    return not split.background and bool(special.chdtrc(df, spread) > _NO_SIGN_OF_MORE)
