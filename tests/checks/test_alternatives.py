"""`alternatives`: every combination is a fork, is drawn, and counts. The data are invented."""

import numpy as np
import pytest
from cases import case, finding, refusal, results, table
from pytest import approx

ROWS = [
    (group, site, round(x + 3 * (group == "A"), 2), round(x - 3 * (group == "A"), 2), round(x, 2))
    for (group, site), sample in zip(
        [(g, s) for g in "AB" for s in ("north", "south")],
        np.random.default_rng(1).normal(size=(4, 15)),
        strict=True,
    )
    for x in sample
]


def study(**keys):
    check = {"kind": "compare", "value": "up", "group": "g", "groups": ["A", "B"]}
    data = table("g,site,up,down,flat", ROWS)
    return case(check | {"expect": "higher"} | keys, data=data, draws=999)


def alternatives(found):
    return {f["label"]: f for f in found["forks"] if f["choice"] == "alternatives"}


def test_each_combination_is_the_check_that_those_keys_would_give():
    choices = {"value": ["down", "up"], "where": [{"site": "north"}, {"site": "south"}]}
    forks = alternatives(finding(study(alternatives=choices)))
    assert len(forks) == 2 * 3 - 1
    alone = finding(study(value="down", where={"site": "south"}))
    fork = forks["Measuring down; only rows with site south"]
    assert (fork["value"], fork["p"]) == approx(
        (alone["quantities"]["difference"]["value"], alone["p"])
    )
    assert fork["outcome"] == "reversed"


def test_agreeing_alternatives_leave_a_claim_standing():
    found = results(study(alternatives={"where": [{"site": "north"}], "statistic": "median"}))
    assert found["verdict"]["rating"] == "holds"
    curve = found["findings"][0]["figures"][-1]
    assert curve["title"] == "All four ways to analyse it give the same answer"
    values = [specification["value"] for specification in curve["specifications"]]
    assert values == sorted(values)


def test_disagreeing_alternatives_make_it_fragile_and_lead_the_memo():
    found = results(study(alternatives={"value": ["down", "flat"]}))
    assert (found["verdict"]["rating"], found["verdict"]["rule"]) == ("fragile", "forks_disagree")
    assert found["findings"][0]["figures"][0]["type"] == "curve"


def test_an_impossible_combination_is_reported_not_dropped():
    choices = {"statistic": ["median"], "within": ["site"]}
    found = finding(study(alternatives=choices))
    assert len(alternatives(found)) == 2
    assert "One of the combinations" in found["flags"][-1]["text"]


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({"value": ["dwon"]}, 'Did you mean "down"?'),
        ({"valeu": ["down"]}, 'Did you mean "value"?'),
        ({"claimed": ["2"]}, "not a key that this check can vary"),
        ({"statistic": ["mode"]}, '"statistic" cannot be mode'),
        ({"tried": list(range(2, 102)), "scale": list(range(2, 102))}, "10,201 combinations"),
    ],
)
def test_bad_alternatives_are_refused(choices, said):
    assert said in refusal(study(alternatives=choices))


def test_page_one_says_when_fair_choices_go_both_ways():
    found = results(study(value="down", alternatives={"value": ["up"], "within": [None]}))
    assert found["verdict"]["rating"] == "contradicted"
    assert "both directions" in found["verdict"]["reasons"][0]["text"]
