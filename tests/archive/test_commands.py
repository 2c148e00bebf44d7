"""The commands as they are typed, and the records that every later release has to open.

Nothing in `kept/` may be changed or made again.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cases import program
from sealed import edit, edit_json

from claimcheck.archive.records import reopen
from claimcheck.archive.verifying import verify
from claimcheck.cli import main

KEPT = Path(__file__).parent / "kept"


@pytest.fixture
def typed(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["claimcheck", *map(str, arguments)])
        monkeypatch.setattr("claimcheck.cli.gc.freeze", lambda: None)
        monkeypatch.setattr("claimcheck.cli.gc.set_threshold", lambda count: None)
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return run


def test_a_case_sealed_in_format_1_still_verifies_and_renders(tmp_path, typed):
    program("ssh-keygen")
    (report,) = verify(KEPT / "archive", signers=KEPT / "signers")
    assert (report.intact, report.signature, report.results) == (True, "good", "identical")
    bag = KEPT / "archive/night-shifts/v1"
    assert typed("render", bag, "--out", tmp_path, "--format", "html")[0] == 0
    assert "Signed off by" in (tmp_path / "memo.html").read_text("utf-8")
    assert typed("publish", bag, "--out", tmp_path / "public")[0] == 0


def test_results_from_the_first_release_still_render():
    assert "Class A scores higher" in reopen(KEPT / "results-0.1.0.json").html


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record.update(format=2), "in format 2, newer than"),
        (lambda record: record.update(novelty=1), 'does not know its "novelty"'),
        (lambda record: record.pop("verdict"), "damaged"),
        (lambda record: record.update(findings=[]), "damaged"),
        (lambda record: record.clear(), "not a record that claimcheck wrote"),
    ],
)
def test_a_record_that_cannot_be_opened_is_refused_plainly(tmp_path, typed, change, message):
    edit_json(shutil.copy(KEPT / "results-0.1.0.json", tmp_path / "results.json"), change)
    status, _, complaint = typed("render", tmp_path)
    assert (status, message in complaint) == (2, True), complaint


def test_run_and_draft_follow_an_override_while_it_stands(case, tmp_path, typed):
    override = "--by", "An editor", "--reason", "The log is forged.", "--rating", "unproven"
    typed("sign-off", case, *override, "--action", "do not publish")
    said = typed("run", case, "--format", "json")[1]
    assert said.startswith("DO NOT PUBLISH AS STATED (unproven)\nOverridden by An editor: The log")
    (tmp_path / "story.txt").write_text("Night workers were injured more often.")
    assert (
        json.loads(typed("draft", case, tmp_path / "story.txt", "--json")[1])["rating"]
        == "unproven"
    )
    edit(case / "injuries.csv", "300,40", "300,41")
    assert "has lapsed" in typed("run", case, "--format", "json")[1]


def test_from_sign_off_to_correction(case, archive, typed, no_memo):
    assert typed("sign-off", case, "--by", "An editor", "--reason", "Checked.")[0] == 0
    assert "Sealed as" in typed("seal", case, "--archive", archive)[1]
    status, said, _ = typed("verify", archive)
    assert (status, said.split()[2:]) == (
        0,
        ["Files", "intact", "Signature", "none", "Results", "identical"],
    )
    edit(case / "injuries.csv", "300,40", "300,4")
    assert "has lapsed" in typed("seal", case, "--archive", archive, "--reason", "A typo.")[1]
    versions = archive / "night-shifts/v1", archive / "night-shifts/v2"
    assert "rating: was holds, now contradicted" in typed("diff", *versions)[1]
    assert "replaced by v2" in typed("search", archive, "night", "workers")[1]

    edit(versions[0] / "data/memo.html", "A", "a")
    status, said, _ = typed("verify", archive, "--json", "--jobs", 1)
    assert (status, [bag["intact"] for bag in json.loads(said)["bags"]]) == (1, [False, True])
    for arguments in (("verify", case), ("search", versions[1]), ("diff", versions[1], archive)):
        assert typed(*arguments)[0] == 2

    # Once its index is up to date, a search has to be about as quick as --help.
    typed("catalogue", archive)
    command = [sys.executable, "-X", "importtime", "-m", "claimcheck", "search", archive]
    done = subprocess.run(
        [*command, "--rating", "holds", "--json"], capture_output=True, check=True
    )
    assert [hit["version"] for hit in json.loads(done.stdout)["hits"]] == [1]
    assert b"pydantic" not in done.stderr
