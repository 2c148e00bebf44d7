import base64
import html
import json
import re

import pytest
from cases import example
from sealed import CASE, casefile, contents

from claimcheck import InputError
from claimcheck.archive.claim_review import Imprint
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
    assert not edition.cautions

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
