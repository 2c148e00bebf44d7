import pytest
from cases import case, example, finding, flag_codes, limits, refusal, results, table, value
from pytest import approx

from claimcheck.checks.reweight import Reweight
from claimcheck.tables.profile import ColumnProfile

# Area, age, how many were asked, how many of them said yes, and the population.
CELLS = [
    ("North", "Young", 200, 160, 1000),
    ("North", "Old", 100, 40, 3000),
    ("South", "Young", 200, 140, 1000),
    ("South", "Old", 100, 20, 4000),
    ("East", "Young", 3, 3, 500),
    ("East", "Old", 1, 1, 500),
]
AREAS = table("area,vote,coast", [("North", 0.6, "a"), ("South", 0.4, "b"), ("East", 0.5, "a")])
JOIN = {"join": {"data": "areas", "on": "area"}}


def survey(cells=CELLS, more=(), claim="It was estimated.", sample=(), census=(), **keys):
    rows = [(area, age, int(at < yes)) for area, age, n, yes, _ in cells for at in range(n)]
    people = [(area, age, size) for area, age, _, _, size in cells]
    data = [
        table("area,age,agrees", [*rows, *more]) | {"name": "sample"} | dict(sample),
        table("area,age,n", people) | {"name": "census"} | dict(census),
        AREAS | {"name": "areas"},
    ]
    check = {"kind": "reweight", "outcome": "agrees", "by": "age", "population": "census"}
    return case(check | {"size": "n"} | keys, data=data, claim=claim)


def test_plain_weighting_by_hand():
    found = finding(survey())
    assert found["method"] == "post_stratified" and found["p"] is None
    assert value(found, "share") == approx(0.25 * 303 / 403 + 0.75 * 61 / 201)
    assert value(found, "raw_share") == approx(364 / 604)


def test_where_narrows_the_population_too():
    assert value(finding(survey(where={"area": "South"})), "share") == approx(0.2 * 0.7 + 0.8 * 0.2)


def test_a_small_area_borrows_from_the_rest():
    small, large = (finding(survey(area="area", subject=name)) for name in ("east", "North"))
    assert value(small, "raw_share") == 1 and 0.5 < value(small, "share") < 0.8
    assert value(large, "share") == approx(0.25 * 0.8 + 0.75 * 0.4, abs=0.02)


@pytest.mark.parametrize(
    "keys",
    [
        {"predictors": ["vote", "coast"]},
        {"predictors": ["vote", "coast"], "sample": JOIN},
        {"predictors": ["vote", "coast"], "census": JOIN, "data": "sample"},
        {"predictors": ["vote", "coast"], "sample": JOIN, "census": JOIN},
        {"by": ["area", "age"]},
        {"by": ["area", "age"], "area": None},
    ],
)
def test_every_natural_way_to_write_it_gives_one_answer(keys):
    usual = {"area": "area", "subject": "East", "predictors": "areas"}
    expected = value(finding(survey(**usual)), "share")
    assert value(finding(survey(**usual | keys)), "share") == approx(expected, abs=1e-4)


def test_the_lopsided_example_recovers_the_simulated_share():
    memo = example("lopsided-survey").to_dict()
    low, high = limits(memo["findings"][0], "share")
    assert low < 0.472 < high < 0.6 < value(memo["findings"][0], "raw_share")
    assert memo["verdict"]["rating"] == "contradicted"


@pytest.mark.parametrize(
    ("claim", "keys", "rating"),
    [
        ("42% of adults agree.", {"claimed": "42%"}, "holds"),
        ("60% of adults agree.", {"claimed": "60%"}, "contradicted"),
        ("60% of adults agree.", {"claimed": "60%", "method": "raw"}, "contradicted"),
        ("Most adults agree.", {}, "contradicted"),
        ("58% of adults oppose it.", {"claimed": "58%"}, "holds"),
        ("Most adults oppose it.", {}, "holds"),
        ("Most adults agree that it should not close.", {}, "contradicted"),
        ("Most adults do not agree.", {}, "holds"),
        ("Most in the North agree.", {"area": "area", "subject": "North"}, "unproven"),
    ],
)
def test_verdicts(claim, keys, rating):
    assert results(survey(claim=claim, **keys))["verdict"]["rating"] == rating


def test_a_cell_with_no_population_has_no_weight():
    found = finding(survey([*CELLS[:-1], ("East", "Old", 1, 1, 0)], area="area"))
    assert "cell_not_in_population" in flag_codes(found)


def test_an_area_outside_the_population_is_left_out_and_counted():
    found = finding(survey(more=[("West", "Old", 1)] * 5, area="area"))
    assert (found["rows"]["read"], found["rows"]["used"]) == (609, 604)
    assert value(found, "share") == approx(value(finding(survey(area="area")), "share"))


def test_a_group_that_nobody_answered_from_is_fragile():
    cells = [*CELLS, ("North", "Middle", 0, 0, 4000)]
    assert results(survey(cells))["verdict"]["rule"] == "nobody_asked"


def test_a_unanimous_sample_still_has_a_range():
    low, high = limits(finding(survey([(*c[:3], 0, c[4]) for c in CELLS])), "share")
    assert 0 < low < 0.001 < high < 0.05


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"more": [("North", "Olde", 1)]}, 'Did you mean "Old"?'),
        ({"more": [("North", "Old", 2)]}, "event"),
        ({"area": "area", "subject": "Norht"}, 'Did you mean "North"?'),
        ({"population": "censsu"}, 'Did you mean "census"?'),
        ({"cells": [("North", "Old", 5, 1, -3)]}, "none below zero"),
        (
            {"area": "area", "predictors": "vote", "cells": [*CELLS, ("West", "Old", 1, 1, 9)]},
            "West",
        ),
        ({"lineup": True}, "does not apply"),
    ],
)
def test_refusals(keys, words):
    assert words in refusal(survey(**keys))


@pytest.mark.parametrize(
    ("claim", "keys", "rating"),
    [
        ("42% oppose it.", {"claimed": "42%"}, "contradicted"),
        ("42% say they oppose it.", {}, "contradicted"),
        ("58% oppose it.", {"claimed": "58%"}, "holds"),
        ("42% oppose it.", {"label": "oppose it"}, "holds"),
        ("Against expectations, 42% agree.", {}, "holds"),
    ],
)
def test_the_share_for_is_not_the_share_against(claim, keys, rating):
    """By hand, the young agree at 303/403 and the old at 61/201, which weights to 41.5%."""
    assert results(survey(claim=claim, **keys))["verdict"]["rating"] == rating


def test_a_first_guess_finds_the_answers_and_the_traits():
    distinct = {"id": 900, "age": 4, "agrees": 2}
    columns = [ColumnProfile(name, "label", 900, 0, 0, n) for name, n in distinct.items()]
    assert next(Reweight.starters(columns)) == {"outcome": "agrees", "by": ["age"]}
