"""Short ways to ask a shelf for rows."""

import pytest
from pydantic import TypeAdapter

from claimcheck.model.errors import InputError
from claimcheck.model.rows import Need, Request
from claimcheck.model.table_spec import TableSpec, Where
from claimcheck.render.house_rules import load_rules
from claimcheck.tables import Shelf

THRESHOLDS = load_rules(None).thresholds
_WHERE = TypeAdapter(Where)


def number(column, **more):
    return Need("value", column, "number", **more)


def count(column):
    return Need("events", column, "count")


def label(column, *only, **more):
    return Need("group", column, "label", only, labels_key="groups", **more)


def date(column, *must_hold):
    return Need("time", column, "date", must_hold=must_hold)


def request(*needs, where=None, table=None):
    return Request(table, needs, _WHERE.validate_python(where or {}), ("checks", 0))


def shelf(specs, *requests, folder=None, frames=None):
    specs = [TableSpec.model_validate(spec) for spec in specs]
    return Shelf(
        specs, folder=folder, frames=frames or {}, requests=requests, thresholds=THRESHOLDS
    )


def select(table, *needs, where=None, **keys):
    """`table` is inline text, a path or a DataFrame."""
    asked = request(*needs, where=where)
    if isinstance(table, str):
        return shelf([{"csv": table, **keys}], asked).select(asked)
    if hasattr(table, "iloc"):
        return shelf([{"name": "frame", **keys}], asked, frames={"frame": table}).select(asked)
    return shelf([{"file": table.name, **keys}], asked, folder=table.parent).select(asked)


def values(table, column, *needs, **keys):
    return select(table, number(column), *needs, **keys).numbers[column].tolist()


def days(table, column, **keys):
    return [str(day) for day in select(table, date(column), **keys).dates[column]]


def names(rows, column):
    labels = rows.labels[column]
    return [labels.names[code] for code in labels.codes]


def refusal(table, *needs, **keys):
    with pytest.raises(InputError) as caught:
        select(table, *needs, **keys)
    return str(caught.value)


def left_out(rows):
    assert rows.count.read == rows.count.used + sum(out.count for out in rows.count.left_out)
    return {out.code: out.count for out in rows.count.left_out}


def flags(rows):
    return {flag.code: flag.severity for flag in rows.flags}


def said(rows, code):
    return " ".join(flag.text for flag in rows.flags if flag.code == code)


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def one_column(*cells, separator="\t"):
    return f"id{separator}x\n" + "".join(f"{n}{separator}{c}\n" for n, c in enumerate(cells, 1))


def saved(folder, content, name="table.csv"):
    file = folder / name
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file
