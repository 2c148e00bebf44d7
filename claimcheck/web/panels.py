"""What the steps show beside their controls: findings in a table, kinds of claim and rivals."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from claimcheck.casefile.editing import get, listed
from claimcheck.model.audit import Flag
from claimcheck.model.case import QUESTIONS
from claimcheck.model.errors import Fixes, Problem
from claimcheck.model.remarks import Rating
from claimcheck.model.results import Rank
from claimcheck.model.sign_off import Action
from claimcheck.model.table_spec import SERIOUS_FINDINGS, TableSpec
from claimcheck.pipeline.catalogue import Entry, catalogue, entry
from claimcheck.pipeline.fields import keys_of
from claimcheck.tables.view import TableView
from claimcheck.web.actions import is_unconfirmed
from claimcheck.web.bench import bench
from claimcheck.web.case import OpenCase
from claimcheck.web.controls import labels_in
from claimcheck.web.steps import STEPS, kind_of, place_of, table_of
from claimcheck.web.words import without_yaml

__all__ = ["is_unconfirmed", "table_of"]
RATINGS, ACTIONS = get_args(Rating), get_args(Action)
_GRAVITY = ("stops", "serious", "settle", "concern", "note")
_MOST_OF_A_KIND = 3
_MOST_AWAITED = 6


class Remark(NamedTuple):
    """Something about a table. `buttons` has each remedy's words, and its keys as JSON."""

    gravity: str
    text: str
    place: str
    buttons: dict[str, str]


def to_do(problem: Problem, case: OpenCase) -> str:
    """For a step that has not been reached yet, what it asks for. That is no mistake."""
    if problem.path in (("claim",), ("claim", "text")) and not case.claim:
        return case.words("to_do.claim")
    if problem.path[1:] and problem.path[0] == "checks":
        at = int(problem.path[1])
        is_bare = kind_of(case, at) and len(get(case.keys, ("checks", at))) == 1
        return case.words("to_do.figures") if is_bare else ""
    has_no_check = problem.path == ("checks",) and not case.count("checks")
    return case.words("to_do.checks") if has_no_check else ""


def waiting_for(case: OpenCase) -> list[tuple[str, int, str]]:
    """Why there is no memo: each thing to do, with its step and its table's or check's number."""
    found = []
    for problem in case.problems[:_MOST_AWAITED]:
        step, at = place_of(problem, case)
        labels = labels_in(STEPS[step](case, at)) if problem.path else {}
        found.append((step, at, to_do(problem, case) or without_yaml(problem, labels).cause))
    return list(dict.fromkeys(found))


def check_names(case: OpenCase) -> list[str]:
    ids = (get(case.keys, ("checks", at, "id")) for at in range(case.count("checks")))
    return [str(name or f"Check {at + 1}") if at else "Main check" for at, name in enumerate(ids)]


def stopping_remarks(case: OpenCase) -> list[Remark]:
    """What in the tables stops the check or holds the story, so that it can be settled at once."""
    found = (remark for at in range(len(case.tables)) for remark in remarks(case, at, audit=False))
    return [remark for remark in found if remark.gravity in ("stops", "serious")]


def before_choosing(case: OpenCase) -> list[Remark]:
    """What decides the kinds on offer: a table that cannot be read, or has periods as columns."""
    found = remarks(case, 0)
    return [r for r in found if r.gravity == "stops" or case.words("fix.unpivot") in r.buttons]


def for_the_reporter(case: OpenCase) -> list[str]:
    """The questions that the data left open. Answering one does not move it."""
    graded = case.memo.results.questions if case.memo else ()
    return [q.id for q in graded if q.graded_by in ("nobody", "reporter")] or list(QUESTIONS)


def remarks(case: OpenCase, at: int, *, audit: bool = True) -> list[Remark]:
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


def chosen_kind(case: OpenCase, at: int) -> Entry | None:
    return entry(kind) if (kind := kind_of(case, at)) else None


def kinds(case: OpenCase) -> tuple[dict[str, list[Entry]], list[Entry]]:
    """By topic, the kinds that suit what the case has. Then the others."""
    topics, others = dict[str, list[Entry]](), list[Entry]()
    for about in catalogue():
        suits = about.takes_table if case.tables else not about.usual_tables
        (topics.setdefault(about.topic, []) if suits else others).append(about)
    return topics, others


def usual_rivals(case: OpenCase) -> list[tuple[Rank, bool]]:
    """Those that the casefile does not put in words of its own, and whether each is ticked."""
    own: list[Any] = listed(case.keys.get("hypotheses"))
    ranks = sorted(case.memo.results.hypotheses if case.memo else (), key=lambda rank: rank.id)
    usual = [r for r in ranks if not r.is_claim and (r.automatic or {"id": r.id} in own)]
    return [(rank, not rank.automatic) for rank in usual]


def story(case: OpenCase) -> str:
    return bench().stories.get(case.folder, "")


def digest(text: str) -> str:
    return f"{abs(hash(text)):x}"
