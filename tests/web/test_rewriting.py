"""Saving changes what was changed in a casefile, and nothing else."""

import copy
import random

import pytest
from cases import EXAMPLES, ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from claimcheck import InputError
from claimcheck.casefile.rewriting import rewrite
from claimcheck.casefile.yaml_text import parse

BY_HAND = """\
# Why we looked.
claim: Pay rose.   # from the press release
title:
data: pay.csv

checks:
# The main one.
-   kind: rates
    groups: {B: 1/2,  A: 3/4}   # B first

    # Ask whether this is right.
    label: >-
      long
      words
    # Before the next.
-   kind: compare
    groups: [x, y]  # two
# The end.
"""


def changed(change, text=BY_HAND):
    keys = parse(text, "case.yaml")[0]
    change(keys)
    return rewrite(text, keys, "case.yaml")


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (lambda k: k.update(claim="No. #1: up"), "Pay rose.", "'No. #1: up'"),
        (lambda k: k.update(title="T"), "title:", "title: T"),
        (lambda k: k.update(seed="2"), "# two\n", "# two\nseed: 2\n"),
        (lambda k: k.pop("data"), "data: pay.csv\n", ""),
        (lambda k: k["checks"][0].update(label="x"), ">-\n      long\n      words", "x"),
        (lambda k: k["checks"][0].update(groups={"C": "1/2", "A": "3/4"}), "B: 1/2,  ", "C: 1/2, "),
        (lambda k: k["checks"][0]["groups"].update(A="1,000/4,000"), "3/4", "'1,000/4,000'"),
        (lambda k: k["checks"][1]["groups"].pop(), "[x, y]", "[x]"),
        (lambda k: k["checks"].pop(), "-   kind: compare\n    groups: [x, y]  # two\n", ""),
        (
            lambda k: k.update(claim={"text": "Pay rose.", "by": "A"}),
            " Pay rose.   # from the press release\n",
            "   # from the press release\n  text: Pay rose.\n  by: A\n",
        ),
    ],
)
def test_only_the_changed_value_is_touched(change, before, after):
    assert changed(change) == BY_HAND.replace(before, after)


def test_groups_that_swap_places_are_written_in_their_new_order():
    text = changed(lambda k: k["checks"][0].update(groups={"A": "3/4", "B": "1/2"}))
    assert list(parse(text, "")[0]["checks"][0]["groups"].items()) == [("A", "3/4"), ("B", "1/2")]


def test_windows_line_ends_are_kept():
    windows = BY_HAND.replace("\n", "\r\n")
    assert changed(lambda k: k.update(data="b.csv"), windows) == windows.replace("pay.", "b.")


def test_a_file_that_yaml_misreads_is_not_rewritten():
    with pytest.raises(InputError, match="as a comment"):
        changed(lambda k: k.update(seed="2"), "claim: We are #1 in crime\n")


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.text(min_size=1) | st.text(" \n:#,'\"-{[&*>|~01a\\", min_size=1))
def test_any_text_reads_back_as_itself(text):
    def change(keys):
        keys["claim"] = keys["checks"][0]["groups"]["A"] = keys["checks"][1]["groups"][0] = text

    keys = parse(changed(change), "")[0]
    assert keys["claim"] == keys["checks"][0]["groups"]["A"] == text


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers(item)


@pytest.mark.parametrize("name", EXAMPLES[::3])
def test_random_edits_to_the_examples_read_back_and_keep_the_heading(name):
    text, rng = (ROOT / "casefiles" / name / "case.yaml").read_text("utf-8"), random.Random(name)
    for _ in range(4):
        keys = copy.deepcopy(parse(text, name)[0])
        part = rng.choice(list(containers(keys)))
        at = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if rng.random() < 0.4:
            del part[at]
        else:
            part[at] = rng.choice(["a, b: c", ["1", "2"], {"k": {"j": "long " * 30}}, "a\nb\n"])
        written = rewrite(text, keys, name)
        assert parse(written, name)[0] == keys
        assert written.split("\n")[0] == text.split("\n")[0] or text[0] != "#"
        text = written
