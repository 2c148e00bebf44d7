"""Upsets. Every match is invented."""

import pytest
from cases import case, example, finding, flag_codes, forks, refusal, results, table, value
from pytest import approx
from scipy import stats


def season(records, header="chance", **keys):
    """`records` gives each player's losses, matches, and the other cells of every row."""
    rows = [
        (name, "L" if match < lost else "W", *cells)
        for name, (lost, played, *cells) in records.items()
        for match in range(played)
    ]
    check = {"kind": "upsets", "who": "player", "won": "won"}
    by = {} if "odds" in keys else {"probability": "chance"}
    return case(check | by | keys, data=table(f"player,won,{header}", rows))


def test_the_list_shrinks_under_the_median_bookmaker():
    memo = example("tennis").to_dict()
    found = memo["findings"][0]
    assert (found["flagged"], forks(found)["largest"]["quantities"]["flagged"]) == (["Player A"], 4)
    assert (memo["verdict"]["rating"], memo["verdict"]["rule"]) == ("fragile", "list_shrinks")


@pytest.mark.parametrize(("chance", "keys"), [(0.7, {}), ("70%", {}), (70, {"scale": 0.01})])
def test_equal_chances_give_the_binomial_tail_allowing_for_everyone(chance, keys):
    records = {"Ames": (16, 20, chance), "Bell": (6, 20, chance), "Cole": (5, 20, chance)}
    found = finding(season(records, subject="Ames", **keys))
    assert found["p"] == approx(3 * stats.binom.sf(15, 20, 0.3))
    assert value(found, "excess_losses") == approx(10)


def test_tried_allows_for_players_who_are_not_in_the_table():
    found = finding(season({"Ames": (12, 20, 0.7)}, tried=1500))
    assert (found["p"], found["flagged"]) == (1, [])


def test_a_strong_record_is_published_with_a_legal_read():
    claim = {"claim": "One player lost more matches than bad luck can explain."}
    memo = results(season({"Ames": (30, 40, 0.7), "Bell": (11, 40, 0.7)}) | claim)
    assert memo["verdict"]["action"] == "publish" and memo["legal_read"]
    assert "anything wrong" in memo["wording"]["caveat"]


@pytest.mark.parametrize(
    ("claim", "rule"),
    [
        ("One of the three players lost too often.", "holds"),
        ("Two players lost too often.", "list_shrinks"),
        ("Bell lost too often.", "another_name"),
        ("Most players lost too often.", "says_more"),
        ("A player knew that he would lose.", "says_more"),
        ("One player threw matches.", "wrongdoing"),
        ("The losses were just bad luck.", "opposite_outcome"),
        ("The losses were not just bad luck.", "holds"),
    ],
)
def test_one_bad_record_supports_only_a_claim_of_one_bad_record(claim, rule):
    records = {"Ames": (30, 40, 0.7), "Bell": (17, 40, 0.7), "Cole": (11, 40, 0.7)}
    assert results(season(records) | {"claim": claim})["verdict"]["rule"] == rule


@pytest.mark.parametrize(
    ("claim", "rating"), [("It could be luck.", "holds"), ("It was just bad luck.", "overstated")]
)
def test_an_ordinary_record_clears_nobody(claim, rating):
    assert results(season({"Ames": (7, 20, 0.7)}) | {"claim": claim})["verdict"]["rating"] == rating


def test_a_crowd_can_beat_chance_with_nobody_flagged():
    records = {f"Invented-{at}": (10 if at < 9 else 6, 20, 0.7) for at in range(20)}
    found = finding(season(records))
    assert (found["outcome"], found["flagged"], value(found, "lucky")) == ("present", [], 9)
    assert value(found, "expected_lucky") == approx(20 * stats.binom.sf(9, 20, 0.3))


@pytest.mark.parametrize("odds", [(1.25, 3.75), (-400, 275)])
def test_the_bookmakers_margin_is_taken_out(odds):
    found = finding(
        season(
            {"Ames": (9, 20, *odds), "Bell": (9, 20, *odds[::-1])},
            "own,other",
            odds="own",
            opponent_odds="other",
            subject="Ames",
        )
    )
    assert value(found, "expected_losses") == approx(20 * 0.25)


def test_a_margin_is_assumed_where_the_odds_do_not_show_it():
    found = finding(season({"Ames": (9, 20, 1.25)}, "own", odds="own"))
    assert value(found, "expected_losses") == approx(20 * (1 - 0.8 / 1.05))
    assert "margin_assumed" in flag_codes(found)


def test_losses_that_the_closing_odds_foresaw_are_fragile():
    records = {"Ames": (24, 30, 1.4, 4.0), "Bell": (9, 30, 1.4, 1.45), "Cole": (2, 3, 1.4, 4.0)}
    keys = {"odds": "first", "closing_odds": "last", "moved": "10 points", "at_least": 10}
    memo = results(season(records, "first,last", **keys))
    assert memo["findings"][0]["rows"]["used"] == 30
    assert (memo["verdict"]["rating"], memo["verdict"]["rule"]) == ("fragile", "forks_disagree")


@pytest.mark.parametrize(
    ("a_case", "words"),
    [
        (season({"Ames": (1, 2, 1.2)}), "not a probability from 0 to 1"),
        (season({"Ames": (1, 2, -0.1)}), "not a probability from 0 to 1"),
        (season({"Ames": (1, 2, 0.6)}, odds="chance"), "which is not odds"),
        (season({"Ames": (1, 2, 0.6)}, won="chance"), "yes or no"),
        (season({"Ames": (1, 2, 0.6)}, moved="10 points"), "closing_odds"),
        (season({"Ames": (1, 2, 0.6)}, at_least=5), "5 or more matches"),
    ],
)
def test_bad_input_is_refused(a_case, words):
    assert words in refusal(a_case)
