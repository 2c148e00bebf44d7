"""A claimed probability never makes a claim wrong, but one that is far off cannot be printed."""

import re
from collections.abc import Iterator
from contextlib import suppress

from claimcheck.judge.brief import Brief
from claimcheck.judge.claimed import reading_of
from claimcheck.model.amounts import Amount

_FAR = 10
"""In odds. Fair guesses behind a probability often differ by less."""
_OF_CHANCE = re.compile(r"(?i)\b(odds|chances?|probability|likelihood)\b")


def far_off(brief: Brief) -> str:
    """The first stated probability that is near none of the ones found; empty if there is none."""
    found = list(_found(brief))
    stated = (amount for amount in _stated(brief) if found and 0 < amount.fraction < 1)
    return next((a.text for a in stated if not any(_is_near(a, p) for p in found)), "")


def _is_near(amount: Amount, chance: float) -> bool:
    stated, actual = amount.fraction * (1 - chance), chance * (1 - amount.fraction)
    return amount.fits(amount.written(chance)) or actual / _FAR <= stated <= actual * _FAR


def _found(brief: Brief) -> Iterator[float]:
    for finding in brief.findings:
        figures = (*finding.quantities.values(), *finding.facts)
        yield from (figure.value for figure in figures if figure.role == "probability")
        yield from (belief.probability for belief in finding.posteriors[:1])
        yield from [finding.chance.p] if finding.chance else []


def _stated(brief: Brief) -> Iterator[Amount]:
    """In the keys, but not a p-value; and in the words, where they speak of odds."""
    for check, finding in zip(brief.checks, brief.findings, strict=True):
        for name, amount in check.claimed.items():
            reading = reading_of(check, finding, name, amount) if name != "p" else None
            if reading and reading.quantity.role == "probability":
                yield amount
    is_the_answer = brief.main.quantities[brief.main.headline].role == "probability"
    if (is_the_answer or brief.main.sensitive) and _OF_CHANCE.search(brief.case.claim.text):
        for mention in (m for m in brief.reading.numbers if m.status == "unchecked"):
            with suppress(ValueError):
                amount = Amount.model_validate(mention.words.replace("-", " "))
                yield from [amount] if amount.form == "one_in" else []
