import errno
import itertools
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import bagit
import pypdf
import pytest
from cases import program
from sealed import CASE, ROWS, casefile, contents, edit, new_key

from claimcheck import InputError, PdfUnavailableError
from claimcheck.archive import bag as bags
from claimcheck.archive import layout, sealing
from claimcheck.archive.records import read_seal
from claimcheck.archive.sealing import seal
from claimcheck.archive.verifying import verify
from claimcheck.pipeline.output import write_whole
from claimcheck.render import pdf


def test_a_bag_opens_and_validates_without_claimcheck(tmp_path, archive):
    name = "raw data/50% Muñoz.csv"
    # No font has the unassigned U+0378.
    text = CASE.replace("injuries.csv", f"./{name}").replace("O'Brien", "O\u0378Brien")
    case = casefile(tmp_path / "story", text, {name: ROWS, "interview.txt": "Not named."})
    before, (key, signers) = contents(case), new_key(tmp_path, "desk")
    bag = seal(case, archive, key=key).bag

    assert contents(case) == before
    assert contents(bag / "data/casefile") == {"case.yaml": text.encode(), name: ROWS.encode()}
    bagit.Bag(str(bag)).validate()
    sums = [program("sha256sum"), "--strict", "-c", layout.TAG_MANIFEST, layout.MANIFEST]
    subprocess.run(sums, cwd=bag, check=True, capture_output=True)
    command = ["ssh-keygen", "-Y", "verify", "-f", signers, "-I", "desk@example.org"]
    command += ["-n", "claimcheck", "-s", bag / layout.SIGNATURE]
    subprocess.run(command, input=(bag / layout.TAG_MANIFEST).read_bytes(), check=True)
    assert dict(pypdf.PdfReader(bag / "data/memo.pdf").attachments) == {
        "case.yaml": [text.encode()]
    }
    assert "O[U+0378]Brien" in pypdf.PdfReader(bag / "data/memo.pdf").pages[0].extract_text()
    assert {"numpy", "weasyprint"} <= read_seal(bag).versions.keys()


@pytest.mark.usefixtures("no_memo")
class TestVersions:
    def test_the_table_is_kept_as_it_was_read(self, tmp_path, archive):
        rows = (
            "Injuries by site\n\nsite;shift;workers;injured\n=A1;Night;1.300;40\nb;day ;2.500;30\n"
        )
        rows += "c;Day;900;x\nd;Day;10;1\n"
        keys = "locale: de, suppressed: x, exclude: {site: d}, source"
        case = casefile(tmp_path / "c", CASE.replace("source", keys), {"injuries.csv": rows})
        saved = seal(case, archive).bag / "data/tables/1-injuries.csv"
        assert saved.read_text("utf-8-sig").splitlines() == [
            "(row),site,shift,workers,injured,(set aside)",
            "4,'=A1,Night,1300,40,",
            "5,b,Day,2500,30,",
            "6,c,Day,900,x,",
            '7,d,Day,10,1,"excluded by ""site"""',
        ]

    def test_a_correction_is_a_new_version_that_says_why(self, case, archive):
        first = seal(case, archive)
        before = contents(first.bag)
        assert (first.bag, seal(case, archive).is_new) == (archive / "night-shifts/v1", False)
        edit(case / "injuries.csv", "300,40", "300,41")
        second = seal(case, archive, reason="The log\nwas revised.")
        assert seal(case, archive, reason="The log\nwas revised.").bag == second.bag
        assert contents(first.bag) == before
        info = bagit.Bag(str(second.bag)).info
        assert info["Replaces"] == "night-shifts/v1: The log was revised."
        shutil.rmtree(first.bag)
        assert "Version 1, which it replaces, is missing" in verify(archive)[0].problems[0]

    def test_without_a_reason_it_records_what_changed_unless_it_is_another_story(
        self, case, archive
    ):
        seal(case, archive)
        edit(case / "injuries.csv", "300,40", "300,4")
        why = bagit.Bag(str(seal(case, archive).bag)).info["Replaces"]
        assert "injuries.csv" in why
        assert why.endswith("The rating was holds and is now contradicted.")
        check = "{kind: rates, groups: {Cats: 1/20, Dogs: 9/20}}"
        (case / "case.yaml").write_text(f"claim: Dogs bite.\nchecks: [{check}]\n")
        with pytest.raises(InputError, match="another claim"):
            seal(case, archive)

    def test_a_damaged_version_does_not_pass_for_a_seal(self, case, archive):
        (seal(case, archive).bag / "data/memo.pdf").unlink()
        with pytest.raises(InputError, match="--reason"):
            seal(case, archive)

    def test_what_would_go_wrong_is_refused(self, case, archive, tmp_path):
        (tmp_path / "file").write_text("not a key")
        for where, options, message in (
            (case / "archive", {}, "inside the casefile's own folder"),
            (tmp_path / "file", {}, "could not be sealed"),
            (archive, {"reason": "A typo."}, "no version here to correct"),
            (archive, {"reason": " "}, "--reason is empty"),
            (archive, {"name": "../.."}, "no usable name"),
            (archive, {"key": tmp_path / "nothing"}, "no such key"),
            (archive, {"key": tmp_path / "file"}, "ssh-keygen|signing failed"),
        ):
            with pytest.raises(InputError, match=message):
                seal(case, where, **options)
        assert contents(archive) == {}

    def test_nothing_writes_into_a_sealed_case(self, case, archive):
        bag = seal(case, archive).bag
        with pytest.raises(InputError, match="inside a sealed case"):
            write_whole(bag / "data/casefile/memo", {"memo.html": b""})
        assert not bags.faults(bag)

    def test_data_that_change_during_the_seal_are_not_sealed(self, case, archive):
        def meddle(step):
            if step.startswith("Writing"):
                edit(case / "injuries.csv", "300,40", "300,41")

        with pytest.raises(InputError, match="changed while"):
            seal(case, archive, progress=meddle)
        assert contents(archive) == {}

    def test_without_pango_nothing_is_sealed(self, case, archive, monkeypatch):
        def missing(*_):
            raise PdfUnavailableError(f"No Pango.{pdf.WITHOUT_PDF}")

        monkeypatch.setattr(pdf, "print_page", missing)
        with pytest.raises(PdfUnavailableError, match=r"Nothing was sealed. No Pango.$"):
            seal(case, archive)
        assert contents(archive) == {}

    @pytest.mark.parametrize("alike", [True, False])
    def test_of_two_seals_at_once_one_makes_the_version(
        self, alike, tmp_path, archive, monkeypatch
    ):
        texts = (CASE, CASE if alike else CASE + "seed: 2\n")
        cases = [casefile(tmp_path / str(at) / "story", text) for at, text in enumerate(texts)]
        both_built = threading.Barrier(2, timeout=60)
        monkeypatch.setattr(bags, "settle", lambda bag: both_built.wait())
        with ThreadPoolExecutor(2) as pool:
            seals = [pool.submit(seal, case, archive) for case in cases]
        outcomes = sorted(str(each.exception() or each.result().is_new) for each in seals)
        assert outcomes[1] == "True"
        assert outcomes[0] == "False" if alike else "another seal made version 1" in outcomes[0]
        assert [report.problems for report in verify(archive)] == [[]]


