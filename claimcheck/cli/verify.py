"""`claimcheck verify`."""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimcheck.cli.options import AsJson
from claimcheck.cli.terminal import progress, show

if TYPE_CHECKING:
    from claimcheck.archive.verifying import Report

_SIGNATURES = {
    "good": "good",
    "valid": "valid, but the key was not checked against --signers",
    "unknown_signer": "by a key that is not listed",
    "bad": "bad",
    "unsigned": "none",
    "unchecked": "not checked",
}


def verify(
    path: Annotated[Path, typer.Argument(help="An archive, or one case or version in it.")],
    as_json: AsJson = False,
    signers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The desk's SSH allowed-signers file.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=60, metavar="N", help="Processes. Default: one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster that can read the path.")
    ] = None,
) -> None:
    """Check sealed cases' files, signatures and results. Exits with 1 on a fault."""
    from claimcheck.archive import verifying

    with progress() as step:
        reports = verifying.verify(
            path, signers=signers, jobs=jobs, scheduler=scheduler, progress=step
        )
    passed = not any(report.problems for report in reports)
    if as_json:
        typer.echo(json.dumps({"passed": passed, "bags": [*map(asdict, reports)]}, indent=2))
    else:
        for report in reports:
            if len(reports) == 1 or report.problems or report.methods_changed:
                _show_report(report)
        if len(reports) > 1:
            _show_totals(reports)
    if not passed:
        raise typer.Exit(1)


def _answers(report: "Report") -> dict[str, str]:
    signature = _SIGNATURES[report.signature]
    if report.signature in ("good", "valid") and not report.intact:
        signature = "covers the files as they were sealed, not as they are now"
    return {
        "Files": "intact" if report.intact else "damaged",
        "Signature": signature,
        "Results": report.results.replace("_", " "),
    }


def _show_report(report: "Report") -> None:
    show(f"{report.bag}: {'FAILS' if report.problems else 'passes'}", bold=True)
    for question, answer in _answers(report).items():
        signer = f" ({report.signer})" if question == "Signature" and report.signer else ""
        show(f"  {question:<11}{answer}{signer}")
    if report.methods_changed:
        show(f"  {'Method':<11}changed since it was sealed: {', '.join(report.methods_changed)}")
    for problem in report.problems:
        show(f"  - {problem}")


def _show_totals(reports: "list[Report]") -> None:
    failed = sum(bool(report.problems) for report in reports)
    show(
        f"Of {len(reports):,} versions, {len(reports) - failed:,} passed and {failed:,} failed",
        bold=True,
    )
    answers = [*map(_answers, reports)]
    for question in answers[0]:
        counts = Counter(each[question] for each in answers).most_common()
        show(f"  {question:<11}{'; '.join(f'{answer}: {count:,}' for answer, count in counts)}")
