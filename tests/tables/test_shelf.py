"""Picking rows, reshaping tables, and the shelf's promises to the rest of the program."""

import hashlib
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError
from tables.shelving import (
    date,
    flags,
    label,
    left_out,
    lines,
    names,
    number,
    refusal,
    request,
    said,
    saved,
    select,
    shelf,
    values,
)

from claimcheck.model.errors import InputError
from claimcheck.model.table_spec import TableSpec

CRIME = """\
town,day,year,code,n,people
Ash,12/31/2019,2019,01,10,1000
Elm,1/2/2020,2020,02,20,4000
Oak Hill,3/9/2020,2020,03,35,0
Yew,1/5/2021,2021,04,,500
"""


@pytest.mark.parametrize(
    ("where", "picked"),
    [
        ({"town": "ash"}, [10]),
        ({"town": ["Ash", "Elm"], "year": "2020"}, [20]),
        ({"town": {"not": ["Ash", "Elm"]}}, [35]),
        ({"town": {"contains": "hill"}}, [35]),
        ({"year": {"from": "2020", "to": "2020"}}, [20, 35]),
        ({"people": {"from": "1,000"}}, [10, 20]),
        ({"people": "1,000"}, [10]),
        ({"code": "2"}, [20]),
        ({"day": "2020-03-09"}, [35]),
        ({"day": "2020"}, [20, 35]),
        ({"day": {"to": "2020-01"}}, [10, 20]),
        ({"day": {"from": "3/1/2020"}}, [35]),
    ],
)
def test_where(where, picked):
    assert values(CRIME, "n", where=where) == picked


def test_every_mistake_is_reported_at_once_at_its_key():
    with pytest.raises(InputError) as caught:
        select(
            CRIME, number("peple"), label("town", "Ash", "Elmm"), where={"year": "2031", "q": "1"}
        )
    found = {problem.path[2:]: problem.remedy for problem in caught.value.problems}
    assert set(found) == {("value",), ("groups",), ("where", "year"), ("where", "q")}
    assert (found["value",], found["groups",]) == ('Did you mean "people"?', 'Did you mean "Elm"?')


def test_an_empty_group_or_selection_says_where_its_rows_went():
    assert 'no usable row has "Yew"' in refusal(CRIME, number("n"), label("town", "Ash", "Yew"))
    assert "4 not picked" in refusal(CRIME, number("n"), where={"year": {"from": "2030"}})
    assert "no order" in refusal(CRIME, number("n"), where={"town": {"from": "A"}})


def test_every_row_is_accounted_for_once():
    needs = (number("n"), label("town", "Yew", "Elm", must_hold=()))
    table = CRIME + "Yew,1/6/2021,2021,04,7,500\n,1/7/2021,2021,05,8,500\n"
    rows = select(table, *needs, where={"year": {"from": "2020"}}, exclude={"code": "03"})
    assert [(o.code, o.first_rows, o.lost) for o in rows.count.left_out] == [
        ("excluded", (4,), False),
        ("where", (2,), False),
        ("blank", (5,), True),
        ("blank", (7,), True),
    ]
    assert (rows.row_numbers.tolist(), rows.labels["town"].codes.tolist()) == ([3, 6], [1, 0])


def test_a_column_that_may_be_blank_keeps_its_rows():
    assert np.isnan(select(CRIME, number("n", may_be_blank=True)).numbers["n"][3])


def test_row_order_changes_nothing():
    rng = random.Random(2)
    body = [(rng.choice(["a", "A ", "b", "c"]), rng.choice([1, 2.5, 40, ""])) for _ in range(50)]
    found = set()
    for _ in range(5):
        rows = select(lines("g,x", rng.sample(body, len(body))), label("g"), number("x"))
        found.add(tuple(sorted(zip(names(rows, "g"), rows.numbers["x"], strict=True))))
    assert len(found) == 1


