"""Measures two rates by one method, and lists the other methods."""

from collections.abc import Iterator
from functools import lru_cache

from claimcheck.checks.common import subgroups
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import Tally
from claimcheck.stats import rate_tests, strata, two_rates
from claimcheck.stats.estimate import Range, Tested, Z
from claimcheck.stats.two_rates import Counts


def default_method(check: RatesKeys, counts: Counts, setting: Setting) -> str:
    """With a margin, the score test, unless on counts this small it would cry wolf."""
    if not check.margin:
        return "fisher"
    unsafe = setting.thresholds.cries_wolf(
        _false_alarms(check, "miettinen_nurminen", counts, setting)
    )
    exact = unsafe and p_value(check, "unconditional", counts) is not None
    return "unconditional" if exact else "miettinen_nurminen"


def _false_alarms(check: RatesKeys, method: str, counts: Counts, setting: Setting) -> float | None:
    """None for the unconditional test, which by its construction never has too many."""
    if method == "unconditional":
        return None
    harms, alpha = as_harms(check, counts), setting.thresholds.chance
    return rate_tests.false_alarm_rate(_tests(check)[method], harms, check.margin, alpha)


def _beyond_margin(check: RatesKeys, counts: Counts) -> float:
    """The p-value for the gap being past the margin. It must also be clear of no gap at all."""
    inside = p_value(check, "miettinen_nurminen", counts) or 0
    return max(1 - inside, rate_tests.p_value(rate_tests.DIFFERENCE_TESTS["fisher"], counts) / 2)


def _tests(check: RatesKeys) -> dict[str, rate_tests.Test]:
    return rate_tests.MARGIN_TESTS if check.margin else rate_tests.DIFFERENCE_TESTS


def as_harms(check: RatesKeys, counts: Counts) -> Counts:
    """The counts of the bad outcome, which is the one that a margin limits."""
    return counts.non_events() if check.margin and check.better == "higher" else counts


def _defined(**quantities: Range | None) -> dict[str, Range]:
    return {name: span for name, span in quantities.items() if span is not None}


@lru_cache(maxsize=8)
def crude_quantities(counts: Counts) -> dict[str, Range]:
    """With no events in the second group there is no ratio, and the difference leads."""
    return _defined(
        ratio=two_rates.ratio_range(counts),
        difference=two_rates.gap_range(counts),
        odds_ratio=two_rates.odds_ratio_range(counts),
    )


def p_value(check: RatesKeys, method: str, counts: Counts) -> float | None:
    harms = as_harms(check, counts)
    if method == "unconditional":
        return rate_tests.unconditional(harms, check.margin)
    return rate_tests.p_value(_tests(check)[method], harms, check.margin)


def measure(check: RatesKeys, data: Tally, setting: Setting) -> Measured | None:
    if check.leads_adjusted(setting):
        return adjusted(check, data)
    method = check.source_fork or default_method(check, data.counts, setting)
    if (p := p_value(check, method, data.counts)) is None:
        return None
    quantities = crude_quantities(data.counts)
    gap = quantities["difference"]
    assert gap.low is not None and gap.high is not None
    test = Tested(gap.value, p, gap.low, gap.high, (gap.high - gap.low) / (2 * Z))
    return Measured(
        method,
        test,
        quantities,
        margin_p=_beyond_margin(check, data.counts) if check.margin else None,
        false_alarm_rate=_false_alarms(check, method, data.counts, setting),
    )


def adjusted(check: RatesKeys, data: Tally) -> Measured:
    found = data.like_with_like
    gap, p, beyond = found.gap, found.p, None
    if check.margin:
        p = strata.margin_p(
            [as_harms(check, counts) for counts in data.strata.values()], check.margin
        )
        beyond = 1 - p
    return Measured(
        "mantel_haenszel",
        Tested(gap.value, p, gap.low, gap.high, found.gap_se or None),
        _defined(ratio=found.ratio, difference=gap, odds_ratio=found.odds_ratio),
        margin_p=beyond,
    )


def variations(check: RatesKeys, data: Tally, setting: Setting) -> Iterator[Variation]:
    leads_adjusted = check.changed(method=None).leads_adjusted(setting)
    ours = default_method(check, data.counts, setting)
    for method in (*_tests(check), "unconditional"):
        if method == check.source_fork or not leads_adjusted:
            no_vote = "crude" if leads_adjusted else "ours" if method == ours else ""
            yield Variation("method", method, {"method": method}, no_vote)
    if check.within:
        yield from subgroups.variations(leads_adjusted)
