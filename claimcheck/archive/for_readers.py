"""What a reader may see of a case's results.

Each field is named here because it is known to be safe. Anything else, such as a new field or a new
type of chart, stays out until it is added. Nothing that a reporter typed as a note is named.
"""

from typing import Any

from claimcheck.model import figures
from claimcheck.model.base import fold
from claimcheck.model.findings import Finding
from claimcheck.model.results import Results

Plain = dict[str, Any]
_OF_ANY_CHART = {"type", "title", "axis", "times", "part"}
_OF_CHANCE = {*_OF_ANY_CHART, "alt", "note", "edges", "heights", "extreme", "marks"}
_OF_A_GROUP = {"label", "value", "text", "low", "high", "accent"}
# These two answers are about totals. The others may quote a row, or the reporter's own notes.
_EXPLAINED = ("number", "chance")


def for_readers(results: Results, *, with_rows: set[str]) -> Plain:
    """`with_rows` has the ids of the checks that read only publishable tables."""
    answers = [
        {"question": a.question, "answer": a.answer, "detail": a.detail * (a.id in _EXPLAINED)}
        for a in results.answers
    ]
    rivals = [rank for rank in results.hypotheses if not rank.is_claim]
    own = [rank.standing for rank in rivals if not rank.automatic]
    return {
        "title": results.title or results.findings[0].phrasing.question,
        "claim": results.claim.model_dump(include={"text", "by", "date", "url"}),
        "wording": results.wording.model_dump(
            include={"headline", "sentence", "caveat", "methods"}
        ),
        "answers": answers,
        "findings": [_finding(found, found.id in with_rows) for found in results.findings],
        "rivals": [{"text": r.text, "standing": r.standing} for r in rivals if r.automatic],
        "own_rivals": {"weighed": len(own), "ruled_out": own.count("ruled_out")},
        "sources": [
            source.model_dump(include={"source", "url", "retrieved"})
            for source in results.data
            if source.source or source.url
        ],
    }


def _finding(finding: Finding, with_rows: bool) -> Plain:
    charts = (_chart(chart, finding, with_rows) for chart in finding.figures)
    # A fork of any other sort may be named after a row, as when one is left out.
    forks = [fork for fork in finding.forks if fork.votes and fork.choice == "method"]
    others = [finding.is_matched_by(f) for f in finding.forks if f.votes and f.choice != "method"]
    return {
        "phrasing": finding.phrasing.model_dump(
            include={"question", "found", "uncertainty", "caveat"}
        ),
        "quantities": [
            quantity.model_dump(include={"label", "text", "range_text"})
            for quantity in finding.quantities.values()
        ],
        "p": finding.p,
        "chance": finding.chance.text if finding.chance else "",
        "forks": [
            {"label": fork.label, "p": fork.p, "agrees": finding.is_matched_by(fork)}
            for fork in forks
        ],
        "other_forks": {"tried": len(others), "agreeing": sum(others)},
        "breakdowns": [each.model_dump(mode="json") for each in finding.breakdowns if with_rows],
        "figures": [chart for chart in charts if chart],
        "rows": {"read": finding.rows.read, "used": finding.rows.used} if finding.table else None,
        "limits": list(finding.limits),
        "method_notes": list(finding.method_notes),
    }


def _chart(chart: figures.Figure, finding: Finding, with_rows: bool) -> Plain | None:
    """Without rows, a chart may show only chance, or the groups that the sentence compares."""
    if getattr(chart, "answer", None):
        return None  # a lineup is a test for the editor's eye
    if with_rows:
        return chart.model_dump(mode="json")
    if isinstance(chart, figures.Distribution) and chart.part == "chance":
        return chart.model_dump(mode="json", include=_OF_CHANCE)
    if not isinstance(chart, figures.Bars | figures.Icons | figures.Intervals):
        return None
    groups = {fold(name) for side in finding.sides for name in (side.name, side.words)}
    if not all(fold(row.label) in groups and not row.section for row in chart.rows):
        return None
    if any(row.points and row.low is None for row in chart.rows):
        return None  # two bare averages would fill the axis, however small the gap between them
    return chart.model_dump(include=_OF_ANY_CHART) | {
        "alt": " ".join(f"{row.label}: {row.text}." for row in chart.rows),
        "rows": [row.model_dump(include=_OF_A_GROUP) for row in chart.rows],
    }
