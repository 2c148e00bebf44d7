"""The report as one web page: the story, with each remark beside its paragraph."""

import os
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from claimcheck.draft.report import Report
from claimcheck.language.sentences import PARAGRAPH
from claimcheck.model.errors import InputError, Problem
from claimcheck.pipeline.output import write_whole

Found = dict[str, Any]


def write_page(report: Report, path: Path, *, story: Path) -> None:
    if os.path.exists(path) and path.samefile(story):  # noqa: PTH110  (never raises)
        remedy = "Give --html the name of a new file, such as story.html."
        raise InputError(Problem("the page would replace the story.", remedy, place=str(path)))
    write_whole(path.parent, {path.name: as_page(report).encode(errors="replace")})


def as_page(report: Report) -> str:
    found = report.to_dict()
    return report.desk.page(
        "draft.html.j2",
        report=found,
        paragraphs=_paragraphs(report.story.text, report.numbered_remarks(), found["numbers"]),
        stylesheet=report.desk.stylesheet("draft.css"),
        desk=report.desk.rules.page.desk,
        logo=report.desk.logo,
    )


def _paragraphs(text: str, remarks: list[Found], numbers: list[Found]) -> list[Found]:
    paragraphs = []
    remarks, numbers = (sorted(found, key=lambda f: -f["start"]) for found in (remarks, numbers))
    for paragraph in PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        own = sorted(_take(remarks, end), key=lambda remark: remark["count"])
        runs = _runs(text, start, end, own, _take(numbers, end))
        paragraphs.append({"runs": runs, "remarks": own})
    return paragraphs


def _take(last_first: list[Found], end: int) -> list[Found]:
    taken = []
    while last_first and last_first[-1]["start"] < end:
        taken.append(last_first.pop())
    return taken


def _runs(
    text: str, start: int, end: int, remarks: list[Found], numbers: list[Found]
) -> list[Found]:
    """The paragraph cut wherever a mark begins or ends, since marks may overlap."""
    cuts = sorted(
        {start, end, *(f[edge] for f in (*remarks, *numbers) for edge in ("start", "end"))}
    )
    depth_changes: dict[int, int] = defaultdict(int)
    ending: dict[int, list[int]] = defaultdict(list)
    for remark in remarks:
        ending[remark["end"]].append(remark["count"])
        # A missing caveat is no fault of any word, so it gets a number and no highlight.
        if remark["code"] != "missing_caveat":
            depth_changes[remark["start"]] += 1
            depth_changes[remark["end"]] -= 1
    statuses = {number["start"]: number["status"] for number in numbers}
    runs, depth = [], 0
    for left, right in pairwise(cuts):
        depth += depth_changes[left]
        marks = {"at_fault": depth > 0, "status": statuses.get(left), "notes": ending[right]}
        runs.append({"text": text[left:right], **marks})
    return runs
