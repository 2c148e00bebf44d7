"""What stands between a place in the table and the sentence written about it."""

import math
import re
from collections.abc import Callable, Iterator

import numpy as np

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.oddity_words import singled_out
from claimcheck.checks.common.scope import Scope
from claimcheck.checks.common.screen import Sifted
from claimcheck.checks.ranking.analysis import Table, level_with, rank_of
from claimcheck.checks.ranking.keys import RankingKeys
from claimcheck.checks.ranking.units import Units
from claimcheck.checks.ranking.words import says_count, says_extreme
from claimcheck.model.base import Say, fold
from claimcheck.model.findings import Weakness

_SURE_LEAD = 0.8
_MOSTLY_REAL = 0.75
"""The share of the spread, on a log scale, that must be left once luck is taken out."""
_WORD = re.compile(r"\b(?!(?:the|of|and|county|city|hospital|district|school)\b)\w+")
_QUOTES_SPREAD = re.compile(r"fold\b|\btimes\b|\btwice\b|\bdouble\b|\btriple\b")


def nearer_end(data: Units, member: int) -> int:
    rates = data.league.rates
    return 1 if rank_of(rates, member) <= rank_of(rates, member, -1) else -1


def _claims_the_lead(check: RankingKeys, setting: Setting) -> bool:
    ranks = (
        a for name, a in check.claimed.items() if (name or check.quantity_for(a, {})) == "rank"
    )
    first = any(amount.value == 1 and amount.hedge == "exactly" for amount in ranks)
    return first or (check.expectation not in ("same", "chance") and says_extreme(setting.claim))


def refutation(
    check: RankingKeys, data: Units, name: Callable[[int], str], setting: Setting, say: Say
) -> str:
    """Says who is further out, whatever the withheld counts are, if the claim is to the lead."""
    subject, rates = data.members.subject, data.league.rates
    if subject is None or not _claims_the_lead(check, setting):
        return ""
    side = check.direction or nearer_end(data, subject)
    surely = rates - data.ceilings[subject] if side > 0 else rates[subject] - data.ceilings
    if rank_of(rates, subject, side) == 1 or surely.max() <= 0:
        return ""
    leader = int(surely.argmax())
    return say(
        "refuted", leader=name(leader), theirs=say("figure", value=rates[leader]), top=side > 0
    )


def overstatement(check: RankingKeys, data: Units, sifted: Sifted, claim: str, say: Say) -> str:
    """Is the sentence about a count, or about a unit other than the one that was tested?"""
    names, focus = data.members.names, sifted.focus
    named = singled_out(claim, (name.partition(",")[0] for name in names))[0]
    if not check.subject:
        of_the_spread = check.claimed or _QUOTES_SPREAD.search(fold(claim))
        leads = rank_of(data.league.rates, focus, nearer_end(data, focus)) == 1
        shown = leads and named == [focus] and focus in sifted.flagged
        return (
            say("overstates.whose") if says_extreme(claim) and not (shown or of_the_spread) else ""
        )
    # "Glasgow" is a fair name for Glasgow City.
    if named and not set(_WORD.findall(fold(names[focus]))) & set(_WORD.findall(fold(claim))):
        return say("overstates.another")
    return say("overstates.count", words=says_count(claim))


def weaknesses(
    check: RankingKeys, data: Units, sifted: Sifted, setting: Setting, say: Say
) -> Iterator[Weakness]:
    subject, rates = data.members.subject, data.league.rates
    yield from Scope.of(check, check.events or check.value).another_year(setting.claim, say)
    if subject is None:
        yield from () if setting.is_fact else _spread_shrinks(check, sifted, setting, say)
        return
    side = check.direction or nearer_end(data, subject)
    leads, claims_lead = rank_of(rates, subject, side) == 1, _claims_the_lead(check, setting)
    table: Table = sifted.screened.working
    sure = float(np.mean((side * table.draws).argmax(1) == subject))
    if not leads:
        unsettled = claims_lead and not refutation(check, data, str, setting, say)
        yield from [assembly.weakness("unknown_lead", say)] if unsettled else ()
    elif hidden := data.rivals(subject, side):
        yield assembly.weakness("hidden_leader", say, others=hidden)
    elif claims_lead and (tied := level_with(rates, subject)):
        yield assembly.weakness("tied", say, number=tied)
    elif claims_lead and not setting.is_fact and subject in sifted.flagged and sure < _SURE_LEAD:
        yield assembly.weakness("unsure_leader", say, sure=sure)


def _spread_shrinks(
    check: RankingKeys, sifted: Sifted, setting: Setting, say: Say
) -> Iterator[Weakness]:
    raw, true = (sifted.screened.quantities.get(name) for name in ("spread", "shrunken_spread"))
    quoted = check.claimed.keys() & {"", "spread"} or _QUOTES_SPREAD.search(fold(setting.claim))
    if quoted and raw and true and math.log(true.value) < _MOSTLY_REAL * math.log(raw.value):
        yield assembly.weakness("spread_shrinks", say, spread=raw.value, true_spread=true.value)
