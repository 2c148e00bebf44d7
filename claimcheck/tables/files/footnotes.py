"""The notes that publishers put under a table, told apart from its last rows."""

import re
from collections.abc import Sequence

from claimcheck.tables.cells.dates import read_period
from claimcheck.tables.cells.markers import usual_meaning
from claimcheck.tables.cells.numbers import read_number
from claimcheck.tables.files.header import Layout
from claimcheck.tables.files.looks import Row, filled
from claimcheck.tables.table import Heading

_SURELY_NOTE = re.compile(
    r"\s*(©|```|\x1a|-{3,}\s*$|(data )?(sources?|(foot)?notes?|quelle|stand|fuente)\s*:"
    r"|(total |number of )(records|rows)\W*$|(records|rows) ?:|(record|row) count\W*$)",
    re.I,
)
_LIKE_NOTE = re.compile(
    r"\s*([*†#_]|[\[(]?\w{1,2}[\])] |\d{1,2}\.? [^\W\d]+ \S+ |(sources?|(foot)?notes?)\b"
    r"|(last )?updated|generated|exported|downloaded|copyright|end of|\(?\d+ rows|[\w ]+: "
    r"|\d{1,2} [^\W\d]+[.,]|(\S+\s+){6})",
    re.I,
)
_DASH_EXPLAINED = re.compile(
    r"(\bdash(es)?|^\W?[-–—]\W?) +(=|indicates?|means?|denotes?) +(no data|(data )?not available)",
    re.I,
)


def could_be_note(row: Row, layout: Layout) -> bool:
    """Whether a row is too sparse, or too wordy, to be data with its values in place."""
    width = len(layout.headings)
    if _SURELY_NOTE.match(row[0]):
        return filled(row) < max(width, 3)
    if len(row) == 1 < width:
        return True
    cells = [cell for cell in row if cell.strip()]
    if len(row) == 2 < width and len(row[0].strip()) <= 3 and len(row[1].split()) > 1:
        return not read_number(row[1])  # a symbol or a note's number, then its text
    if any(read_number(cell) or read_period(cell) for cell in cells):
        return False
    if width == 1:
        return len(cells) > 1 or (" " in cells[0].strip() and bool(_LIKE_NOTE.match(cells[0])))
    is_prose = bool(_LIKE_NOTE.match(",".join(cells))) and usual_meaning(cells[-1]) is None
    return len(cells) == 1 or (len(row) != layout.width and is_prose)


def first_note(rows: Sequence[tuple[int, Row]], above: int) -> int:
    """Among the sparse rows after row `above`, notes start at a gap or at one that reads as one."""
    for at, (number, row) in enumerate(rows):
        text = ",".join(row).strip(", ")
        if number > above + 1 or _SURELY_NOTE.match(text) or _LIKE_NOTE.match(text):
            return at
        above = number
    return len(rows)


def say_dash_is_missing(notes: Sequence[str]) -> bool:
    return any(_DASH_EXPLAINED.search(note) for note in notes)


def less_footnote(heading: Heading, notes: Sequence[str]) -> Heading:
    """Lets `Victims` stand for `Victims1` where there is a note 1."""
    found = re.fullmatch(r"(.*[^\W\d]) ?[\[(]?(\d{1,2})[\])]?", heading.name)
    if found and any(re.match(rf"[\[(]?{found[2]}\b", note) for note in notes):
        return Heading(heading.name, (*heading.aliases, found[1]))
    return heading
