"""Text files in the forms that agencies and spreadsheets give them. The figures are invented."""

import csv
import io
import random

import pytest
from tables.shelving import (
    date,
    flags,
    label,
    left_out,
    names,
    number,
    refusal,
    said,
    saved,
    select,
    values,
)

CLEAN = "name,group,pay\nMuñoz,Men,1200.5\nLee,Women,34000\nOkafor,Men,-5\n"
PAY = [1200.5, 34000, -5]
FORMS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "bars": CLEAN.replace(",", "|"),
    "spaced": CLEAN.replace(",", ", ").replace("Men", '"Men"'),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas on data only": CLEAN.replace("5\n", "5,\n").replace("0\n", "0,\n"),
    "shouting": CLEAN.replace("name,group,pay", "NAME , Group ,PAY "),
    "title": "Pay by group, 2024\n\n" + CLEAN,
    "padded title": "Pay,,\n,,\n" + CLEAN + ",,\n,,\n",
    "details": "Exported,2024-03-11,by portal\nRows,3,all\n\n" + CLEAN,
    "sep line": "sep=,\n" + CLEAN,
    "fence": f"```csv\n{CLEAN}```\n",
    "group names": "Who,,How much\n" + CLEAN,
    "units": CLEAN.replace("pay\n", "pay\n,,dollars\n"),
    "gaps": CLEAN.replace("\nLee", "\n\n  \n,,\nLee"),
    "footnote": CLEAN + "Source: payroll, 2024\n",
    "notes after a gap": CLEAN
    + "\nProvisional\nFigures are before tax, pension and dues, in dollars, rounded\n",
    "total": CLEAN + "Total,,35195.5\n",
    "two exports joined": CLEAN.replace("\nLee", "\nname,group,pay\nLee"),
    "stray quotation marks": CLEAN.replace("Lee", '"Bud" Lee').replace("Okafor", "5'10\" O"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_ordinary_form_reads_like_the_clean_one(form, tmp_path):
    rows = select(saved(tmp_path, FORMS[form]), number("pay"), label("group"))
    assert rows.numbers["pay"].tolist() == PAY
    assert names(rows, "group") == ["Men", "Women", "Men"]
    assert not any(out.lost for out in rows.count.left_out)
    assert set(flags(rows).values()) <= {"note"}


@pytest.mark.parametrize("seed", range(12))
def test_what_the_csv_module_writes_is_read_back(seed, tmp_path):
    rng = random.Random(seed)
    words = ["a,b", 'say "hi"', "two\nlines", "semi;colon", "tab\there", "bar|bar", "01001", "ʤ"]
    body = [[rng.choice(words), round(rng.gauss(0, 1000), 2)] for _ in range(30)]
    out = io.StringIO()
    quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    csv.writer(out, delimiter=",;\t|"[seed % 4], quoting=quoting).writerows([["w", "x"], *body])
    rows = select(saved(tmp_path, out.getvalue()), label("w"), number("x"))
    assert names(rows, "w") == [" ".join(word.split()) for word, _ in body]
    assert rows.numbers["x"].tolist() == [value for _, value in body]
    assert rows.row_numbers.tolist() == list(range(2, 32))


def test_a_preamble_over_years_as_columns():
    table = (
        '"Data Source","Indicators",\n\n"Last Updated Date","2018-01-25",\n\n'
        '"Country Name","Code","2014","2015",\n"Aruba","ABW","","",\n"Chad","TCD","79","77.5",\n'
    )
    rows = select(table, number("2015"))
    assert (rows.numbers["2015"].tolist(), rows.row_numbers.tolist()) == ([77.5], [7])


def test_tabs_win_over_commas_in_the_first_column():
    table = "indic,geo\\time\t2020 \t2021 \nJAN,BE\t115 \t116 p\nJAN,UK\t670 p\t: \n"
    rows = select(table, number("2021"), where={"indic,geo\\time": "JAN,BE"})
    assert rows.numbers["2021"].tolist() == [116]
    assert '"p"' in said(rows, "flagged_values")


def test_notes_under_an_empty_first_column():
    table = (
        '"Notes"\t"County"\tDeaths\n\t"Ash, MA"\tSuppressed\n\t"Elm, MA"\t12\n\t"Oak, MA"\t30\n'
        '"---"\n"Dataset: deaths"\n"1999"\n"more"\n'
    )
    rows = select(table, number("Deaths"))
    assert (rows.count.read, left_out(rows)) == (3, {"suppressed": 1})


def test_unnamed_columns_decimal_commas_and_another_encoding(tmp_path):
    text = (
        "Tabelle: 1\nFläche;;;\n;;Stichtag;Stichtag\n;;31.12.2015;31.12.2016\n"
        "01001;Flensburg, Stadt;56,7;56,74\n01003;Lübeck;214,21;-\n"
        '____\n"Zwei\nZeilen"\n© Amt, 2020\n'
    )
    file = saved(tmp_path, text.encode("cp1252"))
    assert "table.csv, line 2: the text is not utf-8" in refusal(file, number("31.12.2016"))
    assert "encoding: windows-1252" in refusal(file, number("31.12.2016"))
    rows = select(
        file, number("31.12.2015"), label("column A"), label("column B"), encoding="cp1252"
    )
    assert rows.numbers["31.12.2015"].tolist() == [56.7, 214.21]
    assert names(rows, "column A") == ["01001", "01003"]
    assert names(rows, "column B")[1] == "Lübeck"
    keys = {"header": "4", "columns": ["code", "name"], "rows": "5-6", "encoding": "latin-1"}
    assert values(file, "31.12.2016", where={"code": "01001"}, **keys) == [56.74]


STACKED = (
    '"Title","INDEX"\n"CDID","L1"\n"PreUnit",""\n"Unit","Index"\n"Release date","16-02-2022"\n'
    '"Important notes",\n"2020","108.9"\n"2021","111.6"\n"2021 Q3","111.9"\n"2021 Q4","114.0"\n'
    '"2021 OCT","113.4"\n"2021 NOV","114.1"\n"2021 DEC","114.7"\n'
)


def test_years_quarters_and_months_are_never_pooled():
    keys = {"columns": ["period", "index"]}
    assert "cannot be pooled. Add periods:" in refusal(STACKED, number("index"), **keys)
    assert values(STACKED, "index", periods="years", **keys) == [108.9, 111.6]
    assert values(STACKED, "index", where={"period": "2021"}, **keys) == [111.6]
    assert values(STACKED, "index", where={"period": "2021-12"}, **keys) == [114.7]
    assert values(STACKED, "index", where={"period": {"from": "2021 Q1"}}, **keys) == [111.9, 114]
    rows = select(STACKED, number("index"), date("period", "2020", "2021"), **keys)
    assert (rows.count.read, left_out(rows)) == (7, {"other_periods": 5})


def test_one_column_with_and_without_a_header():
    assert values("pay\n1,200\n900\n\n3,500\n", "pay") == [1200, 900, 3500]
    assert values("pay\n1,5\n2,25\n", "pay") == [1.5, 2.25]
    assert values("219\n244\n", "guess", columns="guess") == [219, 244]
    assert 'name its columns with "columns"' in refusal("219\n244\n", number("guess"))


@pytest.mark.parametrize(
    "table",
    [
        ",pay\n0,5\n1,7.5\n",
        "Pay survey, 2019\npay\n5\n7,5\n\n1 Provisional.\n",
        "Exported,2024-01-02\nRows,2\n\npay,id\n5,1\n7.5,2\n",
    ],
)
def test_narrow_tables_under_lines_as_wide_as_they_are(table):
    assert values(table, "pay") == [5, 7.5]


def test_columns_over_a_file_that_has_a_header_does_not_read_it_as_data():
    assert values("a,b\nx,1\ny,2\n", "b", columns=["a", "b"]) == [1, 2]


@pytest.mark.parametrize(
    "table",
    ["who,pay\nAnn,oops\nBob,2\nCy,3\n", "who,pay\nBob,2\nCy,3\nAnn,oops\n", "pay\noops\n2\n3\n4\n",
     "age,pay\n30,oops\n40,2\n50,3\n", "pay\n2\n3\noops\n"],
)  # fmt: skip
def test_a_bad_first_or_last_cell_is_not_passed_off_as_a_heading_or_note(table):
    assert '"oops" is not a number' in refusal(table, number("pay"))


def test_a_last_row_with_only_a_name_is_a_blank_not_a_note():
    assert left_out(select(CLEAN + "Zimmer,,\n", number("pay"))) == {"blank": 1}


def test_rows_passed_over_below_the_header_are_reported():
    table = "who,a,b\nAnn,tbc,tbc\nBob,2,5\nCy,3,7\nDi,4,9\n"
    assert '"tbc" is not a number' in refusal(table, number("a"))
    assert "Row 2 was read as headings" in said(
        select(table.replace("Ann", ""), number("a")), "headings"
    )


def test_an_unquoted_comma_is_refused_rather_than_shifting_columns():
    assert "row 3: the row has 4 cells" in refusal(CLEAN.replace("34000", "34,000"), number("pay"))
    padded = CLEAN.replace("\n", ",\n").replace("34000", "34,000")
    assert "row 3: the row has" in refusal(padded, number("pay"))


def test_a_short_row_is_a_concern():
    assert flags(select("a,b,c\n1,2,3\n4,5\n6,7,9\n", number("b")))["ragged_rows"] == "concern"


def test_an_open_quotation_mark_cannot_swallow_rows():
    table = 'who,pay\nAnn,1\n"Bob,2\nCy,3\n"Di",4\n'
    assert "row 3: a quotation mark is never closed" in refusal(table, number("pay"))


def test_a_misspelt_column_gets_a_suggestion_and_a_cell_is_no_header():
    assert refusal(CLEAN, number("pai")).endswith('Choose from "name", "group", "pay".')
    assert refusal(CLEAN, number("payy")).endswith('has no column "payy". Did you mean "pay"?')
    assert "has no column" in refusal(CLEAN, label("Women"))


def test_columns_that_share_a_name_must_be_told_apart():
    assert 'Use "column B" or "column C"' in refusal("a,x,x\nq,1,2\n", number("x"))
    table = ",2019,,2020,\nPlace,Men,Women,Men,Women\nAsh,1,2,3,4\nElm,5,6,7,9\n"
    assert values(table, "2020 Women") == [4, 9]
    assert 'Use "2019 Men" or "2020 Men"' in refusal(table, number("Men"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the table is empty"),
        (b"name,pay\n", "there are no rows of data"),
        (b"%PDF-1.7 ...", "this is a PDF"),
        (b"<!DOCTYPE html><html>", "a web page"),
        (CLEAN.replace("ñ", "n").encode("utf-16-le"), "encoding: utf-16le"),
        (b"PK\x03\x04 cut short", "the workbook cannot be opened"),
        (b"\xd0\xcf\x11\xe0 cut short", "the workbook cannot be opened"),
        (b"PAR1\x15 cut short", "the Parquet file cannot be opened"),
        (b"x" * 6_000_000, "too large to read"),
    ],
    ids=range(9),
)
def test_what_is_not_a_table_is_named(content, cause, tmp_path):
    assert cause in refusal(saved(tmp_path, content), number("pay"))


def test_damaged_text_never_gives_a_traceback(tmp_path):
    from claimcheck.model.errors import InputError
    from claimcheck.pipeline.inspecting import inspect_file

    rng = random.Random(3)
    pieces = [
        *',,,;\t"\n\n\r-%(',
        "1",
        "2.5",
        "2020",
        "Total",
        "a",
        "pay",
        "1/2/20",
        " ",
        "\0",
        "NA",
    ]
    for _ in range(250):
        file = saved(tmp_path, "".join(rng.choices(pieces, k=rng.randint(1, 50))))
        for attempt in (inspect_file, lambda file: left_out(select(file, number("pay")))):
            try:
                attempt(file)
            except InputError as error:
                assert str(error)
