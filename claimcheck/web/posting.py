"""Turns a posted form into changed keys. A control that means what it meant changes nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from werkzeug.datastructures import MultiDict

from claimcheck.casefile.editing import put
from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.web.controls import Control, Group, Part, controls_in, labels_in, walk
from claimcheck.web.words import without_yaml

Posted = MultiDict[str, str]


def changed_keys(
    keys: dict[str, Any], parts: Sequence[Part], posted: Posted
) -> tuple[dict[str, Any], list[Problem]]:
    """The keys with every change that could be read, and the problems with the rest."""
    changes: dict[KeyPath, Any] = {}
    problems, controls = [], [c for c in controls_in(parts) if c.name in posted]
    for control in controls:
        rows = control.posted(posted.getlist(control.name))
        try:
            if control.differs(rows):
                changes[control.path] = control.meaning(rows)
        except InputError as error:
            problems += [replace(p, path=control.path, place="") for p in error.problems]
    # The labels of the old column mean nothing in the new one.
    stale = {c.path: None for c in controls if c.follows in changes and c.rows}
    for path, value in (stale | changes).items():
        keys = put(keys, path, value) or {}
    return keys, problems


def keep_as_typed(parts: Sequence[Part], posted: Posted, *, unsaved: bool = False) -> None:
    """Shows what was typed wherever it has not been replaced, so that a half-filled row stays."""
    for control in controls_in(parts):
        rows, is_replaced = control.posted(posted.getlist(control.name)), False
        with suppress(InputError):
            is_replaced = control.differs(rows) and not unsaved
        if rows and not is_replaced:
            while rows and not any(rows[-1]):
                rows.pop()
            control.rows = rows


def bring_forward(parts: Sequence[Part], posted: Posted) -> list[str]:
    """Puts a check's filled keys on the first screen, and gives their names.

    Those of the page as it was opened stay there, so that no box moves while it is typed in.
    """
    more = [part for group in parts if isinstance(group, Group) for part in group.parts]
    filled = [p.name for p in more if p.path[-1] != "id" and any(c.rows for c in controls_in([p]))]
    names = posted.getlist("first") if posted else filled
    for part in more:
        part.basic |= part.name in names
    return names


def place_problems(parts: Sequence[Part], problems: Sequence[Problem]) -> list[Problem]:
    """Puts each problem beside the control that is nearest its key, and returns the rest."""
    left, everything, labels = [], list(walk(parts)), labels_in(parts)
    for problem in problems:
        around = [part for part in everything if problem.path[: len(part.path)] == part.path]
        if around:
            nearest = max(around, key=lambda part: (len(part.path), isinstance(part, Control)))
            nearest.problems.append(without_yaml(problem, labels))
        else:
            left.append(problem)
    return left
