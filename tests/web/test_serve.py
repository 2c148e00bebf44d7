"""`claimcheck serve` as a command, and what `run --watch` counts as a change."""

import re
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from claimcheck import InputError
from claimcheck.pipeline.watching import stamp
from claimcheck.web.app import create_app, listen
from claimcheck.web.guards import Guard


def test_it_prints_an_address_that_works_and_stops_on_ctrl_c(tmp_path):
    command = [sys.executable, "-m", "claimcheck", "serve", str(tmp_path)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test run that was started in the background would hand on its deafness to Ctrl+C.
    hears = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with subprocess.Popen(command, **pipes, **hears) as process:
        try:
            address = next(line.strip() for line in process.stdout if "http" in line)
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", address)
            assert b"Your cases" in build_opener(ProxyHandler({})).open(address).read()
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()


def test_a_missing_folder_and_a_port_in_use_are_bad_input(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        create_app(tmp_path / "missing")
    first = listen(guard := Guard(create_app(tmp_path)), 0)
    with pytest.raises(InputError, match="Choose another with --port"):
        listen(guard, int(first.effective_port))
    first.close()


def test_an_editors_own_files_are_not_a_change(tmp_path):
    (tmp_path / "case.yaml").write_text("claim: A")
    before = stamp(tmp_path)
    (tmp_path / ".git").mkdir()
    for name in (".case.yaml.swp", "case.yaml~", "~$pay.xlsx", ".git/index"):
        (tmp_path / name).write_text("x")
    assert stamp(tmp_path) == before
    (tmp_path / "case.yaml").write_text("claim: AB")
    assert stamp(tmp_path) != before