def test_derive_follows_the_rules_of_arithmetic():
    derive = {"rate": "n / people * 1,000", "odd one": "-(rate - 2 - 1) * -2 + [n] / 2 / 5"}
    rows = select(CRIME, number("odd one"), derive=derive)
    assert rows.numbers["odd one"].tolist() == [15, 6]
    assert left_out(rows) == {"blank": 1, "undefined": 1}


@pytest.mark.parametrize(
    "formula", ["__import__('os')", "n ** 2", "n +", "(n", "n) + (n", "log(n)", "n.real"]
)
def test_derive_is_only_arithmetic(formula):
    assert refusal(CRIME, number("n"), derive={"x": formula})


def test_derive_reports_the_cell_behind_it_and_never_takes_a_year_for_a_number():
    table = "town,2019,2020\nAsh,5,8\nElm,7,oops\nOak,2,3\n"
    assert "cell C3" in refusal(table, number("d"), derive={"d": "[2020] - [2019]"})
    assert "Write [2020] for the column" in refusal(table, number("d"), derive={"d": "2020 - 2019"})


def test_unpivot_keeps_each_cells_address():
    table = "town,2019,2020\nAsh,5,8\nElm,7,\nOak,2,oops\n"
    keys = {"unpivot": {"names": "year", "values": "n"}}
    rows = select(table, number("n"), date("year"), where={"town": ["Ash", "Elm"]}, **keys)
    assert rows.numbers["n"].tolist() == [5, 7, 8]
    assert rows.dates["year"].astype("M8[Y]").astype(str).tolist() == ["2019", "2019", "2020"]
    assert 'cell C4 (column "n")' in refusal(table, number("n"), **keys)


def test_join_reports_what_does_not_match(tmp_path):
    saved(tmp_path, "id,area\n1,2\n2,5\n9,7\n", "areas.csv")
    keys = {"join": {"file": "areas.csv", "on": {"code": "id"}}, "derive": {"d": "people / area"}}
    rows = select(saved(tmp_path, CRIME), number("d"), **keys)
    assert (rows.numbers["d"].tolist(), left_out(rows)) == ([500, 800], {"unmatched": 2})
    assert '2 rows of table.csv found no match in areas.csv, starting with "03"' in said(
        rows, "unmatched"
    )
    assert "1 row of areas.csv found no match" in said(rows, "unmatched")


def test_join_agrees_with_pandas_merge():
    rng = np.random.default_rng(4)
    left = pd.DataFrame({"a": rng.choice(list("pqrs"), 80), "b": rng.integers(0, 5, 80)})
    right = left.drop_duplicates().iloc[3:].assign(x=lambda frame: rng.normal(size=len(frame)))
    asked = request(number("x"))
    specs = [{"name": "left", "join": {"data": "right", "on": ["a", "b"]}}]
    rows = shelf(specs, asked, frames={"left": left, "right": right}).select(asked)
    assert rows.numbers["x"].tolist() == left.merge(right, how="left").x.dropna().tolist()


def test_a_join_may_not_multiply_rows_or_go_in_a_circle():
    join = {"csv": "town,x\nAsh,1\nash,2\n", "on": "town"}
    assert '"Ash" is also in row 3' in refusal(CRIME, number("x"), join=join)
    assert "joined to itself" in str(
        shelf([{"csv": CRIME, "join": {"data": "data", "on": "town"}}]).problems()
    )


@pytest.mark.parametrize(
    "name", ["../secret.csv", "..\\secret.csv", "link.csv", "ABSOLUTE", "C:\\a.csv"]
)
def test_nothing_outside_the_folder_is_read(name, tmp_path):
    secret = saved(tmp_path, CRIME, "secret.csv")
    (folder := tmp_path / "case").mkdir()
    (folder / "link.csv").symlink_to(secret)
    name = name.replace("ABSOLUTE", str(secret))
    specs = [name, {"name": "b", "csv": CRIME, "join": {"file": name, "on": "town"}}]
    problems = shelf(specs, folder=folder).problems()
    assert [problem.path for problem in problems] == [
        ("data", 0, "file"),
        ("data", 1, "join", 0, "file"),
    ]
    assert all("not a path inside" in problem.cause for problem in problems)


