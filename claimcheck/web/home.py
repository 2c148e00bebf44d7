"""The first page: start a case, open one, copy an example or search the archive."""

from datetime import datetime
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from claimcheck.archive.index import search
from claimcheck.model.errors import InputError, Problem
from claimcheck.pipeline import starting
from claimcheck.web.bench import bench
from claimcheck.web.case import OpenCase

routes = Blueprint("home", __name__)
_MOST_LISTED = 200


class Listed(NamedTuple):
    name: str
    title: str
    changed: datetime


@routes.get("/")
def page(problems: tuple[Problem, ...] = ()) -> ResponseReturnValue:
    here, sought = bench(), request.args.get("words")
    can_search = sought is not None and here.archive.is_dir()
    examples = (OpenCase(*example, here.words) for example in starting.examples().items())
    cases = sorted(here.cases(), key=lambda case: -case.file.stat().st_mtime)
    return render_template(
        "home.html.j2",
        root=here.root,
        cases=list(map(_listed, cases[:_MOST_LISTED])),
        examples=list(map(_listed, examples)),
        sought=sought,
        found=search(here.archive, sought or "") if can_search else None,
        problems=problems,
    ), (422 if problems else 200)


def _listed(case: OpenCase) -> Listed:
    try:
        title = case.title
    except InputError:
        title = case.folder.name
    return Listed(case.name, title, datetime.fromtimestamp(case.file.stat().st_mtime))


@routes.post("/")
def start() -> ResponseReturnValue:
    here, upload = bench(), request.files.get("table") or None
    claim, example = " ".join(request.form.get("claim", "").split()), request.form.get("example")
    try:
        if example:
            folder = here.new_folder(example)
            starting.start(folder, kind=None, data=None, example=example)
            name, step = folder.name, "check"
        elif upload or claim:
            name, step = here.start(claim, upload).name, "data" if upload else "check"
        else:
            raise InputError(Problem(here.words("nothing_to_start_from")))
    except InputError as error:
        return page(error.problems)
    return redirect(url_for("case.page", step=step, case=name), 303)
