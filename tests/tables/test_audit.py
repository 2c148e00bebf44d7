"""Each finding fires on its fault, at the right severity, and stays quiet on ordinary data."""

import numpy as np
import pytest
from tables.shelving import date, flags, label, lines, number, one_column, said, saved, select

PAY = [31200, 45100, 38950, 52300, 41000, 36400, 47750, 39900]


@pytest.mark.parametrize(
    ("cells", "severity"),
    [
        ([*PAY, 99999], "serious"),
        ([*PAY, 98000, 99999, 99999, 99999], "serious"),
        ([*PAY, 97000, 99999], "concern"),
        ([*PAY, 99998, 99999], "serious"),
        ([*PAY, *[99999] * 5, 150000], "serious"),
        ([4999, 7999, *[9999] * 5, 12999], None),
        ([*PAY, -999], "serious"),
        ([23, 45, 67, 34, 999], "serious"),
        ([1, 2, 3, 2, 99, 99], "concern"),
        ([61, 75, 88, 93, 99], None),
        ([120, 450, 870, 940, 999], None),
        ([-1, 0, 1, 1, -1, -1], None),
        ([*PAY, 99999, 150000], None),
    ],
)
def test_placeholders(cells, severity):
    assert flags(select(one_column(*cells), number("x"))).get("placeholder") == severity


def test_a_confirmed_finding_is_still_shown():
    rows = select(one_column(*PAY, 99999), number("x"), confirmed="placeholder")
    assert flags(rows)["placeholder"] == "concern"
    assert said(rows, "placeholder").endswith("The reporter has checked this.")
    assert "placeholder" not in flags(select(one_column(*PAY, 99999), number("x"), missing="99999"))


def test_a_placeholder_is_seen_through_a_derived_column():
    rows = select(one_column(*PAY, 99999), number("k"), derive={"k": "x / 1000"})
    assert flags(rows)["placeholder"] == "serious"


def test_placeholder_dates():
    recent = ["2020-01-05", "2020-02-09", "2020-03-01"]
    assert flags(select(one_column(*recent, "1900-01-01"), date("x")))["placeholder"] == "serious"
    yearly = [f"{year}-01-01" for year in range(1970, 1976)]
    assert flags(select(one_column(*yearly), date("x"))) == {}


@pytest.mark.parametrize(
    ("size", "found"),
    [(65_535, {"truncated": "serious"}), (1000, {"round_row_count": "note"}), (2000, {})],
)
def test_row_counts(size, found, tmp_path):
    assert flags(select(saved(tmp_path, "x\n" + "1\n" * size), number("x"))) == found


def test_duplicates_are_serious_only_where_rows_should_be_unique():
    staff = [(n, "AB"[n % 2], pay) for n, pay in enumerate(PAY * 3)]
    assert flags(select(lines("id,team,x", staff * 2), number("x"))) == {"duplicates": "serious"}
    assert flags(select(lines("id,team,x", [*staff, staff[0]]), number("x"))) == {
        "duplicates": "concern"
    }
    assert flags(select(lines("team,x", [row[1:] for row in staff]), number("x"))) == {}


def test_ordinary_simulated_tables_are_never_serious():
    rng = np.random.default_rng(8)
    draws = [
        lambda n: rng.normal(50, 15, n).round(),
        lambda n: rng.lognormal(6, 1, n).round(),
        lambda n: rng.integers(0, 1000, n),
        lambda n: rng.integers(0, 10_000, n),
        lambda n: rng.poisson(3, n),
        lambda n: rng.normal(0, 40, n).round(),
    ]
    for trial in range(60):
        size = rng.choice([10, 100, 1000])
        cells = np.where(rng.random(size) < 0.05, "", draws[trial % 6](size).astype(str))
        table = lines(
            "g,site,x",
            zip(np.resize(["a", "b"], size), rng.choice(list("pqr"), size), cells, strict=True),
        )
        assert "serious" not in flags(select(table, number("x"), label("g", splits=True))).values()


def blanks(*gone, size=50):
    body = [
        (g, "" if n < lost else n) for g, lost in zip("ab", gone, strict=True) for n in range(size)
    ]
    return select(lines("g,x", body), number("x"), label("g", "a", "b", splits=True))


def test_blanks_that_fall_unevenly():
    # 20 of 50 against 1 of 50: chi-squared 21.8, by hand.
    assert flags(blanks(20, 1))["uneven_missing"] == "serious"
    assert '20 of 50 for "a", against 1 of 50 for "b"' in said(blanks(20, 1), "uneven_missing")
    assert flags(blanks(8, 1))["uneven_missing"] == "concern"
    assert "uneven_missing" not in flags(blanks(6, 5))
    assert (
        said(blanks(1, 0), "blank") == '1 row of 100 has no value in "x" and was left out (row 2).'
    )


def test_suppression_is_serious_when_heavy():
    assert flags(select(one_column(*PAY, "Suppressed"), number("x")))["suppressed"] == "concern"
    assert flags(select(one_column(11, 12, "*", "*"), number("x")))["suppressed"] == "serious"


def test_a_decimal_mark_that_rests_on_one_cell():
    rows = select('x\n"1,200"\n"3,400"\n"5,600"\n"12,50"\n', number("x"))
    assert '"1,200" was read as 1.2 only because of "12,50"' in said(rows, "decimal_mark")


def test_an_extreme_value():
    rows = select(one_column(*PAY, 4_100_000), number("x"))
    assert flags(rows) == {"extreme_values": "concern"}
    assert "4,100,000 in row 10" in said(rows, "extreme_values")


def test_labels_that_look_alike():
    rows = select(one_column(*["Women"] * 6, "Womn", "Men"), label("x", "Women", "Men"))
    assert '"Women" and "Womn"' in said(rows, "similar_labels")
    assert "similar_labels" in flags(select(one_column("St. Louis", "St Louis"), label("x")))
    apart = [*["Class A"] * 6, "Class B", "A+", "A-", "1.5", "15", *["Female"] * 6, "Male"]
    assert flags(select(one_column(*apart), label("x"))) == {}


def test_lost_leading_zeros():
    assert "2139 may be 02139" in said(
        select("zip,x\n2139,1\n10001,2\n", label("zip")), "leading_zeros"
    )
    assert flags(select("zip,x\n02139,1\n10001,2\n", label("zip"))) == {}


def test_gaps_in_a_series():
    rows = select(one_column(2015, 2016, 2017, 2020, 2021), date("x"))
    assert "between 2017 and 2020" in said(rows, "gaps")
    assert flags(select(one_column(1990, 2000, 2010, 2020), date("x"))) == {}


def test_an_unfinished_last_period():
    years = one_column(2024, 2025, 2026)
    assert flags(select(years, date("x"), retrieved="2026-11-05")) == {
        "unfinished_period": "concern"
    }
    assert flags(select(years, date("x"), retrieved="2027-01-05")) == {}
    months = one_column(*[2024] * 12, *[2025] * 12, *[2026] * 5)
    assert "2026, has 5 rows" in said(select(months, date("x")), "unfinished_period")
