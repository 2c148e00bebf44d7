"""`claimcheck diff`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from claimcheck.cli.options import AsJson, Templates
from claimcheck.cli.terminal import show

if TYPE_CHECKING:
    from claimcheck.archive.differences import Change

_ONE_LINE = 90


def diff(
    before: Annotated[Path, typer.Argument(metavar="A", help="A sealed version, or a casefile.")],
    after: Annotated[Path, typer.Argument(metavar="B", help="Another, or a revised data file.")],
    as_json: AsJson = False,
    templates: Templates = None,
) -> None:
    """Show what changed in a case, and draft a correction."""
    from claimcheck.archive.differences import compare

    found = compare(before, after, templates)
    if as_json:
        typer.echo(json.dumps(asdict(found), indent=2))
        return
    if not found.any:
        show("Nothing has changed.")
        return
    rows = [line for name, table in found.tables.items() for line in _table(name, table)]
    sections = {
        "Verdict": [*_lines(found.verdict)] or ["No change."],
        "Data": [*_lines(found.inputs), *(rows or ["No value that was read has changed."])],
        "Casefile": found.casefile,
        "Methods": [*_lines(found.methods)],
        "Numbers": [*_lines(found.numbers)] or ["No change."],
        "Wording": [*_lines(found.wording)] or ["No change."],
        "Draft correction": [found.correction or "None is needed: readers were told the same."],
    }
    for heading, lines in sections.items():
        if lines:
            show(heading, bold=True)
            show("".join(f"  {line}\n" for line in lines))


def _lines(changes: "list[Change]") -> Iterator[str]:
    for change in changes:
        before, after = change.before or "none", change.after or "none"
        if len(line := f"{change.what}: was {before}, now {after}") <= _ONE_LINE:
            yield line
        else:
            yield from (f"{change.what}:", f"  was: {before}", f"  now: {after}")


def _table(name: str, table: dict[str, Any]) -> Iterator[str]:
    counts = (f"{table[f'rows_{how}']:,} {how}" for how in ("changed", "added", "removed"))
    yield f"Rows of {name}: {', '.join(counts)}"
    for how in ("added", "removed"):
        if columns := table[f"columns_{how}"]:
            yield f"  Columns {how}: {', '.join(columns)}"
    yield from (f"  {example}" for example in table["examples"])
