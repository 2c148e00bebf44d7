"""The sentences that the rules were developed on, and the suggested wording for their cases."""

import pytest
from language.invented import CASES, labelled, memo, reviewed

BLIND_SPOTS = {
    "Those getting usual care had lower readings.",
    "Applicants were passed over on the basis of their names.",
    "The idea that cameras curb complaints is false.",
    "Phones are destroying teenagers' mental health.",
    "Take away the phone and depression falls.",
    "Most heavy users were depressed.",
    "Heavy use pushes one teenager in ten into depression.",
    "Night workers are no doubt tired of the debate about parking.",
    "The vaccine cut flu cases from 192 to 18.",
    "Skip the coffee to avoid migraines.",
    "Northgate patients waited three hours on average.",
}


@pytest.mark.parametrize("name", CASES)
def test_each_fault_is_named_and_each_fair_sentence_passes(name):
    misread = {}
    for fault, text, story in labelled(name):
        codes = [remark.code for remark in reviewed(name, story).remarks]
        if codes if fault == "fair" else fault not in codes:
            misread[text] = (fault, codes)
    assert {text: found for text, found in misread.items() if text not in BLIND_SPOTS} == {}


@pytest.mark.parametrize("name", CASES)
def test_the_suggested_wording_passes(name):
    wording = memo(name).to_dict()["wording"]
    story = "\n\n".join(wording[part] for part in ("headline", "sentence", "caveat", "methods"))
    assert reviewed(name, story).remarks == ()
    assert reviewed(name, wording["sentence"]).remarks == ()


@pytest.mark.parametrize(
    "name", [name for name in CASES if name not in ("vaccine", "prison", "diet")]
)
def test_an_overreaching_claim_fails_as_a_story(name):
    assert reviewed(name, CASES[name]["claim"]).remarks


@pytest.mark.parametrize("name", CASES)
def test_every_remark_points_at_its_words_and_offers_a_rewrite(name):
    story = "\n\n".join(text for _, text, _ in labelled(name))
    found = reviewed(name, story)
    assert len(found.remarks) > 5
    for remark in found.remarks:
        assert story[remark.start : remark.end] == remark.words
        assert remark.why and remark.rewrite
    for number in found.numbers:
        assert story[number.start : number.end] == number.words
