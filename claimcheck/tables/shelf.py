"""A casefile's tables, each read once, from which checks select their rows."""

import csv
import hashlib
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from claimcheck.model.audit import DataSource, LeftOut, RowCount
from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.rows import Labels, Request, Rows
from claimcheck.model.rules import Thresholds
from claimcheck.model.table_spec import Condition, TableSpec


def _meets(cell: str, test: Condition) -> bool:
    def key(text: str) -> Any:
        return float(text) if text.replace(".", "", 1).isdigit() else text

    return (
        (test.one_of is None or fold(cell) in map(fold, test.one_of))
        and fold(cell) not in map(fold, test.none_of)
        and (test.start is None or key(cell) >= key(test.start))
        and (test.end is None or key(cell) <= key(test.end))
        and (not test.contains or any(fold(part) in fold(cell) for part in test.contains))
    )


class Shelf:
    def __init__(
        self,
        specs: Sequence[TableSpec],
        *,
        folder: Path | None,
        frames: Mapping[str, Any],
        requests: Sequence[Request],
        thresholds: Thresholds,
    ) -> None:
        self._texts = {name: frame.to_csv(index=False) for name, frame in frames.items()}
        self._specs = {spec.called: spec for spec in specs}
        self._problems = []
        for i, spec in enumerate(specs):
            path = (folder or Path()) / (spec.file or "")
            if spec.csv or path.is_file():
                self._texts.setdefault(spec.called, spec.csv or path.read_text("utf-8-sig"))
            elif spec.called not in frames:
                self._problems.append(Problem(f"{spec.file} is missing.", path=("data", i, "file")))

    def problems(self) -> list[Problem]:
        return self._problems

    def sources(self) -> tuple[DataSource, ...]:
        return tuple(
            DataSource(
                name=name,
                file=self._specs.get(name, TableSpec()).file,
                sha256=hashlib.sha256(text.encode()).hexdigest(),
                rows=len(text.splitlines()) - 1,
            )
            for name, text in self._texts.items()
        )

    def select(self, request: Request) -> Rows:
        name = request.table or next(iter(self._texts), "")
        if name not in self._texts:
            raise InputError(Problem(f'there is no table "{name}".', path=request.path))
        header, *body = filter(None, csv.reader(io.StringIO(self._texts[name])))

        def cells(column: str, *key: str) -> list[str]:
            if fold(column) not in map(fold, header):
                cause = f'{name} has no column "{column}".'
                raise InputError(Problem(cause, suggest(column, header), (*request.path, *key)))
            at = [fold(title) for title in header].index(fold(column))
            return [row[at].strip() for row in body]

        keep = np.ones(len(body), bool)
        for column, test in request.where.items():
            keep &= [_meets(cell, test) for cell in cells(column, "where", column)]
        for need in request.needs:
            only = [fold(label) for label in need.only]
            keep &= [
                (cell not in ("", "NA") or need.may_be_blank) and (not only or fold(cell) in only)
                for cell in cells(need.column, need.key)
            ]
        numbers, labels, dates = {}, {}, {}
        for need in request.needs:
            kept = np.array(cells(need.column))[keep].tolist()
            if need.type == "label":
                names = need.only or tuple(sorted(set(kept)))
                codes = {fold(label): code for code, label in enumerate(names)}
                labels[need.column] = Labels(np.array([codes[fold(c)] for c in kept]), names)
            elif need.type == "date":
                dates[need.column] = np.array(kept, "datetime64[D]")
            else:
                numbers[need.column] = np.array([float(cell or "nan") for cell in kept])
        out = LeftOut(code="where", why="not picked", count=int((~keep).sum()))
        count = RowCount(read=len(body), used=int(keep.sum()), left_out=(out,) if out.count else ())
        return Rows(name, name, numbers, labels, dates, np.flatnonzero(keep) + 2, count)
