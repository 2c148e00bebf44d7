"""Workbooks written by openpyxl and xlwt, and an ODS file written out here."""

import datetime
import zipfile

import openpyxl
import xlwt
from tables.shelving import days, label, left_out, names, number, refusal, select, values

PAY = [["name", "pay"], ["Ann", 1.234], ["Bob", 2010]]


def xlsx(folder, change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(sheet)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def ods(folder, rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(folder / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return folder / "book.ods"


def ods_row(kind, value, repeated=1):
    held = f'office:value-type="{kind}"' + (f' office:value="{value}"' * (kind != "string"))
    return (
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"<table:table-cell {held}><text:p>{value}</text:p></table:table-cell></table:table-row>"
    )


def test_stored_numbers_need_no_locale_and_years_have_no_point(tmp_path):
    file = xlsx(tmp_path, Data=[*PAY, ["Cy", "2,5"]])
    assert values(file, "pay") == [1.234, 2010, 2.5]
    assert "2010" in names(select(file, label("pay")), "pay")


def test_a_word_among_stored_numbers_is_not_a_one(tmp_path):
    assert '"yes" is not a number' in refusal(
        xlsx(tmp_path, Data=[*PAY, ["Cy", "yes"]]), number("pay")
    )


def test_addresses_are_the_sheets_own(tmp_path):
    rows = [[], [], *([None, *row] for row in PAY), [None, "Cy", "#DIV/0!"], [None, "Di", "=1+1"]]
    message = refusal(xlsx(tmp_path, Data=rows), number("pay"))
    assert 'book.xlsx, cell C6 (column "pay"): "#DIV/0!" is not a number' in message
    assert 'cell C7 (column "pay"): the formula has no saved result' in message


def test_a_last_column_of_uncalculated_formulas_is_not_taken_for_blanks(tmp_path):
    rows = [["pay"], [1], ["=A2*2"]]
    assert "cell A3" in refusal(xlsx(tmp_path, Data=rows), number("pay"))


def test_percentages_and_dates_read_as_they_show(tmp_path):
    def as_percent(sheet):
        sheet["B2"].number_format, sheet["B3"].number_format = "0.0%", "0%"

    body = [[datetime.date(2020, 1, 2), 0.031], [datetime.datetime(2020, 2, 3, 9, 30), 0.03125]]
    file = xlsx(tmp_path, as_percent, Data=[["day", "share"], *body])
    assert values(file, "share") == [3.1, 3.125]
    assert days(file, "day") == ["2020-01-02", "2020-02-03"]


def test_the_sheet_with_the_columns_is_found_and_two_are_asked_about(tmp_path):
    assert values(xlsx(tmp_path, Notes=[["About pay"]], Data=PAY), "pay") == [1.234, 2010]
    file = xlsx(tmp_path, Old=PAY, New=[["name", "pay"], ["Ann", 7]])
    assert 'on sheets "Old" and "New"' in refusal(file, number("pay"))
    assert values(file, "pay", sheet="new") == values(file, "pay", sheet="2") == [7]
    assert 'Did you mean "New"?' in refusal(file, number("pay"), sheet="Neww")


def test_a_header_over_three_rows_and_a_dash_that_the_note_explains(tmp_path):
    rows = [
        *[
            ["Employed persons"],
            [],
            ["Occupation", 2022],
            [None, "Total\nemployed", "Percent of total"],
        ],
        *[[None, None, "Women", "White", "Asian"], [], ["Clerks", 170, 46.8, 77, 6.7], []],
        *[["Legislators", 14, "–", "–", "–"], ["Nurses", 90, 88.1, 70, 9], []],
        ["NOTE: Dash indicates no data or data that do not meet publication criteria."],
    ]
    file = xlsx(tmp_path, Data=rows)
    for keys in ({}, {"header": "3-5"}, {"header": "3"}, {"header": "5"}):
        found = select(file, label("Occupation"), number("Total employed"), number("Women"), **keys)
        assert (found.numbers["Women"].tolist(), left_out(found)) == ([46.8, 88.1], {"blank": 1})


def test_a_label_merged_down_belongs_to_each_row(tmp_path):
    rows = [["team", "pay"], ["Red", 1], [None, 2], ["Blue", 4]]
    file = xlsx(tmp_path, lambda sheet: sheet.merge_cells("A2:A3"), Data=rows)
    assert names(select(file, label("team")), "team") == ["Red", "Red", "Blue"]


def test_an_old_workbook_with_footnote_digits_and_the_wrong_ending(tmp_path):
    rows = [
        ["Table 1"],
        ["Bias", "Victims1"],
        ["Total", 12],
        ["A", 5],
        ["B", 7],
        ["1 The term may vary."],
    ]
    book = xlwt.Workbook()
    sheet = book.add_sheet("Table 1")
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(at, column, cell)
    book.save(tmp_path / "book.csv")
    assert values(tmp_path / "book.csv", "Victims") == [5, 7]


def test_ods(tmp_path):
    rows = ods_row("string", "x") + ods_row("percentage", 0.031, 2) + ods_row("percentage", 0.5)
    assert values(ods(tmp_path, rows), "x") == [3.1, 3.1, 50]


def test_a_workbook_that_would_fill_memory_is_refused_unopened(tmp_path):
    far = xlsx(tmp_path, lambda sheet: sheet.cell(1_000_000, 16_000, 1), Data=PAY)
    assert "more than 20,000,000 cells" in refusal(far, number("pay"))
    stray = xlsx(tmp_path, lambda sheet: sheet.cell(1_000_000, 12, 1), Data=PAY)
    assert "Delete any stray cells" in refusal(stray, number("pay"))
    assert "too large" in refusal(ods(tmp_path, ods_row("float", 1, 2_000_000_000)), number("x"))
    swollen = xlsx(tmp_path, Data=PAY)
    with zipfile.ZipFile(swollen, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 51_000_000)
    assert "bytes unpacked" in refusal(swollen, number("pay"))
