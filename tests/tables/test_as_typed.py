"""Keys in the forms that people type without the manual, and exports in other agencies' styles."""

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError
from tables.shelving import (
    count,
    days,
    flags,
    label,
    left_out,
    lines,
    names,
    number,
    one_column,
    refusal,
    said,
    saved,
    select,
    values,
)

from claimcheck.model.table_spec import TableSpec
from claimcheck.tables.cells.numbers import read_number, read_numbers


@pytest.mark.parametrize(
    "merge",
    [{"Men": ["M", "male"]}, {"M": "Men", "male": "Men"}, {"g": {"M": "Men", "male": "Men"}}],
)
def test_merge_reads_in_either_direction(merge):
    rows = select("g,x\nM,1\nmale,2\nWomen,3\n", label("g"), merge=merge)
    assert names(rows, "g") == ["Men", "Men", "Women"]


@pytest.mark.parametrize("header", ["none", "false", "0"])
def test_saying_that_there_is_no_header(header):
    assert values("a,1\nb,2\n", "x", header=header, columns=["g", "x"]) == [1, 2]
    with pytest.raises(ValidationError, match="needs names"):
        TableSpec.model_validate({"header": header})


def test_runs_of_rows():
    spec = TableSpec.model_validate({"header": [4, 5, 6], "rows": {"from": 8, "to": 20}})
    assert spec == TableSpec.model_validate({"header": "4-6", "rows": "8-20"})
    with pytest.raises(ValidationError, match="7-482"):
        TableSpec.model_validate({"rows": [8, 20]})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin_1", "mac-roman", "cp850", "utf_16_le"])
def test_pythons_names_for_encodings(encoding, tmp_path):
    file = saved(tmp_path, "g,x\nMuñoz,1\n".encode(encoding))
    assert names(select(file, label("g"), encoding=encoding), "g") == ["Muñoz"]


def test_a_codec_that_is_no_encoding(tmp_path):
    assert "not a known encoding" in refusal(saved(tmp_path, "x\n1\n"), number("x"), encoding="zip")


def test_uk_is_not_taken_for_ukrainian():
    assert "en-GB" in refusal(one_column("1,200"), number("x"), locale="UK")


@pytest.mark.parametrize(
    ("form", "cell"),
    [("DD/MM/YYYY HH:MM", "01/02/2020 10:30"), ("DD-MON-YY", "01-FEB-20"), ("ISO", "2020-02-01")],
)
def test_date_formats(form, cell):
    assert days(one_column(cell), "x", dates=form) == ["2020-02-01"]


@pytest.mark.parametrize("word", ["1", "yes", "true"])
@pytest.mark.parametrize("cells", [[True, False], ["Y", "N"], [1, 0], ["1.00", "0.00"]])
def test_ways_to_say_yes(word, cells):
    frame = pd.DataFrame({"g": cells, "x": [5, 6]})
    assert values(frame, "x", where={"g": word}) == [5]


def test_a_code_of_1_among_others_is_not_yes():
    assert "never holds" in refusal(one_column(1, 2), number("id"), where={"x": "yes"})


def test_single_precision_keeps_its_digits():
    frame = pd.DataFrame({"x": np.float32([0.1, 0.2, np.nan])})
    assert values(frame, "x", where={"x": {"to": "0.1"}}) == [0.1]


def test_a_day_takes_in_its_times():
    table = "day,x\n2020-01-02,1\n2020-01-02 10:00,2\n2020-01-03,3\n"
    assert values(table, "x", where={"day": "2020-01-02"}) == [1, 2]
    assert values(table, "x", where={"day": "2020-01-02 10:00"}) == [2]


@pytest.mark.parametrize(("one", "other"), [("St Louis", "St. Louis"), ("2.5", "2.50")])
def test_a_where_tells_of_a_label_that_it_nearly_picked(one, other):
    rows = select(one_column(one, other), number("id"), where={"x": one})
    assert other in said(rows, "similar_labels")


def test_a_range_tells_of_rows_with_no_value():
    table = "g,age,x\na,30,1\na,,2\nb,,3\na,10,4\n"
    rows = select(table, number("x"), where={"age": {"from": "18"}, "g": "a"})
    assert said(rows, "blank") == '1 row with no value in "age" was not picked (row 3).'


def test_an_outcome_that_is_not_known_is_not_a_no():
    table = one_column("yes", "no", "Suppressed", ".", "unknown")
    rows = select(table, label("x", must_hold=("yes",)))
    assert left_out(rows) == {"blank": 1, "suppressed": 1}
    assert 'missing: ["unknown"]' in said(rows, "placeholder")


def test_a_second_header_that_describes_the_columns():
    table = "GEO,NAME,E1\nGeography,Area Name,Estimate!!Total\nUS01,Ash,50\nUS02,Elm,73\n"
    assert values(table, "E1") == [50, 73]
    assert "cell C2" in refusal("g,n,x,y\na,b,awaiting,awaiting\na,c,1,2\na,d,3,4\n", number("x"))


def test_a_legend_and_numbered_notes_in_two_cells():
    table = (
        "Geography,2019,2020\nAsh,12.5E,13\nElm,F,14\nOak,7,9\n\nSymbol legend:\n"
        'E,use with caution\n\nFootnotes:\n1,"Estimates are final."\n'
    )
    rows = select(table, number("2019"))
    assert rows.numbers["2019"].tolist() == [12.5, 7]
    assert left_out(rows) == {"suppressed": 1}


