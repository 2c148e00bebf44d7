"""A total is never added in with its parts, and an innocent row is never taken for one."""

import numpy as np
import pytest
from tables.shelving import flags, label, left_out, lines, names, number, refusal, select, values

TOWNS = [("Ash", 1231), ("Elm", 2417), ("Oak", 3358), ("Yew", 977)]
PARTS = [n for _, n in TOWNS]


@pytest.mark.parametrize(
    "name", ["Total", "TOTAL:", "All", "All towns", "Insgesamt", "Woodshire", ""]
)
@pytest.mark.parametrize("at", [0, 2, 4])
def test_a_sum_is_left_out_whatever_it_is_called_and_wherever_it_is(name, at):
    rows = select(lines("town,n", [*TOWNS[:at], (name, 7983), *TOWNS[at:]]), number("n"))
    assert rows.numbers["n"].tolist() == PARTS
    assert (left_out(rows), flags(rows)["total_rows"]) == ({"total": 1}, "note")


def test_a_total_picked_alone_or_by_name_is_data():
    table = lines("town,n", [*TOWNS, ("Total", 7983)])
    assert values(table, "n", where={"town": "Total"}) == [7983]
    assert values(table, "n", label("town", "Ash", "Total")) == [1231, 7983]
    assert values(table, "n", where={"town": {"not": "Ash"}}) == PARTS[1:]
    assert values(table, "n", totals="keep") == [*PARTS, 7983]


def test_a_total_that_does_not_add_up_is_left_out_with_a_concern():
    rows = select("town,rate\nAsh,1.5\nElm,2.5\nOak,4\nTotal,2.9\n", number("rate"))
    assert (left_out(rows), flags(rows)["total_rows"]) == ({"total": 1}, "concern")


def test_a_total_in_a_column_of_years():
    table = "year,n\n2019,5\n2020,7\n2021,11\nTotal,23\n"
    assert values(table, "n") == [5, 7, 11]
    assert values(table, "n", where={"year": {"from": "2020"}}) == [7, 11]


def test_doubt_stops_and_asks():
    table = "firm,n\nShell,90\nTotal,70\nBP,80\n"
    assert 'add exclude: {"firm": "Total"}' in refusal(table, number("n"))
    assert values(table, "n", exclude={"firm": "Total"}) == [90, 80]
    assert "may be a total" in refusal('k,n\nEye,9\n"Hip, total",4\nEar,7\n', number("n"))
    assert "may be a total" in refusal(
        "loss,n\nTotal,9\nPartial,4\nPartial,2\nTotal,8\n", number("n")
    )
    small = "town,n\nAsh,41\nElm,58\nOak,74\nWoodshire,173\n"
    assert '"Woodshire" may be a total' in refusal(small, number("n"))
    assert "rows: 2-7" in refusal("n\n1231\n2417\n3358\n977\n11\n20\n8014\n", number("n"))


@pytest.mark.parametrize(
    "table",
    [
        "k,n\na,1\nb,2\nc,3\n",
        "k,n\na,100\nb,200\nc,300\nd,600\n",
        "k,n\na,1\nb,1\nc,2\nd,3\ne,5\nf,8\ng,13\nh,21\n",
        "k,n\nred,25\npink,50\nwhite,25\n",
        "k,n\nYes,50.0\nNo,30.4\nUnsure,19.6\n",
        "year,n\n2019,1231\n2020,2417\n2021,3648\n",
        "k,n\nNone,40\nSome,35\nAll,12\n",
        "k,n\nGood,40\nAverage,35\nPoor,12\n",
        "k,n\nSport,40\nWorld,35\nArts,12\n",
        "k,n\nHip repair,40\nTotal knee replacement,35\nAll Saints,9\nCataract,12\n",
        "k,n\nEU27,448\nUnited States,331\nJapan,125\n",
    ],
)
def test_innocent_rows_stay(table):
    assert left_out(select(table, number("n"))) == {}


