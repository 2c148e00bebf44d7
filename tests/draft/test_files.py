import zipfile

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from claimcheck.draft.files import MOST_CHARACTERS, read_story
from claimcheck.model.errors import InputError


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def place_of(story, words):
    return str(story.place(story.text.index(words)))


def test_plain_text_keeps_lines_and_columns_under_any_line_ending(tmp_path):
    story = read_story(saved(tmp_path, "story.txt", "\ufeffFirst.\r\n\r\nThen 36% did.\r\n"))
    assert place_of(story, "36%") == "line 3, column 6"


MARKDOWN = """\
# Nights *and* days

A [report on 36%](https://example.org/36%-18%) and 18% &amp; `code 18%` then **12%**,
wrapped ~~77%~~ at 5%. <https://example.org/99> ![chart 88%](chart.png)

```
fenced 66%
```

<!-- note 55% -->

<p class="44%">Caption 7%</p>

> - quoted 9%

| Shift | Rate |
|---|---|
| Night | 21% |
"""


def test_markdown_markup_is_not_prose(tmp_path):
    text = read_story(saved(tmp_path, "story.md", MARKDOWN)).text
    assert "Nights and days" in text
    assert "18% &  then 12%, wrapped" in text
    assert "Night | 21%" in text
    assert [
        part for part in ("example", "code", "77", "88", "66", "55", "44") if part in text
    ] == []


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("36%", "line 3, column 14"),
        ("18%", "line 3, column 52"),
        ("12%", "line 3, column 80"),
        ("5%", "line 4, column 20"),
        ("7%", "line 12, column 24"),
        ("9%", "line 14, column 12"),
        ("21%", "line 18, column 11"),
    ],
)
def test_markdown_places_are_those_of_the_file(tmp_path, words, place):
    assert place_of(read_story(saved(tmp_path, "story.md", MARKDOWN)), words) == place


def test_word_is_read_with_its_changes_accepted(tmp_path):
    document = docx.Document()
    document.add_heading("Headline")
    document.add_paragraph("")
    paragraph = document.add_paragraph("Some ")
    for tag, inner, text in (
        ("del", "delText", "63%"),
        ("ins", "t", "36%"),
        ("hyperlink", "t", "!"),
    ):
        run = f"<w:{tag} {nsdecls('w')}><w:r><w:{inner}>{text}</w:{inner}></w:r></w:{tag}>"
        paragraph._p.append(parse_xml(run))
    night, rate = document.add_table(1, 2).rows[0].cells
    night.text, rate.text = "Night", "21%"
    document.save(tmp_path / "story.docx")
    story = read_story(tmp_path / "story.docx")
    assert story.text == "Headline\n\nSome 36%!\n\nNight | 21%"
    assert place_of(story, "36%") == "paragraph 2"


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_word_notes_are_read_unless_their_mark_is_deleted(tmp_path, kind):
    document = docx.Document()
    document.add_paragraph("Headline")
    paragraph = document.add_paragraph("Body")
    for tag, key in (("del", 4), ("ins", 7)):
        mark = f'<w:{tag} {nsdecls("w")}><w:r><w:{kind}Reference w:id="{key}"/></w:r></w:{tag}>'
        paragraph._p.append(parse_xml(mark))
    notes = "".join(
        f'<w:{kind} w:id="{key}"><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:{kind}>'
        for key, text in ((4, "63%"), (7, "36%"))
    )
    markup = f"<w:{kind}s {nsdecls('w')}>{notes}</w:{kind}s>".encode()
    part = Part(PackURI(f"/word/{kind}s.xml"), "application/xml", markup, document.part.package)
    document.part.relate_to(part, getattr(RELATIONSHIP_TYPE, f"{kind.upper()}S"))
    document.save(tmp_path / "story.docx")
    story = read_story(tmp_path / "story.docx")
    assert story.text == "Headline\n\nBody\n\n36%"
    assert place_of(story, "36%") == f"paragraph 2, {kind} 1"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("story.txt", " \n", "the story has no words in it"),
        ("story.docx", "", "the story has no words in it"),
        ("story.md", "```\ncode\n```", "the story has no words in it"),
        ("story.txt", b"%PDF-1.7", "this is a PDF"),
        ("story.doc", b"\xd0\xcf\x11\xe0", "an old or password-protected Word file"),
        ("story.txt", b"a\x00b", "the file is not text"),
        ("story.txt", b"\xa35", "--encoding windows-1252"),
        ("story.docx", "plain words", "this is not a Word file"),
        ("story.docx", b"PK\x03\x04cut short", "this is not a Word file"),
        pytest.param("story.txt", "a" * (MOST_CHARACTERS + 1), "over 500,000", id="long"),
    ],
)
def test_an_unreadable_story_is_refused_by_name(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read_story(saved(tmp_path, name, content))


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="there is no such file"):
        read_story(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="this is a folder"):
        read_story(tmp_path)


@pytest.mark.parametrize(("size", "message"), [(10, "not a Word file"), (21 * 2**20, "unpacks")])
def test_other_archives_are_refused(tmp_path, size, message):
    with zipfile.ZipFile(tmp_path / "story.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * size)
    with pytest.raises(InputError, match=message):
        read_story(tmp_path / "story.docx")


def test_an_encoding_is_obeyed_and_never_guessed(tmp_path):
    path = saved(tmp_path, "story.txt", b"\xa35")
    assert read_story(path, "windows-1252").text == "£5"
    with pytest.raises(InputError, match='"klingon" is not an encoding'):
        read_story(path, "klingon")
