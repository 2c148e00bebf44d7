"""Validates a casefile part by part, so that one mistake does not hide the next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from claimcheck.casefile.document import Document
from claimcheck.casefile.messages import explain
from claimcheck.casefile.references import broken_references
from claimcheck.model.base import fold, keyword
from claimcheck.model.case import Case
from claimcheck.model.check_spec import CheckSpec
from claimcheck.model.errors import KeyPath, Problem, suggest
from claimcheck.model.table_spec import TableSpec

MOST_CHECKS = 100
Spec = TypeVar("Spec", bound=CheckSpec)
Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Casefile(Generic[Spec]):
    """Whatever could be read, and the problems with the rest.

    `checks` is keyed by position. A check with only an unknown key is kept, so that its columns
    can be checked in the same pass. `tables` is None if any table's keys are at fault.
    """

    case: Case | None
    tables: tuple[TableSpec, ...] | None
    checks: dict[int, Spec]
    problems: tuple[Problem, ...]


def validate(document: Document, kinds: Mapping[str, type[Spec]]) -> Casefile[Spec]:
    problems = list(document.problems)
    keys = dict(document.keys)
    typed_tables, typed_checks = _items(keys.pop("data", [])), _items(keys.pop("checks", []))
    case = _read(Case, keys, (), problems, also=("data", "checks"))
    tables = read_tables(typed_tables, problems)
    if not 0 < len(typed_checks) <= MOST_CHECKS:
        cause = f"a casefile needs from 1 to {MOST_CHECKS} checks, and has {len(typed_checks)}."
        remedy = 'List them under "checks:". `claimcheck kinds` shows examples.'
        problems.append(Problem(cause, remedy, ("checks",)))
        typed_checks = []
    checks: dict[int, Spec] = {}
    ids, usual = [], set()
    for index, typed in enumerate(_with_ids(typed_checks, problems)):
        if kind := _kind_of(typed, kinds, ("checks", index), problems):
            ids.append(typed["id"])
            usual |= set(kinds[kind].rival_ids)
            if check := _read(kinds[kind], typed, ("checks", index), problems):
                mistakes = [replace(m, path=("checks", index, *m.path)) for m in check.mistakes()]
                problems += mistakes
                checks |= {} if mistakes else {index: check}
    if case and len(ids) == len(typed_checks):
        problems += broken_references(case, ids, usual)
    return Casefile(case, tables, checks, tuple(problems))


def read_tables(typed: list[Any], problems: list[Problem]) -> tuple[TableSpec, ...] | None:
    """None if any table's keys are at fault. The faults are added to `problems`."""
    tables = [_read(TableSpec, table, ("data", at), problems) for at, table in enumerate(typed)]
    return tuple(filter(None, tables)) if all(tables) else None


def _items(typed: Any) -> list[Any]:
    return typed if isinstance(typed, list) else [typed]


def _read(
    model: type[Model], typed: Any, at: KeyPath, problems: list[Problem], also: tuple[str, ...] = ()
) -> Model | None:
    try:
        return model.model_validate(typed, by_name=False)
    except ValidationError as error:
        found = list(explain(error, model, at, also))
        problems += found
        unknown = {m["loc"] for m in error.errors() if m["type"] == "extra_forbidden"}
        # A misspelt key leaves the right one missing, which is no second mistake.
        if len(unknown) < error.error_count() or any("Did you" in p.remedy for p in found):
            return None
    if any(len(path) > 1 for path in unknown):
        return None
    return _read(model, {k: v for k, v in typed.items() if (k,) not in unknown}, at, problems)


def _kind_of(
    typed: Any, kinds: Mapping[str, object], at: KeyPath, problems: list[Problem]
) -> str | None:
    kind = keyword(typed.get("kind")) if isinstance(typed, dict) else None
    if not isinstance(kind, str):
        problems.append(Problem('the check has no "kind".', suggest("", kinds), at))
    elif kind not in kinds:
        cause = f'there is no kind of check called "{kind}".'
        problems.append(Problem(cause, suggest(kind, kinds), (*at, "kind")))
    else:
        return kind
    return None


def _with_ids(checks: list[Any], problems: list[Problem]) -> Iterator[Any]:
    given = [str(check.get("id", "")) if isinstance(check, dict) else "" for check in checks]
    taken = set(map(fold, given))
    for index, (check, name) in enumerate(zip(checks, given, strict=True)):
        if name and fold(name) in map(fold, given[:index]):
            path = ("checks", index, "id")
            problems.append(Problem(f'two checks are called "{name}".', "Rename one.", path))
        if isinstance(check, dict) and not name:
            kind = keyword(str(check.get("kind")))
            names = (kind if number == 1 else f"{kind}-{number}" for number in count(1))
            check = check | {"id": next(name for name in names if name not in taken)}
            taken.add(check["id"])
        yield check
