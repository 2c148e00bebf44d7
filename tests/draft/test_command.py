import json

import pytest
import typer
from typer.testing import CliRunner

from claimcheck.cli.draft import draft
from claimcheck.model.errors import InputError

CASE = """\
claim: Night shifts cause injuries.  # invented
checks:
  - kind: rates
    groups: {Night shift: 216/600, Day shift: 252/1400}
    label: injury
    expect: higher
"""
FAIR = "Some 36% of night workers were injured, against 18% by day. The figures do not show why."


@pytest.fixture
def run(tmp_path):
    (tmp_path / "case.yaml").write_text(CASE, encoding="utf-8")
    app = typer.Typer()
    app.command()(draft)

    def run(story, *options):
        (tmp_path / "story.txt").write_text(story, encoding="utf-8")
        arguments = [tmp_path, tmp_path / "story.txt", *options]
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run


def test_a_fair_story_exits_0_and_lists_what_was_not_checked(run):
    result = run(f"{FAIR}\nThe plant cost $4 million.")
    assert result.exit_code == 0
    assert "No faults found. 2 numbers match the data. 1 number is unchecked." in result.stdout
    assert "line 2, column 16: $4 million" in result.stdout


def test_a_fault_exits_1_with_its_place_and_a_rewrite(run):
    result = run(f"{FAIR}\n\nNight workers were 18% more likely to be hurt.")
    assert result.exit_code == 1
    assert "1. Percent and points confused (line 3, column 20)" in result.stdout
    assert "Rewrite: Write “18 percentage points”." in result.stdout


def test_json_is_all_that_is_printed(run):
    result = run(f"{FAIR}\n\nNight shifts cause injuries.", "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["passed"]) == (1, False)
    assert [(r["code"], r["words"], r["line"], r["column"]) for r in found["remarks"]] == [
        ("causal", "cause", 3, 14)
    ]
    assert [number["status"] for number in found["numbers"]] == ["right", "right"]


def test_the_story_s_text_stays_text(run, tmp_path):
    story = "Night workers were hurt more often <script>x</script> [bold]\x1b[2J."
    result = run(story, "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page
    assert "[bold]" in result.stdout and "\x1b" not in result.stdout


def test_the_page_marks_each_fault_and_links_it_to_its_remark(run, tmp_path):
    run(f"Night shifts cause injuries.\n\n{FAIR}", "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert 'Night shifts <mark>cause</mark><a class="note" href="#remark-1">1</a> injuries.' in page
    assert '<section id="remark-1">' in page
    assert '<span class="right">18%</span>' in page


def test_the_page_never_replaces_the_story(run, tmp_path):
    with pytest.raises(InputError, match="would replace the story"):
        run(FAIR, "--html", tmp_path / "story.txt")
    assert (tmp_path / "story.txt").read_text(encoding="utf-8") == FAIR


def test_a_desk_can_ban_its_own_words(run, tmp_path):
    desk = tmp_path / "desk"
    desk.mkdir()
    rules = '[words.banned]\n"death trap" = "It is a cliché."\n'
    (desk / "house-rules.toml").write_text(rules, encoding="utf-8")
    result = run(f"{FAIR} Plants are Death Traps.", "--templates", desk)
    assert "The house rules ban “Death Traps”. It is a cliché." in result.stdout
