"""A large file, split into blocks and read in bulk, gives what a small one does."""

import random

import pytest
from tables.shelving import flags, label, left_out, names, number, refusal, saved, select

from claimcheck.tables import limits
from claimcheck.tables.files import bulk, text


@pytest.fixture
def in_blocks(monkeypatch):
    """Shrinks the blocks, so that a few hundred rows count as a large file."""
    parsed, parse = [], bulk.parse

    def shrink(*, every_column=True):
        monkeypatch.setattr(text, "BLOCK", 500)
        monkeypatch.setattr(text, "EDGE", 300)
        monkeypatch.setattr(bulk, "parse", lambda *args: parsed.append(got := parse(*args)) or got)
        if not every_column:
            monkeypatch.setattr(limits, "EVERY_COLUMN_BYTES", 0)
        return parsed

    return shrink


def body(rng, size=600):
    return [f"p{n},{rng.choice('ab')},{rng.uniform(-9, 900):.3f}" for n in range(size)]


def reading(file, **keys):
    rows = select(file, number("x"), label("g"), **keys)
    numbers = rows.numbers["x"].tolist()
    return numbers, names(rows, "g"), rows.row_numbers.tolist(), rows.count


ODD_ROWS = [
    *[
        "",
        ",,",
        "q,a,",
        "q,a,NA",
        "q,a,nan",
        "q,,5",
        "q,A ,$7",
        'q,b,"1,200"',
        "q,a,Suppressed",
        "q,a",
    ],
    *[
        '"two\nlines",a,1',
        '"' + "long\n" * 150 + '",b,2',
        'q, "b", 3',
        "5'10\",a,4",
        "who,g,x",
        "ñ,a,1e3",
    ],
]


@pytest.mark.parametrize("seed", range(16))
def test_blocks_give_the_same_rows(seed, tmp_path, in_blocks):
    rng = random.Random(seed)
    rows = body(rng)
    for odd in rng.sample(ODD_ROWS, 6):
        rows.insert(rng.randrange(1, len(rows)), odd)
    content = ["\n", "\r\n"][seed % 2].join(["Title", "who,g,x", *rows, "", "Source: invented"])
    file = saved(tmp_path, content.encode("utf-16" if seed % 5 == 0 else "utf-8"))
    keys = {"rows": "100-450"} if seed % 7 == 3 else {}
    whole = reading(file, **keys)
    parsed = in_blocks(every_column=seed % 3 == 0)
    assert reading(file, **keys) == whole
    assert any(parsed)


@pytest.mark.parametrize(("old", "new"), [(",", ", "), ("\n", ",\n"), (",a,", ',"a",')])
def test_habits_of_exporters_are_still_read_in_bulk(old, new, tmp_path, in_blocks):
    content = "".join(f"{row}\n" for row in body(random.Random(1)))
    whole = reading(saved(tmp_path, "who,g,x\n" + content))
    parsed = in_blocks()
    assert reading(saved(tmp_path, "who,g,x\n" + content.replace(old, new))) == whole
    assert all(parsed)


def test_decimal_commas_in_bulk(tmp_path, in_blocks):
    rows = body(random.Random(1))
    expected = [float(row.split(",")[2]) for row in rows]
    file = saved(tmp_path, "\n".join(["who,g,x", *rows]).replace(",", ";").replace(".", ","))
    in_blocks()
    assert reading(file, locale="de")[0] == expected


@pytest.mark.parametrize(
    ("row", "message"),
    [("q,a,oops", "cell C302"), ("q,a,inf", "cell C302"), ("q,a,1,200", "row 302: the row has 4"),
     ('"q,a,1', "row 302: a quotation mark"), ('q,a,"2,5"', "cell C302")],
)  # fmt: skip
def test_a_fault_in_the_middle_keeps_its_address(row, message, tmp_path, in_blocks):
    rows = body(random.Random(1))
    in_blocks(every_column=False)
    file = saved(tmp_path, "\n".join(["who,g,x", *rows[:300], row, *rows[300:]]))
    assert message in refusal(file, number("x"))


def test_a_total_named_in_a_column_that_is_not_in_use(tmp_path, in_blocks):
    file = saved(tmp_path, "\n".join(["who,g,x", *body(random.Random(1)), "Total,,7"]))
    in_blocks(every_column=False)
    rows = select(file, number("x"))
    assert left_out(rows) == {"total": 1}
    assert flags(rows)["duplicates_unchecked"] == "note"


def test_duplicates_are_found_across_blocks(tmp_path, in_blocks):
    file = saved(tmp_path, "\n".join(["id,g,x", *body(random.Random(1), 200) * 2]))
    in_blocks()
    assert "200 rows of 400" in select(file, number("x")).flags[0].text


def test_too_many_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 100)
    assert "more than 100 rows" in refusal(saved(tmp_path, "x\n" + "1\n" * 200), number("x"))
