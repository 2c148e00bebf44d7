"""Numbers, dates and labels. Expected values are what each cell says to a person."""

import datetime
import random

import pytest
from babel.numbers import format_currency, format_decimal
from tables.shelving import (
    count,
    date,
    days,
    flags,
    label,
    left_out,
    names,
    number,
    one_column,
    refusal,
    said,
    select,
    values,
)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,200", 1200), ("1.200", 1.2), ("$1,380.54 ", 1380.54), ("-$5", -5), ("$-5", -5),
        ("(300)", -300), ("($1,300.50)", -1300.5), ("$ (7)", -7), ("300-", -300), ("−4.5", -4.5),
        ("-.30", -0.3), ("+7", 7), ("12%", 12), ("(2.5%)", -2.5), ("1.5E+03", 1500), ("12.", 12),
        ("1.234,5 €", 1234.5), ("1\u202f234,5", 1234.5), ("1'234.5", 1234.5), ("1,23,456", 123456),
        ("１２", 12), ("11566041 p", 11566041), ("41 [p]", 41), ("41*", 41), ("41²", 41),
        ("USD 5", 5), ("70 kg", 70), ("$ -", 0), ("0,125", 0.125),
    ],
)  # fmt: skip
def test_a_number_is_read_as_written(cell, value):
    assert values(one_column(cell), "x") == [value]


@pytest.mark.parametrize(
    "cell", ["abc", "5k", "$5 b", "1.2m", "inf", "1e999", "1,2,3", "12 34", "--5", ">100", "#REF!"]
)
def test_anything_else_is_refused_by_address(cell):
    assert f'cell B3 (column "x"): "{cell}" is not a number.' in refusal(
        one_column(1, cell), number("x")
    )


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "sv_SE", "pt_BR"])
def test_numbers_that_babel_writes_are_read_back_with_no_key(locale):
    rng = random.Random(locale)
    amounts = [round(rng.uniform(-1, 1) * 10 ** rng.randint(0, 8), 2) for _ in range(60)]
    for cells in (
        [format_decimal(amount, locale=locale) for amount in amounts],
        [format_currency(amount, "EUR", locale=locale) for amount in amounts],
    ):
        assert values(one_column(*cells, separator=";"), "x", totals="keep") == amounts


def test_one_cell_settles_the_decimal_mark_for_its_column():
    assert values(one_column("1.200", "3,5", separator=";"), "x") == [1200, 3.5]


def test_a_number_that_reads_two_ways_names_the_key():
    table = one_column("1.200", "15", separator=";")
    assert '"1.200" could be 1.2 or 1200. Add locale' in refusal(table, number("x"))
    assert values(table, "x", locale="de") == [1200, 15]
    assert values(table, "x", locale="en-GB") == [1.2, 15]


def test_decimal_commas_elsewhere_unsettle_a_tab_file():
    assert "locale" in refusal("a\tx\n2,5\t1.200\n", number("x"))


def test_a_column_cannot_mix_marks_or_units():
    assert "cell B4" in refusal(one_column("1.5", "2.5", "3,5"), number("x"))
    assert '"€7" is among numbers that are in $' in refusal(
        one_column("$5", "$6", "€7"), number("x")
    )
    assert '"0.3" is among' in refusal(one_column("10%", "20%", "0.3"), number("x"))
    assert select(one_column("10%", "20%", "0"), number("x")).units == {"x": "%"}


def test_blank_and_suppressed_are_told_apart_and_neither_is_zero():
    rows = select(one_column(1, "", "NA", "***", ":", "Suppressed", "<5", 0), number("x"))
    assert rows.numbers["x"].tolist() == [1, 0]
    assert left_out(rows) == {"blank": 4, "suppressed": 2}
    assert all(out.lost for out in rows.count.left_out)


def test_a_dash_must_be_declared():
    table = one_column(4, "–", 6)
    assert 'add zero: "-", missing: "-" or suppressed: "-"' in refusal(table, number("x"))
    assert values(table, "x", zero="-") == [4, 0, 6]
    assert left_out(select(table, number("x"), missing="-")) == {"blank": 1}
    assert left_out(select(table, number("x"), suppressed="-")) == {"suppressed": 1}


def test_a_declared_number_is_a_marker_however_written_and_only_where_declared():
    table = "age\tpay\n99\t99\n40\t99,999\n50\t99999.0\n"
    assert values(table, "pay", missing={"pay": "99999", "age": "99"}) == [99]


def test_errors_are_capped_and_only_for_rows_in_use():
    table = one_column(*range(20), *["oops"] * 9)
    message = refusal(table, number("x"))
    assert message.count("is not a number") == 5
    assert "4 more cells" in message
    assert values(table, "x", where={"id": {"to": "2"}}) == [0, 1]


def test_a_count_is_whole_and_not_negative():
    message = refusal(one_column(1, 2.5, -3), count("x"))
    assert '"2.5" is not a count' in message
    assert '"-3" is not a count' in message


def test_true_and_false_are_one_and_zero():
    assert values(one_column("TRUE", "false"), "x") == [1, 0]


