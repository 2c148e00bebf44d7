"""What changed between two states of a case: the data, the numbers, the verdict and the wording."""

import difflib
import filecmp
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import webencodings

from claimcheck.archive import layout
from claimcheck.archive.revised import is_data, with_revised_data
from claimcheck.archive.row_changes import row_changes
from claimcheck.archive.snapshots import Snapshot, snapshot_of
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.findings import Finding
from claimcheck.model.results import Results
from claimcheck.render import numbers
from claimcheck.render.desk import Desk, desk_in

_MOST_LINES = 40


@dataclass(frozen=True)
class Change:
    """Either side is empty if it has no such thing."""

    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Differences:
    """`casefile` holds the lines of `case.yaml` that went (-) and came (+)."""

    verdict: list[Change]
    inputs: list[Change]
    tables: dict[str, dict[str, Any]]
    casefile: list[str]
    methods: list[Change]
    numbers: list[Change]
    wording: list[Change]
    correction: str = ""

    @property
    def any(self) -> bool:
        return any(asdict(self).values())


def compare(before: Path, after: Path, templates: Path | None = None) -> Differences:
    """Each is a sealed version or a casefile. `after` may also be revised data.

    Unless `templates` are given, what is not sealed is run under the sealed rules and sentences,
    so that only its own changes show.
    """
    try:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            old = snapshot_of(before, desk_in(templates), scratch / "before")
            desk = desk_in(templates) if templates else _desk_of(old)
            new = _revised(old, after, desk, scratch) if is_data(after) else None
            return _between(old, new or snapshot_of(after, desk, scratch / "after"), desk.say)
    except OSError as error:
        cause = f"the two cannot be compared ({error.strerror})."
        raise InputError(Problem(cause, place=str(error.filename or after))) from None


def _desk_of(old: Snapshot) -> Desk:
    sealed = old.folder.parents[1] / layout.TEMPLATES
    own = sealed if old.seal and sealed.is_dir() else None
    return Desk(own, old.results.provenance.house_rules)


def _revised(old: Snapshot, data: Path, desk: Desk, scratch: Path) -> Snapshot:
    copy = with_revised_data(old, data, scratch / "case")
    try:
        return snapshot_of(copy, desk, scratch / "after")
    except InputError as error:
        here, there = str(copy), str(old.casefile.parent)
        mistakes = (replace(p, place=p.place.replace(here, there)) for p in error.problems)
        cause = "the case cannot be run on this data."
        raise InputError(Problem(cause, place=str(data)), *mistakes) from None


def _between(old: Snapshot, new: Snapshot, say: Say) -> Differences:
    def changes(describe: Any) -> list[Change]:
        return _changes(dict(describe(old.results)), dict(describe(new.results)))

    found = Differences(
        verdict=changes(_verdict),
        inputs=changes(_inputs),
        tables=dict(_tables(old, new)),
        casefile=_lines(old.casefile, new.casefile),
        methods=changes(_methods),
        numbers=changes(_numbers),
        wording=changes(_wording),
    )
    return replace(found, correction=_correction(old, new, found, say))


def _changes(old: Mapping[str, str], new: Mapping[str, str]) -> list[Change]:
    pairs = (Change(what, old.get(what, ""), new.get(what, "")) for what in {**old, **new})
    return [change for change in pairs if change.before != change.after]


def _verdict(results: Results) -> Iterator[tuple[str, str]]:
    for key in ("rating", "action", "number", "rule"):
        yield key, getattr(results.verdict, key).replace("_", " ")
    if decision := results.sign_off:
        state = "lapsed" if decision.lapsed else f"rated {decision.rating}"
        yield "sign-off", f"{decision.by}, {decision.at[:10]}, {state}"


def _inputs(results: Results) -> Iterator[tuple[str, str]]:
    return ((source.file or source.name, source.sha256[:12]) for source in results.data)


