"""Rows that belong in an analysis but have no value, and whether they fall evenly."""

import numpy as np

from claimcheck.model.audit import Flag, Severity
from claimcheck.model.rules import Thresholds
from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import Ints, Mask, tally
from claimcheck.tables.phrases import counted, listed, quoted, were
from claimcheck.tables.selection.extracting import Use
from claimcheck.tables.selection.ledger import Ledger, first_of

_REASONS = {
    State.BLANK: ("blank", "no value in"),
    State.SUPPRESSED: ("suppressed", "a suppressed value in"),
    State.UNDEFINED: ("undefined", "a division by zero in"),
    State.UNMATCHED: ("unmatched", "no match to supply"),
}


def leave_out_gaps(ledger: Ledger, use: Use, thresholds: Thresholds) -> list[Flag]:
    flags = []
    size = int(np.count_nonzero(ledger.kept))
    for state, (code, reason) in _REASONS.items() if use.states.any() else ():
        rows = ledger.kept & (use.states == state)
        if not (count := int(np.count_nonzero(rows))):
            continue
        why = f"{reason} {quoted(use.column.name)}"
        text = f"{counted(count, 'row')} of {size:,} {'has' if count == 1 else 'have'} {why}"
        if not use.need.may_be_blank:
            text += f" and {were(count)} left out"
            ledger.leave_out(rows, code, f"with {why}", lost=True)
        text += f" ({ledger.where(rows)}{_written(use, rows)})."
        severity: Severity = "note"
        if state is State.SUPPRESSED:
            text += " Suppressed values are not zero, and are usually the smallest."
            heavy = count >= thresholds.rows_lost_serious * size and not use.need.may_be_blank
            severity = "serious" if heavy else "concern"
        if state is not State.BLANK or not use.need.may_be_blank:
            flags.append(Flag(code=code, text=text, severity=severity))
    return flags


def _written(use: Use, rows: Mask) -> str:
    markers = dict.fromkeys(use.column.cells.text(row).strip() for row in first_of(rows, 50))
    shown = [quoted(marker) for marker in markers if marker]
    return f", written {listed(shown, 3)}" if shown else ""


def uneven(ledger: Ledger, use: Use, belonging: Mask) -> list[Flag]:
    """Whether some groups lost more of their rows than chance explains, and by enough to matter."""
    if use.need.type != "label":
        return []
    lost = belonging & ~ledger.kept & (use.states == State.FINE)
    if np.count_nonzero(lost) < 3:
        return []
    names, codes = use.column.as_labels.names, use.column.label_codes
    gone = tally(codes[lost], len(names))
    sizes = gone + tally(codes[ledger.kept], len(names))
    groups = np.flatnonzero(sizes >= 5)
    if len(groups) < 2 or not 0 < gone[groups].sum() < sizes[groups].sum():
        return []
    shares = gone[groups] / sizes[groups]
    gap, z = np.ptp(shares), _surprise(gone[groups], sizes[groups])
    if gap < 0.05 or z < 1.65:
        return []
    most, least = (
        f"{gone[at]:,} of {sizes[at]:,} for {quoted(names[at])}"
        for at in groups[[shares.argmax(), shares.argmin()]]
    )
    text = f"Rows with no usable value fall unevenly: {most}, against {least}."
    heavy = gap >= 0.2 and z >= 2.6 and gone[groups].sum() >= 0.05 * sizes[groups].sum()
    return [Flag(code="uneven_missing", text=text, severity="serious" if heavy else "concern")]


def _surprise(gone: Ints, sizes: Ints) -> float:
    """Pearson's chi-squared for equal shares, as a normal deviate (Wilson and Hilferty, 1931)."""
    share, freedom = gone.sum() / sizes.sum(), len(sizes) - 1
    chi_squared = (np.square(gone - sizes * share) / (sizes * share * (1 - share))).sum()
    spread = 2 / (9 * freedom)
    return float(((chi_squared / freedom) ** (1 / 3) - 1 + spread) / spread**0.5)
