"""Is the number right? Each claimed figure against the data, and the slip that explains a miss."""

import math
from dataclasses import replace
from typing import Literal

from claimcheck.judge.brief import Brief
from claimcheck.judge.claimed import SIDES, Reading, reading_of, slips
from claimcheck.model.amounts import Amount
from claimcheck.model.check_spec import PROBABILITIES, CheckSpec
from claimcheck.model.findings import RATIOS, Finding
from claimcheck.model.results import NumberCheck, NumberStatus

# A round figure that is half as large again as the truth is no longer rounding: 5.1 is not "10x".
_BEYOND_ROUNDING = 0.5


def check_numbers(brief: Brief) -> tuple[NumberCheck, ...]:
    by_keys = [
        _probability(brief, finding, name, amount)
        if name in PROBABILITIES
        else _figure(brief, check, finding, name, amount)
        for check, finding in zip(brief.checks, brief.findings, strict=True)
        for name, amount in check.claimed.items()
    ]
    settled = any(number.counts for number in by_keys)
    faulted = any(number.counts and number.status != "right" for number in by_keys)
    by_words = [
        NumberCheck(
            claimed=mention.words,
            status=mention.status,
            exaggerates=mention.exaggerates,
            text=brief.say(f"number.words.{mention.status}", **dict(mention)),
        )
        for mention in brief.reading.numbers
        if mention.status != "unchecked"
        and not mention.incidental
        # The keys' own number is usually in the sentence too, and is reported once.
        and not (settled and mention.status == "right")
        and not (faulted and mention.is_effect and _repeats(brief, mention.words))
    ]
    return (*by_keys, *by_words)


def _repeats(brief: Brief, words: str) -> bool:
    digits = "".join(c for c in words if c.isdigit())
    claimed = (amount for check in brief.checks for amount in check.claimed.values())
    return not digits or any(digits == "".join(filter(str.isdigit, a.text)) for a in claimed)


def status(numbers: tuple[NumberCheck, ...]) -> NumberStatus:
    found = {number.status for number in numbers if number.counts}
    return next((worst for worst in ("wrong", "close", "right") if worst in found), "none")


def _probability(brief: Brief, finding: Finding, name: str, amount: Amount) -> NumberCheck:
    fork = next((fork for fork in finding.forks if fork.id == finding.source_method), None)
    if name == "p":
        ours = finding.chance.p if finding.chance else None
        # The source made no allowance for other comparisons.
        actual = fork.p_alone if fork else ours
    else:
        fork, actual = None, next((belief.probability for belief in finding.posteriors), None)
        actual = finding.quantities[name].value if name in finding.quantities else actual
    fits = actual is not None and amount.fits(amount.written(actual))
    text = brief.say(
        "number.probability",
        claimed=amount.text,
        name=name,
        actual=actual,
        fits=fits,
        method=fork.label if fork else "",
    )
    return NumberCheck(
        claimed=amount.text, status="right" if fits else "wrong", text=text, counts=False
    )


