"""Where things are in an archive: `ARCHIVE/NAME/v1` is a bag, and so is each later version.

Searching must start at once, so this module loads nothing heavy.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from claimcheck.model.errors import InputError, Problem

DECLARATION = "bagit.txt"
MANIFEST = "manifest-sha256.txt"
TAG_MANIFEST = "tagmanifest-sha256.txt"
SIGNATURE = f"{TAG_MANIFEST}.sig"
SEAL = "data/seal.json"
RESULTS = "data/results.json"
CASEFILE = "data/casefile"
TABLES = "data/tables"
TEMPLATES = "data/templates"
_VERSION = re.compile(r"v([1-9]\d*)")


def versions(case: str | Path) -> list[int]:
    """The versions in one case's folder, oldest first."""
    try:
        names = os.listdir(case)  # noqa: PTH208  (pathlib is slow over a thousand cases)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return sorted(int(found[1]) for name in names if (found := _VERSION.fullmatch(name)))


def is_version(path: Path) -> bool:
    return bool(_VERSION.fullmatch(path.name))


def is_bag(path: Path) -> bool:
    """Any one of its marks will do, since a damaged bag has to be found to be reported."""
    return any(os.path.lexists(path / mark) for mark in (DECLARATION, TAG_MANIFEST, SEAL))


def bags_in(path: Path) -> Iterator[Path]:
    """Every bag at or under a path, apart from those that are still being sealed."""
    if is_bag(path) or (is_version(path) and not versions(path)):
        yield path
        return
    inside = (p for p in path.iterdir() if p.is_dir() and not p.name.startswith("."))
    for folder in sorted(inside, key=lambda p: (p.name.rstrip("0123456789"), len(p.name), p.name)):
        if is_bag(folder) or versions(folder) or not folder.is_symlink():
            yield from bags_in(folder)


def latest_bag(path: Path) -> Path | None:
    """The bag that a path means: itself, or the newest version if it is a case's folder."""
    if is_bag(path):
        return path
    sealed = [bag for number in versions(path) if is_bag(bag := path / f"v{number}")]
    return sealed[-1] if sealed else None


def require_archive(path: Path) -> None:
    if not os.path.isdir(path):  # noqa: PTH112  (never raises)
        remedy = "Give the folder that `claimcheck seal --archive` wrote to."
        raise InputError(Problem("there is no archive here.", remedy, place=str(path)))
