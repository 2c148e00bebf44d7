"""Each rule, on a case where the right verdict is plain from the rule's own statement."""

import pytest
from cases import EXAMPLES, compare_case, example, rates_case, results

import claimcheck
from claimcheck.language import review

BIG = ("10000/100000", "10050/100000")


def verdict(a_case, claim=None, **keys):
    found = results(a_case | keys | ({"claim": claim} if claim else {}))["verdict"]
    return found["rating"], found["action"], found["rule"]


def asserting(what, **keys):
    return {"text": "The two groups were compared.", "asserts": what} | keys


@pytest.mark.parametrize(
    ("name", "rating", "action"),
    [
        ("stent", "unproven", "report_further"),
        ("berkeley", "fragile", "reword"),
        ("two-classes", "unproven", "report_further"),
        ("night-shifts", "overstated", "reword"),
        ("shipman", "holds", "publish"),
        ("loaded-die", "holds", "publish"),
        ("county-map", "holds", "publish"),
        ("polio-vaccine", "holds", "publish"),
    ],
)
def test_the_examples(name, rating, action):
    found = example(name).results.verdict
    assert (found.rating, found.action) == (rating, action)


@pytest.mark.parametrize("name", EXAMPLES)
def test_suggested_wording_passes_draft_and_an_overreaching_claim_does_not(name):
    memo = example(name)
    wording = memo.results.wording

    def faults(text):
        return review(text, memo.allowance, memo.desk.rules, memo.desk.say).remarks

    assert faults(wording.sentence) == ()
    assert (
        faults("\n\n".join((wording.headline, wording.sentence, wording.caveat, wording.methods)))
        == ()
    )
    assert bool(faults(memo.results.claim.text)) == (memo.results.verdict.rating != "holds")


@pytest.mark.parametrize(
    ("a_case", "rating", "rule"),
    [
        (rates_case(expect="higher"), "holds", "holds"),
        (rates_case(expect="lower"), "contradicted", "opposite_outcome"),
        (rates_case(expect="chance"), "contradicted", "opposite_outcome"),
        (rates_case(claimed="3x"), "contradicted", "number_wrong"),
        (rates_case(claimed="2.15x"), "overstated", "number_exaggerates"),
        (rates_case(claimed="1.9x"), "holds", "holds"),
        (rates_case("65/1000"), "unproven", "not_shown"),
        (rates_case("65/1000", expect="chance"), "holds", "holds"),
        (rates_case("95/1000", tried=40), "unproven", "not_shown"),
        (rates_case("88/1000"), "fragile", "weak_and_unplanned"),
        (rates_case("88/1000", planned=True), "holds", "holds"),
        (rates_case("84/1000", planned=True), "fragile", "one_row"),
        (rates_case(*BIG, expect="same"), "unproven", "not_shown"),
        (rates_case(*BIG, expect="same", matters="1 point"), "holds", "holds"),
        (rates_case(*BIG, expect="same", matters="5%"), "holds", "holds"),
        (rates_case(*BIG, expect="lower", matters="1 point"), "contradicted", "opposite_outcome"),
        (rates_case(expect="same", matters="5 points"), "unproven", "not_shown"),
        (rates_case(expect="same", matters="1 point"), "contradicted", "opposite_outcome"),
        (rates_case(expect="same"), "contradicted", "opposite_outcome"),
        (rates_case("10/1000", expect="same", matters="100%"), "contradicted", "opposite_outcome"),
    ],
)
def test_ratings(a_case, rating, rule):
    assert verdict(a_case)[::2] == (rating, rule)


def test_a_further_check_that_points_the_other_way():
    a_case = rates_case(expect="higher")
    a_case["checks"] += rates_case("30/900", "90/900", expect="higher")["checks"]
    assert verdict(a_case) == ("fragile", "reword", "further_check_reversed")


@pytest.mark.parametrize(
    ("main", "further", "rating", "context"),
    [
        ({"expect": "higher"}, rates_case("30/900", "90/900"), "fragile", "concern"),
        ({"expect": "higher"}, rates_case(*BIG, matters="1 point"), "fragile", "concern"),
        ({"expect": "higher"}, rates_case("90/900", "30/900"), "holds", "sound"),
        ({"expect": "higher"}, rates_case("30/900", "90/900", label="complaints"), "holds", "open"),
    ],
)
def test_a_further_check_of_the_same_thing_is_held_to_the_claim(main, further, rating, context):
    found = results(further | {"checks": rates_case(**main)["checks"] + further["checks"]})
    assert (found["verdict"]["rating"], found["questions"][6]["answer"]) == (rating, context)


