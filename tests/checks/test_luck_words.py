"""Ruling out luck earns "publish" only for a sentence that says no more. All are invented."""

import pytest
from cases import results, table

ROWS = [(f"P{n}", int(at >= (19 if n == 1 else 6)), 0.7) for n in range(9) for at in range(20)]
UPSETS = {
    "checks": [{"kind": "upsets", "who": "player", "won": "won", "probability": "chance"}],
    "data": table("player,won,chance", ROWS),
}
# 0.2 ** 30 is 1 in 9.3e20.
MATCH = {"kind": "coincidence", "chance": "20%", "trials": 30, "at_least": 30, "opportunities": 1}


@pytest.mark.parametrize(
    ("claim", "rating"),
    [
        ("One player lost too many that he should have won.", "holds"),
        ("One player's losses are hard to explain by bad luck.", "holds"),
        ("One player took a dive.", "overstated"),
        ("One player lost too often: he is working for gamblers.", "overstated"),
        ("One player lost matches for money.", "overstated"),
        ("One player lost at the request of a betting ring.", "overstated"),
        ("One player chose to lose.", "overstated"),
        ("One player won far more matches than the odds predicted.", "overstated"),
        ("No player lost more often than the odds predicted.", "contradicted"),
    ],
)
def test_a_claim_must_describe_the_figures(claim, rating):
    assert results(UPSETS | {"claim": claim})["verdict"]["rating"] == rating


@pytest.mark.parametrize(
    ("odds", "keys", "rule"),
    [
        ("1 in 100", {}, "odds_far_off"),
        ("long", {"claimed": "1 in 100"}, "odds_far_off"),
        ("long", {"claimed": "1 in 1e30"}, "odds_far_off"),
        ("long", {"claimed": "1 in 2.666e21"}, "holds"),
        ("less than 1 in a million", {}, "holds"),
    ],
)
def test_odds_that_are_far_off_are_reworded_but_never_wrong(odds, keys, rule):
    a_case = {"claim": f"The odds of such a match are {odds}.", "checks": [MATCH | keys]}
    verdict = results(a_case)["verdict"]
    assert (verdict["rule"], verdict["number"] == "wrong") == (rule, False)
