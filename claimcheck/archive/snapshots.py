"""One state of a case, sealed or not: its results, its casefile and its tables."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from claimcheck import casefile
from claimcheck.archive import bag as bags
from claimcheck.archive import layout
from claimcheck.archive.contents import CASE, SIGN_OFFS, originals
from claimcheck.archive.records import SavedTable, Seal, read_results, read_seal
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.results import Results
from claimcheck.pipeline.evaluation import examine
from claimcheck.render.desk import Desk
from claimcheck.tables import limits
from claimcheck.tables.as_read import AsRead


@dataclass(frozen=True)
class Snapshot:
    """`data` has the original files by their names, and `folder` the tables as they were read."""

    results: Results
    casefile: Path
    data: dict[str, Path]
    folder: Path
    tables: tuple[SavedTable, ...]
    seal: Seal | None = None

    def rows(self, table: SavedTable) -> Iterator[list[str]]:
        """The headings, then the rows."""
        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
        with self.file_of(table).open(encoding="utf-8-sig", newline="") as stream:
            yield from csv.reader(stream)

    def file_of(self, table: SavedTable) -> Path:
        return self.folder / Path(table.file).name


def snapshot_of(path: Path, desk: Desk, scratch: Path) -> Snapshot:
    """A sealed version is read as it stands. A casefile is run, and leaves tables in `scratch`."""
    if bag := layout.latest_bag(path):
        return sealed(bag)
    if path.name == "results.json":
        cause, remedy = (
            "results alone are not enough for this.",
            "Give a sealed version or a casefile.",
        )
        raise InputError(Problem(cause, remedy, place=str(path)))
    document = casefile.from_path(path)
    memo, shelf = examine(document, desk)
    tables = save_tables(shelf.as_read(), scratch)
    data = {name: file for name, (file, _) in originals(document, shelf.sources()).items()}
    return Snapshot(memo.results, Path(document.name), data, scratch, tables)


def sealed(bag: Path) -> Snapshot:
    if faults := bags.faults(bag):
        cause = f"this version is damaged: {faults[0]}"
        raise InputError(Problem(cause, "Restore it from a copy.", place=str(bag)))
    seal, results = read_seal(bag), read_results(bag / layout.RESULTS)
    folder = bag / layout.CASEFILE
    files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*")}
    data = {n: f for n, f in files.items() if f.is_file() and n not in (CASE, SIGN_OFFS)}
    return Snapshot(results, folder / CASE, data, bag / layout.TABLES, seal.tables, seal)


def save_tables(tables: Sequence[AsRead], folder: Path) -> tuple[SavedTable, ...]:
    """As CSV, with the byte-order mark that Excel needs to read UTF-8."""
    saved = []
    for number, table in enumerate(tables, 1):
        folder.mkdir(parents=True, exist_ok=True)
        file = f"{number}-{slug(table.name)}.csv"
        with (folder / file).open("w", encoding="utf-8-sig", errors="replace", newline="") as out:
            csv.writer(out).writerows(table.rows())
        about = {key: getattr(table, key) for key in SavedTable.model_fields if key != "file"}
        saved.append(SavedTable(file=file, **about))
    return tuple(saved)


def slug(text: str) -> str:
    """A name that means one file on every system, whether or not it tells capitals apart."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return re.sub(r" +", "-", kept.strip()).encode()[:200].decode(errors="ignore")
