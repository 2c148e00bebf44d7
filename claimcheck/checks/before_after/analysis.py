"""Did a series step up or down at a known date, beyond what it was doing anyway?"""

import math
from dataclasses import replace

import numpy as np

from claimcheck.checks.before_after.keys import BeforeAfterKeys
from claimcheck.checks.before_after.split import ENOUGH_FOR_TREND, TRIGGER, Split
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.clock import Clock
from claimcheck.checks.common.columns import combined
from claimcheck.checks.common.series import Series, Working
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import change, one_rate, series
from claimcheck.stats.estimate import TIE, Range, Tested
from claimcheck.stats.series import Fit

_LARGEST_LOG = 50


def prepare(check: BeforeAfterKeys, rows: Rows, setting: Setting) -> Split:
    whole = check.series(rows, setting)
    window = whole.clock.between(check.from_, check.to, setting.say)
    clock = whole.clock[window]
    at = clock.within(check.at, "at").start
    if not 0 < at < len(clock):
        first, last = (clock.name(end, setting.say) for end in (0, -1))
        cause = f'there are no figures {"after" if at else "before"} "{check.at}".'
        remedy = f'"at" is the first period after the change. The rows run from {first} to {last}.'
        raise InputError(Problem(cause, remedy, ("at",)))
    control = None
    if check.control:
        codes = Clock.of(rows, check.time)[1]
        control = check.scale * combined(rows.numbers[check.control], codes, check.combine)[window]
        if check.counts and (control.min() < 0 or not control[:at].any()):
            cause = "the control's counts are negative, or all zero before the change."
            raise InputError(Problem(cause, "Use a busier place, or none.", ("control",)))
    trigger = TRIGGER * check.picked_for_being_bad
    trend = control is None and at >= ENOUGH_FOR_TREND
    split = Split(whole, window, at, control, trend, trigger=trigger)

    def fits(candidate: Series) -> bool:
        return check.claims_one_of(measure(replace(split, whole=candidate), bounded=False))

    return replace(split, whole=whole.on(check.basis(whole, setting.claim, fits)))


def measure(split: Split, method: str | None = None, *, bounded: bool = True) -> Measured:
    """The test is of the log ratio if the split is `in_logs`, and of the difference otherwise."""
    if not (split.has_baseline or method):
        # A return to normal could account for any of the plain change.
        plain = measure(replace(split, trigger=0), bounded=bounded).test
        ends = () if plain.low is None else (min(plain.low, 0), max(plain.high or 0, 0))
        return _measured(split, "no_baseline", Tested(_gap_in_y(split), 1, *ends))
    if method == "t_test":
        split = replace(split, trend=False, seasons=False, trigger=0)
    term, steps = split.after.astype(float), split.series.clock.steps
    fit = series.fit(split.y, term, split.others, steps, least_spread=split.least_spread)
    if fit is None:
        return _too_few(split, method)
    if method == "poisson":
        test = _counted(split, fit)
    elif method:
        test = fit.plain if fit.value else Tested(0, 1)
    else:
        test = fit.tested() if bounded and np.ptp(split.y) else Tested(fit.value, fit.p)
        test = _wider(test, _counted(split, fit)) if split.series.counts else test
    working = Working(fit, split.y, term, split.others)
    return _measured(split, method or "series", test, working)


def _too_few(split: Split, method: str | None) -> Measured:
    """With no history, counts are allowed an assumed variation. Other figures cannot be tested."""
    split = replace(split, trend=False, seasons=False)
    if not split.series.counts:
        return _measured(split, "untestable", Tested(_gap_in_y(split), 1))
    if method == "poisson":
        return _measured(split, method, _counted(split, None))
    later, earlier, exposure = totals(split, None)
    variation = change.ASSUMED_VARIATION
    if split.control is not None:
        variation = math.sqrt(variation**2 + (1 / (split.control + 0.5)).mean())
    return _measured(split, "two_counts", change.two_counts(later, earlier, variation, exposure))


