"""Sets revised data in the place of a case's own, in a copy, so that the two can be compared."""

import shutil
from pathlib import Path

from claimcheck.archive import layout
from claimcheck.archive.contents import CASE
from claimcheck.archive.snapshots import Snapshot
from claimcheck.model.errors import InputError, Problem, suggest


def is_data(path: Path) -> bool:
    """Whether a path is a data file or a folder of them, and not a case of either sort."""
    if path.is_file():
        return path.suffix.lower() not in (".yaml", ".yml")
    return path.is_dir() and not (layout.latest_bag(path) or (path / CASE).exists())


def with_revised_data(case: Snapshot, revised: Path, folder: Path) -> Path:
    """Each revised file replaces the one of its name, or the only one that the case has."""
    data = list(case.data)
    offered = [revised] if revised.is_file() else sorted(revised.iterdir())
    by_name = {file.name.casefold(): file for file in offered}
    swaps = {name: by_name[key] for name in data if (key := Path(name).name.casefold()) in by_name}
    if len(data) == 1 and revised.is_file():
        swaps = {data[0]: revised}
    if not swaps:
        cause = "this is neither a case nor a revision of one of its data files."
        remedy = f"Name it as the one it replaces. {suggest('', data)}" if data else ""
        raise InputError(Problem(cause, remedy or "Give a casefile.", place=str(revised)))
    for name, file in (case.data | swaps | {CASE: case.casefile}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / name)
    return folder
