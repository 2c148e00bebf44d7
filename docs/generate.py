"""Writes the pages of the manual that come from the code: `uv run python docs/generate.py`.

A test fails while either is out of date.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import typer

from claimcheck.cli import app
from claimcheck.pipeline.catalogue import Entry, catalogue

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by docs/generate.py. Change the code, not this page. -->"
CHOOSING = """\
# Which check do I need?

Find the sentence most like yours. You never need the name of a test. If the sentence makes two
claims, give each a check; the first decides the verdict.
`claimcheck new DIR --kind KIND` starts one."""
REFERENCE = """\
# Reference

Every command, and every key of every kind of check, in a line each. [Commands](commands.md),
[the casefile](casefile.md), [data](data.md) and each kind's own page say more."""


def table(header: tuple[str, ...], rows) -> str:
    lines = [header, ("---",) * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", r"\|") for c in line) + " |" for line in lines
    )


def keys(described: dict[str, str]) -> str:
    return table(("Key", "Meaning"), [(f"`{key}`", text) for key, text in described.items()])


def kind(entry: Entry) -> str:
    lists = {"Quantities": entry.quantities, "Methods": entry.methods, "Rivals": entry.rivals}
    named = [f"{k}: {', '.join(f'`{n}`' for n in names)}." for k, names in lists.items() if names]
    return "\n\n".join(
        [f"### [`{entry.name}`](checks/{entry.name}.md)", keys(entry.own_keys), *named]
    )


def which_check(entries: list[Entry]) -> str:
    parts = []
    for topic, group in groupby(entries, lambda entry: entry.topic):
        rows = [(e.claims, e.answers, f"[`{e.name}`](checks/{e.name}.md)") for e in group]
        parts += [f"## {topic}", table(("The sentence", "The question", "Kind"), rows)]
    return "\n\n".join(parts)


def commands() -> Iterator[str]:
    for name, command in typer.main.get_command(app).commands.items():
        rows, arguments = [], []
        for option in command.params:
            written = option.opts[0]
            if not written.startswith("-"):
                written = (option.metavar or option.name).upper()
                arguments.append(written if option.required else f"[{written}]")
            rows.append((f"`{written}`", option.help or ""))
        yield f"### `claimcheck {' '.join([name, *arguments])}`"
        yield " ".join(command.help.split())
        yield table(("Takes", "Meaning"), rows)


def pages() -> dict[Path, str]:
    entries = catalogue()
    reference = [REFERENCE, "## Commands", *commands(), "## Checks", "### Every kind"]
    reference += [keys(entries[0].common_keys), *map(kind, entries)]
    parts = {"which-check.md": [CHOOSING, which_check(entries)], "reference.md": reference}
    return {DOCS / name: "\n\n".join([NOTICE, *page]) + "\n" for name, page in parts.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