def _gap_in_y(split: Split) -> float:
    return float(split.y[split.after].mean() - split.y[split.usual].mean())


def totals(split: Split, fit: Fit | None) -> tuple[int, int, float]:
    """The counts after and before, and the ratio between them that no change would give."""
    expected = split.series.divisor * np.exp(split.control_modelled)
    if fit and split.background:
        expected = expected * np.exp(fit.fitted - fit.plain.value * split.after)
    later, earlier = (round(split.series.raw[side].sum()) for side in (split.after, split.usual))
    return later, earlier, float(expected[split.after].sum() / expected[split.usual].sum())


def _counted(split: Split, fit: Fit | None) -> Tested:
    """The exact test for counts that vary only by the luck of counting, as a log ratio."""
    later, earlier, exposure = totals(split, fit)
    p = one_rate.binomial_test(later, later + earlier, exposure / (1 + exposure))
    value = math.log((later + 0.5) / (earlier + 0.5) / exposure) if later + earlier else 0.0
    span = one_rate.count_ratio(later, earlier, exposure)
    if span is None:
        return Tested(value, p)
    logs = span.through(lambda ratio: math.log(ratio) if ratio else -_LARGEST_LOG)
    return Tested(value, p, logs.low, logs.high)


def _wider(test: Tested, exact: Tested) -> Tested:
    """The more cautious of the two, since a few counts can be alike by luck."""
    low, high = test.low, test.high
    if low is not None and high is not None:
        if exact.low is None or exact.high is None:
            low, high = (low if exact.p < test.p or low < 0 else -_LARGEST_LOG), _LARGEST_LOG
        else:
            low, high = min(low, exact.low), max(high, exact.high)
    return Tested(test.value, max(test.p, exact.p), low, high)


def expected(split: Split, effect: float) -> float:
    """The average that the later periods would have had with no change.

    With nothing to allow for it is the earlier average, so that the figures quoted are raw ones.
    """
    values, control = split.series.values, split.control
    after, level = split.means(values)[0], float(values[split.usual].mean())
    if control is not None:
        later, earlier = control[split.after].mean(), control[split.usual].mean()
        if split.in_logs and not earlier * later:
            later, earlier = later + 0.5, earlier + 0.5
        level = float(level * later / earlier if split.in_logs else level + later - earlier)
    if not split.background and (
        (after - level) * effect > 0 or abs(after - level) <= TIE * abs(after)
    ):
        return level
    if not split.in_logs:
        return after - effect
    return (after or float(np.exp(split.series.logs[split.after].mean()))) / math.exp(effect)


def _measured(split: Split, method: str, test: Tested, working: Working | None = None) -> Measured:
    after, before = split.means(split.series.values)
    level = expected(split, test.value)
    if split.in_logs:
        base = level or float(np.exp(split.series.logs[split.usual].mean()))
        limits = test.span.through(lambda log: base * math.expm1(min(log, _LARGEST_LOG)))
        limits = replace(limits, high=None) if (test.high or 0) >= _LARGEST_LOG else limits
    else:
        limits = test.span
    gap = after - level if abs(after - level) > TIE * abs(after) else 0.0
    low = None if limits.low is None else min(limits.low, gap)
    high = None if limits.high is None else max(limits.high, gap)
    quantities = {"difference": Range(gap, low, high)}
    has_zero = split.series.values.min() >= 0
    if has_zero and level > 0:
        ratio = quantities["difference"].through(lambda gap: max(0, 1 + gap / level))
        quantities = {"ratio": ratio} | quantities
    if split.others or split.control is not None:
        quantities |= {"raw_ratio": Range(after / before)} if has_zero and before > 0 else {}
        quantities |= {"raw_difference": Range(after - before)}
    quantities |= {"before": Range(before), "after": Range(after)}
    return Measured(method, test if gap else replace(test, value=0), quantities, detail=working)
