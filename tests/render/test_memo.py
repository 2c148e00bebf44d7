import base64
import html
import io
import logging
import os
import re
import subprocess
from functools import cache
from xml.etree import ElementTree

import pypdf
import pytest
from cases import EXAMPLES, ROOT, compare_case, example, program, rates_case, refusal

import claimcheck
from claimcheck.render.page import memo_page
from claimcheck.render.pdf import print_page

MARKUP = '<script>alert(1)</script> <img src="file:///nowhere"> {{ 7*7 }} $5m to $10m'


@cache
def example_pdf(name):
    """As it is sealed, with the casefile attached."""
    casefile = (ROOT / "casefiles" / name / "case.yaml").read_bytes()
    return print_page(example(name).html, {"case.yaml": casefile})


def pages(pdf):
    return [
        " ".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages
    ]


def charts(page):
    found = re.findall(r"data:image/svg\+xml;base64,([^\"]+)", page)
    return [ElementTree.fromstring(base64.b64decode(data)) for data in found]


@pytest.mark.parametrize("name", EXAMPLES)
def test_page_one_is_the_whole_story_without_p_values(name):
    memo, first = example(name), pages(example_pdf(name))[0]
    assert memo.desk.say(f"action.{memo.results.verdict.action}").upper() in first
    assert f"Fingerprint {memo.results.provenance.fingerprint}" in first
    assert not re.search(r"\bp ?[=<]|p-value", first)


def test_the_stent_memo_shows_why_it_is_unproven():
    text = " ".join(pages(example_pdf("stent")))
    for figure in (
        "0.0487",
        "0.0502",
        "0.0547",
        "false-alarm rate is 5.2%",
        "is 5.1%",
        "one fewer",
    ):
        assert figure in text


def test_a_crowded_page_one_still_fits_on_letter_paper(tmp_path, caplog):
    (tmp_path / "house-rules.toml").write_text('[page]\npaper = "letter"\n')
    long = "a very long and winding stretch of text " * 20
    names = [f"Party {n} {long[:50]}" for n in range(5)]
    claim = {"text": f"Managers rigged it and caused {long}", "by": long, "names": names}
    comment = [{"from": name, "reply": long} for name in names[:2]]
    a_case = rates_case(claimed="9x", tried=3) | {"claim": claim, "title": long, "comment": comment}
    memo = claimcheck.evaluate(a_case, templates=tmp_path)
    main = memo.results.findings[0]
    tall = main.figures[0].model_copy(update={"rows": main.figures[0].rows * 15})
    findings = (main.model_copy(update={"figures": (tall,)}),)
    page = memo_page(memo.results.model_copy(update={"findings": findings}), memo.desk)
    with caplog.at_level(logging.WARNING):
        pdf = print_page(page)
    assert "Fingerprint" in pages(pdf)[0]
    assert pypdf.PdfReader(io.BytesIO(pdf)).pages[0].mediabox.width == 612
    assert not caplog.records


def test_a_summary_that_spills_is_set_again_smaller():
    page = re.sub(r"summary density-\d", "summary density-0", example("berkeley").html)
    page = page.replace("</header>", '<div style="height: 70pt"></div></header>')
    assert "Fingerprint" in pages(print_page(page))[0]


def test_the_pdf_is_tagged_and_has_bookmarks():
    reader = pypdf.PdfReader(io.BytesIO(example_pdf("berkeley")))
    assert "/StructTreeRoot" in reader.trailer["/Root"]
    assert "The ten questions" in str(reader.outline)


