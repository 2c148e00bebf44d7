"""The folder that the workbench serves: its cases, new ones, and what can be undone."""

import os
import re
import tempfile
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

from flask import abort, current_app
from werkzeug.datastructures import FileStorage

from claimcheck.casefile.document import MOST_BYTES, NAME
from claimcheck.model.errors import InputError, Problem
from claimcheck.pipeline.inspecting import inspect_file
from claimcheck.pipeline.output import refuse_if_sealed, write_whole
from claimcheck.pipeline.saving import replace_file, revision_of, with_keys
from claimcheck.tables.files.folder import format_of
from claimcheck.web.case import OpenCase
from claimcheck.web.words import Words

_DEEPEST = 3
_MOST_UNDONE = 200
_BLANK = b"format: 1\nclaim:\n"


@dataclass
class Bench:
    """`stories` are the pasted drafts, which are kept in memory only."""

    root: Path
    archive: Path
    words: Words
    stories: dict[Path, str] = field(default_factory=dict)
    _earlier: dict[Path, deque[tuple[str, bytes]]] = field(
        default_factory=lambda: defaultdict(lambda: deque(maxlen=_MOST_UNDONE))
    )

    def open(self, name: str) -> OpenCase:
        if not self._is_case(folder := self.root / name):
            abort(404)
        return OpenCase(name, folder.resolve(), self.words)

    def _is_case(self, folder: Path) -> bool:
        """A link may not lead outside, and a sealed copy may not be edited."""
        with suppress(OSError, ValueError, RuntimeError, InputError):
            places = folder.resolve(), (folder / NAME).resolve()
            refuse_if_sealed(places[1])
            return all(place.is_relative_to(self.root) for place in places) and places[1].is_file()
        return False

    def cases(self) -> Iterator[OpenCase]:
        for parent, inner, names in os.walk(self.root):
            here = Path(parent).relative_to(self.root)
            deeper = len(here.parts) < _DEEPEST and Path(parent) != self.archive
            inner[:] = [name for name in inner if deeper and not name.startswith(".")]
            if NAME in names and self._is_case(Path(parent)):
                yield self.open(here.as_posix())

    def new_folder(self, about: str) -> Path:
        """A name from the first words of `about` that nothing has yet."""
        stem = "-".join(re.findall(r"[^\W_]+", about.lower())[:6])[:50] or "case"
        return _unused(self.root / stem, taken=self.archive)

    def start(self, claim: str, upload: FileStorage | None) -> OpenCase:
        folder = self.new_folder(claim or _file_name(upload).stem)
        keys: dict[str, Any] = {"format": "1"} | ({"claim": claim} if claim else {})
        keys |= {"data": receive(upload, folder)} if upload else {}
        write_whole(folder, {NAME: with_keys(_BLANK, keys, NAME)})
        return self.open(folder.name)

    def save(self, case: OpenCase, keys: dict[str, Any]) -> OpenCase:
        raw = with_keys(case.raw, keys, NAME)
        if raw == case.raw:
            return case
        if len(raw) > MOST_BYTES:
            raise InputError(Problem("the casefile would be over 2 MB.", "Shorten the text."))
        replace_file(case.file, raw, case.revision)
        self._earlier[case.folder].append((revision_of(raw), case.raw))
        return self.open(case.name)

    def can_undo(self, case: OpenCase) -> bool:
        """Not once the file has been changed elsewhere, since that change would be lost."""
        earlier = self._earlier[case.folder]
        return bool(earlier) and earlier[-1][0] == case.revision

    def undo(self, case: OpenCase) -> OpenCase:
        if self.can_undo(case):
            replace_file(case.file, self._earlier[case.folder][-1][1], case.revision)
            self._earlier[case.folder].pop()
        return self.open(case.name)


def bench() -> Bench:
    found: Bench = current_app.extensions["bench"]
    return found


def receive(upload: FileStorage, folder: Path) -> dict[str, Any]:
    """Keeps a table in the folder, and gives the keys that read it."""
    place = keep(upload, folder, vet=lambda file: format_of(file, file.name))
    with suppress(InputError):  # Its page says what is wrong, and offers the remedies.
        return inspect_file(place).keys
    return {"file": place.name}


def keep(
    upload: FileStorage, folder: Path, vet: Callable[[Path], object] = lambda file: None
) -> Path:
    """Stores a file byte for byte, under a name that nothing has yet, unless `vet` refuses it."""
    name = _file_name(upload)
    place = _unused(folder / name, taken=folder / NAME)
    try:
        with tempfile.TemporaryDirectory(dir=bench().root, prefix=".writing-") as staging:
            upload.save(staged := Path(staging) / name)
            if not staged.stat().st_size:
                raise InputError(Problem("the file is empty.", "Export it again.", place=str(name)))
            vet(staged)
            folder.mkdir(exist_ok=True)
            staged.replace(place)
    except OSError as error:
        cause = f"the file cannot be stored ({error.strerror})."
        raise InputError(Problem(cause, "Check the disk and the folder's permissions.")) from None
    return place


def _file_name(upload: FileStorage | None) -> Path:
    name = PureWindowsPath((upload and upload.filename) or "").name
    plain = Path(re.sub(r"[^\w .,()&+-]", "_", name).strip(" .") or "table")
    return Path(plain.stem[:50] + plain.suffix[:10])


def _unused(path: Path, taken: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    free = (other for other in others if str(other).casefold() != str(taken).casefold())
    return next(other for other in free if not os.path.lexists(other))
