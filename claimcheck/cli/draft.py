"""`claimcheck draft`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from claimcheck.cli.options import AsJson, Case, Templates
from claimcheck.cli.terminal import width


def draft(
    case: Case,
    story: Annotated[Path, typer.Argument(help="The story: plain text, Markdown or .docx.")],
    as_json: AsJson = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the story as an annotated page.")
    ] = None,
    templates: Templates = None,
    encoding: Annotated[
        str, typer.Option(metavar="NAME", help="The encoding of a text or Markdown story.")
    ] = "utf-8",
) -> None:
    """Check a story's numbers and wording against the evidence. Exits with 1 on a fault."""
    from claimcheck.draft import check_story
    from claimcheck.draft.page import write_page
    from claimcheck.draft.terminal import as_text

    report = check_story(case, story, templates=templates, encoding=encoding)
    if html is not None:
        write_page(report, html, story=story)
    if as_json:
        typer.echo(json.dumps(report.to_dict(), indent=2))
    else:
        typer.echo(as_text(report, width=width()))
    if not report.passed:
        raise typer.Exit(1)
