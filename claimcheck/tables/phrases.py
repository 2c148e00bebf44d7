"""The fragments that messages about tables share."""

from collections.abc import Iterable, Sequence


def printable(text: str) -> str:
    """A cell's text on one line, with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "�" for c in text)


def quoted(text: str, most: int = 60) -> str:
    shown = text if len(text) <= most else text[: most - 1] + "…"
    return f'"{printable(shown)}"'


def listed(items: Iterable[str], most: int = 5, of: int | None = None) -> str:
    """`a, b and c`, or `a, b and 7 more`. `of` is the full count, if `items` is only the start."""
    names = list(items)
    total = len(names) if of is None else of
    if total > min(most, len(names)):
        names = [*names[:most], f"{total - len(names[:most]):,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def were(count: int) -> str:
    return "was" if count == 1 else "were"


def at_rows(numbers: Sequence[int], of: int | None = None) -> str:
    """`row 7`, or `rows 7, 9 and 12 more`."""
    total = len(numbers) if of is None else of
    return f"row{'' if total == 1 else 's'} {listed(map(str, numbers[:3]), 3, total)}"


def run_of_rows(first: int, last: int) -> str:
    return f"row {first}" if first == last else f"rows {first}-{last}"
