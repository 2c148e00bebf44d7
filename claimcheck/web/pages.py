"""A step's page: the form on one side, and the table, memo or story on the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from claimcheck.casefile.document import from_dict
from claimcheck.casefile.editing import put
from claimcheck.draft.files import MOST_BYTES, MOST_CHARACTERS, story_in
from claimcheck.model.errors import InputError, PdfUnavailableError, Problem
from claimcheck.pipeline.saving import ChangedOnDiskError
from claimcheck.web import actions, panels, posting, remarks
from claimcheck.web.bench import bench, keep, receive
from claimcheck.web.case import OpenCase
from claimcheck.web.controls import controls_in
from claimcheck.web.sealing import DEEDS
from claimcheck.web.steps import STEPS, place_of

routes = Blueprint("case", __name__)
_STEP = f"/<any({', '.join(STEPS)}):step>"
_LISTS = {"data": "data", "check": "checks"}


@dataclass
class _Visit:
    """One request for a step. `at` is the number of the table or check that it is about.

    It `is_overtaken` if the casefile changed on disk after the page was made.
    """

    case: OpenCase
    step: str
    at: int
    action: str = ""
    done: str = ""
    is_overtaken: bool = False

    @classmethod
    def of(cls, step: str) -> "_Visit":
        case = bench().open(request.args["case"])
        if case.document.problems:  # Forms built on a misread file would save the misreading.
            raise InputError(*case.document.problems)
        most = case.count(_LISTS.get(step, "checks"))
        return cls(case, step, min(max(request.args.get("n", 0, int), 0), most))

    def url(self, step: str, at: int = 0, **more: Any) -> str:
        return url_for("case.page", step=step, case=self.case.name, n=at or None, **more)

    def save(self, keys: dict[str, Any]) -> None:
        self.case = bench().save(self.case, keys)

    def take_form(self) -> list[Problem]:
        case = self.case
        if request.form.get("revision") != case.revision:
            raise ChangedOnDiskError
        parts = STEPS[self.step](case, self.at)
        keys, problems = posting.changed_keys(case.keys, parts, request.form)
        if upload := request.files.get("table"):
            self.at = case.count("data")
            keys = put(keys, ("data", self.at), from_dict(receive(upload, case.folder)).keys)
        for control in controls_in(parts):
            if control.endings and (upload := request.files.get(f"{control.name}:file")):
                keys = put(keys, control.path, keep(upload, case.folder).name)
        self.save(actions.with_ids(keys) if keys != case.keys else keys)
        self._take_story()
        return problems

    def _take_story(self) -> None:
        story = request.form.get("story")
        if upload := request.files.get("draft"):
            story = story_in(upload.read(MOST_BYTES + 1), Path(upload.filename or "")).text.strip()
        if story is not None:
            if len(story) > MOST_CHARACTERS:
                raise InputError(Problem(self.case.words("story_too_long", most=MOST_CHARACTERS)))
            bench().stories[self.case.folder] = story.replace("\r\n", "\n")

    def act(self, action: str, about: str) -> None:
        self.action = action
        if action in DEEDS:
            self.done = DEEDS[action](self.case, request.form)
            self.case = bench().open(self.case.name)
        elif action == "undo":
            self.case = bench().undo(self.case)
        elif action in actions.ACTIONS:
            self.save(actions.ACTIONS[action](self.case, self.at, about))
        else:
            abort(400)

    def onward(self, about: str) -> str | None:
        """The page to go to, if what was done has finished with this one."""
        if self.action == "confirm" and self.case.memo:
            return self.url("questions")
        if self.action == "remove" and about == f"{_LISTS.get(self.step)}.{self.at}":
            return self.url(self.step)
        if self.action == "kind" or request.files.get("table"):
            return self.url(self.step, self.at)
        return None

    def render(self, problems: Sequence[Problem] = (), *, echo: bool, unsaved: bool = False) -> str:
        case, parts = self.case, STEPS[self.step](self.case, self.at)
        if echo:
            posting.keep_as_typed(parts, request.form, unsaved=unsaved)
        here = [p for p in case.problems if place_of(p, case) == (self.step, self.at)]
        beside = [problem for problem in here if problem.path and not panels.to_do(problem, case)]
        return render_template(
            f"steps/{self.step}.html.j2",
            visit=self,
            case=case,
            parts=parts,
            first=posting.bring_forward(parts, request.form) if self.step == "check" else [],
            steps=list(STEPS),
            loose=posting.place_problems(parts, [*problems, *beside]),
            revision=request.form.get("revision") if unsaved else case.revision,
            unsaved=unsaved,
            can_undo=bench().can_undo(case),
            unconfirmed=actions.is_unconfirmed(case),
            panels=panels,
            remarks=remarks,
        )


@routes.get(_STEP)
def page(step: str) -> ResponseReturnValue:
    return _Visit.of(step).render(echo=False)


@routes.post(_STEP)
def change(step: str) -> ResponseReturnValue:
    visit = _Visit.of(step)
    action, _, about = request.form.get("do", "").partition(" ")
    try:
        problems = visit.take_form()
    except ChangedOnDiskError:
        visit.is_overtaken = True
        return visit.render(echo=True, unsaved=True), 409
    except InputError as error:
        return visit.render(error.problems, echo=True, unsaved=True), 422
    try:
        if action:
            visit.act(action, about)
    except ChangedOnDiskError:
        visit.is_overtaken = True
    except InputError as error:
        problems += error.problems
    except PdfUnavailableError as error:
        problems.append(Problem(str(error)))
    if not problems and not visit.is_overtaken and (onward := visit.onward(about)):
        return redirect(onward, 303)
    return visit.render(problems, echo=not action)


@routes.get("/version")
def version() -> ResponseReturnValue:
    """Lets an open page notice a change made on disk."""
    return {"version": bench().open(request.args["case"]).version}
