"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Templates = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The desk's own rules, sentences and styles.")
]
