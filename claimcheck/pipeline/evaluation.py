"""From a casefile to its results."""

import hashlib
import json
import os
import platform
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import claimcheck
from claimcheck import casefile
from claimcheck.checks import KINDS
from claimcheck.checks.common.check import Check, Setting
from claimcheck.judge import Brief, judge
from claimcheck.language import read_claim
from claimcheck.model.audit import DataSource
from claimcheck.model.case import Case
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.remarks import Allowance, ClaimReading
from claimcheck.model.results import Provenance, Results
from claimcheck.model.roster import Roster
from claimcheck.pipeline import sign_offs
from claimcheck.pipeline.checking import CheckRun, requests_of
from claimcheck.pipeline.memo import Memo
from claimcheck.render.desk import Desk, desk_in
from claimcheck.tables import Shelf

if TYPE_CHECKING:
    from pandas import DataFrame

Progress = Callable[[str], None]
# Stands in for a case whose own keys are at fault, so that its checks can still be tried.
_PLACEHOLDER = {"claim": "-"}
_NAMING_KEYS = ("data", "file", "name", "id", "url", "subject")


def evaluate(
    case: str | os.PathLike[str] | Mapping[str, Any],
    data: "Mapping[str, DataFrame] | None" = None,
    *,
    templates: str | os.PathLike[str] | None = None,
    folder: str | os.PathLike[str] | None = None,
    progress: Progress = lambda step: None,
) -> Memo:
    """Checks a claim.

    `case` is the path of a casefile, or a dict shaped like `case.yaml`. `data` maps table names to
    DataFrames. `templates` is a desk's own folder of sentences, styles and house rules. `folder`
    holds the files that a dict names; the default is the current one. Raises `InputError`,
    with every mistake found, if the input cannot be used.
    """
    if data is not None and not isinstance(data, Mapping):
        remedy = 'Give each table a name, as data={"wages": frame}.'
        raise InputError(Problem("`data` is not a dict of DataFrames.", remedy))
    desk = desk_in(Path(templates) if templates else None)
    if isinstance(case, Mapping):
        document = casefile.from_dict(case, Path(folder) if folder else None)
    else:
        document = casefile.from_path(Path(case))
    return examine(document, desk, data, progress)[0]


def examine(
    document: casefile.Document,
    desk: Desk,
    frames: Mapping[str, Any] | None = None,
    progress: Progress = lambda step: None,
) -> tuple[Memo, Shelf]:
    """The memo, and the tables that it was made from."""
    try:
        results, shelf = _results(document, frames or {}, desk, progress)
    except InputError as error:
        raise document.locate(error.problems) from None
    return Memo(results, desk), shelf


def _results(
    document: casefile.Document, frames: Mapping[str, Any], desk: Desk, progress: Progress
) -> tuple[Results, Shelf]:
    progress("Reading the data")
    decisions = sign_offs.entries(sign_offs.file_of(document))
    case, runs, shelf = prepare(document, frames, desk)
    sources = shelf.sources()
    findings = []
    for number, run in enumerate(runs, 1):
        progress(f"Running check {number} of {len(runs)}")
        findings.append(run.finding())

    def read(text: str) -> ClaimReading:
        topic = tuple(filter(None, (case.claim.text, case.title)))
        main = runs[0].check
        counted = case.design_of(main) == "records" and not main.estimates_cause
        allowance = Allowance(
            findings=tuple(findings), names=case.claim.names, topic=topic, is_counted=counted
        )
        return read_claim(text, allowance, desk.rules, desk.say)

    reading = read(case.claim.text)
    # The words can be read only against findings, and may then call for another analysis.
    reruns = [run.as_worded(reading, is_main=run is runs[0]) for run in runs]
    if any(reruns):
        findings = [
            rerun.finding() if rerun else f for rerun, f in zip(reruns, findings, strict=True)
        ]
        reading = read(case.claim.text)
    accusing = any(
        read(h.text).asserts == "wrongdoing" for h in case.hypotheses if h.text and h.prior
    )
    checks = tuple(run.check for run in runs)
    say = partial(desk.say, kind=findings[0].kind, terms=findings[0].terms)
    brief = Brief(case, checks, tuple(findings), sources, reading, desk.rules, say, accusing)
    results = Results(
        **dict(judge(brief)),
        title=case.title,
        claim=case.claim,
        design=brief.design,
        findings=brief.findings,
        data=sources,
        provenance=_provenance(document, case, sources, desk),
    )
    roster = runs[0].roster
    return sign_offs.with_sign_off(roster.hide_in(results), decisions, roster, desk.say), shelf