def test_random_tables_lose_no_rows():
    rng = np.random.default_rng(5)
    for _ in range(200):
        size, top = rng.integers(3, 40), rng.choice([4, 10, 100, 10_000])
        units = (
            [f"unit {n}" for n in range(size)]
            if rng.random() < 0.7
            else rng.choice(list("abc"), size)
        )
        table = lines("k,n,m", zip(units, *rng.integers(0, top, (2, size)), strict=True))
        assert left_out(select(table, number("n"))) == {}


def test_a_subtotal_for_each_group_and_a_grand_total():
    body = [
        *[("North", "Ash", 5), ("North", "Elm", 7), ("North", "Total", 12)],
        *[("South", "Oak", 2), ("South", "Yew", 9), ("South", "Total", 11), ("Total", "", 23)],
    ]
    table = lines("region,town,n", body)
    assert values(table, "n") == [5, 7, 2, 9]
    assert values(table, "n", where={"town": "Total"}) == [12, 11]
    pivot = "k,n\nAsh,5\nElm,7\nNorth Total,12\nOak,2\nSouth Total,2\nGrand Total,14\n"
    assert values(pivot, "n") == [5, 7, 2]
    assert values(pivot, "n", where={"k": {"contains": "total"}}) == [12, 2]


@pytest.mark.parametrize("name", ["Persons", "Both sexes", "All"])
def test_a_margin_in_every_year(name):
    body = [
        row
        for year, men, women in [(2019, 4211, 4507), (2020, 4302, 4688), (2021, 4415, 4731)]
        for row in [(year, "Men", men), (year, "Women", women), (year, name, men + women)]
    ]
    rows = select(lines("year,sex,n", body), number("n"), label("sex"), where={"year": "2020"})
    assert names(rows, "sex") == ["Men", "Women"]


NESTED = [
    *[("Total", 1000, 1195), ("Single", 969, 1150), ("Race", 611, 733), ("Anti-A", 402, 480)],
    *[("Anti-B", 209, 253), ("Religion", 358, 417), ("Anti-C", 301, 344), ("Anti-D", 50, 66)],
    *[("Anti-E", 7, 7), ("Multiple", 31, 45)],
]


def test_nested_subtotals_with_ordinary_names():
    table = lines("bias,incidents,offenses", NESTED)
    assert values(table, "incidents") == [402, 209, 301, 50, 7, 31]
    assert values(table, "incidents", where={"bias": ["Race", "Religion", "Multiple"]}) == [
        611,
        358,
        31,
    ]
    assert values(table, "incidents", exclude={"bias": "Total"}) == [402, 209, 301, 50, 7, 31]
    assert sum(values(lines("bias,incidents,offenses", NESTED[2:9]), "offenses")) == 1150


def test_subtotals_that_cannot_be_worked_out_stop_and_ask():
    table = lines("bias,incidents,offenses", [row for row in NESTED if row[0] != "Anti-D"])
    assert "so some must include others" in refusal(table, number("incidents"))
    assert values(table, "incidents", where={"bias": "Race"}) == [611]


def test_the_world_and_its_regions_among_countries():
    countries = ["France", "Germany", "Chad", "Peru", "Fiji", "Oman", "Laos", "South Africa"]
    groups = ["World", "Euro area", "High income", "Sub-Saharan Africa"]
    table = lines("country,rate", [(c, 3.5 + n) for n, c in enumerate(sorted(countries + groups))])
    rows = select(table, number("rate"), label("country"))
    assert sorted(names(rows, "country")) == sorted(countries)
    assert len(values(table, "rate", where={"country": ["Euro area", "Chad"]})) == 2


def test_totals_are_left_out_of_an_unpivoted_table():
    table = "town,2019,2020\nAsh,5,6\nElm,7,9\nTotal,12,15\n"
    rows = select(table, number("n"), unpivot={"names": "year", "values": "n"})
    assert (rows.numbers["n"].tolist(), left_out(rows)) == ([5, 7, 6, 9], {"total": 2})
