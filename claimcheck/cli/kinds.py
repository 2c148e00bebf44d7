"""`claimcheck kinds`."""

import textwrap
from itertools import groupby
from typing import Annotated

import typer

from claimcheck.cli.terminal import show


def kinds(
    kind: Annotated[
        str | None, typer.Argument(help="Show this kind's keys and an example.")
    ] = None,
) -> None:
    """List the kinds of check by the question that each answers."""
    from claimcheck.pipeline.catalogue import catalogue, entry

    if kind is None:
        for topic, entries in groupby(catalogue(), lambda found: found.topic):
            show(topic, bold=True)
            for found in entries:
                show(f"  {found.name:<14}{found.answers}\n{'':<16}{found.claims}")
            show()
        show("For a kind's keys and an example: claimcheck kinds KIND")
        return
    found = entry(kind)
    show(f"{found.name}: {found.answers}", bold=True)
    for title, keys in (
        ("Its keys", found.own_keys),
        ("Keys that every check takes", found.common_keys),
    ):
        show(f"\n{title}", bold=True)
        for key, meaning in keys.items():
            show(
                textwrap.fill(
                    f"  {key:<15}{meaning.replace('`', '')}", 90, subsequent_indent=" " * 17
                )
            )
    for title, names in (("Quantities", found.quantities), ("Methods", found.methods)):
        show("\n" + textwrap.fill(f"{title}: {', '.join(names)}", 90, subsequent_indent="  "))
    show("\nExample", bold=True)
    show(found.example)
