"""What the buttons do to a casefile's keys."""

from collections.abc import Callable
from itertools import count, islice
from pathlib import Path
from typing import Any

from flask import abort
from pydantic import TypeAdapter, ValidationError

from claimcheck.casefile.document import from_dict
from claimcheck.casefile.editing import get, listed, put
from claimcheck.checks import KINDS
from claimcheck.model.errors import KeyPath
from claimcheck.model.table_spec import EVERY_COLUMN
from claimcheck.pipeline import Memo, evaluate
from claimcheck.pipeline.fields import keys_of
from claimcheck.pipeline.guessing import UNCONFIRMED, Guess, guesses
from claimcheck.pipeline.inspecting import view_table
from claimcheck.tables.view import TableView
from claimcheck.web.case import OpenCase, or_problems

Keys = dict[str, Any]
_HOLD = ("questions", "rigour")
_EARLIER = " Your earlier answer was "
_MOST_TRIED = 10
_KEPT_WITH_A_NEW_KIND = ("id", "data", "label", "unit", "scale", "design")


def choose_kind(case: OpenCase, at: int, kind: str) -> Keys:
    """Starts the check from the best guess that runs, and holds the story until it is confirmed."""
    kept = {key: get(case.keys, ("checks", at, key)) for key in _KEPT_WITH_A_NEW_KIND}
    kept = {key: value for key, value in kept.items() if value is not None}
    table = str(kept.get("data") or "") or next(iter(case.tables), None)
    keys, found = case.keys, list[Guess]()
    if kind in KINDS and table and (view := case.view(table)):
        if (fix := _to_follow_over_time(view, kind)) and not at and case.count("checks") < 2:
            keys = _with_fix(keys, case.tables.index(table), fix)
            view = view_table(listed(keys["data"]), table, case.folder)
        kept |= {"data": table} if case.tables[1:] else {}
        every = guesses([kind], view.profile.columns, case.claim, view.values)
        found = [from_dict(guess | kept).keys for guess in islice(every, _MOST_TRIED)]
    running = (guess for guess in found if _runs(guess, keys["data"], case.folder))
    check = next(running, next(iter(found), None))
    keys = put(keys, ("checks", at), check or {"kind": kind} | kept)
    return _held(keys) if check and not is_unconfirmed(case) else keys


def _to_follow_over_time(view: TableView, kind: str) -> Keys | None:
    """The keys that make rows of the periods, if the kind needs dates and they head the columns."""
    needs_dates = any(key.required and key.names == "date" for key in keys_of(KINDS[kind]).values())
    if not needs_dates or any(column.type == "date" for column in view.profile.columns):
        return None
    return next(
        (fix for flag in view.profile.flags for fix in flag.fixes if "unpivot" in fix), None
    )


def _runs(check: Guess, data: Any, folder: Path) -> bool:
    trial = {"claim": "-", "data": data, "checks": [check], "draws": 99}
    return isinstance(or_problems(lambda: evaluate(trial, folder=folder)), Memo)


def _held(keys: Keys) -> Keys:
    """An answer that the reporter had given waits in the note, to be put back."""
    answer, note = (get(keys, (*_HOLD, part)) for part in ("answer", "note"))
    earlier = f"{_EARLIER}{answer or 'open'}: {note or ''}".rstrip(": ") if answer or note else ""
    held: Keys = put(keys, _HOLD, UNCONFIRMED | {"note": UNCONFIRMED["note"] + earlier})
    return held


def is_unconfirmed(case: OpenCase) -> bool:
    return str(get(case.keys, (*_HOLD, "note"))).startswith(UNCONFIRMED["note"])


def confirm(case: OpenCase, at: int, _: str) -> Keys:
    if not is_unconfirmed(case):
        return case.keys
    answer, _, note = get(case.keys, (*_HOLD, "note")).partition(_EARLIER)[2].partition(": ")
    earlier = {"answer": answer} | ({"note": note} if note else {})
    keys: Keys = put(case.keys, _HOLD, earlier if answer else None)
    return keys


def apply_fix(case: OpenCase, at: int, remedy: str) -> Keys:
    try:
        table, fix = TypeAdapter(tuple[int, Keys]).validate_json(remedy)
    except ValidationError:
        abort(400)
    return _with_fix(case.keys, table, fix)


def _with_fix(keys: Keys, table: int, fix: Keys) -> Keys:
    """Adds a remedy's keys to those that its table has."""
    for key, value in fix.items():
        path = ("data", table, key)
        keys = put(keys, path, _merged(get(keys, path), value))
    return keys


def _merged(old: Any, new: Any) -> Any:
    if old is None or isinstance(new, str):
        return new
    if isinstance(new, list) and (isinstance(new[0], dict) or not isinstance(old, dict)):
        return [*listed(old), *(item for item in new if item not in listed(old))]
    old, new = (part if isinstance(part, dict) else {EVERY_COLUMN: part} for part in (old, new))
    return old | {key: _merged(old.get(key), item) for key, item in new.items()}


def remove(case: OpenCase, at: int, name: str) -> Keys:
    """Takes an item out of a list. Evidence then stops referring to a hypothesis of the user's."""
    path: KeyPath = tuple(int(step) if step.isdecimal() else step for step in name.split("."))
    keys: Keys = put(case.keys, path, None)
    if path[0] == "hypotheses" and isinstance(gone := get(case.keys, (*path, "id")), str):
        for item in range(case.count("evidence")):
            for column in ("fits", "likelihood"):
                keys = put(keys, ("evidence", item, column, gone), None)
    return keys


def tick(case: OpenCase, at: int, rival: str) -> Keys:
    """Makes one of the usual rivals the reporter's own, or hands it back."""
    own = listed(case.keys.get("hypotheses"))
    ticked = {"id": rival}
    place, new = (own.index(ticked), None) if ticked in own else (len(own), ticked)
    keys: Keys = put(case.keys, ("hypotheses", place), new)
    return keys


def with_ids(keys: Keys) -> Keys:
    """Names each new hypothesis, which the page knows only by its words."""
    own = listed(keys.get("hypotheses"))
    taken = [get(item, ("id",)) for item in own]
    free = (name for n in count(1) if (name := f"rival-{n}") not in taken)
    for at, item in enumerate(own):
        if isinstance(item, dict) and "id" not in item:
            keys = put(keys, ("hypotheses", at), {"id": next(free)} | item)
    return keys


ACTIONS: dict[str, Callable[[OpenCase, int, str], Keys]] = {
    "kind": choose_kind,
    "confirm": confirm,
    "fix": apply_fix,
    "remove": remove,
    "tick": tick,
}
