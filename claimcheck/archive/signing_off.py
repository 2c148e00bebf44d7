"""An editor signs off a case as it stands, or overrides its verdict."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

from claimcheck import casefile
from claimcheck.model.base import keyword
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.remarks import Rating
from claimcheck.model.sign_off import Action, Entry
from claimcheck.pipeline import sign_offs
from claimcheck.pipeline.evaluation import examine
from claimcheck.pipeline.memo import Memo
from claimcheck.pipeline.output import write_whole
from claimcheck.render.desk import desk_in


def sign_off(
    case: Path,
    *,
    by: str,
    reason: str,
    rating: str | None = None,
    action: str | None = None,
    fingerprint: str | None = None,
    templates: Path | None = None,
) -> Memo:
    """Adds a decision to the case's sign-offs, and gives the memo that shows it.

    `fingerprint` is that of the memo which the editor read. If the case has moved on since,
    nothing is signed.
    """
    typed = {"by": stated(by, "--by"), "reason": stated(reason, "--reason"), "at": now()}
    chosen = _choice("rating", rating, Rating) | _choice("action", action, Action)
    document = casefile.from_path(case)
    memo = examine(document, desk_in(templates))[0]
    verdict, seen = memo.results.verdict, sign_offs.seen_in(memo.results)
    if fingerprint is not None and fingerprint.strip(" .").lower() != seen.fingerprint:
        cause = f"The case's fingerprint is now {seen.fingerprint}, not {fingerprint}."
        raise InputError(Problem(cause, "Run it again, and read the new memo before you sign."))
    computed = {"rating": verdict.rating, "action": verdict.action}
    decided = computed | chosen
    entry = Entry.model_validate(typed | decided | {"overrides": decided != computed, "seen": seen})
    file = sign_offs.file_of(document)
    assert file is not None
    decisions = [*sign_offs.entries(file), entry]
    text = json.dumps([each.model_dump() for each in decisions], indent=1, ensure_ascii=False)
    write_whole(file.parent, {file.name: f"{text}\n".encode()})
    return examine(document, memo.desk)[0]


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def stated(text: str, option: str) -> str:
    """Words that go on the record."""
    if not 0 < len(text.strip()) <= sign_offs.LONGEST:
        cause = f"{option} is {'too long' if text.strip() else 'empty'}."
        raise InputError(Problem(cause, f"Give it from 1 to {sign_offs.LONGEST:,} characters."))
    return text.strip().encode(errors="replace").decode()


def _choice(name: str, typed: str | None, among: object) -> dict[str, str]:
    if typed is None:
        return {}
    if keyword(typed) not in get_args(among):
        cause = f'There is no {name} called "{typed}".'
        raise InputError(Problem(cause, suggest(typed, get_args(among))))
    return {name: keyword(typed)}
