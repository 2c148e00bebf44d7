"""`claimcheck run`."""

import textwrap
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimcheck.cli.options import Formats, Templates
from claimcheck.cli.terminal import BAD_INPUT, complain, progress, show, width
from claimcheck.model.errors import InputError, PdfUnavailableError, Problem
from claimcheck.pipeline.output import FILES, known_formats
from claimcheck.pipeline.watching import Stamp, stamp

if TYPE_CHECKING:
    from claimcheck.pipeline import Memo

_POLL = 0.15


def run(
    cases: Annotated[
        list[Path], typer.Argument(metavar="CASE...", help="A casefile's folder, or its case.yaml.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. Default: memo/ in the case.")
    ] = None,
    formats: Formats = "html,pdf,json",
    templates: Templates = None,
    watch: Annotated[bool, typer.Option("--watch", help="Run again after every edit.")] = False,
) -> None:
    """Check a claim, and write memo.html, memo.pdf and results.json."""
    from claimcheck.pipeline.printing import Printer

    wanted = known_formats(formats)
    jobs = [_Job(case, place, wanted, templates) for case, place in _places(cases, out)]
    with ExitStack() as stack:
        printer = stack.enter_context(Printer()) if "pdf" in wanted else None
        # Taken first, so that an edit made during the first run is not missed.
        seen = [job.inputs() for job in jobs] if watch else []
        succeeded = [job.run(printer) for job in jobs]
        if watch:
            _watch(jobs, seen, printer)
        elif not all(succeeded):
            raise typer.Exit(BAD_INPUT)


def _folder_of(case: Path) -> Path:
    return case.parent if case.suffix.lower() in (".yaml", ".yml") else case


def _places(cases: list[Path], out: Path | None) -> list[tuple[Path, Path]]:
    """With several cases, each gets a folder of its own name inside `out`."""
    places: dict[Path, Path] = {}
    for case in dict.fromkeys(cases):
        folder = _folder_of(case)
        place = (
            folder / "memo" if out is None else out / folder.resolve().name if cases[1:] else out
        )
        if place in places:
            cause = f"{places[place]} and {case} would both be written to {place}."
            raise InputError(Problem(cause, "Run them one at a time, each with its own --out."))
        places[place] = case
    return [(case, place) for place, case in places.items()]


@dataclass(frozen=True)
class _Job:
    case: Path
    out: Path
    formats: list[str]
    templates: Path | None

    def run(self, printer: Callable[[str], bytes] | None) -> bool:
        from claimcheck.pipeline import evaluate

        missing = None
        try:
            with progress() as step:
                memo = evaluate(self.case, templates=self.templates, progress=step)
                step("Writing the memo")
                try:
                    memo.write(self.out, self.formats, printer=printer)
                except PdfUnavailableError as error:
                    missing = error
        except InputError as error:
            complain(error)
            return False
        _show_verdict(memo)
        if written := [FILES[name] for name in self.formats if not (missing and name == "pdf")]:
            show(f"Wrote {', '.join(written)} in {self.out}")
        if older := [n for n in FILES.values() if n not in written and (self.out / n).exists()]:
            show(f"Left from an earlier run, and perhaps out of date: {', '.join(older)}")
        show()
        if missing:
            complain(missing)
        return bool(written)

    def inputs(self) -> Stamp:
        written = {self.out.resolve() / name for name in (*FILES.values(), "memo-earlier.pdf")}
        return stamp(_folder_of(self.case), self.templates, but=written)


def _watch(jobs: list[_Job], seen: list[Stamp], printer: Callable[[str], bytes] | None) -> None:
    show("Watching for changes. Press Ctrl+C to stop.", err=True)
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(_POLL)
            for index, job in enumerate(jobs):
                if (now := job.inputs()) != seen[index]:
                    seen[index] = now
                    job.run(printer)


def _show_verdict(memo: "Memo") -> None:
    results, say = memo.results, memo.desk.say
    verdict, wording, decision = results.verdict, results.wording, results.sign_off
    show(f"{say(f'action.{results.action}').upper()} ({results.rating})", bold=True)
    lines = [" ".join((verdict.reasons[0].text, *verdict.held))]
    if decision and decision.lapsed:
        lines.append(f"The decision by {decision.by} has lapsed. {decision.lapsed}")
    elif decision and decision.overrides:
        computed = f"{say(f'action.{verdict.action}').lower()} ({verdict.rating})"
        lines = [
            f"Overridden by {decision.by}: {decision.reason}",
            f"The calculations alone gave {computed}. {lines[0]}",
        ]
    for text in (*lines, f"We can say: {wording.sentence} {wording.caveat}"):
        show(textwrap.fill(text, width()))
