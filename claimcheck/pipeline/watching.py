"""Notices when anything that a memo could depend on has changed."""

import os
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

Stamp = frozenset[tuple[Path, int, int]]


def stamp(*folders: Path | None, but: Container[Path] = ()) -> Stamp:
    """Each file's time and size. Hidden files and editors' backups and locks do not count."""
    found = set()
    for folder in filter(None, folders):
        for parent, inner, names in os.walk(folder.resolve()):
            inner[:] = [name for name in inner if not name.startswith(".")]
            for name in names:
                path = Path(parent, name)
                if path not in but and name[0] not in ".~#" and name[-1] != "~":
                    with suppress(OSError):
                        status = path.stat()
                        found.add((path, status.st_mtime_ns, status.st_size))
    return frozenset(found)
