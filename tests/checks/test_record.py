"""Records. Every series is invented unless a test names its source."""

import numpy as np
import pytest
from cases import case, example, finding, forks, refusal, results, table, value
from scipy import stats

# 2012 is the highest and 2023 the second; 2016 and 2019 tie as the lowest.
FIGURES = [50, 52, 90, 55, 53, 51, 41, 54, 56, 41, 57, 55, 58, 70]


def record(claim, values=FIGURES, **keys):
    check = {"kind": "record", "time": "year", "value": "x"}
    return case(check | keys, data=table("year,x", enumerate(values, 2010)), claim=claim)


@pytest.mark.parametrize(
    ("claim", "keys", "rule"),
    [
        ("It is the highest on record.", {}, "number_wrong"),
        ("It is at an all-time high.", {"since": 2013}, "beaten_earlier"),
        ("It is the second-highest on record.", {}, "holds"),
        ("It is one of the highest on record.", {}, "holds"),
        ("It is the highest since 2012.", {"since": 2012}, "holds"),
        ("It is the highest since 2011.", {}, "number_wrong"),
        ("It is the highest since records began in 2012.", {}, "number_wrong"),
        ("It is the highest in a decade, at 70.", {"claimed": "70"}, "holds"),
        ("It is the highest in a decade, at 85.", {"claimed": "85"}, "number_wrong"),
        ("It hit a 12-year high.", {}, "number_wrong"),
        ("It is the lowest on record.", {}, "number_wrong"),
        ("2016 was the lowest on record.", {}, "holds"),
        ("2016 was the lowest in 30 years.", {}, "short_series"),
        ("2019 was the lowest on record.", {}, "tied"),
        ("2019 was the joint lowest on record.", {}, "holds"),
        ("2023 saw the biggest rise on record.", {}, "number_wrong"),
        ("2013 saw the biggest fall since 2010.", {}, "holds"),
        ("2016 was the worst year on record.", {}, "which_end"),
        ("It hit a ten-year high of 70 per 100,000.", {"claimed": "70 per 100,000"}, "holds"),
        ("2023 was not a record.", {}, "holds"),
    ],
)
def test_verdicts(claim, keys, rule):
    assert results(record(claim, **keys))["verdict"]["rule"] == rule


@pytest.mark.parametrize(
    ("claim", "rule"),
    [
        ("2015 set a record.", "holds"),
        ("2015 was the highest ever.", "overtaken"),
        ("2015 is still the highest ever.", "number_wrong"),
        ("2015 was the second highest ever.", "holds"),
    ],
)
def test_a_record_that_was_later_beaten(claim, rule):
    assert results(record(claim, [3, 1, 4, 1, 5, 9, 2, 11]))["verdict"]["rule"] == rule


@pytest.mark.parametrize("seed", range(4))
def test_the_rank_agrees_with_scipy_either_way_up(seed):
    values = np.random.default_rng(seed).integers(1, 9, 12)
    high, low = (finding(record("A record.", values, expect=way)) for way in ("higher", "lower"))
    assert value(high, "rank") == stats.rankdata(-values, "min")[-1]
    assert value(low, "rank") == stats.rankdata(values, "min")[-1]


def test_growth_makes_a_record_true_but_routine():
    values = (100 + 5 * np.arange(30) + np.random.default_rng(1).normal(0, 2, 30)).round(1)
    found = results(record("It is at a record high.", values))
    assert found["verdict"]["action"] == "publish" and "routine" in found["wording"]["caveat"]
    assert found["findings"][0]["outcome"] == "unclear" and found["findings"][0]["p"] > 1 / 30


def test_the_example_stands_out_from_its_trend():
    found = example("pacific-record").results
    assert (found.verdict.action, found.findings[0].outcome) == ("publish", "present")


def test_a_cash_record_need_not_be_a_real_one():
    data = table("year,x,cpi", [(2010 + i, 100 + 3 * i, 100 + 5 * i) for i in range(8)])
    cash, real = (
        results(record(claim, price_index="cpi") | {"data": data})
        for claim in ("Spending is at a record high.", "Spending is a record in real terms.")
    )
    assert forks(cash["findings"][0])["price_index"]["value"] == 8
    assert "After inflation it is no record" in cash["wording"]["caveat"]
    assert real["verdict"]["rating"] == "contradicted"


def test_a_month_is_set_against_its_own_kind_if_the_words_say_so():
    rows = [(f"{2010 + at // 12}-{at % 12 + 1:02}-01", at % 12 + at / 100) for at in range(75)]
    for claim, rank in {"It was the wettest March on record.": 1, "It was a record.": 55}.items():
        assert value(finding(record(claim) | {"data": table("year,x", rows)}), "rank") == rank


@pytest.mark.parametrize(
    ("values", "keys", "message"),
    [
        ([5], {}, "at least 2 periods"),
        (FIGURES, {"at": 2010}, "no earlier figure"),
        (FIGURES, {"at": 2040}, 'no figure for "2040"'),
        (FIGURES, {"expect": "same"}, "cannot be the same"),
    ],
)
def test_bad_input_is_refused(values, keys, message):
    assert message in refusal(record("A record.", values, **keys))
