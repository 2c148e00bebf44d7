import numpy as np
import pytest
from cases import case, example, finding, flag_codes, forks, made, refusal, results, table, value
from pytest import approx

from claimcheck.checks.prediction import Prediction
from claimcheck.stats.skill import naive_forecasts
from claimcheck.tables.profile import ColumnProfile

RNG = np.random.default_rng(5)
SIGNAL, NOISE = RNG.normal(size=(2, 48))
YEARS = 1970 + np.arange(48)


def model(columns, claim="The model predicts it.", **keys):
    data = table(",".join(columns), zip(*columns.values(), strict=True))
    return case({"kind": "prediction", "actual": "y"} | keys, data=data, claim=claim)


def test_skill_is_the_usual_r_squared_against_the_average():
    """By hand: squared misses of 1 + 0 + 1 + 4 + 0, against 40 about the mean."""
    found = finding(model({"y": [2, 4, 6, 8, 10], "p": [3, 4, 5, 10, 10]}, predicted="p"))
    assert value(found, "skill") == approx(1 - 6 / 40)
    assert "taken_on_trust" in flag_codes(found)


def test_the_simple_rules_use_only_the_past():
    rules = naive_forecasts(np.array([1.0, 3, 8, 4, 9]), np.arange(5.0), 2)
    assert rules["last"][1:] == approx([1, 3, 8, 4])
    assert rules["average"][1:] == approx([1, 2, 4, 4])
    assert rules["season"][2:] == approx([1, 3, 8])
    assert rules["trend"][4] == approx(np.polyval(np.polyfit(range(4), [1, 3, 8, 4], 1), 4))


def test_a_model_that_fits_and_then_fails():
    memo = example("flu-searches").to_dict()
    found = memo["findings"][0]
    assert value(found, "fitted_r") == approx(0.98, abs=0.005) and value(found, "skill") < 0
    assert (memo["verdict"]["number"], memo["verdict"]["rating"]) == ("right", "contradicted")


@pytest.mark.parametrize("keys", [{}, {"time": "t"}, {"time": "t", "launched": "1995"}])
def test_a_real_predictor_is_published(keys):
    columns = {"y": 4 * SIGNAL + NOISE, "x": SIGNAL, "side": ["a", "b"] * 24, "t": YEARS}
    memo = results(model(columns, predictors=["x", "side"], lineup=True, **keys))
    assert memo["verdict"]["action"] == "publish"
    assert forks(memo["findings"][0])["shuffled"]["outcome"] != "present"


def test_more_predictors_than_rows_fit_perfectly_and_predict_nothing():
    inputs = {f"x{at}": RNG.normal(size=20) for at in range(30)}
    found = finding(model({"y": NOISE[:20]} | inputs, predictors=list(inputs)))
    assert (value(found, "fitted_r"), found["outcome"]) == (approx(1), "unclear")
    assert "more_predictors_than_rows" in flag_codes(found)


def test_following_the_trend_is_no_skill():
    columns = {"y": YEARS + NOISE, "x": YEARS + SIGNAL, "t": YEARS}
    assert finding(model(columns, predictors="x", time="t"))["outcome"] != "present"


def test_what_comes_after_the_launch_is_not_learnt_from():
    flipped = np.where(YEARS < 1990, 1, -1) * SIGNAL + NOISE / 9
    a_case = model({"y": flipped, "x": SIGNAL, "t": YEARS}, predictors="x", time="t", launched=1990)
    found = finding(a_case)
    assert value(found, "fitted_r") > 0.95 and value(found, "r") < -0.95


@pytest.mark.parametrize(
    ("claim", "rating"),
    [("The model cannot predict it.", "contradicted"), ("It is 97% accurate.", "overstated")],
)
def test_the_claims_own_words(claim, rating):
    a_case = model({"y": 4 * SIGNAL + NOISE, "p": 4 * SIGNAL}, claim, predicted="p")
    assert results(a_case)["verdict"]["rating"] == rating


def test_perfect_predictions_and_the_average_itself():
    assert value(finding(model({"y": SIGNAL, "p": SIGNAL}, predicted="p")), "skill") == approx(1)
    assert finding(model({"y": [1, 2, 6], "p": [3, 3, 3]}, predicted="p"))["p"] == 1


@pytest.mark.parametrize("seed", range(3))
def test_units_change_nothing(seed):
    one, other = (finding(made("prediction", seed, scale=scale)) for scale in (1, 1000))
    assert (other["p"], value(other, "skill")) == approx((one["p"], value(one, "skill")))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "what does the predicting"),
        ({"predictors": "same"}, "the same in every row"),
        ({"predicted": "x", "actual": "same"}, "nothing to predict"),
        ({"predicted": "x", "launched": 1990}, 'Add "time"'),
        ({"predicted": "x", "time": "t", "launched": 2030}, "at least 3 periods"),
        ({"predictors": "x", "time": "t", "launched": 1972}, "8 periods before"),
        ({"predictors": "y"}, "predict itself"),
    ],
)
def test_refusals(keys, words):
    assert words in refusal(model({"y": NOISE, "x": SIGNAL, "t": YEARS, "same": [1] * 48}, **keys))


def test_a_first_guess_takes_the_forecast_as_given():
    columns = [ColumnProfile(name, "number", 9, 0, 0, 9) for name in ("actual", "rain", "model")]
    assert next(Prediction.starters(columns)) == {"actual": "actual", "predicted": "model"}
