"""Runs one check and its forks. A fork is the check with changed keys, run the same way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from claimcheck.checks.common import alternatives, assembly
from claimcheck.checks.common.check import Check, Measured, Setting
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.findings import Finding, Fork
from claimcheck.model.remarks import ClaimReading
from claimcheck.model.rows import Request, Rows


def _requests(check: Check[Any], index: int) -> dict[str, Request]:
    """By the key that names each table. The check's own is under `data`."""
    if not ((needs := check.needs()) or check.reads_table):
        return {}
    at = ("checks", index)
    others = {key: replace(r, path=(*at, key)) for key, r in check.other_tables().items()}
    besides = tuple(request.table for request in others.values() if request.table)
    own = Request(check.data, needs, check.where, at, besides=besides, among=check.marks())
    return {"data": replace(own, shapes=check.map_file())} | others


def requests_of(check: Check[Any], index: int) -> Iterator[Request]:
    """Everything that will be asked of the tables, so that each is read once."""
    for version in (check, *alternatives.singly(check)):
        yield from _requests(version, index).values()


class CheckRun:
    """Making one prepares the data, so that bad input is found before any long work starts."""

    def __init__(
        self, check: Check[Any], index: int, setting: Setting, select: Callable[[Request], Rows]
    ) -> None:
        self.check, self._index, self._setting, self._select = check, index, setting, select
        self.roster = setting.roster
        self._rows, self._data = self._prepare(check)
        try:
            self._options = alternatives.options(check)
        except InputError as error:
            raise self._placed(error) from None

    def _placed(self, error: InputError) -> InputError:
        at, problems = ("checks", self._index), map(self.roster.hide_in_problem, error.problems)
        return InputError(*(replace(p, path=(*at, *p.path)) for p in problems))

    def _prepare(self, check: Check[Any], *, audited: bool = True) -> tuple[Rows | None, Any]:
        requests = _requests(check, self._index)
        if self._setting.tables:
            requests = check.refined(requests, self._setting.tables)
        tables = {key: self._select(replace(r, audited=audited)) for key, r in requests.items()}
        rows = replace(tables.pop("data"), others=tables) if tables else None
        try:
            return rows, check.prepare(rows, self._setting)
        except InputError as error:
            raise self._placed(error) from None

    def as_worded(self, reading: ClaimReading, *, is_main: bool) -> "CheckRun | None":
        """The same check again, if the claim's words call for another analysis than its keys."""
        check, setting = self.check, self._setting
        if reading.asserts == "cause" and check.asks_why_matters and not setting.asks_why:
            setting = replace(setting, asserts="cause")
        open_ended = check.turns_on_direction and check.stated_expectation is None
        if is_main and open_ended and reading.direction in ("higher", "lower"):
            check = check.changed(expect=reading.direction)
        if check is self.check and setting is self._setting:
            return None
        return CheckRun(check, self._index, setting, self._select)

    def measure(self) -> Measured:
        """The main analysis, which is by our own method whatever the source used."""
        main = self.check.changed(method=None).measure(self._data, self._setting)
        assert main is not None
        return main

    def _measure_changed(self, changed: Check[Any], keys: Any) -> Measured | None:
        shares_data = set(keys) <= set(self.check.analysis_keys)
        data = self._data if shares_data else self._prepare(changed, audited=False)[1]
        return changed.measure(data, self._setting)

    def _forks(self, main: Measured, say: Say) -> Iterator[Fork]:
        ours = self.check.changed(method=None, alternatives=None)
        for variation in self.check.variations(self._data, self._setting):
            changed = ours.changed(**variation.keys) if variation.keys else ours
            # A window too short to analyse, say, is no fair choice.
            with suppress(InputError):
                measured = variation.measured or self._measure_changed(changed, variation.keys)
                if measured:
                    yield assembly.fork(changed, variation, measured, main, self._setting, say)

    def finding(self) -> Finding:
        check, setting, main = self.check, self._setting, self.measure()
        say = check.voice(self._data, main, setting)
        forks = tuple(self._forks(main, say))
        if check.method and check.source_fork not in (main.method, *(fork.id for fork in forks)):
            cause = f'the method "{check.method}" cannot be run on this data.'
            problem = Problem(cause, 'Remove "method", or name another.', ("method",))
            raise self._placed(InputError(problem))
        finding = check.report(self._data, main, forks, setting)
        if not finding.overstates:
            finding = finding.model_copy(update={"overstates": check.overstates(setting)})
        if self._options:
            try:
                tried = alternatives.run(check, self._options, self._measure_changed)
            except InputError as error:
                raise self._placed(error) from None
            finding = alternatives.added_to(finding, tried, main, setting, say)
        if (rows := self._rows) is None:
            return finding
        others = (flag for other in rows.others.values() for flag in _other_flags(other, say))
        flags = (*rows.flags, *others, *finding.flags)
        count = rows.count.without(finding.rows.left_out)
        tables = {"table": rows.table, "other_tables": tuple(o.table for o in rows.others.values())}
        return finding.model_copy(update=tables | {"rows": count, "flags": flags})


def _other_flags(rows: Rows, say: Say) -> Iterator[Flag]:
    """What the audit found in a further table, and the rows of it that were not used."""
    for flag in rows.flags:
        text = say("other_table.flag", table=rows.table, text=flag.text)
        yield flag.model_copy(update={"text": text})
    for left in rows.count.left_out:
        text = say("other_table.left_out", table=rows.table, count=left.count, why=left.why)
        yield Flag(code=left.code, text=text)
