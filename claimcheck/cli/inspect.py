"""`claimcheck inspect`: how a table is read, and what looks wrong in it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimcheck.cli.terminal import show

if TYPE_CHECKING:
    from claimcheck.model.audit import Flag
    from claimcheck.pipeline.inspecting import ColumnProfile, Profile

_MOST_LINES = 40
_MOST_OF_A_KIND = 3


def inspect(
    file: Annotated[Path, typer.Argument(help="A CSV, TSV, TXT, XLSX, XLS, ODS or Parquet file.")],
    sheet: Annotated[str | None, typer.Option(help="A workbook's sheet.")] = None,
    header: Annotated[str | None, typer.Option(help="The header's row, such as 4 or 4-6.")] = None,
    rows: Annotated[str | None, typer.Option(help="The rows of data, such as 7-482.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as windows-1252.")] = None,
    locale: Annotated[str | None, typer.Option(help="Such as de or en-GB.")] = None,
    dates: Annotated[str | None, typer.Option(help="Such as DD/MM/YYYY.")] = None,
    missing: Annotated[list[str] | None, typer.Option(help="A marker for no value.")] = None,
    suppressed: Annotated[list[str] | None, typer.Option(help="A marker for withheld.")] = None,
    zero: Annotated[list[str] | None, typer.Option(help="A marker for zero.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show how a table is read, and what looks wrong in it."""
    from claimcheck.pipeline.inspecting import as_json_text, data_block, inspect_file

    layout = {"sheet": sheet, "header": header, "rows": rows, "encoding": encoding}
    markers = {"missing": missing, "suppressed": suppressed, "zero": zero}
    found = inspect_file(file, **layout, locale=locale, dates=dates, **markers)
    if as_json:
        typer.echo(as_json_text(found))
        return
    for line in (*_report(found), *data_block(found.keys).splitlines()):
        show(line.replace("\n", " ").rstrip())


def _report(found: "Profile") -> Iterator[str]:
    yield f"{found.keys['file']}: {_some(found.rows, 'row')}, {_some(len(found.columns), 'column')}"
    yield from (f"  {sentence}" for sentence in found.reading)
    width = min(max(len(column.name) for column in found.columns), 40)
    yield from ("", "Columns")
    for column in found.columns:
        yield f"  {column.name:<{width}}  {column.type:<6}  {_contents(column)}"
    worst_first = sorted(
        found.flags, key=lambda f: ("serious", "concern", "note").index(f.severity)
    )
    yield from _section("Audit", list(_findings(worst_first)) or ["Nothing looks wrong."])
    if found.to_settle:
        yield from _section("To settle before using these columns", list(map(str, found.to_settle)))
    yield from ("", "Paste this into case.yaml:", "")


def _findings(flags: Sequence["Flag"]) -> Iterator[str]:
    """A few of each kind, since a table of years can have the same one in every column."""
    kinds = [f"{flag.severity} ({flag.code})" for flag in flags]
    for kind in dict.fromkeys(kinds):
        texts = [flag.text for flag, its in zip(flags, kinds, strict=True) if its == kind]
        yield from (f"{kind}: {text}" for text in texts[:_MOST_OF_A_KIND])
        if len(texts) > _MOST_OF_A_KIND:
            yield f"{kind}: {len(texts) - _MOST_OF_A_KIND:,} more, which --json lists."


def _section(title: str, lines: list[str]) -> Iterator[str]:
    yield from ("", title)
    yield from (f"  {line}" for line in lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        yield f"  and {len(lines) - _MOST_LINES:,} more, which --json lists."


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _contents(column: "ColumnProfile") -> str:
    if column.span:
        said = f"{_some(column.filled, 'value')} from {column.span[0]} to {column.span[1]}"
    else:
        commonest = ", ".join(f"{name[:30]} ({count:,})" for name, count in column.top[:3])
        more = ", ..." if column.distinct > 3 else ""
        said = f"{_some(column.distinct, 'label')}: {commonest}{more}" if column.top else ""
    gaps = {"blank": column.blank, "suppressed": column.suppressed}
    return "; ".join(filter(None, [said, *(f"{n:,} {gap}" for gap, n in gaps.items() if n)]))
