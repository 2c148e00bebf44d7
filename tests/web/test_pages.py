"""What each step does to the casefile. Every figure is invented."""

import io
import re

import pytest

from claimcheck.casefile.yaml_text import parse
from claimcheck.checks import KINDS
from claimcheck.model.errors import Problem
from claimcheck.pipeline.catalogue import entry
from claimcheck.pipeline.fields import keys_of
from claimcheck.web.words import without_yaml

TYPED = """\
claim: Night shift had more injuries than Day shift.  # as printed
checks:
  - kind: rates
    groups: {Night shift: 48/400, Day shift: 36/600}
"""
TABLE = "claim: Pay differs.\ndata: pay.csv\n"
COMPARE = TABLE + "checks: [{kind: compare, value: pay, group: team, groups: [Red, Blue]}]\n"
PAY = "team,site,pay\n" + "".join(
    f"{team},{site},{pay + n}\n"
    for team, pay in (("Red", 20), ("Blue", 30), ("Green", 40))
    for site in ("Papua New Guinea", "Guinea")
    for n in (0, 1.5, 4)
)


def keys(desk):
    return parse(desk.text, "")[0]


@pytest.mark.parametrize("kind", KINDS)
def test_every_key_of_every_kind_has_a_control(desk, kind):
    desk.write(f"claim: A.\ndata: [pay.csv, b.csv]\nchecks: [{{kind: {kind}}}]\n", pay_csv=PAY)
    names = set(re.findall(r'name="checks\.0\.(\w+)', desk.page("check")))
    assert names == keys_of(KINDS[kind]).keys() - {"kind"}
    assert entry(kind).example_check["kind"] == kind


@pytest.mark.parametrize(
    ("cells", "button", "added"),
    [
        ("Red,Guinea,tbc\n", "It was withheld", {"suppressed": {"pay": ["tbc"]}}),
        ("Red,Guinea,-\n", "It means no value", {"missing": ["-"]}),
        ("Red,Guinea,99999\n", "It means no value", {"missing": {"pay": ["99999"]}}),
        ("Bluee,Guinea,31\n", "“Bluee” means “Blue”", {"merge": {"team": {"Blue": ["Bluee"]}}}),
    ],
)
def test_a_remedy_becomes_a_key_and_the_table_stays(desk, cells, button, added):
    desk.write(COMPARE, pay_csv=PAY + cells)
    assert button not in desk.press("data", button).text
    assert keys(desk)["data"] == {"file": "pay.csv"} | added
    assert (desk.root / "story" / "pay.csv").read_text("utf-8") == PAY + cells


def test_a_remedy_joins_the_markers_that_are_there(desk):
    text = COMPARE.replace("pay.csv", "{file: pay.csv, missing: x}")
    desk.write(text, pay_csv=PAY + "Red,Guinea,x\nRed,Guinea,tbc\n")
    assert "memo.html" in desk.press("check", "It means no value").text
    assert keys(desk)["data"]["missing"] == {"*": "x", "pay": ["tbc"]}


def test_a_guess_follows_the_claim_and_holds_the_story_until_confirmed(desk):
    claim = "In Papua New Guinea, Green is paid more than Red."
    desk.write(TABLE.replace("Pay differs.", claim), pay_csv=PAY)
    desk.post("check", do="kind compare")
    guess = keys(desk)["checks"][0]
    assert (guess["groups"], guess["where"]) == (["Green", "Red"], {"site": "Papua New Guinea"})
    assert keys(desk)["questions"]["rigour"]["answer"] == "serious"
    desk.press("check", "These are right")
    assert "questions" not in keys(desk)


@pytest.mark.parametrize("answer", ["{answer: sound}", "{answer: concern, note: 'Read: twice.'}"])
def test_a_guess_holds_a_story_whose_rigour_was_answered_and_gives_the_answer_back(desk, answer):
    desk.write(f"{TABLE}questions: {{rigour: {answer}}}\n", pay_csv=PAY)
    before = keys(desk)["questions"]
    for _ in range(2):
        desk.post("check", do="kind compare")
        assert keys(desk)["questions"]["rigour"]["answer"] == "serious"
    desk.press("check", "These are right")
    assert keys(desk)["questions"] == before


