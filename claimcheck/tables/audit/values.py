"""Numbers that may not be measurements: placeholders, extremes and flagged values."""

import re
from collections.abc import Collection

import numpy as np

from claimcheck.model.audit import Flag, Severity
from claimcheck.tables.cells.store import Floats, Mask, number_text
from claimcheck.tables.phrases import counted, listed, quoted
from claimcheck.tables.selection.extracting import among
from claimcheck.tables.selection.faults import DECIMAL_MARKS
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column

_NINES = re.compile(r"-?9{2,}(\.9+)?|-9|-1|9{2,}8|2147483647|-([2-8])\2{3,}")
_FAR = 10
"""How many interquartile ranges beyond a quartile is extreme. Tukey's 3 catches any skewed pay."""


def _used(ledger: Ledger, column: Column) -> Floats:
    values, states = column.numbers
    return among(values, ledger.kept & (states == 0) if states.any() else ledger.kept)


def as_written(ledger: Ledger, column: Column) -> list[Flag]:
    values = _used(ledger, column)
    written = _flagged(ledger, column) + _thinly_proved(column)
    if len(values) < 4:
        return written
    ends = dict.fromkeys([float(values.max()), float(values.min())])
    found = [flag for end in ends for flag in _placeholder(ledger, column, values, end)]
    return found + _pile_inside(ledger, column, values, ends) + written


