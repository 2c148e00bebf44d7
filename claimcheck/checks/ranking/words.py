"""What a claim's own words say about a place in a league table."""

import re

from claimcheck.model.base import fold

_EXTREME = re.compile(
    r"(?<!one of )(?<!some of )(?<!among )(?<!not )(?<!n't )"
    r"(?:\bthe|\bha[sd]|\bis|\bwas|\brank(?:s|ed)|\b\w+['’]s) (?:very |single )?"
    r"(highest|lowest|worst|best|deadliest|safest|most dangerous"
    r"|(?:top|bottom)(?! (?:\d|two|three|five|ten|twenty|quarter|third|half|fifth|tenth)))\b"
    r"|\bthan (?:at |in |for |that of )?(?:any other|every other|anywhere else)\b"
)
_A_COUNT = re.compile(
    r"\b(?:most|fewest|(?:highest|largest|lowest) number of) (?!of |\w+(?:ous|ed|ive|ful|ly) )"
    r"(?:\w+ ){0,2}?\w+[^\Wsu]s\b"
    r"(?!.*\b(?:per|rate|size)\b)"
)
_JUDGED = re.compile(r"\b(?:(wors[te]|deadliest|dangerous)|best|better|safest)\b")
_BAD = re.compile(
    r"death|died|dying|dead|mortal|fatal|kill|infect|crime|murder|homicide|injur|accident|crash"
    r"|complain|fail|error|delay|wait|readmi|complicat|overdose|suicide|violat|absen|dropout"
)
_GOOD = re.compile(r"surviv|pass|score|cure|recover|graduat|success|satisf|solved|on.time")


def says_extreme(claim: str) -> bool:
    """Does it say "the highest", as against "one of the highest" or "the second highest"?"""
    return bool(_EXTREME.search(fold(claim)))


def says_count(claim: str) -> str:
    """Words such as "most deaths", which are about a number and not a rate."""
    found = _A_COUNT.search(fold(claim))
    return found[0] if found else ""


def _harm(words: str) -> int:
    """1 if they speak of something bad, -1 of something good, and 0 of both or neither."""
    return bool(_BAD.search(words)) - bool(_GOOD.search(words))


def way_of(claim: str, measure: str) -> int:
    """1 if the claim puts its subject high on this measure without saying so, -1 if low, else 0.

    The worst is the highest of something bad, and the lowest survival is the most deaths.
    """
    ours, claim = _harm(fold(measure)), fold(claim)
    if not says_extreme(claim) and re.search(r"\b(no|not|never)\b|n['’]t\b", claim):
        return 0
    if judged := _JUDGED.search(claim):
        return ours if judged[1] else -ours
    if ours and _harm(claim) == -ours and (end := re.search(r"\b(high|low)e(?:st|r)\b", claim)):
        return -1 if end[1] == "high" else 1
    return 0
