"""The public edition: a page for readers, its ClaimReview, and the tables that may be published."""

import json
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from claimcheck.archive import layout
from claimcheck.archive.claim_review import Imprint, claim_review, is_address
from claimcheck.archive.for_readers import for_readers
from claimcheck.archive.signing_off import now
from claimcheck.archive.snapshots import Snapshot, snapshot_of
from claimcheck.archive.withholding import withhold
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.figures import Figure
from claimcheck.pipeline.output import write_whole
from claimcheck.render import charts
from claimcheck.render.desk import Desk, data_uri, desk_in

PAGE, REVIEW = "index.html", "claimreview.json"


@dataclass(frozen=True)
class Edition:
    """`cautions` are for the editor to read before it goes out."""

    files: list[Path]
    cautions: list[str]


def publish(
    case: Path, out: Path, imprint: Imprint | None = None, templates: Path | None = None
) -> Edition:
    """Writes the edition of a sealed version or a casefile into a folder of its own."""
    imprint = imprint or Imprint()
    if imprint.url and not is_address(imprint.url):
        raise InputError(Problem(f'"{imprint.url}" is not a web address.', "Start it https://."))
    with tempfile.TemporaryDirectory() as scratch:
        snapshot = snapshot_of(case, desk_in(templates), Path(scratch))
        desk = Desk(templates, snapshot.results.provenance.house_rules)
        publisher = imprint.publisher or desk.rules.page.desk
        imprint = replace(imprint, publisher=publisher, day=imprint.day or now()[:10])
        files = _files(snapshot, desk, imprint)
    _refuse_if_shared(out, files)
    return Edition(write_whole(out, files), _cautions(case, snapshot, imprint, desk))


def _files(case: Snapshot, desk: Desk, imprint: Imprint) -> dict[str, bytes]:
    results = case.results
    shown = for_readers(results, with_rows=_checks_with_rows(case))
    shown = withhold(shown, case, desk.say("archive.public.withheld"))
    _draw([chart for finding in shown["findings"] for chart in finding["figures"]], desk)
    review = claim_review(shown, results.rating, imprint)
    public = (case.file_of(table) for table in case.tables if table.publishable)
    tables = {file.name: file.read_bytes() for file in public}
    page = desk.page(
        "archive/public.html.j2",
        shown=shown,
        rating=results.rating,
        computed=results.verdict.rating,
        review=review,
        tables=list(tables),
        publisher=imprint.publisher,
        seal=case.seal and case.seal.model_dump(include={"version", "sealed"}),
        provenance=results.provenance.model_dump(include={"fingerprint", "versions", "seed"}),
        logo=desk.logo,
        styles=[desk.stylesheet(f"{name}.css") for name in ("memo", "screen", "archive/pages")],
    )
    text = json.dumps(review, indent=1, ensure_ascii=False, sort_keys=True)
    return {PAGE: page.encode(), REVIEW: f"{text}\n".encode()} | tables


def _checks_with_rows(case: Snapshot) -> set[str]:
    """A check that reads no table has no rows to give away."""
    public = {None, *(table.name for table in case.tables if table.publishable)}
    return {f.id for f in case.results.findings if {f.table, *f.other_tables} <= public}


def _draw(shown: list[dict[str, Any]], desk: Desk) -> None:
    drawn = charts.draw(TypeAdapter(list[Figure]).validate_python(shown), desk.chart_style)
    for chart, svg in zip(shown, drawn, strict=True):
        chart |= {"src": data_uri(svg, "image/svg+xml"), "note": chart.get("note", "")}


def _refuse_if_shared(out: Path, files: dict[str, bytes]) -> None:
    """The folder will be uploaded whole, so it may hold no memo, and no table now withdrawn."""
    try:
        names = {path.name for path in out.iterdir() if not path.name.startswith(".")}
        is_ours = PAGE not in names or REVIEW in names
    except OSError:
        return
    if others := sorted(names - files.keys() if is_ours else names):
        cause = f"this folder holds {others[0]}, which is no part of this edition."
        raise InputError(Problem(cause, "Give --out an empty folder.", place=str(out)))


def _cautions(path: Path, case: Snapshot, imprint: Imprint, desk: Desk) -> list[str]:
    results, cautions = case.results, []
    decision = results.sign_off
    if decision is None or decision.lapsed:
        cautions += [desk.say("archive.public.caution.unsigned"), *results.verdict.held]
    newest = max(layout.versions(path.absolute().parent), default=0)
    if case.seal and layout.is_version(path) and newest > case.seal.version:
        cautions.append(desk.say("archive.public.caution.replaced", version=newest))
    with_rows = _checks_with_rows(case)
    if any(finding.figures and finding.id not in with_rows for finding in results.findings):
        cautions.append(desk.say("archive.public.caution.charts"))
    named = (table.file for table in case.tables if table.publishable and table.private)
    cautions += [desk.say("archive.public.caution.names", file=file) for file in named]
    if not (imprint.url and imprint.publisher):
        cautions.append(desk.say("archive.public.caution.imprint"))
    return cautions
