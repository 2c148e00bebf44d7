import base64
import html
import json
import re

import pytest
from cases import example
from sealed import CASE, casefile, contents, edit

import claimcheck
from claimcheck import InputError
from claimcheck.archive.claim_review import Imprint
from claimcheck.archive.differences import compare
from claimcheck.archive.for_readers import for_readers
from claimcheck.archive.publishing import publish
from claimcheck.archive.sealing import seal
from claimcheck.archive.signing_off import sign_off
from claimcheck.model.figures import Chart

PRIVATE = """\
notes: SECRET note
hypotheses:
  - {id: tired, text: SECRET hunch, is_claim: true}
  - {id: selection, text: SECRET rival, test: SECRET plan}
evidence:
  - {text: SECRET tip, source: SECRET source, reliability: high, fits: {tired: inconsistent}}
questions:
  source: {answer: serious, note: SECRET doubt}
comment:
  - {from: SECRET party, asked: 2026-11-06, reply: SECRET reply}
"""
WAGES = """\
claim: Men are paid more than women.
data: {file: wages.csv, source: An invented payroll}
checks:
  - {kind: compare, value: pay, group: sex, groups: [Men, Women], within: team, lineup: true,
     expect: higher}
"""
PAY = [(sex, 5003 + 17 * at + 90 * (sex == "Men")) for at in range(12) for sex in ("Men", "Women")]
PAYROLL = "name,team,sex,pay\n" + "".join(
    f"SECRET{at},SECRET {'AB'[at % 4 // 2]},{sex},{pay}\n" for at, (sex, pay) in enumerate(PAY)
)


def everything_in(folder):
    text = "".join(content.decode() for content in contents(folder).values())
    charts = re.findall(r"data:image/svg\+xml;base64,([^\"]+)", text)
    return html.unescape(text + "".join(base64.b64decode(chart).decode() for chart in charts))


def test_notes_correspondence_and_the_editors_reasons_stay_out(tmp_path, archive, no_memo):
    case = casefile(tmp_path / "story", CASE + PRIVATE)
    sign_off(case, by="SECRET editor", reason="SECRET reason", rating="overstated")
    bag = seal(case, archive).bag
    edition = publish(bag, tmp_path / "out", Imprint("The Example Post", "https://example.org/a"))
    text = everything_in(tmp_path / "out")
    assert "secret" not in text.lower()
    for words in ("72 of 600", "Fisher’s exact", "an editor’s judgement", "<svg"):
        assert words in text
    assert [caution[:6] for caution in edition.cautions] == ["Charts"]

    # The properties are those of https://schema.org/ClaimReview.
    review = json.loads((tmp_path / "out/claimreview.json").read_bytes())
    assert (review["@context"], review["@type"]) == ("https://schema.org", "ClaimReview")
    assert review["claimReviewed"] == "Night workers were injured twice as often as day workers."
    assert review["author"] == {"@type": "Organization", "name": "The Example Post"}
    assert review["itemReviewed"]["datePublished"] == "2026-11-04"
    assert review["reviewRating"]["alternateName"] == "Overstated"
    embedded = re.search(r'ld\+json">(.*?)</script>', (tmp_path / "out/index.html").read_text())
    assert json.loads(embedded[1]) == review


def test_rows_are_shown_only_from_a_table_marked_publishable(tmp_path):
    marked = WAGES.replace("source:", "publishable: true, source:")
    case = casefile(tmp_path / "story", marked, {"wages.csv": PAYROLL})
    publish(case, tmp_path / "open")
    assert "SECRET23,SECRET B,Women,5190" in everything_in(tmp_path / "open")

    casefile(case, WAGES, {"wages.csv": PAYROLL})
    with pytest.raises(InputError, match=r"holds 1-wages.csv"):
        publish(case, tmp_path / "open")
    publish(case, tmp_path / "closed")
    assert "secret" not in everything_in(tmp_path / "closed").lower()


def test_a_joined_table_has_to_be_publishable_too(tmp_path):
    keys = "publishable: true, join: {file: homes.csv, on: name}, source:"
    homes = "name,home\n" + "".join(f"SECRET{at},{at} Elm Road\n" for at in range(len(PAY)))
    files = {"wages.csv": PAYROLL, "homes.csv": homes}
    publish(casefile(tmp_path / "story", WAGES.replace("source:", keys), files), tmp_path / "out")
    assert "Elm Road" not in everything_in(tmp_path / "out")


