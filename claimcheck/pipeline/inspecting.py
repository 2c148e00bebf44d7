"""Shows how one file is read, before there is a casefile for it."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from claimcheck.casefile.spelling import block
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.table_spec import TableSpec
from claimcheck.tables.profile import ColumnProfile, Profile, profile

__all__ = ["ColumnProfile", "Profile", "as_json_text", "data_block", "inspect_file"]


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