def prepare(
    document: casefile.Document, frames: Mapping[str, Any], desk: Desk
) -> tuple[Case, list[CheckRun], Shelf]:
    """Validates the keys, the tables and each check's rows, and reports all their mistakes."""
    read = casefile.validate(document, KINDS)
    problems, case = list(read.problems), read.case or Case.model_validate(_PLACEHOLDER)
    if read.tables is None:
        raise InputError(*problems)
    shelf = Shelf(
        read.tables,
        folder=document.folder,
        frames=frames,
        requests=[r for i, check in read.checks.items() for r in requests_of(check, i)],
        thresholds=desk.rules.thresholds,
    )
    problems += shelf.problems()
    roster = _roster(document, case, read.checks, shelf, desk)
    runs = []
    for index, check in read.checks.items():
        try:
            setting = replace(_setting(case, check, index, desk), tables=shelf, roster=roster)
            runs.append(CheckRun(check.for_claim(setting.claim), index, setting, shelf.select))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*map(roster.hide_in_problem, problems))
    return case, runs, shelf


def _roster(
    document: casefile.Document,
    case: Case,
    checks: Mapping[int, Check[Any]],
    shelf: Shelf,
    desk: Desk,
) -> Roster:
    """The people whose names must stay out of every output."""
    roster = Roster(lambda row: desk.say("screen.unlisted", row=row))
    screens = {i: check for i, check in checks.items() if check.withholds_names(case.identify)}
    if not screens:
        return roster
    for index, check in screens.items():
        roster.withhold(shelf.people(requests_of(check, index)))
    needs = (n for i, c in checks.items() for request in requests_of(c, i) for n in request.needs)
    columns = {need.column for need in needs}
    for key, text in _typed(document.keys):
        if text not in columns:
            roster.withhold_parts(text, is_a_name=key in _NAMING_KEYS)
    return roster


def _typed(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Every text in a casefile, with its key."""
    if isinstance(value, Mapping):
        for name, held in value.items():
            yield from _typed(held, name)
    elif isinstance(value, list | tuple):
        for held in value:
            yield from _typed(held, key)
    elif isinstance(value, str) and key != "csv":
        yield key, value


def _setting(case: Case, check: Check[Any], index: int, desk: Desk) -> Setting:
    return Setting(
        check_id=check.id,
        seed=case.seed,
        draws=case.draws,
        design=case.design_of(check),
        asserts=case.claim.asserts or check.asserts_by_default,
        prose=case.prose,
        thresholds=desk.rules.thresholds,
        say=partial(desk.say, kind=check.kind),
        claim="" if index else case.claim.text,
        identify=case.identify,
    )


def _provenance(
    document: casefile.Document, case: Case, sources: tuple[DataSource, ...], desk: Desk
) -> Provenance:
    inputs = {"case.yaml": document.sha256} | {t.file or t.name: t.sha256 for t in sources}
    covered = json.dumps([inputs, case.seed, desk.rules.model_dump(mode="json")], sort_keys=True)
    libraries = {name: sys.modules[name].__version__ for name in ("numpy", "scipy")}
    return Provenance(
        fingerprint=hashlib.sha256(covered.encode()).hexdigest()[:12],
        inputs=inputs,
        versions={"claimcheck": claimcheck.__version__, "python": platform.python_version()}
        | libraries,
        seed=case.seed,
        draws=case.draws,
        house_rules=desk.rules,
    )
