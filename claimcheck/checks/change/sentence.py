"""Where a claim's words say more about a change than its two periods do."""

import re
from collections.abc import Iterator

import numpy as np

from claimcheck.checks.change.span import Span
from claimcheck.checks.common import assembly
from claimcheck.model.base import Say
from claimcheck.model.findings import Weakness

_YEAR = r"(?:1[89]|20)\d\d\b"
_START = re.compile(rf"\b(?:since|between|than in|compared (?:with|to)) (?:[A-Z]\w+ )?({_YEAR})")
_WITHOUT_A_BREAK = re.compile(
    r"(?<!%)(?<!cent) (?:(?:every|each) (?:single )?(year|quarter|month)|(year|month) after \2)"
)


def another_start(span: Span, claim: str, say: Say) -> Iterator[Weakness]:
    """The sentence starts from one year and the check from another."""
    clock = span.series.clock
    if clock.grain == "number" or not (said := _START.search(claim)):
        return
    # A fiscal year goes by either of its numbers, and December 2019 is the start of 2020.
    first, last = (int(clock.years[at] + 1e-6) for at in (span.start, span.end))
    loose = clock.grain != "year" or not clock.key(span.start).isdigit()
    ours = {first, first + 1} if loose else {first}
    if not ours & set(map(int, re.findall(_YEAR, claim))) and int(said[1]) != last:
        yield assembly.weakness("another_start", say, said=said[1])


def broken_run(span: Span, claim: str, say: Say) -> str:
    """Why "it has risen every year" is false, if it is."""
    clock, said = span.series.clock, _WITHOUT_A_BREAK.search(claim)
    if not said or clock.grain not in said.groups():
        return ""
    against = np.diff(span.series.values[span.start : span.end + 1]) * span.gap <= 0
    if not against.any():
        return ""
    return say("broken_run", when=clock.name(span.start + 1 + int(against.argmax()), say, "when"))
