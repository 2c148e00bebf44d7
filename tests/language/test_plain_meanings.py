"""Model-labelled claims and story sentences on small invented cases, with their near misses."""

from functools import cache

import pytest
from language.invented import rates

import claimcheck
from claimcheck.language import read_claim, review
from claimcheck.model.remarks import Allowance


def shifts(label, night="200/1000", day="100/1000"):
    return rates("The shifts were compared.", label, {"Night shift": night, "Day shift": day})


def table(header, rows, **keys):
    data = {"csv": "\n".join([header, *rows])}
    check = {"kind": "compare", **keys}
    return {"claim": "They were compared.", "data": data, "checks": [check], "draws": 999}


def against(benchmark, label, **keys):
    rows = map(str, range(50, 70))
    return table("value", rows, value="value", benchmark=benchmark, label=label, **keys)


def paired(first, second):
    rows = (f"{50 + n},{55 + n + n % 3}" for n in range(20))
    return table(f"{first},{second}", rows, pairs=[first, second], label="scores")


def pay(**keys):
    rows = (
        f"{who},{job},{base + step + extra}"
        for who, extra in (("Women", 0), ("Men", 10))
        for job, base in (("Clerk", 30), ("Driver", 35))
        for step in range(10)
    )
    keys |= {"value": "pay", "group": "who", "groups": ["Women", "Men"], "label": "pay"}
    return table("who,job,pay", rows, **keys)


CASES = {
    "injuries": shifts("injuries"),
    "unclear": shifts("injuries", "12/100", "10/100"),
    "common": shifts("injuries", "700/1000", "50/1000"),
    "uneven": shifts("injuries", "30/100", "500/5000"),
    "thefts": shifts("thefts"),
    "crime": shifts("crime"),
    "deaths": shifts("deaths"),
    "unlabelled": shifts(None),
    "dated": shifts("injuries") | {"claim": "The shifts were compared for 2024."},
    "vaccine": rates("It works.", "infections", {"Vaccine": "8/9000", "Placebo": "160/9000"}),
    "waits": against(30, "waits", unit="minutes"),
    "scores": against(30, "scores"),
    "pay": pay(),
    "pay by job": pay(within="job"),
    "before": paired("before", "after"),
    "score_before": paired("score_before", "score_after"),
    "follow-up": paired("intake", "follow_up"),
}
OF_THE_WHOLE_STORY = {"missing_caveat", "relative_only"}


@cache
def memo(name):
    return claimcheck.evaluate(CASES[name])


def claim(name, text):
    case = memo(name)
    allowance = Allowance(findings=case.allowance.findings, topic=(text,))
    return read_claim(text, allowance, case.desk.rules, case.desk.say)


def story(name, text):
    case = memo(name)
    return review(text, case.allowance, case.desk.rules, case.desk.say)


def faults(name, text):
    return {remark.code for remark in story(name, text).remarks} - OF_THE_WHOLE_STORY


@pytest.mark.parametrize(
    "text",
    [
        "Acme committed a crime against night shift workers.",
        "The company is guilty of manslaughter.",
        "The plant manager is a criminal.",
        "The owners are crooks.",
        "The company is liable for the injuries.",
        "The company is legally responsible.",
        "Night shift workers steal more than day shift workers.",
        "Managers have stolen wages.",
        "Supervisors abused night workers.",
        "Acme exploits its staff.",
        "Acme is overcharging customers.",
        "Workers were assaulted by guards.",
        "The rota amounts to modern slavery.",
        "This is corporate manslaughter.",
        "Acme breached safety regulations.",
        "Acme failed in its duty of care.",
        "Managers told lies about the injuries.",
        "The director belongs in prison.",
        "Acme engaged in bribery.",
        "Acme evaded tax.",
        "Acme is responsible for manslaughter.",
        "Acme's crimes have gone unpunished.",
        "He threw three matches.",
        "The games were fixed.",
        "The company backdated its option grants.",
        "Executives traded on non-public information.",
    ],
)
def test_an_offence_laid_at_someone_s_door_accuses(text):
    assert claim("injuries", text).asserts == "wrongdoing"
    assert "accusing" in faults("injuries", text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("crime", "Crime was higher on the night shift."),
        ("crime", "Night shift workers committed more crimes than day shift workers."),
        ("thefts", "Night shift workers steal more than day shift workers."),
        ("thefts", "The theft rate was twice as high at night."),
        ("unlabelled", "Night shift workers steal more than day shift workers."),
        ("injuries", "Fraud cases are heard in the county court."),
        ("injuries", "The pay rise was backdated."),
        ("injuries", "He threw the ball in two games."),
        ("injuries", "Tired workers are liable to slip."),
        ("injuries", "The firm is committed to tackling crime."),
        ("injuries", "The plant lies to the north of the town."),
        ("injuries", "Researchers exploited a change in the rota."),
        ("injuries", "Sexual assaults against women are under-reported."),
        ("injuries", "By law, employers are liable for workplace injuries."),
        ("injuries", "Drug abuse is common in the town."),
        ("injuries", "The charity helps abused children."),
        ("thefts", "Night shift workers stole more often."),
        ("injuries", "She is a criminal defence lawyer."),
        ("injuries", "A former manager was found guilty of theft in 2019."),
        ("injuries", "The figures do not show that anyone committed a crime."),
    ],
)
def test_an_offence_as_a_topic_accuses_nobody(name, text):
    assert claim(name, text).asserts != "wrongdoing"