def _pile_inside(
    ledger: Ledger, column: Column, values: Floats, ends: Collection[float]
) -> list[Flag]:
    """99999 over and over among real values on both sides of it, unless prices end in 999."""
    for code in (10.0**digits - 1 for digits in range(4, 9)):
        if min(ends) < code < max(ends) and _is_piled(values, code):
            sample = values[:: max(1, len(values) // 100_000)]
            if (sample[sample != code] % 1000 == 999).mean() < 0.01:
                copies = np.count_nonzero(values == code)
                heavy = code > 9999 and copies >= max(5, len(values) / 100)
                return [_code_flag(ledger, column, code, "serious" if heavy else "concern")]
    return []


def _is_piled(values: Floats, code: float) -> bool:
    """Whether it occurs over ten times as often as the hundred whole numbers below it do."""
    copies = np.count_nonzero(values == code)
    return bool(
        copies >= 3 and copies > 2 + np.count_nonzero((values < code) & (values >= code - 100)) / 10
    )


def _placeholder(ledger: Ledger, column: Column, values: Floats, end: float) -> list[Flag]:
    """A run of nines at one end of a column, and how far it stands from the real values."""
    if not _NINES.fullmatch(number_text(end)):
        return []
    reach = 2 if abs(end) >= 998 else 0  # surveys also use 997 and 998
    rest = (values < end - reach) | (values > end + reach)
    severity = _gravity(end, values, rest) if np.count_nonzero(rest) >= 3 else None
    if severity == "serious" and end > 0 and (values[rest][:1000] % 100 == 99).mean() >= 0.5:
        severity = "concern"  # among prices
    return [_code_flag(ledger, column, end, severity)] if severity else []


def _code_flag(ledger: Ledger, column: Column, code: float, severity: Severity) -> Flag:
    text, rows = number_text(code), ledger.kept & (column.numbers[0] == code)
    said = (
        f"{quoted(column.name)} is {text} in {ledger.where(rows)}, which looks like a code for "
        f"no answer but was used as a number. If it is a code, add missing: {text} to the table."
    )
    fixes = ({"missing": {column.name: [text]}},)
    return Flag(code="placeholder", text=said, severity=severity, fixes=fixes)


def _range(values: Floats, rest: Mask) -> tuple[float, float]:
    """The lowest and highest of some values, without copying millions of them."""
    low, high = values.min(where=rest, initial=np.inf), values.max(where=rest, initial=-np.inf)
    return float(low), float(high)


def _gravity(end: float, values: Floats, rest: Mask) -> Severity | None:
    low, high = _range(values, rest)
    copies = np.count_nonzero(~rest)
    gap, spread = max(end - high, low - end), high - low
    if end < 0:
        if end <= -99 and (low >= 0 or gap > 3 * spread):
            return "serious"
        return "concern" if low >= 0 and high > 1 and copies >= 3 else None
    if end < low:
        return None
    if end < 998:  # 99 is also an age and a score
        return "concern" if gap > spread and (copies > 1 or gap > 3 * spread) else None
    # Real amounts thin out towards the top; a code piles up there, or stands well clear.
    piled = _is_piled(values, end)
    if gap > spread or (end >= 9998 and (piled or gap > spread / 2)):
        return "serious" if end >= 9998 or gap > 3 * spread else "concern"
    return "concern" if end >= 9998 or piled else None


def _thinly_proved(column: Column) -> list[Flag]:
    """One mistyped 12,50 would turn a column of 1,200s into decimals."""
    read, conventions = column.as_numbers, column.conventions
    if conventions.mark or read.mark == conventions.usual_mark:
        return []
    proofs = np.flatnonzero(read.written.proves_mark)
    either = np.flatnonzero(read.written.reads_two_ways)
    # Of real numbers with three decimals, about one in ten ends in zero and so proves the mark.
    if not len(proofs) or len(either) <= len(proofs) * (1 if conventions.usual_mark else 20):
        return []
    example, proof = (quoted(column.cells.texts[codes[0]]) for codes in (either, proofs))
    text = (
        f"In {quoted(column.name)}, {example} was read as "
        f"{number_text(float(read.values[either[0]]))} only because of {proof}. "
        'If that is wrong, set "locale".'
    )
    return [Flag(code="decimal_mark", text=text, severity="concern", fixes=DECIMAL_MARKS)]


def _flagged(ledger: Ledger, column: Column) -> list[Flag]:
    written, codes = column.as_numbers.written, column.cells.codes
    flags = {code: cell.flag for code, cell in written.annotated.items() if cell.flag}
    if not flags or not (rows := ledger.kept & np.isin(codes, list(flags))).any():
        return []
    marks = listed(sorted({quoted(flags[code]) for code in np.unique(codes[rows]).tolist()}))
    text = (
        f"The source marks {counted(int(rows.sum()), 'value')} in {quoted(column.name)} with "
        f"{marks} ({ledger.where(rows)}). Such marks often mean provisional, estimated or a break "
        "in the series; see its notes."
    )
    return [Flag(code="flagged_values", text=text)]


def extremes(ledger: Ledger, column: Column) -> list[Flag]:
    values = _used(ledger, column)
    if len(values) < 8:
        return []
    low, middle, high = np.quantile(values[:: max(1, len(values) // 50_000) | 1], [0.25, 0.5, 0.75])
    reach = _FAR * (high - low)
    furthest = max(float(values.max()), float(values.min()), key=lambda end: abs(end - middle))
    if not reach or low - reach <= furthest <= high + reach:
        return []
    everywhere = column.numbers[0]
    rows = ledger.kept & ((everywhere > high + reach) | (everywhere < low - reach))
    if np.count_nonzero(rows) > max(5, len(values) // 100):
        return []  # that many are a long tail, not strays
    row = ledger.first_rows(rows & (everywhere == furthest), 1)[0]
    text = (
        f"{quoted(column.name)} has {counted(int(np.count_nonzero(rows)), 'extreme value')}. The "
        f"furthest is {furthest:,.10g} in row {row}; the middle half lie between {low:,.10g} and "
        f"{high:,.10g}."
    )
    # One value far beyond every other is likelier a slip than the tip of a long tail.
    others = max(abs(end - middle) for end in _range(values, values != furthest))
    alone = abs(furthest - middle) > 5 * others
    return [Flag(code="extreme_values", text=text, severity="concern" if alone else "note")]
