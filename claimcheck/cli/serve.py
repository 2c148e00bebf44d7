"""`claimcheck serve`."""

import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from claimcheck.cli.options import Templates
from claimcheck.cli.terminal import show


def serve(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder that holds your cases.")
    ] = Path(),
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port. 0 takes a free one.")
    ] = 0,
    archive: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The archive. Default: archive/ in DIR.")
    ] = None,
    templates: Templates = None,
    browser: Annotated[bool, typer.Option(help="Open it, when run from a terminal.")] = True,
) -> None:
    """Open the workbench: from a spreadsheet to a memo, in a browser."""
    import webbrowser

    from claimcheck.web.app import address, create_app, listen
    from claimcheck.web.guards import Guard

    guard = Guard(create_app(folder, archive=archive, templates=templates))
    server = listen(guard, port)
    show(f"The workbench for {folder.resolve()} is at\n\n    {address(server, guard.token)}\n")
    show("The address is its key, and works on this computer only. Press Ctrl+C to stop.")
    if browser and sys.stdout.isatty():
        first = address(server, guard.ticket)
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
    server.run()
