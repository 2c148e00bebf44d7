"""Writes a set of files whole, or leaves the earlier ones as they were."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from claimcheck.model.errors import InputError, Problem, suggest

FILES = {"html": "memo.html", "pdf": "memo.pdf", "json": "results.json"}


def known_formats(formats: Iterable[str]) -> list[str]:
    names = formats.split(",") if isinstance(formats, str) else list(formats)
    names = [name.strip().lower() for name in names]
    if unknown := [name for name in names if name not in FILES]:
        raise InputError(Problem(f'there is no format called "{unknown[0]}".', suggest("", FILES)))
    return names


def refuse_if_sealed(folder: Path) -> None:
    """Any file that is added to a sealed version makes it fail verification."""
    real = Path(os.path.realpath(folder))
    if any(os.path.lexists(place / "data" / "seal.json") for place in (real, *real.parents)):
        cause = "this is inside a sealed case, which must not change."
        raise InputError(Problem(cause, "Work on a copy, or write elsewhere.", place=str(folder)))


def write_whole(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Everything is written beside its place first, then moved in; a failed move is undone."""
    refuse_if_sealed(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".writing-") as staging:
            for name, content in files.items():
                (Path(staging) / name).write_bytes(content)
            _move_in(Path(staging), folder, list(files))
    except OSError as error:
        cause = f"the files cannot be written ({error.strerror or error})."
        remedy = "Close any that are open in another program, or choose another folder."
        place = folder.joinpath(*files) if len(files) == 1 else folder
        raise InputError(Problem(cause, remedy, place=str(place))) from None
    return [folder / name for name in files]


def _move_in(staging: Path, folder: Path, names: list[str]) -> None:
    moved: list[str] = []
    try:
        for name in names:
            if os.path.lexists(folder / name):
                shutil.copy2(folder / name, staging / f"{name}.earlier", follow_symlinks=False)
            (staging / name).replace(folder / name)
            moved.append(name)
    except BaseException:
        for name in moved:
            with contextlib.suppress(OSError):
                if os.path.lexists(earlier := staging / f"{name}.earlier"):
                    earlier.replace(folder / name)
                else:
                    (folder / name).unlink()
        raise
