"""Runs every combination of the reporter's `alternatives`, and draws the specification curve.

After Simonsohn, Simmons and Nelson (2020), "Specification curve analysis".
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from pydantic import ValidationError

from claimcheck.checks.common import assembly, charts
from claimcheck.checks.common.check import Check, Measured, Setting, Variation
from claimcheck.model.audit import Flag
from claimcheck.model.base import Record, Say, fold
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.figures import Choice, Curve, Mark, Specification
from claimcheck.model.findings import RATIOS, SIGNED, Finding, Fork

MOST_COMBINATIONS = 5_000
_MOST_DRAWN = 240
_MOST_CHOICES_DRAWN = 14
# These state the claim, or its wording; they are not choices in the analysis.
_FIXED = ("kind", "id", "claimed", "expect", "planned", "alternatives", "lineup", "identify")
_UNSET = ("", "none", "null", "~")


@dataclass(frozen=True)
class Option:
    """One value of one key. `place` is its position under `alternatives`; None for the check's."""

    key: str
    value: Any
    text: str
    place: int | None = None


@dataclass(frozen=True)
class Tried:
    """The combinations that ran, and why the first of the others did not."""

    options: Sequence[Sequence[Option]]
    runs: Sequence[tuple[tuple[Option, ...], Check[Any], Measured]]
    failed: int
    why: str


def _written(value: Any) -> str:
    if isinstance(value, Record):
        return getattr(value, "text", "") or _written(value.model_dump(exclude_defaults=True))
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_written(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(_written, value)) or "none"
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _with(check: Check[Any], keys: Mapping[str, Any]) -> Check[Any]:
    try:
        return check.changed(**{"method": None, "alternatives": None, **keys})
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError(Problem(f"{reason.rstrip('.')}.")) from None


def _typed(value: Any) -> Any:
    return None if isinstance(value, str) and fold(value) in _UNSET else value


def singly(check: Check[Any]) -> Iterator[Check[Any]]:
    """The check under each alternative alone. Bad ones are left for `options` to report."""
    for key, values in check.alternatives.items():
        for value in values[:MOST_COMBINATIONS]:
            with suppress(InputError):
                changed = _with(check, {key: _typed(value)})
                yield from () if any(changed.mistakes()) else (changed,)


def options(check: Check[Any]) -> list[list[Option]]:
    """For each key, the check's own value and then the others."""
    names = {field.alias or name: name for name, field in type(check).model_fields.items()}
    found, plain = [], _with(check, {})
    for key, values in check.alternatives.items():
        if key not in names or key in _FIXED:
            remedy = suggest(key, (name for name in names if name not in _FIXED), 40)
            cause = f'"{key}" is not a key that this check can vary.'
            raise InputError(Problem(cause, remedy, ("alternatives", key)))
        own = getattr(plain, names[key])
        seen = {repr(own): Option(key, own, _written(own))}
        for place, typed in enumerate(values):
            option = Option(key, _typed(typed), _written(typed), place)
            try:
                value = getattr(_with(check, {key: option.value}), names[key])
            except InputError as error:
                raise _unusable(option, error) from None
            seen.setdefault(repr(value), option)
        found.append(list(seen.values()))
    if (count := math.prod(map(len, found))) > MOST_COMBINATIONS:
        cause = f"they make {count:,} combinations, and the most is {MOST_COMBINATIONS:,}."
        raise InputError(Problem(cause, "Keep the values that are as fair.", ("alternatives",)))
    return found if count > 1 else []


def _unusable(option: Option, error: InputError) -> InputError:
    first = error.problems[0]
    cause = f'"{option.key}" cannot be {option.text}: {first.cause}'
    return InputError(Problem(cause, first.remedy, ("alternatives", option.key, option.place or 0)))


