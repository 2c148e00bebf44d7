"""What a cell means when it holds no value: missing, withheld, or a dash that could be anything."""

import re
from dataclasses import dataclass
from enum import IntEnum

from claimcheck.model.base import fold


class State(IntEnum):
    FINE = 0
    BLANK = 1
    SUPPRESSED = 2
    UNDEFINED = 3
    """A derived value with a division by zero in it."""
    UNMATCHED = 4
    """In a joined column, a row whose key the other table lacks."""
    DASH = 5
    """A dash or "None": zero in some tables, no value in others."""
    UNREADABLE = 6


NO_LABEL = frozenset({"", "na", "n/a", "#n/a", "n.a.", "nan", "<na>", "nat", "null", "\\n", "."})
WITHHELD = frozenset({"suppressed", "withheld", "redacted"})
_MISSING = NO_LABEL | {
    *("n.a", "(na)", "(n/a)", "#na", "n.d.", "n/d", "nd", "missing", "unknown", "?"),
    *("not available", "not applicable", "not reported", "no data", "k.a.", "***", "****"),
    *(
        "///",
        "not recorded",
        "not stated",
        "not known",
        "..",
        "...",
        ":",
        ": z",
        ": u",
        "[x]",
        "[z]",
        "[w]",
        "(x)",
    ),
}
_SUPPRESSED = WITHHELD | {
    *("supp", "confidential", "unreliable", "masked", "f", "np", "n.p.", "ns"),
    *("privacysuppressed", "not shown", "*", "**", "x", "c", "s", ": c", "[c]", "[u]", "[low]"),
    *("(d)", "(s)", "(c)"),
}
_SMALL_COUNT = re.compile(r"(<=?|≤|less than|fewer than) ?\d[\d.,]* ?%?")
_DASH = re.compile(r"[-‐‒–—―−]{1,3}")
_ACCOUNTANTS_ZERO = re.compile(r"[$£€] ?-|- ?[$£€]|nil")


@dataclass(frozen=True)
class Markers:
    """The markers that the casefile declared for one column, folded. They override the usual."""

    missing: frozenset[str] = frozenset()
    suppressed: frozenset[str] = frozenset()
    zero: frozenset[str] = frozenset()

    def declared(self, text: str) -> State | None:
        """`FINE` stands for zero."""
        key = marker_key(text)
        if key in self.zero:
            return State.FINE
        if key in self.suppressed:
            return State.SUPPRESSED
        return State.BLANK if key in self.missing else None

    def meaning(self, text: str) -> State | None:
        """What a cell that is not a number or a date says, if it is a marker at all."""
        declared = self.declared(text)
        return usual_meaning(text) if declared is None else declared


def marker_key(text: str) -> str:
    """Nobody should have to tell an en dash from a hyphen to declare it."""
    key = fold(text)
    return "-" if _DASH.fullmatch(key) else key


def usual_meaning(text: str) -> State | None:
    key = marker_key(text)
    if key in _MISSING:
        return State.BLANK
    if key in _SUPPRESSED or _SMALL_COUNT.fullmatch(key):
        return State.SUPPRESSED
    if _ACCOUNTANTS_ZERO.fullmatch(key):
        return State.FINE
    return State.DASH if key in ("-", "none") else None
