"""The steps from a spreadsheet to a memo, and the controls that each one shows."""

from collections.abc import Callable, Iterator
from typing import get_args

from claimcheck.casefile.editing import get, listed
from claimcheck.checks import KINDS
from claimcheck.model.base import keyword
from claimcheck.model.case import (
    CHANCE,
    QUESTIONS,
    Answer,
    Case,
    Claim,
    Comment,
    Evidence,
    Fit,
    Hypothesis,
)
from claimcheck.model.check_spec import CheckSpec
from claimcheck.model.errors import Problem
from claimcheck.model.results import Rank
from claimcheck.model.table_spec import TableSpec
from claimcheck.pipeline.catalogue import entry
from claimcheck.pipeline.fields import Key, keys_of
from claimcheck.web.case import OpenCase
from claimcheck.web.controls import Box, Control, Group, Part, Shape
from claimcheck.web.forms import Form
from claimcheck.web.words import spaced

_STEP_OF_KEY = {
    "data": "data",
    "checks": "check",
    "questions": "questions",
    "comment": "finish",
    **dict.fromkeys(("hypotheses", "evidence", "stakes"), "rivals"),
}
_ORIGIN = ("source", "retrieved")
_ORDER = ("data", "own", "where", "label", "unit", "claimed", "expect", "common")
_READING = (
    *("sheet", "header", "rows", "columns", "encoding", "locale", "dates", "periods"),
    *("missing", "suppressed", "zero", "merge", "exclude", "totals", "confirmed"),
)


def _data(case: OpenCase, at: int) -> list[Part]:
    if at >= case.count("data"):
        return []
    view = case.view(case.tables[at])
    sheets = {name: name for name in (view.sheets if view else ())}
    form = Form(case, TableSpec, ("data", at), "table", case.tables[at], choices={"sheet": sheets})
    first = [*["csv"] * bool(form.typed("csv")), *["sheet"] * bool(sheets), *_ORIGIN]
    rest = [name for name in dict.fromkeys((*_READING, *form.keys)) if name not in (*first, "csv")]
    return [Group(form.at, "", [*form.parts(*first, basic=True), *form.parts(*rest, basic=False)])]


def _claim(case: OpenCase, at: int) -> list[Part]:
    claim, whole = Form(case, Claim, ("claim",), "claim"), Form(case, Case, (), "case")
    parts = [
        *claim.parts("text", "by", "names", basic=True),
        *whole.parts("design", basic=True),
        *whole.parts("title"),
        *claim.parts("date", "url", "asserts"),
    ]
    return [Group(("claim",), "", parts)]


def kind_of(case: OpenCase, at: int) -> str | None:
    kind = keyword(get(case.keys, ("checks", at, "kind")))
    return kind if isinstance(kind, str) and kind in KINDS else None


def _check(case: OpenCase, at: int) -> list[Part]:
    if not (kind := kind_of(case, at)):
        return []
    about, common = entry(kind), keys_of(CheckSpec)
    # An example of typed figures says nothing of which columns matter, nor the other way round.
    example = about.example_check if bool(about.usual_tables) == bool(case.tables) else {}
    methods = {"method": {name: spaced(name) for name in about.methods}}
    form = Form(case, KINDS[kind], ("checks", at), "check", table_of(case, at), example, methods)
    keys = [key for key in form.keys.values() if _applies(key, form)]
    places = dict.fromkeys(common, "common") | {name: name for name in _ORDER}
    keys.sort(key=lambda key: _ORDER.index(places.get(key.name, "own")))
    parts = form.parts(*(key.name for key in keys))
    for part in parts:
        part.basic = part.path[-1] in ("data", "where") or (part.basic and part.path[-1] != "id")
    return [Group(form.at, "", parts)]


def table_of(case: OpenCase, check: int) -> str | None:
    """The table that a check names, or else the first that it uses for nothing else."""
    typed = get(case.keys, ("checks", check))
    if isinstance(name := get(typed, ("data",)), str):
        return name
    values = list(typed.values()) if isinstance(typed, dict) else []
    others = [value.get("data") if isinstance(value, dict) else value for value in values]
    return next((table for table in case.tables if table not in others), None)


def _applies(key: Key, form: Form) -> bool:
    """Keys about a table are left out where there is none, unless they are filled in."""
    if key.name == "kind" or form.typed(key.name) is not None:
        return key.name != "kind"
    if key.name == "data":
        return len(form.case.tables) > 1
    can_be_typed = any(takes.keys for takes in key.shapes) and key.name != "where"
    of_table = key.names or key.is_table or key.value_of or key.name in ("where", "combine")
    return bool(form.case.tables or can_be_typed or not of_table)