def test_whichever_way_round_it_lists_the_groups():
    further = {"kind": "rates", "groups": {"Day shift": "90/900", "Night shift": "30/900"}}
    a_case = rates_case(expect="higher")
    assert verdict(a_case, checks=[*a_case["checks"], further])[2] == "further_check_reversed"


def test_could_be_chance_does_not_license_no_effect():
    a_case = rates_case("3/10", "1/10", expect="chance", label="injuries")
    assert verdict(a_case, "The shift makes no difference to injuries.")[2] == "no_effect_not_shown"


def test_a_claim_that_the_evidence_rules_out_is_never_published():
    item = {"text": "An item", "reliability": "high", "fits": {"claim": "inconsistent"}}
    keys = {"claim": asserting("cause"), "design": "randomized", "evidence": [item]}
    found = results(rates_case() | keys)
    assert (found["verdict"]["action"], found["verdict"]["rule"]) == ("reword", "evidence_against")
    assert "put down to" not in found["wording"]["sentence"]


@pytest.mark.parametrize(
    "claim", ["One lot fared worse than the other.", "The day shift takes the biscuit."]
)
def test_a_direction_that_cannot_be_read_is_not_published_unchecked(claim):
    assert verdict(rates_case(), claim)[:2] == ("holds", "report_further")
    assert verdict(rates_case(expect="higher"), claim)[1] == "publish"


def test_words_at_odds_with_the_keys_are_queried_not_condemned():
    claim = "Injuries were lower on the night shift than on the day shift."
    found = verdict(rates_case(label="injuries", expect="higher"), claim)
    assert found == ("unproven", "report_further", "words_conflict")


@pytest.mark.parametrize(
    "comment",
    [{"asked": "pending"}, {"asked": "not asked"}, {"asked": "no"}, {"reply": "Not yet asked."}],
)
def test_a_note_to_ask_later_is_not_a_right_of_reply(comment):
    named = asserting("pattern", names=["Example Freight"])
    comments = [{"from": "Example Freight"} | comment]
    assert verdict(rates_case(), named, comment=comments)[1] == "report_further"


def test_a_ratio_to_nothing_is_not_a_wrong_number():
    assert verdict(rates_case("30/1000", "0/1000", claimed="more than 10x"))[0] == "holds"
    assert verdict(rates_case("30/1000", "0/1000", claimed="10x"))[0] == "overstated"


def test_a_figure_from_complete_records_is_a_fact_but_from_a_sample_is_not():
    a_case = rates_case("4/20", "2/20", claimed="2x")
    assert verdict(a_case, asserting("number"))[0] == "holds"
    assert verdict(rates_case("2/20", "2/20", expect="same"), asserting("number"))[0] == "holds"
    assert verdict(a_case, asserting("number"), design="sample")[0] == "unproven"
    assert (
        verdict(rates_case("4/20", "2/20", expect="lower"), asserting("number"))[0]
        == "contradicted"
    )


def test_the_design_caps_a_cause_and_nothing_shows_wrongdoing():
    a_case = rates_case("1200/10000", "600/10000")
    assert verdict(a_case, asserting("cause"))[::2] == ("overstated", "cause_not_shown")
    assert verdict(a_case, asserting("cause"), design="randomized")[:2] == ("holds", "publish")
    assert verdict(a_case, asserting("wrongdoing"), design="randomized")[2] == "wrongdoing"


def test_a_cause_holds_once_evidence_rules_out_every_rival_and_the_sentence_says_so():
    evidence = [
        {"text": f"Item {rival}", "reliability": "high", "fits": {rival: "inconsistent"}}
        for rival in ("third_factor", "selection", "recording")
    ]
    assert verdict(rates_case(), asserting("cause"), evidence=evidence[:2])[0] == "overstated"
    found = results(rates_case() | {"claim": asserting("cause"), "evidence": evidence})
    assert found["verdict"]["rating"] == "holds"
    assert "ruled out the other explanations" in found["wording"]["sentence"]


