"""Three separate answers for a bag: is it intact, is its signature good, does it reproduce?"""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from claimcheck import __version__
from claimcheck.archive import bag as bags
from claimcheck.archive import layout, signatures, workers
from claimcheck.archive.records import Seal, read_results, read_seal
from claimcheck.archive.reproducing import Reproduced, reproduce
from claimcheck.checks import KINDS
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.results import Results
from claimcheck.tables.files.folder import fingerprint

_MOST_DIFFERENCES = 10


@dataclass
class Report:
    """`problems` says why it fails, if it does. A changed method alone is no failure."""

    bag: str
    intact: bool = False
    signature: signatures.Signature = "unchecked"
    signer: str = ""
    results: Reproduced = "not_run"
    methods_changed: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def verify(
    path: Path,
    *,
    signers: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> list[Report]:
    """A report on each bag at or under `path`, whatever becomes of the others.

    `signers` is an OpenSSH allowed-signers file; with it, every bag has to be signed by one of
    them. The work is shared among `jobs` processes, or sent to the Dask `scheduler`.
    """
    found = _bags(path)
    if signers and not os.path.isfile(signers):  # noqa: PTH113  (never raises)
        remedy = "Give a file with a line for each signer: a name, then their public key."
        raise InputError(Problem("there is no such file.", remedy, place=str(signers)))
    task = partial(_report, signers=signers and signers.absolute(), alone=found == [path])
    places = {bag.absolute(): bag for bag in found}
    reports: dict[Path, Report] = {}
    progress(f"Verifying {len(found):,}")
    for place, report in workers.each(task, list(places), jobs=jobs, scheduler=scheduler):
        reports[place] = report or Report("", problems=["The process that was checking it died."])
        reports[place].bag = str(places[place])
        progress(f"Verified {len(reports):,} of {len(found):,}")
    return [reports[place] for place in places]


def _bags(path: Path) -> list[Path]:
    layout.require_archive(path)
    try:
        found = list(layout.bags_in(path))
    except OSError as error:
        cause, remedy = f"it cannot be read ({error.strerror}).", "Check its permissions."
        raise InputError(Problem(cause, remedy, place=str(error.filename))) from None
    if not found:
        remedy = "Give an archive, or one case or version in it."
        raise InputError(Problem("there is no sealed case here.", remedy, place=str(path)))
    return found


def _report(bag: Path, *, signers: Path | None, alone: bool) -> Report:
    report = Report(str(bag), problems=bags.faults(bag))
    report.intact = not report.problems
    steps: list[Callable[[Path, Report], None]]
    steps = [partial(_check_signature, signers=signers), _check_results]
    for step in steps if alone else [*steps, _check_history]:
        try:
            if report.intact or bags.is_self_contained(bag):
                step(bag, report)
        except InputError as error:
            report.problems += map(str, error.problems)
        except Exception as error:  # one bag must not stop a whole archive
            report.problems.append(f"It could not be checked ({type(error).__name__}: {error}).")
    report.problems = list(dict.fromkeys(report.problems))
    return report


def _check_signature(bag: Path, report: Report, *, signers: Path | None) -> None:
    if (bag / layout.SIGNATURE).is_file():
        report.signature, report.signer = signatures.check(bag, signers)
    else:
        report.signature = "bad" if read_seal(bag).signed else "unsigned"
    if report.signature == "bad":
        report.problems.append("The signature is missing, or does not match.")
    elif signers and report.signature != "good":
        report.problems.append("It is not signed by any of the listed signers.")


def _check_results(bag: Path, report: Report) -> None:
    sealed = read_results(bag / layout.RESULTS)
    report.methods_changed = _methods_changed(sealed)
    report.results, differences = reproduce(bag, sealed)
    report.problems += differences[:_MOST_DIFFERENCES]
    if more := differences[_MOST_DIFFERENCES:]:
        report.problems.append(f"Further figures that differ: {len(more):,}.")
    if differences and (release := sealed.provenance.versions.get("claimcheck")) != __version__:
        report.problems.append(f"It was sealed by claimcheck {release}, and this is {__version__}.")


def _methods_changed(sealed: Results) -> list[str]:
    known = (finding for finding in sealed.findings if finding.kind in KINDS)
    return sorted({f.kind for f in known if f.revision != KINDS[f.kind].revision})


def _check_history(bag: Path, report: Report) -> None:
    """In an archive, a correction vouches for the version that it replaces."""
    seal: Seal = read_seal(bag)
    if bag.name != f"v{seal.version}":
        if layout.is_version(bag):
            report.problems.append(f"It was sealed as version {seal.version}.")
    elif (replaces := seal.replaces) and replaces.manifest:
        earlier = bag.parent / f"v{replaces.version}" / layout.TAG_MANIFEST
        if not earlier.is_file() or fingerprint(earlier) != replaces.manifest:
            said = f"Version {replaces.version}, which it replaces, is missing or not the same."
            report.problems.append(said)
