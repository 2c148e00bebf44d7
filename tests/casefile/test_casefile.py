import pandas as pd
import pytest
from cases import ROOT, compare_case, refusal, results

CHECK = "checks:\n  - kind: rates\n    groups: {Women: 557/1835, Men: 1198/2691}\n"
LEAST = f"claim: Women were admitted less often than men.\n{CHECK}    expect: lower\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "case.yaml").write_bytes(text.encode(encoding))
        return tmp_path

    return save


def test_the_least_that_works(saved):
    assert results(saved(LEAST))["verdict"]["action"] == "publish"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (LEAST.replace("\n", "\r\n"), "utf-8-sig"),
        (LEAST, "utf-16"),
        (LEAST.replace("  ", "\u00a0\u00a0").replace(": ", ":\u00a0"), "utf-8"),
        (f"---\n# A note\n{LEAST}...\n", "utf-8"),
        (LEAST.replace("lower", "Lower  # as claimed").replace("rates", "Rates"), "utf-8"),
        (LEAST.replace("557/1835", "'557 of 1,835'") + "hypotheses:\nevidence: []\n", "utf-8"),
    ],
)
def test_ordinary_ways_of_saving_it_give_the_same_finding(saved, text, encoding):
    assert results(saved(text, encoding))["findings"] == results(saved(LEAST))["findings"]


def test_every_mistake_is_reported_at_once_with_its_line(saved):
    folder = saved(
        "claim: Pay differs.\n"
        "desing: sample\n"
        "data: wages.csv\n"
        "checks:\n"
        "  - id: pay-gap\n"
        "    kind: compare\n"
        "    value: salry\n"
        "    group: sex\n"
        "  - kind: rates\n"
        "    groups: {A: 33/20, B: 1/20}\n"
        "  - kind: rate\n"
        "  - {kind: rates, groups: {A: 1/9, B: 2/9}, expect: hihger, tried: many}\n"
    )
    (folder / "wages.csv").write_text("sex,salary\nF,1\nF,2\nM,3\nM,4\n")
    lines = refusal(folder).replace(f"{folder / 'case.yaml'}, ", "").splitlines()
    assert lines[:2] == [
        'line 2: there is no key called "desing". Did you mean "design"?',
        'line 7, check "pay-gap": wages.csv has no column "salry". Did you mean "salary"?',
    ]
    assert [line.split(",")[0] for line in lines[2:]] == [
        "line 10",
        "line 11",
        "line 12",
        "line 12",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("claim: We are #1 in crime", 'YAML drops "#1 in crime"'),
        ("claim: Mayor: crime is up", "has a colon in it"),
        ('claim: "Crime is up," he said', "after its closing quotation mark"),
        ("claim: *Crime is up", "alias or tag"),
        ("claim: !!python/object/apply:os.getcwd []", "alias or tag"),
        ("claim: {text: Crime is up, police say}", 'a comma cut "police say" off'),
        ("title: >5", 'starts with ">"'),
        ("title: [1,200]", 'splits "1,200" in two'),
        ('data: {file: "C:\\new.csv"}', "backslash"),
        ("\ttitle: x", "tab"),
        ("title: -", "lone sign"),
        ("title: *", "lone sign"),
        ("```yaml", "code fence"),
        ("format: 2", "Upgrade claimcheck"),
        ("draws: 10000000", "at most 1,000,000"),
        ("seed: nan", "not a number"),
    ],
)
def test_what_yaml_would_misread_gets_a_plain_message(saved, line, message):
    claim = "" if line.startswith("claim") else "claim: Compared.\n"
    said = refusal(saved(f"{line}\n{claim}{CHECK}"))
    assert "line 1" in said
    assert message in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a casefile"),
        ("claim: x\n", "needs from 1 to 100 checks"),
        (CHECK, '"claim" is missing'),
        (f"{LEAST}claim: again\n", "given twice"),
        (f"{LEAST}    where: {{year: }}\n", "no value to look for"),
        (f"{LEAST}---\n{LEAST}", "second document"),
        ("claim: " + "[" * 500, "nested too deeply"),
        (LEAST + "#" * 2_000_001, "at most 2 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_files_that_cannot_be_used(saved, text, message):
    assert message in refusal(saved(text))


def test_text_that_is_not_utf8_names_the_line(saved):
    assert "line 2: this is not UTF-8" in refusal(
        saved(f"claim: x\ntitle: Liberté\n{CHECK}", "cp1252")
    )


@pytest.mark.parametrize("name", ["missing.csv", "../outside.csv", "link.csv"])
def test_a_file_that_is_missing_or_outside_the_folder(tmp_path, name):
    (tmp_path / "outside.csv").write_text("x\n1\n2\n")
    (folder := tmp_path / "case").mkdir()
    (folder / "link.csv").symlink_to(tmp_path / "outside.csv")
    check = "{kind: compare, value: x, benchmark: 0}"
    (folder / "case.yaml").write_text(f"claim: x\ndata: {name}\nchecks: [{check}]\n")
    assert "line 2" in refusal(folder)


@pytest.mark.parametrize("page", ["README.md", "docs/casefile.md"])
def test_the_manuals_casefiles_run(saved, page):
    text = (ROOT / page).read_text("utf-8").split("```yaml\n")[1].split("```")[0]
    assert results(saved(text))["findings"][0]["outcome"] == "present"


def test_checks_without_ids_are_numbered(saved):
    found = results(saved(LEAST + CHECK.removeprefix("checks:\n")))["findings"]
    assert [finding["id"] for finding in found] == ["rates", "rates-2"]


def test_a_dataframe_gives_the_same_as_its_rows_typed_inline():
    a_case = compare_case([1.5, 2, 3], [4, 5, 7.25])
    frame = pd.DataFrame({"g": list("AAABBB"), "x": [1.5, 2, 3, 4, 5, 7.25]})
    from_frame = results(a_case | {"data": None}, data={"scores": frame})
    assert from_frame["wording"]["sentence"] == results(a_case)["wording"]["sentence"]
    assert "not a dict of DataFrames" in refusal(a_case, data=frame)
