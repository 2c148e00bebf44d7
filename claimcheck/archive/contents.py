"""Puts a case's files into a bag's `data/` folder."""

import json
import posixpath
import shutil
from collections.abc import Iterable
from pathlib import Path

from claimcheck.archive import layout
from claimcheck.archive.bag import listable
from claimcheck.casefile import Document
from claimcheck.model.audit import DataSource
from claimcheck.model.errors import InputError, PdfUnavailableError, Problem
from claimcheck.pipeline import sign_offs
from claimcheck.pipeline.memo import Memo
from claimcheck.render import pdf
from claimcheck.tables.files.folder import fingerprint, locate

CASE, SIGN_OFFS = "case.yaml", f"case{sign_offs.ENDING}"
_DESK_FILES = ("*.toml", "*.css", "*.mplstyle", "logo.*", "*.j2", "*/*.j2")


def originals(document: Document, sources: Iterable[DataSource]) -> dict[str, tuple[Path, str]]:
    """The data files, by their names in a bag, each with its hash as it was read."""
    files = {}
    for source in sources:
        if source.file and document.folder:
            name = listable(posixpath.normpath(source.file.replace("\\", "/")))
            files[name] = locate(source.file, document.folder, ()), source.sha256
    return files


def pack(bag: Path, document: Document, memo: Memo, sources: Iterable[DataSource]) -> None:
    """The casefile with its data, the desk's templates, and the memo in its three forms."""
    files = originals(document, sources) | {CASE: (Path(document.name), document.sha256)}
    if memo.results.sign_off and (decisions := sign_offs.file_of(document)):
        _copy(decisions, bag / layout.CASEFILE / SIGN_OFFS)
    for name, (file, digest) in files.items():
        copy = _copy(file, bag / layout.CASEFILE / name)
        if fingerprint(copy) != digest:
            cause = "this changed while the case was being sealed."
            raise InputError(Problem(cause, "Seal it again.", place=str(file)))
    if desk := memo.desk.folder:
        for file in (file for pattern in _DESK_FILES for file in desk.glob(pattern)):
            _copy(file, bag / layout.TEMPLATES / file.relative_to(desk))
    results = json.dumps(memo.to_dict(), indent=1, ensure_ascii=False)
    (bag / layout.RESULTS).write_bytes(f"{results}\n".encode())
    (bag / "data/memo.html").write_bytes(memo.html.encode())
    (bag / "data/memo.pdf").write_bytes(_print(memo, bag / layout.CASEFILE / CASE))


def _copy(file: Path, to: Path) -> Path:
    to.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(file, to)


def _print(memo: Memo, casefile: Path) -> bytes:
    """The data stay out: a PDF gets forwarded, and nobody would see that it held every row.

    So does a casefile that may name someone whom the memo gives a pseudonym.
    """
    unnamed = any(finding.withholds_names for finding in memo.results.findings)
    attached = {} if unnamed else {casefile.name: casefile.read_bytes()}
    try:
        return pdf.print_for_archive(memo.html, attached)
    except PdfUnavailableError as error:
        advice = str(error).removesuffix(pdf.WITHOUT_PDF)
        raise PdfUnavailableError(f"Nothing was sealed. {advice}") from None
