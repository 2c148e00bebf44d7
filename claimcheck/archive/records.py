"""Opens what was written earlier: a `results.json`, and a bag's `seal.json`."""

import json
import os
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from claimcheck.archive import layout
from claimcheck.model.base import Record
from claimcheck.model.case import FORMAT
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.results import Results
from claimcheck.pipeline.memo import Memo
from claimcheck.render.desk import Desk

Stored = TypeVar("Stored", bound=Record)


class Replaces(Record):
    """The version that a correction replaces. `manifest` is the hash of its tag manifest.

    Unless the desk `stated` a reason, the reason is what changed.
    """

    version: int
    manifest: str
    reason: str
    stated: bool = True


class SavedTable(Record):
    """A table as it was read. The last two list its columns of screened units and of people."""

    name: str
    file: str
    publishable: bool
    screened: tuple[str, ...]
    private: tuple[str, ...]


class Seal(Record):
    """What a bag says of itself. The house rules are given in full in its results."""

    format: int = FORMAT
    name: str
    version: int
    sealed: str
    fingerprint: str
    replaces: Replaces | None
    signed: bool
    tables: tuple[SavedTable, ...]
    house_rules: str
    versions: dict[str, str]


def read_seal(bag: Path) -> Seal:
    return _read(Seal, bag / layout.SEAL)


def read_results(file: Path) -> Results:
    return _read(Results, file)


def results_file(path: Path) -> Path:
    """The `results.json` that a path means: itself, or that of a folder, casefile or bag."""
    if bag := layout.latest_bag(path):
        return bag / layout.RESULTS
    inside = (path / "results.json", path / "memo" / "results.json")
    return next(filter(os.path.isfile, inside), path)


def reopen(file: Path, templates: Path | None = None) -> Memo:
    """The memo of a `results.json`, with no need of the casefile or the data."""
    results = read_results(file)
    return Memo(results, Desk(templates, results.provenance.house_rules))


def _read(record: type[Stored], file: Path) -> Stored:
    found = _json(file)
    remedy = "Upgrade claimcheck to open it."
    if found["format"] > FORMAT:
        cause = f"this record is in format {found['format']}, newer than this release's {FORMAT}."
        raise InputError(Problem(cause, remedy, place=str(file)))
    try:
        return record.model_validate(found)
    except ValidationError as error:
        first = error.errors()[0]
    key = ".".join(map(str, first["loc"]))
    cause = f'a newer release wrote this record: this one does not know its "{key}".'
    if first["type"] not in ("extra_forbidden", "union_tag_invalid"):
        cause = f'this record is damaged, or from a newer release: "{key}" cannot be read.'
        remedy = "Restore it from a copy, or upgrade claimcheck."
    raise InputError(Problem(cause, remedy, place=str(file)))


def _json(file: Path) -> dict[str, Any]:
    try:
        found = json.loads(file.read_bytes())
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})."
    except (ValueError, RecursionError):
        cause = "this is not JSON, or it is damaged."
    else:
        if isinstance(found, dict) and isinstance(found.get("format"), int):
            return found
        cause = "this is not a record that claimcheck wrote."
    remedy = "Check the path, or restore the file from a copy."
    raise InputError(Problem(cause, remedy, place=str(file)))
