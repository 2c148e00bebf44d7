"""Which of a poll's questions a sentence asks, and of whom."""

import re
from typing import Any

from claimcheck.checks.common.claim_words import MAJORITY
from claimcheck.checks.poll.keys import PollKeys

_LEAD = re.compile(
    r"(?i)\b(lead\w*|led|ahead|behind|trail\w*|gap|edge|advantage|tied?|"
    r"neck|close|heat|level|beat\w*|win\w*|front|outnumber\w*|(?:more|fewer|less) \w+.* than|"
    r"against|toss-?up|margin(?! of error)|\d%? to \d+)\b"
)
_MOVED = re.compile(
    r"(?i)\b(gr[eo]w\w*|widen\w*|narrow\w*|shr[aiu]nk\w*|extend\w*|clos(ed|ing|es)|(in|de)creas\w+|"
    r"cut|halved|doubled|f[ae]ll\w*|r[io]s(e|en|ing)|up|down|since|gain\w*|los[ts]\w*|slip\w*|"
    r"drop\w*|surg\w+|tighten\w*|jump\w*)\b"
)
_TOO_CLOSE = re.compile(
    r"(?i)too close|neck[ -]and[ -]neck|statistical(ly)? (tie|dead heat)|no clear lead|toss-?up|"
    r"(within|inside) the (poll's )?margin"
)
_SCORE = re.compile(
    r"(?<![\d.,])(?<!from )(?<!aged )(\d\d(?:\.\d)?)%?(?: to |[-–])(\d\d(?:\.\d)?)\b(?![ -]year|s)"
)
_ORDINARY = ("a", "no", "yes", "support", "other", "none", "for", "against")
_A_SHARE = re.compile(r"%|per ?cent| in ")


def implied_keys(check: PollKeys, claim: str) -> dict[str, Any]:
    """The keys that the words supply. None of them replaces one that was given."""
    named = [name for name in check.shares if _names(claim, name)]
    rivals = [name for name in named if name != check.first]
    keys = {"against": rivals[0]} if len(rivals) == 1 and not check.against else {}
    if check.about or not claim:
        return keys
    if check.rival and _LEAD.search(claim) and check.benchmark is None:
        if not (check.earlier and _MOVED.search(claim)):
            return keys | _a_lead(check.changed(**keys), claim)
        if "lead_change" in check.changed(**keys).questions:
            return keys | {"about": "lead_change"}
    about_another = named == rivals and len(named) == 1 and not (check.claimed or check.expect)
    if about_another and (not check.earlier or check.earlier.share_of(named[0]) is not None):
        return {"shares": {named[0]: 0} | check.shares} | _one_share(check, claim)
    return keys | _one_share(check, claim)


def _a_lead(check: PollKeys, claim: str) -> dict[str, Any]:
    keys: dict[str, Any] = {"about": "lead"}
    if _TOO_CLOSE.search(claim) and not check.stated_expectation:
        keys["expect"] = "chance"
    if not check.claimed and (score := _SCORE.search(claim)):
        behind = check.shares[check.first] < check.shares[check.rival]
        first, second = sorted(score.groups(), key=float, reverse=not behind)
        keys["claimed"] = {"share": f"{first}%", "second": f"{second}%"}
    return keys


def _one_share(check: PollKeys, claim: str) -> dict[str, Any]:
    """A bound or a majority sets a benchmark, and a share that is only quoted needs no test."""
    if check.benchmark == 0.5 and MAJORITY.search(claim) and not check.earlier:
        return {"expect": check.expect or "higher"}
    if check.earlier or check.benchmark is not None:
        return {}
    shares = check.claims_of("share")
    if limit := next((a for a in shares if a.bound and 0 < a.fraction < 1), None):
        way = "higher" if limit.bound > 0 else "lower"
        return {"benchmark": limit.fraction, "expect": check.expect or way}
    if MAJORITY.search(claim):
        return {"benchmark": 0.5, "expect": check.expect or "higher"}
    quoted = len(shares) == len(check.claimed) and _A_SHARE.search(claim) and " than " not in claim
    return {"about": "share"} if quoted and check.expect in (None, "different") else {}


def _names(claim: str, name: str) -> bool:
    """An answer such as "No" or "Support" is a name only with its capital, inside a sentence."""
    found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", claim)
    return bool(found and (found.start() or name.lower() not in _ORDINARY))