@pytest.mark.parametrize(
    ("cell", "day", "grain"),
    [
        ("2020-03-09T14:30:00Z", "2020-03-09", "day"), ("4/30/15 0:00", "2015-04-30", "day"),
        ("31.12.2016", "2016-12-31", "day"), ("20200309", "2020-03-09", "day"),
        ("Monday, March 9th, 2020", "2020-03-09", "day"), ("09-Mar-20", "2020-03-09", "day"),
        ("09MAR2020", "2020-03-09", "day"), ("2021 DEC", "2021-12-01", "month"),
        ("Sept. 2021", "2021-09-01", "month"), ("Dec-21", "2021-12-01", "month"),
        ("2021M02", "2021-02-01", "month"), ("2021-02", "2021-02-01", "month"),
        ("02/2021", "2021-02-01", "month"), ("2021 Q3", "2021-07-01", "quarter"),
        ("Q3 2021", "2021-07-01", "quarter"), ("2021-W05", "2021-02-01", "week"),
        ("2019/20", "2019-01-01", "year"), ("FY2019-2020", "2019-01-01", "year"),
        ("FY21", "2021-01-01", "year"), ("2010.0", "2010-01-01", "year"),
    ],
)  # fmt: skip
def test_a_period_is_read_as_written(cell, day, grain):
    rows = select(one_column(cell), date("x"))
    assert str(rows.dates["x"][0]) == day
    assert rows.periods["x"].grain == grain
    assert list(rows.periods["x"].spellings.values()) == [cell]


@pytest.mark.parametrize(
    "form", ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%b %d, %Y", "%Y/%m/%d %H:%M"]
)
def test_dates_that_strftime_writes_are_read_back(form):
    rng = random.Random(form)
    dates = [
        datetime.date(1990, 1, 1) + datetime.timedelta(rng.randrange(12000)) for _ in range(40)
    ]
    assert days(one_column(*(day.strftime(form) for day in dates)), "x") == list(map(str, dates))


def test_a_date_that_reads_two_ways_names_the_key():
    table = one_column("01/02/2020", "03/03/2020")
    assert "could be 1 February 2020 or 2 January 2020. Add dates:" in refusal(table, date("x"))
    for keys in ({"dates": "DD/MM/YYYY"}, {"dates": "day first"}, {"locale": "en-GB"}):
        assert days(table, "x", **keys)[0] == "2020-02-01"
    for keys in ({"dates": "%m/%d/%Y"}, {"locale": "en_US"}):
        assert days(table, "x", **keys)[0] == "2020-01-02"
    assert "could be" in refusal(table, date("x"), locale="en")


def test_fiscal_years_and_months_are_told_apart_by_their_column():
    assert days(one_column("2011-12", "2012-13"), "x") == ["2011-01-01", "2012-01-01"]
    assert days(one_column("2011-12", "2012-02"), "x") == ["2011-12-01", "2012-02-01"]
    assert "dates: fiscal" in refusal(one_column("2010-11", "2011-12"), date("x"))


def test_serial_numbers_need_the_key():
    assert "dates: excel" in refusal(one_column(43831), date("x"))
    assert days(one_column(43831), "x", dates="excel") == ["2020-01-01"]


def test_impossible_and_mixed_dates_are_refused():
    assert '"31/02/2020" is not a date' in refusal(one_column("31/02/2020"), date("x"))
    assert "same order" in refusal(one_column("13/01/2020", "14/01/2020", "01/15/2020"), date("x"))


def test_two_digit_years_and_forms_that_could_mislead():
    assert days(one_column("1/15/62", "1/15/25"), "x") == ["1962-01-15", "2025-01-15"]
    assert days(one_column("62-01-15"), "x", dates="YY-MM-DD") == ["1962-01-15"]
    assert flags(select(one_column("1/15/35"), date("x"))) == {"short_years": "concern"}
    for cell in ("Mar 15", "20-03-09"):
        assert "give the format" in refusal(one_column(cell), date("x"))


def test_a_locale_brings_its_month_names():
    assert days(one_column("3. März 2020", "1. Okt. 2020"), "x", locale="de")[1] == "2020-10-01"


def test_month_ends_are_monthly():
    rows = select(one_column("2020-01-31", "2020-02-29", "2020-03-31"), date("x"))
    assert rows.periods["x"].grain == "month"


def test_untidy_labels_are_one_group_and_the_memo_says_so():
    rows = select("sex,x\nMen,1\nMen ,2\nmen,4\nWomen,9\n", label("sex", "Women", "MEN"))
    assert names(rows, "sex") == ["MEN", "MEN", "MEN", "Women"]
    assert said(rows, "merged_labels") == 'In "sex", Men, Men␣ and men were read as one group.'


def test_split_accents_match():
    rows = select("Re\u0301gion,x\nQue\u0301bec,1\nQuébec,2\n", label("région"))
    assert rows.labels["région"].names == ("Québec",)


def test_na_is_namibia_among_codes_and_missing_among_words():
    assert names(select(one_column("ZA", "NA"), label("x")), "x") == ["ZA", "NA"]
    assert left_out(select(one_column("Men", "NA"), label("x"))) == {"blank": 1}
    assert names(select(one_column("Men", "NA"), label("x", "NA", "Men")), "x") == ["Men", "NA"]


@pytest.mark.parametrize(
    "merge", [{"Men": ["M", "male"]}, [["Men", "M", "male"]], {"x": {"Men": ["M", "male"]}}]
)
def test_merge_joins_labels(merge):
    rows = select(one_column("M", "Male", "F"), label("x"), merge=merge)
    assert names(rows, "x") == ["Men", "Men", "F"]
    assert "similar_labels" not in flags(rows)
