"""Rows that belong in an analysis but have no value, and whether they fall evenly."""

import numpy as np

from claimcheck.model.audit import Flag, Severity
from claimcheck.model.rules import Thresholds
from claimcheck.tables.audit.labels import unanswered
from claimcheck.tables.cells.markers import State, usual_meaning
from claimcheck.tables.cells.store import Floats, Mask, marked, tally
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
    among = ledger.kept
    size = int(np.count_nonzero(among))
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
            share, in_people = _weighed(ledger, rows, among)
            text += f"{in_people} Suppressed values are not zero, and are usually the smallest."
            heavy = share >= thresholds.rows_lost_serious and not use.need.may_be_blank
            severity = "serious" if heavy else "concern"
        if state is not State.BLANK or not use.need.may_be_blank:
            flags.append(Flag(code=code, text=text, severity=severity))
    return flags


def _written(use: Use, rows: Mask) -> str:
    markers = dict.fromkeys(use.column.cells.text(row).strip() for row in first_of(rows, 50))
    shown = [quoted(marker) for marker in markers if marker]
    return f", written {listed(shown, 3)}" if shown else ""


def _weighed(ledger: Ledger, rows: Mask, among: Mask) -> tuple[float, str]:
    """The share that these rows are of the people, and a sentence that says so. Rows whose people
    are not known count as a share of the rows.
    """
    share = float(np.count_nonzero(ledger.unweighed(rows)) / np.count_nonzero(among))
    if not ledger.weight:
        return share, ""
    gone, whole = (float(np.nansum(ledger.weight.numbers[0][mask])) for mask in (rows, among))
    if not gone:
        return share, ""
    text = f" That is {gone:,.0f} of {whole:,.0f} in {quoted(ledger.weight.name)}."
    return max(share, gone / whole), text


def uneven(ledger: Ledger, use: Use, belonging: Mask) -> list[Flag]:
    """Whether some groups lost more of their rows, or of their people, than others."""
    if use.need.type != "label":
        return []
    lost = belonging & ~ledger.kept & (use.states == State.FINE)
    if not lost.any():
        return []
    opening, among, flags = "Rows with no usable value fall unevenly", lost | ledger.kept, []
    if ledger.weight:
        weighed = f"{opening}, counted in {quoted(ledger.weight.name)}"
        flags += _graded(weighed, use, lost, among, ledger.people(among))
    if ledger.unweighed(lost).any():
        flags += _graded(opening, use, lost, among)
    return sorted(flags, key=lambda flag: flag.severity != "serious")[:1]


def uneven_answers(ledger: Ledger, use: Use, outcome: Use) -> list[Flag]:
    """The same for outcomes such as "unknown", which stay in and count as no event."""
    if use.need.type != "label" or outcome.need.type != "label" or not outcome.need.must_hold:
        return []
    labels = outcome.column.as_labels
    unknown = np.zeros(len(labels.names), bool)
    for at in unanswered(outcome, labels.counts > 0):
        unknown[at] = usual_meaning(labels.names[at]) is State.BLANK  # a dash may well mean no
    if not unknown.any():
        return []
    rows = ledger.kept & marked(unknown, outcome.column.label_codes)
    words = listed(quoted(labels.names[at]) for at in np.flatnonzero(unknown).tolist())
    opening = f"Rows with {words} in {quoted(outcome.column.name)} count as no event, and fall"
    return _graded(f"{opening} unevenly", use, rows, ledger.kept)


def _graded(
    opening: str, use: Use, rows: Mask, among: Mask, people: Floats | None = None
) -> list[Flag]:
    """Whether the groups' shares of `rows` differ beyond chance, and by enough to matter."""
    names, codes = use.column.as_labels.names, use.column.label_codes
    if people is None:
        gone, sizes = (tally(codes[mask], len(names)).astype(float) for mask in (rows, among))
    else:
        gone, sizes = (
            np.bincount(codes[among], weights, len(names)).astype(float)
            for weights in (people * rows[among], people)
        )
    groups = np.flatnonzero(sizes >= 5)
    if gone.sum() < 3 or len(groups) < 2 or not 0 < gone[groups].sum() < sizes[groups].sum():
        return []
    shares = gone[groups] / sizes[groups]
    gap, z = np.ptp(shares), _surprise(gone[groups], sizes[groups])
    if gap < 0.05 or z < 1.65:
        return []
    most, least = (
        f"{gone[at]:,.0f} of {sizes[at]:,.0f} for {quoted(names[at])}"
        for at in groups[[shares.argmax(), shares.argmin()]]
    )
    # One small group among many is a corner of the result. One of two is half of it.
    is_wide = len(groups) == 2 or gone[groups].sum() >= 0.05 * sizes[groups].sum()
    severity: Severity = "serious" if gap >= 0.2 and z >= 2.6 and is_wide else "concern"
    text = f"{opening}: {most}, against {least}."
    return [Flag(code="uneven_missing", text=text, severity=severity)]


def _surprise(gone: Floats, sizes: Floats) -> float:
    """Pearson's chi-squared for equal shares, as a normal deviate (Wilson and Hilferty, 1931)."""
    share, freedom = gone.sum() / sizes.sum(), len(sizes) - 1
    chi_squared = (np.square(gone - sizes * share) / (sizes * share * (1 - share))).sum()
    spread = 2 / (9 * freedom)
    return float(((chi_squared / freedom) ** (1 / 3) - 1 + spread) / spread**0.5)