@pytest.mark.parametrize(
    ("name", "text", "direction"),
    [
        ("injuries", "Night and day shifts have the same injury rate.", "same"),
        ("injuries", "Night and day shifts have equal injury rates.", "same"),
        ("injuries", "Injury rates are similar on nights and days.", "same"),
        ("injuries", "The injury rate is about the same on both shifts.", "same"),
        ("injuries", "Night and day shifts have similar kinds of injury.", None),
        ("injuries", "Night workers doing similar work are injured more often.", "higher"),
        ("pay", "Women and men get equal pay.", "same"),
        ("injuries", "The day shift is the most dangerous.", "lower"),
        ("injuries", "The day shift is the least dangerous.", "higher"),
        ("injuries", "The day shift is the safest.", "higher"),
        ("injuries", "Night workers are most likely to be injured.", "higher"),
        ("injuries", "Day shift workers bear the brunt of injuries.", "lower"),
        ("injuries", "The most recent injury was on the day shift.", None),
        ("injuries", "It is a myth that night shift workers are injured more often.", "same"),
        ("injuries", "It is not true that night workers are injured more often.", "same"),
        ("injuries", "The idea that night workers are injured more often is a myth.", "same"),
        ("injuries", "It is a myth that day shift workers are injured more often.", "higher"),
        ("waits", "Waits are under 30 minutes.", "lower"),
        ("waits", "Waits are more than 30 minutes.", "higher"),
        ("waits", "Waits are within the 30-minute target.", "lower"),
        ("waits", "The hospital is meeting its 30-minute target.", "lower"),
        ("waits", "The hospital is not meeting its 30-minute target.", "higher"),
        ("waits", "The hospital missed its target.", "higher"),
        ("waits", "Some waits are under 30 minutes.", None),
        ("waits", "Waits are nearly double the 30-minute target.", "higher"),
        ("waits", "Waits average 60 minutes, against a target of under 30 minutes.", None),
        ("waits", "The hospital misses its target of seeing patients within 30 minutes.", "higher"),
        ("injuries", "Both shifts have the same number of workers.", None),
        ("injuries", "The most common injury on the day shift was a sprain.", None),
        ("injuries", "On the day shift, the most dangerous job is loading.", None),
        ("injuries", "Injuries on the day shift are most common in winter.", None),
        ("injuries", "Injuries are most common on the day shift.", "lower"),
        ("scores", "The school meets its target.", "higher"),
        ("injuries", "Injuries are double the day shift rate on nights.", "higher"),
        ("injuries", "The night injury rate is double that on the day shift.", "higher"),
        ("before", "Scores rose.", "lower"),
        ("score_before", "Scores rose.", "lower"),
        ("follow-up", "Scores rose.", "lower"),
    ],
)
def test_direction(name, text, direction):
    assert claim(name, text).direction == direction


def test_a_bound_is_held_against_the_average_and_not_the_benchmark():
    assert [n.status for n in claim("waits", "Waits average under 45 minutes.").numbers] == [
        "wrong"
    ]


def test_a_multiple_after_is_or_are_is_no_verb():
    assert claim("common", "Night injuries are more than double the day rate.").asserts is None
    assert claim("common", "Night shifts more than double the risk.").asserts == "cause"


