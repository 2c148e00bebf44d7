"""The report as plain text."""

import textwrap
import unicodedata
from collections.abc import Iterator
from typing import Any

from claimcheck.draft.report import Report


def as_text(report: Report, width: int = 100) -> str:
    found, say = report.to_dict(), report.desk.say
    blocks = [[f"{found['story']}: {found['summary']}"]]
    for remark in report.numbered_remarks():
        heading = f"{remark['count']}. {remark['title']} ({remark['place']})"
        rewrite = f"{say('draft.heading.rewrite')}: {remark['rewrite']}"
        blocks.append([heading, f"   “{remark['words']}”", f"   {remark['why']}", f"   {rewrite}"])
    blocks += _numbers(found["numbers"], report)
    return "\n\n".join("\n".join(_fitted(line, width) for line in block) for block in blocks)


def _numbers(numbers: list[dict[str, Any]], report: Report) -> Iterator[list[str]]:
    """The numbers that are no fault of the story's, but that someone should still look at."""
    quoted = [n for n in numbers if n["attributed"] and n["status"] in ("wrong", "close")]
    unchecked = [number for number in numbers if number["status"] == "unchecked"]
    if quoted:
        lines = (f"   {n['place']}: {n['words']} ({n['about']}: {n['actual']})" for n in quoted)
        yield [report.desk.say("draft.heading.quoted"), *lines]
    if unchecked:
        lines = (f"   {number['place']}: {number['words']}" for number in unchecked)
        yield [report.desk.say("draft.heading.unchecked"), *lines]


def _fitted(line: str, width: int) -> str:
    """Wrapped, and without the control characters by which a story could steer a terminal."""
    indent = "   " if line.startswith(" ") else ""
    words = " ".join(line.split())
    plain = "".join(c for c in words if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return textwrap.fill(plain, width, initial_indent=indent, subsequent_indent="   ")