def test_years_as_columns_become_rows_for_a_kind_that_needs_dates(desk):
    wide = "site,2019,2020,2021,2022\nNorth,10,12,13,15\nSouth,20,21,19,24\n"
    desk.write("claim: Pay in South has risen since 2020.\ndata: pay.csv\n", pay_csv=wide)
    assert "memo.html" in desk.post("check", do="kind change").text
    guess = keys(desk)["checks"][0]
    assert (guess["from"], guess["to"], guess["where"]) == ("2020", "2022", {"site": "South"})


def test_a_map_is_kept_with_the_case_and_a_story_is_not(desk):
    desk.write(TABLE + "checks: [{kind: clustering}]\n", pay_csv=PAY)
    desk.post("check", {"checks.0.shapes:file": (io.BytesIO(b"{}"), "../areas.geojson")})
    assert (desk.root / "story" / keys(desk)["checks"][0]["shapes"]).read_bytes() == b"{}"
    assert (
        "Pay rose.</textarea>"
        in desk.post("story", draft=(io.BytesIO(b"Pay *rose*."), "a.md")).text
    )
    refused = desk.post("story", story="Kept.", draft=(io.BytesIO(b"%PDF-"), "a.pdf")).text
    assert "a PDF" in refused
    assert "Kept.</textarea>" in refused
    assert len(list((desk.root / "story").iterdir())) == 3


@pytest.mark.parametrize(
    ("remedy", "shown"),
    [
        ('Add "counts: true", or remove "to".', "Set “Counts” to `Yes`, or remove “To”."),
        ("Say which, as in to: 1.5.", "Say which, by setting “To” to `1.5`."),
        ('List them as [A, B], not "[sic]".', 'List them as `[A, B]`, not "[sic]".'),
    ],
)
def test_a_remedy_speaks_of_the_form(remedy, shown):
    assert without_yaml(Problem("", remedy), {"counts": "Counts", "to": "To"}).remedy == shown


def test_another_column_clears_the_labels_of_the_old_one(desk):
    desk.write(COMPARE, pay_csv=PAY)
    desk.post("check", {"checks.0.group": "site", "checks.0.groups": ["Red", "Blue", ""]})
    assert keys(desk)["checks"] == [{"kind": "compare", "value": "pay", "group": "site"}]


def test_rows_are_picked_by_several_tests(desk):
    desk.write(COMPARE, pay_csv=PAY)
    rows = ["site", "", "Guinea", "pay", "from", "21", "pay", "to", "40", "team", "not", ""]
    desk.post("check", {"checks.0.where": rows})
    assert keys(desk)["checks"][0]["where"] == {"site": "Guinea", "pay": {"from": "21", "to": "40"}}


def test_a_name_given_twice_is_not_saved_over_the_first(desk):
    desk.write(TYPED)
    page = desk.post("check", {"checks.0.groups": ["A", "1/9", "A", "2/9"]}).text
    assert "is given twice" in page
    assert 'value="2/9"' in page
    assert desk.text == TYPED


def test_questions_rivals_evidence_and_replies_become_keys(desk):
    desk.write(TYPED)
    desk.post("questions", {"questions.source.answer": "concern"})
    desk.post("questions", {"questions.source.note": "It is the union's count."})
    desk.post("rivals", do="tick selection")
    desk.post("rivals", {"hypotheses.1.text": "New hires", "evidence.0.text": "Rotas"})
    desk.post("rivals", {"evidence.0.fits.rival-1": "inconsistent"})
    desk.post("finish", {"comment.0.from": "The firm"})
    assert desk.text == TYPED + (
        "questions:\n  source: {answer: concern, note: It is the union's count.}\n"
        "hypotheses:\n  - id: selection\n  - id: rival-1\n    text: New hires\n"
        "evidence:\n  - text: Rotas\n    fits: {rival-1: inconsistent}\n"
        "comment:\n  - from: The firm\n"
    )
    assert "memo.html" in desk.post("rivals", do="remove hypotheses.1").text


def test_undo_restores_the_bytes_but_not_over_a_change_on_disk(desk):
    desk.write(TYPED)
    desk.post("claim", {"claim.by": "A union"})
    desk.post("claim", do="undo")
    assert desk.text == TYPED
    desk.post("claim", {"claim.by": "A union"})
    desk.write(edited := desk.text + "# Mine.\n")
    desk.post("claim", do="undo")
    assert desk.text == edited


def test_a_story_is_marked_up_as_text_and_not_stored(desk):
    desk.write(TYPED)
    desk.post("story", story="<script>x</script> Night shift had an injury rate of 50%.")
    page = desk.page("story.html")
    assert "<mark>50%</mark>" in page
    assert "<script>" not in page
    assert [path.name for path in (desk.root / "story").iterdir()] == ["case.yaml"]


