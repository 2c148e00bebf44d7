"""A story about an invented trial with two outcomes, which point opposite ways."""

import pytest
from language.invented import rates

import claimcheck
from claimcheck.language import review


@pytest.fixture(scope="module")
def memo():
    strokes = {"Drug": "100/1000", "Placebo": "200/1000"}
    case = rates("The drug prevents strokes.", "strokes", strokes, "randomized", expect="lower")
    bleeding = rates("", "bleeding", {"Drug": "90/1000", "Placebo": "30/1000"}, expect="higher")
    return claimcheck.evaluate({**case, "checks": case["checks"] + bleeding["checks"]})


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("The drug halved strokes but tripled bleeding.", []),
        ("Bleeding was more common on the drug, at 9% against 3%.", []),
        ("On the drug, 9% had a stroke.", ["wrong_number"]),
        ("Bleeding was less common on the drug.", ["wrong_direction"]),
    ],
)
def test_each_statement_is_held_against_its_own_finding(memo, text, codes):
    story = f"{text} Strokes hit 20% of the placebo group."
    found = review(story, memo.allowance, memo.desk.rules, memo.desk.say)
    assert [remark.code for remark in found.remarks] == codes
