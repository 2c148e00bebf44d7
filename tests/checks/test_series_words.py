"""What every kind over time makes of a claim's words. The figures are invented."""

import pytest
from cases import case, finding, refusal, results, table

SPEND = [410, 418, 409, 421, 415, 424, 419, 741, 762, 755, 790]
KEYS = {
    "change": {"from": 2014, "to": 2024},
    "trend": {},
    "record": {},
    "before_after": {"at": 2021},
}


def spending(kind, claim, values=SPEND, **keys):
    check = {"kind": kind, "time": "year", "value": "spending"} | KEYS[kind] | keys
    return case(check, claim=claim, data=table("year,spending", enumerate(values, 2014)))


def rules(a_case):
    return [reason["rule"] for reason in results(a_case)["verdict"]["reasons"]]


@pytest.mark.parametrize(
    ("kind", "claim", "wrong"),
    [
        ("change", "Spending rose from 140 to 790.", True),
        ("change", "Spending rose from 410 to 790, according to 120 councils.", False),
        ("trend", "Spending has climbed from 410 to 1,790.", True),
        ("trend", "Spending rose from 410 in 2014 to 424 in 2019.", False),
        ("trend", "Spending on calls to 911 rose.", False),
        ("record", "Spending is at a record high of 1,790.", True),
        ("record", "Spending is at its highest since 2014, at 1,790.", True),
        ("before_after", "Spending rose from 417 to 1,762.", True),
        ("before_after", "Spending rose from 417 to 762.", False),
    ],
)
def test_an_end_figure_in_the_words_is_checked(kind, claim, wrong):
    assert ("number_wrong" in rules(spending(kind, claim))) == wrong


@pytest.mark.parametrize("kind", KEYS)
def test_real_terms_need_something_to_divide_by(kind):
    claim = "Spending rose to a record in real terms."
    assert "says_more" in rules(spending(kind, claim))
    assert "says_more" not in rules(spending(kind, claim, label="real spending"))


@pytest.mark.parametrize(
    ("kind", "claim", "rule"),
    [
        ("change", "Spending rose 93% in five years.", "says_more"),
        ("change", "Spending rose 93% in a decade.", "holds"),
        ("change", "Spending hasn't risen since 2014.", "opposite_outcome"),
        ("change", "Spending rose, but staffing has not risen.", "holds"),
        ("change", "Spending will keep rising.", "says_more"),
        ("change", "Spending rose for the third straight year.", "opposite_outcome"),
        ("record", "The flood made 2024 the highest year for spending.", "cause_not_shown"),
        ("record", "That makes 2024 the highest year for spending.", "holds"),
        ("before_after", "Spending rose after the flood in 2020.", "holds"),
        ("before_after", "Spending rose after the flood in 2016.", "another_start"),
    ],
)
def test_the_words_can_decide(kind, claim, rule):
    assert rules(spending(kind, claim))[0] == rule


def test_a_misprint_long_before_does_not_hide_a_change():
    values = [0, 705, 691, 756, 734, 790, 770, 745, 781, 776, 729, 760, 350]
    found = finding(
        spending("change", "It fell.", values, counts=True, **{"from": 2025, "to": 2026})
    )
    assert found["outcome"] == "present"


def test_an_ordinary_change_in_the_records_can_still_be_printed():
    values = [410, 520, 380, 490, 400, 530, 390, 500, 420, 380, 492]
    memo = results(spending("change", "Spending rose 20%.", values))
    assert memo["verdict"]["rating"] == "unproven"
    assert memo["wording"]["sentence"].startswith("Spending rose 20%, from 410 in 2014 to 492")


def test_half_adjusted_figures_do_not_outvote_the_whole_adjustment():
    rows = [(2014 + at, 400 * 1.06**at, 1.04**at, 100 * 1.03**at) for at in range(11)]
    a_case = spending("trend", "Spending is rising.", per="pop", price_index="cpi")
    assert rules(a_case | {"data": table("year,spending,pop,cpi", rows)}) == ["forks_disagree"]


@pytest.mark.parametrize("keys", [{"kind": "before_after", "at": "after"}, {"kind": "change"}])
def test_periods_may_be_called_before_and_after(keys):
    ends = {} if "at" in keys else {"from": "before", "to": "After"}
    check = {"time": "when", "value": "n", "counts": True} | keys | ends
    data = table("when,n", [("After", 377), ("Before", 990)])
    assert finding(case(check, data=data))["quantities"]["difference"]["value"] == 377 - 990
    assert "at least 2" in refusal(case(check | {"where": {"when": "After"}}, data=data))


@pytest.mark.parametrize(
    ("claim", "keys", "figure"),
    [
        ("March 2021 had the most thefts on record.", {}, 90),
        ("In 2021, thefts hit a record high.", {}, 90),
        ("2022 had the most thefts on record.", {"combine": "sum"}, 12 * 30),
    ],
)
def test_a_record_is_looked_for_in_the_period_that_the_sentence_names(claim, keys, figure):
    counts = [10] * 14 + [90] + [20] * 9 + [30] * 12
    rows = [(f"{2020 + at // 12}-{at % 12 + 1:02}", n) for at, n in enumerate(counts)]
    check = {"kind": "record", "time": "month", "value": "thefts"} | keys
    found = finding(case(check, claim=claim, data=table("month,thefts", rows)))["quantities"]
    assert (found["rank"]["value"], found["value"]["value"]) == (1, figure)
