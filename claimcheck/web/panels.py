"""What the steps show around their controls: things to do, kinds of claim and rivals."""

from typing import Any, get_args

from claimcheck.casefile.editing import get, listed
from claimcheck.model.case import QUESTIONS
from claimcheck.model.errors import Problem
from claimcheck.model.remarks import Rating
from claimcheck.model.results import Rank
from claimcheck.model.sign_off import Action
from claimcheck.pipeline.catalogue import Entry, catalogue, entry
from claimcheck.tables.view import TableView
from claimcheck.web.bench import bench
from claimcheck.web.case import OpenCase
from claimcheck.web.controls import labels_in
from claimcheck.web.steps import STEPS, kind_of, place_of, table_of
from claimcheck.web.words import without_yaml

RATINGS, ACTIONS = get_args(Rating), get_args(Action)
_MOST_AWAITED = 6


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


def for_the_reporter(case: OpenCase) -> list[str]:
    """The questions that the data left open. Answering one does not move it."""
    graded = case.memo.results.questions if case.memo else ()
    return [q.id for q in graded if q.graded_by in ("nobody", "reporter")] or list(QUESTIONS)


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


def main_table(case: OpenCase, check: int) -> TableView | None:
    return case.view(table_of(case, check))
