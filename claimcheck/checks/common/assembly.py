"""Turns measurements into the records of a finding, the same way for every kind."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from claimcheck.checks.common.check import Check, Measured, Setting, Variation
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import (
    Chance,
    Fact,
    Finding,
    Fork,
    Phrasing,
    Quantity,
    Rival,
    Role,
)
from claimcheck.stats.estimate import Range

_RULED_OUT_BY_RANDOMIZING = ("third_factor", "selection")


def quantity(span: Range, role: Role, label: str, say: Say) -> Quantity:
    """A number with the text that the memo prints for it."""
    low, high = (None if end is None else float(end) for end in (span.low, span.high))
    ends = [None if end is None else say(f"format.{role}", value=end) for end in (low, high)]
    return Quantity(
        value=span.value,
        low=low,
        high=high,
        role=role,
        label=label,
        text=say(f"format.{role}", value=span.value),
        range_text=say("format.range", low=ends[0], high=ends[1]),
    )


def fact(span: Range | float, role: Role, label: str, say: Say, **whose: Any) -> Fact:
    span = span if isinstance(span, Range) else Range(span)
    return Fact(**dict(quantity(span, role, label, say)), **whose)


def fork(
    check: Check[Any],
    variation: Variation,
    measured: Measured,
    main: Measured,
    setting: Setting,
    say: Say,
) -> Fork:
    """`check` is the changed one, and `say` the main analysis's voice."""
    headline = next(iter(main.quantities))
    values = {name: float(span.value) for name, span in measured.quantities.items()}
    reason, rate = variation.no_vote, measured.false_alarm_rate
    ceiling = setting.thresholds.chance * setting.thresholds.false_alarm_excess
    if not reason and rate is not None and rate > ceiling:
        reason = "cries_wolf"
    sizes = measured.quantities.values()
    if (
        not reason
        and check.size_of(main) == "too_small"
        and all(span.low is None for span in sizes)
    ):
        reason = "no_interval"
    gap = values.get("difference")
    return Fork(
        id=variation.id,
        choice=variation.choice,
        label=say(
            f"{check.kind}.forks.{variation.id}",
            hits=measured.hits,
            draws=measured.draws,
            exact=bool(measured.shuffled and measured.shuffled.exact),
            one_sided=measured.one_sided,
        ),
        outcome=check.outcome_of(measured, setting.thresholds),
        value=values.get(headline),
        p=check.p_of(measured),
        p_alone=measured.test.p,
        direction=int(np.sign(measured.test.value)),
        text="" if gap is None else say(f"{check.kind}.gap", value=gap),
        votes=not reason,
        note=say(f"no_vote.{reason}") if reason else "",
        caveat=say(f"caveat.{variation.caveat}") if variation.caveat else "",
        quantities=values,
        false_alarm_rate=rate,
    )


def _chance(check: Check[Any], main: Measured, say: Say) -> Chance:
    shuffled = main.shuffled
    chance = Chance(
        p=main.test.p,
        tried=check.comparisons(main),
        one_sided=main.margin_p is not None,
        hits=main.hits,
        draws=main.draws,
        exact=bool(shuffled and shuffled.exact),
    )
    key = "margin" if chance.one_sided else "counted" if main.draws else "calculated"
    text = say(f"chance.{key}", **dict(chance))
    if chance.tried > 1:
        text += " " + say("chance.tried", tried=chance.tried, p=check.p_of(main))
    return chance.model_copy(update={"text": text})


def phrasing(
    check: Check[Any], family: str, main: Measured, setting: Setting, say: Say, **values: Any
) -> Phrasing:
    """From the kind's `[kind.family]` sentences: one for each outcome, and the plain one."""
    outcome = check.outcome_of(main, setting.thresholds)
    if main.margin_p is None and outcome == "reversed":
        outcome = "present"
    test = main.test
    values |= {"gap": test.value, "low": test.low, "high": test.high}

    def sentence(name: str) -> str:
        return say(f"{check.kind}.{family}.{name}", **values)

    # A 95% range can exclude zero when the test, or the allowance for `tried`, says "unclear".
    excludes_zero = (test.low or 0) * (test.high or 0) > 0
    at_odds = (
        main.margin_p is None and outcome != "absent" and excludes_zero != (outcome == "present")
    )
    bounded = test.low is not None and test.high is not None and not at_odds
    return Phrasing(
        question=sentence("question"),
        plain_headline=sentence("plain_headline"),
        plain=sentence("plain"),
        found_headline=sentence(f"{outcome}_headline"),
        found=sentence(outcome),
        uncertainty=sentence("uncertainty") if bounded else "",
        method=say(f"{check.kind}.for_readers.{main.method}", **values),
    )


def finding(
    check: Check[Any],
    main: Measured,
    setting: Setting,
    say: Say,
    *,
    roles: Mapping[str, Role],
    flags: Sequence[Flag],
    **rest: Any,
) -> Finding:
    """Fills in what follows from the measurement; `rest` is what is particular to the kind."""
    factors = rest.get("bayes_factors")
    name = f"{check.kind}.quantities"
    return Finding(
        id=check.id,
        kind=check.kind,
        method=main.method,
        outcome=check.outcome_of(main, setting.thresholds),
        expect=check.expectation,
        quantities={
            key: quantity(span, roles[key], say(f"{name}.{key}"), say)
            for key, span in main.quantities.items()
        },
        headline=next(iter(main.quantities)),
        standard_error=main.test.se,
        p=check.p_of(main),
        log10_bayes_factor=factors[0].log10 if factors else None,
        flags=tuple(flags),
        size=check.size_of(main),
        source_method=check.source_fork,
        chance=_chance(check, main, say),
        rivals=tuple(
            Rival(
                id=rival,
                text=say(f"rivals.{rival}.text"),
                test=say(f"rivals.{rival}.test"),
                ruled_out_by_randomizing=rival in _RULED_OUT_BY_RANDOMIZING,
            )
            for rival in check.rival_ids
        ),
        **rest,
    )
