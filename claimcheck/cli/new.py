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
    missing: Annotated[
        list[str] | None, typer.Option(metavar="MARK", help="A mark in the table for no value.")
    ] = None,
    zero: Annotated[
        list[str] | None, typer.Option(metavar="MARK", help="A mark in the table for zero.")
    ] = None,
) -> None:
    """Start a casefile that already runs."""
    from claimcheck.pipeline.starting import start

    keys = {"encoding": encoding, "sheet": sheet, "missing": missing, "zero": zero}
    start(folder, kind=kind, data=data, example=example, **keys)
    show(f"Wrote {folder / 'case.yaml'}. Edit it, then: claimcheck run {shlex.quote(str(folder))}")
