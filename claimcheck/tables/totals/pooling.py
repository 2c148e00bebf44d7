"""Keeps a whole from being added in with its parts: totals, and years among their own months."""

from collections.abc import Collection, Sequence

import numpy as np

from claimcheck.model.audit import Flag, Severity
from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.rows import Grain
from claimcheck.tables.cells.store import Ints, Mask, marked, tally
from claimcheck.tables.phrases import counted, listed, quoted, were
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column, Table
from claimcheck.tables.totals.finding import Overlap, Totals
from claimcheck.tables.totals.labelled import Ground, Total

_KEEP = 'If no row is a total of others, add totals: keep under "data".'
Named = Collection[tuple[Column, int]]
"""Labels that a check asks for by name. It compares them, and does not add them up."""


def leave_out_totals(ledger: Ledger, totals: Totals, named: Named, listed_in_where: Named) -> None:
    """A total is left out only if some of its parts are in; picked alone, it is data.

    Listing it in a `where` is no licence to count it twice, unless it only might be a total.
    """
    wide = ledger.table.wide or ledger.table
    kept = ledger.kept_in_file
    found = sorted(totals.found, key=lambda total: len(total.rows))
    if not kept.all():
        found += totals.unlabelled(kept)
    dropped: dict[Ground, list[tuple[Total, Ints]]] = {}
    for total in found:
        rows = _unless_named(total, total.rows[kept[total.rows]], named, wide.size)
        if total.ground is Ground.DOUBT or (total.is_place and total.ground is Ground.LABEL):
            rows = _unless_named(total, rows, listed_in_where, wide.size)
        kept[rows] = False
        if len(rows) and _has_parts(total, kept):
            dropped.setdefault(total.ground, []).append((total, rows))
        else:
            kept[rows] = True
    for overlap in totals.overlaps:
        _check_overlap(ledger, overlap, kept)
    if Ground.DOUBT in dropped:
        raise InputError(*(_doubt(wide, *pair) for pair in dropped[Ground.DOUBT]))
    ledger.flags += [_flag(wide, ground, pairs) for ground, pairs in dropped.items()]
    if dropped:
        everywhere = np.tile(~kept, ledger.table.size // wide.size)
        ledger.leave_out(everywhere, "total", "totals of other rows")


def _has_parts(total: Total, kept: Mask) -> bool:
    if isinstance(total.parts, slice):
        return bool(kept[total.parts].any())
    return bool((kept & total.parts).any())


def _unless_named(total: Total, rows: Ints, named: Named, size: int) -> Ints:
    """A label names a total if none of its parts has that label too, whichever column it is in."""
    parts = np.zeros(size, bool)
    parts[total.parts] = True
    parts[total.rows] = False
    for column, label in named:
        if len(rows) and isinstance(column.position, int):
            has_label = column.label_codes[:size] == label
            rows = rows if (has_label & parts).any() else rows[~has_label[rows]]
    return rows


def _labels(table: Table, total: Total, rows: Ints) -> list[str]:
    texts = [total.column.cells.text(row).strip() if total.column else "" for row in rows[:200]]
    return [
        quoted(text) if text else f"row {table.row_numbers[row]}"
        for text, row in zip(texts, rows, strict=False)
    ]


def _flag(table: Table, ground: Ground, pairs: Sequence[tuple[Total, Ints]]) -> Flag:
    count = sum(len(rows) for _, rows in pairs)
    names = listed(dict.fromkeys(name for pair in pairs for name in _labels(table, *pair)))
    text = f"{counted(count, 'row')} {were(count)} left out as totals of other rows: {names}."
    if count == 1:
        text = f"1 row was left out as a total of other rows: {names}."
    severity: Severity = "note"
    if ground is Ground.LABEL:
        text += " That rests on the wording, as the other rows do not add up to the same."
        severity = "concern"
    return Flag(code="total_rows", text=text, severity=severity)


def _doubt(table: Table, total: Total, rows: Ints) -> Problem:
    row = int(rows[0])
    number = int(table.row_numbers[row])
    label = total.column.cells.text(row).strip() if total.column else ""
    if total.column and label:
        cause = f"{quoted(label)} may be a total of other rows, which would be counted twice."
        remedy = f"If it is, add exclude: {{{quoted(total.column.name)}: {quoted(label, 200)}}}."
        fixes = ({"exclude": [{total.column.name: label}]}, {"totals": "keep"})
        place, cell = total.column.place(row), (row, total.column.name)
        return Problem(cause, f"{remedy} {_KEEP}", place=place, cell=cell, fixes=fixes)
    cause = "this row has no label, and may be the total or the average of the others."
    others = f"{table.row_numbers[0]}-{number - 1}"
    remedy, place = f"If it is, add rows: {others}. {_KEEP}", f"{table.origin}, row {number}"
    return Problem(cause, remedy, place=place, fixes=({"rows": others}, {"totals": "keep"}))


def _check_overlap(ledger: Ledger, overlap: Overlap, kept: Mask) -> None:
    """Stops if the rows picked come to more than the table's own total."""
    row, column = int(overlap.total.rows[0]), overlap.total.column
    others = kept.copy()
    others[row] = False
    if column is None or np.count_nonzero(others) < 2:
        return
    top, summed = overlap.measure.units[row], overlap.measure.units[others].sum()
    if summed <= top * 1.02:
        text = (
            "The table mixes subtotals with their parts. Check that no row used includes another."
        )
        ledger.flags.append(Flag(code="subtotals", text=text, severity="concern"))
        return
    cause = (
        f"{quoted(column.cells.text(row))} has {top:,.0f} in {quoted(overlap.measure.name)}, "
        f"but the other rows in use add up to {summed:,.0f}, so some must include others."
    )
    remedy = (
        'Pick the rows with "where", or list the subtotals under "exclude". If they overlap for '
        "another reason, exclude this row and add totals: keep."
    )
    raise InputError(Problem(cause, remedy, place=column.place(row)))


def grains(column: Column, among: Mask | None = None) -> dict[Grain, Mask]:
    """For each length of period among the rows, the distinct texts that have it."""
    periods = column.as_dates.periods
    counts = column.counts if among is None else tally(column.spelt.codes[among], len(periods))
    present = {period.grain for period, n in zip(periods, counts, strict=True) if period and n}
    return {
        grain: np.array([bool(period and period.grain == grain) for period in periods])
        for grain in sorted(present)
    }


def stacked_columns(table: Table) -> list[Column]:
    """Columns that list years, say, and also the quarters or months of the same years."""
    stacked = []
    for column in table.columns.values():
        if len(column.cells.texts) < 20_000 and column.kind == "date" and _is_stacked(column):
            stacked.append(column)
    return stacked


def _is_stacked(column: Column) -> bool:
    texts = column.cells.texts[2:]
    if len(set(map(len, texts))) == 1 and not any("q" in text.lower() for text in texts):
        return False
    years: dict[int, set[Grain]] = {}
    for period in filter(None, column.as_dates.periods):
        years.setdefault(period.start.year, set()).add(period.grain)
    return any(len(held - {"day"}) > 1 for held in years.values())


def keep_one_grain(ledger: Ledger, column: Column, chosen: str | None, path: KeyPath) -> None:
    """Leaves out periods of other lengths than the chosen one, and stops if there is a choice."""
    held = grains(column, ledger.kept)
    if len(held) < 2 and (chosen is None or chosen in held or len(grains(column)) < 2):
        return
    for grain, texts in held.items():
        if grain == chosen:
            others = ~texts & np.logical_or.reduce(list(held.values()))
            why = f"not {grain}s in {quoted(column.name)}"
            ledger.leave_out(marked(others, column.spelt.codes), "other_periods", why)
            return
    examples = [
        f"{grain}s ({quoted(column.spelt.texts[int(texts.argmax())])})"
        for grain, texts in held.items()
    ]
    cause = f"column {quoted(column.name)} of {column.origin} holds {listed(examples)}"
    cause += f", not {chosen}s." if chosen else ", which cannot be pooled."
    options = " or ".join(f"periods: {grain}s" for grain in held)
    fixes = tuple({"periods": f"{grain}s"} for grain in held)
    raise InputError(Problem(cause, f'Add {options} under "data".', path, fixes=fixes))