def test_two_titled_tables_are_not_pooled_quietly():
    rows = select("Men\ng,x\na,1\nb,5\n\nWomen\ng,x\na,11\nb,15\n", number("x"))
    assert flags(rows)["repeated_header"] == "concern"


def test_placeholders_and_prices():
    census = one_column(50_000, -666_666_666, 42_000, 61_000, 38_000)
    assert flags(select(census, number("x")))["placeholder"] == "serious"
    prices = one_column(1999, 2499, 2999, 3499, 9999, 1499)
    assert "serious" not in flags(select(prices, number("x"))).values()


@pytest.mark.parametrize("name", ["Total Energies", "Total, Inc.", "All others combined"])
def test_names_that_are_not_totals(name):
    table = f'firm,x\nAsh,40.5\nElm,31\nOak,12\n"{name}",67\n'
    assert len(values(table, "x")) == 4


def test_a_total_smaller_than_its_parts_is_asked_about():
    table = "g,loss,x\nA,Total,1\nA,Partial,2\nA,Slight,4\nB,Total,5\nB,Partial,9\nB,Slight,7\n"
    assert "totals: keep" in refusal(table, number("x"))


def test_a_named_total_is_kept_though_its_code_marks_it_too():
    rows = [("France", "FRA", 3.1), ("Italy", "ITA", 2.7), ("World", "WLD", 31.5)]
    table, groups = lines("name,code,2019", rows), label("name", "France", "World")
    assert values(table, "2019", groups) == [3.1, 31.5]
    assert values(table, "value", groups, unpivot={}) == [3.1, 31.5]


def test_naming_a_group_does_not_keep_its_unlabelled_subtotal():
    rows = [("y", 10, 103), ("o", 21, 130), ("", 31, 233), ("y", 5, 91), ("o", 11, 120)]
    rows += [("", 16, 211)]
    table = lines("g,age,e,n", [("North" if n < 3 else "South", *r) for n, r in enumerate(rows)])
    found = select(table, count("e"), count("n"), label("g", "North", "South"))
    assert found.numbers["n"].tolist() == [103, 130, 91, 120]


def test_numbers_read_together_as_they_do_alone():
    texts = ["1.001", "-999.999", "0.125", "1234.125", "007", "1.5", "1,200", "$5", "", "n/a"]
    alone = [cell[:2] if (cell := read_number(text)) else (None, None) for text in texts]
    np.testing.assert_array_equal(np.column_stack(read_numbers(texts)[:2]), np.array(alone, float))


def test_periods_with_marks_are_unpivoted_too():
    table = "g,2018,2019 (r),2020*,2021p,2022 [note 1],2023¹,X2024\nA,1,2,3,4,5,6,7\n"
    assert days(table, "period", unpivot={}) == [f"{year}-01-01" for year in range(2018, 2025)]


def test_a_change_between_years_is_not_unpivoted_as_a_year():
    table = "g,2018,2019,2018-2019\nA,1,3,2\nB,5,9,4\n"
    assert "the same period" in refusal(table, number("value"), unpivot={})


@pytest.mark.parametrize(
    "legend",
    [
        "(1),(2),(3)",
        "1,2,3",
        ",£000,%",
        ",'000,(000)",
        ",1 000,%",
        ",2019,2019",
        ",-,-",
        "--,--,--",
    ],
)
def test_a_row_of_numerals_that_belongs_to_the_header(legend):
    rows = select(f"g,x,y\n{legend}\nA,10,1\nB,20,4\nC,37,4\n", number("x"))
    assert rows.numbers["x"].tolist() == [10, 20, 37]
    assert "Row 2" in said(rows, "headings")


def test_a_first_row_of_1_2_3_among_numbers_is_data():
    assert values("a,x,y\n1,2,3\n4,7,6\n", "x") == [2, 7]


@pytest.mark.parametrize("amount", [1000, 2000])
def test_a_first_row_with_no_label_is_data(amount):
    assert values(f"g,x\n,{amount}\na,1500\n", "x") == [amount, 1500]


def test_a_count_of_records_at_the_foot():
    assert values("g,x\nA,10\nB,20\nRecords:,2\n", "x") == [10, 20]


def test_totals_that_no_exact_sum_gives_away():
    unlabelled = "g,x\nAsh,10.5\nElm,20.2\nOak,30.4\nYew,50.1\n,26.3\n"
    assert "rows: 2-5" in refusal(unlabelled, number("x"))
    over_suppressed = "g,x\nAsh,110\nElm,<5\nOak,230\nYew,150\nWessex,493\n"
    assert '"Wessex" may be a total' in refusal(over_suppressed, number("x"))


def test_a_join_may_name_a_file_as_its_table(tmp_path):
    saved(tmp_path, "g,people\nA,100\n", "people.csv")
    join = {"table": "people.csv", "on": "g"}
    assert values(saved(tmp_path, "g,x\nA,1\n"), "people", join=join) == [100]


def test_arithmetic_on_percentages_says_their_scale():
    rows = select("p,n\n10%,5\n", number("x"), derive={"x": "p * n"})
    assert "not 0.12" in said(rows, "percentages")


@pytest.mark.parametrize(("key", "severity"), [("patient_id", "concern"), ("record_id", "serious")])
def test_a_person_may_give_the_same_answer_twice(key, severity):
    table = lines(f"{key},g,x", [(n // 2, "AB"[n // 2 % 2], int(n < 4)) for n in range(30)])
    assert flags(select(table, number("x")))["duplicates"] == severity