def test_the_pdfs_meet_pdf_a_and_pdf_ua(tmp_path):
    for name in EXAMPLES:
        (tmp_path / f"{name}.pdf").write_bytes(example_pdf(name))
    # With no flavour given, each file is checked against every standard that it declares.
    command = [program("verapdf"), "--format", "text", *tmp_path.iterdir()]
    # Java's optimising compiler costs more than it saves in so short a run.
    quick = os.environ | {"JAVA_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
    report = subprocess.run(command, capture_output=True, text=True, check=False, env=quick).stdout
    passed = re.findall(r"^PASS .* (\w+)$", report, re.MULTILINE)
    assert sorted(passed) == sorted(["3a", "ua1"] * len(EXAMPLES)), report


def test_markup_stays_text_in_the_page_the_charts_and_the_pdf():
    a_case = compare_case(
        range(9), range(5, 15), names=("$5m to $10m", "<b>Москва & 東京"), label=MARKUP
    )
    memo = claimcheck.evaluate(a_case | {"claim": MARKUP, "title": MARKUP})
    assert "<script>alert" not in memo.html
    assert MARKUP in html.unescape(memo.html)
    drawn = " ".join(text for chart in charts(memo.html) for text in chart.itertext())
    assert "$5m to $10m" in drawn
    assert "<b>Москва & 東京" in drawn
    assert "<script>alert(1)</script>" in pages(print_page(memo.html))[0]


def test_a_figure_after_an_arabic_name_keeps_its_place_in_the_sentence():
    a_case = rates_case(groups={"القاهرة": "120/1000", "Leeds": "60/1000"})
    assert "القاهرة\N{LEFT-TO-RIGHT MARK}, 60 for Leeds" in claimcheck.evaluate(a_case).html


def test_a_lineups_answer_is_on_the_last_page():
    assert "the real chart is number" in pages(example_pdf("two-classes"))[-1]


def test_the_page_is_self_contained_and_its_size_is_bounded():
    page = claimcheck.evaluate(compare_case(range(20_000), range(50, 20_050))).html
    assert not re.search(r"""(src|href)=["'](?!data:)|url\(""", page)
    assert len(page) < 120_000


def test_the_notebook_view_frames_the_memo():
    view = example("stent")._repr_html_()
    assert html.unescape(re.search(r'srcdoc="([^"]*)"', view)[1]) == example("stent").html


def test_on_a_phone_nothing_overflows_and_the_wording_can_be_copied(tmp_path):
    probe = """<script>onload = () => { const page = frames[0].document;
    document.title = [page.documentElement.scrollWidth, page.querySelectorAll("button").length] }
    </script>"""
    page = html.escape(example("child-heart").html)
    frame = f'<iframe width="360" scrolling="no" srcdoc="{page}"></iframe>'
    (tmp_path / "phone.html").write_text(f'<meta charset="utf-8">{frame}{probe}', encoding="utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    flags += [
        "--disable-component-update",
        "--disable-sync",
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [program("chromium"), *flags, "--dump-dom", (tmp_path / "phone.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=90, check=True).stdout
    assert "<title>360,5</title>" in dom


def test_a_desk_overrides_a_sentence_a_block_the_styles_and_the_logo(tmp_path):
    files = {
        "sentences.toml": '[caveat]\ncause = "We do not know why."\n',
        "memo.html.j2": '{% extends "base/memo.html.j2" %}'
        "{% block footer %}<p>Desk note</p>{% endblock %}",
        "memo.css": ":root { --accent: #005689 }",
        "charts.mplstyle": "axes.prop_cycle: cycler('color', ['005689', '777777', 'ccddee'])",
        "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    page = claimcheck.evaluate(rates_case(), templates=tmp_path).html
    for expected in (
        "We do not know why.",
        "<p>Desk note</p>",
        "--accent: #005689",
        'class="logo"',
    ):
        assert expected in page
    assert b"#005689" in ElementTree.tostring(charts(page)[1])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("house-rules.toml", "[thresholds]\nchanse = 0.1", 'Did you mean "chance"?'),
        ("house-rules.toml", "[thresholds]\nchance = 5", "thresholds.chance"),
        ("house_rules.toml", "", 'Did you mean "house-rules.toml"?'),
        ("house-rules.toml", "chance: 5", "line 1"),
        ("sentences.toml", '[caveat]\ncase = "x"', 'Did you mean "caveat.cause"?'),
        (
            "sentences.toml",
            '[caveat]\ncause = "{{ nothing }}"',
            'the sentence "caveat.cause" fails',
        ),
        ("sentences.toml", '[caveat]\ncause = "{{ ().__class__.__base__ }}"', "unsafe"),
    ],
)
def test_a_desks_mistakes_get_a_clear_error(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    assert message in refusal(rates_case(), templates=tmp_path)


def test_a_stylesheet_cannot_pull_a_file_into_the_pdf(tmp_path):
    (tmp_path / "other.css").write_text("h1 { color: blue }")
    with pytest.raises(claimcheck.InputError, match="outside the memo"):
        print_page(f'<link rel="stylesheet" href="{(tmp_path / "other.css").as_uri()}"><p>Text')
