"""`claimcheck search` and `claimcheck catalogue`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from claimcheck.cli.options import AsJson, Templates
from claimcheck.cli.terminal import show

if TYPE_CHECKING:
    from claimcheck.archive.index import Hit

Archive = Annotated[Path, typer.Argument(help="The desk's archive.")]


def _filter(metavar: str, meaning: str) -> Any:
    return typer.Option(metavar=metavar, help=meaning)


def search(
    archive: Archive,
    words: Annotated[list[str] | None, typer.Argument(help="Words that must all occur.")] = None,
    claimant: Annotated[str | None, _filter("WORDS", "Who made the claim.")] = None,
    rating: Annotated[str | None, _filter("WORD", "Such as overstated.")] = None,
    kind: Annotated[str | None, _filter("WORD", "A kind of check that it uses.")] = None,
    since: Annotated[str | None, _filter("DAY", "Sealed in or after, as in 2026-11.")] = None,
    until: Annotated[str | None, _filter("DAY", "Sealed in or before.")] = None,
    date: Annotated[
        str | None, _filter("DAY", "Claimed or sealed in this year, month or day.")
    ] = None,
    data: Annotated[str | None, _filter("FILE", "A data file, its hash or a fingerprint.")] = None,
    as_json: AsJson = False,
) -> None:
    """Find sealed cases by their words, claimant, rating, kind, date or data."""
    from claimcheck.archive import index

    filters = {"claimant": claimant, "rating": rating, "kind": kind, "data": data}
    dates = {"since": since, "until": until, "date": date}
    hits, unreadable = index.search(archive, " ".join(words or ()), **filters, **dates)
    if as_json:
        typer.echo(json.dumps({"hits": [hit._asdict() for hit in hits], "unreadable": unreadable}))
    else:
        show("\n".join(_entry(archive, hit) for hit in hits) or "No sealed case matches.")
    for bag in unreadable:
        show(f"{archive / bag} could not be searched. `claimcheck verify` will say why.", err=True)


def _entry(archive: Path, hit: "Hit") -> str:
    replaced = f", replaced by v{hit.latest}" if hit.latest > hit.version else ""
    claim = " ".join(hit.claim.split())
    claim = claim if len(claim) <= 160 else f"{claim[:159]}…"
    by = f" ({' '.join(hit.claimant.split())})" if hit.claimant else ""
    return f"{archive}/{hit.bag}: {hit.rating}, sealed {hit.sealed[:10]}{replaced}\n  {claim}{by}"


def catalogue(archive: Archive, templates: Templates = None) -> None:
    """Write the archive's catalogue, index.html, again. Sealing also does so."""
    from claimcheck.archive.catalogue import write_catalogue
    from claimcheck.render.desk import Desk

    show(f"Wrote {write_catalogue(archive, Desk(templates))}")
