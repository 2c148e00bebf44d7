"""`claimcheck new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from claimcheck.cli.terminal import show


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to create.")],
    kind: Annotated[
        str | None, typer.Option(metavar="KIND", help="The kind of check: see `claimcheck kinds`.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table to copy in and start from.")
    ] = None,
    example: Annotated[
        str | None, typer.Option(metavar="NAME", help="A worked example to copy, such as stent.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The table's encoding, if it is not UTF-8.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The workbook's sheet.")] = None,
) -> None:
    """Start a casefile that already runs."""
    from claimcheck.pipeline.starting import start

    start(folder, kind=kind, data=data, example=example, encoding=encoding, sheet=sheet)
    show(f"Wrote {folder / 'case.yaml'}. Edit it, then: claimcheck run {shlex.quote(str(folder))}")
