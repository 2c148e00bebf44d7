"""Seals a case as the next version in an archive.

A bag is built in a hidden folder and then renamed into place. The rename is atomic, and fails if
the version exists, so no lock is needed and none can be left behind.
"""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

from claimcheck import __version__, casefile
from claimcheck.archive import bag as bags
from claimcheck.archive import contents, layout, signatures
from claimcheck.archive.catalogue import write_catalogue
from claimcheck.archive.records import Replaces, SavedTable, Seal
from claimcheck.archive.signing_off import now, stated
from claimcheck.archive.snapshots import save_tables, sealed, slug
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.results import Results
from claimcheck.pipeline.evaluation import Progress, examine
from claimcheck.pipeline.memo import Memo
from claimcheck.pipeline.output import refuse_if_sealed
from claimcheck.pipeline.sign_offs import seen_in
from claimcheck.render.desk import desk_in
from claimcheck.tables.files.folder import fingerprint

_STAGING = ".sealing-"
_ABANDONED_AFTER = 24 * 3600
_LIBRARIES = (
    *("pandas", "pyarrow", "python-calamine", "babel", "pydantic", "ruamel.yaml"),
    *("jinja2", "matplotlib", "weasyprint"),
)


@dataclass(frozen=True)
class Sealed:
    """It `is_new` unless the archive already held the same case."""

    bag: Path
    name: str
    version: int
    is_new: bool
    memo: Memo
    replaces: Replaces | None = None


def seal(
    case: Path,
    archive: Path,
    *,
    name: str | None = None,
    reason: str | None = None,
    key: Path | None = None,
    templates: Path | None = None,
    progress: Progress = lambda step: None,
) -> Sealed:
    """Runs a case and seals it, under `name` or else its folder's.

    A case that differs from its latest version is a correction. Without a `reason`, what changed
    is recorded as one. `key` is an SSH key to sign with.
    """
    document = casefile.from_path(case)
    home = _home(archive, name, Path(document.name).parent.resolve())
    reason = None if reason is None else stated(reason, "--reason")
    if key and not os.path.isfile(key):  # noqa: PTH113  (never raises)
        raise InputError(Problem("there is no such key.", "Check its path.", place=str(key)))
    memo, shelf = examine(document, desk_in(templates), progress=progress)
    request = _Request(home, memo, reason, key)
    try:
        latest = max(layout.versions(home), default=0)
        if request.is_met_by(latest):
            return request.outcome(latest, is_new=False)
        replaces = request.replacing(latest)
        archive.mkdir(parents=True, exist_ok=True)
        _clear_abandoned(archive)
        with tempfile.TemporaryDirectory(dir=archive, prefix=_STAGING) as staging:
            progress("Writing the memo and the tables")
            bag = Path(staging) / "bag"
            contents.pack(bag, document, memo, shelf.sources())
            tables = save_tables(shelf.as_read(), bag / layout.TABLES)
            progress("Signing: type the key's passphrase if it has one" if key else "Sealing")
            request.close(bag, latest + 1, replaces, tables)
            done = request.move_in(bag, latest + 1, replaces)
    except OSError as error:
        cause = f"the case could not be sealed ({error.strerror or error})."
        remedy = "The archive is as it was. Free some space or check the folder, and seal again."
        raise InputError(Problem(cause, remedy, place=str(archive))) from None
    # The seal stands without the catalogue, which the next one will bring up to date.
    with suppress(InputError):
        write_catalogue(archive, memo.desk)
    return done


def _home(archive: Path, name: str | None, working: Path) -> Path:
    """The case's own folder in the archive."""
    called = slug(working.name if name is None else name)
    if not called:
        raise InputError(Problem("The case has no usable name.", "Give it one with --name."))
    refuse_if_sealed(archive / called)
    if layout.latest_bag(archive):
        cause, remedy = "this is one case in an archive.", "Give --archive the folder above it."
        raise InputError(Problem(cause, remedy, place=str(archive)))
    if (archive / called).resolve().is_relative_to(working):
        cause = "sealing here would write inside the casefile's own folder."
        raise InputError(Problem(cause, "Keep the archive somewhere else.", place=str(archive)))
    return archive / called