def test_a_case_is_signed_off_sealed_and_found(desk):
    desk.write(TYPED)
    signing = {"editor": "The editor", "why": "Read it.", "do": "sign"}
    assert "read the new memo" in desk.post("finish", signing, fingerprint="0" * 12).text
    seen = re.search(r'name="fingerprint" value="(\w+)"', desk.page("finish"))[1]
    assert "Signed off by The editor" in desk.post("finish", signing, fingerprint=seen).text
    assert "Sealed as story, version 1" in desk.post("finish", do="seal").text
    link = re.search(r'href="(/sealed/[^"]+html)"', desk.client.get("/?words=injuries").text)[1]
    assert "sandbox" in desk.client.get(link).headers["Content-Security-Policy"]
    assert desk.client.get("/claim?case=archive/story/v1/data/casefile").status_code == 404
    desk.post("claim", {"claim.by": "A union"})
    assert "has lapsed" in desk.page("finish")
    assert "version 2" in desk.post("finish", do="seal").text


@pytest.mark.parametrize(
    ("name", "content", "kept_as"),
    [
        ("../../up.csv", b"a,b\n1,2\n", "up/up.csv"),
        ("année.csv", b"a,b\n\xe9,2\n", "année/année.csv"),
        ("Case.yaml", b"a,b\n1,2\n", "case/Case-2.yaml"),
        ("report.csv", b"%PDF-1.7", None),
        ("nothing.csv", b"", None),
    ],
)
def test_an_upload_is_kept_in_its_own_folder_or_refused_whole(desk, name, content, kept_as):
    upload = {"table": (io.BytesIO(content), name)}
    response = desk.client.post("/", data=upload, follow_redirects=True)
    assert response.status_code == (200 if kept_as else 422)
    if kept_as:
        assert (desk.root / kept_as).read_bytes() == content
    assert len(list(desk.root.iterdir())) == bool(kept_as)


def test_a_casefile_that_cannot_be_read_is_explained_and_left_alone(desk):
    desk.write("claim: We are #1 in crime\n")
    assert "as a comment" in desk.client.get("/claim?case=story").text
    assert "story" in desk.client.get("/").text


def test_years_as_columns_are_followed_over_the_periods_that_the_claim_names(desk):
    years = range(2001, 2021)
    rows = [
        [name, *(n * start % 17 + n for n in range(20))]
        for name, start in (("Avon", 3), ("Tay", 5))
    ]
    table = "".join(",".join(map(str, row)) + "\n" for row in (["river", *years], *rows))
    desk.write("claim: The Tay has risen since 2005.\ndata: pay.csv\n", pay_csv=table)
    desk.press("check", "Follow them over time")
    desk.post("check", do="kind trend")
    guess = keys(desk)["checks"][0]
    assert (guess["from"], guess["where"]) == ("2005", {"river": "Tay"})
    assert "memo.pdf" not in desk.page("finish")


def test_clearing_an_item_does_not_move_the_next_under_the_cursor(desk):
    desk.write(TYPED + "evidence:\n  - text: One\n  - text: Two\n")
    desk.post("rivals", {"evidence.0.text": ""})
    assert keys(desk)["evidence"] == [{}, {"text": "Two"}]
    desk.post("rivals", {"evidence.0.text": "Three"})
    assert keys(desk)["evidence"] == [{"text": "Three"}, {"text": "Two"}]


def test_a_second_table_is_added_beside_one_of_the_same_name_and_removed(desk):
    desk.write(COMPARE, pay_csv=PAY)
    response = desk.post("data", table=(io.BytesIO(b"site,people\nGuinea,5\n"), "pay.csv"))
    assert response.request.args["n"] == "1"
    assert keys(desk)["data"] == ["pay.csv", {"file": "pay-2.csv"}]
    assert (desk.root / "story" / "pay.csv").read_text("utf-8") == PAY
    desk.post("data", do="remove data.1")
    assert keys(desk)["data"] == ["pay.csv"]


def test_a_filled_key_is_on_the_first_screen_but_does_not_move_while_it_is_typed(desk):
    desk.write(TYPED)
    _, more = desk.post("check", {"checks.0.tried": "3"}).text.split("More options")
    assert 'name="checks.0.tried"' in more
    first, _ = desk.page("check").split("More options")
    assert 'name="checks.0.tried"' in first
