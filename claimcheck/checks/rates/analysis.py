"""Measures two rates by one method, and lists the other methods."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from scipy import special

from claimcheck.checks.common import subgroups
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import Tally
from claimcheck.stats import rate_tests, two_rates
from claimcheck.stats.estimate import Range, Tested, Z, valid_p
from claimcheck.stats.strata import mantel_haenszel
from claimcheck.stats.two_rates import Counts


def default_method(check: RatesKeys) -> str:
    return "miettinen_nurminen" if check.margin else "fisher"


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
    method = check.source_fork or default_method(check)
    if (p := p_value(check, method, data.counts)) is None:
        return None
    quantities = crude_quantities(data.counts)
    gap = quantities["difference"]
    assert gap.low is not None and gap.high is not None
    test = Tested(gap.value, p, gap.low, gap.high, (gap.high - gap.low) / (2 * Z))
    measured = Measured(method, test, quantities, margin_p=1 - p if check.margin else None)
    if method == "unconditional":
        return measured
    harms, alpha = as_harms(check, data.counts), setting.thresholds.chance
    rate = rate_tests.false_alarm_rate(_tests(check)[method], harms, check.margin, alpha)
    return replace(measured, false_alarm_rate=rate)


def adjusted(check: RatesKeys, data: Tally) -> Measured:
    found = mantel_haenszel(list(data.strata.values()))
    gap, p, beyond = found.gap, found.p, None
    if check.margin:
        harm = -gap.value if check.better == "higher" else gap.value
        p = valid_p(special.ndtr((harm - check.margin) / found.gap_se)) if found.gap_se else 0.5
        beyond = 1 - p
    return Measured(
        "mantel_haenszel",
        Tested(gap.value, p, gap.low, gap.high, found.gap_se or None),
        _defined(ratio=found.ratio, difference=gap, odds_ratio=found.odds_ratio),
        margin_p=beyond,
    )


def variations(check: RatesKeys, data: Tally, setting: Setting) -> Iterator[Variation]:
    leads_adjusted = check.changed(method=None).leads_adjusted(setting)
    for method in (*_tests(check), "unconditional"):
        if method == check.source_fork or not leads_adjusted:
            ours = method == default_method(check)
            no_vote = "crude" if leads_adjusted else "ours" if ours else ""
            yield Variation("method", method, {"method": method}, no_vote)
    if check.within:
        yield from subgroups.variations(leads_adjusted)
