"""Invented claims, from their words to the verdict."""

import pytest
from language.invented import rates

import claimcheck
from claimcheck.language import review


def measured(csv, **keys):
    return {"data": {"csv": csv}, "checks": [{"kind": "compare", "planned": True, **keys}]}


def two_groups(label, **means):
    rows = (f"{name},{mean + step}" for name, mean in means.items() for step in range(-5, 6))
    csv = "who,value\n" + "\n".join(rows)
    return measured(csv, group="who", groups=list(means), value="value", label=label)


def counted(label, groups):
    return rates("", label, groups, "records")


CASES = {
    "shifts": counted("injuries", {"Night": "216/600", "Day": "252/1400"}),
    "texts": counted(
        "missed appointments",
        {"Patients sent a text": "120/1500", "Patients not sent a text": "240/1500"},
    ),
    "weekends": counted("dying within 30 days", {"Weekend": "260/2000", "Weekday": "800/8000"}),
    "bristol": counted("deaths", {"Bristol": "41/143", "Other hospitals": "356/3176"}),
    "absence": counted("pupils absent", {"2025": "300/2000", "2019": "200/2000"}),
    "pay": two_groups("pay", F=40, M=50),
    "waits": two_groups("waiting time", Before=50, After=40),
    "lead": measured(
        "lead\n" + "16\n17\n18\n19\n20\n" * 4, value="lead", benchmark=15, label="lead levels"
    ),
}


@pytest.mark.parametrize(
    ("name", "claim", "rating"),
    [
        ("shifts", "Since 2021, night staff have been hurt at double the day rate.", "holds"),
        ("shifts", "Of 468 injuries, 216 happened on nights.", "holds"),
        ("shifts", "Night workers, who earn 10% more, have more accidents.", "holds"),
        ("shifts", "Injuries are higher at night, when 40% fewer managers are on duty.", "holds"),
        ("shifts", "Night shifts cause injuries.", "overstated"),
        ("texts", "Patients who were sent a text turned up more often.", "holds"),
        ("texts", "Patients who were not sent a text had fewer no-shows.", "contradicted"),
        ("texts", "Without a text, one patient in three failed to attend.", "contradicted"),
        ("weekends", "One in five weekend patients was dead within a month.", "contradicted"),
        ("weekends", "Weekend admission kills.", "overstated"),
        ("bristol", "Children were over twice as likely to die at Bristol as elsewhere.", "holds"),
        ("bristol", "Deaths were more than twice as likely at Bristol as elsewhere.", "holds"),
        ("absence", "Attendance has got worse since 2019.", "holds"),
        ("absence", "Absence has tumbled.", "contradicted"),
        ("absence", "Lockdowns drove up absence.", "overstated"),
        ("pay", "Men out-earn women.", "holds"),
        ("pay", "Women earn more than men.", "contradicted"),
        ("waits", "Patients used to wait longer than they do now.", "holds"),
        ("waits", "Patients now wait longer.", "contradicted"),
        ("lead", "Lead levels are 3 above the limit of 15.", "holds"),
        ("lead", "The water is within the limit for lead.", "contradicted"),
    ],
)
def test_the_claim_s_words_decide_where_the_keys_are_silent(name, claim, rating):
    memo = claimcheck.evaluate(CASES[name] | {"claim": claim, "draws": 999})
    assert memo.to_dict()["verdict"]["rating"] == rating


@pytest.mark.parametrize(
    "keys",
    [
        {"benchmark": 0},
        {"benchmark": 0, "unit": "%", "statistic": "median", "label": "average load"},
        {"group": "who", "groups": ["A", "B"], "unit": "%", "statistic": "spread"},
    ],
)
def test_suggested_wording_for_a_benchmark_or_a_spread_passes(keys):
    rows = (
        f"{who},{10 + width * i}" for who, width in (("A", 0.2), ("B", 1)) for i in range(-7, 8)
    )
    case = measured("who,load\n" + "\n".join(rows), value="load", **keys)
    memo = claimcheck.evaluate(case | {"claim": "The loads were compared.", "draws": 999})
    assert (
        review(memo.allowance.sentence, memo.allowance, memo.desk.rules, memo.desk.say).remarks
        == ()
    )