def run(
    check: Check[Any],
    choices: Sequence[Sequence[Option]],
    measure: Callable[[Check[Any], Any], Measured | None],
) -> Tried:
    """A combination may be impossible, as with a start after the end. A value may not."""
    runs, failures = [], []
    for combination in list(product(*choices))[1:]:
        keys = {option.key: option.value for option in combination if option.place is not None}
        try:
            changed = _with(check, keys)
            if mistakes := list(changed.mistakes()):
                raise InputError(*mistakes)
            if (measured := measure(changed, keys)) is None:
                raise InputError(Problem("it cannot be run on this data.", "Remove it."))
            runs.append((combination, changed, measured))
        except InputError as error:
            failures.append((combination, error))
    used = {(option.key, option.place) for combination, _, _ in runs for option in combination}
    for combination, failure in failures:
        for option in combination:
            if option.place is not None and (option.key, option.place) not in used:
                raise _unusable(option, failure)
    why = failures[0][1].problems[0].cause if failures else ""
    return Tried(choices, runs, len(failures), why)


def added_to(finding: Finding, tried: Tried, main: Measured, setting: Setting, say: Say) -> Finding:
    """The finding with a fork for each combination. The curve leads if they go against it."""
    forks = []
    for number, (combination, changed, measured) in enumerate(tried.runs, 1):
        keys = [(option.key, option.text) for option in combination if option.place is not None]
        label = say("alternatives.label", keys=keys)
        variation = Variation("alternatives", f"alternative-{number}", {}, label=label)
        forks.append(assembly.fork(changed, variation, measured, main, setting, say))
    agreeing = sum(map(finding.is_matched_by, forks))
    curve = _curve(finding, forks, tried, main, say)
    leads = agreeing < setting.thresholds.forks_agreeing * len(forks) and finding.p is not None
    flags = finding.flags
    if tried.failed:
        text = say("alternatives.failed", count=tried.failed, why=tried.why)
        flags += (Flag(code="alternatives_not_run", text=text),)
    return finding.model_copy(
        update={
            "forks": (*finding.forks, *forks),
            "figures": (curve, *finding.figures) if leads else (*finding.figures, curve),
            "flags": flags,
        }
    )


def _curve(
    finding: Finding, forks: Sequence[Fork], tried: Tried, main: Measured, say: Say
) -> Curve:
    effect, drawn = finding.quantities[finding.effect], list[Option]()
    for choices in sorted(tried.options, key=len):
        drawn += choices if len(drawn) + len(choices) <= _MOST_CHOICES_DRAWN else []
    ours = tuple(choices[0] for choices in tried.options)
    runs = [(ours, main, finding.outcome)]
    runs += [(c, m, fork.outcome) for (c, _, m), fork in zip(tried.runs, forks, strict=True)]
    specifications = [
        Specification(
            **vars(measured.quantities[finding.effect]),
            clear=outcome in ("present", "reversed"),
            ours=combination is ours,
            choices=tuple(index for index, option in enumerate(drawn) if option in combination),
        )
        for combination, measured, outcome in runs
        if finding.effect in measured.quantities
    ]
    specifications.sort(key=lambda specification: specification.value)
    step = math.ceil(len(specifications) / _MOST_DRAWN)
    ways = [f.direction for f in forks if f.outcome in ("present", "reversed")]
    ways += [finding.direction] * (finding.outcome in ("present", "reversed"))
    ends = (specifications[0].value, specifications[-1].value)
    values = {
        "count": len(runs),
        "agreeing": 1 + sum(map(finding.is_matched_by, forks)),
        "higher": ways.count(1),
        "lower": ways.count(-1),
        "tested": main.tested,
        "ends": [say(f"format.{effect.role}", value=end) for end in ends],
        "what": effect.label,
        "thinned": step > 1,
    }
    nothing = Mark(value=effect.role in RATIOS, label="")
    return Curve(
        **charts.captions("alternatives", say, **values),
        axis=say("alternatives.axis", what=effect.label, role=effect.role),
        times=100 if effect.role in ("share", "points", "change") else 1,
        specifications=tuple(s for i, s in enumerate(specifications) if s.ours or not i % step),
        choices=tuple(Choice(key=option.key, value=option.text) for option in drawn),
        levels=(nothing,) if effect.role in (*RATIOS, *SIGNED) else (),
    )