def screen(folder, name, others, keys="identify: true"):
    """A player who lost 30 even matches, among others who lost half of theirs."""
    rows = [f"{name},0,0.5"] * 30 + [f"{who},{at % 2},0.5" for who in others for at in range(30)]
    check = f"{{kind: upsets, who: player, won: won, probability: p, {keys}}}"
    text = f"claim: Players lost more often than the odds allow.\ndata: m.csv\nchecks: [{check}]\n"
    return casefile(folder, text, {"m.csv": "\n".join(["player,won,p", *rows])})


@pytest.mark.parametrize(
    ("name", "others"),
    [("Zoë Qux", ["Ann Example", "Bo Sample"]), ("4711", ["4712", "4713"]), ("ZQ", ["AB", "CD"])],
)
def test_a_screened_name_is_withheld_even_if_the_memo_gives_it(tmp_path, name, others):
    case = screen(tmp_path / "story", name, others)
    assert name in claimcheck.evaluate(case).results.findings[0].chance.text
    publish(case, tmp_path / "out")
    text = re.sub(
        r"base64,[^\"]+|<(path|use) [^>]+>|Fingerprint \w+", "", everything_in(tmp_path / "out")
    )
    assert "[name withheld]" in text
    assert not [who for who in (name, *others) if re.search(rf"\b{who}\b", text)]


def test_the_subject_is_withheld_from_the_claim_and_from_the_desks_other_outputs(tmp_path):
    case = screen(tmp_path / "story", "Zoë Qux", ["Ann Example"], "subject: Zoë Qux")
    edit(case / "case.yaml", "Players", "Qux")
    memo = sign_off(case, by="An editor", reason="Zoë Qux has replied.")
    assert memo.results.sign_off.reason == "Player A has replied."
    (tmp_path / "m.csv").write_bytes((case / "m.csv").read_bytes().replace(b"x,0", b"x,1", 1))
    examples = compare(case, tmp_path / "m.csv").tables["m"]["examples"]
    assert examples == ["Row 2: won was 0, now 1"]
    (tmp_path / "m.csv").write_bytes((case / "m.csv").read_bytes() + b"\nAnn Example,1,0.6")
    examples = compare(case, tmp_path / "m.csv").tables["m"]["examples"]
    assert examples == ["Row 62 is new: [a name], 1, 0.6"]

    edit(case / "case.yaml", "subject:", "identify: true, subject:")
    publish(case, tmp_path / "out")
    assert "Qux" not in everything_in(tmp_path / "out")


def test_a_flagged_category_is_withheld_unless_the_claim_names_it(tmp_path):
    check = "{kind: frequencies, category: officer, count: n}"
    text = f"claim: Complaints are uneven.\ndata: c.csv\nchecks: [{check}]\n"
    case = casefile(tmp_path / "c", text, {"c.csv": "officer,n\nQux,90\nFoo,30\nBar,30\nBaz,30\n"})
    assert "Qux" in claimcheck.evaluate(case).results.wording.sentence
    publish(case, tmp_path / "out")
    assert not re.search(r"\bQux\b", (tmp_path / "out/index.html").read_text())
    edit(case / "case.yaml", "uneven", "uneven, and Qux has most")
    publish(case, tmp_path / "out")
    assert "“Qux”" in everything_in(tmp_path / "out")


def test_dots_and_charts_of_unknown_types_are_left_out():
    class Novel(Chart):
        cells: tuple[str, ...] = ("SECRET",)

    results = example("two-classes").results
    main = results.findings[0]
    rows = [row.model_copy(update={"low": 0, "high": 2}) for row in main.figures[0].rows]
    dotted = main.figures[0].model_copy(update={"rows": rows})
    main = main.model_copy(update={"figures": (Novel(title="", alt=""), dotted)})
    shown = for_readers(results.model_copy(update={"findings": (main,)}), with_rows=set())
    (chart,) = shown["findings"][0]["figures"]
    assert 1.46 in rows[0].points
    assert [row["label"] for row in chart["rows"]] == ["Class A", "Class B"]
    assert "1.46" not in json.dumps(shown)


def test_a_claims_markup_and_address_cannot_run(tmp_path):
    claim = '  url: "javascript:alert(1)"\n  by: "</script><script>alert(2)</script>"\n'
    case = casefile(tmp_path / "story", re.sub("  by: .*\n", claim, CASE))
    publish(case, tmp_path / "out")
    page = (tmp_path / "out/index.html").read_text()
    assert (page.count("<script"), "href" in page) == (1, False)
