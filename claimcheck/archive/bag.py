"""Makes a folder into a BagIt bag, and finds what has changed in one (RFC 8493).

It declares version 0.97, as the Library of Congress's own library does. Version 1.0 writes a `%`
in a file's name as `%25`, which `sha256sum -c` would not find.
"""

import os
import re
import stat
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from claimcheck.archive.layout import DECLARATION, MANIFEST, SIGNATURE, TAG_MANIFEST
from claimcheck.model.errors import InputError, Problem
from claimcheck.tables.files.folder import fingerprint

_LINE = re.compile(r"([0-9a-f]{64})  (.+)")
_UNLISTABLE = re.compile(r"[\\\x00-\x1f\x85\u2028\u2029\ud800-\udfff]|%0[AD]|\s$|^\.\./")
_MOST_FAULTS = 20


def listable(name: str) -> str:
    """The name, provided that every reader of a manifest would take it the same way."""
    if _UNLISTABLE.search(name):
        cause = f"a file called {name!r} cannot be listed in a sealed case."
        raise InputError(Problem(cause, "Give it a plain name inside the casefile's folder."))
    return name


def write_tags(bag: Path, info: Mapping[str, str], readme: str) -> None:
    """Describes and lists what is in `data/`."""
    payload = [name for name in _files(bag) if name.startswith("data/")]
    size = sum((bag / name).stat().st_size for name in payload)
    fields = {**info, "Payload-Oxum": f"{size}.{len(payload)}"}
    tags = {
        MANIFEST: _manifest(bag, payload),
        "bag-info.txt": "".join(f"{key}: {' '.join(v.split())}\n" for key, v in fields.items()),
        "README.txt": readme,
        DECLARATION: "BagIt-Version: 0.97\nTag-File-Character-Encoding: UTF-8\n",
    }
    for name, text in tags.items():
        (bag / name).write_bytes(text.encode())
    (bag / TAG_MANIFEST).write_bytes(_manifest(bag, tags).encode())


def settle(bag: Path) -> None:
    """Puts every file on the disk, and makes it read-only against an absent-minded save."""
    for name in _files(bag):
        with (bag / name).open("r+b") as stream:
            os.fsync(stream.fileno())
        (bag / name).chmod(stat.S_IMODE((bag / name).stat().st_mode) & 0o444)
    for folder, _, _ in os.walk(bag):
        flush_folder(Path(folder))


def flush_folder(folder: Path) -> None:
    """A file's name outlives a power cut only once its folder is on the disk too."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def faults(bag: Path) -> list[str]:
    """Every file that is changed, missing or added. The signature is checked apart."""
    try:
        found = list(_faults(bag))
    except OSError as error:
        return [f"{error.filename} cannot be read ({error.strerror})."]
    more = len(found) - _MOST_FAULTS
    return found if more <= 0 else [*found[:_MOST_FAULTS], f"So it is with {more:,} more files."]


def _faults(bag: Path) -> Iterator[str]:
    # Copying by way of a Mac can split the accents in a name.
    present = {_composed(name): bag / name for name in _files(bag)}
    listed: dict[str, str] = {}
    for manifest in (TAG_MANIFEST, MANIFEST):
        if manifest not in present or not _is_plain(bag / manifest):
            yield f"{manifest} is missing."
            return
        *lines, after = (bag / manifest).read_bytes().decode(errors="replace").split("\n")
        entries = [found for line in lines if (found := _LINE.fullmatch(line))]
        if after or len(entries) < len(lines):
            yield f"{manifest} is not as it was written."
        listed |= {_composed(entry[2]): entry[1] for entry in entries}
    for name, digest in listed.items():
        if name not in present:
            yield f"{name} is missing."
        elif not _is_plain(present[name]) or fingerprint(present[name]) != digest:
            yield f"{name} has changed."
    for name in sorted(present.keys() - listed.keys() - {TAG_MANIFEST, SIGNATURE}):
        yield f"{name} was not sealed."


def is_self_contained(bag: Path) -> bool:
    """Whether it holds only ordinary files, so that reading it cannot lead anywhere else."""
    return all(_is_plain(bag / name) for name in _files(bag))


def _is_plain(file: Path) -> bool:
    return stat.S_ISREG(file.lstat().st_mode)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _files(folder: Path, prefix: str = "") -> list[str]:
    """A link is listed, never followed."""
    names = []
    for path in folder.iterdir():
        is_folder = stat.S_ISDIR(path.lstat().st_mode)
        names += _files(path, f"{prefix}{path.name}/") if is_folder else [prefix + path.name]
    return names


def _manifest(bag: Path, names: Iterable[str]) -> str:
    return "".join(f"{fingerprint(bag / name)}  {listable(name)}\n" for name in sorted(names))
