"""The timing of trades. Every price and trade is simulated."""

import numpy as np
import pytest
from cases import case, example, finding, flag_codes, forks, refusal, results, table, value
from pytest import approx

DAYS = np.busday_offset("2023-01-02", np.arange(300))
CLOSES = (50 * np.exp(np.random.default_rng(1).normal(0, 0.02, 300).cumsum())).round(2)
RISES = CLOSES[10:] / CLOSES[:-10] - 1
BEST = [start + int(RISES[start : start + 25].argmax()) for start in range(0, 280, 35)]


def trading(rows, closes=CLOSES, header="who,date", prices=(), **keys):
    check = {"kind": "timing", "data": "trades", "who": "who", "date": "date", "window": 10}
    check["prices"] = {"data": "prices", "date": "date", "price": "close", **dict(prices)}
    newest_first = list(zip(DAYS, closes, strict=True))[::-1]
    data = [
        table(header, rows) | {"name": "trades"},
        table("date,close", newest_first) | {"name": "prices"},
    ]
    return case(check | keys, data=data)


def on(days, *more):
    return [("Invented-1", DAYS[day], *more) for day in days]


def test_the_example_finds_the_planted_executives_and_accuses_nobody():
    memo = example("executives").to_dict()
    found, wording = memo["findings"][0], memo["wording"]
    assert found["flagged"] == ["Executive A", "Executive B", "Executive C"]
    assert (memo["verdict"]["rating"], memo["verdict"]["rule"]) == ("overstated", "wrongdoing")
    assert "good luck" in wording["headline"] and "legal read" in memo["legal_read"]
    assert any("insider trading" in avoid["words"] for avoid in wording["avoid"])
    assert {"preset_plan", "blackout", "dips"} <= {rival["id"] for rival in found["rivals"]}


def test_well_timed_purchases_hold_and_the_same_days_as_sales_do_not():
    claim = {"claim": "The purchases were better timed than luck can explain."}
    memo = results(trading(on(BEST)) | claim)
    assert value(memo["findings"][0], "gain") == approx(RISES[BEST].mean())
    assert memo["verdict"]["action"] == "publish"
    for sold in (
        trading(on(BEST), side="sale"),
        trading(on(BEST, "S - Sale"), header="who,date,code", side="code"),
    ):
        found = finding(sold)
        assert (value(found, "gain"), found["outcome"]) == (approx(-RISES[BEST].mean()), "unclear")


def test_one_burst_is_one_stroke_of_luck_and_clears_nobody():
    memo = results(trading(on([int(np.argsort(RISES)[-55])] * 8)))
    found = memo["findings"][0]
    assert found["outcome"] == "unclear" and "clears nobody" in memo["wording"]["caveat"]
    random_dates = forks(found)["random_dates"]
    assert (random_dates["outcome"], random_dates["votes"]) == ("present", False)


def test_blackouts_can_explain_the_luck():
    ends = zip([-1, *BEST], [*BEST, 300], strict=True)
    closed = [{"from": str(DAYS[a + 1]), "to": str(DAYS[b - 1])} for a, b in ends if b - a > 1]
    assert finding(trading(on(BEST), blackout=closed))["outcome"] == "unclear"


def test_trades_on_days_with_no_price_are_moved_or_counted_as_left_out():
    saturday, too_early, too_late = DAYS[4] + 1, "2020-01-01", DAYS[-3]
    found = finding(trading([("Invented-1", day) for day in (saturday, too_early, too_late)]))
    assert value(found, "gain") == approx(RISES[5])
    assert [(left["code"], left["first_rows"]) for left in found["rows"]["left_out"]] == [
        ("no_price", [3]),
        ("too_late", [4]),
    ]
    assert found["rows"]["used"] == 1 and "market_shut" in flag_codes(found)


def test_a_split_is_refused_after_a_trade_and_ignored_elsewhere():
    split = np.where(np.arange(300) < 150, 2 * CLOSES, CLOSES)
    assert "stock split" in refusal(trading(on([145]), split))
    real = finding(trading(on([145]), split, prices={"adjusted": True}))
    assert value(real, "gain") == approx((1 + RISES[145]) / 2 - 1)
    found = finding(trading(on([20, 200]), split))
    assert "possible_split" in flag_codes(found)
    assert found["p"] == approx(finding(trading(on([20, 200])))["p"], abs=0.01)


@pytest.mark.parametrize(
    ("a_case", "words"),
    [
        (trading([("Invented-1", "2019-05-06")]), "no trade has a price"),
        (trading([("Invented-1", "2023-03")]), "dated by month"),
        (trading(on([5], "gift"), header="who,date,code", side="code"), "buy or sell"),
        (trading(on([5]), CLOSES - 50), "which is no price"),
        (trading(on([5], "X") + on([6], "Y"), header="who,date,t", ticker="t"), "several stocks"),
        (trading(on([5]), expect="lower"), "more than luck would give"),
    ],
)
def test_bad_input_is_refused(a_case, words):
    assert words in refusal(a_case)


@pytest.mark.parametrize("claimed", ["1", f"{100 * RISES[BEST].mean():.1f}%"])
def test_a_bare_figure_can_be_about_those_who_stand_out(claimed):
    others = [("Invented-2", DAYS[day]) for day in range(7, 280, 30)]
    assert results(trading(on(BEST) + others, claimed=claimed))["verdict"]["number"] == "right"
