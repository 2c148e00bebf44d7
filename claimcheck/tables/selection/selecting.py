"""The rows that one check asked for, typed, with an account of every row left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from claimcheck.model.audit import Flag
from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.rows import UNDATED, Need, Request, Rows
from claimcheck.model.rules import Thresholds
from claimcheck.model.table_spec import TableSpec
from claimcheck.tables import audit
from claimcheck.tables.audit import gaps
from claimcheck.tables.cells.markers import State
from claimcheck.tables.cells.store import Ints, Mask, marked
from claimcheck.tables.mistakes import Mistakes
from claimcheck.tables.phrases import listed, quoted
from claimcheck.tables.selection import faults
from claimcheck.tables.selection.extracting import Use, rows_of
from claimcheck.tables.selection.ledger import Ledger
from claimcheck.tables.selection.where import (
    doubts,
    labels_called,
    labels_listed,
    period_called,
    picked,
)
from claimcheck.tables.table import Column, Table, answering_to
from claimcheck.tables.totals import pooling
from claimcheck.tables.totals.finding import Totals


@dataclass(frozen=True)
class Selector:
    """Selects from one prepared table. `numeric` names the columns that checks use as numbers."""

    name: str
    table: Table
    spec: TableSpec
    thresholds: Thresholds
    numeric: Sequence[str]

    @cached_property
    def totals(self) -> Totals | None:
        if self.spec.totals == "keep":
            return None
        table = self.table.wide or self.table
        used = [table.columns[at] for n in self.numeric for at in answering_to(n, table.headings)]
        return Totals(table, [source for column in used for source in audit.sources(column)])

    @cached_property
    def stacked(self) -> list[Column]:
        return pooling.stacked_columns(self.table)

    def select(self, request: Request) -> Rows:
        ledger, mistakes, uses = Ledger(self.table), Mistakes(), []
        for need in request.needs:
            with mistakes:
                uses.append(_use(self.table, need, request.path))
        ledger.weight = next((use.column for use in uses if use.need.weighs), None)
        with mistakes:
            self._apply_where(ledger, request)
        mistakes.stop_if_any()
        ledger.picked = ledger.kept
        self._set_aside(ledger, uses, request)
        if problems := [problem for use in uses for problem in cell_faults(use, ledger.kept)]:
            raise InputError(*problems)
        belonging = ledger.kept.copy()
        for use in uses:
            ledger.flags += gaps.leave_out_gaps(ledger, use, self.thresholds)
        marks = self._mark(ledger, request) if request.among else None
        _refuse_if_empty(ledger, uses, request.path)
        flags = [*self.table.flags, *ledger.flags]
        flags += audit.of_selection(ledger, uses, belonging) if request.audited else ()
        rows = rows_of(self.name, ledger, uses, self._confirmed(flags))
        return rows if marks is None else replace(rows, among=marks[ledger.kept])

    def _mark(self, ledger: Ledger, request: Request) -> Mask:
        """The rows that meet `among`. One with no value to tell by is not a "no": it is lost."""
        marks = picked(self.table, request.among, ledger.kept, (*request.path, "among"))
        ledger.flags += doubts(
            ledger, {n: t for n, t in request.among.items() if t.one_of}, ledger.kept
        )
        for name, test in request.among.items():
            column = self.table.column(name, ())
            ordered: Literal["date", "number"] = "date" if column.kind == "date" else "number"
            need = Need("among", name, ordered if test.start or test.end else "label")
            named = [label for _, label in labels_listed(self.table, {name: test})]
            use = Use(need, column, must_hold=[named])
            ledger.flags += gaps.leave_out_gaps(ledger, use, self.thresholds)
        return marks

    def _apply_where(self, ledger: Ledger, request: Request) -> None:
        if request.where:
            readable = ledger.kept.copy()
            for total in self.totals.found if self.totals and not self.table.wide else ():
                readable[total.rows] = False  # "Total" in a column of years is no mistake
            rows = picked(self.table, request.where, readable, (*request.path, "where"))
            ledger.flags += doubts(ledger, request.where, readable)
            ledger.leave_out(~rows, "where", f"not picked by {listed(map(quoted, request.where))}")

    def _set_aside(self, ledger: Ledger, uses: Sequence[Use], request: Request) -> None:
        """Leaves out rows that do not belong: other groups, other periods and totals."""
        for use in uses:
            if use.only:
                others = use.column.as_labels.states == State.FINE
                others[[label for labels in use.only for label in labels]] = False
                why = f"other groups in {quoted(use.column.name)}"
                ledger.leave_out(marked(others, use.column.label_codes), "other_groups", why)
        dated = {use.column: use for use in uses if use.need.type == "date"}
        for column in dict.fromkeys([*self.stacked, *dated]):
            pooling.keep_one_grain(ledger, column, self._grain(column, uses), request.path)
        if self.totals:
            named = [(use.column, label) for use in uses for label in use.named_labels]
            in_where = labels_listed(self.table, request.where)
            pooling.leave_out_totals(ledger, self.totals, named, in_where)

    def _grain(self, column: Column, uses: Sequence[Use]) -> str | None:
        """The length of period that the casefile chose, or that the periods it names imply."""
        if self.spec.periods:
            return self.spec.periods.removesuffix("s")
        words = [word for use in uses if use.column is column for word in use.need.must_hold]
        named = {period.grain for word in words if (period := period_called(column, word))}
        return named.pop() if len(named) == 1 and column in self.stacked else None

    def _confirmed(self, flags: Sequence[Flag]) -> tuple[Flag, ...]:
        checked = "The reporter has checked this."
        return tuple(
            Flag(code=flag.code, text=f"{flag.text} {checked}", severity="concern")
            if flag.severity == "serious" and flag.code in self.spec.confirmed
            else flag
            for flag in dict.fromkeys(flags)
        )


def _use(table: Table, need: Need, path: KeyPath) -> Use:
    column = table.column(need.column, (*path, need.key))
    here = (*path, need.labels_key or need.key)
    if need.type == "either":
        need = replace(need, type="number" if column.kind == "number" else "label")
    if need.or_number and _counts_time(column):
        return Use(replace(need, type="number", must_hold=()), column)
    if need.or_number and _is_before_and_after(column):
        return Use(replace(need, type="label", must_hold=()), column)
    if need.type == "date":
        periods = {word: period_called(column, word) for word in need.must_hold}
        for word in (word for word, period in periods.items() if not period):
            remedy = "Write it like 2020, 2020 Q1, 2020-03 or 2020-03-09."
            raise InputError(Problem(f"{quoted(word)} is not plainly a date.", remedy, here))
        return Use(need, column, periods={word: p for word, p in periods.items() if p})
    if need.type != "label":
        return Use(need, column)
    found = labels_called(column, (*need.only, *need.must_hold), here)
    only = found[: len(need.only)]
    if len({label for labels in only for label in labels}) < sum(map(len, only)):
        cause = f"{listed(map(quoted, need.only))} name the same rows of {quoted(column.name)}."
        raise InputError(Problem(cause, "Name each group once.", here))
    return Use(need, column, only, found[len(need.only) :])


def _is_before_and_after(column: Column) -> bool:
    texts = (column.spelt.texts[at].strip().lower() for at, n in enumerate(column.counts) if n)
    return column.kind != "date" and all(text in UNDATED or not text for text in texts)


def _counts_time(column: Column) -> bool:
    """Is it 1, 2, 3 or 1958.2, rather than years with a slip among them?"""
    no_date = column.as_dates.states[column.spelt.codes] == State.UNREADABLE
    numbers = column.numbers[0][no_date]
    # Five digits are a spreadsheet's count of days, which has a message of its own.
    return bool(no_date.mean() > 0.4 and np.mean(np.abs(numbers) < 20_000) > 0.8)


def cell_faults(use: Use, among: Mask) -> list[Problem]:
    if use.need.type == "date":
        return faults.date_faults(use.column, among)
    if use.need.type == "label":
        return []
    wrong_counts = faults.count_faults(use.column, among) if use.need.type == "count" else []
    return faults.number_faults(use.column, among) + wrong_counts


def _refuse_if_empty(ledger: Ledger, uses: Sequence[Use], path: KeyPath) -> None:
    reasons = listed(f"{out.count:,} {out.why}" for out in ledger.left_out)
    remedy = f"Of {ledger.table.size:,} rows, these were left out: {reasons}."
    if not ledger.kept.any():
        raise InputError(Problem(f"no row of {ledger.table.origin} is left to use.", remedy, path))
    problems = [
        Problem(
            f"no usable row has {quoted(word)} in column {quoted(use.column.name)}.",
            remedy,
            (*path, use.need.labels_key or use.need.key),
        )
        for use in uses
        if use.named_labels
        for word, labels in zip(
            (*use.need.only, *use.need.must_hold), (*use.only, *use.must_hold), strict=True
        )
        if not _occurs(use.column.label_codes, labels, ledger.kept)
    ]
    if problems:
        raise InputError(*problems)


def _occurs(codes: Ints, labels: Sequence[int], among: Mask) -> bool:
    return any(np.any((codes == label) & among) for label in labels)
