import html

import pytest
from sealed import edit

import claimcheck
from claimcheck.archive.index import search
from claimcheck.archive.sealing import seal
from claimcheck.archive.signing_off import sign_off

EDITOR = {"by": "The <night> editor", "reason": "I have read the log."}


def test_a_sign_off_shows_in_the_memo_and_leaves_the_fingerprint_alone(case):
    fingerprint = claimcheck.evaluate(case).results.provenance.fingerprint
    sign_off(case, **EDITOR, fingerprint=fingerprint)
    memo = claimcheck.evaluate(case)
    assert memo.results.provenance.fingerprint == fingerprint
    assert (memo.results.sign_off.lapsed, memo.results.sign_off.overrides) == ("", False)
    assert f"Signed off by {html.escape(EDITOR['by'])}" in memo.html


@pytest.mark.usefixtures("no_memo")
def test_an_override_is_the_desks_rating_and_the_verdict_is_kept(case, archive):
    sign_off(case, **EDITOR)
    sign_off(case, **EDITOR, rating="Fragile", action="report further")
    done = seal(case, archive)
    assert (done.memo.results.rating, done.memo.results.verdict.rating) == ("fragile", "holds")
    assert (done.bag / "data/casefile/case.sign-off.json").read_text().count("night") == 2
    assert search(archive, rating="fragile").hits


@pytest.mark.parametrize(
    ("file", "old", "new", "why"),
    [
        ("injuries.csv", "South", "West", "Changed since: injuries.csv."),
        ("case.yaml", "were injured", "were hurt", "Changed since: case.yaml."),
        ("desk/house-rules.toml", "#", "thresholds.chance = 0.04", "The house rules have changed"),
        ("desk/sentences.toml", "#", 'wording.methods = "We looked."', "wording has changed"),
    ],
)
def test_it_lapses_when_data_or_wording_change(case, file, old, new, why):
    (desk := case / "desk").mkdir()
    for name in ("house-rules.toml", "sentences.toml"):
        (desk / name).write_text("#")
    sign_off(case, **EDITOR, rating="unproven", templates=desk)
    edit(case / file, old, new)
    results = claimcheck.evaluate(case, templates=desk).results
    assert why in results.sign_off.lapsed
    assert results.rating == results.verdict.rating != "unproven"


def test_the_memo_says_that_an_override_has_lapsed(case):
    sign_off(case, **EDITOR, rating="unproven")
    edit(case / "injuries.csv", "South", "West")
    page = claimcheck.evaluate(case).html
    assert "has lapsed." in page
    assert "Overridden" not in page


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"reason": " "}, "--reason is empty"),
        ({"rating": "fragil"}, 'Did you mean "fragile"'),
        ({"fingerprint": "0123456789ab"}, "read the new memo"),
    ],
)
def test_a_doubtful_sign_off_is_not_recorded(case, keys, message):
    with pytest.raises(claimcheck.InputError, match=message):
        sign_off(case, **EDITOR | keys)
    assert not (case / "case.sign-off.json").exists()


def test_a_damaged_list_of_sign_offs_is_never_written_over(case):
    (case / "case.sign-off.json").write_text("[{")
    with pytest.raises(claimcheck.InputError, match="not a list of sign-offs"):
        sign_off(case, **EDITOR)
    assert (case / "case.sign-off.json").read_text() == "[{"
