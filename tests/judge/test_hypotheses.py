import pytest
from cases import example, rates_case, refusal, results
from pytest import approx

TIRED = {"id": "tired", "text": "Workers are tired", "is_claim": True}
NEW = {"id": "new", "text": "Workers are new"}
PRIORS = [TIRED | {"prior": "20%"}, NEW | {"prior": "80%"}]
LIKELY = {"text": "A finding", "source": "A report", "likelihood": {"tired": "90%", "new": "10%"}}


def weighed(hypotheses=(TIRED, NEW), evidence=(), **keys):
    found = results(rates_case() | {"hypotheses": hypotheses, "evidence": evidence} | keys)
    return {hypothesis["id"]: hypothesis for hypothesis in found["hypotheses"]}, found["matrix"]


def against(name, reliability, source=None):
    return {
        "text": "An item",
        "source": source,
        "reliability": reliability,
        "fits": {name: "inconsistent"},
    }


def test_ruling_out_chance_supports_every_other_hypothesis_equally():
    ranks, matrix = weighed()
    assert list(ranks) == ["tired", "new", "third_factor", "selection", "recording", "chance"]
    assert [rank["rank"] for rank in ranks.values()] == [1, 1, 1, 1, 1, 6]
    assert ranks["chance"]["standing"] == "ruled_out"
    assert all(rank["probability"] is None for rank in ranks.values())
    assert "every other hypothesis equally" in matrix["items"][0]["note"]


@pytest.mark.parametrize(
    ("evidence", "standing"),
    [
        ([against("new", "high")], "ruled_out"),
        ([against("new", "medium")], "weakened"),
        ([against("new", "medium", "One"), against("new", "medium", "Two")], "ruled_out"),
        ([against("new", "medium", "One"), against("new", "medium", " one")], "weakened"),
        ([against("new", "low")] * 5, "weakened"),
    ],
)
def test_standing_follows_reliability_and_a_source_counts_once(evidence, standing):
    assert weighed(evidence=evidence)[0]["new"]["standing"] == standing


def test_evidence_that_fits_everything_tells_nothing():
    item = {"text": "An item", "fits": {"tired": "consistent", "new": "consistent"}}
    assert not weighed(evidence=[item])[1]["items"][1]["discriminates"]


@pytest.mark.parametrize(
    ("expects", "standing"),
    [("absent", "ruled_out"), ("present", "standing"), ("2x", "standing"), ("1.1x", "ruled_out")],
)
def test_a_hypothesis_can_say_what_it_expects_of_a_check(expects, standing):
    assert weighed([TIRED, NEW | {"expects": {"rates": expects}}])[0]["new"]["standing"] == standing


def test_the_item_that_the_lead_hangs_on_and_the_next_step():
    evidence = [
        against("recording", "high", "One"),
        against("recording", "high", "Two"),
        against("new", "low"),
    ]
    _, matrix = weighed([TIRED, NEW | {"test": "Ask for length of service."}], evidence)
    assert "hangs on E4" in matrix["hangs_on"]
    assert matrix["next_step"] == "Ask for length of service."


def test_probabilities_follow_bayes_rule_and_the_same_source_counts_once():
    # Bayes' rule: odds of 0.18 to 0.08 give 9/13; a third and three times them, 3/7 and 27/31.
    for evidence in ([LIKELY], [LIKELY, LIKELY]):
        tired = weighed(PRIORS, evidence)[0]["tired"]
        found = tired["probability"], tired["probability_low"], tired["probability_high"]
        assert found == approx((9 / 13, 3 / 7, 27 / 31))
    separate = weighed(PRIORS, [LIKELY, LIKELY | {"source": "Another"}])[0]["tired"]
    assert separate["probability"] == approx(81 / 85)


def test_evidence_drawn_from_a_checks_own_table_shares_its_origin():
    items = example("berkeley").to_dict()["matrix"]["items"]
    assert len({item["origin"] for item in items}) == 1


def test_expected_effect_sizes_give_a_likelihood():
    sized = [
        h | {"expects": {"rates": size}} for h, size in zip(PRIORS, ("2x", "1.2x"), strict=True)
    ]
    assert weighed(sized)[0]["tired"]["probability"] > 0.95


def test_no_probability_from_a_tally_and_none_of_guilt():
    assert weighed(PRIORS, [against("new", "high")])[0]["tired"]["probability"] is None
    ranks, matrix = weighed(PRIORS, [LIKELY], claim={"text": "Compared.", "asserts": "wrongdoing"})
    assert all(rank["probability"] is None for rank in ranks.values())
    assert "guilt" in matrix["probabilities"]


@pytest.mark.parametrize("text", ["Managers falsified the log", "The foreman cut the rest breaks"])
def test_nor_of_a_hypothesis_that_accuses_or_names_a_party(text):
    claim = {"text": "Compared.", "names": ["The foreman"]}
    assert weighed(PRIORS, [LIKELY], claim=claim)[0]["tired"]["probability"] is not None
    blaming = [PRIORS[0] | {"text": text}, PRIORS[1]]
    assert weighed(blaming, [LIKELY], claim=claim)[0]["tired"]["probability"] is None


def test_stakes_give_the_probability_at_which_looking_further_pays():
    matrix = weighed(PRIORS, [LIKELY], stakes={"acting_needlessly": 1, "failing_to_act": 9})[1]
    assert matrix["stakes_threshold"] == approx(0.1)  # p × 9 = (1 − p) × 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"evidence": [against("tierd", "high")]},
            'no hypothesis called "tierd". Did you mean "tired"?',
        ),
        ({"hypotheses": [TIRED | {"prior": "70%"}, NEW | {"prior": "0.6"}]}, "add up to 130%"),
        ({"hypotheses": [TIRED | {"prior": "130%"}]}, "not between 0% and 100%"),
        ({"hypotheses": [TIRED, TIRED]}, 'two hypotheses are called "tired"'),
        ({"hypotheses": [NEW | {"expects": {"rate": "absent"}}]}, 'no check called "rate"'),
        ({"questions": {"sorce": "sound"}}, 'Did you mean "source"?'),
    ],
)
def test_bad_input(keys, message):
    assert message in refusal(rates_case() | {"hypotheses": [TIRED]} | keys)
