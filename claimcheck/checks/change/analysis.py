"""Measures one change against a survey's margin, the series' own movement, or an assumed one."""

import math
from dataclasses import replace

from claimcheck.checks.change.keys import ChangeKeys
from claimcheck.checks.change.span import Span
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.stats import change, one_rate
from claimcheck.stats.estimate import Range, Tested, Z, normal_tested

_LARGEST_LOG = 100


def measure(
    check: ChangeKeys, span: Span, setting: Setting, like: Span | None = None
) -> Measured | None:
    """A change that is `like` another borrows its movement, and goes without limits."""
    found = _tested(check, span, setting, like)
    if "yearly" not in check.claimed or "ratio" not in found.quantities:
        return found
    years = span.series.clock.years[span.end] - span.series.clock.years[span.start]
    yearly = found.quantities["ratio"].through(lambda ratio: ratio ** min(1 / years, 12) - 1)
    return replace(found, quantities={**found.quantities, "yearly": yearly})


def _tested(check: ChangeKeys, span: Span, setting: Setting, like: Span | None) -> Measured:
    if check.method == "poisson":
        return _poisson(span)
    if span.error:
        error = span.error / float(span.series.divisor[span.end])
        test = normal_tested(span.gap, error)
        return Measured("margin", test, _quantities(span, test, in_logs=False))
    if movement := (like or span).movement:
        return _against(movement, span, like or span, with_limits=like is None)
    if span.counts:
        test = _counted(span, change.ASSUMED_VARIATION)
        return Measured("assumed", _pointing(test, span), _quantities(span, test, in_logs=True))
    return _as_it_stands(check, span, setting)


def exposure(span: Span) -> float:
    return float(span.series.divisor[span.end] / span.series.divisor[span.start])


def raw_counts(span: Span) -> tuple[int, int]:
    return round(span.series.raw[span.end]), round(span.series.raw[span.start])


def _counted(span: Span, variation: float) -> Tested:
    return change.two_counts(*raw_counts(span), variation, exposure(span))


def _pointing(test: Tested, span: Span) -> Tested:
    """The half added to small counts must not turn the direction of a change per head."""
    return test if test.value * span.gap > 0 else Tested(span.gap, 1.0)


def _against(movement: change.Movement, span: Span, like: Span, *, with_limits: bool) -> Measured:
    (y, in_logs), at = like.steadied, span.series.clock.steps
    least = (_counted(span, 0).se or 0) if span.counts else _rounding(like)
    fit = movement.of(float(y[span.end] - y[span.start]), at[span.end] - at[span.start], least)
    test = fit.tested() if with_limits else Tested(fit.value, fit.p)
    quantities = _quantities(span, test, in_logs=in_logs)
    return Measured("movement", _pointing(test, span), quantities, detail=fit)


def _rounding(span: Span) -> float:
    """Figures that line up neatly still differ by what was rounded off them."""
    raw = span.series.raw[[span.start, span.end]]
    error = span.rounded_to / math.sqrt(6)
    return error / float(raw.max() if span.steadied[1] else span.series.divisor[span.end])


def _poisson(span: Span) -> Measured:
    later, earlier = raw_counts(span)
    p = one_rate.binomial_test(later, later + earlier, exposure(span) / (1 + exposure(span)))
    ratio = one_rate.count_ratio(later, earlier, exposure(span))
    ends = (math.log(end) if end else None for end in ((ratio.low, ratio.high) if ratio else ()))
    quantities = _quantities(span, Tested(0, p, *ends), in_logs=True)
    return Measured("poisson", Tested(span.gap, p), quantities)


def _as_it_stands(check: ChangeKeys, span: Span, setting: Setting) -> Measured:
    """Two or three figures cannot show what is ordinary. In records, the change is a fact."""
    test = Tested(span.gap, 1.0, span.gap, span.gap)
    exact = Measured("figures", replace(test, p=0), _quantities(span, test, in_logs=False))
    open_question = setting.design != "records" or check.expectation == "chance"
    outcome = "unclear" if open_question else check.outcome_of(exact, setting.thresholds)
    quantities = {name: Range(each.value) for name, each in exact.quantities.items()}
    return Measured("figures", Tested(span.gap, 1.0), quantities, outcome=outcome, tested=False)


def _quantities(span: Span, test: Tested, *, in_logs: bool) -> dict[str, Range]:
    """The change as stated, with the test's limits put on each scale."""
    gap, base = span.gap, span.earlier
    low, high = test.low, test.high
    if low is not None and high is not None:
        if in_logs:
            # From a count of zero, the half that was added to it stands in as the base.
            start = base or 0.5 / float(span.series.divisor[span.start])
            low, high = (start * math.expm1(min(end, _LARGEST_LOG)) for end in (low, high))
        low, high = min(low, gap), max(high, gap)
    difference = Range(gap, low, high)
    if span.ratio is None:
        return {"difference": difference}
    ends = [None if end is None else max(end / base, -1) for end in (low, high)]
    return {
        "percent": Range(gap / base, *ends),
        "difference": difference,
        "ratio": Range(span.ratio, *(None if end is None else 1 + end for end in ends)),
    }


def ordinary_error(main: Measured) -> float | None:
    """The standard error that would give the test's interval, on the test's own scale."""
    low, high = main.test.low, main.test.high
    return None if low is None or high is None else (high - low) / (2 * Z)
