"""Turns measurements into the records of a finding, the same way for every kind."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from claimcheck.checks.common.check import Check, Measured, Setting, Variation
from claimcheck.model.audit import Flag, LeftOut, RowCount
from claimcheck.model.base import Say
from claimcheck.model.findings import (
    Avoid,
    BayesFactor,
    Breakdown,
    Chance,
    Fact,
    Finding,
    Fork,
    Phrasing,
    Quantity,
    Rival,
    Role,
    Weakness,
)
from claimcheck.stats.bayes import WIDTHS
from claimcheck.stats.estimate import Range, excludes_zero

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


def weakness(code: str, say: Say, choice: str = "", key: str = "", **values: Any) -> Weakness:
    """From the five sentences under `key`, which is the code unless given."""
    parts = ("text", "detail", "headline", "sentence", "caveat")
    said = {part: say(f"{key or code}.{part}", **values) for part in parts}
    return Weakness(code=code, choice=choice, **said)


def avoid(name: str, say: Say) -> Avoid:
    return Avoid(words=say(f"avoid.{name}.words"), why=say(f"avoid.{name}.why"))


def limits(say: Say, *names: str) -> tuple[str, ...]:
    """What the check cannot show."""
    return tuple(say(f"limits.{name}") for name in names)


def breakdown(
    key: str, columns: Sequence[str], rows: Iterable[Iterable[str]], say: Say, **values: Any
) -> Breakdown:
    """A table whose title, note and named `columns` are the sentences under `key`."""
    return Breakdown(
        title=say(f"{key}.title"),
        columns=tuple(say(f"{key}.columns.{name}") for name in columns),
        rows=tuple(map(tuple, rows)),
        note=say(f"{key}.note", **values),
    )


def base_if_rare(rate: float) -> int | None:
    """Percentages with leading zeros are hard to read, so rare events are given per 100,000."""
    return 100_000 if 0 < rate < 0.003 else None


def _why_no_vote(check: Check[Any], measured: Measured, main: Measured, setting: Setting) -> str:
    thresholds = setting.thresholds
    if thresholds.cries_wolf(measured.false_alarm_rate):
        return "cries_wolf"
    if measured.hits == 0 and check.p_of(measured) > thresholds.chance:
        return "too_few_draws"
    unbounded = all(span.low is None for span in measured.quantities.values())
    return "no_interval" if unbounded and check.size_of(main) == "too_small" else ""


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
    reason = variation.no_vote or _why_no_vote(check, measured, main, setting)
    return Fork(
        id=variation.id,
        choice=variation.choice,
        label=variation.label
        or say(
            f"forks.{variation.id}",
            hits=measured.hits,
            draws=measured.draws,
            exact=bool(measured.shuffled and measured.shuffled.exact),
            one_sided=measured.one_sided,
        ),
        outcome=check.outcome_of(measured, setting.thresholds),
        value=values.get(headline),
        p=check.p_of(measured) if measured.tested else None,
        p_alone=measured.test.p if measured.tested else None,
        direction=int(np.sign(measured.test.value)),
        text=check.effect_text(measured, say),
        votes=not reason,
        note=say(f"no_vote.{reason}") if reason else "",
        caveat=say(f"caveat.{variation.caveat}") if variation.caveat else "",
        quantities=values,
        false_alarm_rate=measured.false_alarm_rate,
    )


def _chance(check: Check[Any], main: Measured, say: Say) -> Chance:
    shuffled = main.shuffled
    chance = Chance(
        p=main.test.p,
        tried=check.comparisons(main),
        one_sided=main.margin_p is not None or bool(main.one_sided),
        hits=main.hits,
        draws=main.draws,
        exact=bool(shuffled and shuffled.exact),
    )
    key = "margin" if main.margin_p is not None else "counted" if main.draws else "calculated"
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
        return say(f"{family}.{name}", **values)

    # A 95% range can exclude zero when the test, or the allowance for `tried`, says "unclear".
    at_odds = (
        main.margin_p is None
        and outcome != "absent"
        and excludes_zero(test) != (outcome == "present")
    )
    bounded = test.low is not None and test.high is not None and not at_odds
    return Phrasing(
        question=sentence("question"),
        plain_headline=sentence("plain_headline"),
        plain=sentence("plain"),
        found_headline=sentence(f"{outcome}_headline"),
        found=sentence(outcome),
        uncertainty=sentence("uncertainty") if bounded else "",
        method=say(f"for_readers.{main.method}", **values),
    )


def cauchy_factors(
    factor: Callable[[float, int], float], direction: int, say: Say, *, either: bool = True
) -> tuple[BayesFactor, ...]:
    """The Bayes factor under each usual prior. `factor` takes its width and its direction.

    With `either`, a claim that has a direction is also weighed without it.
    """
    priors = {name: (width, direction) for name, width in WIDTHS.items()}
    priors |= {"either": (WIDTHS["default"], 0)} if direction and either else {}
    return tuple(
        BayesFactor(prior=say(f"priors.effect.{name}"), log10=factor(*prior))
        for name, prior in priors.items()
    )


def usual_rivals(check: Check[Any], say: Say) -> Iterator[Rival]:
    for name in check.rival_ids:
        yield Rival(
            id=name,
            text=say(f"rivals.{name}.text"),
            test=say(f"rivals.{name}.test"),
            ruled_out_by_randomizing=name in _RULED_OUT_BY_RANDOMIZING,
        )


def finding(
    check: Check[Any],
    main: Measured,
    forks: tuple[Fork, ...],
    setting: Setting,
    say: Say,
    flags: Iterable[Flag] = (),
    left_out: Iterable[LeftOut] = (),
    **particular: Any,
) -> Finding:
    """Fills in what follows from the measurement. `particular` gives other fields, or overrides."""
    factors, effect = particular.get("bayes_factors"), check.effect_of(main)
    usual = {
        "id": check.id,
        "kind": check.kind,
        "revision": check.revision,
        "shape": check.shape(),
        "method": main.method,
        "outcome": check.outcome_of(main, setting.thresholds),
        "expect": check.expectation,
        "quantities": {
            name: quantity(span, check.role_of(name), say(f"quantities.{name}"), say)
            for name, span in main.quantities.items()
        },
        "headline": next(iter(main.quantities)),
        "effect": effect,
        "effect_text": check.effect_text(main, say),
        "way": int(np.sign(main.test.value)),
        "standard_error": main.test.se
        if main.test.value == main.quantities[effect].value
        else None,
        "p": check.p_of(main) if main.tested else None,
        "log10_bayes_factor": factors[0].log10 if factors else None,
        "forks": forks,
        "rows": RowCount(read=0, used=0, left_out=tuple(left_out)),
        "flags": tuple(flags),
        "size": check.size_of(main),
        "source_method": check.source_fork,
        "rivals": tuple(usual_rivals(check, say)),
    }
    if main.tested and "chance" not in particular:
        usual["chance"] = _chance(check, main, say)
    return Finding.model_validate(usual | particular)
