"""Prints PDFs in a second process, which loads WeasyPrint while this one does the statistics."""

import contextlib
import gc
import pickle
import subprocess
import sys
from typing import Self

from claimcheck.model.errors import InputError, PdfUnavailableError
from claimcheck.render import pdf

# Laying out some text once loads the fonts and the line breaker ahead of the real page.
_WARM_UP = (
    '<p style="font-family:Source Sans Pro">a<b>b</b><p style="font-family:Source Serif Pro">c'
)


class Printer:
    """Call it with a page to get the PDF. Use it in a `with` block."""

    def __init__(self) -> None:
        # -P keeps the current folder, which may be someone's casefile, off the import path.
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def __call__(self, html: str) -> bytes:
        assert self._process.stdin and self._process.stdout
        pickle.dump(html, self._process.stdin)
        self._process.stdin.flush()
        answer = pickle.load(self._process.stdout)
        if isinstance(answer, Exception):
            raise answer
        return bytes(answer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.close()
        self._process.stdout.close()
        self._process.wait()


def _serve() -> None:
    gc.disable()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with contextlib.suppress(PdfUnavailableError):
        pdf.print_page(_WARM_UP)
    while True:
        html = pickle.load(sys.stdin.buffer)
        answer: bytes | Exception
        try:
            answer = pdf.print_page(html)
        except (InputError, PdfUnavailableError) as error:
            answer = error
        pickle.dump(answer, answers)
        answers.flush()
        gc.collect()


if __name__ == "__main__":
    with contextlib.suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        _serve()
