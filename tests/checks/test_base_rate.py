"""Teaching examples from Spiegelhalter, Stray and Winstein, recomputed as fractions."""

import pytest
from cases import case, example, finding, flag_codes, refusal, results, value
from pytest import approx

DOPING = {"prior": "1 in 50", "sensitivity": "95%", "false_positive_rate": "5%"}
GOOD_TEST = {"prior": "30%", "sensitivity": "99%", "specificity": "99.9%"}
RARE = {"prior": "1 in 10,000", "sensitivity": "99%", "specificity": "99%"}
KING = {"prior": "10%", "sensitivity": "100%", "false_positive_rate": "1%"}
LOPSIDED = {"A": [99, 1], "B": [1, 99]}
TWO_URNS = {"table": {"A": {"red": "70%", "blue": "30%"}, "B": {"red": "20%", "blue": "80%"}}}


def base_rate(claim="The test was positive.", **keys):
    return case({"kind": "base_rate"} | keys, claim=claim)


@pytest.mark.parametrize(
    ("keys", "probability"),
    [
        (DOPING, 19 / 68),
        ({"prior": "2%", "likelihood_ratios": ["38", "1/2"]}, 19 / 68),
        ({"prior": "5%", "sensitivity": "90%", "positive_rate": "10%"}, 0.45),
        ({"prior": "1%", "sensitivity": 1, "false_positive_rate": 0.05}, 1 - 0.831933),
        (TWO_URNS | {"observed": "Red"}, 7 / 9),
        (TWO_URNS | {"observed": "blue", "subject": "b", "prior": "20%"}, 16 / 40),
        ({"table": {"A": [70, 30], "B": [20, 80]}, "observed": 0, "prior": {"B": 0.75}}, 7 / 13),
    ],
)
def test_bayess_rule(keys, probability):
    assert value(finding(base_rate(**keys)), "probability") == approx(probability, abs=1e-6)


def test_the_doping_tests_tree():
    memo = example("doping-test").results
    root = memo.findings[0].figures[0].root
    leaves = [leaf.text for branch in root.branches for leaf in branch.branches]
    assert (root.text, leaves) == ("1,000", ["19", "1", "49", "931"])
    assert memo.verdict.rating == "unproven"
    assert "guilt" not in memo.wording.sentence + memo.wording.headline


def test_the_king_gets_two_answers():
    memo = example("poisoned-king").to_dict()
    found = memo["findings"][0]
    assert value(found, "false_positive_rate") == 0.01
    assert value(found, "false_discovery_rate") == approx(0.0825688)
    assert value(found, "prior_needed") == approx(0.159664, abs=1e-6)
    assert found["breakdowns"][0]["rows"][1] == ["Answer: 1%.", "Answer: 8.3%."]
    assert memo["answers"][0]["mark"] == "warn"


def test_the_cookie_jars_get_two_shortlists():
    found = example("cookie-jars").results.findings[0]
    sides, _, record = found.breakdowns
    assert sides.rows[1] == ("Answer: Jar B.", "Answer: Jar A or Jar B.")
    assert record.rows[1] == ("Jar B", "88%", "20%")
    assert found.quantities["probability"].value == approx(20 / 49)


@pytest.mark.parametrize(
    ("claim", "keys", "rating"),
    [
        ("The test is 95% accurate, so he doped.", DOPING, "unproven"),
        ("Only 28% of athletes who fail the test are dopers.", DOPING, "holds"),
        ("Only 28% of positive results are false.", DOPING, "unproven"),
        ("Most positive results are false alarms.", DOPING, "holds"),
        ("Most athletes who fail the test are dopers.", DOPING, "unproven"),
        ("A failed test does not prove doping.", DOPING, "holds"),
        ("A positive test means that you have the disease.", GOOD_TEST, "holds"),
        ("A positive test could well be a false alarm.", GOOD_TEST, "contradicted"),
        ("The test is very accurate, so he doped.", GOOD_TEST, "overstated"),
        ("A positive test means that you have the disease.", RARE, "contradicted"),
        ("Only 1 in 100 positives has the disease.", RARE, "holds"),
        ("A positive test means that you are ill.", DOPING | {"prior": "55%"}, "fragile"),
    ],
)
def test_natural_claims(claim, keys, rating):
    assert results(base_rate(claim, **keys))["verdict"]["rating"] == rating


def test_a_test_that_is_never_wrong_is_doubted():
    found = finding(base_rate(**DOPING | {"false_positive_rate": 0}))
    assert (value(found, "probability"), found["log10_bayes_factor"]) == (1, None)
    assert flag_codes(found) == {"infallible"}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (DOPING | {"prior": "0%"}, "between 0% and 100%"),
        (DOPING | {"sensitivity": 95}, "is not a probability"),
        (DOPING | {"specificity": "90%"}, "not clear how good the evidence is"),
        (DOPING | {"tried": 5}, '"tried" does not apply'),
        ({"prior": "50%", "sensitivity": "90%", "positive_rate": "10%"}, "does not fit the prior"),
        (TWO_URNS | {"observed": "green"}, '"green" is not in the table'),
        ({"table": {"A": [70, 60], "B": [20, 80]}, "observed": 0}, "add up to 130%"),
        ({"table": {"A": [0, 1], "B": [0, 1]}, "observed": 0}, "could never be seen"),
    ],
)
def test_bad_input_is_explained(keys, said):
    assert said in refusal(base_rate(**keys))


@pytest.mark.parametrize(
    ("claim", "keys", "rating"),
    [
        ("She does not have the disease.", GOOD_TEST, "contradicted"),
        ("She does not have the disease.", RARE, "holds"),
        ("About 8% of those who test positive are innocent.", KING, "holds"),
        ("One in 12 positive results is false.", KING, "holds"),
        ("He probably has it.", KING, "holds"),
        ("He is probably innocent.", KING, "unproven"),
        ("He is probably innocent.", GOOD_TEST, "contradicted"),
        ("He did not dope.", DOPING, "unproven"),
        ("The suspect is innocent.", GOOD_TEST, "contradicted"),
        ("The result is not a fluke.", RARE, "contradicted"),
        ("She has the disease and does not know it.", GOOD_TEST, "holds"),
        ("There is a 99.99% chance that she has it.", GOOD_TEST, "overstated"),
        ("A ball like this comes from urn B.", {"table": LOPSIDED, "observed": 0}, "contradicted"),
        ("The ball did not come from urn B.", {"table": LOPSIDED, "observed": 0}, "holds"),
    ],
)
def test_the_claim_is_judged_on_what_it_says_is_so(claim, keys, rating):
    assert results(base_rate(claim, **keys))["verdict"]["rating"] == rating