def killed():
    os._exit(9)


def disk_full():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def seal_in_a_child(case, archive, mishap, step):
    """The exit status of a seal that meets the mishap at its nth change to the archive."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    steps, status = itertools.count(), 1

    def watch(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        changes = writes or event in ("os.mkdir", "os.rename")
        if changes and str(arguments[0]).startswith(str(archive)) and next(steps) == step:
            mishap()

    try:
        sys.addaudithook(watch)
        seal(case, archive, reason="Revised.")
        status = 0 if next(steps) > step else 3
    except InputError:
        status = 2
    finally:
        os._exit(status)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.usefixtures("no_memo")
@pytest.mark.parametrize("mishap", [killed, disk_full])
def test_a_mishap_at_any_step_leaves_the_archive_whole(mishap, case, archive, monkeypatch):
    first = seal(case, archive).bag
    before, second = contents(first), first.with_name("v2")
    edit(case / "injuries.csv", "300,40", "300,41")
    examined = sealing.examine(sealing.casefile.from_path(case), sealing.desk_in(None))
    monkeypatch.setattr(sealing, "examine", lambda *_, **__: examined)
    monkeypatch.setattr(sealing.metadata, "version", lambda name: "1")
    monkeypatch.setattr(os, "fsync", lambda handle: None)
    examined[0].desk.page("notebook.html.j2", memo="")
    for step in itertools.count():
        status = seal_in_a_child(case, archive, mishap, step)
        assert status in ((9, 3) if mishap is killed else (0, 2, 3))
        assert contents(first) == before
        assert list(layout.bags_in(archive)) == [first, second][: 1 + second.exists()]
        assert second.exists() == (status != 2) or status == 9
        assert mishap is killed or not list(archive.glob(".sealing-*"))
        if second.exists():
            assert not bags.faults(second)
            shutil.rmtree(second)
        if status == 3:
            break
    assert step > 25


@pytest.mark.usefixtures("no_memo")
def test_what_a_killed_seal_left_is_cleared_once_it_is_old(case, archive):
    for name in ("old", "running"):
        (archive / f".sealing-{name}/bag").mkdir(parents=True)
    os.utime(archive / ".sealing-old", (0, 0))
    seal(case, archive)
    assert [path.name for path in archive.glob(".sealing-*")] == [".sealing-running"]