def _methods(results: Results) -> Iterator[tuple[str, str]]:
    for finding in results.findings:
        method = f"{finding.kind}, {finding.method}, revision {finding.revision}"
        yield f'check "{finding.id}"', method
    for section, rules in results.provenance.house_rules.model_dump(mode="json").items():
        entries = rules.items() if isinstance(rules, dict) else [("", rules)]
        yield from ((f"house rule {section} {key}".strip(), str(rule)) for key, rule in entries)


def _numbers(results: Results) -> Iterator[tuple[str, str]]:
    """As the memo writes them, since a change too small to print needs no correction."""
    for finding in results.findings:
        yield from ((f"{finding.id}: {what}", text) for what, text in _written(finding))


def _written(finding: Finding) -> Iterator[tuple[str, str]]:
    yield "outcome", finding.outcome
    for name, quantity in (*finding.quantities.items(), *((f.label, f) for f in finding.facts)):
        limits = f" ({quantity.range_text})" if quantity.range_text else ""
        yield (
            quantity.label or name,
            f"{quantity.text or numbers.figure(quantity.value, 4)}{limits}",
        )
    yield "p", "" if finding.p is None else numbers.p_value(finding.p)
    if finding.log10_bayes_factor is not None:
        yield "Bayes factor", numbers.bayes_factor(finding.log10_bayes_factor)
    yield "rows used", f"{finding.rows.used:,} of {finding.rows.read:,}"
    yield "flagged", ", ".join(finding.flagged)


def _wording(results: Results) -> Iterator[tuple[str, str]]:
    yield "claim", results.claim.text
    for key in ("headline", "sentence", "caveat", "methods"):
        yield key, getattr(results.wording, key)


def _tables(old: Snapshot, new: Snapshot) -> Iterator[tuple[str, dict[str, Any]]]:
    """A lone table is compared with the other's, even if its file has a new name."""
    earlier = {table.name: table for table in old.tables}
    for table in new.tables:
        was = old.tables[0] if len(old.tables) == len(new.tables) == 1 else earlier.get(table.name)
        if was and not filecmp.cmp(old.file_of(was), new.file_of(table), shallow=False):
            sides = partial(old.rows, was), partial(new.rows, table)
            found = asdict(row_changes(*sides, private={*was.private, *table.private}))
            if any(found.values()):
                yield table.name, found


def _lines(old: Path, new: Path) -> list[str]:
    texts = (webencodings.decode(file.read_bytes(), "utf-8")[0].splitlines() for file in (old, new))
    both = list(difflib.unified_diff(next(texts), next(texts), n=0))[2:]
    lines = [line for line in both if not line.startswith("@@")]
    more = len(lines) - _MOST_LINES
    return lines if more <= 0 else [*lines[:_MOST_LINES], f"and {more:,} more lines"]


def _correction(old: Snapshot, new: Snapshot, found: Differences, say: Say) -> str:
    """For an editor to finish. There is none if nothing that readers were told has changed."""
    was, now = old.results, new.results
    told = {change.what for change in found.wording} - {"methods"}
    if not told and was.rating == now.rating:
        return ""
    replaces = new.seal.replaces if new.seal else None
    parts = [say("archive.correction.opening", day=old.seal and old.seal.sealed[:10])]
    if replaces and replaces.stated and old.seal and replaces.version == old.seal.version:
        parts.append(say("archive.correction.reason", reason=replaces.reason))
    elif found.tables:
        parts.append(say("archive.correction.data"))
    elif found.numbers:
        parts.append(say("archive.correction.analysis"))
    if "claim" in told:
        parts.append(say("archive.correction.claim", before=was.claim.text, after=now.claim.text))
    for key in ("headline", "sentence", "caveat"):
        if key in told:
            texts = {"before": getattr(was.wording, key), "after": getattr(now.wording, key)}
            parts.append(say(f"archive.correction.{key}", **texts))
    rating = "rating_stands" if was.rating == now.rating else "rating_changed"
    return " ".join(
        [*parts, say(f"archive.correction.{rating}", before=was.rating, after=now.rating)]
    )
