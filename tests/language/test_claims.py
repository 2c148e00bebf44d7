import pytest
from language.invented import claim_read

from claimcheck.model.findings import Side


def sides(*names):
    return tuple(Side(name=name, words=name) for name in names)


@pytest.mark.parametrize(
    ("text", "asserts", "words"),
    [
        ("The union says night shifts cause injuries.", "cause", "cause"),
        ("Night work doubles the risk of injury.", "cause", "doubles"),
        ("The plant is negligent, and nights cause injuries.", "wrongdoing", "negligent"),
        ("Night work is linked to injuries.", None, ""),
        ("Night workers face double the risk of injury.", None, ""),
        ("Injuries doubled on the night shift.", None, ""),
        ("The figures do not show that night work causes injuries.", None, ""),
    ],
)
def test_what_a_claim_asserts(text, asserts, words):
    reading = claim_read("shifts", text)
    assert (reading.asserts, reading.asserting_words) == (asserts, words)


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        ("Patients die more often at Hospital A.", "higher"),
        ("A patient is twice as likely to die at Hospital A.", "higher"),
        ("Hospital B has a higher death rate than Hospital A.", "lower"),
        ("Patients are more likely to survive at Hospital B.", "higher"),
        ("Hospital A has worse survival.", "higher"),
        ("Hospital A is safer.", "lower"),
        ("Hospital B is better.", "higher"),
        ("Deaths fell.", "lower"),
        ("Hospital A causes deaths.", "higher"),
        ("There is no difference in deaths between the hospitals.", "same"),
        ("Patients go home more often from Hospital A.", None),
    ],
)
def test_direction_is_said_of_the_first_side_and_the_thing_counted(text, direction):
    hospitals = sides("Hospital A", "Hospital B")
    assert claim_read("shifts", text, label="deaths", sides=hospitals).direction == direction


@pytest.mark.parametrize("periods", [("Before", "After"), ("2019", "2025")])
def test_a_fall_is_said_of_the_later_period(periods):
    assert claim_read("shifts", "Injuries fell.", sides=sides(*periods)).direction == "higher"


@pytest.mark.parametrize(
    "names", [("North", "North East"), ("Under 30", "Over 30"), ("Double room", "Single room")]
)
def test_a_side_s_name_is_never_read_as_a_figure_or_a_comparison(names):
    text = "Injuries were lower for {} than for {}.".format(*names)
    reading = claim_read("shifts", text, sides=sides(*names))
    assert (reading.direction, reading.numbers) == ("lower", ())


def test_with_no_label_a_complement_is_not_guessed_at():
    assert claim_read("loans", "Renters were approved more often.", label="").direction == "higher"
    assert claim_read("loans", "Renters were rejected more often.", label="").direction is None


def test_with_neither_label_nor_expect_the_claim_s_words_say_what_was_counted():
    reading = claim_read("loans", "Renters recovered more often.", label="", expect="different")
    assert reading.direction == "higher"


def test_a_side_s_share_of_all_rows_is_not_taken_for_its_rate():
    reading = claim_read("shifts", "Night staff, 30% of workers, are injured more often.")
    assert [number.status for number in reading.numbers] == ["right"]


@pytest.mark.parametrize(
    "text",
    [
        "The new valve is no worse than the old one.",
        "The new valve is non-inferior: its rate is less than 3 points higher.",
    ],
)
def test_no_worse_than_is_not_a_direction(text):
    reading = claim_read("valve", text)
    assert (reading.direction, reading.remarks) == (None, ())


def test_only_a_number_meant_as_the_effect_is_wrong():
    text = (
        "In 2024 night workers, who work 12 hours for 15% more pay, were hurt five times as often."
    )
    assert [(n.words, n.status) for n in claim_read("shifts", text).numbers] == [
        ("2024", "unchecked"),
        ("12", "unchecked"),
        ("15%", "unchecked"),
        ("five times", "wrong"),
    ]


def test_a_close_number_says_whether_it_exaggerates_and_is_left_to_the_verdict():
    for ratio, exaggerates in (("2.1", True), ("1.9", False)):
        reading = claim_read("shifts", f"Night workers are {ratio} times as likely to be injured.")
        assert [(n.status, n.exaggerates) for n in reading.numbers] == [("close", exaggerates)]
        assert reading.remarks == ()


def test_loaded_words_are_found_in_any_inflection():
    assert claim_read("shifts", "Injuries Soared, shockingly.").loaded == ("Soared", "shockingly")
