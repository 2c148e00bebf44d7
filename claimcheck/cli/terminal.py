"""Writing to the terminal: users' text as plain text, and a sign of life on long work."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

BAD_INPUT = 2
_PATIENCE = 1.5


def show(text: str = "", *, err: bool = False, bold: bool = False) -> None:
    """Control characters are dropped, so that a casefile cannot drive the terminal."""
    controls = {ord(c): " " for c in set(text) if not c.isprintable() and c != "\n"}
    plain = text.translate(controls) if controls else text
    typer.secho(plain, err=err, bold=bold or None)


def width() -> int:
    return max(40, min(100, shutil.get_terminal_size().columns))


def complain(error: Exception) -> None:
    show(str(error), err=True)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Once work has taken a while, shows the current step on standard error.

    A terminal gets one line with a running clock; a log gets each step once.
    """
    steps, done, started = ["Starting"], threading.Event(), time.monotonic()
    live = sys.stderr.isatty()

    def tick() -> None:
        shown, wait = "", _PATIENCE if live else 3 * _PATIENCE
        while not done.wait(wait):
            line, wait = f"{steps[-1]}...", 0.2
            if live:
                line = f"{line} {time.monotonic() - started:.0f} s"
                typer.echo(f"\r{line:<{len(shown)}}", err=True, nl=False)
            elif line != shown:
                typer.echo(line, err=True)
            shown = line
        if live and shown:
            typer.echo(f"\r{'':<{len(shown)}}\r", err=True, nl=False)

    thread = threading.Thread(target=tick, daemon=True)
    thread.start()
    try:
        yield steps.append
    finally:
        done.set()
        thread.join()
