"""`claimcheck publish` and `claimcheck render`."""

from pathlib import Path
from typing import Annotated

import typer

from claimcheck.cli.options import Formats, Templates
from claimcheck.cli.terminal import BAD_INPUT, complain, show
from claimcheck.model.errors import PdfUnavailableError


def publish(
    case: Annotated[Path, typer.Argument(help="A sealed version, or a casefile.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A folder for this edition alone.")],
    url: Annotated[str, typer.Option(metavar="ADDRESS", help="Where it will be read.")] = "",
    publisher: Annotated[str, typer.Option(metavar="NAME", help="Default: the desk's name.")] = "",
    person: Annotated[
        bool, typer.Option("--person", help="The claimant is a person, not an organisation.")
    ] = False,
    templates: Templates = None,
) -> None:
    """Write the edition for readers, with ClaimReview."""
    from claimcheck.archive import publishing
    from claimcheck.archive.claim_review import Imprint

    imprint = Imprint(publisher, url, claimant_is_person=person)
    edition = publishing.publish(case, out, imprint, templates)
    show(f"Wrote {', '.join(file.name for file in edition.files)} in {out}")
    for caution in edition.cautions:
        show(caution)


def render(
    results: Annotated[
        Path, typer.Argument(help="A results.json, its folder or a sealed version.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. Default: beside it.")
    ] = None,
    formats: Formats = "html,pdf",
    templates: Templates = None,
) -> None:
    """Make a memo again from its results alone."""
    from claimcheck.archive.records import reopen, results_file

    file = results_file(results)
    out = out or file.parent
    try:
        written = reopen(file, templates).write(out, formats)
    except PdfUnavailableError as error:
        complain(error)
        raise typer.Exit(0 if "html" in formats.lower() else BAD_INPUT) from None
    show(f"Wrote {', '.join(path.name for path in written)} in {out}")
