"""The command line. Commands import what they need when run, so that `--help` is instant."""

import gc
import io
import os
import sys

import typer

from claimcheck.cli.diff import diff
from claimcheck.cli.draft import draft
from claimcheck.cli.inspect import inspect
from claimcheck.cli.kinds import kinds
from claimcheck.cli.new import new
from claimcheck.cli.publish import publish, render
from claimcheck.cli.run import run
from claimcheck.cli.seal import seal, sign_off
from claimcheck.cli.search import RAW, catalogue, search, search_with
from claimcheck.cli.serve import serve
from claimcheck.cli.terminal import BAD_INPUT, complain
from claimcheck.cli.verify import verify
from claimcheck.model.errors import InputError

app = typer.Typer(
    help="Turns a claim and its data into a memo that says what a newsroom may print.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
_ARCHIVE = (sign_off, seal, verify, diff, search, catalogue, publish, render)
for command in (run, serve, new, kinds, inspect, draft, *_ARCHIVE):
    app.command(context_settings=RAW if command is search else None)(command)


def main() -> None:
    """Runs a command. Bad input is caught here, once."""
    # Importing the libraries makes many objects and no garbage, so collecting is wasted time.
    gc.set_threshold(200_000)
    # The sums here are too small for threads, which would only take a core from the PDF.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        if sys.argv[1:2] == ["search"]:
            search_with(sys.argv[2:])
        app(prog_name="claimcheck")
    except InputError as error:
        complain(error)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:  # whatever was reading, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()
