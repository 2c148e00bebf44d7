"""Dates that stand for no date, periods that are skipped, and a last period that is not over."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.model.rows import Grain
from claimcheck.tables.cells.dates import CERTAIN, FIRST_SHORT_YEAR, Period, read_period
from claimcheck.tables.cells.store import marked, tally
from claimcheck.tables.phrases import counted, quoted
from claimcheck.tables.selection.extracting import Use, among, periods_of
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.table import Column

# Day zero or one of Excel, Access, SQL Server and Unix, and the usual "never".
_PLACEHOLDERS = {date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), date(1904, 1, 1)}
_PLACEHOLDERS |= {date(1753, 1, 1), date(1970, 1, 1), date(2099, 12, 31), date(9999, 12, 31)}
_PLACEHOLDERS |= {date(9999, 1, 1), date(9999, 9, 9)}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


def findings(ledger: Ledger, use: Use) -> list[Flag]:
    column, read = use.column, use.column.as_dates.periods
    counts = tally(among(column.spelt.codes, ledger.kept), len(read))
    rows: dict[Period, int] = {}
    for period, count in zip(read, counts.tolist(), strict=True):
        if period and count:
            rows[period] = rows.get(period, 0) + count
    false = _placeholders(sorted(rows))
    periods = sorted(set(rows) - set(false))
    described = periods_of(use, ledger.kept)
    names = [described.spellings[np.datetime64(period.start)] for period in periods]
    sizes = [rows[period] for period in periods]
    pooled = len(periods) > 1 and not use.need.by_day
    return [
        *(_placeholder(ledger, column, period) for period in false),
        *_short_years(column, periods, names),
        *_gaps(column, periods, names, described.grain),
        *(_unfinished(column, periods, names, sizes, described.grain) if pooled else []),
    ]


def _placeholders(periods: Sequence[Period]) -> list[Period]:
    """1 January 1970 is a placeholder only when it stands far from the other dates."""
    real = [p.start for p in periods if p.grain != "day" or p.start not in _PLACEHOLDERS]
    if len(real) < 2:
        return []
    reach = max(5 * 365, 3 * int(np.diff([day.toordinal() for day in real]).max()))
    return [p for p in periods if max((real[0] - p.start).days, (p.start - real[-1]).days) > reach]


def _placeholder(ledger: Ledger, column: Column, period: Period) -> Flag:
    texts = np.array([held == period for held in column.as_dates.periods])
    rows = ledger.kept & marked(texts, column.spelt.codes)
    marker = column.spelt.texts[int(texts.argmax())]
    written, fixes = quoted(marker), ({"missing": {column.name: [marker]}},)
    text = (
        f"{quoted(column.name)} is {written} in {ledger.where(rows)}, which is what software "
        f"writes for no date. If that is so here, add missing: {written} to the table."
    )
    return Flag(code="placeholder", text=text, severity="serious", fixes=fixes)


def _short_years(column: Column, periods: Sequence[Period], names: Sequence[str]) -> list[Flag]:
    """Two-digit years near the break could belong to either century."""
    for period, name in zip(periods, names, strict=True):
        year = period.start.year
        if not FIRST_SHORT_YEAR + 5 <= year < FIRST_SHORT_YEAR + 90 and not re.search(
            r"\d{4}", name
        ):
            text = (
                f"{quoted(column.name)} has two-digit years, and {quoted(name)} was read as "
                f"{year}. If that is the wrong century, export the dates with four digits."
            )
            return [Flag(code="short_years", text=text, severity="concern")]
    return []


def _gaps(
    column: Column, periods: Sequence[Period], names: Sequence[str], grain: Grain
) -> list[Flag]:
    if len(periods) < 4:
        return []
    if grain in _MONTHS:
        steps = np.diff([p.start.year * 12 + p.start.month for p in periods]) // _MONTHS[grain]
    else:
        steps = np.diff([p.start.toordinal() for p in periods]) // (7 if grain == "week" else 1)
    usual = max(int(np.quantile(steps, 0.5, method="lower")), 1)
    # Working days skip weekends and holidays, and events come when they like.
    allowed = usual if grain != "day" else max(7, 5 * int(np.quantile(steps, 0.9)))
    if not (steps > allowed).any():
        return []
    at = int(steps.argmax())
    text = (
        f"{quoted(column.name)} has {counted(int((steps > allowed).sum()), 'gap')} in the rows "
        f"used. The longest is between {names[at]} and {names[at + 1]}."
    )
    return [Flag(code="gaps", text=text, severity="note" if grain == "day" else "concern")]


def _unfinished(
    column: Column,
    periods: Sequence[Period],
    names: Sequence[str],
    sizes: Sequence[int],
    grain: Grain,
) -> list[Flag]:
    last = Period(periods[-1].start, grain)
    retrieved = read_period(column.conventions.spec.retrieved or "").get(CERTAIN)
    if retrieved and grain != "day" and last.start <= retrieved.start < last.end:
        text = f"The last period, {names[-1]}, was not over when the data was retrieved."
        return [Flag(code="unfinished_period", text=text, severity="concern")]
    usual = float(np.median(sizes[:-1]))
    if grain != "day" and len(sizes) > 2 and usual >= 4 and sizes[-1] < 0.7 * min(sizes[-4:-1]):
        text = (
            f"The last period, {names[-1]}, has {counted(sizes[-1], 'row')} where others have "
            f"about {usual:,.0f}, so it may be unfinished."
        )
        return [Flag(code="unfinished_period", text=text, severity="concern")]
    years = last.start.year - periods[0].start.year
    if grain != "year" and years and last.start.month < 12 and last.end.year == last.start.year:
        text = f"The rows end at {names[-1]}, so {last.start.year} is not a whole year."
        return [Flag(code="unfinished_period", text=text)]
    return []
