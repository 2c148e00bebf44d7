import csv

import pytest
from cases import (
    ROOT,
    case,
    example,
    finding,
    flag_codes,
    forks,
    limits,
    refusal,
    results,
    table,
    value,
)
from pytest import approx

with (ROOT / "casefiles/shipman/deaths.csv").open() as file:
    HEADER, *SHIPMAN = csv.reader(file)


def excess(rows, claim="The figures were checked.", header="year,deaths,expected", **keys):
    check = {"kind": "excess", "observed": "deaths", "expected": "expected"} | keys
    return case(check, data=table(header, rows), claim=claim)


def shipman(claim="The figures were checked.", **keys):
    return excess(SHIPMAN, claim, ",".join(HEADER), time="year", combine="sum", **keys)


# R's poisson.test and ppois; the years are from ln 2 × observed − expected, by hand.
@pytest.mark.parametrize(
    ("sex", "ratio", "p", "years"),
    [
        (["women"], (4.38853, 3.83380, 5.00098), 2.91337e-71, ["1979", "1981", "1985"]),
        (["men"], (1.87556, 1.53247, 2.27256), 3.91450e-09, ["1995", "1996", "1996"]),
        (["women", "men"], (3.08283, 2.75868, 3.43461), 1.52044e-66, ["1980", "1982", "1985"]),
    ],
)
def test_shipman(sex, ratio, p, years):
    found = finding(shipman(where={"sex": sex}, false_alarm="1e-6"))
    assert (value(found, "ratio"), *limits(found, "ratio")) == approx(ratio, rel=1e-5)
    assert found["p"] == approx(p, rel=1e-5, abs=0)
    assert [row[1] for row in found["breakdowns"][0]["rows"]] == years
    assert value(found, "alarm") == int(years[-1])


@pytest.mark.parametrize(
    ("claim", "rating"),
    [
        ("His patients died at three times the expected rate.", "holds"),
        ("Monitoring would have raised the alarm in 1985.", "holds"),
        ("Monitoring would have flagged him long before 1998.", "holds"),
        ("Monitoring would have raised the alarm in 1990.", "contradicted"),
        ("There were 500 excess deaths.", "contradicted"),
        ("He had fewer deaths than expected.", "contradicted"),
        ("Deaths were no higher than expected.", "contradicted"),
        ("The excess could be chance.", "contradicted"),
        ("He murdered 222 patients.", "overstated"),
    ],
)
def test_the_verdict_is_on_the_sentence(claim, rating):
    verdict = results(shipman(claim))["verdict"]
    assert (verdict["rating"], verdict["held"]) == (rating, [])


def test_the_example_says_when_the_alarm_would_have_rung_and_accuses_nobody():
    wording = example("shipman").results.wording
    assert "alarm in 1985" in wording.sentence
    assert "anything wrong" in wording.caveat


def test_a_gap_within_the_ordinary_swings_is_unclear():
    found = finding(
        excess([(2020 + n, deaths, 1000) for n, deaths in enumerate([1300, 800, 1250, 900, 1050])])
    )
    assert (found["outcome"], forks(found)["poisson"]["outcome"]) == ("unclear", "present")


def test_one_row_assumes_some_variation_unless_it_is_given():
    rows = [(2020, 10_800, 10_000)]
    assumed, given = finding(excess(rows)), finding(excess(rows, variation="2%"))
    assert (assumed["outcome"], given["outcome"]) == ("unclear", "present")
    assert "assumed_variation" in flag_codes(assumed) - flag_codes(given)


def test_a_plain_shortfall_is_reversed_and_no_monitor_would_have_rung():
    rows = [(2020 + n, 0, 9) for n in range(4)]
    assert finding(excess(rows))["outcome"] == "reversed"
    assert finding(excess(rows, expect="lower"))["outcome"] == "present"
    small = [(2020 + n, 1200, 1000) for n in range(6)]
    verdict = results(excess(small, "Monitoring would have rung.", time="year"))["verdict"]
    assert verdict["rating"] == "contradicted"


@pytest.mark.parametrize(
    ("rows", "keys", "words"),
    [
        ([(2020, 3, 0)], {}, "nothing at all was expected"),
        ([(2020, 3, -1), (2021, 3, 5)], {}, 'has -1 in "expected"'),
        ([(2020, 3, 1), (2020, 4, 2)], {"time": "year"}, "2020 has 2 rows"),
        ([(2020, 3, 1)], {"false_alarm": "1%"}, 'Add "time"'),
        ([(2020, 3, 1)], {"time": "year", "false_alarm": "5"}, "not a false-alarm rate"),
        ([(2020, 3, 1)], {"out_of": 1000}, "does not apply"),
    ],
)
def test_bad_input(rows, keys, words):
    assert words in refusal(excess(rows, **keys))


def test_a_late_spike_is_seen_by_a_monitor_that_starts_afresh():
    rows = [(2000 + n, 130 if n == 18 else 40, 40) for n in range(20)]
    memo = results(excess(rows, "Monitoring would have rung.", time="year"))
    assert memo["verdict"]["rating"] == "holds"
    assert "would have rung in 2018" in memo["findings"][0]["breakdowns"][0]["note"]
