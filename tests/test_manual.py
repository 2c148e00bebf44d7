"""The manual is true: its commands run, its links lead somewhere and its reference is current."""

import re
import runpy
import shlex

import pytest
from cases import EXAMPLES, ROOT, example
from typer.testing import CliRunner

from claimcheck.cli import app

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)( \+)? ?(\S*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def test_the_tutorial_does_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = []
    for language, adds, name, text in BLOCK.findall((ROOT / "docs/tutorial.md").read_text("utf-8")):
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            with (tmp_path / name).open("a" if adds else "w", encoding="utf-8") as file:
                file.write(text)
        elif language == "sh":
            for line in text.splitlines():
                done = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
                assert done.exit_code == (1 if " draft " in line else 0), done.output
                shown.append(" ".join(done.output.split()))
        else:
            assert text.strip() in shown[-1]
    assert "Spending on parks is up 30%" in shown[-1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere_and_commands_take_the_options_shown(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    for name, rest in re.findall(
        r"(?:^|`|uv run )claimcheck ([a-z-]+)( [^`#\n]*--[^`#\n]*)", text, re.M
    ):
        usage = CliRunner().invoke(app, [name, "--help"]).output
        assert [option for option in re.findall(r"--[a-z-]+", rest) if option not in usage] == []


def test_the_generated_pages_are_current():
    for page, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert page.read_text("utf-8") == text, "Run: uv run python docs/generate.py"


def test_each_example_gets_the_rating_that_the_manual_gives_it():
    listed = re.findall(
        r"^\| `([\w-]+)`.*?\| `\w+` \| (\w+) \|",
        (ROOT / "docs/examples.md").read_text("utf-8"),
        re.M,
    )
    assert dict(listed) == {name: example(name).results.verdict.rating for name in EXAMPLES}
