"""Shows how one file is read, before there is a casefile for it."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from claimcheck.casefile.spelling import block
from claimcheck.casefile.validation import read_tables
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.table_spec import TableSpec
from claimcheck.render.house_rules import load_rules
from claimcheck.tables import Shelf
from claimcheck.tables.profile import ColumnProfile, Profile, profile
from claimcheck.tables.view import TableView, view

__all__ = ["ColumnProfile", "Profile", "as_json_text", "data_block", "inspect_file", "view_table"]


def inspect_file(path: Path | str, **keys: Any) -> Profile:
    """`keys` are table keys such as `sheet` and `encoding`; those that are None are ignored."""
    file = Path(path)
    given = {"file": file.name} | {key: value for key, value in keys.items() if value}
    # Whoever names a link on the command line means the file behind it.
    real = file.resolve()
    try:
        spec = TableSpec.model_validate(given | {"file": real.name or str(real)})
    except ValidationError as error:
        raise InputError(*(_mistake(detail) for detail in error.errors())) from None
    found = profile(spec, real.parent)
    return replace(found, keys=given | found.keys)


def view_table(data: list[Any], name: str, folder: Path) -> TableView:
    """One table of a casefile's `data`, as its checks would see it."""
    problems: list[Problem] = []
    if (specs := read_tables(data, problems)) is None:
        raise InputError(*problems)
    thresholds = load_rules(None).thresholds
    shelf = Shelf(specs, folder=folder, frames={}, requests=(), thresholds=thresholds)
    return view(*shelf.whole(name))


def _mistake(detail: Any) -> Problem:
    place = "".join(f"--{key}" for key in detail["loc"][:1])
    return Problem(detail["msg"].removeprefix("Value error, "), place=place)


def as_json_text(found: Profile) -> str:
    flags = [flag.model_dump() for flag in found.flags]
    rest = asdict(replace(found, flags=(), to_settle=()))
    return json.dumps(
        rest | {"flags": flags, "to_settle": list(map(str, found.to_settle))}, indent=2
    )


def data_block(keys: dict[str, Any]) -> str:
    """The keys as YAML to paste into a casefile."""
    return block({"data": keys}).lstrip() + "\n"
