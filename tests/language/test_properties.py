from hypothesis import given, settings
from hypothesis import strategies as st
from language.invented import CASES, claim_read, labelled, reviewed

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)

WORDS = sorted({word for name in CASES for _, text, _ in labelled(name) for word in text.split()})
ODDMENTS = ["0", "0%", "1 in 0", "0 of 0", "0 times as", "9" * 40, "İ", '"', "\n", "\n\n", "—", "("]
jumbles = st.lists(
    st.sampled_from(WORDS) | st.sampled_from(ODDMENTS) | st.text(max_size=4), max_size=40
)


@quick
@given(st.sampled_from(list(CASES)), jumbles.map(" ".join))
def test_any_text_is_read_and_every_place_is_true(name, text):
    for found in (reviewed(name, text), claim_read(name, text)):
        for marked in (*found.remarks, *found.numbers):
            assert marked.words and text[marked.start : marked.end] == marked.words


@quick
@given(st.integers(1, 99).filter(lambda percent: percent % 10))
def test_only_the_true_rate_passes_for_a_side(percent):
    (number,) = reviewed("shifts", f"In all, {percent}% of night workers were injured.").numbers
    assert (number.status == "right") == (percent == 36)
    assert number.status != "unchecked"


@quick
@given(st.sampled_from([text for fault, text, _ in labelled("shifts") if fault == "causal"]))
def test_a_fault_in_someone_else_s_mouth_is_not_the_story_s(text):
    assert reviewed("shifts", f"“{text.rstrip('.')},” a union official said.").remarks == ()


@quick
@given(st.sampled_from([(name, story) for name in CASES for _, _, story in labelled(name)]))
def test_curly_quotes_and_leading_space_change_nothing(example):
    name, story = example
    restyled = "\n  " + story.replace("'", "’").replace(" ", "\u00a0", 1)
    plain, styled = (reviewed(name, text).remarks for text in (story, restyled))
    assert [remark.code for remark in plain] == [remark.code for remark in styled]