@pytest.mark.parametrize(
    ("claim", "rating"),
    [
        ("Night shifts cause injuries.", "overstated"),
        ("Managers rigged the night shift's injury figures.", "overstated"),
        ("Injuries were lower on the night shift than on the day shift.", "contradicted"),
        ("Injuries were five times as common on the night shift.", "contradicted"),
        ("Injuries were twice as common on the night shift as on the day shift.", "holds"),
    ],
)
def test_the_claim_is_judged_on_its_words_when_keys_are_left_out(claim, rating):
    found = results(rates_case(label="injuries") | {"claim": claim})["verdict"]
    assert found["rating"] == rating
    assert "judged on its own words" in found["judged_on_words"]


def test_a_party_not_yet_asked_or_a_serious_answer_holds_the_story():
    named = asserting("pattern", names=["Example Freight"])
    asked = [{"from": "example freight", "asked": "2026-11-06"}]
    assert verdict(rates_case(), named)[:2] == ("holds", "report_further")
    assert (
        verdict(rates_case(), named, comment=[{"from": "Example Freight"}])[1] == "report_further"
    )
    assert verdict(rates_case(), named, comment=asked)[1] == "publish"
    assert verdict(rates_case(), questions={"source": "serious"})[1] == "report_further"
    assert verdict(rates_case(claimed="9x"), named)[1] == "do_not_publish"


@pytest.mark.parametrize(
    ("keys", "status", "words"),
    [
        # 12% against 6%: a ratio of 2, a gap of 6 points and an odds ratio of 2.136.
        ({"claimed": "2x"}, "right", ""),
        ({"claimed": "+100%"}, "right", ""),
        ({"claimed": "6 points", "expect": "higher"}, "right", ""),
        ({"claimed": "more than 1.5x"}, "right", ""),
        ({"claimed": "nearly 2.1x"}, "right", ""),
        ({"claimed": "1 in 8"}, "right", ""),
        ({"claimed": {"odds_ratio": "2.14", "p": "0.5"}}, "right", ""),
        ({"claimed": {"first": "12%", "second": "6%"}}, "right", ""),
        ({"claimed": {"difference": "6"}, "expect": "higher"}, "right", ""),
        ({"claimed": "2.20x"}, "close", ""),
        ({"claimed": "2.5x", "design": "sample"}, "close", "within the range"),
        ({"claimed": "2.5x"}, "wrong", ""),
        ({"claimed": "+6%"}, "wrong", "points were written as percent"),
        ({"claimed": "+100 points"}, "wrong", "written as points"),
        ({"claimed": "+200%"}, "wrong", "a change to that percentage"),
        ({"claimed": "+114%"}, "wrong", "odds ratio"),
        ({"claimed": "0.5x"}, "wrong", "other way round"),
        ({"claimed": {"p": "0.5"}}, "none", ""),
    ],
)
def test_is_the_number_right(keys, status, words):
    found = results(rates_case(**keys))
    assert found["verdict"]["number"] == status
    assert words in found["numbers"][0]["text"]


def test_an_unsigned_size_takes_its_direction_from_expect():
    for claimed in ("50%", "6 points", "2x"):
        a_case = rates_case("60/1000", "120/1000", claimed=claimed, expect="lower")
        assert results(a_case)["verdict"]["number"] == "right"


def test_one_and_a_half_is_not_double():
    assert verdict(rates_case("930/10000", "600/10000", claimed="2x"))[0] == "overstated"
    assert verdict(rates_case("510/10000", "100/10000", claimed="10x"))[0] == "contradicted"


def test_a_median_given_as_the_mean_is_named():
    found = results(compare_case([11, 12, 13, 14, 100], [1, 2, 3, 4, 5], claimed="+10.0"))
    assert "the mean for the median" in found["numbers"][0]["text"]


def test_a_desks_threshold_changes_the_verdict_and_is_recorded(tmp_path):
    (tmp_path / "house-rules.toml").write_text("[thresholds]\nchance = 0.01\n")
    found = claimcheck.evaluate(rates_case("88/1000"), templates=tmp_path).to_dict()
    assert found["verdict"]["rating"] == "unproven"
    assert found["provenance"]["house_rules"]["thresholds"]["chance"] == 0.01
