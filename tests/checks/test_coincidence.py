"""`coincidence`."""

import pytest
from cases import case, example, finding, forks, refusal, results, value
from pytest import approx


def run(claim="It is too improbable to be chance.", **keys):
    return case({"kind": "coincidence", "chance": "30%"} | keys, claim=claim)


def test_the_swine_flu_deaths_were_likely_enough_somewhere():
    memo = example("swine-flu").to_dict()
    found = memo["findings"][0]
    # R's pbinom.
    assert (value(found, "here"), found["p"]) == approx((2.068299e-06, 0.1075248), rel=1e-6)
    assert memo["verdict"]["rating"] == "unproven" and not forks(found)["here"]["votes"]


def test_the_howland_will_rests_on_independence():
    memo = example("howland-will").to_dict()
    found = memo["findings"][0]
    chances = found["p"], forks(found)["separate_15"]["p"], forks(found)["separate_10"]["p"]
    assert chances == approx((5.0**-30, 5.0**-15, 5.0**-10), rel=1e-9, abs=0)
    assert memo["verdict"]["rating"] == "holds" and "independent" in memo["wording"]["caveat"]


def test_a_far_tail_keeps_its_digits():
    # R: pbinom(89, 100, 0.3, lower.tail = FALSE).
    assert finding(run(trials=100, at_least=90))["p"] == approx(4.5e-36, rel=0.01, abs=0)
    assert finding(run(chance="1e-20", opportunities=1000))["p"] == approx(1e-17, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"chance": "1 in 50", "trials": 2, "at_least": 2}, "opportunities_uncounted"),
        (
            {"chance": "1 in 8543", "trials": 2, "at_least": 2, "opportunities": 700_000},
            "forks_disagree",
        ),
        ({"chance": "1e-12", "claim": "It was just a coincidence."}, "opposite_outcome"),
        ({"chance": "1e-12", "claim": "It was no coincidence."}, "holds"),
        ({"chance": "1e-12", "claim": "The chance that she is innocent is tiny."}, "says_more"),
        ({"chance": "1e-12", "claim": "The signature was forged."}, "wrongdoing"),
        ({"chance": "1e-12", "claim": "There is nothing odd about it."}, "opposite_outcome"),
        ({"claim": "It could well be chance."}, "holds"),
    ],
)
def test_verdicts(keys, rule):
    assert results(run(**keys))["verdict"]["rule"] == rule


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        *(({"chance": typed}, "not a probability") for typed in ("1.5", "-0.1", "120%", "0", "2x")),
        ({"at_least": 3}, '"trials" is only 1'),
        ({"opportunities": [5000, 0]}, "opportunities"),
        ({"matters": "10%"}, "has no use for it"),
    ],
)
def test_bad_input_is_explained(keys, cause):
    assert cause in refusal(run(**keys))


def test_could_be_chance_is_not_was_chance():
    keys = {"chance": "1 in 7000", "trials": 164, "at_least": 3, "opportunities": 55000}
    check = {"kind": "coincidence", "expect": "chance"} | keys
    rules = [
        results(case(check, claim=f"The deaths {verb} a coincidence."))["verdict"]["rule"]
        for verb in ("could well be", "were just")
    ]
    assert rules == ["holds", "no_effect_not_shown"]