def test_sources_and_problems_cover_tables_that_no_check_uses(tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    saved(tmp_path / "data", CRIME, "crime.csv")
    monkeypatch.chdir(tmp_path)
    (source,) = shelf([{"file": "data\\crime.csv", "source": "Police"}]).sources()
    assert (source.name, source.rows, source.source) == ("crime", 4, "Police")
    assert source.sha256 == hashlib.sha256(CRIME.encode()).hexdigest()
    (problem,) = shelf(["data/crim.csv"]).problems()
    assert problem.remedy == 'Did you mean "crime.csv"?'


@pytest.mark.parametrize(
    "keys", [{"locale": "xx"}, {"dates": "soon"}, {"header": "40"}, {"merge": {"Q": "R"}},
             {"missing": {"q": "1"}}, {"exclude": {"town": "Fir"}}, {"unpivot": {}}],
)  # fmt: skip
def test_a_key_that_cannot_apply_is_reported_at_that_key(keys):
    (problem,) = shelf([{"csv": CRIME, **keys}]).problems()
    assert problem.path[:3] == ("data", 0, *keys)


@pytest.mark.parametrize(
    "keys", [{"rows": "9-2"}, {"header": "top"}, {"confirmed": "typo"}, {"join": {"on": "a"}},
             {"header": "4", "rows": "3-9"}],
)  # fmt: skip
def test_malformed_keys(keys):
    with pytest.raises(ValidationError):
        TableSpec.model_validate({"file": "a.csv", **keys})


def test_with_two_tables_a_check_must_say_which():
    both = shelf([{"name": "a", "csv": CRIME}, {"name": "b", "csv": "n\n1\n"}])
    assert both.select(request(number("n"), table="B")).numbers["n"].tolist() == [1]
    with pytest.raises(InputError, match="there are 2 tables"):
        both.select(request(number("n")))


def test_a_frame_reads_like_its_file_and_replaces_it():
    frame = pd.DataFrame(
        {
            "day": pd.to_datetime(["2020-01-02", "2020-03-09", None]),
            "n": pd.array([1, None, 3], "Int64"),
            "pay": ["$1,200", "5", None],
            "won": [True, False, True],
            2020: [2010.0, 2011.0, np.inf],
        },
        index=pd.Index(["Ash", "Elm", "Oak"], name="town"),
    )
    assert values(frame, "n", file="absent.csv") == [1, 3]
    assert values(frame, "pay", where={"day": {"to": "2020-02"}}) == [1200]
    assert names(select(frame, label("town"), where={"won": "true"}), "town") == ["Ash", "Oak"]
    assert values(frame, "n", where={"2020": "2010"}) == [1]
    assert 'row 3 (column "2020"): "infinity" is not a number' in refusal(frame, number("2020"))
    assert flags(select(frame, number("won"))) == {}
    assert frame[2020].iloc[2] == np.inf


def test_a_frames_fingerprint_follows_its_values():
    def sha(*cells):
        return shelf([], frames={"a": pd.DataFrame({"x": cells})}).sources()[0].sha256

    assert sha(1, 2) == sha(1.0, 2.0) != sha(2, 1)
    assert "not a pandas DataFrame" in str(shelf([], frames={"a": [1]}).problems())


def test_parquet(tmp_path):
    file = tmp_path / "table.parquet"
    pd.DataFrame(
        {"zip": ["01001", None, "01003"], "x": [1.234, 2, None], "tags": [[1], [], [2]]}
    ).to_parquet(file)
    rows = select(file, label("zip"), number("x"))
    assert (names(rows, "zip"), rows.numbers["x"].tolist()) == (["01001"], [1.234])


def test_a_small_csv_loads_no_heavy_library(tmp_path):
    script = (
        "import sys; from claimcheck.pipeline.inspecting import inspect_file;"
        "import claimcheck.tables; inspect_file(sys.argv[1]);"
        "print({'pandas', 'pyarrow', 'babel', 'python_calamine', 'scipy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, saved(tmp_path, CRIME)]
    assert subprocess.check_output(command, text=True).strip() == "set()"
