"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Case = Annotated[Path, typer.Argument(help="The casefile: its folder, or its case.yaml.")]
Formats = Annotated[
    str, typer.Option("--format", metavar="LIST", help="Any of html, pdf and json.")
]
Templates = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The desk's own rules, sentences and styles.")
]
