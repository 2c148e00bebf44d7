import json

import pytest
import typer
from ruamel.yaml import YAML
from tables.shelving import number, request, saved, shelf
from typer.testing import CliRunner

from claimcheck.cli.inspect import inspect
from claimcheck.model.errors import InputError
from claimcheck.pipeline.inspecting import data_block, inspect_file

TABLE = """\
Staff list

zip,team,year,hired,days,pay,spare
01001,Red,2019,2020-01-15,3,10.5,
01002,red,2020,2020-02-03,4,-,
01003,Blue,2021,2020-02-05,Suppressed,12,
"""


def run(*arguments):
    app = typer.Typer()
    app.command()(inspect)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_each_column_gets_a_type(tmp_path):
    found = inspect_file(saved(tmp_path, TABLE))
    assert (found.keys, found.rows) == ({"file": "table.csv"}, 3)
    types = [column.type for column in found.columns]
    assert types == ["label", "label", "date", "date", "count", "number", "empty"]
    assert (found.columns[1].distinct, found.columns[1].top) == (2, (("Red", 2), ("Blue", 1)))


def test_the_report_shows_the_reading_the_audit_and_what_to_settle(tmp_path):
    file = saved(tmp_path, TABLE)
    output = run(file)
    assert "The header is row 3." in output
    assert "2 values from 3 to 4; 1 suppressed" in output
    assert "Red and red were read as one group" in output
    assert 'cell F5 (column "pay"): "-" means zero in some tables' in output
    assert run(file, "--zero", "-").endswith("data:\n  file: table.csv\n  zero: ['-']\n")
    assert json.loads(run(file, "--json"))["rows"] == 3


def test_cells_are_printed_as_text(tmp_path):
    output = run(saved(tmp_path, "a\x1b[2J,x\n[bold]b\x1b]0;t\x07,1\n"))
    assert "[bold]b" in output
    assert not set(output) & {"\x1b", "\x07"}


@pytest.mark.parametrize("name", ["a b.csv", "#1: [x].csv", "it's é.csv", "- a.csv", "a\u2028.csv"])
def test_the_block_pastes_and_reads(name, tmp_path):
    block = data_block(inspect_file(saved(tmp_path, "5\n7\n", name)).keys)
    keys = YAML(typ="base", pure=True).load(block)["data"]
    asked = request(number("column A"))
    assert shelf([keys], asked, folder=tmp_path).select(asked).numbers["column A"].tolist() == [
        5,
        7,
    ]


def test_bad_options_and_missing_files_are_plain_mistakes(tmp_path):
    with pytest.raises(InputError, match='--header: "top" is not a row'):
        inspect_file(saved(tmp_path, TABLE), header="top")
    with pytest.raises(InputError, match="there is no file"):
        inspect_file(tmp_path / "absent.csv")