def _questions(case: OpenCase, at: int) -> list[Part]:
    forms = (Form(case, Answer, ("questions", name), "answer") for name in QUESTIONS)
    return [form.group("", "answer", "note") for form in forms]


def hypotheses(case: OpenCase) -> dict[str, str]:
    """Each explanation's id and words: the casefile's own, and the usual ones if it runs."""
    ranks = sorted(case.memo.results.hypotheses if case.memo else (), key=_claim_first)
    own = [item for item in listed(case.keys.get("hypotheses")) if isinstance(item, dict)]
    typed = {str(item["id"]): str(item.get("text", item["id"])) for item in own if "id" in item}
    return {rank.id: rank.text for rank in ranks} or typed


def _claim_first(rank: Rank) -> tuple[bool, str]:
    """Not by rank, or the rows would move as they are filled in."""
    return not rank.is_claim, rank.id


def _rivals(case: OpenCase, at: int) -> list[Part]:
    return [
        Group(("hypotheses",), "", list(_own_hypotheses(case))),
        Group(("evidence",), "", list(_evidence(case))),
        Group(("stakes",), "", Form(case, Case, (), "case").parts("stakes", basic=True)),
    ]


def _own_hypotheses(case: OpenCase) -> Iterator[Part]:
    """A usual rival that has only been ticked is shown with the other usual ones."""
    kinds = filter(None, (kind_of(case, n) for n in range(case.count("checks"))))
    usual = [CHANCE, *(rival for kind in kinds for rival in KINDS[kind].rival_ids)]
    findings = case.memo.results.findings if case.memo else ()
    checks = {finding.id: finding.phrasing.question for finding in findings}
    for n in range(case.count("hypotheses") + 1):
        form = Form(case, Hypothesis, ("hypotheses", n), "hypothesis", names={"expects": checks})
        if get(case.keys, form.at) not in ({"id": rival} for rival in usual):
            group = form.group("", "text", "test")
            group.parts += form.parts("prior", "expects", "is_claim") if group.removable else []
            yield group


def _evidence(case: OpenCase) -> Iterator[Part]:
    names = {"likelihood": hypotheses(case)}
    for n in range(case.count("evidence") + 1):
        form = Form(case, Evidence, ("evidence", n), "evidence", names=names)
        group = form.group("", "text", "source", "reliability")
        group.parts += [_fits(case, n), *form.parts("likelihood")] if group.removable else []
        yield group


def _fits(case: OpenCase, item: int) -> Group:
    """One row of the evidence matrix."""
    at, words = ("evidence", item, "fits"), case.words
    shape = Shape((Box(options=lambda row: {f: words.choice("fit", f) for f in get_args(Fit)}),))
    typed = get(case.keys, at)
    named = {name: name for name in typed} if isinstance(typed, dict) else {}
    texts = hypotheses(case)
    cells: list[Part] = [
        Control((*at, name), shape, shape.rows(get(case.keys, (*at, name))) or [], text)
        for name, text in (texts | {n: t for n, t in named.items() if n not in texts}).items()
    ]
    return Group(at, words.label("evidence", "fits"), cells, words.hint("evidence", "fits"))


def _finish(case: OpenCase, at: int) -> list[Part]:
    forms = (
        Form(case, Comment, ("comment", n), "comment") for n in range(case.count("comment") + 1)
    )
    return [Group(("comment",), "", [form.group("") for form in forms])]


STEPS: dict[str, Callable[[OpenCase, int], list[Part]]] = {
    "data": _data,
    "claim": _claim,
    "check": _check,
    "questions": _questions,
    "rivals": _rivals,
    "story": lambda case, at: [],
    "finish": _finish,
}


def place_of(problem: Problem, case: OpenCase) -> tuple[str, int]:
    """The step where a problem can be mended, and the number of its table or check."""
    if not problem.path:
        files = (str(get(case.keys, ("data", at, "file"))) for at in range(len(case.tables)))
        at = next((at for at, file in enumerate(files) if problem.place.startswith(file)), 0)
        return ("check" if problem.place.startswith(str(case.file)) else "data"), at
    step = _STEP_OF_KEY.get(str(problem.path[0]), "claim")
    number = problem.path[1] if problem.path[1:] and step in ("data", "check") else 0
    return step, number if isinstance(number, int) else 0
