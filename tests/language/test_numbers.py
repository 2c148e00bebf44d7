import pytest
from language.invented import reviewed

from claimcheck.language.numerals import numerals_in
from claimcheck.language.sentences import sentences_in
from claimcheck.language.words import stems
from claimcheck.model.amounts import Amount


def numerals(text):
    return [numeral for sentence in sentences_in(text) for numeral in numerals_in(sentence)]


@pytest.mark.parametrize(
    ("text", "shape", "value"),
    [
        ("1,835", "plain", 1835),
        ("$1.2 billion", "plain", 1.2e9),
        ("two hundred and six", "plain", 206),
        ("half a million", "plain", 500_000),
        ("thirty-nine per cent", "percent", 0.39),
        ("two-thirds", "percent", 2 / 3),
        ("14 percentage points", "points", 0.14),
        ("one in eight", "frequency", 1 / 8),
        ("a one-in-five chance", "frequency", 1 / 5),
        ("nine out of ten", "frequency", 0.9),
        ("16 cases per 100,000", "frequency", 16e-5),
        ("two and a half times as likely", "ratio", 2.5),
        ("fourfold", "ratio", 4),
        ("halved", "ratio", 0.5),
        ("88p for every £1", "ratio", 0.88),
    ],
)
def test_a_number_is_read_in_digits_or_words(text, shape, value):
    (numeral,) = numerals(text)
    assert (numeral.shape, numeral.value) == (shape, pytest.approx(value))


@pytest.mark.parametrize(
    "text",
    ["COVID-19", "a double-blind trial", "a third study", "no one", "https://example.org/36"],
)
def test_what_only_looks_like_a_number_is_passed_over(text):
    assert numerals(text) == []


def test_one_unit_serves_both_ends_of_a_range():
    assert [n.value for n in numerals("from 57 to 16 per 1,000")] == [0.057, 0.016]


@pytest.mark.parametrize(
    ("written", "status"),
    [
        ("12%", "right"),
        ("11.5%", "right"),
        ("11.54%", "right"),
        ("about 11%", "right"),
        ("more than 11%", "right"),
        ("11.6%", "close"),
        ("12.0%", "close"),
        ("19%", "wrong"),
    ],
)
def test_a_number_is_matched_at_the_precision_written(written, status):
    (number,) = reviewed("pay", f"Women earned {written} less than men.").numbers
    assert (number.words, number.status, number.is_effect) == (written, status, True)


def test_the_rewrite_gives_the_true_figure_in_the_story_s_own_form():
    remarks = reviewed("vaccine", "The flu rate was 9 per 1,000 among the vaccinated.").remarks
    assert "4.0 per 1,000" in remarks[0].rewrite


def test_an_attributed_wrong_number_is_shown_but_is_no_fault():
    found = reviewed("shifts", '"Half of night workers were injured," a union official said.')
    assert found.remarks == ()
    assert [(number.status, number.attributed) for number in found.numbers] == [("wrong", True)]


def test_a_number_from_elsewhere_is_unchecked_even_if_it_happens_to_match():
    (number,) = reviewed("shifts", "Nationally, 36% of night workers are injured.").numbers
    assert number.status == "unchecked"


def test_one_in_ten_does_not_stretch_to_one_in_six():
    amount = Amount.model_validate("1 in 10")
    assert amount.fits(11)
    assert not amount.fits(6)


@pytest.mark.parametrize(
    "forms",
    ["delay delays delayed", "denial denials denied deny", "succeed succeeds", "typical typically"],
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(stems(forms)) == 1
