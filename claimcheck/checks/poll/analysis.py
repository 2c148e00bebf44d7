"""Measures a lead, a share or a change between polls, and lists the other ways to do it."""

import math
from collections.abc import Iterator
from dataclasses import replace

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.poll.keys import PollKeys
from claimcheck.checks.poll.wave import Wave
from claimcheck.stats import one_rate, rate_tests, two_rates
from claimcheck.stats.estimate import Range, Tested, Z, normal_tested
from claimcheck.stats.two_rates import Counts

USUAL_DESIGN_EFFECT = 1.5
TOTAL_ERROR = 2
"""Election polls miss by about twice their stated margins (Shirani-Mehr and others 2018)."""


def share_range(wave: Wave, name: str) -> Range:
    share = wave.share_of(name) or 0
    return replace(two_rates.rate_range(share * wave.size, wave.size), value=share)


def lead(check: PollKeys, wave: Wave) -> Tested:
    return one_rate.lead_tested(*_pair(check, wave), wave.size)


def _pair(check: PollKeys, wave: Wave) -> tuple[float, float]:
    return wave.share_of(check.first) or 0, wave.share_of(check.rival) or 0


def _count(wave: Wave, name: str) -> tuple[int, int]:
    return round((wave.share_of(name) or 0) * round(wave.size)), round(wave.size)


def _both_polls(check: PollKeys) -> Counts:
    return Counts(*_count(check.now, check.first), *_count(check.before, check.first))


def _around(value: float, span: Range, p: float) -> Tested:
    """Limits found from whole counts, around a gap between shares that were rounded."""
    assert span.low is not None and span.high is not None
    low, high = min(span.low, value), max(span.high, value)
    return Tested(round(value, 12), p, low, high, (high - low) / (2 * Z))


def _ours(check: PollKeys) -> Tested:
    now, share = check.now, check.shares[check.first]
    if check.question == "lead":
        return lead(check, now)
    if check.question == "benchmark":
        assert check.benchmark is not None
        span = share_range(now, check.first)
        gaps = ((end or 0) - check.benchmark for end in (span.value, span.low, span.high))
        p = one_rate.binomial_test(*_count(now, check.first), check.benchmark)
        return _around(share - check.benchmark, Range(*gaps), p)
    if check.question == "change":
        counts = _both_polls(check)
        p = rate_tests.p_value(rate_tests.DIFFERENCE_TESTS["fisher"], counts)
        return _around(
            share - (check.before.share_of(check.first) or 0), two_rates.gap_range(counts), p
        )
    later, earlier = lead(check, now), lead(check, check.before)
    moved = round(later.value - earlier.value, 12)
    return normal_tested(moved, math.hypot(later.se or 0, earlier.se or 0))


def _textbook_error(check: PollKeys) -> float:
    def error(wave: Wave) -> float:
        first, second = _pair(check, wave)
        if check.question in ("lead", "lead_change"):
            return one_rate.lead_error(first, second, wave.size)
        return math.sqrt(first * (1 - first) / wave.size)

    is_change = check.question in ("change", "lead_change")
    return math.hypot(error(check.now), error(check.before) if is_change else 0)


def _by_method(check: PollKeys, ours: Tested) -> Tested | None:
    if check.method == "wald":
        error = _textbook_error(check)
        return normal_tested(ours.value, error) if error else None
    if check.method == "one_margin":
        return normal_tested(ours.value, 0.5 / math.sqrt(check.now.size))
    if check.method == "exact" and check.question == "lead":
        first, second = (_count(check.now, name)[0] for name in (check.first, check.rival))
        return replace(ours, p=one_rate.binomial_test(first, first + second, 0.5))
    return None if check.method and check.question == "lead_change" else ours


def _ratio(check: PollKeys) -> Range | None:
    """The first share over the earlier one or, for a lead, over its rival's."""
    if check.question == "change":
        other, span = check.before.share_of(check.first), two_rates.ratio_range(_both_polls(check))
    elif check.question == "lead":
        counts = (_count(check.now, name)[0] for name in (check.first, check.rival))
        other, span = check.shares[check.rival], one_rate.count_ratio(*counts)
    else:
        return None
    if not other or not span or span.low is None or span.high is None:
        return None
    ratio = check.shares[check.first] / other
    return Range(ratio, min(span.low, ratio), max(span.high, ratio))


def measure(check: PollKeys) -> Measured | None:
    share = {"share": share_range(check.now, check.first)}
    if check.question == "share":
        return None if check.method else Measured.untested("share", share, "present")
    if (test := _by_method(check, _ours(check))) is None:
        return None
    effect = {check.effect: test.span}
    quantities = share | effect if check.question == "benchmark" else effect | share
    if check.rival:
        quantities.setdefault("lead", lead(check, check.now).span)
    asked = check.question == "change" or any(a.form == "ratio" for a in check.claimed.values())
    if asked and (ratio := _ratio(check)):
        quantities["ratio"] = ratio
    return Measured(check.method or check.question, test, quantities)


def variations(check: PollKeys, setting: Setting) -> Iterator[Variation]:
    if check.question == "share":
        return
    yield Variation("method", "wald", {"method": "wald"})
    if check.question == "lead" or check.method == "exact":
        yield Variation("method", "exact", {"method": "exact"})
    if check.question != "benchmark" or check.method == "one_margin":
        yield Variation("method", "one_margin", {"method": "one_margin"}, "wrong_margin")
    if setting.design != "records":
        if check.design_effect is None:
            yield Variation("error", "weighted", {"design_effect": USUAL_DESIGN_EFFECT}, "assumed")
        ours = _ours(check)
        wider = normal_tested(ours.value, TOTAL_ERROR * (ours.se or 0))
        found = Measured("total_error", wider, {check.effect: wider.span})
        yield Variation("error", "total_error", {}, "assumed", measured=found)
    for question in check.questions:
        if question not in (check.question, "share"):
            yield Variation("question", question, {"about": question}, "another_question")
