"""Reads a case's sign-offs, and tells whether the latest still stands.

They are kept beside `case.yaml`, not in it, since the fingerprint that they are tied to covers
every byte of that file.
"""

import hashlib
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from claimcheck.casefile import Document
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.results import Results
from claimcheck.model.roster import Roster
from claimcheck.model.sign_off import Entry, Seen, SignOff
from claimcheck.render.house_rules import read_text
from claimcheck.tables.files.folder import locate

ENDING = ".sign-off.json"
LONGEST = 5000


def file_of(document: Document) -> Path | None:
    """Where its sign-offs are kept. A case that was given as a dict has none."""
    return Path(document.name).with_suffix(ENDING) if document.lines else None


def entries(file: Path | None) -> list[Entry]:
    """Every decision so far, oldest first."""
    if file is None or not file.exists():
        return []
    try:
        return TypeAdapter(list[Entry]).validate_json(read_text(locate(file.name, file.parent, ())))
    except ValidationError:
        remedy = "Restore it, or delete it and run `claimcheck sign-off` again."
        problem = Problem("this is not a list of sign-offs.", remedy, place=str(file))
        raise InputError(problem) from None


def seen_in(results: Results) -> Seen:
    wording, verdict = results.wording, results.verdict
    printed = "\n".join((wording.headline, wording.sentence, wording.caveat, wording.methods))
    return Seen(
        fingerprint=results.provenance.fingerprint,
        inputs=results.provenance.inputs,
        verdict=f"{verdict.rating}, {verdict.action}",
        wording=hashlib.sha256(printed.encode()).hexdigest(),
    )


def with_sign_off(results: Results, decisions: list[Entry], roster: Roster, say: Say) -> Results:
    """A decision that was later replaced never stands again, even if the case is changed back."""
    if not decisions:
        return results
    latest = decisions[-1]
    lapsed = _changed(latest.seen, seen_in(results), say)
    roster.withhold_parts(latest.reason)
    decided = latest.model_dump(exclude={"seen", "reason"})
    sign_off = SignOff(**decided, reason=roster.hide(latest.reason)[:LONGEST], lapsed=lapsed)
    return results.model_copy(update={"sign_off": sign_off})


def _changed(then: Seen, now: Seen, say: Say) -> str:
    if files := sorted({name for name, _ in then.inputs.items() ^ now.inputs.items()}):
        return say("archive.sign_off.lapsed.inputs", files=files)
    parts = (name for name, before in then if before != getattr(now, name))
    return next((say(f"archive.sign_off.lapsed.{name}") for name in parts), "")
