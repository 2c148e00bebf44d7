"""Bad input: where it is, what is wrong with it and what to do."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

KeyPath = tuple[str | int, ...]
Fixes = tuple[dict[str, Any], ...]
"""Ways to settle something in a table, each as the keys to add to its `data:` block."""


@dataclass(frozen=True)
class Problem:
    """One mistake.

    `path` is the casefile key at fault, such as `("checks", 0, "value")`; the pipeline turns it
    into a line number. `place` is for anywhere else, such as `wages.csv, cell B7`. `cell` is
    the same for a program: the row's position in the table, and the column's name.
    """

    cause: str
    remedy: str = ""
    path: KeyPath = ()
    place: str = ""
    cell: tuple[int, str] | None = field(default=None, compare=False)
    fixes: Fixes = field(default=(), compare=False)

    def __str__(self) -> str:
        said = f"{self.cause} {self.remedy}".strip()
        return f"{self.place}: {said}" if self.place else said


class InputError(Exception):
    """Input that cannot be used. Holds every mistake found, one to a line."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class PdfUnavailableError(Exception):
    """This machine lacks what PDFs need. The message says what to install."""


def suggest(typed: str, known: Iterable[str], most: int = 12) -> str:
    """A remedy for a name that is not known: the nearest one, or else the choices."""
    by_folded = {name.casefold(): name for name in known}
    # A name of another length has to be nearer, or "Women" would be taken for "Men".
    alike = [name for name in by_folded if abs(len(name) - len(typed)) < 2]
    near = get_close_matches(typed.casefold(), by_folded, n=1, cutoff=0.8)
    near = near or get_close_matches(typed.casefold(), alike, n=1, cutoff=0.7)
    longer = [name for name in by_folded if typed and f" {typed.casefold()} " in f" {name} "]
    if near := near or (longer if len(longer) == 1 else []):
        return f'Did you mean "{by_folded[near[0]]}"?'
    names = [f'"{name}"' for name in by_folded.values()]
    if not names:
        return "There are none to choose from."
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return f"Choose from {', '.join(names[:most])}{more}."
