"""Saves changed keys into a casefile, unless somebody else has changed it meanwhile."""

import hashlib
import shutil
import tempfile
from pathlib import Path
from typing import Any

import webencodings

from claimcheck.casefile.document import text_of
from claimcheck.casefile.rewriting import rewrite
from claimcheck.model.errors import InputError, Problem


class ChangedOnDiskError(Exception):
    """The file is no longer the one that the change was made to."""


def revision_of(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()


def with_keys(raw: bytes, keys: dict[str, Any], name: str) -> bytes:
    """A casefile's bytes with other keys, in the encoding that it had."""
    encoding = webencodings.decode(raw, "utf-8")[1].name
    mark = "\ufeff".encode(encoding)
    text = text_of(raw, name)
    if (written := rewrite(text, keys, name)) == text:
        return raw
    return mark * raw.startswith(mark) + written.encode(encoding)


def replace_file(file: Path, raw: bytes, revision: str) -> None:
    """Puts `raw` in the file's place, whole or not at all, if the file is still at `revision`."""
    file = file.resolve()
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".writing-") as staging:
            staged = Path(staging) / file.name
            shutil.copy(file, staged)  # for its permissions
            staged.write_bytes(raw)
            if revision_of(file.read_bytes()) != revision:
                raise ChangedOnDiskError
            staged.replace(file)
    except OSError as error:
        cause = f"the casefile cannot be saved ({error.strerror})."
        raise InputError(Problem(cause, "Check its permissions.", place=str(file))) from None
