import pytest

from claimcheck.render import labels, numbers
from claimcheck.render.numbers import Style


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    # As a spreadsheet's ROUND gives them.
    [(2.5, 0, "3"), (2.675, 2, "2.68"), (-2.5, 0, "−3"), (-0.001, 1, "0.0"), (1234.5, 0, "1,235")],
)
def test_halves_round_up(value, decimals, text):
    assert numbers.fixed(value, decimals) == text


def test_wording_leaves_signs_and_limits_alone():
    assert numbers.span(numbers.fixed(-0.53, 2), numbers.fixed(0.16, 2)) == "−0.53 to 0.16"
    assert Style(yardstick=0.19).reach(-0.53, 0.16) == "0.53 lower to 0.16 higher"
    assert (
        Style(yardstick=0.14, in_points=True).reach(-0.17, -0.11)
        == "11 to 17 percentage points lower"
    )


def test_nothing_possible_is_shown_as_impossible_or_certain():
    assert numbers.p_value(1e-300) == "< 0.0001"
    assert numbers.percent(0.9996) == "99.96%"
    assert numbers.probability(1.0) == "over 99.9%"
    assert Style(yardstick=0.3).share(0.9996) == "99.96%"


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.03, "about 3 times in 100"),
        (0.0516, "about 52 times in 1,000"),
        (0.001, "about 1 time in 1,000"),
    ],
)
def test_frequencies(p, text):
    assert numbers.frequency(p) == text


def test_figures_are_no_finer_than_the_gap_warrants():
    assert Style("$", yardstick=4200).level(52_345.67) == "$52,346"
    assert Style(yardstick=4e-16).level(3) == "3.0"
    assert Style("$", yardstick=1.5).level(-12.5) == "−$12.50"
    assert Style("%", yardstick=3).difference(3.14) == "3.1 percentage points"


@pytest.mark.parametrize(
    ("label", "prose", "words"),
    [
        ("Women", "", "women"),
        ("Placebo", "", "the placebo group"),
        ("Night Shift", "", "the night shift"),
        ("Patients sent a text", "", "patients sent a text"),
        ("A", "Class A scores higher", "class A"),
        ("0", "", "group 0"),
        ("Class A", "", "class A"),
        ("Group 1", "", "group 1"),
        ("New York", "", "New York"),
        ("Texas", "", "Texas"),
        ("East", "", "East"),
        ("65+", "", "the 65+ group"),
        ("Prisoners who took classes", "", "prisoners who took classes"),
        ("Plumbers", "Pay for plumbers rose", "plumbers"),
    ],
)
def test_labels_become_noun_phrases(label, prose, words):
    assert labels.side(label, "", prose) == words


def test_labels_borrow_the_noun_that_the_claim_gives_them():
    prose, both = "Black drivers were searched more than white drivers.", ["Black", "White"]
    assert [labels.side(one, "", prose, both) for one in both] == ["Black drivers", "white drivers"]


def test_a_label_is_known_to_be_ordinary_by_its_partner():
    assert labels.side("Galvanic roofs", others=["Old roofs"]) == "galvanic roofs"
    assert labels.side("London buses", others=["Leeds buses", "Other buses"]) == "London buses"
    assert labels.side("London buses", "", "Fares on London buses", ["Old buses"]) == "London buses"


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("", "rate"),
        ("recorded burglaries", "rate of recorded burglaries"),
        ("admitted", "share admitted"),
        ("died", "share that died"),
        ("needed a second operation", "share that needed a second operation"),
        ("death rates", "death rate"),
    ],
)
def test_any_label_fits_after_the(label, words):
    assert labels.rate_of(label) == words
