"""One casefile as it stands on disk: its keys, its tables and its memo."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from claimcheck.casefile import Document, document
from claimcheck.casefile.editing import get, listed
from claimcheck.model.base import T
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.table_spec import TableSpec
from claimcheck.pipeline import Memo, evaluate
from claimcheck.pipeline.inspecting import view_table
from claimcheck.pipeline.saving import revision_of
from claimcheck.pipeline.watching import Stamp, stamp
from claimcheck.tables.view import TableView
from claimcheck.web.words import Words

Problems = tuple[Problem, ...]


@dataclass(frozen=True)
class OpenCase:
    """Made afresh for each request. Memos and tables are kept for as long as no file changes."""

    name: str
    folder: Path
    words: Words

    @property
    def file(self) -> Path:
        return self.folder / document.NAME

    @cached_property
    def raw(self) -> bytes:
        return document.bytes_of(self.file)

    @property
    def revision(self) -> str:
        return revision_of(self.raw)

    @cached_property
    def document(self) -> Document:
        return _parsed(self.raw, self.file)

    @property
    def keys(self) -> dict[str, Any]:
        return self.document.keys

    @property
    def claim(self) -> str:
        return str(get(self.keys, ("claim", "text")) or "")

    @property
    def title(self) -> str:
        return str(self.keys.get("title") or self.claim or self.folder.name)

    def count(self, key: str) -> int:
        return len(listed(self.keys.get(key)))

    @cached_property
    def tables(self) -> list[str]:
        """The name of each table, even of one whose other keys are at fault."""
        names = []
        for at in range(self.count("data")):
            name, file = (get(self.keys, ("data", at, key)) for key in ("name", "file"))
            given = {"name": name and str(name), "file": file and str(file)}
            names.append(TableSpec.model_construct(None, **given).called)
        return names

    @cached_property
    def _files(self) -> Stamp:
        return stamp(self.folder, self.words.desk.folder, but={self.file})

    @property
    def version(self) -> str:
        """Changes whenever the memo might."""
        return f"{self.revision[:16]}-{abs(hash(self._files)):x}"

    @cached_property
    def _outcome(self) -> Memo | Problems:
        return _evaluated(self.folder, self.words.desk.folder, self.version)

    @property
    def memo(self) -> Memo | None:
        return self._outcome if isinstance(self._outcome, Memo) else None

    @property
    def problems(self) -> Problems:
        return () if isinstance(self._outcome, Memo) else self._outcome

    def reading(self, table: str | None) -> TableView | Problems:
        """With no name, the first table."""
        if not self.tables:
            return ()
        data = json.dumps(self.keys["data"])
        return _viewed(data, table or self.tables[0], self.folder, self._files)

    def view(self, table: str | None) -> TableView | None:
        return found if isinstance(found := self.reading(table), TableView) else None


_parsed = lru_cache(maxsize=512)(document.from_bytes)


@lru_cache(maxsize=4)
def _evaluated(folder: Path, templates: Path | None, version: str) -> Memo | Problems:
    return or_problems(lambda: evaluate(folder, templates=templates))


@lru_cache(maxsize=8)
def _viewed(data: str, table: str, folder: Path, files: Stamp) -> TableView | Problems:
    return or_problems(lambda: view_table(listed(json.loads(data)), table, folder))


def or_problems(work: Callable[[], T]) -> T | Problems:
    try:
        return work()
    except InputError as error:
        return error.problems
    except Exception as error:
        # The form must stay usable, or the edit that led here could not be taken back.
        logging.getLogger(__name__).exception("A case could not be checked")
        cause = f"claimcheck itself failed on this case ({type(error).__name__})."
        return (Problem(cause, "Undo the last change, and report what the terminal shows."),)
