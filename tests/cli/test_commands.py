import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from cases import ROOT, example
from typer.main import get_group

import claimcheck
from claimcheck.checks import KINDS
from claimcheck.cli import app, terminal
from claimcheck.pipeline.output import write_whole

COMMAND = [sys.executable, "-m", "claimcheck"]


def run(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def stent(tmp_path):
    (tmp_path / "stent").mkdir()
    shutil.copy(ROOT / "casefiles/stent/case.yaml", tmp_path / "stent")
    return tmp_path / "stent"


def test_run_writes_three_files_and_bad_input_leaves_them_whole(stent):
    done = run("run", stent)
    assert done.returncode == 0
    assert all(line.endswith("...") for line in done.stderr.splitlines())  # progress, if slow
    assert done.stdout.startswith("REPORT FURTHER (unproven)")
    before = contents(stent / "memo")
    assert before.keys() == {"memo.html", "memo.pdf", "results.json"}
    assert json.loads(before["results.json"]) == example("stent").to_dict()

    case = stent / "case.yaml"
    case.write_text(case.read_text("utf-8").replace("68/855", "33/20"), "utf-8")
    failed = run("run", stent)
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "33 events in a total of 20" in failed.stderr
    assert "Traceback" not in failed.stderr
    assert contents(stent / "memo") == before


def test_one_bad_case_does_not_stop_the_others(stent, tmp_path):
    done = run("run", tmp_path / "nowhere", stent, "--out", tmp_path / "out", "--format", "json")
    assert done.returncode == 2
    assert "there is no casefile here" in done.stderr
    assert contents(tmp_path / "out/stent").keys() == {"results.json"}


def test_without_pango_the_html_is_still_written(stent, tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('advice'); raise OSError('no libpango')")
    (stent / "memo").mkdir()
    (stent / "memo/memo.pdf").write_text("an earlier verdict")
    done = run("run", stent, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert "Pango" in done.stderr
    assert "nstall" in done.stderr
    assert "advice" not in done.stdout
    assert contents(stent / "memo").keys() == {"memo.html", "results.json", "memo-earlier.pdf"}


def test_a_failed_write_puts_back_the_earlier_files(tmp_path, monkeypatch):
    write_whole(tmp_path, {"a": b"old", "b": b"old"})
    replace = Path.replace

    def locked(source, target):
        if target.name == "b":
            raise PermissionError(13, "Permission denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(claimcheck.InputError, match="open in another program"):
        write_whole(tmp_path, {"a": b"new", "c": b"new", "b": b"new"})
    assert contents(tmp_path) == {"a": b"old", "b": b"old"}


def test_watch_rebuilds_after_an_edit(stent):
    case, command = (
        stent / "case.yaml",
        [*COMMAND, "run", str(stent), "--watch", "--format", "json"],
    )
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert any("Watching" in line for line in process.stderr)
            case.write_text(case.read_text("utf-8").replace("68/855", "50/855"), "utf-8")
            assert any(line.startswith("PUBLISH") for line in process.stdout)
        finally:
            process.kill()


def test_long_work_shows_its_step(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "_PATIENCE", 0.01)
    shown = ""
    with terminal.progress() as step:
        step("Reading the data")
        for _ in range(500):
            if "Reading the data..." in (shown := shown + capsys.readouterr().err):
                break
            time.sleep(0.01)
    assert "Reading the data..." in shown


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--kind", "compare"],
        ["--example", "berkeley"],
        ["--data", ROOT / "casefiles/two-classes/scores.csv"],
        ["--data", ROOT / "casefiles/berkeley/admissions.csv", "--kind", "rates"],
    ],
)
def test_new_starts_a_casefile_that_runs(tmp_path, options):
    assert run("new", tmp_path / "story", *options).returncode == 0
    verdict = claimcheck.evaluate(tmp_path / "story").results.verdict
    assert (verdict.action == "report_further") == ("--data" in options)


def test_new_replaces_nothing(stent):
    before, done = contents(stent), run("new", stent)
    assert (done.returncode, contents(stent)) == (2, before)
    assert "already exists" in done.stderr


def test_kinds():
    listed = run("kinds").stdout
    assert all(kind in listed for kind in KINDS)
    assert "no_worse_than" in run("kinds", "rates").stdout
    assert 'Did you mean "rates"?' in run("kinds", "rate").stderr


def test_help_loads_no_statistics():
    loaded = run("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "typer" in loaded
    assert "numpy" not in loaded
    assert "pydantic" not in loaded


def test_every_command_is_in_the_manual():
    commands = (ROOT / "docs/commands.md").read_text("utf-8")
    assert all(f"claimcheck {name}" in commands for name in get_group(app).commands)
