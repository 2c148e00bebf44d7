"""The archive as one static page, which links to each memo and needs no server."""

from itertools import groupby
from pathlib import Path

from claimcheck.archive.index import search
from claimcheck.model.errors import InputError, Problem
from claimcheck.pipeline.output import write_whole
from claimcheck.render.desk import Desk

CATALOGUE = "index.html"
_MARK = b'<meta name="generator" content="claimcheck catalogue">'


def write_catalogue(archive: Path, desk: Desk) -> Path:
    """Cases are listed newest first, each with its earlier versions."""
    found, file = search(archive), archive / CATALOGUE
    if file.is_file() and _MARK not in file.read_bytes():
        cause = "this page is not claimcheck's catalogue, so it was left alone."
        raise InputError(Problem(cause, "Move it, to make room.", place=str(file)))
    ordered = sorted(found.hits, key=lambda hit: (hit.name, -hit.version))
    cases = [[hit._asdict() for hit in hits] for _, hits in groupby(ordered, lambda hit: hit.name)]
    page = desk.page(
        "archive/catalogue.html.j2",
        cases=sorted(cases, key=lambda versions: versions[0]["sealed"], reverse=True),
        unreadable=found.unreadable,
        desk=desk.rules.page.desk,
        styles=[desk.stylesheet(f"{name}.css") for name in ("memo", "screen", "archive/pages")],
    )
    return write_whole(archive, {CATALOGUE: page.encode(errors="replace")})[0]
