"""`claimcheck search` and `claimcheck catalogue`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from claimcheck.cli.options import Templates
from claimcheck.cli.terminal import show

if TYPE_CHECKING:
    from argparse import Namespace

    from claimcheck.archive.index import Hit

# To parse any argument typer loads pydantic, which takes longer than a whole search. So `search`
# parses its own, and `main` hands them over directly.
RAW = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}
_FILTERS = {
    "claimant": ("WORDS", "Who made the claim."),
    "rating": ("WORD", "Such as overstated."),
    "kind": ("KIND", "A kind of check that it uses."),
    "since": ("DAY", "Sealed in or after this year, month or day, such as 2026-11."),
    "until": ("DAY", "Sealed in or before it."),
    "date": ("DAY", "Claimed or sealed in it."),
    "data": ("FILE", "A data file that it used, the start of its hash, or a memo's fingerprint."),
}


def search(context: typer.Context) -> None:
    """Find sealed cases by words, claimant, rating, date or data."""
    search_with(context.args)


def search_with(arguments: list[str]) -> NoReturn:
    from claimcheck.archive import index

    given = _parsed(arguments)
    filters = {name: getattr(given, name) for name in _FILTERS}
    hits, unreadable = index.search(given.archive, " ".join(given.words), **filters)
    if given.json:
        typer.echo(json.dumps({"hits": [hit._asdict() for hit in hits], "unreadable": unreadable}))
    else:
        show("\n".join(_entry(given.archive, hit) for hit in hits) or "No sealed case matches.")
    for bag in unreadable:
        show(f"{given.archive / bag} cannot be searched. `claimcheck verify` says why.", err=True)
    sys.exit(0)


def _parsed(arguments: list[str]) -> "Namespace":
    from argparse import ArgumentParser

    parser = ArgumentParser("claimcheck search", description=search.__doc__, allow_abbrev=False)
    parser.add_argument("archive", type=Path, help="The desk's archive.")
    parser.add_argument("words", nargs="*", default=[], help="Words that must all occur.")
    for name, (metavar, meaning) in _FILTERS.items():
        parser.add_argument(f"--{name}", metavar=metavar, help=meaning)
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")
    return parser.parse_intermixed_args(arguments)


def _entry(archive: Path, hit: "Hit") -> str:
    replaced = f", replaced by v{hit.latest}" if hit.latest > hit.version else ""
    claim = " ".join(hit.claim.split())
    claim = claim if len(claim) <= 160 else f"{claim[:159]}…"
    by = f" ({' '.join(hit.claimant.split())})" if hit.claimant else ""
    return f"{archive}/{hit.bag}: {hit.rating}, sealed {hit.sealed[:10]}{replaced}\n  {claim}{by}"


def catalogue(
    archive: Annotated[Path, typer.Argument(help="The desk's archive.")],
    templates: Templates = None,
) -> None:
    """Write the archive's catalogue, index.html, again. Sealing also does so."""
    from claimcheck.archive.catalogue import write_catalogue
    from claimcheck.render.desk import Desk

    show(f"Wrote {write_catalogue(archive, Desk(templates))}")