def _figure(
    brief: Brief, check: CheckSpec, finding: Finding, name: str, amount: Amount
) -> NumberCheck:
    reading = reading_of(check, finding, name, amount)
    if reading is None:
        return _undefined(brief, check, finding, amount)
    if not name and amount.form in ("percent", "one_in"):
        shares = (reading_of(check, finding, side, amount) for side in SIDES)
        fitting = (r for r in shares if r and amount.fits(r.written(r.quantity.value)))
        reading = next(fitting, reading) if _words_use_it_as_share(brief, amount) else reading
    # "223" may have been copied from a column in thousands.
    bare = amount.form == "bare" and not amount.in_full and check.scale > 1
    in_units = bare and reading.quantity.role in ("level", "difference", "count")
    size = abs(reading.quantity.value)
    if in_units and abs(amount.value) * math.sqrt(check.scale) < size:
        scaled = {"value": amount.value * check.scale, "step": amount.step * check.scale}
        amount = amount.model_copy(update=scaled)
        reading = replace(reading, amount=amount)
    ours = reading.quantity.value
    source = next((f for f in finding.forks if f.id == finding.source_method), None)
    value = source.quantities.get(reading.name, ours) if source else ours
    actual = reading.written(value)
    verdict, how = _compare(brief, reading, finding, actual)
    slip = "" if verdict == "right" else next(slips(reading, finding), "")
    counts = reading.quantity.role != "probability"
    overshoot = abs(amount.value - reading.nothing) > abs(actual - reading.nothing)
    text = brief.say(
        f"number.{how}",
        kind=finding.kind,
        terms=finding.terms,
        claimed=amount.text,
        what=reading.quantity.label,
        actual=_in_claims_terms(brief, reading, value),
        method=source.label if source and value != ours else "",
    )
    misleads = overshoot if reading.is_effect else not reading.is_within_the_blur
    if shrunk := reading.shrunk(brief.rules.thresholds.close):
        text += " " + brief.say("number.shrunk", what=shrunk.label, actual=shrunk.text)
    return NumberCheck(
        claimed=amount.text,
        status=verdict,
        exaggerates=(counts and verdict == "close" and misleads) or bool(shrunk),
        counts=counts,
        text=f"{text} {brief.say(f'number.slips.{slip}')}" if slip else text,
    )


def _undefined(brief: Brief, check: CheckSpec, finding: Finding, amount: Amount) -> NumberCheck:
    """A ratio to nothing is not wrong, but only "more than" can be said of it."""
    if not finding.direction or finding.direction * check.direction < 0:
        text = brief.say("number.undefined", claimed=amount.text)
        return NumberCheck(claimed=amount.text, status="wrong", text=text)
    second = next((fact.value for fact in finding.facts if fact.side == 1), None)
    bounded = second == 0 and finding.direction > 0 and amount.hedge in ("more_than", "at_least")
    return NumberCheck(
        claimed=amount.text,
        status="right" if bounded else "close",
        exaggerates=not bounded,
        text=brief.say(f"number.{'unbounded' if bounded else 'undefined'}", claimed=amount.text),
    )


def _words_use_it_as_share(brief: Brief, amount: Amount) -> bool:
    return any(
        mention.status == "right" and not mention.is_effect and f"{amount.value:g}" in mention.words
        for mention in brief.reading.numbers
    )


def _compare(
    brief: Brief, reading: Reading, finding: Finding, actual: float
) -> tuple[Literal["right", "close", "wrong"], str]:
    amount, limits = reading.amount, brief.rules.thresholds

    def states(written: float) -> bool:
        return amount.fits(written, limits.close) and not amount.flatters(written, _BEYOND_ROUNDING)

    if reading.quantity.role in ("rank", "period"):
        exact = amount.model_copy(update={"step": 1}).fits(math.floor(actual), 0)
        return ("right", "right") if exact else ("wrong", "wrong")
    if states(actual):
        coarse = amount.flatters(actual, limits.coarse_rounding)
        return ("close", "flatters") if coarse else ("right", "right")
    if abs(amount.value - actual) <= limits.close * abs(actual) * (1 + 1e-9):
        return "close", "near"
    low, high = reading.quantity.low, reading.quantity.high
    estimated = brief.case.design_of(reading.check) != "records"
    estimated |= brief.asserts == "cause" and reading.check.estimates_cause
    if estimated and low is not None and high is not None:
        ends = sorted((reading.written(low), reading.written(high), actual))
        if ends[0] <= amount.value <= ends[-1]:
            return "close", "in_range"
    for fork in finding.forks:
        value = fork.quantities.get(reading.name)
        fair = fork.votes or fork.choice in ("subgroups", "adjustment")
        if fair and value is not None and states(reading.written(value)):
            return "close", "by_fork"
    return "wrong", "wrong"


def _in_claims_terms(brief: Brief, reading: Reading, value: float) -> str:
    role, form = reading.quantity.role, reading.amount.form
    if role in RATIOS:
        return brief.say(f"number.as.{'change' if form == 'percent' else 'ratio'}", value=value)
    if value == reading.quantity.value:
        return reading.quantity.text
    return brief.say("number.as.figure", value=reading.written(value))
