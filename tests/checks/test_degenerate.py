"""Every kind, given a spoilt table or odd keys, ends in an answer or a clear error.

FUZZ=20 runs twenty times as many cases.
"""

import json
import os
import re

import numpy as np
import pytest
from cases import made

import claimcheck
from claimcheck.checks import KINDS

ROUNDS = int(os.environ.get("FUZZ", "1"))
NUMBER = re.compile(r"-?\d+(\.\d+)?(e-?\d+)?")


def in_a_column(change):
    def spoil(rows, rng):
        numeric = [at for at, cell in enumerate(rows[0]) if NUMBER.fullmatch(cell)]
        at = rng.choice(numeric or len(rows[0]))
        column = change([row[at] for row in rows], rng)
        return [[*row[:at], cell, *row[at + 1 :]] for row, cell in zip(rows, column, strict=True)]

    return spoil


def in_one_cell(text):
    def change(cells, rng):
        cells[rng.choice([0, -1, rng.integers(len(cells))])] = text
        return cells

    return in_a_column(change)


def times(factor):
    def change(cells, rng):
        return [f"{float(c) * factor:.15g}" if NUMBER.fullmatch(c) else c for c in cells]

    return in_a_column(change)


SPOILERS = {
    "no rows": lambda rows, rng: [],
    "one row": lambda rows, rng: rows[:1],
    "two rows": lambda rows, rng: [rows[0], rows[-1]],
    "a few rows": lambda rows, rng: rows[:: max(1, len(rows) // 4)],
    "one row over and over": lambda rows, rng: rows[:1] * 12,
    "every row twice": lambda rows, rng: rows * 2,
    "a constant": in_a_column(lambda cells, rng: [cells[0]] * len(cells)),
    "all but one the same": in_a_column(
        lambda cells, rng: [cells[0]] * len(cells[1:]) + cells[-1:]
    ),
    "half blank": in_a_column(lambda cells, rng: [c if rng.random() < 0.5 else "" for c in cells]),
    "zeros": times(0),
    "negative": times(-1),
    "huge": times(1e12),
    "tiny": times(1e-12),
    "one zero": in_one_cell("0"),
    "one below zero": in_one_cell("-1"),
    "one outlier": in_one_cell("99999999999"),
}


def spoilt(kind, seed, spoil):
    a_case, rng = made(kind, seed), np.random.default_rng(seed)
    data = a_case.get("data", [])
    tables = list(data) if isinstance(data, list) else [data]
    if not tables:
        return None
    at = rng.integers(len(tables))
    header, *lines = tables[at]["csv"].splitlines()
    rows = spoil([line.split(",") for line in lines], rng)
    tables[at] = tables[at] | {"csv": "\n".join([header, *map(",".join, rows)]) + "\n"}
    return a_case | {"data": tables}


def texts_in(item):
    if isinstance(item, dict | list):
        for inner in item.values() if isinstance(item, dict) else item:
            yield from texts_in(inner)
    elif isinstance(item, str):
        yield item


def assert_answered_or_refused(a_case):
    try:
        memo = claimcheck.evaluate(a_case)
    except claimcheck.InputError as error:
        assert all(problem.cause and problem.place for problem in error.problems)
        return
    found = json.loads(json.dumps(memo.to_dict(), allow_nan=False))
    assert [t for t in texts_in(found) if re.search(r"\b(nan|NaN|inf|Infinity)\b", t)] == []
    main = found["findings"][0]
    assert main["p"] is None or 0 < main["p"] <= 1
    assert (
        main["rows"]["used"] + sum(r["count"] for r in main["rows"]["left_out"])
        == (main["rows"]["read"])
    )
    assert ROUNDS == 1 or memo.html


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("fault", SPOILERS)
def test_a_spoilt_table_gets_an_answer_or_a_clear_error(kind, fault):
    first = list(SPOILERS).index(fault)
    for seed in range(first, first + ROUNDS):
        if (a_case := spoilt(kind, seed, SPOILERS[fault])) is None:
            return
        assert_answered_or_refused(a_case)


COMMON_KEYS = {
    "claimed": ["0", "1", "-5", "2x", "0x", "43%", "-100%", "3 points", "1 in 8", "$1.2 billion"],
    "expect": ["higher", "lower", "different", "same", "chance"],
    "matters": ["10%", "2x", "3 points", "0.5", "1 in 100", "1e9"],
    "tried": [3, 10**9],
    "planned": [True],
    "lineup": [True],
    "combine": ["sum", "mean"],
    "scale": [1000, 1e-9],
    "out_of": [1, 1000],
    "unit": ["$", "%", "kg"],
    "design": ["records", "sample", "randomized"],
    "alternatives": [{"tried": [2]}, {"scale": [10], "planned": [True]}, {"scale": [10, 100]}],
}


@pytest.mark.parametrize("kind", KINDS)
def test_any_mix_of_the_common_keys_gets_an_answer_or_a_clear_error(kind):
    for seed in range(6 * ROUNDS):
        rng = np.random.default_rng(seed)
        names = rng.choice(list(COMMON_KEYS), 2, replace=False).tolist()
        keys = {name: COMMON_KEYS[name][rng.integers(len(COMMON_KEYS[name]))] for name in names}
        assert_answered_or_refused(made(kind, seed, **keys))
