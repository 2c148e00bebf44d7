"""Runs one check and its forks. A fork is the check with changed keys, run the same way."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Check, Setting
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.findings import Finding
from claimcheck.model.rows import Request, Rows


def request_for(check: Check[Any], index: int) -> Request | None:
    needs = check.needs()
    return Request(check.data, needs, check.where, ("checks", index)) if needs else None


class CheckRun:
    """Making one prepares the data, so that bad input is found before any long work starts."""

    def __init__(
        self, check: Check[Any], index: int, setting: Setting, select: Callable[[Request], Rows]
    ) -> None:
        self.check, self._index, self._setting, self._select = check, index, setting, select
        self._rows, self._data = self._prepare(check)

    def _prepare(self, check: Check[Any]) -> tuple[Rows | None, Any]:
        request = request_for(check, self._index)
        rows = self._select(request) if request else None
        try:
            return rows, check.prepare(rows, self._setting)
        except InputError as error:
            inside = (replace(p, path=("checks", self._index, *p.path)) for p in error.problems)
            raise InputError(*inside) from None

    def about_cause(self) -> "CheckRun":
        """The same check, for a claim that asserts a cause."""
        return CheckRun(
            self.check, self._index, replace(self._setting, asserts="cause"), self._select
        )

    def finding(self) -> Finding:
        check, data, setting = self.check, self._data, self._setting
        main = check.changed(method=None).measure(data, setting)
        assert main is not None
        say = check.voice(data, main, setting)
        forks = []
        for variation in check.variations(data, setting):
            changed = check.changed(**{"method": None, **variation.keys})
            shares_data = variation.keys.keys() <= set(check.analysis_keys)
            measured = changed.measure(data if shares_data else self._prepare(changed)[1], setting)
            if measured:
                forks.append(assembly.fork(changed, variation, measured, main, setting, say))
        if check.method and check.source_fork not in (main.method, *(fork.id for fork in forks)):
            cause = f'the method "{check.method}" cannot be run on this data.'
            path = ("checks", self._index, "method")
            raise InputError(Problem(cause, 'Remove "method", or name another.', path))
        finding = check.report(data, main, tuple(forks), setting)
        if self._rows is None:
            return finding
        rows, flags = self._rows, (*self._rows.flags, *finding.flags)
        return finding.model_copy(update={"table": rows.table, "rows": rows.count, "flags": flags})
