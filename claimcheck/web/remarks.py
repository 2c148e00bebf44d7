"""What is wrong with a table or worth knowing about it, with a button for each remedy."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from claimcheck.casefile.editing import get, listed
from claimcheck.model.audit import Flag
from claimcheck.model.errors import Fixes, Problem
from claimcheck.model.table_spec import SERIOUS_FINDINGS, TableSpec
from claimcheck.pipeline.fields import keys_of
from claimcheck.tables.view import TableView
from claimcheck.web.case import OpenCase
from claimcheck.web.steps import place_of
from claimcheck.web.words import without_yaml

_GRAVITY = ("stops", "serious", "settle", "concern", "note")
_MOST_OF_A_KIND = 3


class Remark(NamedTuple):
    """Something about a table. `buttons` has each remedy's words, and its keys as JSON."""

    gravity: str
    text: str
    place: str
    buttons: dict[str, str]


def of_table(case: OpenCase, at: int, *, audit: bool = True) -> list[Remark]:
    """Worst first: what stops the check, what would if its column were used, and the audit."""
    if at >= len(case.tables):
        return []
    reading = case.reading(case.tables[at])
    stops = [p for p in case.problems if place_of(p, case) == ("data", at) and len(p.path) < 3]
    stops += [] if isinstance(reading, TableView) else [p for p in reading if len(p.path) < 3]
    found = [_problem(case, at, problem, "stops") for problem in stops]
    findings = case.memo.results.findings if case.memo else ()
    flags = [flag for f in findings if f.table == case.tables[at] for flag in f.flags]
    flags = [flag for flag in flags if flag.fixes or flag.code in SERIOUS_FINDINGS]
    if audit and isinstance(reading, TableView):
        found += [_problem(case, at, problem, "settle") for problem in reading.profile.to_settle]
        flags += reading.profile.flags
    seen: Counter[str] = Counter()
    for flag in sorted(dict.fromkeys(flags), key=lambda flag: _GRAVITY.index(flag.severity)):
        seen[flag.code] += 1
        found += [_flag(case, at, flag)] if seen[flag.code] <= _MOST_OF_A_KIND else []
    first: dict[tuple[str, str], Remark] = {}
    for remark in found:
        first.setdefault((remark.text, remark.place), remark)
    return sorted(first.values(), key=lambda remark: _GRAVITY.index(remark.gravity))


def stopping(case: OpenCase) -> list[Remark]:
    """What in the tables stops the check or holds the story, so that it can be settled at once."""
    found = (remark for at in range(len(case.tables)) for remark in of_table(case, at, audit=False))
    return [remark for remark in found if remark.gravity in ("stops", "serious")]


def before_choosing(case: OpenCase) -> list[Remark]:
    """What decides the kinds on offer: a table that cannot be read, or has periods as columns."""
    found = of_table(case, 0)
    return [r for r in found if r.gravity == "stops" or case.words("fix.unpivot") in r.buttons]


def _problem(case: OpenCase, at: int, problem: Problem, gravity: str) -> Remark:
    """With buttons, the remedy's advice on keys is not needed."""
    labels = {name: case.words.label("table", name) for name in keys_of(TableSpec)}
    problem = without_yaml(problem, labels | {"where": case.words.label("check", "where")})
    text = problem.cause if problem.fixes else f"{problem.cause} {problem.remedy}"
    place = "" if problem.path else problem.place.partition(", ")[2]
    return Remark(gravity, text, place, dict(_buttons(case, at, problem.fixes)))


def _flag(case: OpenCase, at: int, flag: Flag) -> Remark:
    fixes, gravity = flag.fixes, flag.severity
    if gravity == "serious" and flag.code in SERIOUS_FINDINGS:
        is_confirmed = flag.code in listed(get(case.keys, ("data", at, "confirmed")))
        fixes += () if is_confirmed else ({"confirmed": [flag.code]},)
        gravity = "note" if is_confirmed else gravity
    # A flag that has remedies ends by saying which keys to type.
    text = flag.text.rpartition(". ")[0] + "." if flag.fixes else flag.text
    return Remark(gravity, text, "", dict(_buttons(case, at, fixes)))


def _buttons(case: OpenCase, at: int, fixes: Fixes) -> Iterator[tuple[str, str]]:
    for fix in fixes:
        ((key, value),) = fix.items()
        yield case.words(f"fix.{key}", value=value), json.dumps([at, fix])