def _clear_abandoned(archive: Path) -> None:
    """Removes what a killed seal left, once it is too old to belong to one that is running."""
    for folder in archive.glob(f"{_STAGING}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(folder)


@dataclass(frozen=True)
class _Request:
    home: Path
    memo: Memo
    reason: str | None
    key: Path | None

    def outcome(self, version: int, *, is_new: bool) -> Sealed:
        return Sealed(self.home / f"v{version}", self.home.name, version, is_new, self.memo)

    def is_met_by(self, version: int) -> bool:
        """Whether that version is whole, and is what this seal would make."""
        try:
            earlier = sealed(self.home / f"v{version}")
        except InputError:
            return False
        assert earlier.seal is not None
        replaces = earlier.seal.replaces
        return (
            _substance(earlier.results) == _substance(self.memo.results)
            and self.reason in (None, replaces and replaces.reason)
            and (not self.key or signatures.is_by(self.home / f"v{version}", self.key))
        )

    def replacing(self, latest: int) -> Replaces | None:
        if latest:
            manifest = self.home / f"v{latest}" / layout.TAG_MANIFEST
            digest = fingerprint(manifest) if manifest.is_file() else ""
            why = self.reason or self._changes_since(latest)
            return Replaces(version=latest, manifest=digest, reason=why, stated=bool(self.reason))
        if self.reason:
            cause = "--reason is for a correction, and there is no version here to correct."
            remedy = "Give the --name that the case was sealed under, or leave out --reason."
            raise InputError(Problem(cause, remedy, place=str(self.home)))
        return None

    def _changes_since(self, version: int) -> str:
        """Two stories may share a folder's name, and one must not pass for the other's revision."""
        cause = f"version {version} cannot be opened, so what has changed is not known."
        with suppress(InputError):
            then, now = sealed(self.home / f"v{version}").results, self.memo.results
            if _is_same_story(then, now):
                return self.memo.desk.say("archive.seal.changed", **_changes(then, now))
            cause = f'version {version} checks another claim: "{then.claim.text}"'
        remedy = "Say why it is replaced with --reason. If this is another case, give a --name."
        raise InputError(Problem(cause, remedy, place=str(self.home)))

    def close(
        self, bag: Path, version: int, replaces: Replaces | None, tables: tuple[SavedTable, ...]
    ) -> None:
        provenance = self.memo.results.provenance
        record = Seal(
            name=self.home.name,
            version=version,
            sealed=now(),
            fingerprint=provenance.fingerprint,
            replaces=replaces,
            signed=self.key is not None,
            tables=tables,
            house_rules=f"{provenance.house_rules.name}, version {provenance.house_rules.version}",
            versions=provenance.versions | {name: metadata.version(name) for name in _LIBRARIES},
        )
        (bag / layout.SEAL).write_bytes(f"{record.model_dump_json(indent=1)}\n".encode())
        info = {
            "Bag-Software-Agent": f"claimcheck {__version__}",
            "Bagging-Date": record.sealed[:10],
            "External-Identifier": f"{record.name}/v{version}",
            "External-Description": self.memo.results.claim.text,
        }
        if replaces:
            info["Replaces"] = f"{record.name}/v{replaces.version}: {replaces.reason}"
        bags.write_tags(bag, info, self.memo.desk.verbatim("archive.seal.readme"))
        if self.key:
            signatures.sign(bag, self.key)
        bags.settle(bag)

    def move_in(self, bag: Path, version: int, replaces: Replaces | None) -> Sealed:
        self.home.mkdir(exist_ok=True)
        try:
            bag.rename(self.home / f"v{version}")
        except OSError:
            if version not in layout.versions(self.home):
                raise
            if self.is_met_by(version):
                return self.outcome(version, is_new=False)
            cause = f"another seal made version {version} first, so this one was not kept."
            remedy = "Compare them with `claimcheck diff`, then seal again with --reason."
            raise InputError(Problem(cause, remedy, place=str(self.home))) from None
        with suppress(OSError):  # the version is in place, so this must not say otherwise
            bags.flush_folder(self.home)
            bags.flush_folder(self.home.parent)
        return replace(self.outcome(version, is_new=True), replaces=replaces)


def _substance(results: Results) -> object:
    return seen_in(results), results.sign_off


def _is_same_story(then: Results, now: Results) -> bool:
    figures = ([q.value for q in each.findings[0].quantities.values()] for each in (then, now))
    same_title = then.title is not None and then.title == now.title
    return then.claim.text == now.claim.text or same_title or next(figures) == next(figures)


def _changes(then: Results, now: Results) -> dict[str, object]:
    before, after = then.provenance, now.provenance
    return {
        "files": sorted({name for name, _ in before.inputs.items() ^ after.inputs.items()}),
        "rules": before.house_rules != after.house_rules,
        "wording": then.wording != now.wording,
        "decision": now.sign_off != then.sign_off,
        "before": then.rating,
        "after": now.rating,
    }
