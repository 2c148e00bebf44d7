"""Is a finding the one that was expected, its opposite, or neither?"""

from typing import Literal

from claimcheck.model.findings import Expect, Finding

Support = Literal["supported", "unsupported", "opposed"]
SIGNS = {"higher": 1, "lower": -1}
_SMALL_PATTERN = 0.1  # where 0 is no pattern and 1 a perfect one
_LARGE_EFFECT = 0.8  # in standard deviations (Cohen 1988)
_PLAIN_CORRELATION = 0.3  # his medium one


def support(finding: Finding, expect: Expect, plain_gap: float) -> Support:
    found = finding.outcome in ("present", "reversed")
    if finding.margin and found:
        return "supported" if finding.outcome == "present" else "opposed"
    if expect == "chance":
        return "opposed" if found else "supported"
    if expect == "same":
        if finding.outcome == "absent":
            return "supported"
        return "opposed" if found and _plainly_apart(finding, plain_gap) else "unsupported"
    if finding.outcome == "absent" or (found and SIGNS.get(expect, 0) * finding.direction < 0):
        return "opposed"
    return "supported" if found else "unsupported"


def _plainly_apart(finding: Finding, plain_gap: float) -> bool:
    """Clearly beyond `matters` or, without it, too large for anyone to call the same."""
    if finding.size is not None:
        return finding.size == "matters"
    bands = {
        "ratio": (1 / (1 + plain_gap), 1 + plain_gap),
        **dict.fromkeys(("effect", "morans_i"), (-_SMALL_PATTERN, _SMALL_PATTERN)),
        "cohens_d": (-_LARGE_EFFECT, _LARGE_EFFECT),
        "r": (-_PLAIN_CORRELATION, _PLAIN_CORRELATION),
    }
    return any(
        (size.low is not None and size.low > high) or (size.high is not None and size.high < low)
        for name, (low, high) in bands.items()
        if (size := finding.quantities.get(name))
    )
