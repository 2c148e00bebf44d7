"""No screened name reaches any output. The names are invented."""

import json
import re

import pytest
from cases import case, finding, refusal, results, table

import claimcheck
from claimcheck.model.roster import Named, Roster

LONG = "Wolfram Ulyxes " + "Hohenzyx-" * 7 + "Smythe"
RECORDS = {"Zoë Quillfeather": 19, "Abe Xandrel": 5, "Abe-Xandrel": 7, "Mo Yarrowby": 16, LONG: 6}
PARTS = ("quillfeather", "zoë", "xandrel", "yarrowby", "ulyxes")


def matches(records=RECORDS):
    rows = [
        (name.upper() + " " if match == 3 else name, int(match >= lost), 0.7)
        for name, lost in records.items()
        for match in range(20)
    ]
    return table("player,won,chance", rows)


def screen(records=RECORDS, **keys):
    check = {"kind": "upsets", "who": "player", "won": "won", "probability": "chance"}
    return case(check | keys, data=matches(records))


def test_no_name_is_in_the_results_or_the_page():
    a_case = screen(
        subject="zoë quillfeather",
        where={"player": {"not": LONG}},
        alternatives={"subject": ["Mo Yarrowby"], "where": [{"player": {"not": "Abe Xandrel"}}]},
        lineup=True,
    ) | {
        "title": "QUILLFEATHER, Zoe",
        "claim": {"text": "Quillfeather's losses defy the odds.", "names": ["Zoë Quillfeather"]},
        "hypotheses": [{"id": "coach", "text": "Mo Yarrowby and Zoë share a coach"}],
        "comment": [{"from": "Zoë Quillfeather", "reply": "Ask Abe Xandrel."}],
    }
    memo = claimcheck.evaluate(a_case)
    everything = (json.dumps(memo.to_dict(), ensure_ascii=False) + memo.html).casefold()
    assert [part for part in PARTS if part in everything] == []
    assert memo.results.claim.text == "Player A's losses defy the odds."
    assert {"merged_labels", "similar_labels"} <= {f.code for f in memo.results.findings[0].flags}


def test_a_surname_alone_is_hidden_and_still_names_someone():
    records = RECORDS | {"Ann O'Dowd": 6, "Tom Price": 6, "Al Price": 6}
    claim = "O’Dowd lost unusually often, whatever the price, as did Price."
    found = results(screen(records, id="xandrel_losses") | {"claim": claim})
    assert not {"dowd", "xandrel"} & set(re.findall("[a-z]+", json.dumps(found).casefold()))
    assert found["claim"]["text"].endswith("whatever the price, as did [a name].")
    assert found["verdict"]["rule"] == "another_name"


def test_a_table_cut_to_one_suspect_keeps_the_allowance_for_everyone():
    alone = finding(screen(where={"player": "Zoë Quillfeather"}))
    assert alone["p"] == pytest.approx(finding(screen())["p"], abs=0)


def test_no_name_is_in_an_error():
    message = refusal(screen(subject="Mo Yarowby"))
    assert "Yarrowby" not in message and "[the name in row 62]" in message


def test_letters_follow_the_evidence_and_the_table_gives_each_ones_row():
    found = finding(screen())
    assert found["flagged"] == ["Player A", "Player B"]
    assert [row[:2] for row in found["breakdowns"][0]["rows"][:2]] == [
        ["Player A", "2"],
        ["Player B", "62"],
    ]


def test_a_pseudonym_is_one_person_throughout_a_casefile():
    a_case = screen()
    a_case["checks"].append(
        a_case["checks"][0] | {"where": {"player": {"not": "Zoë Quillfeather"}}}
    )
    assert [found["flagged"] for found in results(a_case)["findings"]] == [
        ["Player A", "Player B"],
        ["Player B"],
    ]


def test_a_pseudonym_is_never_somebodys_real_label():
    assert finding(screen({"Player A": 5, "B": 6, "Player Z": 19}))["flagged"] == ["Player C"]


@pytest.mark.parametrize(
    ("on_check", "on_case", "named"),
    [(True, False, True), (None, True, True), (False, True, False)],
)
def test_identify_prints_names(on_check, on_case, named):
    found = finding(screen(identify=on_check) | {"identify": on_case})
    assert found["flagged"][0] == ("Zoë Quillfeather" if named else "Player A")


def test_a_ranking_of_people_withholds_their_names_too():
    rows = [(name, 10 * lost, 1000) for name, lost in RECORDS.items()]
    check = {"kind": "ranking", "who": "surgeon", "events": "deaths", "total": "n"}
    text = json.dumps(
        results(case(check, data=table("surgeon,deaths,n", rows))), ensure_ascii=False
    )
    assert "Surgeon A" in text and not any(part in text.casefold() for part in PARTS)


def test_ordinary_words_and_numbers_are_left_alone():
    roster = Roster(lambda row: f"[{row}]")
    roster.withhold(Named(name, name, row) for row, name in enumerate(["Young", "20", "jsmith"]))
    assert (
        roster.hide('Young and jsmith lost 20 to young "20".')
        == '[0] and [2] lost 20 to young "[1]".'
    )