def test_counts_are_not_judged_as_rates():
    tripled = claim("uneven", "The night shift had three times as many injuries as the day shift.")
    assert [number.status for number in tripled.numbers] == ["wrong"]
    heads = claim("uneven", "More night shift workers than day shift workers were injured.")
    assert heads.beyond and [remark.code for remark in heads.remarks] == ["wrong_direction"]
    true = claim("uneven", "The day shift had more injuries than the night shift.")
    assert (true.direction, true.remarks, true.beyond) == (None, (), ())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("uneven", "Night workers had three times as many injuries."),
        ("uneven", "The night shift had three times as many injuries per worker."),
        ("injuries", "The night shift had twice as many injuries as the day shift."),
    ],
)
def test_counts_may_stand_for_rates_where_that_misleads_nobody(name, text):
    reading = claim(name, text)
    assert (reading.direction, reading.remarks, reading.beyond) == ("higher", (), ())


@pytest.mark.parametrize(
    ("name", "text", "statuses"),
    [
        ("injuries", "Every night shift worker gets injured.", ["wrong"]),
        ("injuries", "Most night shift workers were injured.", ["wrong"]),
        ("injuries", "The majority of night shift workers were injured.", ["wrong"]),
        ("injuries", "Most night shift workers were not injured.", ["right"]),
        ("injuries", "Most injuries happened on the night shift.", ["right"]),
        ("uneven", "Most injuries happened on the night shift.", ["wrong"]),
        ("common", "Most night shift workers were injured.", ["right"]),
        ("common", "Nearly all night shift workers were injured.", ["wrong"]),
        ("injuries", "Night shift injuries are an order of magnitude higher.", ["wrong"]),
        ("common", "Night shift injuries are an order of magnitude higher.", ["right"]),
        ("injuries", "Acme says most night shift workers get hurt.", ["wrong"]),
        ("injuries", "Most of those injured work nights.", ["right"]),
        ("injuries", "Every night, workers are injured.", []),
        ("injuries", "Most night shifts have an injury.", []),
        ("injuries", "Most night shift workers fear injury.", []),
        ("injuries", "All night shift workers are more likely to be injured.", []),
        ("injuries", "Not all night shift workers were injured.", []),
    ],
)
def test_size_words_in_a_claim(name, text, statuses):
    assert [number.status for number in claim(name, text).numbers] == statuses


@pytest.mark.parametrize(
    ("name", "text", "beyond"),
    [
        ("vaccine", "The vaccine causes autism.", ("autism",)),
        ("injuries", "Night workers were killed twice as often.", ("killed",)),
        ("injuries", "Night workers were injured and killed more often.", ("killed",)),
        ("injuries", "Injuries on the night shift are rising every year.", ("rising every year",)),
        ("pay", "Women are paid less than men for the same work.", ("for the same work",)),
        ("pay by job", "Women are paid less than men for the same work.", ()),
        ("vaccine", "The vaccine works.", ()),
        ("vaccine", "The vaccine prevents flu.", ()),
        ("vaccine", "The vaccine cuts infections, a leading cause of death.", ()),
        ("vaccine", "The vaccine does not cause autism.", ()),
        ("deaths", "Night shifts kill.", ()),
        ("injuries", "Every year, night workers are injured more often.", ()),
        ("injuries", "The day shift does better.", ()),
        ("unlabelled", "Night workers were killed twice as often.", ()),
    ],
)
def test_words_that_go_beyond_what_was_measured(name, text, beyond):
    assert claim(name, text).beyond == beyond


@pytest.mark.parametrize(
    "text",
    [
        "The company aims to cut night shift injuries by 25%.",
        "The company aims to cut night shift injuries by 50%.",
        "The union wants the night shift injury rate brought below 5%.",
        "In 2015, 12% of night shift workers were injured.",
        "Half of the injuries on the night shift were cuts.",
        "Some 20% of the injuries on the night shift were burns.",
    ],
)
def test_a_wish_another_year_or_a_part_of_the_events_is_unchecked(text):
    found = story("injuries", text)
    assert (found.remarks, {number.status for number in found.numbers}) == ((), {"unchecked"})


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("dated", "In 2024, 12% of night shift workers were injured.", {"wrong_number"}),
        ("injuries", "Staff who want nights get hurt five times as often.", {"wrong_number"}),
        ("injuries", "Staff want action after 35% of night workers were hurt.", {"wrong_number"}),
        ("injuries", "Night and day shifts have similar injury rates.", {"wrong_direction"}),
        ("unclear", "Night and day shifts had similar injury rates.", set()),
        ("unclear", "Night and day shifts have the same injury rate.", {"no_effect"}),
        ("injuries", "It is a myth that day workers are injured more often.", set()),
    ],
)
def test_story_faults(name, text, found):
    assert faults(name, text) == found
