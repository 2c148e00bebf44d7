"""The memo as one self-contained HTML page, from the results alone."""

import re
from collections.abc import Iterator
from typing import Any

from claimcheck.model.findings import Finding, Fork
from claimcheck.model.results import Results
from claimcheck.render.desk import Desk, data_uri

# Page one is set smaller, in steps, as its text passes these lengths. It is a first guess, good
# enough that a PDF is seldom laid out twice.
_CROWDED = (1650, 2000, 2600)
_MOST_STEPS = 6
# For forks with a vote and without: the most of one choice to list, and how many stand for more.
_LISTED = {True: (12, 5), False: (6, 3)}
# In an English sentence, a figure after an Arabic or Hebrew name would be shown before the name.
_AFTER_LEFTWARD = re.compile(r"(?<=[\u0590-\u08ff])(?=(?:[,:;] | \()\W?\d[\d\W]{0,40}[A-Za-z])")


def memo_page(results: Results, desk: Desk) -> str:
    from claimcheck.render import charts

    drawn = iter(
        charts.draw([f for found in results.findings for f in found.figures], desk.chart_style)
    )
    memo = results.model_dump(mode="json")
    for finding, found in zip(memo["findings"], results.findings, strict=True):
        finding["fork_rows"] = list(_fork_rows(found))
        for figure in finding["figures"]:
            figure["src"] = data_uri(next(drawn), "image/svg+xml")
    page = desk.page(
        "memo.html.j2",
        memo=memo,
        logo=desk.logo,
        most_steps=_MOST_STEPS,
        page=desk.rules.page.model_dump(),
        density=sum(_length_of_page_one(results) > limit for limit in _CROWDED),
        styles={name: desk.stylesheet(f"{name}.css") for name in ("memo", "screen")},
    )
    return _AFTER_LEFTWARD.sub("\N{LEFT-TO-RIGHT MARK}", page)


def _fork_rows(finding: Finding) -> Iterator[dict[str, Any]]:
    """The forks to list. Of a choice with many, a few that differ and a count of the rest."""
    choices: dict[str, list[Fork]] = {}
    for fork in (fork for fork in finding.forks if fork.id != finding.method):
        choices.setdefault(fork.choice, []).append(fork)
    for forks in choices.values():
        ranked = sorted(
            forks, key=lambda f: (f.id != finding.source_method, finding.is_matched_by(f))
        )
        rest: list[Fork] = []
        for votes, (most, few) in _LISTED.items():
            alike = [fork for fork in ranked if fork.votes == votes]
            rest += alike[few:] if len(alike) > most else []
        folded = set(map(id, rest))
        listed = (fork for fork in forks if id(fork) not in folded)
        yield from (f.model_dump() | {"agrees": finding.is_matched_by(f)} for f in listed)
        if rest:
            yield {"more": len(rest), "agreeing": sum(map(finding.is_matched_by, rest))}


def _length_of_page_one(results: Results) -> int:
    wording, verdict = results.wording, results.verdict
    texts = [
        2 * (results.title or results.findings[0].phrasing.question),
        results.claim.text[:400],
        wording.sentence,
        wording.caveat,
    ]
    texts += [verdict.reasons[0].text, verdict.judged_on_words, *verdict.held]
    texts += [answer.detail for answer in results.answers]
    texts += [avoid.words + avoid.why for avoid in wording.avoid[:3]]
    texts += [
        *results.before_publishing[:_MOST_STEPS],
        *(r.party + r.text for r in results.replies[:3]),
    ]
    chart_rows = len(getattr(results.findings[0].figures[0], "rows", range(6)))
    shorter_paper = 150 * (results.provenance.house_rules.page.paper == "letter")
    return sum(map(len, texts)) + 60 * chart_rows + shorter_paper
